// Two ways to draw sets of pieces that need no diagram: rejection, and splitting the family by its cells.
#pragma once

#include <algorithm>
#include <set>
#include <tabia/method/set_task.hpp>
#include <tabia/method/statistics.hpp>
#include <tabia/sets/verify.hpp>
#include <vector>

namespace tabia::detail {

/// Scatters the stated number of pieces until they keep the rules, which serves a few pieces on a board of any size.
/// Empty unless that succeeds often in a trial, which has no part in the sample.
inline std::vector<Cells> sample_by_rejection(const SetQuestion& question, std::size_t size, const Budget& budget) {
    constexpr int trials = 400;
    constexpr int fewest_successes = 4;
    constexpr int most_pieces = 64;
    const Wishes& wishes = question.wishes;
    const Shape& shape = question.arena.shape();
    if (!wishes.size || *wishes.size > most_pieces || std::ssize(question.given) > *wishes.size || wishes.has_score ||
        wishes.method != SetMethod::automatic || wishes.sat || question.minimal || question.maximal ||
        volume(shape) == 0)
        return {};

    Random random(budget.control().seed);
    const Count cells = volume(shape);
    const auto scatter = [&] {
        budget.check();
        Cells pieces = question.given;
        while (std::ssize(pieces) < *wishes.size)
            pieces.push_back(cell_at(shape, uniform_below(cells, random).convert_to<std::uint64_t>()));
        std::ranges::sort(pieces);
        return pieces;
    };
    int successes = 0;
    for (int trial = 0; trial < trials && successes < fewest_successes; ++trial)
        successes += verify_set(question, scatter()) ? 1 : 0;
    if (successes < fewest_successes) return {};
    budget.require_memory(static_cast<double>(size * (*wishes.size + 2) * sizeof(Cell)));
    std::vector<Cells> solutions;
    while (solutions.size() < size)
        if (Cells pieces = scatter(); verify_set(question, pieces)) solutions.push_back(std::move(pieces));
    return solutions;
}

/// Barring a cell would change which sets are maximal, so those are not split.
template <class Solver>
Subtrees<Cells> family_of_sets(Solver& solver, const Goal& goal) {
    SetTask& task = solver.task();
    if (task.question().maximal) return whole_family(solver, goal);
    const SetRules& rules = task.rules();
    Variables open;
    for (Vertex vertex = 0; vertex < task.graph().size(); ++vertex)
        if ((rules.allowed.empty() || rules.allowed[vertex]) && !std::ranges::binary_search(rules.given, vertex))
            open.push_back(vertex);
    return split_family(solver, goal, open, [&task, open](const Narrowing& narrowing) {
        SetQuestion question = task.question();
        question.given = merged(question.given, cells_of(task.graph(), narrowing.taken));
        Variables allowed;
        std::ranges::set_difference(open, narrowing.barred, std::back_inserter(allowed));
        if (!narrowing.barred.empty()) question.within = cells_of(task.graph(), allowed);
        return question;
    });
}

}  // namespace tabia::detail
