// Sosic and Gu's local search (Zhao, section 1.3.1), which takes linear time. The columns are kept a
// permutation. Rows are filled in order, each with a random unused column on two free diagonals; the
// few rows left over are then mended by swapping with a random earlier row.
//
// Only queens that clash with none are recorded, so a diagonal needs one bit and a queen under five
// bytes. The first phase draws its random places in advance and prefetches them.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/queens/problem.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class LocalQueens {
public:
    /// The `fixed` queens are taken as they are, even if they share a line.
    LocalQueens(const Queens& problem, Cells fixed, const Budget& budget)
        : board_(&problem.board()),
          has_holes_(!problem.board().is_whole()),
          diagonals_(problem),
          fixed_(std::move(fixed)),
          random_(budget.control().seed),
          pulse_(budget, 1 << 18) {
        const auto n = static_cast<std::uint32_t>(problem.size());
        budget.require_memory((fixed_.empty() ? 4.7 : 12.7) * n);
        std::vector<bool> row_is_taken(fixed_.empty() ? 0 : n);
        std::vector<bool> column_is_taken(row_is_taken);
        for (const Cell& cell : fixed_) row_is_taken[cell[0]] = column_is_taken[cell[1]] = true;
        columns_.reserve(n);
        for (std::uint32_t line = 0; line < n; ++line) {
            pulse_();
            if (!fixed_.empty() && !row_is_taken[line]) rows_.push_back(line);
            if (fixed_.empty() || !column_is_taken[line]) columns_.push_back(line);
        }
    }

    /// Whether one of so many fresh starts filled every open row.
    bool solve(int starts) {
        for (; starts > 0; --starts) {
            taken_.assign(diagonals_.count() / 64 + 1, 0);
            for (const Cell& cell : fixed_)
                for (const std::size_t diagonal : diagonals_.through(cell[0], cell[1]))
                    taken_[diagonal / 64] |= std::uint64_t{1} << diagonal % 64;
            std::size_t filled = fill_greedily();
            while (filled < columns_.size() && mend(filled)) ++filled;
            if (filled == columns_.size()) return true;
        }
        return false;
    }

    /// The column of each row. A row with several fixed queens shows one of them.
    Permutation take_solution() && {
        if (fixed_.empty()) return std::move(columns_);
        Permutation all(board_->shape()[0]);
        for (const Cell& cell : fixed_) all[cell[0]] = cell[1];
        for (std::size_t place = 0; place < rows_.size(); ++place) all[rows_[place]] = columns_[place];
        return all;
    }

private:
    std::uint32_t row_at(std::size_t place) const {
        return fixed_.empty() ? static_cast<std::uint32_t>(place) : rows_[place];
    }

    bool fits(std::size_t place, std::uint32_t column) const {
        const auto [one, other] = diagonals_.through(row_at(place), column);
        const bool is_free = ((taken_[one / 64] >> one % 64 | taken_[other / 64] >> other % 64) & 1) == 0;
        return has_holes_ ? is_free && board_->terrain({static_cast<int>(row_at(place)), static_cast<int>(column)}) ==
                                           Terrain::free
                          : is_free;
    }

    void toggle(std::size_t place, std::uint32_t column, bool really = true) {
        for (const std::size_t diagonal : diagonals_.through(row_at(place), column))
            taken_[diagonal / 64] ^= std::uint64_t{really} << diagonal % 64;
    }

    std::size_t fill_greedily() {
        constexpr std::size_t ahead = 32;
        const std::size_t size = columns_.size();
        std::array<std::size_t, ahead> drawn{};
        std::size_t filled = 0;
        // About 3.08 n tries fill all but some dozens of rows.
        for (std::size_t tries = 0; filled < size && tries < size * 31 / 10 + ahead + 64; ++tries) {
            pulse_();
            const std::size_t from = std::exchange(drawn[tries % ahead], filled + random_.below(size - filled));
            __builtin_prefetch(&columns_[drawn[tries % ahead]]);
            for (const std::size_t diagonal :
                 diagonals_.through(row_at(filled), columns_[drawn[(tries + ahead / 2) % ahead]]))
                __builtin_prefetch(&taken_[diagonal / 64]);
            if (from < filled || tries < ahead) continue;
            // No branch on the outcome, which is a toss-up: a refused column is swapped forward all the same.
            std::swap(columns_[filled], columns_[from]);
            const bool accepted = fits(filled, columns_[filled]);
            toggle(filled, columns_[filled], accepted);
            filled += accepted ? 1 : 0;
        }
        return filled;
    }

    /// Fills one more row, giving its unused column to an earlier row if need be.
    bool mend(std::size_t place) {
        for (std::size_t tries = std::min<std::size_t>(20 * columns_.size(), 50'000); tries > 0; --tries) {
            pulse_(16);
            std::swap(columns_[place], columns_[place + random_.below(columns_.size() - place)]);
            const std::size_t other = random_.below(place + 1);
            if (other == place) {
                if (!fits(place, columns_[place])) continue;
                toggle(place, columns_[place]);
                return true;
            }
            toggle(other, columns_[other]);
            const bool moves = fits(other, columns_[place]);
            if (moves) std::swap(columns_[place], columns_[other]);  // Even if this row stays open: a step sideways.
            toggle(other, columns_[other]);
            if (moves && fits(place, columns_[place])) {
                toggle(place, columns_[place]);
                return true;
            }
        }
        return false;
    }

    const PartialBoard<Grid>* board_;
    bool has_holes_;
    Diagonals diagonals_;
    Cells fixed_;
    Random random_;
    Pulse pulse_;
    std::vector<std::uint32_t> rows_;  ///< The open rows, unless all are.
    Permutation columns_;
    std::vector<std::uint64_t> taken_;
};

}  // namespace tabia::detail
