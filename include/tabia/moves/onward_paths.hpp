// Where no moves lead back to a cell, as for lattice paths, every walk is a path. So the paths to a cell are the sum of
// those to the cells before it. The same holds for shortest paths, each of whose moves leads further from the start.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/moves/task.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class OnwardPaths {
public:
    static constexpr SetMethod kind = SetMethod::formula;

    explicit OnwardPaths(MoveTask& task) : task_(&task) {}

    std::optional<Count> count(const Ask& ask) {
        const auto counts = counted(ask, !ask.goal.sizes.is_all());
        return counts ? std::optional(sum_of(*counts)) : std::nullopt;
    }
    std::optional<Polynomial> count_by_size(const Ask& ask) { return counted(ask, true); }

private:
    /// Unless `by_size`, only the sum means anything.
    std::optional<Polynomial> counted(const Ask& ask, bool by_size) {
        const MoveQuestion& question = task_->question();
        if (!task_->is_classic(ask) || question.is_closed() || ask.is_beaten(task_->price_of_model() / 4) ||
            question.induced || question.uncrossed)
            return std::nullopt;
        const MoveFrame& frame = task_->frame();
        const Budget& budget = *task_->budget;
        AdjacencyLists ways = frame.ways(budget);
        if (auto outward = shortest_ways(ways, ask.goal.sizes.most))
            ways = *std::move(outward);
        else if (!frame.is_oriented)
            return std::nullopt;
        const Charge charge(budget, ways.bytes() + 32.0 * static_cast<double>(ways.size()));
        const std::vector<Vertex> order = onward_order(ways);
        if (order.size() < ways.size()) return std::nullopt;

        const std::size_t shift = by_size ? 1 : 0;
        const std::size_t terms = by_size ? ask.goal.sizes.most + std::size_t{1} : 1;
        Pulse pulse(budget);
        double bytes = 0;
        const auto add = [&](const Polynomial& term, std::size_t degree, Polynomial& sum) {
            bytes -= bytes_of(sum);
            sum.resize(std::clamp(term.empty() ? 0 : term.size() + degree, sum.size(), terms));
            for (std::size_t at = 0; at < term.size() && at + degree < terms; ++at) sum[at + degree] += term[at];
            budget.require_memory(2 * (bytes += bytes_of(sum)));
            pulse(std::ssize(term) + 1);
        };
        Polynomial counts;
        std::vector<Polynomial> arriving(ways.size());
        for (const Vertex vertex : order) {
            if (frame.may_end[vertex] != 0) add(arriving[vertex], 0, counts);
            if (frame.may_start[vertex] != 0) add({1}, 0, arriving[vertex]);
            for (const Vertex next : ways[vertex]) add(arriving[vertex], shift, arriving[next]);
            bytes -= bytes_of(std::exchange(arriving[vertex], {}));
        }
        std::fill_n(counts.begin(), std::min<std::ptrdiff_t>(ask.goal.sizes.least, std::ssize(counts)), 0);
        return without_top_zeros(counts);
    }

    /// The moves that lead away from the starts, unless some end is nearer than `most` moves.
    std::optional<AdjacencyLists> shortest_ways(const AdjacencyLists& ways, int most) {
        const MoveFrame& frame = task_->frame();
        Pulse pulse(*task_->budget, 1 << 16);
        std::vector<int> distances(ways.size(), SizeRange::endless);
        std::vector<Vertex> reached;
        for (Vertex vertex = 0; vertex < ways.size(); ++vertex)
            if (frame.may_start[vertex] != 0) distances[reached.emplace_back(vertex)] = 0;
        for (std::size_t at = 0; at < reached.size() && distances[reached[at]] < most; ++at) {
            if (frame.may_end[reached[at]] != 0) return std::nullopt;
            for (const Vertex next : ways[reached[at]])
                if (pulse(); distances[next] == SizeRange::endless)
                    distances[reached.emplace_back(next)] = distances[reached[at]] + 1;
        }
        AdjacencyLists outward;
        for (Vertex vertex = 0; vertex < ways.size(); ++vertex) {
            std::vector<Vertex> list(ways[vertex].begin(), ways[vertex].end());
            std::erase_if(list, [&](Vertex next) { return distances[next] != distances[vertex] + 1; });
            outward.push_back(list);
            pulse(std::ssize(ways[vertex]) + 1);
        }
        return outward;
    }

    /// Each vertex after all that lead to it. If there is a cycle, some are left out.
    static std::vector<Vertex> onward_order(const AdjacencyLists& ways) {
        std::vector<Vertex> waits(ways.size());
        for (Vertex vertex = 0; vertex < ways.size(); ++vertex)
            for (const Vertex next : ways[vertex]) ++waits[next];
        std::vector<Vertex> order;
        for (Vertex vertex = 0; vertex < ways.size(); ++vertex)
            if (waits[vertex] == 0) order.push_back(vertex);
        for (std::size_t at = 0; at < order.size(); ++at)
            for (const Vertex next : ways[order[at]])
                if (--waits[next] == 0) order.push_back(next);
        return order;
    }

    MoveTask* task_;
};

}  // namespace tabia::detail
