// Checks a solution of n queens in linear time, from the definition.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tabia/core/budget.hpp>
#include <tabia/core/result.hpp>
#include <tabia/queens/problem.hpp>
#include <vector>

namespace tabia {
namespace detail {

inline Verdict verify(const Queens& problem, const Permutation& columns, const Budget& budget) {
    Pulse pulse(budget, 1 << 16);
    const int n = problem.size();
    const Shape shape = problem.board().shape();
    if (std::ssize(columns) != n) return faulty("there are ", columns.size(), " queens, not ", n);
    const auto queen_of = [&](int row) {
        pulse();
        return Cell{row, static_cast<int>(columns[row])};
    };
    for (int row = 0; row < n; ++row)
        if (!is_free(problem.board(), queen_of(row)))
            return faulty("the queen on ", cell_name(shape, queen_of(row)), " is off the board or in a hole");

    // Follow each queen's lines up to the row above the board: queens whose lines arrive at one place clash.
    // Only the reflecting strip lets a line that arrives from the left go on as one from the right.
    budget.require_memory(4.0 * sizeof(int) * n);
    std::vector<int> arrivals;
    for (const int slope : {0, 1, -1}) {
        if (slope != -1 || problem.edges() != Edges::reflect) arrivals.assign(3 * columns.size(), -1);
        for (int row = 0; row < n; ++row) {
            pulse();
            const std::int64_t column = std::int64_t{n} + columns[row] + std::int64_t{slope} * (row + 1);
            int& earlier = arrivals[wraps(problem) ? column % n : column];
            if (earlier >= 0)
                return faulty("the queens on ", cell_name(shape, queen_of(earlier)), " and ",
                              cell_name(shape, queen_of(row)), " attack each other");
            earlier = row;
        }
    }
    for (const Cell& cell : problem.given())
        if (queen_of(cell[0]) != cell) return faulty("the given queen on ", cell_name(shape, cell), " is missing");
    if (const auto symmetry = problem.symmetry()) {
        const Motion motion(shape, *symmetry);
        for (int row = 0; row < n; ++row)
            if (const Cell image = motion(queen_of(row)); queen_of(image[0]) != image)
                return faulty("the ", name(*symmetry), " takes the queen on ", cell_name(shape, queen_of(row)),
                              " to an empty cell");
    }
    return {};
}

}  // namespace detail

inline Verdict verify(const Queens& problem, const Permutation& columns) {
    return detail::within_memory("the check",
                                 [&](const detail::Budget& budget) { return verify(problem, columns, budget); });
}

}  // namespace tabia
