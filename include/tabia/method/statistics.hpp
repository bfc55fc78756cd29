// Samples, frequencies and representatives, for any `Solver`. Its task must also have
//   variables_of(solution), and variables_at_cells(): for each free cell, the variables that use it.
#pragma once

#include <cstdint>
#include <map>
#include <tabia/algebra/representatives.hpp>
#include <tabia/core/frequencies.hpp>
#include <tabia/method/solver.hpp>
#include <tabia/sweep/solution_diagram.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// The solver's own count and listing, as a family that is not split.
template <class Solver>
Subtrees<typename Solver::Solution> whole_family(Solver& solver, const Goal& goal) {
    return {.count = [&solver, goal](const Narrowing& /*none*/) { return solver.count(goal); },
            .list = [&solver, goal](const Narrowing& /*none*/, const auto& visit) { solver.for_each(goal, visit); }};
}

/// A family that is split by `narrowed(narrowing)`, which gives a question.
template <class Solver, class Narrowed>
Subtrees<typename Solver::Solution> split_family(Solver& solver, const Goal& goal, Variables items, Narrowed narrowed) {
    auto& task = solver.task();
    return {std::move(items),
            [=, &task](const Narrowing& narrowing) {
                return Solver(narrowed(narrowing), *task.budget, *task.method).count(goal);
            },
            [=, &task](const Narrowing& narrowing, const auto& visit) {
                Solver(narrowed(narrowing), *task.budget, *task.method).for_each(goal, visit);
            }};
}

/// From the diagram, unless a listing is cheaper, or the diagram is so large that counting subtrees is likely to be.
/// Empty if there is no solution.
template <class Solver>
std::vector<typename Solver::Solution> sample_of(Solver& solver, const Goal& goal, std::size_t size,
                                                 const Subtrees<typename Solver::Solution>& family) {
    const double most_work = 2e10 + 1e9 * static_cast<double>(size);
    auto& task = solver.task();
    const bool has_choice = !family.items.empty() && task.forced == SetMethod::automatic;
    auto diagram = solver.diagram(goal, false, has_choice ? most_work : endless_work);
    if (!diagram) return Draws(family, *task.budget).sample(size);
    const Count total = diagram->count();
    std::vector<typename Solver::Solution> solutions;
    Random random(task.budget->control().seed);
    for (double bytes = 0; total > 0 && solutions.size() < size;) {
        task.budget->check();
        const Variables solution = diagram->solution(uniform_below(total, random));
        task.budget->require_memory(bytes += static_cast<double>((solution.size() + 2) * sizeof(Cell)));
        solutions.push_back(task.solution_of(solution));
    }
    return solutions;
}

/// From the diagram, or else from one listing.
template <class Solver>
Frequencies frequencies_of(Solver& solver, const Goal& goal) {
    auto& task = solver.task();
    const std::map<Cell, Variables> cells = task.variables_at_cells();
    Frequencies result;
    std::vector<Count> totals;
    if (auto diagram = solver.diagram(goal, true, endless_work)) {
        result.solutions = diagram->count();
        totals = diagram->frequencies(cells.size());
    } else {
        std::vector<std::vector<std::uint32_t>> cells_of_variable;
        for (std::uint32_t number = 0; const auto& [cell, variables] : cells) {
            for (const Variable variable : variables) {
                cells_of_variable.resize(std::max<std::size_t>(cells_of_variable.size(), variable + 1));
                cells_of_variable[variable].push_back(number);
            }
            ++number;
        }
        std::uint64_t listed = 0;
        std::vector<std::uint64_t> uses(cells.size());
        std::vector<std::uint64_t> last_user(cells.size());
        solver.for_each(goal, [&](const typename Solver::Solution& solution) {
            ++listed;
            for (const Variable variable : task.variables_of(solution))
                for (const std::uint32_t cell : cells_of_variable[variable])
                    uses[cell] += std::exchange(last_user[cell], listed) != listed ? 1 : 0;
        });
        result.solutions = listed;
        totals.assign(uses.begin(), uses.end());
    }
    for (const auto& [cell, variables] : cells) result.by_cell.emplace(cell, std::move(totals[result.by_cell.size()]));
    return result;
}

/// The group acts on the variables.
template <class Solver>
OrbitCount orbits_of(Solver& solver, const Goal& goal, PermutationGroup group,
                     const OrbitVisitor<typename Solver::Solution>& visit) {
    return list_orbits(
        std::move(group), [&](const auto& meet) { solver.for_each(goal, meet); },
        [&](const auto& solution) { return solver.task().variables_of(solution); }, visit, *solver.task().budget);
}

}  // namespace tabia::detail
