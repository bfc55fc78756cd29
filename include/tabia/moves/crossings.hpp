// Which moves of a flat board cannot both be in an uncrossed route: those whose segments have a point in common, unless
// it is only an end of both. All is in integers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/graph/boost.hpp>
#include <tabia/graph/symmetry.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// It runs from the end that comes first in reading order.
struct Segment {
    using Point = std::pair<std::int64_t, std::int64_t>;

    Point first;
    Point last;

    std::int64_t left() const { return std::min(first.second, last.second); }
    std::int64_t right() const { return std::max(first.second, last.second); }

    /// 1 or -1, or 0 for a point on its line.
    int side_of(const Point& point) const {
        const std::int64_t area = (last.first - first.first) * (point.second - first.second) -
                                  (last.second - first.second) * (point.first - first.first);
        return int{area > 0} - int{area < 0};
    }

    bool crosses(const Segment& other) const {
        if (side_of(other.first) == 0 && side_of(other.last) == 0) return first < other.last && other.first < last;
        if (first == other.first || first == other.last || last == other.first || last == other.last) return false;
        return side_of(other.first) != side_of(other.last) && other.side_of(first) != other.side_of(last);
    }
};

/// For each of the arcs, the numbers of those that it crosses.
inline std::vector<std::vector<std::uint32_t>> crossings_of(const MoveGraph& graph, const std::vector<Arc>& arcs,
                                                            const Budget& budget) {
    const Charge for_segments(budget, 100.0 * static_cast<double>(arcs.size()));
    std::vector<Segment> segments;
    std::int64_t widest = 0;
    for (const auto [from, to] : arcs) {
        const Cell first = graph.cell(std::min(from, to));
        const Cell last = graph.cell(std::max(from, to));
        segments.push_back({{first[0], first[1]}, {last[0], last[1]}});
        widest = std::max(widest, segments.back().right() - segments.back().left());
    }
    // Each pair is met from the segment whose box has the earlier corner.
    const auto corner = [&](std::uint32_t arc) {
        return Segment::Point(segments[arc].first.first, segments[arc].left());
    };
    Permutation order = identity_permutation(arcs.size());
    std::ranges::sort(order, {}, corner);

    std::vector<std::vector<std::uint32_t>> crossed(arcs.size());
    Pulse pulse(budget, 1 << 16);
    double pairs = 0;
    for (auto one = order.begin(); one != order.end(); ++one) {
        const Segment& segment = segments[*one];
        for (std::int64_t row = segment.first.first; row <= segment.last.first; ++row)
            for (auto other = std::ranges::lower_bound(one + 1, order.end(),
                                                       Segment::Point(row, segment.left() - widest), {}, corner);
                 other != order.end() && corner(*other) <= Segment::Point(row, segment.right()); ++other) {
                pulse();
                if (!segment.crosses(segments[*other])) continue;
                crossed[*one].push_back(*other);
                crossed[*other].push_back(*one);
                ++pairs;
            }
        budget.require_memory(48 * pairs);
    }
    return crossed;
}

}  // namespace tabia::detail
