// The definitions of the verbs for walks and distances.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <tabia/walks/counting.hpp>
#include <tabia/walks/finite.hpp>
#include <tabia/walks/infinite.hpp>
#include <utility>

namespace tabia {
namespace detail {

/// Runs `solve(budget)`, which gives a value, as a verb.
template <class Solve>
auto solved_by(const std::string& method, const Control& control, Solve solve) {
    Budget budget(control);
    return guarded(method, [&] { return budget.solved(solve(budget), method); });
}

/// Adds an entry, if the map then still fits.
template <class Value>
void add_within_memory(std::map<Cell, Value>& map, const Cell& cell, const Value& value, const Budget& budget) {
    if (map.size() % 1024 == 0) {
        budget.check();
        budget.require_memory(128.0 * static_cast<double>(map.size()));
    }
    map.emplace_hint(map.end(), cell, value);
}

TABIA_ENTRY Result<Count> list_walks(const WalkQuestion& question, const std::function<void(const Cells&)>& visit,
                                     const Control& control) {
    return solved_by("search", control, [&](Budget& budget) {
        std::uint64_t listed = 0;
        WalkTable(question, budget).for_each([&](const Cells& walk) {
            ++listed;
            visit(walk);
            return true;
        });
        return Count(listed);
    });
}

}  // namespace detail

TABIA_ENTRY Result<Count> count(const Walks& problem, const Control& control) {
    return detail::solved_by("matrix", control, [&](detail::Budget& budget) {
        Count sum = 0;
        detail::WalkTable(question_of(problem), budget).count_by_end([&](const Cell&, const Count& some) {
            sum += some;
        });
        return sum;
    });
}

TABIA_ENTRY Result<std::map<Cell, Count>> count_by_end(const Walks& problem, const Control& control) {
    return detail::solved_by("matrix", control, [&](detail::Budget& budget) {
        std::map<Cell, Count> counts;
        detail::WalkTable(question_of(problem), budget).count_by_end([&](const Cell& cell, const Count& some) {
            detail::add_within_memory(counts, cell, some, budget);
        });
        return counts;
    });
}

TABIA_ENTRY Result<Cells> find(const Walks& problem, const Control& control) {
    detail::Budget budget(control);
    return detail::guarded("search", [&] {
        Cells first;
        detail::WalkTable(question_of(problem), budget).for_each([&](const Cells& walk) {
            first = walk;
            return false;
        });
        return first.empty() ? Result<Cells>::none("no walk has that many moves and those ends", "search")
                             : Result<Cells>::solved(std::move(first), "search");
    });
}

TABIA_ENTRY Result<DistanceCounts> measure(const Distances& problem, const Control& control) {
    const detail::DistanceQuestion& question = question_of(problem);
    const bool is_infinite = question.ground.infinite() != nullptr;
    if (question.end && !question.start) detail::fail("a distance to a cell needs a start");
    if (is_infinite && !(question.start && (question.end || question.radius)))
        detail::fail("on an infinite board, distances need a start, and an end or a greatest length");
    return detail::solved_by("breadth-first search", control, [&](detail::Budget& budget) {
        const detail::Charge charge(budget, 2.0 * sizeof(Count) * question.radius.value_or(0));
        DistanceCounts counts;
        if (!is_infinite)
            counts = measure_finite(question, budget);
        else if (question.radius)
            for_each_ring(question, budget, [&](int, const auto& cells) { counts.by_size.emplace_back(cells.size()); });
        else
            counts.value = distance_on_infinite_board(question, budget);
        if (question.radius) counts.by_size.resize(*question.radius + std::size_t{1});
        return counts;
    });
}

TABIA_ENTRY Result<std::map<Cell, int>> distance_map(const Distances& problem, const Control& control) {
    const detail::DistanceQuestion& question = question_of(problem);
    const detail::Ground& ground = question.ground;
    if (!question.start) detail::fail("a map of distances needs a start");
    if (ground.infinite() != nullptr && !question.radius)
        detail::fail("on an infinite board, a map of distances needs a greatest length");
    return detail::solved_by("breadth-first search", control, [&](detail::Budget& budget) {
        std::map<Cell, int> map;
        if (ground.infinite() != nullptr) {
            for_each_ring(question, budget, [&](int distance, const auto& cells) {
                for (const auto& [row, column] : cells) {
                    if (std::max(std::abs(row), std::abs(column)) > longest_side)
                        detail::fail<TooLarge>("the map has a coordinate beyond ", longest_side);
                    detail::add_within_memory(map, {static_cast<int>(row), static_cast<int>(column)}, distance, budget);
                }
            });
            return map;
        }
        const MoveGraph& graph = ground.arena().graph(budget);
        const auto all = detail::distances_from(graph, *graph.vertex(*question.start), question.radius, budget);
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            if (all[vertex] != detail::unreached)
                detail::add_within_memory(map, graph.cell(vertex), all[vertex], budget);
        return map;
    });
}

}  // namespace tabia
