// Knight's tours of infinite boards, as functions from the number of a step to its cell.
//
// A plane is cut into tiles of 6 by 6, which are crossed one after another in growing shells; a tile's path
// depends only on where it is entered and left. A strip repeats one tile, which one or two strands cross.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tabia/tour/construction.hpp>
#include <tabia/tour/infinite.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

inline std::vector<Step> knight_steps() { return short_steps(moves_of(knight, {1, 1}), 2); }

/// Rounded down, unlike `/`.
constexpr std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// Which shell an index is in, and how far along, if `before(s)`, about `density` s^2, come before shell s.
template <class Before>
std::pair<int, int> shell_of(std::int64_t index, double density, Before before) {
    auto shell = static_cast<std::int64_t>(std::sqrt(static_cast<double>(index) / density)) + 2;
    while (before(shell) > index) --shell;
    return {static_cast<int>(shell), static_cast<int>(index - before(shell))};
}

// One-way wazir's tours from (0, 0), which give the order of the tiles.

inline Cell quarter_plane_shells(std::int64_t index) {
    const auto [shell, along] = shell_of(index, 1, [](std::int64_t s) { return s * s; });
    const Cell tile{std::min(along, shell), std::min(shell, 2 * shell - along)};
    return shell % 2 == 1 ? tile : Cell{tile[1], tile[0]};
}

inline Cell half_plane_shells(std::int64_t index) {
    const auto [shell, along] = shell_of(index, 2, [](std::int64_t s) { return s * (2 * s - 1); });
    const int column = std::clamp(2 * shell - along, -shell, shell);
    return {std::min({along, shell, 4 * shell - along}), shell % 2 == 1 ? column : -column};
}

inline Cell plane_spiral(std::int64_t index) {
    if (index == 0) return {0, 0};
    const auto [shell, along] = shell_of(index, 4, [](std::int64_t s) { return (2 * s - 1) * (2 * s - 1); });
    Cell tile{shell - 1 - along % (2 * shell), shell};
    for (int turn = 0; turn < along / (2 * shell); ++turn) tile = {-tile[1], tile[0]};
    return tile;
}

/// A two-way tour is two one-way tours of parts of the board, back to back.
inline Cell tile_at(InfiniteBoard::Kind kind, bool two_way, std::int64_t index) {
    using Kind = InfiniteBoard::Kind;
    if (!two_way)
        return index < 0                  ? Cell{0, -1}  // Only to say from which side the first tile is entered.
               : kind == Kind::plane      ? plane_spiral(index)
               : kind == Kind::half_plane ? half_plane_shells(index)
                                          : quarter_plane_shells(index);
    if (kind == Kind::quarter_plane)
        return index < 0 ? Cell{0, static_cast<int>(-1 - index)} : quarter_plane_shells(index) + Step{1, 0};
    const int mirrored_axis = kind == Kind::plane ? 0 : 1;
    Cell tile = (kind == Kind::plane ? half_plane_shells : quarter_plane_shells)(index < 0 ? -1 - index : index);
    if (index < 0) tile[mirrored_axis] = -1 - tile[mirrored_axis];
    return tile;
}

/// A path through the whole rectangle from `entry` to a move before `exit`, which is outside. Or empty.
inline Cells crossing(const Shape& shape, const Cell& entry, const Cell& exit, const Budget& budget) {
    Cells path = cycle_of({shape, knight_steps(), {{entry, exit}}}, budget);
    if (!path.empty()) path.erase(path.begin());
    return path;
}

