// Solutions that are lists: of cells by name, of coordinates, of each row's column, or of a SAT solver's literals.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tabia/board/any_board.hpp>
#include <tabia/io/listing.hpp>
#include <vector>

namespace tabia::detail {

using Listing = std::vector<ListedLine>;

inline std::vector<std::string_view> words_of(const Listing& listing) {
    std::vector<std::string_view> words;
    for (const ListedLine& line : listing) words.insert(words.end(), line.words.begin(), line.words.end());
    return words;
}

/// Runs `read`, and puts the line's number before any refusal.
template <class Read>
auto on_line(std::size_t line, Read read) {
    try {
        return read();
    } catch (const InvalidInput& error) {
        fail("line ", line, ": ", error.what());
    }
}

/// A name may have a piece's letter before it, as in `Qb6`.
inline Cells named_cells(const Shape& shape, const Listing& listing, char piece, Notes& notes) {
    const std::string last_file = file_name(shape[shape.dimensions() - 1] - 1);
    Cells cells;
    PieceLetters letters(piece, notes);
    for (const auto& [source, words] : listing)
        for (std::string_view word : words) {
            if (is_ordinal(word)) {
                notes.add("skipped the numbers of the moves");
                continue;
            }
            if (is_numeral(word))
                fail("line ", source->number, ": ", in_quotes(word), " is a number among the names of cells");
            const std::string file = lower_case(word.substr(0, word.find_first_of("0123456789")));
            const bool is_file = std::pair(file.size(), file) <= std::pair(last_file.size(), last_file);
            if (file.size() > 1 && is_among(word[0], piece_marks) &&
                (!is_file || (word[0] == piece && is_lower(word[1])))) {
                letters.check(word[0], source->number, word.substr(1));
                word.remove_prefix(1);
            }
            cells.push_back(on_line(source->number, [&] { return parse_cell(shape, word); }));
        }
    if (std::ranges::count_if(listing, [](const ListedLine& line) { return line.words.size() > 2; }) > 1)
        notes.add("the lines are read as one list");
    return cells;
}

/// They count from 0, unless none is 0 and one is past the board.
inline Cells coordinate_cells(const Shape& shape, const Listing& listing, Notes& notes) {
    Cells cells;
    bool has_zero = false;
    bool is_past = false;
    for (const auto& [source, words] : listing) {
        Cell& cell = cells.emplace_back();
        for (const std::string_view word : words) {
            const int side = shape[cell.dimensions()];
            const int place = on_line(source->number, [&] { return whole_number(word, "each coordinate", 0, side); });
            has_zero |= place == 0;
            is_past |= place == side;
            if (has_zero && is_past) fail("line ", source->number, ": the coordinates count from 0, and also from 1");
            cell.push_back(place);
        }
    }
    for (Cell& cell : cells)
        for (int axis = 0; is_past && axis < cell.dimensions(); ++axis) --cell[axis];
    notes.add("cells are read as ", shape.dimensions() == 2 ? "(row from the top, column)" : "coordinates",
              ", counting from ", is_past ? 1 : 0);
    return cells;
}

inline Cells permutation_cells(const Shape& shape, std::vector<std::string_view> words, Notes& notes) {
    if (words.size() == 1 && std::ssize(words[0]) == shape[0])
        for (const std::string_view digits = std::exchange(words, {})[0]; const char& digit : digits)
            words.emplace_back(&digit, 1);
    if (std::ssize(words) != shape[0])
        fail("a permutation has a column for each of the ", shape[0], " rows, and this has ", words.size());
    Cells cells;
    for (const std::string_view word : words)
        cells.push_back(
            {static_cast<int>(cells.size()), whole_number(word, "each column of a permutation", 0, shape[1])});
    const int first = std::ranges::any_of(cells, [](const Cell& cell) { return cell[1] == 0; }) ? 0 : 1;
    for (Cell& cell : cells) cell[1] -= first;
    notes.add("the numbers are read as each row's column, from the top, counting from ", first);
    return cells;
}

/// The true variables, if the words are 1, 2, 3 and so on, with some of them negated.
inline std::optional<std::vector<std::int64_t>> variables_of_model(std::vector<std::string_view> words) {
    if (!words.empty() && words.back() == "0") words.pop_back();
    std::vector<std::int64_t> chosen;
    for (std::int64_t variable = 1; const std::string_view word : words) {
        if (to_number(word) == variable)
            chosen.push_back(variable);
        else if (to_number(word) != -variable)
            return std::nullopt;
        ++variable;
    }
    return chosen.size() < words.size() ? std::optional(chosen) : std::nullopt;
}

/// Variable i is the i-th free cell.
inline Cells cells_of_variables(const AnyBoard& board, std::vector<std::int64_t> chosen, Notes& notes) {
    if (volume(board.shape()) > most_read_cells)
        fail<TooLarge>("a solver's output is read for at most ", most_read_cells, " cells");
    std::ranges::sort(chosen);
    Cells cells;
    std::int64_t variable = 0;
    for_each_cell(board.shape(), [&](const Cell& cell) {
        if (board.terrain(cell) == Terrain::free && std::ranges::binary_search(chosen, ++variable))
            cells.push_back(cell);
    });
    notes.add("variables 1 to ", variable, " are read as the free cells in order",
              !chosen.empty() && chosen.back() > variable ? ", and the others are skipped" : "");
    return cells;
}

}  // namespace tabia::detail
