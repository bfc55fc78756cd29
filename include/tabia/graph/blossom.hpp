// A largest matching of any graph, by Edmonds' method. A tree of alternating paths grows from each unmatched vertex,
// and an odd cycle in it is shrunk to its base. Boost.Graph's version cannot be stopped.
#pragma once

#include <cstdint>
#include <limits>
#include <tabia/graph/move_graph.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class GeneralMatching {
public:
    static constexpr Vertex unmatched = std::numeric_limits<Vertex>::max();

    GeneralMatching(const AdjacencyLists& neighbours, const Budget& budget)
        : charge_(budget, (sizeof(Node) + 3.0 * sizeof(Vertex)) * static_cast<double>(neighbours.size())),
          pulse_(budget, 1 << 16),
          mates_(neighbours.size(), unmatched),
          nodes_(neighbours.size()) {
        for (Vertex vertex = 0; vertex < neighbours.size(); ++vertex) nodes_[vertex].base = vertex;
        for (Vertex root = 0; root < neighbours.size(); ++root) {
            if (mates_[root] != unmatched) continue;
            // A tree that finds no augmenting path is of no use to any later one either.
            const bool is_spent = !augment_from(root, neighbours);
            for (const Vertex vertex : tree_) nodes_[vertex] = {.base = vertex, .is_spent = is_spent};
        }
    }

    Vertex mate(Vertex vertex) const { return mates_[vertex]; }

private:
    struct Node {
        Vertex base = 0;            ///< Leads to that of its blossom.
        Vertex parent = unmatched;  ///< Where an alternating path came from, if it arrives by an unmatched edge.
        bool is_even = false;
        bool is_spent = false;
        std::uint64_t stamp = 0;
    };

    bool augment_from(Vertex root, const AdjacencyLists& neighbours) {
        tree_.assign(1, root);
        evens_.clear();
        make_even(root);
        // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
        for (std::size_t at = 0; at < evens_.size(); ++at) {
            const Vertex vertex = evens_[at];
            for (const Vertex next : neighbours[vertex]) {
                pulse_();
                if (nodes_[next].is_spent || base_of(vertex) == base_of(next)) continue;
                if (nodes_[next].is_even) {
                    const Vertex base = common_base(vertex, next);
                    shrink(vertex, next, base);
                    shrink(next, vertex, base);
                } else if (nodes_[next].parent == unmatched) {
                    nodes_[tree_.emplace_back(next)].parent = vertex;
                    if (mates_[next] == unmatched) {
                        flip_path_to(next);
                        return true;
                    }
                    make_even(tree_.emplace_back(mates_[next]));
                }
            }
        }
        return false;
    }

    void make_even(Vertex vertex) {
        if (!std::exchange(nodes_[vertex].is_even, true)) evens_.push_back(vertex);
    }

    Vertex base_of(Vertex vertex) {
        while (nodes_[vertex].base != vertex) vertex = nodes_[vertex].base = nodes_[nodes_[vertex].base].base;
        return vertex;
    }

    /// Climbs towards the root from both sides by turns.
    Vertex common_base(Vertex one, Vertex other) {
        for (++stamp_;; std::swap(one, other)) {
            if (one == unmatched) continue;
            one = base_of(one);
            if (std::exchange(nodes_[one].stamp, stamp_) == stamp_) return one;
            one = mates_[one] == unmatched ? unmatched : nodes_[mates_[one]].parent;
        }
    }

    void shrink(Vertex vertex, Vertex across, Vertex base) {
        for (; base_of(vertex) != base; vertex = nodes_[across].parent) {
            nodes_[vertex].parent = across;
            across = mates_[vertex];
            make_even(across);
            for (const Vertex member : {vertex, across})
                if (nodes_[member].base == member) nodes_[member].base = base;
        }
    }

    void flip_path_to(Vertex end) {
        while (end != unmatched) {
            const Vertex parent = mates_[end] = nodes_[end].parent;
            end = std::exchange(mates_[parent], end);
        }
    }

    Charge charge_;
    Pulse pulse_;
    std::vector<Vertex> mates_;
    std::vector<Node> nodes_;
    std::vector<Vertex> tree_;
    std::vector<Vertex> evens_;
    std::uint64_t stamp_ = 0;
};

}  // namespace tabia::detail
