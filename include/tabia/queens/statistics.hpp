// Samples, frequencies and representatives of n queens.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/algebra/representatives.hpp>
#include <tabia/queens/entries.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// Item n r + c is the queen in row r and column c. A count need not know of barred squares: those of earlier rows are
/// ruled out by the queens taken there, and so are those of the last row once it has a queen.
inline Subtrees<Permutation> family_of_queens(const Queens& problem, const Budget& budget) {
    const auto n = static_cast<std::uint32_t>(problem.size());
    const auto narrowed = [&problem, n](const Narrowing& narrowing) {
        Cells queens;
        for (const std::uint32_t item : narrowing.taken)
            queens.push_back(cell_at({problem.size(), problem.size()}, item));
        return n == 0 ? problem : problem.given(queens);
    };
    Subtrees<Permutation> family;
    for (std::uint64_t item = 0; problem.size() <= Queens::most_counted && item < std::uint64_t{n} * n; ++item)
        if (is_free(problem.board(), cell_at(problem.board().shape(), item)))
            family.items.push_back(static_cast<std::uint32_t>(item));
    family.count = [=, &budget](const Narrowing& narrowing) {
        return finished(count(narrowed(narrowing), budget.remainder()));
    };
    family.list = [=, &budget](const Narrowing& narrowing, const std::function<void(const Permutation&)>& visit) {
        const auto unless_barred = [&](const Permutation& columns) {
            if (std::ranges::none_of(narrowing.barred,
                                     [&](std::uint32_t item) { return columns[item / n] == item % n; }))
                visit(columns);
        };
        finished(listed(narrowed(narrowing), unless_barred, budget.remainder()));
    };
    return family;
}

}  // namespace detail

TABIA_ENTRY Result<std::vector<Permutation>> sample(const Queens& problem, std::size_t size, const Control& control) {
    detail::require_sample_size(size);
    const detail::Budget budget(control);
    return detail::guarded("rows", [&] {
        return detail::sample_or_none(detail::Draws(detail::family_of_queens(problem, budget), budget).sample(size),
                                      "rows");
    });
}

TABIA_ENTRY Result<Frequencies> frequencies(const Queens& problem, const Control& control) {
    detail::require_countable(problem);
    const detail::Budget budget(control);
    return detail::guarded("rows", [&] {
        const Shape shape = problem.board().shape();
        const detail::Charge for_cells(budget, 128 * static_cast<double>(detail::volume(shape)));
        std::vector<std::uint64_t> uses(detail::volume(shape));
        const auto note = [&](const Permutation& columns) {
            for (std::size_t row = 0; row < columns.size(); ++row) ++uses[row * columns.size() + columns[row]];
        };
        Frequencies result{detail::finished(detail::listed(problem, note, budget.remainder()))};
        for (std::uint64_t square = 0; square < uses.size(); ++square)
            if (const Cell cell = detail::cell_at(shape, square); detail::is_free(problem.board(), cell))
                result.by_cell.emplace(cell, uses[square]);
        return budget.solved(std::move(result), "rows");
    });
}

TABIA_ENTRY Result<OrbitCount> detail::listed_orbits(const Queens& problem, const OrbitVisitor<Permutation>& visit,
                                                     const Control& control) {
    require_countable(problem);
    const Budget budget(control);
    return guarded("rows", [&] {
        const auto squares_of = [](Permutation columns) {
            for (std::size_t row = 0; row < columns.size(); ++row)
                columns[row] += static_cast<std::uint32_t>(row * columns.size());
            return columns;
        };
        const auto list = [&](const auto& meet) { finished(listed(problem, meet, budget.remainder())); };
        return budget.solved(
            list_orbits(symmetries(problem, problem.symmetries(), budget), list, squares_of, visit, budget), "rows");
    });
}

}  // namespace tabia
