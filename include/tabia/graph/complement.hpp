// The complement of a move graph.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <tabia/graph/move_graph.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

/// The board of a graph, on which any leap may be made unless it is one of the graph's moves. So the complement keeps
/// its cells, their names and their motions.
struct ComplementBoard {
    using IsMadeForGraph = void;

    std::shared_ptr<const MoveGraph> graph;

    const AnyBoard& base() const { return origin_of(*graph)->board; }
    Shape shape() const { return graph->shape(); }
    bool is_hexagonal() const { return base().is_hexagonal(); }
    Terrain terrain(const Cell& cell) const { return base().terrain(cell); }
    void for_each_motion(const std::function<void(const CellMap&)>& visit) const { base().for_each_motion(visit); }

    std::optional<Heading> step(const Cell& cell, const Step& step) const {
        if (step == Step::zero(step.dimensions())) return base().step(cell, step);
        const auto from = graph->vertex(cell);
        const auto to = graph->vertex(cell + step);
        return from && to && !graph->attacks(*from, *to) ? std::optional(Heading{cell + step, step}) : std::nullopt;
    }
};

inline ListedMoves every_leap(const Shape& shape) {
    Shape lengths = shape;
    for (int& side : lengths) side = std::max(2 * side - 1, 0);
    ListedMoves leaps;
    for_each_cell(lengths, [&](const Cell& cell) {
        Step step;
        for (int axis = 0; axis < shape.dimensions(); ++axis) step.push_back(cell[axis] + 1 - shape[axis]);
        leaps.list.push_back({step});
    });
    return leaps;
}

}  // namespace detail

/// Two cells are a move apart just where they were not. The cells, or the vertices, keep their names.
inline MoveGraph complement(const MoveGraph& graph) {
    constexpr std::uint64_t most_cells = 10'000;
    if (detail::volume(graph.shape()) > most_cells)
        detail::fail<TooLarge>("a complement is taken of at most ", most_cells, " cells");
    if (origin_of(graph) != nullptr)
        return move_graph(detail::ComplementBoard{std::make_shared<MoveGraph>(graph)},
                          detail::every_leap(graph.shape()));
    std::vector<std::pair<Vertex, Vertex>> arcs;
    for (Vertex from = 0; from < graph.size(); ++from)
        for (Vertex to = 0; to < graph.size(); ++to)
            if (!graph.attacks(from, to)) arcs.emplace_back(from, to);
    const detail::VertexNames* const names = vertex_names_of(graph);
    return names != nullptr ? MoveGraph(std::make_shared<const detail::VertexNames>(*names), std::move(arcs))
                            : MoveGraph(graph.size(), std::move(arcs));
}

}  // namespace tabia
