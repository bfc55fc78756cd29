// Walls and holes on any board. They are kept as lists, so a huge board with a few costs nothing.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/board/board.hpp>
#include <tabia/board/motion.hpp>
#include <tabia/board/names.hpp>
#include <utility>

namespace tabia {

template <class Base>
class PartialBoard {
public:
    PartialBoard(Base base) : base_(std::move(base)) {}

    [[nodiscard]] PartialBoard with_walls(const CellList& cells) const {
        return with(&PartialBoard::walls_, cells, holes_);
    }
    [[nodiscard]] PartialBoard with_holes(const CellList& cells) const {
        return with(&PartialBoard::holes_, cells, walls_);
    }
    /// Makes a hole of every cell of the opposite colour.
    [[nodiscard]] PartialBoard only(Colour colour) const {
        if (is_hexagonal()) detail::fail("hexagonal cells do not fall into two colours");
        if (colour_ && colour_ != colour) detail::fail("the board already keeps to the opposite colour");
        PartialBoard board = *this;
        board.colour_ = colour;
        return board;
    }

    const Base& base() const { return base_; }
    const Cells& walls() const { return walls_; }
    const Cells& holes() const { return holes_; }
    std::optional<Colour> colour() const { return colour_; }
    bool is_whole() const { return walls_.empty() && holes_.empty() && !colour_; }

    Shape shape() const { return base_.shape(); }
    Terrain terrain(const Cell& cell) const {
        if (std::ranges::binary_search(walls_, cell)) return Terrain::wall;
        const Terrain below = base_.terrain(cell);
        const bool removed = (colour_ && colour_ != colour_of(cell)) || std::ranges::binary_search(holes_, cell);
        return removed && below == Terrain::free ? Terrain::hole : below;
    }
    std::optional<Heading> step(const Cell& cell, const Step& step) const { return base_.step(cell, step); }
    bool is_hexagonal() const { return detail::is_hexagonal(base_); }
    /// Those of the board beneath. A move graph keeps the ones that respect the walls and holes.
    auto motions() const { return detail::motions_of(base_); }

private:
    PartialBoard with(Cells PartialBoard::* list, const CellList& cells, const Cells& others) const {
        PartialBoard board = *this;
        board.*list = detail::merged(board.*list, cells.on(shape()));
        for (const Cell& cell : board.*list)
            if (std::ranges::binary_search(others, cell))
                detail::fail(cell_name(shape(), cell), " cannot be both a wall and a hole");
        return board;
    }

    Base base_;
    Cells walls_;
    Cells holes_;
    std::optional<Colour> colour_;
};

}  // namespace tabia
