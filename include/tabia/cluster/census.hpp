// Independent sets of a few vertices, from the connected sets alone. If I is the independence polynomial, x I'/I is a
// sum over the connected sets S, and the term of S depends only on the graph that S induces and is divisible by x^|S|.
// So the sets of k vertices need only a census of the clusters of at most k.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <tabia/algebra/polynomial.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr int largest_cluster = 8;

/// How often each graph is met. A graph is grown a vertex at a time, and each new vertex has a mask of its neighbours
/// among the earlier ones, so the graphs make a tree. Graph 0 is empty.
class ClusterCensus {
public:
    /// Entry s is the sum of the terms of the clusters of s vertices.
    using Terms = std::array<std::array<Count, largest_cluster + 1>, largest_cluster + 1>;

    explicit ClusterCensus(const Budget& budget) : budget_(&budget) { add({}, 0); }

    /// For each mask, the clusters that are this graph and one more vertex.
    Uint128* tallies(std::uint32_t graph) { return graphs_[graph].tallies.data(); }

    std::uint32_t grown(std::uint32_t graph, unsigned mask) {
        if (graphs_[graph].children[mask] == 0) {
            graphs_[graph].children[mask] = static_cast<std::uint32_t>(graphs_.size());
            Masks masks = graphs_[graph].masks;
            masks[graphs_[graph].size] = static_cast<std::uint8_t>(mask);
            add(masks, graphs_[graph].size + 1);
        }
        return graphs_[graph].children[mask];
    }

    /// Up to x^degree.
    Terms terms(int degree) const {
        Terms sums;
        for (const Graph& graph : graphs_)
            for (unsigned mask = 0; mask < graph.tallies.size(); ++mask) {
                if (graph.tallies[mask] == 0) continue;
                budget_->check();
                Masks masks = graph.masks;
                masks[graph.size] = static_cast<std::uint8_t>(mask);
                const Series term = term_of(masks, graph.size + 1, degree);
                for (int power = graph.size + 1; power <= degree; ++power)
                    sums[graph.size + 1][power] += Count(graph.tallies[mask]) * term[power];
            }
        return sums;
    }

private:
    using Masks = std::array<std::uint8_t, largest_cluster>;
    using Series = std::array<std::int64_t, largest_cluster + 1>;

    struct Graph {
        Masks masks;
        int size;
        std::vector<Uint128> tallies;
        std::vector<std::uint32_t> children;
    };

    void add(const Masks& masks, int size) {
        const std::size_t choices = std::size_t{1} << size;
        budget_->require_memory(bytes_ += static_cast<double>(budget_->threads() * (200 + 20 * choices)));
        graphs_.push_back({masks, size, std::vector<Uint128>(choices), std::vector<std::uint32_t>(choices)});
    }

    /// By inclusion and exclusion over the subsets, each with its own x I'/I from Newton's identities.
    static Series term_of(const Masks& masks, int size, int degree) {
        std::array<Series, 1 << largest_cluster> independent;  // NOLINT(*-member-init): each is set before it is read.
        independent[0] = {1};
        Series term{};
        for (unsigned subset = 1; subset >> size == 0; ++subset) {
            const int last = 31 - std::countl_zero(subset);
            const unsigned rest = subset ^ 1U << last;
            Series& own = independent[subset] = independent[rest];
            const int sign = (size - std::popcount(subset)) % 2 == 0 ? 1 : -1;
            Series logarithmic{};
            for (int power = 1; power <= degree; ++power) {
                own[power] += independent[rest & ~unsigned{masks[last]}][power - 1];
                logarithmic[power] = power * own[power];
                for (int lower = 1; lower < power; ++lower)
                    logarithmic[power] -= logarithmic[lower] * own[power - lower];
                term[power] += sign * logarithmic[power];
            }
        }
        return term;
    }

    const Budget* budget_;
    std::vector<Graph> graphs_;
    double bytes_ = 0;
};

}  // namespace tabia::detail
