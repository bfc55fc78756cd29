// Graphs from files, and solutions on them. This file sets the comments aside, and tells which form a graph has.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <tabia/io/edge_list.hpp>
#include <tabia/io/nauty.hpp>
#include <tabia/io/read_cells.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// The lines that hold anything, up to a `#` or a `%`.
inline std::vector<TextLine> uncommented_lines(std::string_view contents, Notes& notes) {
    std::vector<TextLine> lines;
    for_each_line(contents, [&](const TextLine& line) {
        const std::size_t mark = std::min(line.text.find_first_of("#%"), line.text.size());
        const TextLine kept{line.number, trimmed(line.text.substr(0, mark))};
        if (mark < line.text.size()) {
            const std::string_view word = fields_of({0, line.text.substr(mark)})[0];
            const bool is_spreadsheet_error =
                word == "#N/A" || (word.size() > 4 && is_upper(word[2]) && is_among(word.back(), "!?"));
            if (is_spreadsheet_error || (mark > 0 && is_letter(line.text[mark - 1]) && lower_case(kept.text[0]) != 'c'))
                fail("line ", line.number, ": ", in_quotes(word), " could be a comment, or stand for a vertex");
            notes.skip(line.number, line.text.substr(mark));
        }
        if (lines.size() == most_graph_arcs) fail<TooLarge>("the file has more than ", most_graph_arcs, " lines");
        if (!fields_of(kept).empty()) lines.push_back(kept);
    });
    return lines;
}

inline MoveGraph graph_in(std::string_view contents, const ReadOptions& options, Notes& notes) {
    const bool keeps_names = options.vertex_names;
    std::vector<TextLine> lines = uncommented_lines(contents, notes);
    const auto first_word = [](const TextLine& line) { return lower_case(fields_of(line)[0]); };
    const auto is_header = [&](const TextLine& line) { return first_word(line) == "p" && fields_of(line).size() > 2; };
    const bool has_header = std::ranges::any_of(lines, is_header);
    // Where vertices have names, one of them may be c.
    std::erase_if(lines, [&](const TextLine& line) {
        const bool is_comment = first_word(line) == "c" && (has_header || !keeps_names);
        if (is_comment && !has_header) notes.skip(line.number, line.text);
        return is_comment;
    });
    if (lines.empty()) fail("the file holds no graph");

    if (std::ranges::any_of(lines, [](const TextLine& line) {
            const std::string key = tsplib_entry(line.text).first;
            return key.ends_with("_section") || (key == "dimension" && is_among(':', line.text));
        }))
        return read_tsplib(lines, options.tour, notes);
    const auto has_code = [](const TextLine& line) { return NautyCode::in(line.text).has_value(); };
    const bool has_title =
        lines.size() > 1 && !is_digit(first_word(lines[0])[0]) && !is_header(lines[0]) && !has_code(lines[0]);
    const std::span<const TextLine> body = std::span(lines).subspan(has_title ? 1 : 0);
    const auto skip_title = [&] {
        if (has_title) notes.skip(lines[0].number, lines[0].text);
    };
    if (has_header) {
        if (!is_header(body[0]) || first_word(lines[0]) == "e")
            fail("line ", lines[is_header(body[0]) ? 0 : body.data() - lines.data()].number,
                 " comes before the line 'p edge N M', where only comments and one line of title may");
        skip_title();
        return read_dimacs(body, keeps_names, notes);
    }
    if (const auto code = NautyCode::in(body[0].text); code && std::ranges::all_of(body, has_code)) {
        if (body.size() > 1) fail("line ", body[1].number, " has a second graph; a file holds one");
        skip_title();
        GraphDraft draft(notes);
        code->for_each_edge(
            [&](std::uint64_t from, std::uint64_t to, bool is_two_way) { draft.add(from, to, is_two_way); });
        return std::move(draft).numbered(code->order());
    }
    if (body.size() == 1 && fields_of(body[0]).size() == 1 && !is_digit(body[0].text[0]) && !keeps_names)
        fail("line ", body[0].number,
             ": if this is graph6, sparse6 or digraph6, its length or one of its letters is wrong");
    if (auto graph = read_adjacency_matrix(body, notes)) {
        skip_title();
        return *std::move(graph);
    }
    if (first_word(body[0]) == "e" && fields_of(body[0]).size() == 3)
        fail("line ", body[0].number, ": an edge comes before the line 'p edge N M'");
    return read_edge_list(lines, keeps_names, notes);
}

