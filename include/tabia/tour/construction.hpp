// Which tours can be built with no graph: those of a whole rectangle by a piece that has the moves of the
// knight or of the wazir, and those of one colour by a piece that has the bishop's. Moves that do not cross the
// border are the same whatever the edges do, so cylinders and tori are served as well.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <set>
#include <tabia/tour/tiling.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

/// The displacements that the piece can make and reverse, of at most `reach` along each axis. Sorted.
inline std::vector<Step> short_steps(const std::vector<Move>& moves, int reach) {
    std::set<Step> steps;
    for (const auto& [step, range] : moves)
        for (int times = 1; times <= range && times * std::max(std::abs(step[0]), std::abs(step[1])) <= reach; ++times)
            steps.insert({times * step[0], times * step[1]});
    std::vector<Step> both_ways;
    std::ranges::copy_if(steps, std::back_inserter(both_ways), [&](const Step& step) { return steps.contains(-step); });
    return both_ways;
}

/// A bishop's path along a board that is two lines wide, from one end.
inline std::optional<CodedWalk> zigzag(const Shape& shape, Colour colour, const std::optional<Cell>& start,
                                       const Budget& budget) {
    const int axis = shape[0] == 2 ? 1 : 0;
    Cell first{0, 0};
    first[1 - axis] = colour == Colour::corner ? 0 : 1;
    first = start.value_or(first);
    if (first[axis] != 0 && first[axis] != shape[axis] - 1) return std::nullopt;
    const std::int64_t along = (first[axis] == 0 ? 1 : -1) * (axis == 1 ? 1 : shape[1]);
    const std::int64_t across = (first[1 - axis] == 0 ? 1 : -1) * (axis == 1 ? shape[1] : 1);
    CodedWalk walk{static_cast<std::int64_t>(index_of(shape, first)), {along + across, along - across}};
    budget.require_memory(shape[axis]);
    walk.codes.reserve(shape[axis]);
    Pulse pulse(budget, 1 << 20);
    for (int move = 0; move + 1 < shape[axis]; ++move, pulse()) walk.codes.push_back(move % 2 == 0 ? 0 : 1);
    return walk;
}

/// Turns a cycle to begin at `start`, and drops its closing move.
inline CodedWalk cut_open(CodedWalk cycle, std::int64_t start) {
    auto move = cycle.codes.begin();
    while (cycle.first != start) cycle.first += cycle.strides[*move++];
    std::ranges::rotate(cycle.codes, move);
    cycle.codes.pop_back();
    return cycle;
}

/// Nothing if no construction applies, which proves nothing.
inline std::optional<Tour> constructed(const Tours& problem, const Budget& budget) {
    const Arena& arena = arena_of(problem);
    if (!is_rectangle(arena) || problem.symmetry() || is_steered(problem)) return std::nullopt;
    const Shape& shape = arena.shape();
    const auto [narrow, wide] = std::minmax({shape[0], shape[1]});
    const auto colour = arena.grid()->colour();
    const int reach = colour ? 4 : 2;
    std::vector<Step> steps = short_steps(arena.origin()->moves, reach);
    const auto has_moves_of = [&](const ChessPiece& piece) {
        return std::ranges::includes(steps, short_steps(moves_of(piece, shape), reach));
    };
    const Gait gait = colour ? Gait::bishop : has_moves_of(wazir) ? Gait::wazir : Gait::knight;
    if (narrow < (gait == Gait::knight ? 3 : 2) || (gait != Gait::wazir && !has_moves_of(colour ? bishop : knight)))
        return std::nullopt;

    const auto finished = [&](std::optional<CodedWalk> walk) {
        return walk ? std::optional(Tour(shape, *std::move(walk))) : std::nullopt;
    };
    if (colour && narrow == 2) {
        if (problem.is_closed() && wide > 2) return std::nullopt;
        return finished(zigzag(shape, *colour, problem.start(), budget));
    }
    const bool alternates = std::ranges::all_of(steps, [](const Step& step) { return (step[0] + step[1]) % 2 != 0; });
    const bool unbalanced = alternates && volume(shape) % 2 == 1;
    const bool lone_knight = gait == Gait::knight && steps.size() == 8;
    if (!unbalanced && !(lone_knight && !against_closed_knight(narrow, wide).empty()))
        if (auto cycle = Tiling(shape, gait, steps, colour, std::nullopt).walk(budget)) {
            const std::int64_t start =
                problem.start() ? static_cast<std::int64_t>(index_of(shape, *problem.start())) : cycle->first;
            return finished(cut_open(*std::move(cycle), start));
        }
    const Cell start = problem.start().value_or(Cell{0, colour == Colour::other ? 1 : 0});
    if (problem.is_closed() || (unbalanced && colour_of(start) == Colour::other) || (colour && wide > 3))
        return std::nullopt;
    return finished(Tiling(shape, gait, std::move(steps), colour, start).walk(budget));
}

}  // namespace tabia::detail::touring
