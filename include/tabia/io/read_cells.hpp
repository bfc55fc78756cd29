// Solutions from files, as people and other programs write them:
//
//     a list of cells       d4 e6, or 4:3, in any order that matters to the caller
//     a permutation         the column of each row's piece, from the top, counting from 0 or from 1
//     a grid or a FEN       with a letter for each piece
//     a numbered grid       the cells of a tour in the order of their numbers; others are . # or _
//     a solver's output     a SAT solver's, in the competition's form or MiniSat's, or the solution file of CBC or
//     HiGHS
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tabia/io/read_board.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// The true variables, if this is a solver's output. Variable i is the i-th free cell.
inline std::optional<std::vector<std::int64_t>> solver_variables(std::string_view contents) {
    std::optional<std::vector<std::int64_t>> chosen;
    bool is_minisat = false;
    for_each_line(contents, [&](const TextLine& line) {
        const std::string lowered = lower_case(line.text);
        const auto words = tokens(lowered);
        if (words.empty()) return;
        if (words.back() == "unsatisfiable" || words[0] == "unsat" || words[0] == "infeasible" ||
            words.back() == "infeasible" || lowered.starts_with("integer infeasible"))
            fail("line ", line.number, ": the solver says that there is no solution, so there is none to check");
        const bool has_literals = words[0] == "v" || is_minisat;
        is_minisat |= trimmed(lowered) == "sat";
        if (!chosen && (has_literals || lowered.find("- objective value") != std::string::npos ||
                        trimmed(lowered) == "model status"))
            chosen.emplace();
        for (std::size_t at = 0; at < words.size() && words[0] != "c"; ++at) {
            if (has_literals && words[at] != "v") {
                const auto literal = to_number(words[at]);
                if (!literal) fail("line ", line.number, ": ", in_quotes(words[at]), " is not a literal");
                if (literal > 0) chosen->push_back(*literal);
            } else if (chosen && words[at][0] == 'x' && at + 1 < words.size() && to_real(words[at + 1]) > 0.5) {
                chosen->push_back(to_number(words[at].substr(1)).value_or(0));
            }
        }
    });
    return chosen;
}

/// The words of all lines, without a title, or a heading such as `Queens:`.
inline std::vector<std::string_view> listed_words(std::string_view contents) {
    std::vector<std::string_view> words;
    for_each_line(contents, [&](const TextLine& line) {
        auto more = tokens(line.text, " \t,;()[]{}\"");
        if (const auto colon = std::ranges::find_if(more, [](std::string_view word) { return word.back() == ':'; });
            words.empty() && colon != more.end())
            more.erase(more.begin(), colon + 1);
        const auto is_prose = [](std::string_view word) {
            return word.find('=') != std::string_view::npos ||
                   (word.size() > 1 && is_lower(lower_case(word[0])) && std::ranges::none_of(word, is_digit) &&
                    word.find_first_of("._/") == std::string_view::npos);
        };
        if (!words.empty() || std::ranges::none_of(more, is_prose)) words.insert(words.end(), more.begin(), more.end());
        if (words.size() > 2 * most_read_cells) fail<TooLarge>("the file lists more than ", most_read_cells, " cells");
    });
    return words;
}

inline Cells permutation_cells(const Shape& shape, std::vector<std::string_view> words) {
    if (words.size() == 1 && std::ssize(words[0]) == shape[0])
        for (const std::string_view digits = std::exchange(words, {})[0]; const char& digit : digits)
            words.emplace_back(&digit, 1);
    Cells cells;
    for (const std::string_view word : words)
        cells.push_back(
            {static_cast<int>(cells.size()), whole_number(word, "each column of a permutation", 0, shape[1])});
    if (std::ssize(cells) != shape[0])
        fail("a permutation has a column for each of the ", shape[0], " rows, and this has ", cells.size());
    const bool counts_from_zero = std::ranges::any_of(cells, [](const Cell& cell) { return cell[1] == 0; });
    for (Cell& cell : cells) cell[1] -= counts_from_zero ? 0 : 1;
    return cells;
}

