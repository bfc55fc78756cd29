// The definitions of the verbs for placements.
#pragma once

#include <tabia/placement/placements.hpp>
#include <tabia/placement/solver.hpp>

namespace tabia {

TABIA_ENTRY int detail::largest_size(PlacementSolver& solver) { return optimal_size(solver); }

TABIA_ENTRY Result<Cells> find(const Placements& problem, const Control& control) {
    return detail::find_set<detail::PlacementSolver>(question_of(problem), control);
}

TABIA_ENTRY Optimum<Cells> maximize(const Placements& problem, const Control& control) {
    return detail::optimize_set<detail::PlacementSolver>(question_of(problem), control);
}

TABIA_ENTRY Result<Count> count(const Placements& problem, const Control& control) {
    return detail::count_by<detail::PlacementSolver>(
        question_of(problem), control, [&](auto& solver) { return solver.count(sizes_asked(problem, solver)); });
}

TABIA_ENTRY Result<OrbitCount> count_orbits(const Placements& problem, const Control& control) {
    return detail::ask_solver<detail::PlacementSolver>(
        question_of(problem), control, [&](auto& solver) { return solver.count_orbits(sizes_asked(problem, solver)); });
}

TABIA_ENTRY Result<Polynomial> count_by_size(const Placements& problem, const Control& control) {
    return detail::count_sets_by_size<detail::PlacementSolver>(question_of(problem), control);
}

TABIA_ENTRY Result<Count> detail::listed(const Placements& problem, const std::function<void(const Cells&)>& visit,
                                         const Control& control) {
    return list_by<PlacementSolver>(question_of(problem), visit, control, [&](auto& solver, const auto& counted) {
        solver.for_each(sizes_asked(problem, solver), counted);
    });
}

}  // namespace tabia
