// Orders in which to sweep the vertices of a graph. No one rule is best: on the 8x8 knight graph,
// reading order keeps 17 vertices on the frontier and breadth-first order many more, while on a
// bishop's graph or a graph with no board it is the other way round. So several are tried.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <tabia/graph/move_graph.hpp>
#include <vector>

namespace tabia::detail {

using VertexOrder = std::vector<Vertex>;

/// Cuthill and McKee's order: breadth first from a far vertex, those of low degree first.
inline VertexOrder breadth_first_order(const MoveGraph& graph, const Budget& budget) {
    Pulse pulse(budget, 1 << 16);
    const auto degree = [&](Vertex vertex) { return graph.neighbours(vertex).size(); };
    VertexOrder order;
    std::vector<int> visits(graph.size());
    for (Vertex start = 0; start < graph.size(); ++start) {
        if (visits[start] != 0) continue;
        const std::size_t first = order.size();
        order.push_back(start);
        for (const int pass : {1, 2}) {  // The second starts where the first ended.
            order[first] = order.back();
            order.resize(first + 1);
            visits[order[first]] = pass;
            for (std::size_t at = first; at < order.size(); ++at) {
                pulse(std::ssize(graph.neighbours(order[at])) + 1);
                const auto found = std::ssize(order);
                for (const Vertex next : graph.neighbours(order[at]))
                    if (std::exchange(visits[next], pass) != pass) order.push_back(next);
                std::ranges::stable_sort(order.begin() + found, order.end(), {}, degree);
            }
        }
    }
    return order;
}

/// Reading order with each axis in turn as the slowest, and breadth-first order.
inline std::vector<VertexOrder> candidate_orders(const MoveGraph& graph, const Budget& budget) {
    budget.require_memory(sizeof(Vertex) * (graph.shape().dimensions() + 4.0) * static_cast<double>(graph.size()));
    Pulse pulse(budget, 1 << 16);
    std::vector<VertexOrder> orders;
    for (int axis = 0; axis < graph.shape().dimensions(); ++axis) {
        VertexOrder& order = orders.emplace_back(graph.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::stable_sort(order, {}, [&](Vertex vertex) {
            pulse();
            return graph.cell(vertex)[axis];
        });
    }
    orders.push_back(breadth_first_order(graph, budget));
    return orders;
}

/// After each vertex, how many later ones have a neighbour among those done.
inline std::vector<std::size_t> frontier_widths(const MoveGraph& graph, const VertexOrder& order,
                                                const Budget& budget) {
    Pulse pulse(budget, 1 << 18);
    std::vector<std::size_t> widths;
    std::vector<bool> touched(graph.size());
    std::size_t touched_count = 0;
    for (const Vertex vertex : order) {
        const auto touch = [&](Vertex other) {
            touched_count += touched[other] ? 0 : 1;
            touched[other] = true;
        };
        pulse(std::ssize(graph.neighbours(vertex)) + 1);
        touch(vertex);
        std::ranges::for_each(graph.neighbours(vertex), touch);
        widths.push_back(touched_count - widths.size() - 1);
    }
    return widths;
}

/// The candidate with the least widest frontier, and of those the least in sum.
inline VertexOrder narrowest_order(const MoveGraph& graph, const Budget& budget) {
    const auto cost = [&](const VertexOrder& order) {
        const auto widths = frontier_widths(graph, order, budget);
        return std::pair(widths.empty() ? 0 : std::ranges::max(widths),
                         std::accumulate(widths.begin(), widths.end(), std::size_t{0}));
    };
    return std::ranges::min(candidate_orders(graph, budget), {}, cost);
}

}  // namespace tabia::detail
