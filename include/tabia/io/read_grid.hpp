// Files with an entry for each cell: a map of regions, or the cells' weights.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tabia/board/any_board.hpp>
#include <tabia/board/names.hpp>
#include <tabia/io/listing.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

struct GridEntry {
    std::size_t line = 0;
    std::string word{};
};

enum class GridKind { regions, weights };

inline bool is_blank_entry(std::string_view word) { return word.size() == 1 && is_among(word[0], "._-#*"); }

/// The entries of a line, or nothing if it is no row. In a map of regions they may stand without spaces.
inline std::optional<std::vector<std::string>> entries_of(std::string_view line, GridKind kind, std::size_t width) {
    std::vector<std::string> entries;
    for (const std::string_view word : tokens(line, " \t,;|\"'[]()")) entries.emplace_back(word);
    if (kind == GridKind::regions && entries.size() == 1 && entries[0].size() <= width) {
        const std::string letters = entries[0];
        entries.clear();
        for (const char letter : letters) entries.emplace_back(1, letter);
    }
    const auto is_entry = [&](const std::string& word) {
        const bool is_mark =
            word.size() == 1 && (kind == GridKind::regions ? is_letter(word[0]) : lower_case(word[0]) == 'x');
        return is_numeral(word) || is_blank_entry(word) || is_mark;
    };
    return std::ranges::all_of(entries, is_entry) ? std::optional(entries) : std::nullopt;
}

/// The rows of entries. Text above and below them is skipped.
inline std::vector<std::vector<GridEntry>> grid_rows(std::string_view contents, GridKind kind, std::size_t width,
                                                     Notes& notes) {
    std::vector<std::vector<GridEntry>> rows;
    std::optional<AsciiLine> interruption;
    for (const AsciiLine& line : ascii_lines(contents)) {
        const bool is_frame =
            line.text.find("--") != std::string::npos && line.text.find_first_not_of("+-=| \t") == std::string::npos;
        const auto entries = is_frame ? std::vector<std::string>{} : entries_of(line.text, kind, width);
        if (!entries && (has_prose(line.text) || kind == GridKind::regions)) {
            notes.skip(line.number, line.text);
            if (!rows.empty() && !interruption) interruption = line;
        } else if (!entries || (interruption && !entries->empty())) {
            const AsciiLine& faulty = entries ? *interruption : line;
            fail("line ", faulty.number, ", ", in_quotes(trimmed(faulty.text)), ", is not a row of ",
                 kind == GridKind::regions ? "single letters or whole numbers" : "whole numbers");
        } else if (!entries->empty()) {
            std::vector<GridEntry>& row = rows.emplace_back();
            for (const std::string& word : *entries) row.push_back({line.number, word});
        }
    }
    return rows;
}

/// A row of the file has an entry for each cell of the board's row, or for each free one.
inline std::map<Cell, GridEntry> read_grid(const AnyBoard& board, std::string_view contents, GridKind kind,
                                           Notes& notes) {
    const Shape& shape = board.shape();
    if (volume(shape) > most_read_cells) fail<TooLarge>("a grid is read for at most ", most_read_cells, " cells");
    const auto width = static_cast<std::size_t>(shape[shape.dimensions() - 1]);
    auto rows = grid_rows(contents, kind, width, notes);
    if (shape.dimensions() == 1 && rows.size() > 1) {  // A graph's entries may be on any number of lines.
        std::vector<GridEntry> all;
        for (const auto& row : rows) all.insert(all.end(), row.begin(), row.end());
        rows = {all};
    }
    const std::size_t height = width == 0 ? 0 : volume(shape) / width;
    if (rows.size() != height) fail("the grid has ", rows.size(), " rows, and the ", shape, " board has ", height);
    std::map<Cell, GridEntry> entries;
    for (std::size_t row = 0; row < height; ++row) {
        Cells cells;
        for (std::size_t column = 0; column < width; ++column) cells.push_back(cell_at(shape, row * width + column));
        if (rows[row].size() != width) std::erase_if(cells, [&](const Cell& cell) { return !is_free(board, cell); });
        if (rows[row].size() != cells.size())
            fail("line ", rows[row][0].line, " has ", rows[row].size(), " entries, and that row of the board has ",
                 cells.size(), " free cells");
        for (std::size_t at = 0; at < cells.size(); ++at)
            if (is_free(board, cells[at])) entries[cells[at]] = rows[row][at];
    }
    return entries;
}

}  // namespace detail

/// The free cells of each region of a grid of letters or numbers. A cell marked `.` is in none.
template <Board B>
std::vector<Cells> read_regions(const B& board, std::string_view contents, const ReadOptions& options = {}) {
    detail::Notes notes;
    std::map<std::string, Cells> named;
    for (const auto& [cell, entry] : read_grid(detail::AnyBoard(board), contents, detail::GridKind::regions, notes))
        if (!detail::is_blank_entry(entry.word)) named[entry.word].push_back(cell);
    std::vector<Cells> regions;
    for (const auto& [label, cells] : named) {
        const std::string small_letter = detail::lower_case(label);
        if (label != small_letter && named.contains(small_letter))
            notes.add("capital and small letters are different regions");
        regions.push_back(cells);
    }
    notes.tell(options);
    return regions;
}

/// The weight of each free cell, from a grid of whole numbers.
template <Board B>
std::map<Cell, std::int64_t> read_weights(const B& board, std::string_view contents, const ReadOptions& options = {}) {
    detail::Notes notes;
    std::map<Cell, std::int64_t> weights;
    for (const auto& [cell, entry] : read_grid(detail::AnyBoard(board), contents, detail::GridKind::weights, notes)) {
        const auto weight = detail::to_number(entry.word);
        if (!weight)
            detail::fail("line ", entry.line, " has ", detail::in_quotes(entry.word), " for the free cell ",
                         cell_name(board.shape(), cell), ", which is no weight");
        weights[cell] = *weight;
    }
    notes.tell(options);
    return weights;
}

}  // namespace tabia