inline Route plane_route(InfiniteBoard::Kind kind, bool two_way, const Budget& budget) {
    // By the direction of arrival. All are of one colour, as a path through 36 cells demands.
    const std::map<Step, Cell> entries{{{0, 1}, {2, 0}}, {{1, 0}, {0, 2}}, {{0, -1}, {3, 5}}, {{-1, 0}, {5, 3}}};
    std::map<std::pair<Step, Step>, Cells> paths;
    for (const auto& [arrival, entry] : entries)
        for (const auto& [departure, next_entry] : entries) {
            const Cell exit = next_entry + Step{tile_side * departure[0], tile_side * departure[1]};
            paths[{arrival, departure}] = crossing({tile_side, tile_side}, entry, exit, budget);
        }
    return [=](std::int64_t step) {
        constexpr int area = tile_side * tile_side;
        const std::int64_t index = floor_quotient(step, area);
        const Cell before = tile_at(kind, two_way, index - 1);
        const Cell tile = tile_at(kind, two_way, index);
        const Cell after = tile_at(kind, two_way, index + 1);
        const Cells& path =
            paths.at({{tile[0] - before[0], tile[1] - before[1]}, {after[0] - tile[0], after[1] - tile[1]}});
        return path.at(step - index * area) + Step{tile_side * tile[0], tile_side * tile[1]};
    };
}

inline Cell shifted(const Cell& cell, std::int64_t columns) { return cell + Step{0, static_cast<int>(columns)}; }

/// The path again and again, each time so many columns further on.
inline Route repeated(const Cells& path, int columns) {
    return [=](std::int64_t step) {
        const std::int64_t lap = floor_quotient(step, std::ssize(path));
        return shifted(path[step - lap * std::ssize(path)], lap * columns);
    };
}

/// A tour of the half strip in both directions. It turns round in the first tile, and two strands cross each other.
inline Route hairpin(const Shape& shape, const std::array<Cell, 2>& entries, const Budget& budget) {
    const int length = shape[1];
    const CellPair exits{shifted(entries[0], length), shifted(entries[1], length)};
    // The cycle is the second entry, then the first and its strand, the exits, and the other strand backwards.
    const Cells cycle = cycle_of({shape, knight_steps(), {{entries[0], entries[1]}, exits}}, budget);
    if (cycle.empty()) return {};
    const Cells turn = cycle_of({shape, knight_steps(), {exits}}, budget);
    if (turn.empty()) return {};
    const auto exit = std::ranges::find_if(cycle, [&](const Cell& cell) { return !contains(shape, cell); });
    std::array<Cells, 2> strands{Cells(cycle.begin() + 1, exit), Cells{cycle[0]}};
    strands[1].insert(strands[1].end(), cycle.rbegin(), std::make_reverse_iterator(exit + 2));

    // The strands may change places in a tile, so the period is two tiles.
    std::array<Route, 2> rays;
    for (const int ray : {0, 1}) {
        Cells period;
        for (const Cell& cell : strands[ray]) period.push_back(shifted(cell, length));
        for (const Cell& cell : strands[*exit == exits.first ? ray : 1 - ray])
            period.push_back(shifted(cell, 2 * length));
        rays[ray] = repeated(period, 2 * length);
    }
    return [rays, bend = Cells(turn.begin() + 2, turn.end())](std::int64_t step) {
        return step < 0 ? rays[0](-1 - step) : step < std::ssize(bend) ? bend[step] : rays[1](step - std::ssize(bend));
    };
}

/// Tries tiles of several lengths, entered near the top. Null if none serves.
inline Route strip_route(int rows, bool two_strands, const Budget& budget) {
    Cells entries;
    for_each_cell({std::min(rows, 4), 2}, [&](const Cell& cell) { entries.push_back(cell); });
    for (int length = tile_side; length <= longest_strip_tile; length += 2)
        for (const Cell& entry : entries) {
            const Shape shape{rows, length};
            if (!two_strands)
                if (const Cells path = crossing(shape, entry, shifted(entry, length), budget); !path.empty())
                    return repeated(path, length);
            for (const Cell& other : entries)
                if (two_strands && entry < other && colour_of(entry) != colour_of(other))
                    if (Route route = hairpin(shape, {entry, other}, budget)) return route;
        }
    return {};
}

}  // namespace tabia::detail::touring
