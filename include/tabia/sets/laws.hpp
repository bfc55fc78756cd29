// What `check_laws` adds for `CellSets`: the shortcuts that a user's rule offers must change nothing.
#pragma once

#include <concepts>
#include <set>
#include <string>
#include <tabia/core/laws.hpp>
#include <tabia/sets/verbs.hpp>

namespace tabia::detail {

/// The list is the same when no rule prunes. A count by the search uses symmetry and a list does not, so a wrong
/// `is_kept_by` shows there.
template <std::same_as<CellSets> Sets>
Verdict check_own_laws(const Sets& problem, const std::set<Cells>& solutions, const Control& control) {
    SetQuestion question = question_of(problem);
    question.trusts_users = false;
    std::set<Cells> by_definition;
    if (Verdict verdict = list_checked(Sets(question), control, by_definition); !verdict) return verdict;
    for (const Cells& solution : by_definition)
        if (!solutions.contains(solution))
            return faulty("a rule's prune or next loses the solution {", question.arena.names_of(solution), "}");
    const Count counted = count(problem.by(SetMethod::search), control).value();
    if (counted == solutions.size()) return {};
    return faulty("with the symmetries that the rules claim, the search counts ", counted, " solutions, but ",
                  solutions.size(), " are listed");
}

}  // namespace tabia::detail
