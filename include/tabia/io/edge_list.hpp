// Edge lists: `U V` for an edge, `U -> V` for a one-way arc, and `U` for a lone vertex.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tabia/io/graph_forms.hpp>
#include <vector>

namespace tabia::detail {

struct ListedEdge {
    const TextLine* line = nullptr;
    std::vector<std::string> ends{};  ///< More than two if the line is no edge.
    bool is_two_way = true;
};

/// networkx writes a dictionary after each edge, and the vertices of a grid as `(0, 1)`, which is here named `0:1`.
inline ListedEdge listed_edge(const TextLine& line, Notes& notes) {
    std::string words(line.text);
    if (const std::size_t brace = words.find('{'); brace != std::string::npos && brace > 0 && words.back() == '}') {
        if (!trimmed(words.substr(brace + 1, words.size() - brace - 2)).empty())
            notes.add("the edges' attributes are skipped");
        words.resize(brace);
    }
    ListedEdge edge{&line};
    if (const std::size_t arrow = words.find("->"); arrow != std::string::npos) {
        words.replace(arrow, 2, " ");
        edge.is_two_way = false;
    }
    if (const auto groups = split(words, ')'); groups.size() == 3 && groups[2].empty() && groups[0].starts_with('(')) {
        for (const std::string_view group : std::span(groups).first(2)) {
            std::string& name = edge.ends.emplace_back();
            for (const std::string_view part : fields_of({line.number, group}))
                name.append(name.empty() ? "" : ":").append(part);
        }
    } else {
        for (const std::string_view word : fields_of({line.number, words})) edge.ends.emplace_back(word);
    }
    if (!edge.is_two_way && edge.ends.size() != 2) fail("line ", line.number, ": expected an arc, such as '0 -> 1'");
    return edge;
}

inline bool is_plain_number(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, is_digit) && (word[0] != '0' || word.size() == 1);
}

/// Whether the first line is a title, or the heads of the columns.
inline bool starts_with_title(std::span<const ListedEdge> edges, bool keeps_names) {
    const std::vector<std::string>& words = edges[0].ends;
    if (words.empty() || is_digit(words[0][0]) || words[0][0] == '-') return false;
    if (words.size() > 2) return words.size() > 3 || !to_real(words[2]);
    const auto is_numbered = [](const ListedEdge& edge) { return std::ranges::all_of(edge.ends, is_plain_number); };
    if (edges.size() > 1 && std::ranges::all_of(edges.subspan(1), is_numbered))
        return words.size() == 1 || words[0].size() > 3 || !is_plain_number(words[1]);
    if (words.size() == 2 &&
        std::ranges::count(tokens("source,target from,to node1,node2"), lower_case(words[0] + ',' + words[1])) > 0)
        return true;
    const bool is_linked = std::ranges::any_of(edges.subspan(1), [&](const ListedEdge& edge) {
        return std::ranges::find_first_of(edge.ends, words) != edge.ends.end();
    });
    if (keeps_names && edges.size() > 1 && !is_linked)
        fail("line ", edges[0].line->number, " could be a title: if so put # before it, and if not move it down");
    return false;
}

inline void refuse_size_for_edge(std::span<const ListedEdge> edges) {
    std::uint64_t highest = 1;
    for (const ListedEdge& edge : edges.subspan(1))
        for (const std::string& end : edge.ends) highest = std::max(highest, to_number<std::uint64_t>(end).value_or(0));
    const std::vector<std::string>& first = edges[0].ends;
    if (edges.size() > 1 && to_number<std::uint64_t>(first[0]) >= highest &&
        (first.size() == 1 || to_number<std::size_t>(first[1]) == edges.size() - 1))
        fail("line ", edges[0].line->number,
             " could be the size of the graph: if so remove it, and if not move it down");
}

/// Numbers are taken in their order, and other names as they first come.
inline MoveGraph graph_of_names(std::span<const ListedEdge> edges, Notes& notes) {
    std::map<std::string_view, std::size_t> numbers;
    std::vector<std::string> names;
    for (const ListedEdge& edge : edges)
        for (const std::string& end : edge.ends)
            if (numbers.emplace(end, 0).second) names.push_back(end);
    if (std::ranges::all_of(names, is_plain_number))
        std::ranges::sort(names, {},
                          [](const std::string& name) { return std::pair(name.size(), std::string_view(name)); });
    for (std::size_t number = 0; number < names.size(); ++number) numbers.at(names[number]) = number;
    GraphDraft draft(notes);
    for (const auto& [line, ends, is_two_way] : edges)
        if (ends.size() == 2) draft.add(numbers.at(ends[0]), numbers.at(ends[1]), is_two_way);
    return std::move(draft).named(std::move(names));
}

/// The vertices go from 0, or from 1 if no line names 0, up to the greatest.
inline MoveGraph graph_of_numbers(std::span<const ListedEdge> edges, Notes& notes) {
    std::set<std::uint64_t> numbers;
    for (const ListedEdge& edge : edges)
        for (const std::string& end : edge.ends) {
            if (!is_plain_number(end))
                fail("line ", edge.line->number, ": ", in_quotes(end),
                     " is not the number of a vertex; other names need --vertex-names");
            numbers.insert(number_on(*edge.line, end, 0, most_graph_cells - 1));
        }
    const std::uint64_t first = numbers.contains(0) ? 0 : 1;
    const std::uint64_t vertices = *numbers.rbegin() + 1 - first;
    if (first == 1) notes.add(numbers_are_shifted);
    if (vertices > numbers.size())
        notes.add("each number up to ", *numbers.rbegin(), " that no line names is a lone vertex, ",
                  vertices - numbers.size(), " in all");
    GraphDraft draft(notes);
    for (const auto& [line, ends, is_two_way] : edges)
        if (ends.size() == 2) draft.add(*to_number(ends[0]) - first, *to_number(ends[1]) - first, is_two_way);
    return std::move(draft).numbered(vertices);
}

inline MoveGraph read_edge_list(std::span<const TextLine> lines, bool keeps_names, Notes& notes) {
    std::vector<ListedEdge> all;
    for (const TextLine& line : lines) all.push_back(listed_edge(line, notes));
    std::span<const ListedEdge> edges = all;
    if (starts_with_title(edges, keeps_names)) {
        notes.skip(lines[0].number, lines[0].text);
        edges = edges.subspan(1);
    }
    if (edges.empty()) fail("line ", lines[0].number, " is all that there is, and it is no edge");
    for (const ListedEdge& edge : edges) {
        if (edge.ends.empty() || edge.ends.size() > 2 || std::ranges::count(edge.ends, "") > 0)
            fail("line ", edge.line->number, ": expected an edge, such as '0 1', without a weight");
        if (edge.ends.size() == 1 && edges.size() > 1) notes.add("a name alone on its line is read as a vertex");
    }
    refuse_size_for_edge(edges);
    return keeps_names ? graph_of_names(edges, notes) : graph_of_numbers(edges, notes);
}

}  // namespace tabia::detail
