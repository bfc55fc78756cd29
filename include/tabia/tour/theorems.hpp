// Which rectangles have no tour: Schwenk's theorem (1991) for closed knight's tours, its companion for
// open ones, and DeMaio's theorem (2008) for a bishop on one colour.
#pragma once

#include <algorithm>
#include <string>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/tour/problem.hpp>

namespace tabia::detail::touring {

/// A grid of two dimensions with no walls or holes, though perhaps of one colour.
inline bool is_rectangle(const Arena& arena) {
    const auto* grid = arena.grid();
    return grid != nullptr && grid->shape().dimensions() == 2 && grid->walls().empty() && grid->holes().empty();
}

inline std::string against_closed_knight(int narrow, int wide) {
    const std::string theorem = "Schwenk's theorem: a knight has no closed tour ";
    if (narrow <= 2) return theorem + "when a side is 1 or 2, since a corner has fewer than two moves";
    if (narrow % 2 == 1 && wide % 2 == 1)
        return theorem + "when both sides are odd, since it changes colour at each move";
    if (narrow == 4 || wide == 4)
        return theorem +
               "when a side is 4, since it would pass between the outer and the inner lines at each move, "
               "and so meet the outer lines on one colour only (Posa)";
    if (narrow == 3 && wide <= 8) return theorem + "of 3x6 or 3x8";
    return "";
}

inline std::string against_open_knight(const Shape& shape, const std::optional<Cell>& start) {
    const auto [narrow, wide] = std::minmax({shape[0], shape[1]});
    if (narrow <= 2 && wide > 1) return "a knight cannot reach every cell when a side is 1 or 2";
    if ((narrow == 3 && wide <= 6 && wide != 4) || (narrow == 4 && wide == 4))
        return "3x3, 3x5, 3x6 and 4x4 have no open knight's tour";
    if (!start) return "";
    if (narrow % 2 == 1 && wide % 2 == 1 && colour_of(*start) == Colour::other)
        return "a knight changes colour at each move, so with both sides odd it must start on the corners' colour";
    for (const int axis : {0, 1})
        if (shape[axis] == 4 && ((*start)[axis] == 1 || (*start)[axis] == 2))
            return "when a side is 4, a knight's tour starts and ends on the two outer lines (Posa)";
    return "";
}

/// The mirror turns a closed tour half way round or runs it backwards, and it runs an open one backwards. Backwards, it
/// keeps at most two cells, or else a move between a cell and its image, which a knight does not have.
inline std::string against_mirrored_knight(const Shape& shape, bool is_closed) {
    if (!is_closed)
        return volume(shape) == 1
                   ? ""
                   : "the mirror would run the tour backwards, and so keep just one cell, or a move along a row";
    if (shape[1] % 2 == 1) return "the mirror keeps the whole middle column, and could keep only two cells of a tour";
    if (volume(shape) % 4 == 0)
        return "the mirror would move each cell an even number of steps along the tour, yet it swaps the colours";
    return "";
}

inline std::string against_closed_bishop(int narrow, int wide, Colour colour) {
    const std::string theorem = "DeMaio's theorem: a bishop has no closed tour ";
    if (narrow == 1) return theorem + "when a side is 1, since it has no move";
    if (narrow == 2 && wide > 2) return theorem + "when just one side is 2, since it cannot come back";
    if (narrow == 3 && wide == 3 && colour == Colour::corner)
        return theorem + "of the corners' colour of 3x3, since all four corners need the centre";
    return "";
}

/// The theorem that forbids these tours, in words, or nothing.
inline std::string theorem_against(const Tours& problem) {
    const Arena& arena = arena_of(problem);
    if (!is_rectangle(arena) || arena.grid()->base().edges() != Edges::flat) return "";
    const auto [narrow, wide] = std::minmax({arena.shape()[0], arena.shape()[1]});
    const auto colour = arena.grid()->colour();
    const bool is_knight = !colour && arena.origin()->moves_as(knight);
    if (is_knight && problem.is_closed() && std::ranges::count(problem.symmetries(), Symmetry::quarter_turn) > 0 &&
        narrow % 4 == 0)
        return "a quarter turn would move each cell an even number of steps along the tour, yet it swaps the colours";
    if (is_knight) {
        const std::string theorem = problem.is_closed() ? against_closed_knight(narrow, wide)
                                                        : against_open_knight(arena.shape(), problem.start());
        const bool is_mirrored = std::ranges::count(problem.symmetries(), Symmetry::mirror) > 0;
        return theorem.empty() && is_mirrored ? against_mirrored_knight(arena.shape(), problem.is_closed()) : theorem;
    }
    if (colour && problem.is_closed() && arena.origin()->moves_as(bishop))
        return against_closed_bishop(narrow, wide, *colour);
    return "";
}

}  // namespace tabia::detail::touring
