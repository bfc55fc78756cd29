// What makes a question one of a strip: its rules are local and the same all along the board, and the cells that it
// names are near the ends. Slices can then be taken out of the middle, or put in.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <tabia/graph/arena.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// How far a move can go along an axis, however long the board is that way. Nothing if it has no bound.
inline std::optional<std::int64_t> reach_along(const Grid& grid, const std::vector<Move>& moves, int axis,
                                               bool may_cross = true) {
    std::int64_t reach = 1;
    for (const Move& move : moves) {
        std::int64_t range = move.range;
        // A ride that also goes across ends at the side, after one reflection at most.
        for (int other = 0; may_cross && other < grid.shape().dimensions(); ++other)
            if (other != axis && move.step[other] != 0 && !grid.wraps(other))
                range = std::min<std::int64_t>(range, std::int64_t{grid.edges() == Edges::reflect ? 2 : 1} *
                                                          grid.shape()[other] / std::abs(move.step[other]));
        if (move.step[axis] != 0 && range == unlimited) return std::nullopt;
        reach = std::max(reach, range * std::abs(move.step[axis]));
    }
    return reach;
}

/// A question whose rules are local.
struct Outline {
    std::vector<Arena> arenas{};  ///< On one of the library's grids.
    Cells named{};                ///< Beside the walls and holes.

    const PartialBoard<Grid>& board() const { return *arenas[0].grid(); }
    int length(int axis) const { return board().shape()[axis]; }
    /// In slices.
    int period() const { return board().colour() ? 2 : 1; }

    std::optional<std::int64_t> reach(int axis) const {
        std::vector<Move> moves;
        for (const Arena& arena : arenas) std::ranges::copy(arena.origin()->moves, std::back_inserter(moves));
        return board().base().wraps(axis) ? std::nullopt : reach_along(board().base(), moves, axis);
    }

    /// A length at which the middle is well out of reach of the ends and of the named cells.
    std::optional<std::int64_t> safe_length(int axis) const {
        constexpr int moves_in_a_rule = 8;
        std::int64_t margin = 0;
        for (const Cells* cells : {&named, &board().walls(), &board().holes()})
            for (const Cell& cell : *cells)
                margin = std::max<std::int64_t>(margin, std::min(cell[axis] + 1, length(axis) - cell[axis]));
        const auto far = reach(axis);
        return far ? std::optional(2 * (margin + moves_in_a_rule * *far + 4)) : std::nullopt;
    }
};

inline std::optional<Outline> outline_on(std::vector<Arena> arenas, Cells named) {
    if (arenas.empty() || arenas[0].grid() == nullptr) return std::nullopt;
    return Outline{std::move(arenas), std::move(named)};
}

/// Takes slices out of the middle of a board.
struct Shortening {
    int axis = 0;
    int length = 0;  ///< Before.
    int slices = 0;

    Cell operator()(Cell cell) const {
        if (cell[axis] >= length / 2) cell[axis] -= slices;
        return cell;
    }
    Cells operator()(Cells cells) const {
        for (Cell& cell : cells) cell = (*this)(cell);
        return cells;
    }
    Arena operator()(const Arena& arena) const {
        const PartialBoard<Grid>& board = *arena.grid();
        Shape shape = board.shape();
        shape[axis] -= slices;
        const PartialBoard<Grid> shorter =
            Grid(shape, board.base().edges()).with_walls((*this)(board.walls())).with_holes((*this)(board.holes()));
        return {board.colour() ? shorter.only(*board.colour()) : shorter, ListedMoves{arena.origin()->moves}};
    }
};

}  // namespace tabia::detail
