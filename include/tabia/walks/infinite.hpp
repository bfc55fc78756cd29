// Distances on an infinite board, by breadth-first search over the cells themselves.
//
// Two facts keep a search for one cell finite. Let no leap change a coordinate by more than r.
// - On the plane the leaps of a walk may come in any order, and by Steinitz's lemma some order keeps within 4 r of the
//   segment between its ends.
// - On a strip of m rows, a walk that goes more than (m r)^2 + r columns beyond its ends passes two columns in the same
//   way both out and back, and is shorter without what lies between them.
// On a half or quarter plane, the search ends if the plane has no walk, or if either end can reach only finitely many
// cells. Otherwise it goes on until it finds one, or meets a limit.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <optional>
#include <tabia/core/random.hpp>
#include <tabia/walks/distances.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tabia::detail {

/// The cells at one distance after another.
class Ripple {
public:
    using Point = std::pair<std::int64_t, std::int64_t>;
    using Region = std::function<bool(const Point&)>;

    /// It follows the leaps forwards if `sense` is 1, and backwards if it is -1.
    Ripple(const Cell& centre, const std::vector<Move>& leaps, int sense, Region region, Budget& budget)
        : region_(std::move(region)),
          pulse_(budget, 1 << 14),
          front_(1, {centre[0], centre[1]}, &budget),
          tiles_(&budget) {
        for (const Move& leap : leaps) leaps_.emplace_back(sense * leap.step[0], sense * leap.step[1]);
        mark(front_[0]);
    }

    const std::pmr::vector<Point>& front() const { return front_; }
    bool has_reached(const Point& point) const {
        const auto tile = tiles_.find(tile_of(point));
        return tile != tiles_.end() && (tile->second & bit_of(point)) != 0;
    }

    void spread() {
        std::pmr::vector<Point> next(front_.get_allocator());
        for (const auto& [row, column] : front_)
            for (const auto& [down, along] : leaps_) {
                pulse_();
                if (const Point point(row + down, column + along); region_(point) && mark(point)) next.push_back(point);
            }
        front_.swap(next);
    }

private:
    struct Hash {
        std::size_t operator()(const Point& point) const { return scrambled(scrambled(point.first) + point.second); }
    };

    // The cells that have been reached are bits, in tiles of 8 by 8.
    static Point tile_of(const Point& point) { return {point.first >> 3, point.second >> 3}; }
    static std::uint64_t bit_of(const Point& point) {
        return std::uint64_t{1} << (8 * (point.first & 7) + (point.second & 7));
    }

    /// Returns whether it is new.
    bool mark(const Point& point) {
        std::uint64_t& tile = tiles_[tile_of(point)];
        return (std::exchange(tile, tile | bit_of(point)) & bit_of(point)) == 0;
    }

    std::vector<Point> leaps_;
    Region region_;
    Pulse pulse_;
    std::pmr::vector<Point> front_;
    std::pmr::unordered_map<Point, std::uint64_t, Hash> tiles_;
};

inline Ripple::Region region_of(const InfiniteBoard& board) {
    return [board](const Ripple::Point& point) {
        const auto clamped = [](std::int64_t place) {
            return static_cast<int>(std::clamp<std::int64_t>(place, -1, InfiniteBoard::most_rows));
        };
        return board.contains({clamped(point.first), clamped(point.second)});
    };
}

/// Calls `visit(distance, cells)` for each distance within the radius at which there are any.
inline void for_each_ring(const DistanceQuestion& question, Budget& budget,
                          const std::function<void(int, const std::pmr::vector<Ripple::Point>&)>& visit) {
    Ripple ripple(*question.start, question.ground.leaps(), 1, region_of(*question.ground.infinite()), budget);
    for (int distance = 0; !ripple.front().empty(); ripple.spread()) {
        visit(distance, ripple.front());
        if (distance++ == *question.radius) return;
    }
}

/// Ripples spread from both ends until they touch.
inline std::optional<std::int64_t> distance_within(const Ripple::Region& region, const DistanceQuestion& question,
                                                   Budget& budget) {
    std::array ripples{Ripple(*question.start, question.ground.leaps(), 1, region, budget),
                       Ripple(*question.end, question.ground.leaps(), -1, region, budget)};
    for (std::int64_t distance = 0;; ++distance) {
        const Ripple& latest = ripples[distance % 2];
        Ripple& other = ripples[1 - distance % 2];
        if (latest.front().empty()) return std::nullopt;
        if (std::ranges::any_of(latest.front(), [&](const Ripple::Point& point) { return other.has_reached(point); }))
            return distance;
        other.spread();
    }
}

inline std::optional<std::int64_t> distance_on_infinite_board(const DistanceQuestion& question, Budget& budget) {
    const InfiniteBoard& board = *question.ground.infinite();
    const Cell& start = *question.start;
    const Cell& end = *question.end;
    const std::int64_t reach = reach_of(question.ground.leaps());
    const auto is_between = [&](std::int64_t place, int axis, double margin) {
        return std::abs(2 * static_cast<double>(place) - start[axis] - end[axis]) <=
               std::abs(1.0 * end[axis] - start[axis]) + 2 * margin;
    };
    const auto is_near_segment = [&](const Ripple::Point& point) {
        const double down = 1.0 * end[0] - start[0];
        const double along = 1.0 * end[1] - start[1];
        const double area =
            static_cast<double>(point.first - start[0]) * along - static_cast<double>(point.second - start[1]) * down;
        const auto margin = static_cast<double>(4 * reach + 1);  // The 1 is for rounding.
        return is_between(point.first, 0, margin) && is_between(point.second, 1, margin) &&
               std::abs(area) <= margin * (std::abs(down) + std::abs(along));
    };
    const auto on_plane = distance_within(is_near_segment, question, budget);
    if (!on_plane || board == plane) return on_plane;
    const Ripple::Region is_on_board = region_of(board);
    const auto direct = [&](const Ripple::Point& point) { return is_on_board(point) && is_near_segment(point); };
    if (distance_within(direct, question, budget) == on_plane) return on_plane;
    const double farthest = std::pow(static_cast<double>(board.rows() * reach), 2) + static_cast<double>(reach);
    return distance_within(
        [&](const Ripple::Point& point) {
            return is_on_board(point) && (!board.is_strip() || is_between(point.second, 1, farthest));
        },
        question, budget);
}

}  // namespace tabia::detail
