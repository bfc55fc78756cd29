// Paths, cycles and tours as a course for the dense sweep, where no two moves cross.
#pragma once

#include <algorithm>
#include <tabia/algebra/burnside.hpp>
#include <tabia/dense/brackets.hpp>
#include <tabia/dense/sweep.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/moves/frame.hpp>

namespace tabia::detail {

/// It counts routes without their directions. Empty unless the frontier is planar, and the ends are free or one of them
/// is given.
inline DenseCourse planar_course(const MoveFrame& frame, const Budget& budget) {
    const MoveGraph& graph = frame.graph;
    const bool is_closed = frame.question.is_closed();
    const auto is_given = [&](const std::vector<char>& marks) {
        return !is_closed && std::ranges::count(marks, 1) == 1;
    };
    const bool has_start = is_given(frame.may_start);
    const bool has_end = is_given(frame.may_end);
    if (graph.shape().dimensions() != 2 || !graph.is_symmetric() || frame.is_impossible ||
        (frame.is_oriented && !(frame.forced.empty() && frame.avoided.empty())) ||
        !(is_closed || has_start || has_end || frame.may_start == frame.may_end))
        return {};

    const int along = graph.shape()[0] < graph.shape()[1] ? 1 : 0;
    const VertexOrder order = candidate_orders(graph, budget)[along];
    const Permutation turn_of = inverted(order);
    PlanarRoutes routes{{}, is_closed};
    for (Pulse pulse(budget); const Vertex vertex : order) {
        pulse(std::ssize(graph.neighbours(vertex)) + 1);
        const bool must_end = (has_start && frame.may_start[vertex] != 0) || (has_end && frame.may_end[vertex] != 0);
        const bool may_end = !is_closed && (frame.may_start[vertex] != 0 || frame.may_end[vertex] != 0);
        auto& junction = routes.junctions.emplace_back(
            PlanarRoutes::Junction{{!must_end && !frame.question.is_tour, may_end, !must_end}});
        for (const Vertex other : graph.neighbours(vertex)) {
            if (turn_of[other] < turn_of[vertex] || frame.is_avoided({vertex, other})) continue;
            const Cell from = graph.cell(vertex);
            const Cell to = graph.cell(other);
            junction.onward.push_back({turn_of[other],
                                       2 * (from[1 - along] + to[1 - along]) + (from[along] == to[along] ? 1 : 0),
                                       std::ranges::binary_search(frame.forced, frame.normal({vertex, other}))});
        }
        if (junction.onward.size() > PlanarRoutes::most_onward) return {};
    }
    return course_of(std::move(routes), budget);
}

/// With more than one term, it counts by the number of moves.
inline DenseSweep planar_sweep(const MoveFrame& frame, std::size_t terms, Budget& budget) {
    const bool counts_both_ways = frame.is_oriented && (frame.question.is_closed() || frame.may_start == frame.may_end);
    return {[&] { return planar_course(frame, budget); }, terms, budget, counts_both_ways ? 2U : 1U};
}

}  // namespace tabia::detail
