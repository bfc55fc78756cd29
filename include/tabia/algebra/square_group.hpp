// The eight symmetries of the square, in Zhao's order (section 3.1). Products and subgroups are
// derived from the maps themselves.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <tabia/core/cell.hpp>
#include <vector>

namespace tabia {

enum class SquareMotion { identity, half_turn, clockwise, anticlockwise, diagonal, antidiagonal, upside_down, mirror };

inline constexpr std::array square_motions{
    SquareMotion::identity, SquareMotion::half_turn,    SquareMotion::clockwise,   SquareMotion::anticlockwise,
    SquareMotion::diagonal, SquareMotion::antidiagonal, SquareMotion::upside_down, SquareMotion::mirror};

/// Zhao's letter for it.
constexpr std::string_view name(SquareMotion motion) {
    return std::array{"e", "c", "q", "q'", "d", "d'", "m", "m'"}[static_cast<std::size_t>(motion)];
}

/// Where it takes a cell of the n x n board.
constexpr Cell image(SquareMotion motion, int n, const Cell& cell) {
    const int row = cell[0];
    const int column = cell[1];
    const int far_row = n - 1 - row;
    const int far_column = n - 1 - column;
    return std::array<Cell, 8>{{{row, column},
                                {far_row, far_column},
                                {column, far_row},
                                {far_column, row},
                                {column, row},
                                {far_column, far_row},
                                {far_row, column},
                                {row, far_column}}}[static_cast<std::size_t>(motion)];
}

/// First `inner`, then `outer`.
constexpr SquareMotion operator*(SquareMotion outer, SquareMotion inner) {
    constexpr Cell probe{0, 1};  // On the 4x4 board its eight images differ.
    return *std::ranges::find(square_motions, image(outer, 4, image(inner, 4, probe)),
                              [&](SquareMotion motion) { return image(motion, 4, probe); });
}

/// All ten, smallest first.
inline std::vector<std::vector<SquareMotion>> square_subgroups() {
    std::vector<std::vector<SquareMotion>> subgroups;
    for (unsigned members = 1; members < 256; members += 2) {
        const auto is_member = [&](SquareMotion motion) { return (members >> static_cast<int>(motion) & 1) != 0; };
        std::vector<SquareMotion> subset;
        std::ranges::copy_if(square_motions, std::back_inserter(subset), is_member);
        const auto keeps_subset = [&](SquareMotion outer) {
            return std::ranges::all_of(subset, [&](SquareMotion inner) { return is_member(outer * inner); });
        };
        if (std::ranges::all_of(subset, keeps_subset)) subgroups.push_back(subset);
    }
    std::ranges::stable_sort(subgroups, {}, std::ranges::size);
    return subgroups;
}

}  // namespace tabia
