// Tours of whole rectangles in linear time, by base tours and splices, as in the proofs of Schwenk and DeMaio.
//
// The board is cut into tiles, most of them 6 by 6. One tile, the root, has a tour of its own. Each other tile
// hangs from its neighbour on the side of the root: that neighbour's tour has an agreed edge, the hinge, near
// their border, and a path through the whole tile takes the hinge's place. Finitely many kinds of tile occur.
//
// Each cell holds the exclusive or of the codes of its two moves. So a splice is a few flipped bits, and the
// way in to a cell gives the way out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <optional>
#include <tabia/tour/patch.hpp>
#include <tabia/tour/theorems.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

/// The piece whose hinges are used. Any piece that has its moves can be tiled.
enum class Gait { wazir, knight, bishop };

/// How one side of the board is cut: into `before` lengths of `unit`, the root, and `after` more, of which
/// the last takes what is left.
struct Cuts {
    int length = 0;
    int unit = 0;
    int before = 0;
    int root = 0;
    int after = 0;

    /// The root is at least `least` long if the side is, and has `place` near its middle.
    static Cuts around(int length, int place, int unit, int least) {
        const int others = std::max(0, (length - least) / unit);
        const int before = std::clamp((place - (least - unit) / 2) / unit, 0, others);
        return {length, unit, before, length - others * unit, others - before};
    }

    // Parts are numbered from -before to after, so that the root is 0.
    int start(int part) const { return (before + part) * unit + (part > 0 ? root - unit : 0); }
    int size(int part) const { return (part == after ? length : start(part + 1)) - start(part); }
};

class Tiling {
public:
    /// `steps` is sorted and symmetric. With `open_from` the root's tour is a path from there, else a cycle.
    Tiling(const Shape& shape, Gait gait, std::vector<Step> steps, std::optional<Colour> colour,
           std::optional<Cell> open_from)
        : shape_(shape), gait_(gait), steps_(std::move(steps)), colour_(colour), open_from_(open_from) {
        for (const int axis : {0, 1}) {
            const int length = shape[axis];
            const int breadth = shape[1 - axis];
            const int place = open_from ? (*open_from)[axis] : 0;
            cuts_[axis] = gait == Gait::knight && breadth <= 4 ? Cuts::around(length, place, 4, 13)
                                                               : Cuts::around(length, place, 6, 6);
            // Three lines wide, a bishop's tour can be spliced only where its colour ends in the middle line.
            if (const int root = colour == Colour::corner ? 6 : 7; gait == Gait::bishop && breadth == 3)
                cuts_[axis] = {length, 6, 0, length < root + 6 ? length : root, std::max(0, (length - root) / 6)};
        }
    }

    /// Nothing if some tile has no tour. A cycle ends with the move back to its first cell.
    std::optional<CodedWalk> walk(const Budget& budget) const {
        const Patch first = patch({0, 0});
        const Cells& root = remembered_cycle_of(first, budget);
        if (root.empty()) return std::nullopt;
        const std::uint64_t area = volume(shape_);
        const std::uint64_t cells = !colour_ ? area : (area + (colour_ == Colour::corner ? 1 : 0)) / 2;
        budget.require_memory(static_cast<double>(area + cells));
        std::vector<std::uint8_t> turns;
        if (!lay_tiles(turns, budget)) return std::nullopt;

        CodedWalk walk;
        for (const Step& step : steps_) walk.strides.push_back(offset({step[0], step[1]}));
        const std::int64_t corner = offset({cuts_[0].start(0), cuts_[1].start(0)});
        std::size_t code = 0;
        if (open_from_) {
            walk.first = offset(*open_from_);
            code = turns[walk.first];
        } else {
            // Start along an edge that no splice has removed.
            const std::vector<CellPair> hinges = patch({0, 0}).required;
            const auto edge = std::ranges::adjacent_find(root, [&](const Cell& from, const Cell& to) {
                return std::ranges::count(hinges, CellPair{from, to}) +
                           std::ranges::count(hinges, CellPair{to, from}) ==
                       0;
            });
            walk.first = corner + offset(edge[0]);
            code = code_of(edge[0], edge[1]);
        }
        const std::size_t moves = cells - (open_from_ ? 1 : 0);
        const std::size_t last_code = steps_.size() - 1;  // Codes that add up to this are each other's reverse.
        const std::int64_t* const strides = walk.strides.data();
        const std::uint8_t* at = turns.data() + walk.first;
        walk.codes.reserve(moves);
        for (std::size_t done = 0; done < moves; done = walk.codes.size()) {
            budget.check();
            walk.codes.resize(std::min(moves, done + (1 << 16)));
            for (std::uint8_t& move : std::span(walk.codes).subspan(done)) {
                move = static_cast<std::uint8_t>(code);
                at += strides[code];
                code = *at ^ (last_code - code);
            }
        }
        return walk;
    }

private:
    using Part = std::array<int, 2>;
    using Stamp = std::vector<std::pair<std::int64_t, std::uint8_t>>;  ///< Bits to flip, by offset from the corner.

    std::int64_t offset(const Cell& cell) const { return std::int64_t{cell[0]} * shape_[1] + cell[1]; }
    std::uint8_t code_of(const Cell& from, const Cell& to) const {
        const auto step = std::ranges::find(steps_, Step{to[0] - from[0], to[1] - from[1]});
        return static_cast<std::uint8_t>(step - steps_.begin());
    }
    Cell corner_of(const Part& part) const { return {cuts_[0].start(part[0]), cuts_[1].start(part[1])}; }

