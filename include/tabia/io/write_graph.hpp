// Graphs for other programs. Vertices are the free cells in reading order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iomanip>
#include <ostream>
#include <string_view>
#include <tabia/board/names.hpp>
#include <tabia/graph/move_graph.hpp>

namespace tabia {

enum class GraphFormat {
    dimacs,  ///< Numbered from 1.
    graph6,
    dot,   ///< With cell names, and on a plane board with positions for `neato`.
    edges  ///< Numbered from 0, as `read_graph` takes it.
};

constexpr std::string_view name(GraphFormat format) {
    return std::array{"dimacs", "graph6", "dot", "edges"}[static_cast<std::size_t>(format)];
}

namespace detail {

inline void write_graph6(std::ostream& out, const MoveGraph& graph) {
    constexpr std::size_t most_vertices = 1 << 15;  // The form takes n^2 / 12 bytes, however few the edges.
    if (graph.size() > most_vertices) fail<TooLarge>("graph6 is written for at most ", most_vertices, " vertices");
    const auto put = [&](std::size_t six_bits) { out.put(static_cast<char>(63 + (six_bits & 63))); };
    if (graph.size() > 62)
        for (const std::size_t part : {std::size_t{63}, graph.size() >> 12, graph.size() >> 6}) put(part);
    put(graph.size());
    std::size_t bits = 0;
    std::size_t written = 0;
    for (Vertex later = 1; later < graph.size(); ++later)
        for (Vertex earlier = 0; earlier < later; ++earlier) {
            bits = 2 * bits + (graph.attacks(later, earlier) ? 1 : 0);
            if (++written % 6 == 0) put(bits);
        }
    if (written % 6 != 0) put(bits << (6 - written % 6));
    out << '\n';
}

/// Calls `visit(from, to, is_two_way)` once for each edge.
template <class Visit>
void for_each_edge(const MoveGraph& graph, Visit visit) {
    for (Vertex from = 0; from < graph.size(); ++from)
        for (const Vertex to : graph.targets(from))
            if (const bool is_two_way = graph.is_symmetric() || graph.attacks(to, from); from < to || !is_two_way)
                visit(from, to, is_two_way);
}

inline void write_dot(std::ostream& out, const MoveGraph& graph) {
    out << (graph.is_symmetric() ? "graph" : "digraph") << " moves {\n";
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const Cell cell = graph.cell(vertex);
        out << "  " << vertex << " [label=" << std::quoted(graph.name(vertex));
        if (cell.dimensions() == 2) out << ", pos=\"" << cell[1] << ',' << -cell[0] << "!\"";
        out << "];\n";
    }
    for_each_edge(graph, [&](Vertex from, Vertex to, bool is_two_way) {
        out << "  " << from << (graph.is_symmetric() ? " -- " : " -> ") << to
            << (is_two_way && !graph.is_symmetric() ? " [dir=both]" : "") << ";\n";
    });
    out << "}\n";
}

}  // namespace detail

/// DIMACS and graph6 have no one-way arcs, so they refuse a graph with any.
inline void write_graph(std::ostream& out, const MoveGraph& graph, GraphFormat format) {
    if (!graph.is_symmetric() && (format == GraphFormat::dimacs || format == GraphFormat::graph6))
        detail::fail<Unsupported>(name(format), " cannot hold one-way moves; dot and edges can");
    switch (format) {
        case GraphFormat::graph6: return detail::write_graph6(out, graph);
        case GraphFormat::dot: return detail::write_dot(out, graph);
        case GraphFormat::dimacs:
            out << "p edge " << graph.size() << ' ' << graph.edge_count() << '\n';
            return detail::for_each_edge(
                graph, [&](Vertex from, Vertex to, bool) { out << "e " << from + 1 << ' ' << to + 1 << '\n'; });
        case GraphFormat::edges:
            detail::for_each_edge(graph, [&](Vertex from, Vertex to, bool is_two_way) {
                out << from << (is_two_way ? " " : " -> ") << to << '\n';
            });
            for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
                if (graph.neighbours(vertex).empty()) out << vertex << '\n';
    }
}

}  // namespace tabia
