// A picture of a board, apart from how it is drawn. Solvers' answers become figures, and the
// writers beside this file turn figures into text, SVG and TikZ.
#pragma once

#include <concepts>
#include <map>
#include <ranges>
#include <string>
#include <tabia/board/any_board.hpp>
#include <tabia/board/names.hpp>
#include <tabia/core/cell.hpp>
#include <vector>

namespace tabia {

struct Figure {
    /// A piece. K, Q, R, B, N and P are drawn as chessmen, white in upper case and black in lower; any other letter as
    /// itself.
    using Letter = char;

    struct Path {
        Cells cells{};
        bool closed = false;
    };

    /// The empty board, with its walls and holes.
    template <class B>
        requires(!std::same_as<B, Figure>) && Board<B>
    explicit Figure(const B& empty_board) : board(empty_board) {}

    Figure& place(const Cells& cells, Letter letter) {
        for (const Cell& cell : cells) pieces[cell] = letter;
        return *this;
    }
    /// Fills these cells with the colour of that number. The numbers from 0 have colours that differ.
    Figure& paint(const Cells& cells, unsigned number) {
        for (const Cell& cell : cells) paints[cell] = number;
        return *this;
    }
    /// Adds a path through these cells, which may be a `Tour`.
    template <std::ranges::input_range Route>
    Figure& trace(const Route& cells, bool closed) {
        paths.push_back({{}, closed});
        for (const Cell& cell : cells) paths.back().cells.push_back(cell);
        return *this;
    }

    detail::AnyBoard board;
    std::string title;
    std::map<Cell, Letter> pieces;
    Cells added_walls;
    Cells marks;                         ///< Cells to point out: unattacked ones, a belief, a piece's moves.
    std::map<Cell, std::string> labels;  ///< Short text in a cell.
    std::map<Cell, double> heat;         ///< Shading, from the least value to the greatest.
    std::vector<Path> paths;             ///< Each in its own colour. Text numbers their cells instead.
    std::map<Cell, unsigned> paints;     ///< Plain text does not show them.
    PieceMoves edges;                    ///< Lines between cells. Text does not show them.
};

}  // namespace tabia
