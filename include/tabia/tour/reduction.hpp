// Every question about tours, as one about the Hamiltonian cycles of an undirected graph.
//
// An open tour is a cycle through an added apex that is joined to every cell, and a given end is a required
// edge to the apex. If moves are one-way, each vertex becomes a path entry - middle - exit, and each arc an
// edge from an exit to an entry (Karp, 1972). Both reductions are one to one.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <tabia/moves/schedule.hpp>
#include <tabia/tour/problem.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

/// The two neighbours of each vertex in a set of disjoint cycles.
using Links = std::vector<std::array<Vertex, 2>>;

/// The cycle that starts with this edge.
inline std::vector<Vertex> traced(const Links& links, Vertex first, Vertex second) {
    std::vector<Vertex> cycle{first};
    for (Vertex at = second; at != first;) {
        const Vertex next = links[at][0] ^ links[at][1] ^ cycle.back();
        cycle.push_back(std::exchange(at, next));
    }
    return cycle;
}

class Reduction {
public:
    /// The graph needs three vertices or more.
    Reduction(const Tours& problem, const MoveGraph& graph, const Budget& budget)
        : frame_(question_of(problem), budget),
          graph_(graph),
          apex_(problem.is_closed() ? nowhere : static_cast<Vertex>(graph.size())),
          start_(problem.start() ? *graph.vertex(*problem.start()) : nowhere),
          end_(frame_.question.ends.empty() ? nowhere : *graph.vertex(frame_.question.ends[0])) {
        // This graph, and what the searches keep for each of its arcs and vertices.
        budget.require_memory((graph.is_symmetric() ? 1 : 3) * (32.0 * static_cast<double>(graph.arc_count()) +
                                                                160.0 * static_cast<double>(graph.size())));
        const std::vector<Permutation> motions = named_symmetries(graph, problem.symmetries(), budget);
        // A symmetric tour avoids the images of a move as well, and so the circuit keeps its symmetries.
        if (!frame_.avoided.empty()) frame_.avoid_images(generated_group(motions, graph.size(), budget));
        Pulse pulse(budget);
        for (Vertex vertex = 0; vertex < graph.size() + (is_open() ? 1 : 0); ++vertex) {
            if (graph.is_symmetric()) {
                add_list(vertex, true, 1, 0, nowhere);
            } else {
                add_list(vertex, false, 3, 2, 3 * vertex + 1);
                std::vector<Vertex> ends{3 * vertex, 3 * vertex + 2};
                circuit_.neighbours.push_back(ends);
                add_list(vertex, true, 3, 0, 3 * vertex + 1);
            }
            pulse(std::ssize(circuit_.neighbours[vertex]));
        }
        if (is_open() && start_ != nowhere) circuit_.required.emplace_back(exit_of(apex_), entry_of(start_));
        if (end_ != nowhere) circuit_.required.emplace_back(exit_of(end_), entry_of(apex_));
        for (const auto [from, to] : frame_.forced) circuit_.required.emplace_back(exit_of(from), entry_of(to));
        for (const Permutation& motion : motions) circuit_.symmetries.push_back(lifted(motion));
    }

    const MoveFrame& frame() const { return frame_; }
    const MoveGraph& graph() const { return graph_; }
    const Circuit& circuit() const { return circuit_; }
    /// How many vertices of the circuit stand for each of the graph. They are numbered together, the apex last.
    Vertex copies() const { return graph_.is_symmetric() ? 1 : 3; }

    /// A symmetry of the graph as one of the circuit.
    Permutation lifted(Permutation symmetry) const {
        if (is_open()) symmetry.push_back(apex_);
        Permutation image;
        for (const Vertex vertex : symmetry)
            for (Vertex copy = 0; copy < copies(); ++copy) image.push_back(copies() * vertex + copy);
        return image;
    }

