// The definitions of the verbs for sets of pieces.
#pragma once

#include <tabia/method/list.hpp>
#include <tabia/method/verbs.hpp>
#include <tabia/sets/sampling.hpp>
#include <tabia/sets/verbs.hpp>
#include <tabia/sets/verify.hpp>
#include <tuple>

namespace tabia::detail {

// The compiled mode has every method anyway.
#ifdef TABIA_COMPILED
template <MethodList List>
using SetVerbsBy = VerbsBy<SetSolver, SetQuestion>;
#else
template <MethodList List>
using SetVerbsBy = VerbsBy<
    std::tuple_element_t<static_cast<std::size_t>(List), std::tuple<SetSolver, PlacementSolver, DominationSolver>>,
    SetQuestion>;
#endif

template <MethodList List>
Result<Cells> SetVerbs<List>::find(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::find(question, control);
}

template <MethodList List>
Optimum<Cells> SetVerbs<List>::optimize(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::optimize(question, control);
}

template <MethodList List>
Result<Count> SetVerbs<List>::count(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::count(question, control);
}

template <MethodList List>
Result<OrbitCount> SetVerbs<List>::count_orbits(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::count_orbits(question, control);
}

template <MethodList List>
Result<Polynomial> SetVerbs<List>::count_by_size(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::count_by_size(question, control);
}

template <MethodList List>
Result<Count> SetVerbs<List>::for_each(const SetQuestion& question, const SetVisitor& visit, const Control& control) {
    return SetVerbsBy<List>::for_each(question, visit, control);
}

template <MethodList List>
Result<OrbitCount> SetVerbs<List>::for_each_orbit(const SetQuestion& question, const OrbitVisitor<Cells>& visit,
                                                  const Control& control) {
    return SetVerbsBy<List>::for_each_orbit(question, visit, control);
}

template <MethodList List>
Result<std::vector<Cells>> SetVerbs<List>::sample(const SetQuestion& question, std::size_t size,
                                                  const Control& control) {
    require_sample_size(size);
    const Budget budget(control);
    return guarded("rejection", [&] {
        if (auto solutions = sample_by_rejection(question, size, budget); !solutions.empty())
            return budget.solved(std::move(solutions), "rejection");
        return SetVerbsBy<List>::sample(question, size, control,
                                        [](auto& solver, const Goal& goal) { return family_of_sets(solver, goal); });
    });
}

template <MethodList List>
Result<Frequencies> SetVerbs<List>::frequencies(const SetQuestion& question, const Control& control) {
    return SetVerbsBy<List>::frequencies(question, control);
}

TABIA_ENTRY Cnf encode(const SetQuestion& question, const Budget& budget) {
    if (question.wishes.is_optimum())
        fail("a formula asks whether a solution exists, so it needs a stated size, or any, and no objective");
    Budget own(budget.remainder());
    std::string unreported;
    return encode(SetTask(question, own, unreported).model(), question.wishes.stated(), own);
}

/// Unless the question states an optimum, the program seeks the fewest pieces that cover, or else the most.
TABIA_ENTRY void write_program(std::ostream& out, const SetQuestion& question, const Budget& budget) {
    const Wishes& wishes = question.wishes;
    if (wishes.extreme && wishes.has_score)
        fail("a program has one objective, so beside another it needs a stated size, or any");
    Budget own(budget.remainder());
    std::string unreported;
    ClassicRules seen;
    for (const auto& rule : question.rules) rule->is_classic(seen, question.arena, own);
    const Measure measure =
        wishes.has_score ? Measure::score : wishes.extreme.value_or(seen.covers ? Measure::fewest : Measure::most);
    write_program(out, SetTask(question, own, unreported).model(), wishes.stated().sizes, measure, question.wants_least,
                  own);
}

}  // namespace tabia::detail
