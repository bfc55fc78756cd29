// The Moebius strip and the Klein bottle. The columns wrap, and a move across that seam turns the board upside down.
#pragma once

#include <functional>
#include <optional>
#include <tabia/board/grid.hpp>
#include <vector>

namespace tabia {

class TwistedBoard {
public:
    friend constexpr TwistedBoard moebius(int rows, int columns);
    friend constexpr TwistedBoard klein(int rows, int columns);

    constexpr Shape shape() const { return untwisted_.shape(); }
    static constexpr Terrain terrain(const Cell& /*cell*/) { return Terrain::free; }

    constexpr std::optional<Heading> step(const Cell& cell, const Step& step) const {
        auto next = untwisted_.step(cell, step);
        if (next && (cell[1] + step[1] - next->cell[1]) / shape()[1] % 2 != 0) {
            next->cell[0] = shape()[0] - 1 - next->cell[0];
            next->step[0] = -step[0];
        }
        return next;
    }

    /// A slide along the strip, perhaps after the mirror. Once round turns it upside down. The bottle may also slide
    /// half way round its rows: any other such slide would tear it at the seam.
    std::vector<std::function<Cell(const Cell&)>> motions() const {
        constexpr int most_columns = 1 << 17;
        const int rows = shape()[0];
        const int columns = shape()[1];
        if (columns > most_columns) detail::fail<TooLarge>("a ", shape(), " board has too many rigid motions to list");
        std::vector<std::function<Cell(const Cell&)>> all;
        for (int down = 0; down < rows; down += untwisted_.wraps(0) && rows % 2 == 0 ? rows / 2 : rows)
            for (int along = 0; along < 2 * columns; ++along)
                for (const bool is_mirrored : {false, true})
                    all.emplace_back([=, board = *this](const Cell& cell) {
                        return board.step({cell[0], is_mirrored ? columns - 1 - cell[1] : cell[1]}, {down, along})
                            ->cell;
                    });
        return all;
    }

    [[nodiscard]] PartialBoard<TwistedBoard> with_walls(const CellList& cells) const {
        return PartialBoard(*this).with_walls(cells);
    }
    [[nodiscard]] PartialBoard<TwistedBoard> with_holes(const CellList& cells) const {
        return PartialBoard(*this).with_holes(cells);
    }
    [[nodiscard]] PartialBoard<TwistedBoard> only(Colour colour) const { return PartialBoard(*this).only(colour); }

private:
    constexpr explicit TwistedBoard(const Grid& untwisted) : untwisted_(untwisted) {}

    Grid untwisted_;
};

constexpr TwistedBoard moebius(int rows, int columns) { return TwistedBoard(cylinder(rows, columns)); }
/// The rows wrap too, plainly.
constexpr TwistedBoard klein(int rows, int columns) { return TwistedBoard(torus(rows, columns)); }

}  // namespace tabia
