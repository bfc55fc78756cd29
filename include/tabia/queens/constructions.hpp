// Solutions written down without search (Zhao, sections 1.1, 1.2 and 2.1, with their misprints corrected).
#pragma once

#include <cstdint>
#include <ranges>
#include <tabia/board/grid.hpp>

namespace tabia {
namespace detail {

constexpr std::int64_t formula_column(std::int64_t n, std::int64_t row) {
    switch (n % 6) {
        case 1:
        case 5: return 2 * row % n;  // A knight's move apart.
        case 0:
        case 4: return (2 * row + 2) % (n + 1) - 1;  // The solution for n + 1, without its corner.
        case 2: return 2 * row < n ? (2 * row + n / 2 - 1) % n : n - 1 - formula_column(n, n - 1 - row);
        default: return row == n - 1 ? row : formula_column(n - 1, row);  // That for n - 1 leaves the diagonal free.
    }
}

}  // namespace detail

/// A solution by the residue of n modulo 6: a lazy range of the queens' columns, row by row. Throws for n = 2 and 3.
inline auto formula_queens(int n) {
    if (n < 1 || n == 2 || n == 3) detail::fail("there is no solution for ", n, " queens");
    return std::views::iota(0, n) |
           std::views::transform([n](int row) { return static_cast<std::uint32_t>(detail::formula_column(n, row)); });
}

/// The cells that hold `element` in the table of `reflection_quasigroup(n)`, as a lazy range of columns.
/// The n elements give n disjoint solutions, which hold on the torus too.
inline auto quasigroup_queens(int n, int element = 0) {
    if (n < 1 || n % 2 == 0)
        detail::fail("2s - r modulo ", n, " is no quasigroup: n must be odd, and coprime to 6 to give queens");
    if (n % 3 == 0)
        detail::fail("in the table of 2s - r modulo ", n,
                     " each element repeats along a diagonal: n must be coprime to 6");
    if (element < 0 || element >= n) detail::fail("the elements of the quasigroup are 0 to ", n - 1, ", not ", element);
    return std::views::iota(0, n) | std::views::transform([n, element](std::int64_t row) {
               return static_cast<std::uint32_t>((row + element) * (n / 2 + 1) % n);
           });
}

/// Pieces together with the walls that were placed for them.
struct WalledPlacement {
    Cells pieces{};
    Cells walls{};

    friend auto operator<=>(const WalledPlacement&, const WalledPlacement&) = default;
};

/// n + 1 queens and one wall, for n = 6m and 6m + 2. It takes the knight's-move solution for n - 1, moves
/// it one column right, walls its second column, and adds a queen to the left of the wall and one below.
inline WalledPlacement extra_queen_with_one_wall(int n) {
    if (n < 6 || (n % 6 != 0 && n % 6 != 2))
        detail::fail("this construction needs n = 6m or 6m + 2 with m >= 1, not ", n);
    if (n > 1 << 24) detail::fail<TooLarge>("this construction takes n up to ", 1 << 24);
    WalledPlacement placement{.pieces = {{n / 2 - 1, 0}, {n - 1, 1}}, .walls = {{n / 2 - 1, 1}}};
    for (int row = 0; row < n - 1; ++row) placement.pieces.push_back({row, 2 * row % (n - 1) + 1});
    std::ranges::sort(placement.pieces);
    return placement;
}

/// Klarner's numbers b_1, ..., b_n for a solution on the reflecting board: a permutation of n + 1 to 2n
/// for which all the b_i - i and b_i + i differ.
inline std::vector<std::uint32_t> klarner_numbers(std::vector<std::uint32_t> columns) {
    for (std::uint32_t& column : columns) column += static_cast<std::uint32_t>(columns.size()) + 1;
    return columns;
}

}  // namespace tabia
