// Graphs from files. Whatever the file's own numbering, vertices come out numbered from 0.
//
//     DIMACS      `p edge N M`, then M lines `e U V`, numbered from 1
//     graph6      one line, as nauty writes it
//     edge list   a line `U V` for each edge, `U -> V` for a one-way arc, or `U` for a lone vertex; numbered from 0,
//                 or from 1 if no line names 0
//
// Lines that start with `#` or `%` are comments, and so, in DIMACS, are those that start with `c`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <tabia/graph/move_graph.hpp>
#include <tabia/io/lines.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

class GraphReader {
public:
    void read(const TextLine& line) {
        line_ = line.number;
        std::string_view content = trimmed(line.text);
        content = trimmed(content.substr(0, content.find_first_of("#%")));
        if (content.starts_with(">>graph6<<")) content.remove_prefix(10);
        if (form_ == Form::unknown && is_graph6(content)) return read_graph6(content);
        const auto words = tokens(content, " \t,;()[]\"");
        if (words.empty()) return;
        const std::string first = lower_case(words[0]);
        if (form_ == Form::graph6) refuse("a graph6 file must hold one graph");
        if (first == "c") return;
        if (first == "p") return read_header(words);
        if (form_ == Form::dimacs) {
            if (first != "e" || words.size() != 3) refuse("expected an edge, such as 'e 1 2'");
            ++edges_;
            return add_edge(number(words[1], 1, vertices_) - 1, number(words[2], 1, vertices_) - 1);
        }
        if (form_ == Form::edges || is_digit(first[0]) || first[0] == '-') return read_listed(words);
        if (first == "e") refuse("an edge comes before the line 'p edge N M'");
        if (words.size() == 2 && first.size() <= 3 && to_number(words[1]))
            return read_listed(words);  // A mistyped edge.
        if (std::exchange(title_, line_) != 0) refuse("this is not DIMACS, graph6 or an edge list");
    }

    MoveGraph finish() {
        if (form_ == Form::unknown)
            fail("the file holds no graph in DIMACS, graph6 or edge-list form",
                 title_ != 0 ? "; if it is graph6, its length is wrong" : "");
        // Some programs list each edge both ways and count it once.
        if (form_ == Form::dimacs && edges_ != promised_ && edges_ != 2 * promised_)
            fail("the DIMACS header promises ", promised_, " edges, and the file has ", edges_);
        if (form_ == Form::edges) finish_list();
        return {vertices_, std::move(arcs_)};
    }

private:
    enum class Form { unknown, dimacs, graph6, edges };

    template <class... Parts>
    [[noreturn]] void refuse(const Parts&... rule) const {
        fail("line ", line_, ": ", rule...);
    }

    Vertex number(std::string_view word, std::uint64_t least, std::uint64_t most) const {
        const auto value = to_number<std::uint64_t>(word);
        if (!value || *value < least || *value > most)
            refuse(in_quotes(word), " is not a whole number from ", least, " to ", most);
        return static_cast<Vertex>(*value);
    }

    void add_edge(Vertex one, Vertex other) {
        if (arcs_.size() >= most_graph_arcs) fail<TooLarge>("the graph has more than ", most_graph_arcs, " arcs");
        arcs_.insert(arcs_.end(), {{one, other}, {other, one}});
    }

    void read_header(const std::vector<std::string_view>& words) {
        const std::string kind = words.size() == 4 ? lower_case(words[1]) : "";
        if (form_ != Form::unknown || (kind != "edge" && kind != "edges" && kind != "col"))
            refuse("expected one line 'p edge N M', before the edges");
        form_ = Form::dimacs;
        vertices_ = number(words[2], 0, most_graph_cells);
        promised_ = number(words[3], 0, most_graph_arcs);
    }

    void read_listed(const std::vector<std::string_view>& words) {
        form_ = Form::edges;
        const bool is_arc = words.size() == 3 && words[1] == "->";
        if (words.size() > 2 && !is_arc) refuse("expected an edge, such as '0 1'");
        const Vertex from = number(words.front(), 0, most_graph_cells - 1);
        const Vertex to = number(words.back(), 0, most_graph_cells - 1);
        if (edges_++ == 0)
            first_ = {line_, from, words.size() == 2 ? std::optional(to) : std::nullopt};
        else
            highest_later_ = std::max({highest_later_, from, to});
        names_zero_ |= from == 0 || to == 0;
        vertices_ = std::max<std::size_t>(vertices_, std::max(from, to) + 1);
        add_edge(from, to);
        if (is_arc) arcs_.pop_back();
    }

    void finish_list() {
        const std::size_t later_lines = edges_ - 1;
        if (later_lines > 0 && first_.from >= std::max<Vertex>(highest_later_, 1) &&
            first_.to.value_or(later_lines) == later_lines)
            fail("line ", first_.line, " could be the size of the graph: if so remove it, and if not move it down");
        if (names_zero_) return;
        --vertices_;
        for (auto& arc : arcs_) arc = {arc.first - 1, arc.second - 1};
    }

    /// The number of vertices, and how many letters say it. Each letter carries six bits, plus 63.
    static std::pair<std::uint64_t, std::size_t> graph6_order(std::string_view code) {
        if (code.size() < 4 || code[0] != '~') return {code[0] - 63, 1};
        return {(code[1] - 63) << 12 | (code[2] - 63) << 6 | (code[3] - 63), 4};
    }

    static bool is_graph6(std::string_view code) {
        if (code.empty() || !std::ranges::all_of(code, [](char letter) { return letter >= '?' && letter <= '~'; }))
            return false;
        const auto [order, head] = graph6_order(code);
        return code.size() == head + (order * (order - 1) / 2 + 5) / 6;
    }

    void read_graph6(std::string_view code) {
        form_ = Form::graph6;
        const auto [order, head] = graph6_order(code);
        vertices_ = order;
        std::size_t bit = 0;
        for (Vertex later = 1; later < order; ++later)
            for (Vertex earlier = 0; earlier < later; ++earlier, ++bit)
                if (((code[head + bit / 6] - 63) >> (5 - bit % 6) & 1) != 0) add_edge(earlier, later);
    }

    Form form_ = Form::unknown;
    std::size_t line_ = 0;
    std::size_t title_ = 0;
    std::size_t vertices_ = 0;
    std::size_t edges_ = 0;
    std::size_t promised_ = 0;
    struct {
        std::size_t line = 0;
        Vertex from = 0;
        std::optional<std::size_t> to;
    } first_;
    Vertex highest_later_ = 0;
    bool names_zero_ = false;
    std::vector<std::pair<Vertex, Vertex>> arcs_;
};

}  // namespace detail

/// One line of title may come first.
inline MoveGraph read_graph(std::string_view contents) {
    detail::GraphReader reader;
    detail::for_each_line(contents, [&](const detail::TextLine& line) { reader.read(line); });
    return reader.finish();
}

}  // namespace tabia
