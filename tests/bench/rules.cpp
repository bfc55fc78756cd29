// Questions with rules, beside backtrackers written for the job. Each peer is a command for the board of side {} on one
// thread: `two-per-line` counts the ways to put 2n queens with at most two on a line, and `attack-one` finds the most
// queens that each attack at most one.
#include <array>
#include <bit>
#include <cstdint>
#include <tabia/domination.hpp>
#include <tabia/placement.hpp>

#include "../../examples/costas.hpp"
#include "bench.hpp"

namespace {

/// Row by row, with a mask of the differences that each distance between rows has had.
class CostasBacktracker {
public:
    explicit CostasBacktracker(int n) : n_(n) {}

    std::uint64_t count(int row = 0, std::uint32_t used = 0) {
        if (row == n_) return 1;
        std::uint64_t total = 0;
        for (std::uint32_t left = ~used & ((1U << n_) - 1); left != 0; left &= left - 1) {
            const int column = columns_[row] = std::countr_zero(left);
            const auto bit = [&](int gap) { return std::uint64_t{1} << (column - columns_[row - gap] + n_); };
            int gap = 1;
            while (gap <= row && (seen_[gap] & bit(gap)) == 0) ++gap;
            if (gap <= row) continue;
            for (gap = 1; gap <= row; ++gap) seen_[gap] ^= bit(gap);
            total += count(row + 1, used | 1U << column);
            for (gap = 1; gap <= row; ++gap) seen_[gap] ^= bit(gap);
        }
        return total;
    }

private:
    int n_;
    std::array<int, 32> columns_{};
    std::array<std::uint64_t, 32> seen_{};
};

/// Covers the first bare cell in each way, as long as every queen keeps a cell of its own.
class MinimalDominationBacktracker {
public:
    explicit MinimalDominationBacktracker(int n) : all_((std::uint64_t{1} << n * n) - 1) {
        for (int one = 0; one < n * n; ++one)
            for (int other = 0; other < n * n; ++other)
                if (const int rows = one / n - other / n, columns = one % n - other % n;
                    rows * columns == 0 || rows * rows == columns * columns)
                    reach_[one] |= std::uint64_t{1} << other;
    }

    std::uint64_t count(int queens = 0, std::uint64_t once = 0, std::uint64_t twice = 0, std::uint64_t barred = 0) {
        if (once == all_) return 1;
        std::uint64_t total = 0;
        for (std::uint64_t left = reach_[std::countr_one(once)] & ~barred; left != 0; left &= left - 1) {
            barred |= left & -left;
            const std::uint64_t reach = placed_[queens] = reach_[std::countr_zero(left)];
            const std::uint64_t shared = twice | (once & reach);
            if (std::all_of(placed_.begin(), placed_.begin() + queens,
                            [&](std::uint64_t own) { return (own & ~shared) != 0; }))
                total += count(queens + 1, once | reach, shared, barred);
        }
        return total;
    }

private:
    std::uint64_t all_;
    std::array<std::uint64_t, 64> reach_{};
    std::array<std::uint64_t, 64> placed_{};
};

}  // namespace

int main(int argc, char** argv) {
    using namespace tabia;
    using bench::Suite;
    Suite suite(argc, argv);
    const Control alone{.threads = 1};

    Suite::time("costas/12",
                [&] { return count(placements(square(12), rook).of_size(12).where(Costas{}), alone).value() == 7852; });
    Suite::time("costas-backtracker/12", [] { return CostasBacktracker(12).count() == 7852; });
    suite.ratio("costas/12", "costas-backtracker/12");

    const std::uint64_t minimal_sets = MinimalDominationBacktracker(7).count();
    Suite::time("minimal/7",
                [&] { return count(dominating_sets(square(7), queen).minimal(), alone).value() == minimal_sets; });
    Suite::time("minimal-backtracker/7", [&] { return MinimalDominationBacktracker(7).count() == minimal_sets; });
    suite.ratio("minimal/7", "minimal-backtracker/7");

    Suite::time("each-line/8", [&] {
        return count(cell_sets(square(8), queen).where(rule::each_line(queen, at_most(2))).of_size(16), alone)
                   .value() == 477136;
    });
    suite.time_peer("two-per-line", "8");
    suite.ratio("two-per-line/8", "each-line/8");

    Suite::time("most-queens/9", [&] {
        return maximize(cell_sets(square(9), queen).where(rule::attacks(at_most(1))), alone).value() == 12;
    });
    suite.time_peer("attack-one", "9");
    suite.ratio("attack-one/9", "most-queens/9");
    return suite.run();
}
