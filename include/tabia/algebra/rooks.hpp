// Rook polynomials, and Lucas's counts of n rooks on n x n by symmetry (Zhao, section 3.1).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/algebra/square_group.hpp>
#include <tabia/board/board.hpp>
#include <tabia/core/result.hpp>
#include <utility>
#include <vector>

namespace tabia {

/// The formulas of this folder take sides up to this.
inline constexpr int longest_formula_side = 20'000;

namespace detail {

inline void require_formula_side(std::int64_t n, int least = 1) {
    if (n < least) fail("a side of ", n, ": the least is ", least);
    if (n > longest_formula_side) fail<TooLarge>("a side of ", n, ": the most is ", longest_formula_side);
}

inline Polynomial ferrers_counts(std::vector<int> lengths, std::size_t most_terms, const Budget& budget) {
    std::ranges::sort(lengths);
    Polynomial counts{1};
    for (const int length : lengths) {
        budget.check();
        budget.require_memory(bytes_of(counts));
        // The k - 1 rooks of the shorter rows each spoil one cell of this one.
        if (counts.size() < most_terms && std::ssize(counts) <= length) counts.emplace_back();
        for (std::size_t k = counts.size() - 1; k > 0; --k)
            counts[k] += counts[k - 1] * (length - static_cast<int>(k) + 1);
    }
    return counts;
}

}  // namespace detail

/// The rook polynomial of a Ferrers board: rows of these lengths, flush left. It takes O(n^2) steps.
inline Polynomial ferrers_rook_polynomial(const std::vector<int>& row_lengths) {
    detail::require_formula_side(std::ssize(row_lengths), 0);
    for (const int length : row_lengths) detail::require_formula_side(length, 0);
    return detail::within_memory("the polynomial", [&](const detail::Budget& budget) {
        return detail::ferrers_counts(row_lengths, detail::all_terms, budget);
    });
}

/// How many of the n! placements of n rooks the motion fixes.
inline Count rook_placements_fixed_by(SquareMotion motion, int n) {
    detail::require_formula_side(n);
    const int half = n / 2;
    switch (motion) {
        case SquareMotion::identity: return detail::falling_factorial(n, n);
        case SquareMotion::half_turn: return detail::falling_factorial(half, half) << half;
        case SquareMotion::clockwise:
        case SquareMotion::anticlockwise: return n % 4 < 2 ? detail::falling_factorial(half, half / 2) : 0;
        case SquareMotion::diagonal:
        case SquareMotion::antidiagonal: {
            Count earlier = 1;  // Involutions: the last row's rook is on the diagonal, or paired with another.
            Count involutions = 1;
            for (int size = 1; size < n; ++size) earlier = std::exchange(involutions, involutions + earlier * size);
            return involutions;
        }
        default: return n == 1 ? 1 : 0;
    }
}

/// The placements of n rooks, in all and up to symmetry.
inline OrbitCount rook_orbits(int n) {
    Count fixed = 0;
    for (const SquareMotion motion : square_motions) fixed += rook_placements_fixed_by(motion, n);
    return {rook_placements_fixed_by(SquareMotion::identity, n), fixed / 8};
}

}  // namespace tabia
