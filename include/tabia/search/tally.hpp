// What the searches share: adding up their leaves, probing their trees, and the symmetries that shorten them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/core/random.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/graph/symmetry.hpp>
#include <tabia/model/goal.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// How many nodes there are of each size with each number of candidates that are free to join or not.
class NodeTally {
public:
    void add(std::size_t size, std::size_t free) {
        if (nodes_.size() <= size || nodes_[size].size() <= free) [[unlikely]]
            make_room(size, free);
        ++nodes_[size][free];
    }

    /// The sets that they stand for, by size.
    [[gnu::noinline]] Polynomial sets(SizeRange sizes) const {
        Polynomial counts;
        for (std::size_t size = 0; size < nodes_.size(); ++size)
            for (std::size_t free = 0; free < nodes_[size].size(); ++free) {
                Count ways = nodes_[size][free];
                for (std::size_t added = 0; ways != 0 && static_cast<int>(size + added) <= sizes.most; ++added) {
                    counts.resize(std::max(counts.size(), size + added + 1));
                    if (static_cast<int>(size + added) >= sizes.least) counts[size + added] += ways;
                    ways = ways * (free - added) / (added + 1);
                }
            }
        return counts;
    }

private:
    [[gnu::noinline]] void make_room(std::size_t size, std::size_t free) {
        nodes_.resize(std::max(nodes_.size(), size + 1));
        nodes_[size].resize(std::max(nodes_[size].size(), free + 1));
    }

    std::vector<std::vector<std::uint64_t>> nodes_;
};

inline Polynomial sum_over_tasks(std::size_t tasks, Budget& budget,
                                 const std::function<Polynomial(std::uint64_t task, unsigned thread)>& count) {
    Polynomial counts;
    std::mutex adding;
    for_each_task(budget, tasks, [&](std::uint64_t task, unsigned thread) {
        budget.report(static_cast<double>(task) / static_cast<double>(tasks));
        const Polynomial part = count(task, thread);
        const std::scoped_lock lock(adding);
        counts.resize(std::max(counts.size(), part.size()));
        for (std::size_t size = 0; size < part.size(); ++size) counts[size] += part[size];
    });
    return without_top_zeros(counts);
}

/// The child that a probe goes on to. `width` is divided by its chance. Early children have far the largest subtrees,
/// so they are drawn more often.
inline std::size_t draw_child(std::size_t children, Random& random, double& width) {
    const auto count = static_cast<double>(children);
    const auto taken = std::min(children - 1, static_cast<std::size_t>(count * std::pow(random.fraction(), 2)));
    width /= std::sqrt((static_cast<double>(taken) + 1) / count) - std::sqrt(static_cast<double>(taken) / count);
    return taken;
}

/// A group that is made at the first need. It only saves time, so one that is too large is done without.
class HelpfulGroup {
public:
    explicit HelpfulGroup(std::function<PermutationGroup()> make) : make_(std::move(make)) {}

    const PermutationGroup& get(const Budget& budget) {
        if (!make_) return group_;
        try {
            PermutationGroup made = std::exchange(make_, nullptr)();
            charge_ = Charge(budget, 3 * bytes_of_group(made.size(), made[0].size()));  // A search copies it twice.
            group_ = std::move(made);
        } catch (const TooLarge&) {
            group_.clear();
        } catch (const Stopped&) {
            budget.check();
        }
        return group_;
    }

private:
    std::function<PermutationGroup()> make_;
    PermutationGroup group_;
    Charge charge_;
};

}  // namespace tabia::detail
