// A largest matching of a bipartite graph, by Hopcroft and Karp's method in O(E sqrt V) steps. Each phase finds the
// distance of every left vertex from an unmatched one, and then augments along disjoint paths that follow those
// distances. Boost.Graph has only Edmonds' method for general graphs, which is far slower and cannot be stopped.
#pragma once

#include <cstdint>
#include <limits>
#include <tabia/graph/move_graph.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class BipartiteMatching {
public:
    static constexpr Vertex unmatched = std::numeric_limits<Vertex>::max();

    /// `choices` lists the right vertices, all below `rights`, that each left vertex is joined to.
    BipartiteMatching(const AdjacencyLists& choices, std::size_t rights, const Budget& budget)
        : choices_(&choices),
          charge_(budget, sizeof(Vertex) * static_cast<double>(5 * choices.size() + rights)),
          pulse_(budget, 1 << 16),
          right_of_(choices.size(), unmatched),
          left_of_(rights, unmatched) {
        while (measure_distances()) {
            tried_.assign(choices.size(), 0);
            for (Vertex left = 0; left < choices.size(); ++left)
                if (right_of_[left] == unmatched) augment_from(left);
        }
    }

    Vertex right_of(Vertex left) const { return right_of_[left]; }
    Vertex left_of(Vertex right) const { return left_of_[right]; }
    /// Whether an alternating path leads here from an unmatched left vertex.
    bool is_reached(Vertex left) const { return distance_[left] != unreached; }

private:
    static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

    /// Whether there is an augmenting path.
    bool measure_distances() {
        distance_.assign(choices_->size(), unreached);
        std::vector<Vertex> reached;
        for (Vertex left = 0; left < choices_->size(); ++left)
            if (right_of_[left] == unmatched) distance_[reached.emplace_back(left)] = 0;
        bool can_augment = false;
        for (std::size_t at = 0; at < reached.size(); ++at)
            for (const Vertex right : (*choices_)[reached[at]]) {
                pulse_();
                const Vertex next = left_of_[right];
                can_augment |= next == unmatched;
                if (next == unmatched || distance_[next] != unreached) continue;
                distance_[next] = distance_[reached[at]] + 1;
                reached.push_back(next);
            }
        return can_augment;
    }

    /// A depth-first search. No edge is tried twice in a phase.
    void augment_from(Vertex start) {
        for (path_.assign(1, start); !path_.empty(); pulse_()) {
            const Vertex left = path_.back();
            if (tried_[left] == (*choices_)[left].size()) {
                path_.pop_back();
                continue;
            }
            Vertex right = (*choices_)[left][tried_[left]++];
            if (const Vertex next = left_of_[right]; next != unmatched) {
                if (distance_[next] == distance_[left] + 1) path_.push_back(next);
                continue;
            }
            for (; !path_.empty(); path_.pop_back()) {
                left_of_[right] = path_.back();
                right = std::exchange(right_of_[path_.back()], right);
            }
        }
    }

    const AdjacencyLists* choices_;
    Charge charge_;
    Pulse pulse_;
    std::vector<Vertex> right_of_;
    std::vector<Vertex> left_of_;
    std::vector<std::uint32_t> distance_;
    std::vector<std::uint32_t> tried_;
    std::vector<Vertex> path_;
};

}  // namespace tabia::detail