/// The lines of TSPLIB's TOUR_SECTION, if there is one, and otherwise all.
inline std::vector<TextLine> without_tsplib_keywords(std::vector<TextLine> lines) {
    const auto section = std::ranges::find_if(
        lines, [](const TextLine& line) { return tsplib_entry(line.text).first == "tour_section"; });
    if (section == lines.end()) return lines;
    std::vector<TextLine> tour;
    bool has_ended = false;
    for (const TextLine& line : std::span(section + 1, lines.end())) {
        const std::size_t end = std::min(line.text.find("-1"), lower_case(line.text).find("eof"));
        if (const std::string_view part = trimmed(line.text.substr(0, end)); !part.empty())
            tour.push_back({line.number, part});
        if ((has_ended && end > 0) ||
            (end != line.text.npos && line.text.find_first_of("23456789", end) != line.text.npos))
            fail("line ", line.number, " starts a second tour; a file holds one solution");
        has_ended |= end != line.text.npos;
    }
    return tour;
}

inline Cells named_vertices_in(const MoveGraph& graph, std::string_view contents, bool is_tour, Notes& notes) {
    const VertexNames& names = *vertex_names_of(graph);
    const auto is_vertex = [&](std::string_view word) { return names.vertices.contains(word); };
    std::vector<TextLine> lines = without_tsplib_keywords(uncommented_lines(contents, notes));
    const bool are_numbers = std::ranges::all_of(names.names, is_plain_number);
    const auto words_on = [&](const TextLine& line) {
        std::vector<std::string_view> words;
        for (const std::string_view token : tokens(line.text, " \t,;()[]{}\"'"))
            if (are_numbers)
                std::ranges::copy(listed_words(token), std::back_inserter(words));
            else if (token != "->")
                words.push_back(token);
        return words;
    };
    const std::size_t first_line = lines.empty() ? 0 : lines[0].number;
    std::erase_if(lines, [&](const TextLine& line) {
        const auto words = words_on(line);
        if (std::ranges::all_of(words, is_vertex)) return words.empty();
        const bool is_summary = words.size() == 2 && is_numeral(words[0]) && words[1].starts_with("piece");
        const bool is_title = are_numbers && line.number == first_line && is_letter(words[0][0]) &&
                              2 * std::ranges::count_if(words, is_vertex) <= std::ssize(words);
        if (is_summary || (is_title && words[0] != "c")) notes.skip(line.number, line.text);
        return is_summary || is_title || words[0] == "c";
    });
    std::vector<std::string_view> all;
    for (const TextLine& line : lines) std::ranges::copy(words_on(line), std::back_inserter(all));
    if (const auto chosen = variables_of_model(all); chosen && !std::ranges::all_of(all, is_vertex))
        return cells_of_variables(AnyBoard(Grid(graph.shape())), *chosen, notes);
    const bool is_column = std::ranges::all_of(lines, [&](const TextLine& line) { return words_on(line).size() == 1; });
    if (names.solutions_start_with_size && !is_tour && is_column && !lines.empty() &&
        (lines.size() > 1 || lines[0].text == "0")) {
        if (to_number<std::size_t>(lines[0].text) != lines.size() - 1)
            fail("line ", lines[0].number, " should have the number of vertices below it, which is ", lines.size() - 1,
                 "; or list the vertices on one line");
        notes.add("line ", lines[0].number, " is read as the number of vertices");
        lines.erase(lines.begin());
    }
    Cells cells;
    for (const TextLine& line : lines)
        for (const std::string_view word : words_on(line))
            cells.push_back(graph.cell(on_line(line.number, [&] { return graph.vertex_named(word); })));
    return cells;
}

}  // namespace detail

/// Its vertices count from 0 whatever the file does. Their `name()` is the file's own in the forms of PACE and TSPLIB,
/// and in any form with `vertex_names`. One line of title may come first.
inline MoveGraph read_graph(std::string_view contents, const ReadOptions& options = {}) {
    detail::Notes notes;
    MoveGraph graph = detail::graph_in(contents, options, notes);
    notes.tell(options);
    return graph;
}

/// A solution on a graph, in the names of its vertices.
inline Cells read_cells(const MoveGraph& graph, std::string_view contents, const ReadOptions& options = {}) {
    if (origin_of(graph) != nullptr) return read_cells(origin_of(graph)->board, contents, options);
    const detail::VertexNames* const names = vertex_names_of(graph);
    // A SAT solver starts its lines with v, which may be a vertex too.
    if (names == nullptr || (!names->vertices.contains("v") && detail::solver_variables(contents)))
        return read_cells(Grid(graph.shape()), contents, options);
    detail::Notes notes;
    Cells cells = detail::named_vertices_in(graph, contents, options.tour, notes);
    return detail::finished_reading(std::move(cells), options, notes);
}

}  // namespace tabia
