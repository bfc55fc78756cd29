// The attack lines of a move graph. Each direction in which the piece rides without limit cuts the
// cells into lines, on which any two pieces attack each other: rows, diagonals, or their parts between walls.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <tabia/graph/move_graph.hpp>
#include <vector>

namespace tabia::detail {

struct LineFamily {
    std::vector<std::uint32_t> line_of;  ///< For each vertex.
    std::uint32_t lines = 0;
};

/// Directions that the piece rides both ways. Those along the last axis come first, so rows do.
inline std::vector<LineFamily> line_families(const MoveGraph& graph, const Budget& budget) {
    constexpr std::uint32_t unset = std::numeric_limits<std::uint32_t>::max();
    constexpr std::size_t most_families = 64;
    std::vector<LineFamily> families;
    const BoardAndMoves* const origin = origin_of(graph);
    if (origin == nullptr) return families;
    Pulse pulse(budget, 1 << 16);
    for (const Move& move : origin->moves) {
        const Move back{-move.step, unlimited};
        if (move.range != unlimited || move.step < back.step || !std::ranges::binary_search(origin->moves, back) ||
            families.size() == most_families)
            continue;
        budget.require_memory(sizeof(Vertex) * static_cast<double>((families.size() + 1) * graph.size()));
        LineFamily& family = families.emplace_back(std::vector(graph.size(), unset));
        for (Vertex first = 0; first < graph.size(); ++first) {
            if (family.line_of[first] != unset) continue;
            std::vector<Vertex> line{first};
            family.line_of[first] = family.lines;
            // Where a ride bends, the cells on its two sides need not see each other, so that is checked.
            const bool bends =
                origin->board.grid() == nullptr || origin->board.grid()->base().edges() == Edges::reflect;
            const auto join = [&](const Cell& cell) {
                pulse(bends ? std::ssize(line) : 1);
                const Vertex vertex = *graph.vertex(cell);
                if (family.line_of[vertex] == unset && (!bends || std::ranges::all_of(line, [&](Vertex other) {
                        return graph.attacks(other, vertex) && graph.attacks(vertex, other);
                    }))) {
                    family.line_of[vertex] = family.lines;
                    line.push_back(vertex);
                }
                return true;
            };
            for (const Move& way : {move, back}) follow(origin->board, graph.cell(first), way, join);
            ++family.lines;
        }
    }
    return families;
}

/// A rook's graph is this: each cell lies on two lines, and attacks just the cells that share one.
/// The cells are then the edges of a bipartite graph on the lines, and a placement is a matching.
struct TwoLines {
    std::vector<std::array<std::uint32_t, 2>> through;  ///< For each vertex. The two families share one numbering.
    std::uint32_t lines = 0;
};

inline std::optional<TwoLines> two_lines(const MoveGraph& graph, const Budget& budget) {
    const std::vector<LineFamily> families = line_families(graph, budget);
    if (families.size() != 2 || !graph.is_symmetric()) return std::nullopt;
    TwoLines structure{{}, families[0].lines + families[1].lines};
    Pulse pulse(budget, 1 << 18);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        pulse(std::ssize(graph.targets(vertex)) + 1);
        structure.through.push_back({families[0].line_of[vertex], families[0].lines + families[1].line_of[vertex]});
        for (const Vertex target : graph.targets(vertex))
            if (std::ranges::none_of(families, [&](const LineFamily& family) {
                    return family.line_of[vertex] == family.line_of[target];
                }))
                return std::nullopt;
    }
    return structure;
}

}  // namespace tabia::detail
