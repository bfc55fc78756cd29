// Cells as text. On a plane board a1 is the bottom left, and the files go on from z to aa, ab, ...
// On any board a cell may be written as its coordinates, from 0, joined by colons.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <tabia/board/board.hpp>
#include <tabia/core/words.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

inline std::string file_name(int column) {
    std::string letters;
    for (; column >= 0; column = column / 26 - 1) letters.insert(letters.begin(), static_cast<char>('a' + column % 26));
    return letters;
}

inline void require_inside(const Shape& shape, const Cell& cell, std::string_view word) {
    if (!contains(shape, cell)) fail("the cell ", in_quotes(word), " is not on the ", shape, " board");
}

}  // namespace detail

inline std::string cell_name(const Shape& shape, const Cell& cell) {
    if (shape.dimensions() != 2 || !detail::contains(shape, cell)) return detail::text(cell);
    return detail::file_name(cell[1]) + std::to_string(shape[0] - cell[0]);
}

inline Cell parse_cell(const Shape& shape, std::string_view word) {
    const std::string name = detail::lower_case(detail::trimmed(word));
    const auto number = [&](std::string_view digits) {
        const auto value = detail::to_number<int>(digits);
        if (!value || *value < 0)
            detail::fail(detail::in_quotes(word),
                         " is not a cell: write one like d4, or like 4:3 with coordinates from 0");
        return *value;
    };
    Cell cell;
    if (!name.empty() && detail::is_lower(name[0])) {
        if (shape.dimensions() != 2)
            detail::fail("the cell ", detail::in_quotes(word), ": on a ", shape,
                         " board, write coordinates from 0 joined by colons");
        std::int64_t file = 0;
        std::size_t at = 0;
        for (; at < name.size() && detail::is_lower(name[at]); ++at)
            file = std::min<std::int64_t>(file * 26 + name[at] - 'a' + 1, INT32_MAX);
        cell = {shape[0] - number(std::string_view(name).substr(at)), static_cast<int>(file - 1)};
    } else {
        for (const std::string_view part : detail::split(name, ':')) cell.push_back(number(part));
    }
    detail::require_inside(shape, cell, word);
    return cell;
}

/// Cells joined by commas or spaces.
inline Cells parse_cells(const Shape& shape, std::string_view words) {
    Cells cells;
    for (const std::string_view word : detail::tokens(words, ", \t\r\n")) cells.push_back(parse_cell(shape, word));
    return cells;
}

/// A move from one cell to another. In a game, the piece is the one that stands on `from`.
struct PieceMove {
    Cell from{};
    Cell to{};

    friend constexpr auto operator<=>(const PieceMove&, const PieceMove&) = default;
};

using PieceMoves = std::vector<PieceMove>;

/// `d4-e5`.
inline std::string move_name(const Shape& shape, const PieceMove& move) {
    return cell_name(shape, move.from) + "-" + cell_name(shape, move.to);
}

/// `d4-e5` or `d4 e5`.
inline PieceMove parse_move(const Shape& shape, std::string_view words) {
    const auto ends = detail::tokens(words, "-, \t\r\n");
    if (ends.size() != 2) detail::fail(detail::in_quotes(words), " is not a move: write one like d4-e5");
    return {parse_cell(shape, ends[0]), parse_cell(shape, ends[1])};
}

/// An argument that lists cells, by name or by coordinates: `{"d5", "e4"}`, `{{3, 3}, {4, 4}}` or any `Cells`.
class CellList {
public:
    CellList(std::initializer_list<const char*> names) : names_(names.begin(), names.end()) {}
    CellList(std::initializer_list<Cell> cells) : cells_(cells) {}
    CellList(Cells cells) : cells_(std::move(cells)) {}

    /// The cells, sorted and each once. Throws if one is off the board.
    Cells on(const Shape& shape) const {
        Cells cells = cells_;
        for (const Cell& cell : cells)
            if (!detail::contains(shape, cell)) detail::require_inside(shape, cell, detail::text(cell));
        for (const std::string& name : names_) cells.push_back(parse_cell(shape, name));
        std::ranges::sort(cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

private:
    std::vector<std::string> names_;
    Cells cells_;
};

namespace detail {

/// The union of two sorted lists.
inline Cells merged(const Cells& some, const Cells& more) {
    Cells all;
    std::ranges::set_union(some, more, std::back_inserter(all));
    return all;
}

}  // namespace detail
}  // namespace tabia
