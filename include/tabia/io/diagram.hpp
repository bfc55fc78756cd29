// Takes a pasted diagram apart into layers of rows of words, dropping what surrounds the cells: a title,
// a frame, and the labels of ranks and files. Boards and numbered grids are both read from this.
#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tabia/board/names.hpp>
#include <tabia/io/lines.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr std::size_t most_read_cells = 1 << 22;

struct DiagramWord {
    std::string text;
    std::size_t column = 0;  ///< In characters, from 1.
};

struct DiagramRow {
    std::size_t line = 0;
    std::vector<DiagramWord> words{};
    bool after_gap = false;
    bool after_heading = false;    ///< A line such as `layer 2` came before it.
    bool has_empty_field = false;  ///< As a spreadsheet saves a cell that was left blank.
};

/// The line in ASCII, one letter for each character: chessmen become letters, and box drawing a frame.
inline std::string in_ascii(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, char>, 19> known{{{"♔", 'K'},
                                                                       {"♕", 'Q'},
                                                                       {"♖", 'R'},
                                                                       {"♗", 'B'},
                                                                       {"♘", 'N'},
                                                                       {"♙", 'P'},
                                                                       {"♚", 'k'},
                                                                       {"♛", 'q'},
                                                                       {"♜", 'r'},
                                                                       {"♝", 'b'},
                                                                       {"♞", 'n'},
                                                                       {"♟", 'p'},
                                                                       {"·", '.'},
                                                                       {"\xC2\xA0", ' '},
                                                                       {"│", '|'},
                                                                       {"║", '|'},
                                                                       {"┃", '|'},
                                                                       {"\xE2\x94", '+'},
                                                                       {"\xE2\x95", '+'}}};
    std::string ascii;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const auto byte = static_cast<unsigned char>(line[at]);
        if (byte < 0x80) ascii += line[at];
        if (byte < 0xC0) continue;
        const auto found =
            std::ranges::find_if(known, [&](const auto& entry) { return line.substr(at).starts_with(entry.first); });
        ascii += found != known.end() ? found->second : '?';
    }
    return ascii;
}

/// Runs of digits, and every other mark alone. In a row with bars between its cells, a blank cell is a dot.
inline std::vector<DiagramWord> words_of_row(const std::string& line) {
    std::vector<DiagramWord> words;
    const bool has_inner_bars = std::ranges::count(line, '|') > 2;
    bool is_cell_blank = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '|' && std::exchange(is_cell_blank, has_inner_bars)) words.push_back({".", at});
        if (std::string_view("| \t,;\"").find(line[at]) != std::string_view::npos) continue;
        is_cell_blank = false;
        if (at > 0 && is_digit(line[at]) && is_digit(line[at - 1]))
            words.back().text += line[at];
        else
            words.push_back({std::string(1, line[at]), at + 1});
    }
    return words;
}

/// `a b c ...`, with or without the spaces; or, if asked, consecutive numbers from 0 or 1.
inline bool is_file_labels(const std::string& line, bool may_be_numbers) {
    const std::string lowered = lower_case(line);
    const auto words = tokens(lowered, " \t,;|");
    std::string joined;
    for (const std::string_view word : words) joined += word;
    const auto spells = [&](auto label_of) {
        std::string expected;
        for (int column = 0; expected.size() < joined.size(); ++column) expected += label_of(column);
        return expected == joined;
    };
    return joined.size() > 1 &&
           (spells(file_name) || (may_be_numbers && (spells([](int column) { return std::to_string(column); }) ||
                                                     spells([](int column) { return std::to_string(column + 1); }))));
}

/// `Bank` is, though it could be a row of four pieces; `rnbqkbnr` is not.
inline bool is_spelt_like_a_word(std::string_view line) {
    const std::string word = lower_case(trimmed(line));
    return std::ranges::all_of(word, is_lower) && std::set(word.begin(), word.end()).size() > 2 &&
           word.find_first_of("aeiouy") != std::string::npos;
}

/// Whether the line has a size such as `4x4`, or a word that is spelt with more than `marks`.
inline bool is_prose(const std::string& line, std::string_view marks) {
    return std::ranges::any_of(tokens(line), [&](std::string_view token) {
        const auto sides = split(token, 'x');
        if (sides.size() > 1 && std::ranges::all_of(sides, [](auto side) { return to_number(side).has_value(); }))
            return true;
        token = token.substr(0, token.find_last_not_of(".,:;") + 1);
        return is_spelt_like_a_word(token) && token.find_first_not_of(marks) != std::string_view::npos;
    });
}

