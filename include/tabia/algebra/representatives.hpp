// One solution from each orbit of a group: the one that sorts first. Nothing is stored, so a listing is streamed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tabia/algebra/burnside.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// It gets a solution and the size of its orbit.
template <class Solution>
using OrbitVisitor = std::function<void(const Solution&, std::size_t)>;

class Representatives {
public:
    Representatives(PermutationGroup group, const Budget& budget)
        : group_(std::move(group)), charge_(charge_for(group_, budget)), pulse_(budget, 1 << 16) {
        budget.note_group_order(group_.size());
    }

    /// The size of the orbit of this set of points, if it is the first of that orbit. Otherwise 0.
    std::size_t meet(std::vector<std::uint32_t> points) {
        std::ranges::sort(points);
        std::size_t fixing = 0;
        for (const Permutation& motion : group_) {
            pulse_(std::ssize(points) + 1);
            image_.clear();
            for (const std::uint32_t point : points) image_.push_back(motion[point]);
            if (!points.empty() && std::ranges::min(image_) > points[0]) continue;
            std::ranges::sort(image_);
            if (image_ < points) return 0;
            fixing += image_ == points ? 1 : 0;
        }
        counts_.solutions += group_.size() / fixing;
        ++counts_.orbits;
        return group_.size() / fixing;
    }

    const OrbitCount& counts() const { return counts_; }

private:
    PermutationGroup group_;
    Charge charge_;
    Pulse pulse_;
    std::vector<std::uint32_t> image_;
    OrbitCount counts_;
};

/// `list(visitor)` meets every solution, and `points_of` gives the set on which the group acts.
template <class Solution, class List, class PointsOf>
OrbitCount list_orbits(PermutationGroup group, List list, PointsOf points_of, const OrbitVisitor<Solution>& visit,
                       const Budget& budget) {
    Representatives representatives(std::move(group), budget);
    list([&](const Solution& solution) {
        if (const std::size_t size = representatives.meet(points_of(solution))) visit(solution, size);
    });
    return representatives.counts();
}

}  // namespace tabia::detail
