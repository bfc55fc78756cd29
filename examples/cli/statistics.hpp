// The answers to `--formula` and `--frequencies`.
#pragma once

#include <tabia/core/frequencies.hpp>
#include <tabia/formula.hpp>

#include "command.hpp"

namespace tabia::cli {

Answer frequencies_answer(const Request& request, const Result<Frequencies>& result);

/// Shades each cell by its number, and labels it with that number, rounded if it is long.
void add_heat(Figure& figure, const std::map<Cell, Count>& numbers);

/// Refuses the words that do not go with `--formula`. True if the words allow a proof: a division could change the
/// question at some n that a proof does not look at.
bool may_prove_formula(const Request& request);
Answer formula_answer(const Request& request, const Result<Formula>& result);

/// `problem_of(request)` is the problem for the request's own n.
template <class ProblemOf>
Answer answer_formula(const Request& request, ProblemOf problem_of) {
    const auto family = [&](int n) {
        Request member = request;
        member.n = n;
        auto problem = problem_of(member);
        if (!*request.has_used_n) detail::fail("--formula needs the letter n in the board or in a number, as in 4xn");
        request.files.insert(member.files.begin(), member.files.end());
        return problem;
    };
    const bool may_prove = may_prove_formula(request);
    family(1);  // A fault in the words shows at once.
    const auto counter = [&](int n, const Control& control) { return count(family(n), control); };
    return formula_answer(
        request, may_prove ? formula(family, request.control()) : detail::fitted_formula(counter, request.control()));
}

}  // namespace tabia::cli
