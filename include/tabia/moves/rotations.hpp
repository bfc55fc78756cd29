// Long paths and cycles by Posa's rotations. A path grows while it can. When it is stuck, its head moves to a cell that
// is already on it, and the part after that cell is turned round, which gives it another head. It proves nothing.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tabia/core/random.hpp>
#include <tabia/moves/route_walker.hpp>
#include <vector>

namespace tabia::detail {

/// For moves that go both ways, and routes that need be neither induced nor uncrossed.
class Rotations {
public:
    Rotations(const RouteMap& map, const Budget& budget)
        : map_(map),
          charge_(budget, 24.0 * static_cast<double>(map.ways.size())),
          pulse_(budget, 1 << 18),
          places_(map.ways.size(), absent) {
        for (Vertex vertex = 0; vertex < map.ways.size(); ++vertex)
            if (map.frame.may_start[vertex] != 0 && !map.ways[vertex].empty()) starts_.push_back(vertex);
    }

    /// The longest route of these sizes that so much work finds, or an empty one.
    Route longest(SizeRange sizes, double work, std::uint64_t seed) {
        Random random(seed);
        Route best;
        for (work_left_ = work; work_left_ > 0 && sizes.least <= sizes.most && !starts_.empty();) {
            for (const Vertex vertex : path_) places_[vertex] = absent;
            path_.clear();
            append(starts_[random.below(starts_.size())]);
            for (std::size_t idle = 0; idle < patience * path_.size() && work_left_ > 0 && sizes.least <= sizes.most;) {
                idle = grow() ? 0 : idle + 1;
                if (idle > 0) keep_if_wanted(sizes, best);
                if (idle > 0) rotate(random);
                if (idle > 0 || std::ssize(path_) >= sizes.most) keep_if_wanted(sizes, best);
            }
        }
        return best;
    }

private:
    static constexpr int absent = -1;
    static constexpr std::size_t patience = 200;  ///< Rotations for each cell, before it starts afresh.

    void spend(std::ptrdiff_t work) {
        work_left_ -= static_cast<double>(work);
        pulse_(work);
    }

    void append(Vertex vertex) {
        places_[vertex] = static_cast<int>(path_.size());
        path_.push_back(vertex);
    }

    /// By Warnsdorff's rule.
    bool grow() {
        std::optional<std::pair<std::ptrdiff_t, Vertex>> best;
        spend(20 + 4 * std::ssize(map_.ways[path_.back()]));
        for (const Vertex next : map_.ways[path_.back()]) {
            if (places_[next] != absent) continue;
            const std::pair ranked(
                std::ranges::count_if(map_.ways[next], [&](Vertex other) { return places_[other] == absent; }), next);
            best = std::min(best.value_or(ranked), ranked);
            spend(std::ssize(map_.ways[next]));
        }
        if (best) append(best->second);
        return best.has_value();
    }

    /// Now and then it turns the whole path, so that the other end moves too.
    void rotate(Random& random) {
        const auto ways = map_.ways[path_.back()];
        const bool turns_all = random.below(16) == 0 && map_.frame.may_start[path_.back()] != 0;
        const int first = turns_all ? 0 : places_[ways[random.below(ways.size())]] + 1;
        std::reverse(path_.begin() + first, path_.end());
        for (int place = first; place < std::ssize(path_); ++place) places_[path_[place]] = place;
        spend(std::ssize(path_) - first);
    }

    void keep_if_wanted(SizeRange& sizes, Route& best) {
        const auto keep = [&](int first, int size) {
            if (!sizes.contains(size)) return;
            best.assign(path_.begin() + first, path_.end());
            spend(size);
            sizes.least = size + 1;
        };
        const auto cells = static_cast<int>(path_.size());
        if (map_.frame.question.is_closed())
            for (const Vertex back : map_.ways[path_.back()]) {
                if (places_[back] != absent) keep(places_[back], cells - places_[back]);
            }
        else if (map_.frame.may_end[path_.back()] != 0)
            keep(0, cells - 1);
    }

    const RouteMap& map_;
    Charge charge_;
    Pulse pulse_;
    double work_left_ = 0;
    std::vector<Vertex> starts_;
    Route path_;
    std::vector<int> places_;
};

}  // namespace tabia::detail