/// `marks` are the letters that cells are mostly made of. Prose above or below the grid is dropped, and so is a line
/// above it that has few marks, unless it lies on the grid and is just as wide.
inline std::vector<DiagramRow> rows_of_diagram(std::string_view contents, std::string_view marks,
                                               bool has_numbered_cells) {
    std::vector<DiagramRow> rows;
    DiagramRow next;
    DiagramRow doubtful;
    std::size_t rows_before_caption = 0;
    std::size_t cells = 0;
    for_each_line(contents, [&](const TextLine& raw) {
        if (raw.text.size() > 8 * most_read_cells)
            fail<TooLarge>("line ", raw.number, " is too long for a board of at most ", most_read_cells, " cells");
        const std::string line = in_ascii(raw.text);
        const std::string lowered = lower_case(trimmed(line));
        const bool is_blank = line.find_first_not_of(" \t\f\v,;") == std::string::npos;
        const bool is_frame =
            line.find_first_not_of(" \t+-=|:`") == std::string::npos && line.find_first_of("+-=`") != std::string::npos;
        const bool is_heading = lowered.starts_with("layer") && !is_lower(lowered[5]);
        next.after_gap |= is_blank;
        next.after_heading |= is_heading;
        if (is_blank || is_frame || is_heading || is_file_labels(line, !has_numbered_cells)) return;
        next.line = raw.number;
        next.words = words_of_row(line);
        next.has_empty_field = std::ranges::any_of(std::array{",,", ";;", "\t\t"}, [&](const char* empty) {
            return (empty[0] + line).find(empty) != std::string::npos;
        });
        const auto marked = std::ranges::count_if(next.words, [&](const DiagramWord& word) {
            return marks.find(word.text[0]) != std::string_view::npos ||
                   (is_digit(word.text[0]) && &word == next.words.data());
        });
        const bool is_text = is_prose(line, marks);
        if (next.words.empty() || (rows.empty() && is_text)) return;
        if (rows.empty() && (2 * marked < std::ssize(next.words) || is_spelt_like_a_word(line))) {
            doubtful = next;
            return;
        }
        if ((cells += next.words.size()) > 2 * most_read_cells)
            fail<TooLarge>("the board has more than ", most_read_cells, " cells");
        rows.push_back(std::exchange(next, {}));
        if (!is_text) rows_before_caption = rows.size();
    });
    rows.resize(rows_before_caption);
    if (rows.empty()) fail("the file holds no grid: write . for a free cell, # for a wall and _ for a hole");
    if (doubtful.line + 1 == rows[0].line && doubtful.words.size() == rows[0].words.size()) {
        const auto odd = std::ranges::find_if(doubtful.words, [&](const DiagramWord& word) {
            return marks.find(word.text[0]) == std::string_view::npos && !is_digit(word.text[0]);
        });
        fail("line ", doubtful.line,
             odd == doubtful.words.end() ? ": this could be a row of pieces"
                                         : text(", column ", odd->column, ": ", in_quotes(odd->text), " is not a cell"),
             "; if the line is a title, put a blank line under it");
    }
    return rows;
}

/// Checks that the rows fill a rectangle or a box. Headings divide layers, and so do blank lines where that is plain.
inline Shape shape_of_rows(const std::vector<DiagramRow>& rows) {
    const std::size_t columns = rows[0].words.size();
    for (const DiagramRow& row : rows)
        if (row.words.size() != columns || columns == 0)
            fail("line ", row.line, ", column ",
                 row.words.empty() ? 1 : row.words[std::min(columns, row.words.size() - 1)].column, ": this row has ",
                 row.words.size(), " cells, and the one on line ", rows[0].line, " has ", columns);
    const bool has_headings = std::ranges::any_of(rows, &DiagramRow::after_heading);
    const auto starts_layer = [&](const DiagramRow& row) { return has_headings ? row.after_heading : row.after_gap; };
    const auto height =
        static_cast<std::size_t>(std::find_if(rows.begin() + 1, rows.end(), starts_layer) - rows.begin());
    for (std::size_t row = 1; row <= rows.size(); ++row) {
        const bool is_boundary = row == rows.size() || starts_layer(rows[row]);
        if (is_boundary != (row % height == 0))
            fail("line ", rows[row - 1].line, ": ", has_headings ? "headings" : "blank lines",
                 " divide the grid into layers of different heights",
                 has_headings ? "" : "; remove those inside a layer");
    }
    const auto side = [](std::size_t length) { return static_cast<int>(length); };
    if (!has_headings && (height == rows.size() || height == 1)) return {side(rows.size()), side(columns)};
    if (!has_headings && rows.size() == columns)
        fail("line ", rows[height].line - 1,
             " is blank: remove it if this is one square board, or else put a line 'layer' above each layer");
    return {side(rows.size() / height), side(height), side(columns)};
}

}  // namespace tabia::detail