inline Cells numbered_cells(const Shape& shape, std::string_view contents) {
    std::vector<DiagramRow> rows = rows_of_diagram(contents, "0123456789.#_Xx", true);
    const int columns = shape[shape.dimensions() - 1];
    // A file's labels are a row with no rank label of its own.
    if (std::ssize(rows[0].words) > columns)
        std::erase_if(
            rows, [&](const DiagramRow& row) { return std::ssize(row.words) == columns && row.words[0].text == "0"; });
    const bool has_labels =
        std::ranges::all_of(rows, [&](const DiagramRow& row) { return std::ssize(row.words) > columns; });
    for (DiagramRow& row : rows)
        if (has_labels)
            row.words = {row.words.begin() + 1, row.words.end() - (std::ssize(row.words) == columns + 2 ? 1 : 0)};
    if (shape_of_rows(rows) != shape) fail("the numbered grid is ", shape_of_rows(rows), ", and the board ", shape);
    std::map<std::int64_t, Cell> by_number;
    std::uint64_t index = 0;
    for (const DiagramRow& row : rows)
        for (const auto& [word, column] : row.words) {
            const Cell cell = cell_at(shape, index++);
            if (std::string_view(".#_Xx").find(word[0]) != std::string_view::npos) continue;
            const auto number = to_number(word);
            if (!number || !by_number.emplace(*number, cell).second)
                fail("line ", row.line, ", column ", column, ": ", in_quotes(word),
                     number ? " comes twice" : " is not a number");
        }
    Cells cells;
    for (const auto& [number, cell] : by_number) cells.push_back(cell);
    return cells;
}

/// The command prints a diagram and then its pieces' cells, which say all that is needed.
inline std::string_view without_diagram(std::string_view contents) {
    std::string_view last;
    std::string_view before_last;
    for_each_line(contents, [&](const TextLine& line) {
        if (!trimmed(line.text).empty()) before_last = std::exchange(last, trimmed(line.text));
    });
    const bool names_cells = !last.empty() && is_digit(last.back()) && last.find(' ') == std::string_view::npos &&
                             is_lower(last[0]) && last.find('.') == std::string_view::npos;
    return names_cells && is_file_labels(std::string(before_last), false) ? last : contents;
}

template <Board B>
Cells pieces_in_grid(const B& board, std::string_view contents) {
    const BoardWithPieces shown = [&] {
        try {
            return read_board(contents);
        } catch (const InvalidInput& error) {
            fail(
                "the solution is not a list of cells such as b4,d3, a permutation or a solver's output; and as a "
                "grid, ",
                error.what());
        }
    }();
    if (shown.board.shape() != board.shape())
        fail("the grid is ", shown.board.shape(), ", and the board ", board.shape());
    for (const Cell& cell : merged(shown.board.walls(), shown.board.holes()))
        if (board.terrain(cell) == Terrain::free)
            fail("the grid has a wall or a hole on ", cell_name(board.shape(), cell),
                 ", and the board has none; a piece is a letter such as Q, not X");
    Cells cells;
    for (const auto& [cell, letter] : shown.pieces) cells.push_back(cell);
    return cells;
}

}  // namespace detail

template <Board B>
Cells read_cells(const B& board, std::string_view contents) {
    const Shape shape = board.shape();
    Cells cells;
    if (auto variables = detail::solver_variables(contents)) {
        if (detail::volume(shape) > detail::most_read_cells)
            detail::fail<TooLarge>("a solver's output is read for at most ", detail::most_read_cells, " cells");
        std::ranges::sort(*variables);
        std::int64_t variable = 0;
        detail::for_each_cell(shape, [&](const Cell& cell) {
            if (board.terrain(cell) == Terrain::free && std::ranges::binary_search(*variables, ++variable))
                cells.push_back(cell);
        });
        return cells;
    }
    const auto words = detail::listed_words(detail::without_diagram(contents));
    const auto ends_in_digit = [](std::string_view word) {
        return detail::is_digit(word.back()) && word.find_first_of("./") == std::string_view::npos;
    };
    const auto numbers =
        std::ranges::count_if(words, [](std::string_view word) { return std::ranges::all_of(word, detail::is_digit); });
    if (!words.empty() && std::ranges::all_of(words, ends_in_digit) && (numbers == 0 || shape.dimensions() == 1)) {
        for (const std::string_view word : words) cells.push_back(parse_cell(shape, word));
        return cells;
    }
    if (!words.empty() && numbers == std::ssize(words) && shape.dimensions() == 2 &&
        (numbers <= shape[0] + 1 || contents.find_first_of("\r\n") >= detail::trimmed(contents).size()))
        return detail::permutation_cells(shape, words);
    const bool has_pieces = std::ranges::any_of(
        words, [](std::string_view word) { return word.find_first_of("KQRNPOkqrnpo/\xE2") != std::string_view::npos; });
    if (3 * static_cast<std::uint64_t>(numbers) > detail::volume(shape) &&
        (!has_pieces || 2 * numbers > std::ssize(words)))
        return detail::numbered_cells(shape, contents);
    return detail::pieces_in_grid(board, contents);
}

}  // namespace tabia
