// Hexagons and triangles of hexagonal cells. They lie in a sheared square box, in which neighbours differ by (0, 1),
// (1, 0) or (1, 1). The rest of the box is holes.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <tabia/board/grid.hpp>
#include <vector>

namespace tabia {

class HexBoard {
public:
    friend constexpr HexBoard hexagon(int side);
    friend constexpr HexBoard triangle(int side);

    constexpr Shape shape() const { return {rows_, rows_}; }
    static constexpr bool is_hexagonal() { return true; }
    constexpr Terrain terrain(const Cell& cell) const { return has(cell) ? Terrain::free : Terrain::hole; }
    constexpr std::optional<Heading> step(const Cell& cell, const Step& step) const {
        return has(cell + step) ? std::optional(Heading{cell + step, step}) : std::nullopt;
    }

    /// A cell has three coordinates with a fixed sum, which a motion permutes. On the hexagon it may negate them too.
    std::vector<std::function<Cell(const Cell&)>> motions() const {
        std::vector<std::function<Cell(const Cell&)>> all;
        const int last = rows_ - 1;
        std::array<std::size_t, 3> order{0, 1, 2};
        do {
            const auto permuted = [order, last, skew = skew_](const Cell& cell) {
                const std::array<int, 3> coordinates{last - cell[0], cell[1], cell[0] - cell[1] + skew};
                return Cell{last - coordinates[order[0]], coordinates[order[1]]};
            };
            all.emplace_back(permuted);
            if (skew_ > 0)
                all.emplace_back([=](const Cell& cell) { return permuted({last - cell[0], last - cell[1]}); });
        } while (std::ranges::next_permutation(order).found);
        return all;
    }

    [[nodiscard]] PartialBoard<HexBoard> with_walls(const CellList& cells) const {
        return PartialBoard(*this).with_walls(cells);
    }
    [[nodiscard]] PartialBoard<HexBoard> with_holes(const CellList& cells) const {
        return PartialBoard(*this).with_holes(cells);
    }

private:
    constexpr HexBoard(int rows, int skew) : rows_(rows), skew_(skew) {}

    static constexpr int checked(int side) {
        if (side < 0 || side > longest_side / 2)
            detail::fail("a side goes from 0 to ", longest_side / 2, ", not ", side);
        return side;
    }
    constexpr bool has(const Cell& cell) const {
        return detail::contains(shape(), cell) && cell[1] - cell[0] <= skew_ &&
               (skew_ == 0 || cell[0] - cell[1] <= skew_);
    }

    int rows_;
    int skew_;  ///< How far a column may pass its row: 0 in a triangle.
};

/// The cells r:c with r and c from 0 to 2 side - 2 that differ by less than `side`.
constexpr HexBoard hexagon(int side) { return {std::max(2 * HexBoard::checked(side) - 1, 0), std::max(side - 1, 0)}; }
/// The cells r:c with 0 <= c <= r < side.
constexpr HexBoard triangle(int side) { return {HexBoard::checked(side), 0}; }

}  // namespace tabia
