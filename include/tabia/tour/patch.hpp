// Tours of a small rectangle that must use given edges, some of which lead out of it. They are the pieces
// from which the tours of large and infinite boards are put together, and are found by search, not stored.
#pragma once

#include <algorithm>
#include <compare>
#include <map>
#include <mutex>
#include <optional>
#include <tabia/tour/hamilton.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

using CellPair = std::pair<Cell, Cell>;

/// Stands for the apex: it is a move from every cell.
inline constexpr Cell anywhere{};

struct Patch {
    Shape shape{};
    std::vector<Step> steps{};  ///< With each step, its reverse.
    /// Their ends may lie outside. Those join the tour too, but have no other moves among themselves.
    std::vector<CellPair> required{};
    std::optional<Colour> colour{};

    friend auto operator<=>(const Patch&, const Patch&) = default;
};

/// A cycle that starts by running backwards along the first required edge, if there is one. Empty if a search
/// of fixed length and seed finds none.
inline Cells cycle_of(const Patch& patch, const Budget& budget) {
    std::map<Cell, Vertex> numbers;
    Cells cells;
    const auto number = [&](const Cell& cell) {
        const auto [entry, is_new] = numbers.emplace(cell, static_cast<Vertex>(cells.size()));
        if (is_new) cells.push_back(cell);
        return entry->second;
    };
    for_each_cell(patch.shape, [&](const Cell& cell) {
        if (patch.colour.value_or(colour_of(cell)) == colour_of(cell)) number(cell);
    });
    const auto inside = static_cast<Vertex>(cells.size());
    Circuit circuit;
    for (const auto& [from, to] : patch.required) circuit.required.push_back({number(from), number(to)});
    if (cells.size() < 3) return {};

    std::vector<std::vector<Vertex>> lists(cells.size());
    const auto join = [&](Vertex from, Vertex to) {
        lists[from].push_back(to);
        lists[to].push_back(from);
    };
    for (const auto& [from, to] : circuit.required) join(from, to);
    for (Vertex from = 0; from < inside; ++from) {
        for (const Step& step : patch.steps)
            if (const auto to = numbers.find(cells[from] + step); to != numbers.end()) join(from, to->second);
        if (numbers.contains(anywhere)) join(from, numbers[anywhere]);
    }
    for (auto& list : lists) circuit.neighbours.push_back(list);

    constexpr int turns = 7;
    CycleFinder finder(circuit, budget, 0);
    Ending ending = Ending::paused;
    for (int turn = 0; turn < turns && ending == Ending::paused; ++turn) ending = finder.take_turn();
    if (ending != Ending::found) return {};
    const auto [second, first] = circuit.required.empty() ? std::pair(finder.links()[0][0], 0U) : circuit.required[0];
    Cells cycle;
    for (const Vertex vertex : traced(finder.links(), first, second)) cycle.push_back(cells[vertex]);
    return cycle;
}

/// The same, searched for once in a process. Tilings need few patches, and the same ones on every board.
inline const Cells& remembered_cycle_of(const Patch& patch, const Budget& budget) {
    static std::map<Patch, Cells> known;
    static std::mutex knowing;
    {
        const std::scoped_lock lock(knowing);
        if (const auto found = known.find(patch); found != known.end()) return found->second;
    }
    Cells cycle = cycle_of(patch, budget);
    const std::scoped_lock lock(knowing);
    return known.emplace(patch, std::move(cycle)).first->second;
}

}  // namespace tabia::detail::touring
