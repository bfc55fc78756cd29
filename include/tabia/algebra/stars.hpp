// The point lattice of a board and its coalgebra, after Joni and Rota (Zhao, sections 2.2 and 2.3).
//
// Rows and columns are the forbidden sets. An open set is a union of them, and the star of a cell is
// the union of those through it. The diagonalization of an open set is the sum of its splittings
// into two open sets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <tabia/graph/arena.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <utility>
#include <vector>

namespace tabia {

/// Sets of cells go in and come out sorted.
class PointLattice {
public:
    explicit PointLattice(std::vector<Cells> forbidden_sets) : forbidden_(std::move(forbidden_sets)) {
        for (Cells& set : forbidden_) std::ranges::sort(set);
    }
    /// The lines along each axis of a box. They run through walls, so a wall has a star too.
    explicit PointLattice(const Shape& shape) {
        if (detail::volume(shape) > most_graph_cells)
            detail::fail<TooLarge>("a point lattice takes at most ", most_graph_cells, " cells");
        for (int axis = 0; axis < shape.dimensions(); ++axis)
            detail::for_each_cell(shape, [&](Cell cell) {
                if (cell[axis] != 0) return;
                for (forbidden_.emplace_back(); cell[axis] < shape[axis]; ++cell[axis])
                    forbidden_.back().push_back(cell);
            });
    }

    const std::vector<Cells>& forbidden_sets() const { return forbidden_; }

    /// The largest open set inside `cells`. The meet of two open sets is the interior of their intersection.
    Cells interior(const Cells& cells) const {
        return union_of([&](const Cells& set) { return std::ranges::includes(cells, set); });
    }
    bool is_open(const Cells& cells) const { return interior(cells) == cells; }

    Cells star(const Cells& cells) const {
        return union_of([&](const Cells& set) {
            return std::ranges::any_of(cells, [&](const Cell& cell) { return std::ranges::binary_search(set, cell); });
        });
    }

    /// The open sets inside `cells`, the empty one first.
    std::vector<Cells> open_sets(const Cells& cells) const {
        std::set<Cells> found{Cells{}};
        for (const Cells& set : forbidden_) {
            if (!std::ranges::includes(cells, set)) continue;
            for (const Cells& earlier : std::vector(found.begin(), found.end()))
                found.insert(detail::merged(earlier, set));
            if (found.size() * cells.size() > most_graph_cells)
                detail::fail<TooLarge>("there are too many open sets to list: over ", found.size() / 2);
        }
        return {found.begin(), found.end()};
    }

    /// The terms A1 (x) A2, each with coefficient 1.
    std::vector<std::pair<Cells, Cells>> diagonalization(const Cells& open_set) const {
        if (!is_open(open_set)) detail::fail("only an open set has a diagonalization");
        std::vector<std::pair<Cells, Cells>> terms;
        for (const Cells& part : open_sets(open_set)) {
            Cells rest;
            std::ranges::set_difference(open_set, part, std::back_inserter(rest));
            if (is_open(rest)) terms.emplace_back(part, rest);
        }
        return terms;
    }
    static int counit(const Cells& open_set) { return open_set.empty() ? 1 : 0; }

private:
    template <class Wanted>
    Cells union_of(Wanted wanted) const {
        Cells all;
        for (const Cells& set : forbidden_)
            if (wanted(set)) all = detail::merged(all, set);
        return all;
    }

    std::vector<Cells> forbidden_;
};

/// Zhao's `att`: for each attacked cell, how many of the pieces attack it. Walls stop attacks; pieces do not.
template <Board B, Piece P>
std::map<Cell, int> attack_numbers(const B& board, const P& piece, const Cells& pieces) {
    const detail::Arena arena(board, piece);
    std::map<Cell, int> numbers;
    for (const Cell& from : arena.free_cells(pieces, "the piece on")) {
        std::set<Cell> attacked;
        arena.for_each_attacked(from, [&](const Cell& cell) {
            attacked.insert(cell);
            return true;
        });
        for (const Cell& cell : attacked) ++numbers[cell];
    }
    return numbers;
}

/// Zhao's `oc`: how many of the pieces stand in a region, usually a star.
inline int occupation_number(const Cells& region, const Cells& pieces) {
    return static_cast<int>(
        std::ranges::count_if(pieces, [&](const Cell& cell) { return std::ranges::count(region, cell) > 0; }));
}

}  // namespace tabia
