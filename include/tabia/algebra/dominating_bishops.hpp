// m non-attacking bishops that dominate n x n, for every m from n to 2n - 2 (Zhao's theorem 3.2.2, whose
// printed construction fails). Bishops are a matching of diagonals to antidiagonals. Those of the middle
// row dominate; an augmenting path adds one bishop and frees no line, so they go on dominating.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <tabia/algebra/rooks.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// Cell (r, c) joins the diagonal r - c + n - 1 to the antidiagonal r + c.
class BishopMatching {
public:
    explicit BishopMatching(int n) : n_(n), antidiagonal_of_(2 * n - 1, -1), diagonal_of_(2 * n - 1, -1) {
        for (int column = 0; column < n; ++column) match(n / 2 - column + n - 1, n / 2 + column);
    }

    /// A breadth-first search from all the free diagonals at once.
    void augment() {
        std::vector<int> reached_from(diagonal_of_.size(), -1);
        std::vector<int> waiting;
        for (int diagonal = 0; diagonal < 2 * n_ - 1; ++diagonal)
            if (antidiagonal_of_[diagonal] < 0) waiting.push_back(diagonal);
        // Each diagonal meets a middle stretch of the antidiagonals of one parity, so only what lies
        // beyond the stretch already seen is new.
        std::array<int, 2> seen_from{n_ + 1, n_ + 1};
        for (std::size_t at = 0; at < waiting.size(); ++at) {
            const int first = std::abs(waiting[at] - (n_ - 1));
            for (int inner = first; inner < std::min(seen_from[first % 2], n_); inner += 2)
                for (const int antidiagonal : {inner, 2 * n_ - 2 - inner}) {
                    if (reached_from[antidiagonal] >= 0) continue;
                    reached_from[antidiagonal] = waiting[at];
                    if (diagonal_of_[antidiagonal] >= 0) {
                        waiting.push_back(diagonal_of_[antidiagonal]);
                        continue;
                    }
                    for (int free = antidiagonal; free >= 0;) free = match(reached_from[free], free);
                    return;
                }
            seen_from[first % 2] = std::min(seen_from[first % 2], first);
        }
    }

    Cells cells() const {
        Cells cells;
        for (int diagonal = 0; diagonal < 2 * n_ - 1; ++diagonal)
            if (const int sum = antidiagonal_of_[diagonal]; sum >= 0)
                cells.push_back({(sum + diagonal - n_ + 1) / 2, (sum - diagonal + n_ - 1) / 2});
        std::ranges::sort(cells);
        return cells;
    }

private:
    /// Returns the diagonal's former partner.
    int match(int diagonal, int antidiagonal) {
        diagonal_of_[antidiagonal] = diagonal;
        return std::exchange(antidiagonal_of_[diagonal], antidiagonal);
    }

    int n_;
    std::vector<int> antidiagonal_of_;
    std::vector<int> diagonal_of_;
};

inline Cells dominating_bishops(int n, int bishops, const Budget& budget) {
    BishopMatching matching(n);
    for (int placed = n; placed < bishops; ++placed) {
        budget.check();
        matching.augment();
    }
    return matching.cells();
}

}  // namespace detail

/// `bishops` goes from n, the fewest that can dominate, to 2n - 2, the most that fit.
inline Cells dominating_bishops(int n, int bishops) {
    detail::require_formula_side(n);
    if (bishops < n || bishops > std::max(n, 2 * n - 2))
        detail::fail("non-attacking bishops that dominate a side of ", n, " number from ", n, " to ",
                     std::max(n, 2 * n - 2), ", not ", bishops);
    return dominating_bishops(n, bishops, detail::Budget());
}

}  // namespace tabia
