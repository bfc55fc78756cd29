// Largest placements in polynomial time, by Boost.Graph's matching. Rooks and bishops are a matching of
// their two kinds of line. In a bipartite graph, by König's theorem, a largest independent set is the
// complement of a vertex cover that a largest matching yields.
#pragma once

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <optional>
#include <tabia/graph/lines.hpp>
#include <tabia/placement/selection.hpp>
#include <vector>

namespace tabia::detail {

/// Boost's matching cannot be interrupted, and takes about a second at this many vertices times edges.
inline constexpr double most_matching_work = 2e11;

using MatchedGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;

inline std::vector<std::size_t> mates_in(const MatchedGraph& graph) {
    std::vector<std::size_t> mates(num_vertices(graph));
    if (!mates.empty()) boost::edmonds_maximum_cardinality_matching(graph, mates.data());
    return mates;
}

inline std::vector<Vertex> largest_on_lines(const TwoLines& structure, const std::vector<bool>& is_open) {
    MatchedGraph lines(structure.lines);
    for (Vertex vertex = 0; vertex < is_open.size(); ++vertex)
        if (is_open[vertex]) add_edge(structure.through[vertex][0], structure.through[vertex][1], lines);
    std::vector<std::size_t> mates = mates_in(lines);
    std::vector<Vertex> chosen;
    for (Vertex vertex = 0; vertex < is_open.size(); ++vertex)
        if (const auto [one, other] = structure.through[vertex]; is_open[vertex] && mates[one] == other) {
            chosen.push_back(vertex);
            mates[one] = one;  // On a torus two lines may cross twice.
        }
    return chosen;
}

/// Which side each open vertex is on, or nothing if there is an odd cycle among them.
inline std::optional<std::vector<int>> two_sides(const MoveGraph& graph, const std::vector<bool>& is_open) {
    std::vector<int> side(graph.size(), -1);
    for (const Vertex start : identity_permutation(graph.size())) {
        if (!is_open[start] || side[start] >= 0) continue;
        side[start] = 0;
        for (std::vector<Vertex> waiting{start}; !waiting.empty();) {
            const Vertex vertex = waiting.back();
            waiting.pop_back();
            for (const Vertex other : graph.neighbours(vertex)) {
                if (side[other] == side[vertex]) return std::nullopt;
                if (!is_open[other] || side[other] >= 0) continue;
                side[other] = 1 - side[vertex];
                waiting.push_back(other);
            }
        }
    }
    return side;
}

inline std::vector<Vertex> largest_in_bipartite(const MoveGraph& graph, const std::vector<int>& side) {
    MatchedGraph conflicts(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        for (const Vertex other : graph.neighbours(vertex))
            if (side[vertex] == 0 && side[other] == 1) add_edge(vertex, other, conflicts);
    const std::vector<std::size_t> mates = mates_in(conflicts);
    // Follow alternating paths from the unmatched vertices of side 0.
    std::vector<bool> is_reached(graph.size());
    std::vector<Vertex> waiting;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if (side[vertex] == 0 && mates[vertex] >= graph.size()) waiting.push_back(vertex);
    for (std::size_t at = 0; at < waiting.size(); ++at) {
        is_reached[waiting[at]] = true;
        for (const Vertex other : graph.neighbours(waiting[at]))
            if (side[other] == 1 && !is_reached[other]) {
                is_reached[other] = true;
                waiting.push_back(static_cast<Vertex>(mates[other]));
            }
    }
    std::vector<Vertex> chosen;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if (side[vertex] == (is_reached[vertex] ? 0 : 1)) chosen.push_back(vertex);
    return chosen;
}

/// Nothing if neither method applies. The given pieces must not attack each other.
inline std::optional<std::vector<Vertex>> largest_by_matching(const MoveGraph& graph, const std::vector<Vertex>& given,
                                                              const Budget& budget) {
    std::vector<bool> is_open(graph.size(), true);
    for (const Vertex piece : given) {
        is_open[piece] = false;
        for (const Vertex other : graph.neighbours(piece)) is_open[other] = false;
    }
    const auto fits = [&](std::size_t vertices, std::size_t edges) {
        budget.require_memory(128.0 * static_cast<double>(vertices + edges));
        return static_cast<double>(vertices) * static_cast<double>(edges) <= most_matching_work;
    };
    std::vector<Vertex> chosen;
    if (const auto lines = two_lines(graph); lines && fits(lines->lines, graph.size()))
        chosen = largest_on_lines(*lines, is_open);
    else if (const auto side = two_sides(graph, is_open); side && fits(graph.size(), graph.edge_count()))
        chosen = largest_in_bipartite(graph, *side);
    else
        return std::nullopt;
    chosen.insert(chosen.end(), given.begin(), given.end());
    return chosen;
}

}  // namespace tabia::detail
