// The definitions of the verbs for dominating sets and unattacked cells.
#pragma once

#include <tabia/domination/dominating_sets.hpp>
#include <tabia/domination/solver.hpp>
#include <tabia/domination/sparing.hpp>

namespace tabia {

TABIA_ENTRY int detail::smallest_size(DominationSolver& solver) { return optimal_size(solver); }

TABIA_ENTRY Result<Cells> find(const DominatingSets& problem, const Control& control) {
    return detail::find_set<detail::DominationSolver>(question_of(problem), control);
}

TABIA_ENTRY Optimum<Cells> minimize(const DominatingSets& problem, const Control& control) {
    return detail::optimize_set<detail::DominationSolver>(question_of(problem), control);
}

TABIA_ENTRY Result<Count> count(const DominatingSets& problem, const Control& control) {
    return detail::count_by<detail::DominationSolver>(
        question_of(problem), control, [&](auto& solver) { return solver.count(sizes_asked(problem, solver)); });
}

TABIA_ENTRY Result<OrbitCount> count_orbits(const DominatingSets& problem, const Control& control) {
    return detail::ask_solver<detail::DominationSolver>(
        question_of(problem), control, [&](auto& solver) { return solver.count_orbits(sizes_asked(problem, solver)); });
}

TABIA_ENTRY Result<Polynomial> count_by_size(const DominatingSets& problem, const Control& control) {
    return detail::count_sets_by_size<detail::DominationSolver>(question_of(problem), control);
}

TABIA_ENTRY Result<Count> detail::listed(const DominatingSets& problem, const std::function<void(const Cells&)>& visit,
                                         const Control& control) {
    return list_by<DominationSolver>(question_of(problem), visit, control, [&](auto& solver, const auto& counted) {
        solver.for_each(sizes_asked(problem, solver), counted);
    });
}

TABIA_ENTRY Optimum<Cells> maximize(const MostUnattacked& problem, const Control& control) {
    detail::Budget budget(control);
    detail::UnattackedSolver solver(question_of(problem), budget);
    return detail::unless_stopped(
        [&] {
            const auto best = solver.optimum();
            return best ? Optimum<Cells>::solved(*solver.bounds().lower, *best, "search")
                        : Optimum<Cells>::none("so many pieces cannot be placed", "search");
        },
        [&](const std::string& reason) { return detail::optimum_so_far(reason, "search", solver.bounds()); });
}

TABIA_ENTRY Result<Cells> find(const MostUnattacked& problem, const Control& control) {
    return detail::witness_of(maximize(problem, control));
}

TABIA_ENTRY Result<Count> count(const MostUnattacked& problem, const Control& control) {
    return detail::count_by<detail::UnattackedSolver>(question_of(problem), control,
                                                      [](auto& solver) { return solver.total(); });
}

TABIA_ENTRY Result<OrbitCount> count_orbits(const MostUnattacked& problem, const Control& control) {
    return detail::ask_solver<detail::UnattackedSolver>(question_of(problem), control,
                                                        [](auto& solver) { return solver.count_orbits(); });
}

TABIA_ENTRY Result<Count> detail::listed(const MostUnattacked& problem, const std::function<void(const Cells&)>& visit,
                                         const Control& control) {
    return list_by<UnattackedSolver>(question_of(problem), visit, control,
                                     [](auto& solver, const auto& counted) { solver.for_each(counted); });
}

}  // namespace tabia