    /// The hinges of a tile on one of its sides, in the coordinates of the tile `frame`. They lie round the tile
    /// like the sails of a windmill, so that no two meet.
    std::vector<CellPair> hinges(const Part& part, int axis, int sense, const Part& frame) const {
        const int across = 1 - axis;
        const int breadth = cuts_[across].size(part[across]);
        const auto cell = [&](int along, int depth) {
            Cell place = corner_of(part);
            place[axis] += sense > 0 ? cuts_[axis].size(part[axis]) - 1 - depth : depth;
            place[across] += (sense > 0) == (axis == 1) ? along : breadth - 1 - along;
            return place;
        };
        std::vector<CellPair> edges;
        if (gait_ == Gait::wazir) edges = {{cell(0, 0), cell(1, 0)}};
        if (gait_ == Gait::knight) edges = {{cell(0, 0), cell(2, 1)}};
        // Four lines wide, a knight's tour is two strands that meet once, and each needs its own splice.
        if (gait_ == Gait::knight && breadth == 4 && steps_.size() == 8) edges.emplace_back(cell(3, 0), cell(1, 1));
        if (gait_ == Gait::bishop) {
            const int along = colour_of(cell(1, 0)) == colour_ ? 1 : 2;
            edges = {{cell(along, 0), cell(along + 1 < breadth ? along + 1 : along - 1, 1)}};
        }
        const Step back{-corner_of(frame)[0], -corner_of(frame)[1]};
        for (auto& [from, to] : edges) std::tie(from, to) = CellPair{from + back, to + back};
        return edges;
    }

    /// The parent's hinges that this tile replaces. Tiles hang along the rows, from the root's column.
    std::vector<CellPair> replaced_hinges(const Part& part) const {
        if (part == Part{0, 0}) return {};
        const int axis = part[1] != 0 ? 1 : 0;
        const int sense = part[axis] > 0 ? 1 : -1;
        Part parent = part;
        parent[axis] -= sense;
        return hinges(parent, axis, sense, part);
    }

    Patch patch(const Part& part) const {
        const Cell corner = corner_of(part);
        Patch tile{.shape = {cuts_[0].size(part[0]), cuts_[1].size(part[1])}, .steps = steps_};
        if (colour_) tile.colour = colour_of(corner) == colour_ ? Colour::corner : Colour::other;
        if (open_from_ && part == Part{0, 0})
            tile.required.emplace_back(anywhere, *open_from_ + Step{-corner[0], -corner[1]});
        // The rest of the tour is as good as an edge from the end of one hinge to the start of the next.
        const auto replaced = replaced_hinges(part);
        for (std::size_t at = 0; at < replaced.size(); ++at)
            tile.required.emplace_back(replaced[at].second, replaced[(at + 1) % replaced.size()].first);
        for (const int axis : {0, 1})
            for (const int sense : {-1, 1})
                if ((axis == 1 || part[1] == 0) && part[axis] * sense >= 0 &&
                    part[axis] != (sense > 0 ? cuts_[axis].after : -cuts_[axis].before))
                    std::ranges::copy(hinges(part, axis, sense, part), std::back_inserter(tile.required));
        return tile;
    }

    Stamp stamp(const Part& part, const Budget& budget) const {
        const Patch tile = patch(part);
        const Cells& cycle = remembered_cycle_of(tile, budget);
        if (cycle.empty()) return {};
        std::map<std::int64_t, std::uint8_t> flips;
        const auto flip = [&](const Cell& from, const Cell& to) {
            flips[offset(from)] ^= code_of(from, to);
            flips[offset(to)] ^= code_of(to, from);
        };
        for (std::size_t at = 0; at < cycle.size(); ++at) {
            const Cell& from = cycle[at];
            const Cell& to = cycle[(at + 1) % cycle.size()];
            if (from != anywhere && to != anywhere && (contains(tile.shape, from) || contains(tile.shape, to)))
                flip(from, to);
        }
        for (const auto& [from, to] : replaced_hinges(part)) flip(from, to);
        return {flips.begin(), flips.end()};
    }

    bool lay_tiles(std::vector<std::uint8_t>& turns, const Budget& budget) const {
        // Away from the root and the border, a tile is like the one before it.
        const auto kind = [&](int axis, int part) {
            return part == cuts_[axis].after || part == -cuts_[axis].before ? part : std::clamp(part, -2, 2);
        };
        std::map<Part, Stamp> stamps;
        Pulse pulse(budget);
        turns.reserve(volume(shape_));
        for (int row = -cuts_[0].before; row <= cuts_[0].after; ++row) {
            // A tile above the root reaches a little way into the one below it.
            const int rows = std::min(shape_[0], cuts_[0].start(row) + cuts_[0].size(row) + 2);
            turns.resize(offset({rows, 0}));
            for (int column = -cuts_[1].before; column <= cuts_[1].after; ++column, pulse()) {
                Stamp& flips = stamps[{kind(0, row), kind(1, column)}];
                if (flips.empty()) flips = stamp({row, column}, budget);
                if (flips.empty()) return false;
                std::uint8_t* const corner = turns.data() + offset(corner_of({row, column}));
                for (const auto& [place, bits] : flips) corner[place] ^= bits;
            }
        }
        return true;
    }

    Shape shape_;
    Gait gait_;
    std::vector<Step> steps_;
    std::optional<Colour> colour_;
    std::optional<Cell> open_from_;
    std::array<Cuts, 2> cuts_{};
};

}  // namespace tabia::detail::touring
