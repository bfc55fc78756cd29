// Exact completion of a board with holes and given queens. It branches on the row or column with the
// fewest free cells, in random order, and starts again with twice the patience whenever it runs out.
// An unlucky early choice is thus soon undone, and a run that ends within its patience is a proof.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/queens/problem.hpp>
#include <vector>

namespace tabia::detail {

class Completion {
public:
    static constexpr int largest_side = 10'000;

    Completion(const Queens& problem, const Budget& budget)
        : problem_(&problem),
          n_(problem.size()),
          diagonals_(problem),
          random_(budget.control().seed),
          pulse_(budget, 1 << 20) {
        if (n_ > largest_side)
            throw Stopped{text("no construction applies, and the exact search takes a side of at most ", largest_side)};
        if (problem.symmetry()) motion_.emplace(problem.board().shape(), *problem.symmetry());
        taken_.resize(2 * n_ + diagonals_.count());
        choices_.assign(2 * n_, 0);
        budget.require_memory(1.0 * n_ * n_ / 8);
        holes_.resize(std::size_t{1} * n_ * n_);
        for (int row = 0; row < n_; ++row)
            for (int column = 0; column < n_; ++column) {
                pulse_();
                holes_[row * n_ + column] =
                    !problem.board().is_whole() && problem.board().terrain({row, column}) != Terrain::free;
                count_cell(row, column, 1);
            }
    }

    /// Nothing if there is no solution.
    std::optional<Permutation> solve() {
        for (const Cell& cell : problem_->given())
            if (std::ranges::count(queens_, cell) == 0 && !place_orbit(cell)) return std::nullopt;
        for (std::int64_t patience = 4 * n_;; patience *= 2) {
            patience_ = patience;
            if (extend()) break;
            if (patience_ > 0) return std::nullopt;
        }
        Permutation columns(n_);
        for (const Cell& queen : queens_) columns[queen[0]] = queen[1];
        return columns;
    }

private:
    /// Rows come first among the lines, then columns, then diagonals.
    std::array<std::size_t, 4> lines_through(int row, int column) const {
        const auto [one, other] = diagonals_.through(row, column);
        return {std::size_t{0} + row, std::size_t{0} + n_ + column, 2 * n_ + one, 2 * n_ + other};
    }

    bool is_free(int row, int column) const {
        return std::ranges::none_of(lines_through(row, column), [&](std::size_t line) { return taken_[line] != 0; }) &&
               !holes_[row * n_ + column];
    }

    void count_cell(int row, int column, int change) {
        if (!is_free(row, column)) return;
        choices_[row] += change;
        choices_[n_ + column] += change;
    }

    void count_line(std::size_t line, int change) {
        const auto number = static_cast<int>(line);
        pulse_(n_);
        for (int along = 0; along < n_; ++along) {
            if (number < n_)
                count_cell(number, along, change);
            else if (taken_[along] != 0)
                continue;
            else if (number < 2 * n_)
                count_cell(along, number - n_, change);
            else
                for (const int column : diagonals_.columns_on(number - 2 * n_, along))
                    if (column >= 0 && column < n_) count_cell(along, column, change);
        }
    }

    /// Places a queen and its images under the symmetry, as far as they fit.
    bool place_orbit(const Cell& first) {
        Cell cell = first;
        do {
            if (!is_free(cell[0], cell[1])) return false;
            for (const std::size_t line : lines_through(cell[0], cell[1])) {
                count_line(line, -1);
                taken_[line] = 1;
            }
            queens_.push_back(cell);
        } while (motion_ && (cell = (*motion_)(cell)) != first);
        return true;
    }

    void take_back_to(std::size_t queens) {
        for (; queens_.size() > queens; queens_.pop_back())
            for (const std::size_t line : lines_through(queens_.back()[0], queens_.back()[1])) {
                taken_[line] = 0;
                count_line(line, 1);
            }
    }

    bool extend() {
        const std::size_t placed = queens_.size();
        if (std::ssize(queens_) == n_) return true;
        int line = -1;
        for (int other = 0; other < 2 * n_; ++other)
            if (taken_[other] == 0 && (line < 0 || choices_[other] < choices_[line])) line = other;
        const auto cell_at = [&](int along) { return line < n_ ? Cell{line, along} : Cell{along, line - n_}; };
        // A random start and a stride coprime to n visit the line in a scattered order, with no list to keep.
        int stride = 1 + random_.below(n_);
        while (std::gcd(stride, n_) != 1) ++stride;
        for (int left = n_, along = random_.below(n_); left > 0; --left, along = (along + stride) % n_) {
            if (place_orbit(cell_at(along)) && --patience_ > 0 && extend()) return true;
            take_back_to(placed);
            if (patience_ <= 0) break;
        }
        return false;
    }

    const Queens* problem_;
    int n_;
    Diagonals diagonals_;
    Random random_;
    Pulse pulse_;
    std::optional<Motion> motion_;
    std::vector<char> taken_;
    std::vector<int> choices_;  ///< The free cells of each row and column.
    std::vector<bool> holes_;
    Cells queens_;
    std::int64_t patience_ = 0;
};

}  // namespace tabia::detail
