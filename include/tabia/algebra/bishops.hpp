// Non-attacking bishops on n x n (Zhao, section 3.2.1). Turned by an eighth, the cells of one colour
// are a Ferrers board on which bishops are rooks.
#pragma once

#include <cstdlib>
#include <tabia/algebra/rooks.hpp>
#include <vector>

namespace tabia {
namespace detail {

inline std::vector<int> diagonal_lengths(int n, Colour colour) {
    std::vector<int> lengths;
    for (int offset = 1 - n; offset < n; ++offset)
        if (colour_of({0, offset}) == colour) lengths.push_back(n - std::abs(offset));
    return lengths;
}

}  // namespace detail

/// Coefficient k counts the ways to place k bishops on the cells of one colour.
inline Polynomial bishop_polynomial(int n, Colour colour) {
    detail::require_formula_side(n);
    return ferrers_rook_polynomial(detail::diagonal_lengths(n, colour));
}

/// The same on the whole board.
inline Polynomial bishop_polynomial(int n) {
    return detail::within_memory("the polynomial", [&](const detail::Budget& budget) {
        return detail::product(bishop_polynomial(n, Colour::corner), bishop_polynomial(n, Colour::other),
                               detail::all_terms, budget);
    });
}

/// One of the 2^n placements of 2n - 2 bishops, the most that fit, for n = `choices.size()` >= 2.
///
/// All stand on the border. Each long diagonal holds one at either end, and each of the n - 2 tilted
/// rectangles inscribed in the border holds two, at one pair of opposite corners or the other.
inline Cells most_bishops(const std::vector<bool>& choices) {
    detail::require_formula_side(std::ssize(choices), 2);
    const int last = static_cast<int>(choices.size()) - 1;
    Cells cells{choices.front() ? Cell{last, last} : Cell{0, 0}, choices.back() ? Cell{last, 0} : Cell{0, last}};
    for (int k = 1; k < last; ++k) {
        cells.push_back(choices[k] ? Cell{k, 0} : Cell{0, k});
        cells.push_back(image(SquareMotion::half_turn, last + 1, cells.back()));
    }
    std::ranges::sort(cells);
    return cells;
}

/// Those placements, in all and up to symmetry. The corner bishops stand on one side, which leaves a
/// single reflection, and that reverses the n - 2 choices.
inline OrbitCount most_bishops_orbits(int n) {
    detail::require_formula_side(n, 2);
    const Count one = 1;
    return {one << n, ((one << (n - 2)) + (one << (n - 1) / 2)) / 2};
}

}  // namespace tabia
