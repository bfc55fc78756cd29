// Using symmetry before the search starts. A seed is a position with a weight, and the weighted
// counts of the seeds add up to the count of the problem, so nothing is tested at the leaves.
#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>
#include <tabia/core/strict_double.hpp>
#include <tabia/rows/problem.hpp>
#include <vector>

namespace tabia::detail {

struct RowSeed {
    RowPosition position;
    std::uint64_t weight = 1;
};

/// For a problem with all eight symmetries of the square, n >= 2, and pieces that attack along diagonals.
///
/// Each border line holds one piece; call its distance from the nearer corner its depth. Turn the board so
/// that a piece of least depth is on the left side, in the upper half. If t pieces share that depth, t of
/// the eight images qualify, and each weighs 8 / t. For t = 3 we take instead the one image whose deeper
/// piece is on the right. A corner piece leaves only the diagonal reflection, which is broken by
/// comparing the right and bottom pieces.
///
/// The left and right pieces are placed; the top and bottom ones are only confined, which makes the
/// join's lists longer and its work per solution smaller.
inline std::vector<RowSeed> border_seeds(const RowProblem& problem, const RowPosition& start) {
    const unsigned last = problem.size() - 1;
    std::vector<RowSeed> seeds;
    const auto add = [&](unsigned left, unsigned right, std::uint32_t top, std::uint32_t bottom, std::uint64_t weight) {
        RowPosition position = start;
        position.free[0] &= top;
        position.free[last] &= bottom;
        if (problem.place(position, left, 0) && problem.place(position, right, last))
            seeds.push_back({position, weight});
    };
    for (unsigned right = 1; right < last; ++right) add(0, right, ~0U, ~low_bits(right + 1), 8);
    for (unsigned depth = 1; 2 * depth < last; ++depth) {
        const std::uint32_t level = 1U << depth | 1U << (last - depth);
        const std::uint32_t deeper = low_bits(last - depth) & ~low_bits(depth + 1);
        for (unsigned right = depth + 1; right <= last - depth; ++right)
            for (const std::uint32_t top : {deeper, level})
                for (const std::uint32_t bottom : {deeper, level}) {
                    const bool right_is_level = right == last - depth;
                    const int tied = 1 + int{right_is_level} + int{top == level} + int{bottom == level};
                    if (tied != 3 || !right_is_level) add(depth, right, top, bottom, tied == 3 ? 8 : 8 / tied);
                }
    }
    return seeds;
}

/// For any group of symmetries, given as permutations of the squares r n + c. Takes the open row whose
/// squares fall into the fewest orbits under the symmetries that keep it, and places one of each.
inline std::vector<RowSeed> row_orbit_seeds(const RowProblem& problem, const RowSeed& start,
                                            std::span<const std::vector<std::uint32_t>> group) {
    const unsigned n = problem.size();
    std::vector<RowSeed> best{start};
    StrictDouble best_share = 0.9;  // A smaller gain does not pay for the shorter lists.
    for (auto rows = start.position.open_rows; rows != 0; rows &= rows - 1) {
        const unsigned row = lowest(rows);
        std::vector<const std::vector<std::uint32_t>*> keeping;
        for (const auto& image : group)
            if (std::ranges::all_of(std::span(image).subspan(std::size_t{row} * n, n),
                                    [&](std::uint32_t square) { return square / n == row; }))
                keeping.push_back(&image);
        std::vector<RowSeed> seeds;
        unsigned orbits = 0;
        for (auto columns = start.position.free[row]; columns != 0; ++orbits) {
            const unsigned column = lowest(columns);
            std::uint32_t orbit = 1U << column;
            for (const auto* image : keeping) orbit |= 1U << (*image)[row * n + column] % n;
            columns &= ~orbit;
            if (RowPosition position = start.position; problem.place(position, row, column))
                seeds.push_back({position, start.weight * size_of(orbit)});
        }
        // Of rows that gain equally, the one nearest the middle is best for the join.
        const StrictDouble share = StrictDouble(orbits) / std::max(1U, size_of(start.position.free[row])) +
                                   StrictDouble(1e-4) * std::abs(2.0 * row - n);
        if (share < best_share) {
            best_share = share;
            best = std::move(seeds);
        }
    }
    return best;
}

}  // namespace tabia::detail
