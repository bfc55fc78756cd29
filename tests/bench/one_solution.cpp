// One solution of n queens by local search, beside a plain form of Sosic and Gu's QS4.
#include <numeric>
#include <tabia/queens.hpp>

#include "bench.hpp"

namespace {

using namespace tabia;

/// A greedy start by random swaps, then swaps that mend the last rows. It counts the queens on each diagonal.
class PlainQs4 {
public:
    explicit PlainQs4(int n) : n_(n), columns_(n), sums_(2 * n), differences_(2 * n) {
        std::iota(columns_.begin(), columns_.end(), 0U);
    }

    Permutation solve() {
        int clean = 0;
        for (std::int64_t tries = 0; tries < 308LL * n_ / 100 && clean < n_; ++tries) {
            std::swap(columns_[clean], columns_[clean + random_.below(n_ - clean)]);
            if (on_diagonals(clean) == 0) add(clean++, 1);
        }
        for (int row = clean; row < n_; ++row) add(row, 1);
        for (int row = clean; row < n_; ++row)
            while (on_diagonals(row) > 2) {
                const int other = random_.below(n_);
                if (other == row) continue;
                exchange(row, other);
                if (on_diagonals(row) > 2 || on_diagonals(other) > 2) exchange(row, other);
            }
        return std::move(columns_);
    }

private:
    int on_diagonals(int row) const { return sums_[row + columns_[row]] + differences_[n_ + row - columns_[row]]; }
    void add(int row, int change) {
        sums_[row + columns_[row]] += change;
        differences_[n_ + row - columns_[row]] += change;
    }
    void exchange(int one, int other) {
        for (const int row : {one, other}) add(row, -1);
        std::swap(columns_[one], columns_[other]);
        for (const int row : {one, other}) add(row, 1);
    }

    int n_;
    Permutation columns_;
    std::vector<int> sums_;
    std::vector<int> differences_;
    detail::Random random_{1};
};

}  // namespace

int main(int argc, char** argv) {
    bench::Suite suite(argc, argv);
    if (!verify(n_queens(100'000), PlainQs4(100'000).solve())) return 1;
    for (const int n : {1'000'000, 10'000'000, 100'000'000})
        bench::Suite::time("local/" + std::to_string(n),
                           [n] { return find(n_queens(n).by(QueensMethod::local)).is_solved(); });
    bench::Suite::time("qs4/10000000", [] { return !PlainQs4(10'000'000).solve().empty(); });
    suite.ratio("qs4/10000000", "local/10000000");
    suite.ratio("local/100000000", "local/10000000");
    bench::Suite::time("torus/23", [] { return count(n_queens(torus(23, 23))).value() == 128850048; });
    return suite.run();
}
