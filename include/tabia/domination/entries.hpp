// The definitions of the verbs for unattacked cells.
#pragma once

#include <tabia/domination/sparing.hpp>
#include <tabia/method/verbs.hpp>
#include <tabia/rule/attacks.hpp>

namespace tabia {

TABIA_ENTRY Cells unattacked_cells(const MostUnattacked& problem, const Cells& pieces) {
    const detail::Arena& arena = question_of(problem).arena;
    const detail::Position position{&arena, arena.free_cells(pieces, "the piece")};
    const std::vector<bool> is_attacked = attacked_cells(position);
    Cells cells;
    for (std::uint64_t index = 0; index < is_attacked.size() && cells.size() <= most_graph_cells; ++index) {
        if (is_attacked[index]) continue;
        if (const Cell cell = detail::cell_at(arena.shape(), index); arena.is_free(cell) && !position.has_piece(cell))
            cells.push_back(cell);
    }
    return cells;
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

TABIA_ENTRY Result<OrbitCount> detail::listed_orbits(const MostUnattacked& problem, const OrbitVisitor<Cells>& visit,
                                                     const Control& control) {
    return ask_solver<UnattackedSolver>(question_of(problem), control,
                                        [&](auto& solver) { return solver.for_each_orbit(visit); });
}

TABIA_ENTRY Result<std::vector<Cells>> sample(const MostUnattacked& problem, std::size_t size, const Control& control) {
    return detail::sample_by_listing<detail::UnattackedSolver, Cells>(question_of(problem), size, control);
}

TABIA_ENTRY Result<Frequencies> frequencies(const MostUnattacked& problem, const Control& control) {
    return detail::frequencies_by_listing<detail::UnattackedSolver>(question_of(problem), question_of(problem).arena,
                                                                    control, std::identity{});
}

}  // namespace tabia
