// The definitions of the verbs for placements with added walls.
#pragma once

#include <tabia/method/verbs.hpp>
#include <tabia/placement/wall_solver.hpp>
#include <tabia/placement/walled_placements.hpp>

namespace tabia {

namespace detail {

inline Optimum<WalledPlacement> optimize_walled(const WallQuestion& question, const Control& control) {
    using Best = Optimum<WalledPlacement>;
    Budget budget(control);
    std::string method = "search";
    WallSolver solver(question, budget, method);
    return unless_stopped(
        [&] {
            const auto best = question.fewest ? solver.fewest_walls() : solver.most_pieces();
            return best ? Best::solved(std::ssize(question.fewest ? best->walls : best->pieces), *best, method)
                        : Best::none(no_such_set, method);
        },
        [&](const std::string& reason) { return optimum_so_far(reason, method, solver.bounds); });
}

}  // namespace detail

TABIA_ENTRY Optimum<WalledPlacement> maximize(const WalledPlacements& problem, const Control& control) {
    if (question_of(problem).pieces.wishes.size)
        detail::fail("a stated number of pieces has no maximum: use find, or minimize for the fewest walls");
    return detail::optimize_walled(question_of(problem), control);
}

TABIA_ENTRY Optimum<WalledPlacement> minimize(const WalledPlacements& problem, const Control& control) {
    if (question_of(problem).walls)
        detail::fail("a stated number of walls has no minimum: use find, or maximize for the most pieces");
    return detail::optimize_walled(question_of(problem.fewest()), control);
}

TABIA_ENTRY Result<WalledPlacement> find(const WalledPlacements& problem, const Control& control) {
    const detail::WallQuestion& question = question_of(problem);
    if (question.fewest || question.pieces.wishes.extreme)
        return detail::witness_of(detail::optimize_walled(question, control));
    return detail::found_or_none(detail::ask_solver<detail::WallSolver>(
        question, control, [&](auto& solver) { return solver.find(question.pieces.wishes.size, question.walls); }));
}

TABIA_ENTRY Result<Count> count(const WalledPlacements& problem, const Control& control) {
    return detail::count_by<detail::WallSolver>(question_of(problem), control,
                                                [](auto& solver) { return solver.total(); });
}

TABIA_ENTRY Result<OrbitCount> count_orbits(const WalledPlacements& problem, const Control& control) {
    return detail::ask_solver<detail::WallSolver>(question_of(problem), control,
                                                  [](auto& solver) { return solver.count_orbits(); });
}

TABIA_ENTRY Result<std::map<Cells, Count>> count_by_walls(const WalledPlacements& problem, const Control& control) {
    return detail::ask_solver<detail::WallSolver>(question_of(problem), control,
                                                  [](auto& solver) { return solver.count_by_walls(); });
}

TABIA_ENTRY Result<Count> detail::listed(const WalledPlacements& problem,
                                         const std::function<void(const WalledPlacement&)>& visit,
                                         const Control& control) {
    return list_by<WallSolver>(question_of(problem), visit, control,
                               [](auto& solver, const auto& counted) { solver.for_each(counted); });
}

TABIA_ENTRY Result<OrbitCount> detail::listed_orbits(const WalledPlacements& problem,
                                                     const OrbitVisitor<WalledPlacement>& visit,
                                                     const Control& control) {
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        WallSolver solver(question_of(problem), budget, method);
        const MoveGraph& graph = question_of(problem).pieces.arena.graph(budget);
        const Numbering numbers{2};
        PermutationGroup group = solver.group();
        for (Permutation& motion : group) motion = numbers.variables(motion, numbers.all_kinds());
        const auto points_of = [&](const WalledPlacement& placement) {
            Variables points = numbers.variables(vertices_of(graph, placement.pieces), {0});
            for (const Vertex wall : vertices_of(graph, placement.walls)) points.push_back(numbers.variable(wall, 1));
            return points;
        };
        const auto list = [&](const auto& meet) { solver.for_each(meet); };
        return budget.solved(list_orbits(std::move(group), list, points_of, visit, budget), method);
    });
}

TABIA_ENTRY Result<std::vector<WalledPlacement>> sample(const WalledPlacements& problem, std::size_t size,
                                                        const Control& control) {
    return detail::sample_by_listing<detail::WallSolver, WalledPlacement>(question_of(problem), size, control);
}

TABIA_ENTRY Result<Frequencies> frequencies(const WalledPlacements& problem, const Control& control) {
    return detail::frequencies_by_listing<detail::WallSolver>(question_of(problem), question_of(problem).pieces.arena,
                                                              control, &WalledPlacement::pieces);
}

}  // namespace tabia
