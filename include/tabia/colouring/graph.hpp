// A graph as colouring sees it: without directions, with the cells that a symmetry ties together as one vertex, and cut
// into connected parts, which are coloured independently.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <tabia/algebra/burnside.hpp>
#include <tabia/graph/lines.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/graph/symmetry.hpp>
#include <vector>

namespace tabia::detail {

using Vertices = std::vector<Vertex>;
/// The colour of each vertex, counting from 0.
using Colours = std::vector<int>;

inline constexpr int uncoloured = -1;

inline int colours_in(const Colours& colours) { return colours.empty() ? 0 : std::ranges::max(colours) + 1; }

/// Its vertices are numbered in a good order for a sweep.
struct ColourGraph {
    std::vector<Vertices> neighbours{};  ///< Sorted.
    std::vector<Vertices> members{};     ///< The vertices of the move graph for which each stands.
    std::vector<Vertices> lines{};       ///< Cliques that the board suggests.

    std::size_t size() const { return neighbours.size(); }
    bool joins(Vertex one, Vertex other) const { return std::ranges::binary_search(neighbours[one], other); }
};

/// Nothing if a move joins two cells that must have the same colour.
inline std::optional<std::vector<ColourGraph>> colour_graphs(const MoveGraph& graph,
                                                             const std::vector<Permutation>& fixing,
                                                             const Budget& budget) {
    constexpr std::uint32_t unset = ~std::uint32_t{0};
    std::vector<std::uint32_t> part_of(graph.size(), unset);
    std::uint32_t part_count = 0;
    Pulse pulse(budget, 1 << 16);
    const auto flood = [&](Vertex first, std::vector<std::uint32_t>& marks, std::uint32_t mark, bool takes_moves) {
        Vertices reached{first};
        marks[first] = mark;
        const auto reach = [&](Vertex vertex) {
            pulse();
            if (std::exchange(marks[vertex], mark) == unset) reached.push_back(vertex);
        };
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t done = 0; done < reached.size(); ++done) {
            const Vertex vertex = reached[done];
            for (const Permutation& motion : fixing) reach(motion[vertex]);
            if (takes_moves) std::ranges::for_each(graph.neighbours(vertex), reach);
        }
        return reached;
    };
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if (part_of[vertex] == unset) flood(vertex, part_of, part_count++, true);

    std::vector<ColourGraph> parts(part_count);
    std::vector<std::uint32_t> number(graph.size(), unset);
    for (const Vertex vertex : narrowest_order(graph, budget)) {
        std::vector<Vertices>& members = parts[part_of[vertex]].members;
        if (number[vertex] == unset)
            members.push_back(flood(vertex, number, static_cast<std::uint32_t>(members.size()), false));
    }
    for (ColourGraph& part : parts)
        for (const Vertices& members : part.members) {
            Vertices others;
            for (const Vertex member : members)
                for (const Vertex neighbour : graph.neighbours(member)) others.push_back(number[neighbour]);
            pulse(std::ssize(others));
            std::ranges::sort(others);
            others.erase(std::unique(others.begin(), others.end()), others.end());
            if (std::ranges::binary_search(others, number[members[0]])) return std::nullopt;
            part.neighbours.push_back(std::move(others));
        }
    for (const LineFamily& family : line_families(graph, budget)) {
        std::vector<Vertices> lines(family.lines);
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) lines[family.line_of[vertex]].push_back(vertex);
        for (const Vertices& line : lines)
            if (line.size() > 1) parts[part_of[line[0]]].lines.push_back(composed(number, line));
    }
    return parts;
}

/// The largest cliques among the lines and those that grow greedily from an edge. Each is sorted.
inline std::vector<Vertices> large_cliques(const ColourGraph& graph, const Budget& budget) {
    constexpr std::size_t most_work = 1 << 22;
    std::set<Vertices> largest{{0}};
    const auto offer = [&](Vertices clique) {
        std::ranges::sort(clique);
        if (clique.size() > largest.begin()->size()) largest.clear();
        if (largest.empty() || clique.size() == largest.begin()->size()) largest.insert(std::move(clique));
    };
    std::ranges::for_each(graph.lines, offer);
    std::size_t work = 0;
    // The middle of a board has the most room.
    for (std::size_t turn = 0; turn < graph.size() && work < most_work; ++turn) {
        budget.check();
        const auto first = static_cast<Vertex>((turn + graph.size() / 2) % graph.size());
        for (const Vertex second : graph.neighbours[first]) {
            Vertices clique{second, first};
            for (const Vertex next : graph.neighbours[first])
                if (std::ranges::all_of(clique, [&](Vertex member) { return ++work, graph.joins(next, member); }))
                    clique.push_back(next);
            offer(std::move(clique));
            if (work >= most_work) break;
        }
    }
    return {largest.begin(), largest.end()};
}

}  // namespace tabia::detail