    /// Written from the given start, or else in whichever way sorts first.
    Tour tour(const Links& links) const {
        const Vertex first = entry_of(is_open() ? apex_ : start_ != nowhere ? start_ : 0);
        const Vertex second = !graph_.is_symmetric()           ? first + 1
                              : is_open() && start_ != nowhere ? start_
                              : end_ != nowhere                ? links[first][0] ^ links[first][1] ^ end_
                                                               : std::ranges::min(links[first]);
        Cells cells;
        for (const Vertex vertex : traced(links, first, second))
            if (vertex % copies() == 0 && vertex / copies() != apex_) cells.push_back(graph_.cell(vertex / copies()));
        return {graph_.shape(), cells};
    }

private:
    bool is_open() const { return apex_ != nowhere; }
    Vertex entry_of(Vertex vertex) const { return copies() * vertex; }
    Vertex exit_of(Vertex vertex) const { return copies() * (vertex + 1) - 1; }

    bool allows(const Arc& arc) const {
        if (arc.from != apex_ && arc.to != apex_) return !frame_.is_avoided(arc);
        const Vertex other = arc.from == apex_ ? arc.to : arc.from;
        return start_ == nowhere || end_ == nowhere || other == start_ || other == end_;
    }

    void add_list(Vertex vertex, bool outward, Vertex scale, Vertex offset, Vertex middle) {
        std::vector<Vertex> list;
        if (vertex == apex_) {
            list = identity_permutation(graph_.size());
        } else {
            const auto others = outward ? graph_.targets(vertex) : graph_.sources(vertex);
            list.assign(others.begin(), others.end());
            if (is_open()) list.push_back(apex_);
        }
        std::erase_if(list, [&](Vertex other) { return !allows(outward ? Arc{vertex, other} : Arc{other, vertex}); });
        for (Vertex& other : list) other = scale * other + offset;
        if (middle != nowhere) list.push_back(middle);
        circuit_.neighbours.push_back(list);
    }

    MoveFrame frame_;
    const MoveGraph& graph_;
    Vertex apex_;
    Vertex start_;
    Vertex end_;
    Circuit circuit_;
};

/// The order in which to sweep the circuit. With `axis`, it goes slice by slice along that.
inline Schedule schedule_of(const Tours& problem, const Reduction& reduction, const Budget& budget,
                            std::optional<int> axis = std::nullopt) {
    Schedule cells = schedule_of_cells(reduction.frame(), budget, axis);
    Schedule schedule{.mirror = cells.mirror.empty() ? Permutation{} : reduction.lifted(cells.mirror)};
    if (!problem.is_closed()) cells.order.push_back(static_cast<Vertex>(reduction.graph().size()));
    for (const Vertex vertex : cells.order)
        for (Vertex copy = 0; copy < reduction.copies(); ++copy)
            schedule.order.push_back(reduction.copies() * vertex + copy);
    if (!problem.is_closed() && !reduction.graph().is_symmetric()) {
        // The middle of the apex goes first, so that both its ends wait on the frontier, ready for any prefix.
        std::rotate(schedule.order.begin(), schedule.order.end() - 2, schedule.order.end() - 1);
        schedule.lead = 1;
    }
    schedule.width = std::ranges::max(widths_of(reduction.circuit(), schedule.order));
    return schedule;
}

/// All the tours of a graph of at most two vertices, to which the reduction does not apply.
inline std::vector<Tour> tiny_tours(const Tours& problem, const MoveGraph& graph) {
    // A symmetry maps the one edge to itself, so it only has to exist.
    named_symmetries(graph, problem.symmetries(), Budget());
    if (graph.size() == 1 && !problem.is_closed()) return {Tour(graph.shape(), Cells{graph.cell(0)})};
    // Two cells have one edge, which any forced move must be.
    const MoveQuestion& question = question_of(problem);
    for (Vertex first = 0; first < 2 && graph.size() == 2 && question.avoided.empty(); ++first)
        if (graph.attacks(first, 1 - first) && (graph.is_symmetric() || !problem.is_closed()) &&
            problem.start().value_or(graph.cell(first)) == graph.cell(first) &&
            (question.ends.empty() || question.ends[0] == graph.cell(1 - first)))
            return {Tour(graph.shape(), Cells{graph.cell(first), graph.cell(1 - first)})};
    return {};
}

}  // namespace tabia::detail::touring
