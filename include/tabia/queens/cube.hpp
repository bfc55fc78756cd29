// n^2 queens in the n x n x n cube (Zhao, section 1.4.4). Every layer must hold a solution of the
// plane problem, so the cube is stacked from those. Each choice of a layer strikes out, as a bit set,
// the plane solutions that it attacks in each other layer; few survive even one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <tabia/core/budget.hpp>
#include <tabia/queens/rows.hpp>
#include <vector>

namespace tabia::detail {

class CubeStacking {
public:
    static constexpr int largest_side = 14;

    using Visitor = std::function<void(const Cells&)>;

    /// The board is a flat cube, perhaps with holes.
    CubeStacking(const PartialBoard<Grid>& board, const Cells& given, Budget& budget)
        : n_(board.shape()[0]), pulse_(budget, 1 << 20) {
        const RowProblem rows = row_problem(n_queens(n_));
        RowSearch(rows, budget).for_each(RowPosition::empty(n_), [&](const Permutation& columns) {
            planes_.push_back(columns);
        });
        const std::size_t words = (planes_.size() + 63) / 64;
        using_cell_.assign(n_ * n_, PlaneSet(words));
        open_.assign(n_, PlaneSet(words));
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            const std::uint64_t bit = std::uint64_t{1} << plane % 64;
            for (int row = 0; row < n_; ++row) using_cell_[row * n_ + planes_[plane][row]][plane / 64] |= bit;
            for (PlaneSet& layer : open_) layer[plane / 64] |= bit;
        }
        for_each_cell(board.shape(), [&](const Cell& cell) {
            const bool is_beside_given = std::ranges::any_of(
                given, [&](const Cell& queen) { return queen[0] == cell[0] && queen[1] == cell[1] && queen != cell; });
            if (is_beside_given || board.terrain(cell) != Terrain::free) strike_out(open_[cell[0]], cell[1], cell[2]);
        });
    }

    void for_each(const Visitor& visit) {
        Cells queens;
        stack(open_, queens, visit);
    }

private:
    using PlaneSet = std::vector<std::uint64_t>;

    void strike_out(PlaneSet& planes, int row, int column) {
        if (row < 0 || row >= n_ || column < 0 || column >= n_) return;
        pulse_(std::ssize(planes));
        const PlaneSet& struck = using_cell_[row * n_ + column];
        for (std::size_t word = 0; word < planes.size(); ++word) planes[word] &= ~struck[word];
    }

    /// `open` has the choices for each layer that is still empty.
    void stack(const std::vector<PlaneSet>& open, Cells& queens, const Visitor& visit) {
        if (open.empty()) return visit(queens);
        const int layer = n_ - static_cast<int>(open.size());
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            if ((open[0][plane / 64] >> plane % 64 & 1) == 0) continue;
            std::vector<PlaneSet> rest;
            for (int distance = 1; distance < std::ssize(open) && (rest.empty() || std::ranges::max(rest.back()) != 0);
                 ++distance) {
                PlaneSet& planes = rest.emplace_back(open[distance]);
                for (int row = 0; row < n_; ++row)
                    for (const int down : {-distance, 0, distance})
                        for (const int across : {-distance, 0, distance})
                            strike_out(planes, row + down, static_cast<int>(planes_[plane][row]) + across);
            }
            if (!rest.empty() && std::ranges::max(rest.back()) == 0) continue;
            for (int row = 0; row < n_; ++row) queens.push_back({layer, row, static_cast<int>(planes_[plane][row])});
            stack(rest, queens, visit);
            queens.resize(queens.size() - n_);
        }
    }

    int n_;
    Pulse pulse_;
    std::vector<Permutation> planes_;
    std::vector<PlaneSet> using_cell_;
    std::vector<PlaneSet> open_;
};

}  // namespace tabia::detail
