// Solutions that are drawn on the board: a letter for each piece, a matrix of 0 and 1, or a tour's numbers.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <tabia/io/read_board.hpp>
#include <tabia/io/text.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr std::string_view solution_marks = "-+._#Xx*KQRBNPAOkqrbnpao";
inline constexpr std::string_view numbered_marks = "0123456789-._#Xx*";

/// A board of hexagons may be drawn without the corners of its box, and with a label before each row.
inline void fill_outline(const AnyBoard& board, std::vector<DiagramRow>& rows) {
    if (!board.is_hexagonal() || std::ssize(rows) != board.shape()[0]) return;
    std::vector<DiagramRow> filled = rows;
    std::optional<std::ptrdiff_t> labels;
    for (int row = 0; DiagramRow & shown : filled) {
        std::vector<bool> inside;
        for (int column = 0; column < board.shape()[1]; ++column) inside.push_back(is_in_outline(board, {row, column}));
        const auto spare = std::ssize(shown.words) - std::ranges::count(inside, true);
        if (spare != labels.value_or(spare) || (spare != 0 && (spare != 1 || !shown.words[0].is_number()))) return;
        labels = spare;
        auto word = rows[row++].words.begin() + spare;
        shown.words.clear();
        for (const bool is_inside : inside) shown.words.push_back(is_inside ? *word++ : DiagramWord{"_"});
    }
    rows = std::move(filled);
}

/// The rows must have the board's shape, or be all its cells in one line.
inline void require_shape(const Shape& shape, const std::vector<DiagramRow>& rows, Notes& notes) {
    Notes unneeded;
    const Shape shown = shape_of_rows(rows, unneeded);
    const int columns = shape[shape.dimensions() - 1];
    const bool has_columns = shown[shown.dimensions() - 1] == columns;
    if (volume(shown) == volume(shape) && (has_columns || rows.size() == 1)) {
        if (!has_columns) notes.add("the one line is read as all the rows in turn");
    } else if (has_columns && volume(shown) % volume(shape) == 0) {
        fail("line ", rows[volume(shape) / columns].line(), " starts a second grid; a file holds one solution");
    } else {
        fail("line ", rows[0].line(), ": the grid is ", shown, ", and the board ", shape);
    }
}

inline Cells pieces_in_grid(const AnyBoard& board, std::vector<AsciiLine> lines, char piece, Notes& notes) {
    const Shape& shape = board.shape();
    const bool has_dashes = std::ranges::any_of(lines, [](const AsciiLine& line) {
        return is_among('-', line.text) && line.text.find_first_of(piece_marks) != std::string::npos &&
               line.text.find_first_not_of(text(solution_marks, "0123456789 \t,;|")) == std::string::npos;
    });
    const auto width = static_cast<std::size_t>(shape[shape.dimensions() - 1]);
    std::vector<DiagramRow> rows = rows_of_position(lines, {solution_marks, has_dashes ? width : 0}, notes);
    fill_outline(board, rows);
    require_marks(rows, solution_marks);
    require_shape(shape, rows, notes);
    read_rings_as_empty(rows, ".-", notes);
    Cells cells;
    PieceLetters letters(piece, notes);
    char empty = 0;
    for_each_word(shape, rows, [&](const Cell& cell, const DiagramWord& word, std::size_t line) {
        const char mark = word.text[0];
        if (is_among(mark, piece_marks)) {
            letters.check(mark, line, cell_name(shape, cell));
            cells.push_back(cell);
        } else if (board.terrain(cell) == Terrain::free && is_among(mark, "*+")) {
            notes.add(mark, " on a free cell is read as an empty one");
        } else if (board.terrain(cell) == Terrain::free) {
            if (is_among(mark, wall_marks) || (empty != 0 && mark != empty && is_among('_', text(mark, empty))))
                fail("line ", line, ": the grid has a wall or a hole on or before ", cell_name(shape, cell),
                     ", and the board has none; a piece is a letter such as Q, not X");
            if (mark != '.') notes.add(mark, " is read as an empty cell");
            empty = mark;
        }
    });
    if (cells.empty() &&
        std::ranges::any_of(rows, [](const DiagramRow& row) { return is_among('*', row.source->text); }))
        fail("the grid shows no piece: that is a letter such as Q, not *");
    return cells;
}

/// The cells that hold 1 in a matrix of 0 and 1; otherwise the cells in the order of their numbers.
inline Cells cells_in_numbered_grid(const AnyBoard& board, std::span<const AsciiLine> lines, bool is_tour,
                                    Notes& notes) {
    const Shape& shape = board.shape();
    const auto columns = static_cast<std::size_t>(shape[shape.dimensions() - 1]);
    std::vector<DiagramRow> rows = rows_of_diagram(lines, {numbered_marks}, notes);
    fill_outline(board, rows);
    const auto is_wide = [&](const DiagramRow& row) { return row.words.size() > columns; };
    // Numbers for the files make a row that has no label of its own.
    if (std::ranges::any_of(rows, is_wide) && std::erase_if(rows, [&](const DiagramRow& row) {
                                                  return row.words.size() == columns &&
                                                         is_file_labels(row.source->text, true);
                                              }) > 0)
        notes.add("skipped the labels");
    if (rows.empty()) fail("the file holds no solution");
    if (rows[0].words.size() <= columns + 2) remove_rank_labels(rows, columns, notes);
    for (DiagramRow& row : rows) {
        const DiagramWord digits = row.words[0];
        if (row.words.size() > 1 || digits.text.size() != columns || columns == 1) continue;
        row.words.clear();
        for (const char digit : digits.text)
            row.words.push_back({std::string(1, digit), digits.column + row.words.size()});
    }
    require_shape(shape, rows, notes);

    bool is_matrix = !is_tour;
    for_each_word(shape, rows, [&](const Cell& cell, const DiagramWord& word, std::size_t line) {
        if (!word.is_number() && !is_among(word.text[0], numbered_marks))
            fail("line ", line, ", column ", word.column, ": ", in_quotes(word.text), " is not a number");
        is_matrix &= !word.is_number() || word.text == "0" || word.text == "1" ||
                     (word.text[0] == '-' && board.terrain(cell) != Terrain::free);
    });
    if (is_matrix) notes.add("1 is read as a piece");
    Cells cells;
    std::map<std::int64_t, Cell> by_number;
    for_each_word(shape, rows, [&](const Cell& cell, const DiagramWord& word, std::size_t line) {
        if (is_matrix && word.text == "1") cells.push_back(cell);
        if (is_matrix || !word.is_number()) return;
        const auto number = to_number<int>(word.text);
        if (number && number <= 0 && board.terrain(cell) != Terrain::free)
            notes.add("0 or less on a wall or a hole is read as its mark");
        else if (!number || !by_number.emplace(*number, cell).second)
            fail("line ", line, ", column ", word.column, ": ", in_quotes(word.text),
                 number ? " comes twice" : " is too large");
    });
    for (const auto& [number, cell] : by_number) {
        const std::int64_t next = by_number.begin()->first + std::ssize(cells);
        if (number != next) fail("the numbered grid lacks the number ", next);
        cells.push_back(cell);
    }
    return cells;
}

}  // namespace tabia::detail
