// Meets each connected set once, by Redelmeier's growth: a cluster takes one of its untried neighbours, and from then
// on only later ones.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <tabia/cluster/census.hpp>
#include <tabia/cluster/spaces.hpp>
#include <tabia/engine/threads.hpp>
#include <vector>

namespace tabia::detail {

template <class Space>
class ClusterGrowth {
    using Point = typename Space::Point;
    using Extent = typename Space::Extent;

public:
    ClusterGrowth(const Space& space, int size, Budget& budget)
        : census(budget), space_(space), size_(size), pulse_(budget, 1 << 16), beside_(space.points(), &budget) {}

    /// The clusters of one root are shared out by their second points.
    void grow_from(std::size_t root, std::size_t share = 0, std::size_t shares = 1) {
        const Point point = space_.root(root);
        root_ = point.number;
        if (share == 0) census.tallies(0)[0] += space_.weight({});
        if (size_ > 1) join(point, 0, census.grown(0, 0), {}, share, shares);
    }

    ClusterCensus census;
    double largest_met = 0;

private:
    /// Makes the point a member, and grows the cluster by every `stride`-th untried point from the first.
    void join(const Point& joining, int members, std::uint32_t graph, const Extent& extent, std::size_t first,
              std::size_t stride) {
        const std::size_t known = untried_.size();
        const auto bit = static_cast<std::uint8_t>(1U << members);
        std::uint8_t* const beside = beside_.data();
        space_.for_each_neighbour(joining, extent, [&, root = root_](const Point& point) {
            if (point.number <= root) return;
            if (beside[point.number] == 0) untried_.push_back(point);
            beside[point.number] |= bit;
        });
        const std::size_t end = untried_.size();
        const bool is_last = members + 2 == size_;
        pulse_(static_cast<std::int64_t>(end + 1));
        Uint128* const tallies = census.tallies(graph);
        for (std::size_t at = first; at < end; at += stride) {
            const Point point = untried_[at];
            const Extent wider = Space::with(extent, point);
            const std::uint64_t weight = space_.weight(wider);
            tallies[beside[point.number]] += weight;
            if (!is_last && weight != 0)
                join(point, members + 1, census.grown(graph, beside[point.number]), wider, at + 1, 1);
        }
        if (is_last && end > first) largest_met += static_cast<double>(end - first);
        space_.for_each_neighbour(joining, extent,
                                  [&](const Point& point) { beside[point.number] &= static_cast<std::uint8_t>(~bit); });
        untried_.resize(known);
    }

    Space space_;
    int size_;
    Pulse pulse_;
    std::pmr::vector<std::uint8_t> beside_;  ///< For each point, the members that are its neighbours.
    std::vector<Point> untried_;
    std::uint32_t root_ = 0;
};

/// The independent sets of this size.
template <class Space>
Count count_by_clusters(const Space& space, int size, Budget& budget) {
    const std::size_t shares = space.roots() == 1 ? 64 : 1;
    std::vector<std::optional<ClusterGrowth<Space>>> growths(budget.threads());
    for_each_task(budget, space.roots() * shares, [&](std::uint64_t task, unsigned thread) {
        if (!growths[thread]) growths[thread].emplace(space, size, budget);
        growths[thread]->grow_from(task / shares, task % shares, shares);
        budget.report(static_cast<double>(task) / static_cast<double>(space.roots() * shares));
    });
    std::vector<ClusterCensus::Terms> terms(growths.size());
    for_each_task(budget, growths.size(), [&](std::uint64_t task, unsigned /*thread*/) {
        if (growths[task]) terms[task] = growths[task]->census.terms(size);
    });

    Polynomial logarithmic(size + 1);
    Polynomial counts{1};
    for (int power = 1; power <= size; ++power) {
        for (int members = 1; members <= power; ++members) {
            Count sum = 0;
            for (const ClusterCensus::Terms& own : terms) sum += own[members][power];
            logarithmic[power] += space.scaled(sum, members);
        }
        Count total = 0;
        for (int lower = 1; lower <= power; ++lower) total += logarithmic[lower] * counts[power - lower];
        counts.push_back(total / power);
    }
    return counts.back();
}

}  // namespace tabia::detail
