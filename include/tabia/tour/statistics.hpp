// Samples, frequencies and representatives of tours. They take the diagram and the group from the general methods, but
// count and list by the tours' own.
#pragma once

#include <tabia/moves/entries.hpp>
#include <tabia/tour/count.hpp>
#include <vector>

namespace tabia {

TABIA_ENTRY Result<std::vector<Tour>> sample(const Tours& problem, std::size_t size, const Control& control) {
    using namespace detail;
    if (question_of(problem).general)
        return sample_for(problem, sample_moves(touring::general_question(problem), size, control));
    require_sample_size(size);
    touring::require_counting_method(problem);
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        MoveSolver solver(question_of(problem), budget, method);
        MoveTask& task = solver.task();
        const auto narrowed = [&](const Narrowing& narrowing) {
            return problem.through(task.moves_of(narrowing.taken)).avoiding(task.moves_of(narrowing.barred));
        };
        const Subtrees<Cells> family{
            identity_permutation(task.arcs().size()),
            [&](const Narrowing& narrowing) { return touring::counted(narrowed(narrowing), budget, method); },
            [&](const Narrowing& narrowing, const std::function<void(const Cells&)>& visit) {
                const auto show = [&](const Tour& tour) { visit(cells_of(tour)); };
                finished(listed(narrowed(narrowing).by(TourMethod::search), show, budget.remainder()));
            }};
        return sample_for(problem, sample_or_none(sample_of(solver, {}, size, family), method));
    });
}

TABIA_ENTRY Result<Frequencies> frequencies(const Tours& problem, const Control& control) {
    const detail::Budget budget(control);
    const Result<Count> tours = count(problem, control);
    return detail::guarded(tours.method(), [&] {
        Frequencies result{detail::finished(tours)};
        const MoveGraph& graph = arena_of(problem).graph(budget);
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            result.by_cell.emplace(graph.cell(vertex), result.solutions);
        return budget.solved(std::move(result), tours.method());
    });
}

TABIA_ENTRY Result<OrbitCount> detail::listed_orbits(const Tours& problem, const OrbitVisitor<Tour>& visit,
                                                     const Control& control) {
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        MoveTask task(question_of(problem), budget, method);
        const auto list = [&](const auto& meet) { finished(listed(problem, meet, budget.remainder())); };
        const auto moves_of = [&](const Tour& tour) { return task.variables_of(cells_of(tour)); };
        return budget.solved(list_orbits(task.group(), list, moves_of, visit, budget), method);
    });
}

}  // namespace tabia
