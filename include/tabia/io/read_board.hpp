// Boards from files: a grid, with layers for a box, or the board field of a FEN.
//
// `.` is free, `#` or `X` a wall, `_` a hole, and one of K Q R B N P A O a piece, in either case.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tabia/board/grid.hpp>
#include <tabia/io/diagram.hpp>
#include <tabia/io/figure.hpp>
#include <vector>

namespace tabia {

struct BoardWithPieces {
    PartialBoard<Grid> board;
    std::map<Cell, Figure::Letter> pieces;
};

namespace detail {

inline constexpr std::string_view board_marks = ".#_XxKQRBNPAOkqrbnpao";

/// The rows of the first line that starts with a FEN board field, if any does.
inline std::optional<std::vector<DiagramRow>> rows_of_fen(std::string_view contents) {
    std::optional<std::vector<DiagramRow>> rows;
    bool may_be_fen = true;
    for_each_line(contents, [&](const TextLine& line) {
        auto words = tokens(line.text, " \t\"[]:");
        if (!words.empty() && lower_case(words[0]) == "fen") words.erase(words.begin());
        if (words.empty()) return;
        const bool is_fen =
            words[0].find('/') != std::string_view::npos &&
            std::ranges::count_if(words[0], [](char letter) {
                return letter != '/' && !is_digit(letter) && board_marks.find(letter) == std::string_view::npos;
            }) <= 1;
        may_be_fen &= is_fen || line.text.find("..") == std::string_view::npos;  // A date in a grid's title is no FEN.
        if (!is_fen) return;
        rows.emplace();  // Of a date and a FEN below it, the later counts.
        std::size_t cells = 0;
        for (const std::string_view rank : split(words[0], '/')) {
            DiagramRow& row = rows->emplace_back(DiagramRow{.line = line.number});
            for (DiagramWord& word : words_of_row(std::string(rank))) {
                word.column += static_cast<std::size_t>(rank.data() - line.text.data());
                const std::size_t run =
                    is_digit(word.text[0])
                        ? std::min(to_number<std::size_t>(word.text).value_or(2 * most_read_cells), 2 * most_read_cells)
                        : 1;
                if ((cells += run) > most_read_cells) {
                    rows.reset();
                    may_be_fen = false;
                    return;
                }
                row.words.insert(row.words.end(), run, is_digit(word.text[0]) ? DiagramWord{".", word.column} : word);
            }
        }
    });
    return may_be_fen ? rows : std::nullopt;
}

/// Blanks only part the cells, so a shape that was drawn with them would be read as another.
inline void refuse_blanks_for_cells(const std::vector<DiagramRow>& rows) {
    const auto indent = [](const DiagramRow& row) {
        return row.words.empty() || is_digit(row.words[0].text[0]) ? 0 : row.words[0].column;
    };
    const bool has_dots = std::ranges::any_of(
        rows, [](const DiagramRow& row) { return std::ranges::count(row.words, ".", &DiagramWord::text) > 0; });
    const bool is_staircase = rows.size() > 2 && rows[0].line != rows[1].line &&
                              (std::ranges::adjacent_find(rows, std::greater_equal(), indent) == rows.end() ||
                               std::ranges::adjacent_find(rows, std::less_equal(), indent) == rows.end());
    const auto gappy = std::ranges::find_if(rows, &DiagramRow::has_empty_field);
    if (is_staircase || (!has_dots && gappy != rows.end()))
        fail("line ", is_staircase ? rows[1].line : gappy->line,
             is_staircase ? ": the rows start in different columns" : " has an empty field",
             ", and a blank is no cell; write . for a free one, # for a wall or _ for a hole");
}

inline BoardWithPieces board_of_rows(std::vector<DiagramRow> rows, Edges edges) {
    refuse_blanks_for_cells(rows);
    // Rank labels, on either side, are numbers that every row has.
    for (const bool on_the_left : {true, false}) {
        const auto label = [&](DiagramRow& row) { return on_the_left ? row.words.begin() : row.words.end() - 1; };
        if (std::ranges::all_of(rows,
                                [&](DiagramRow& row) { return row.words.size() > 1 && is_digit(label(row)->text[0]); }))
            for (DiagramRow& row : rows) row.words.erase(label(row));
    }
    for (const DiagramRow& row : rows)
        for (const auto& [word, column] : row.words)
            if (board_marks.find(word[0]) == std::string_view::npos)
                fail("line ", row.line, ", column ", column, ": ", in_quotes(word),
                     " is not a cell; write . for a free one, # or X for a wall, _ for a hole, or a piece's letter");
    const Shape shape = shape_of_rows(rows);
    Cells walls;
    Cells holes;
    std::map<Cell, Figure::Letter> pieces;
    std::uint64_t index = 0;
    for (const DiagramRow& row : rows)
        for (const DiagramWord& word : row.words) {
            const Cell cell = cell_at(shape, index++);
            const char mark = word.text[0];
            if (mark == '#' || lower_case(mark) == 'x')
                walls.push_back(cell);
            else if (mark == '_')
                holes.push_back(cell);
            else if (mark != '.')
                pieces[cell] = mark;
        }
    return {Grid(shape, edges).with_walls(walls).with_holes(holes), pieces};
}

}  // namespace detail

/// A grid may have spaces between its cells, a title, a frame, and rank and file labels. Layers are
/// divided by blank lines, or by lines that start with `layer`. Errors give the line and column.
inline BoardWithPieces read_board(std::string_view contents, Edges edges = Edges::flat) {
    auto rows = detail::rows_of_fen(contents);
    return detail::board_of_rows(
        rows ? *std::move(rows) : detail::rows_of_diagram(contents, detail::board_marks, false), edges);
}

/// The board field of a FEN, for a plane board, with `#` and `_` for walls and holes.
inline std::string to_fen(const BoardWithPieces& position) {
    const Shape shape = position.board.shape();
    if (shape.dimensions() != 2 || shape[0] < 2 || detail::volume(shape) > detail::most_read_cells)
        detail::fail("a FEN holds a plane board of two rows or more, and of at most ", detail::most_read_cells,
                     " cells");
    std::string fen;
    for (int row = 0; row < shape[0]; ++row) {
        int run = 0;
        for (int column = 0; column <= shape[1]; ++column) {
            const Cell cell{row, column};
            const char mark = column == shape[1]               ? '/'
                              : position.pieces.contains(cell) ? position.pieces.at(cell)
                                                               : ".#_"[static_cast<int>(position.board.terrain(cell))];
            if (mark == '.')
                ++run;
            else
                fen += (run > 0 ? std::to_string(std::exchange(run, 0)) : "") + mark;
        }
    }
    fen.pop_back();
    return fen;
}

}  // namespace tabia
