// What a walk along routes is for: to count them, to list them, or to find the best. See route_walker.hpp.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <mutex>
#include <optional>
#include <span>
#include <tabia/method/solver.hpp>
#include <tabia/moves/route_walker.hpp>
#include <vector>

namespace tabia::detail {

/// It passes each solution to a function, or without one only walks.
struct RouteVisitor {
    SizeRange wanted{};
    std::function<void(const Route&, Vertex)> visit{};

    SizeRange sizes() const { return wanted; }
    static void arrive(const Route& /*route*/) {}
    static bool admits(const Route& /*route*/, Vertex /*next*/) { return true; }
    void meet(const Route& route, Vertex last, int /*size*/) const {
        if (visit) visit(route, last);
    }
};

/// Weights by size, and then by how many times the walks meet each route.
class RouteSums {
public:
    void add(int size, int times, Uint128 weight) {
        if (std::ssize(sums_) <= size) sums_.resize(size + 1);
        if (std::ssize(sums_[size]) <= times) sums_[size].resize(times + 1);
        sums_[size][times] += weight;
    }
    void add(const RouteSums& other) {
        for (int size = 0; size < std::ssize(other.sums_); ++size)
            for (int times = 1; times < std::ssize(other.sums_[size]); ++times)
                add(size, times, other.sums_[size][times]);
    }

    Polynomial counts() const {
        Polynomial counts(sums_.size());
        for (std::size_t size = 0; size < sums_.size(); ++size)
            for (std::size_t times = 1; times < sums_[size].size(); ++times) counts[size] += sums_[size][times] / times;
        return without_top_zeros(counts);
    }

private:
    std::vector<std::vector<Uint128>> sums_;
};

/// A cycle is met from each of its cells in the orbit of the root. A route is met in both directions, if they are one
/// and its ends allow it.
struct RouteTally {
    const MoveFrame& frame;
    std::span<const Vertex> orbits;
    SizeRange wanted;
    RouteSums& sums;
    std::uint64_t weight;
    std::vector<int> roots{};  ///< On the route so far, after each move.

    SizeRange sizes() const { return wanted; }
    void arrive(const Route& route) {
        roots.resize(route.size());
        roots.back() = roots_with(route, route.size() - 1, route.back());
    }
    static bool admits(const Route& /*route*/, Vertex /*next*/) { return true; }
    void meet(const Route& route, Vertex last, int size) {
        const int directions = !frame.is_oriented && frame.has_ends(last, route[0]) ? 2 : 1;
        sums.add(size, directions * (frame.question.is_closed() ? roots_with(route, route.size(), last) : 1), weight);
    }

    int roots_with(const Route& route, std::size_t before, Vertex next) const {
        return (before > 0 ? roots[before - 1] : 0) + (orbits[next] == route[0] ? 1 : 0);
    }
};

/// A shape is a route up to shifts. One that spans h rows and w columns fits on an R x C board in (R - h + 1) (C - w +
/// 1) places.
struct ShapeTally {
    struct Span {
        int top;
        int bottom;
        int left;
        int right;
    };

    const MoveFrame& frame;
    std::span<const Span> cells;  ///< That of each vertex alone.
    Shape board;
    SizeRange wanted;
    RouteSums& sums;
    std::uint64_t weight;
    std::vector<Span> spans{};  ///< Of the route so far, after each move.
    std::uint64_t places = 0;   ///< Of the shape that was last admitted.

    SizeRange sizes() const { return wanted; }
    void arrive(const Route& route) {
        spans.resize(route.size());
        spans.back() = route.size() == 1 ? cells[route[0]] : joined(spans[route.size() - 2], cells[route.back()]);
    }
    bool admits(const Route& /*route*/, Vertex next) {
        const auto [top, bottom, left, right] = joined(spans.back(), cells[next]);
        places = std::uint64_t{1} * std::max(board[0] - (bottom - top), 0) * std::max(board[1] - (right - left), 0);
        return places > 0;
    }
    void meet(const Route& /*route*/, Vertex /*last*/, int size) {
        sums.add(size, (frame.is_oriented ? 1 : 2) * (frame.question.is_closed() ? size : 1), Uint128{weight} * places);
    }

    static Span joined(const Span& one, const Span& other) {
        return {std::min(one.top, other.top), std::max(one.bottom, other.bottom), std::min(one.left, other.left),
                std::max(one.right, other.right)};
    }
};

/// The best route that numbered tasks have found. Of equals the earliest task's wins, whatever the threads.
class BestRoute {
public:
    /// Without a measure all routes are equal. Only those above a merit that is `known` are of interest.
    BestRoute(SizeRange sizes, std::optional<Measure> measure, std::optional<std::int64_t> known)
        : sizes_(sizes), measure_(measure), record_(known ? *known * tasks : no_record) {}

    SizeRange sizes_for(std::uint64_t task) const {
        const std::int64_t record = record_.load(std::memory_order_relaxed);
        if (record == no_record) return sizes_;
        const std::int64_t needed = ((record + static_cast<std::int64_t>(task) + 1) >> 32) + 1;
        if (!measure_) return needed > 0 ? SizeRange{1, 0} : sizes_;
        return with_merit({sizes_}, *measure_, needed).sizes;
    }

    void offer(std::uint64_t task, const Route& route, Vertex last, int size) {
        const std::int64_t merit = !measure_ ? 0 : measure_ == Measure::most ? size : -size;
        const std::scoped_lock lock(mutex_);
        if (const std::int64_t record = merit * tasks - static_cast<std::int64_t>(task) - 1; record > record_) {
            record_ = record;
            found = {route, merit};
            found.solution->push_back(last);
        }
    }

    Found<Route> found;

private:
    static constexpr std::int64_t tasks = std::int64_t{1} << 32;
    static constexpr std::int64_t no_record = std::numeric_limits<std::int64_t>::min();

    SizeRange sizes_;
    std::optional<Measure> measure_;
    std::atomic<std::int64_t> record_;  ///< The merit, and then the task.
    std::mutex mutex_;
};

/// It wants nothing more once the walker's work has reached a limit.
struct RouteSeeker {
    BestRoute& best;
    std::uint64_t task;
    const RouteWalker& walker;
    double limit = endless_work;

    bool is_spent() const { return static_cast<double>(walker.work()) > limit; }
    SizeRange sizes() const { return is_spent() ? SizeRange{1, 0} : best.sizes_for(task); }
    static void arrive(const Route& /*route*/) {}
    static bool admits(const Route& /*route*/, Vertex /*next*/) { return true; }
    void meet(const Route& route, Vertex last, int size) const { best.offer(task, route, last, size); }
};

}  // namespace tabia::detail
