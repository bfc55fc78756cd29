#include <tabia/queens.hpp>
#include <tabia/rows/search.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

std::vector<Simd> available_simd() {
    std::vector<Simd> all{Simd::avx512, Simd::avx2, Simd::neon, Simd::scalar};
    std::erase_if(all, [](Simd simd) { return !is_available(simd); });
    return all;
}

/// Random rays: many of them need states of two and four words.
detail::RowProblem random_rows(detail::Random& random, unsigned n) {
    std::vector<detail::Ray> rays(random.below(150));
    for (detail::Ray& ray : rays)
        for (int square = 0; square < 2; ++square) {
            ray.sources[random.below(n)] |= 1U << random.below(n);
            ray.targets[random.below(n)] |= 1U << random.below(n);
        }
    return {n, rays};
}

std::uint64_t by_backtracking(const detail::RowProblem& problem, const detail::RowPosition& position) {
    if (position.open_rows == 0) return 1;
    std::uint64_t total = 0;
    for_each_child(problem, position, detail::lowest(position.open_rows),
                   [&](const auto& child) { total += by_backtracking(problem, child); });
    return total;
}

}  // namespace

TEST_CASE("every instruction set counts and lists alike") {
#if defined(__aarch64__)
    REQUIRE(is_available(Simd::neon));
#endif
    std::set<std::vector<Permutation>> listings;
    for (const Simd simd : available_simd()) {
        CAPTURE(name(simd));
        CHECK_EQ(count(n_queens(13), {.threads = 2, .simd = simd}).value(), 73712);
        CHECK_EQ(count(n_queens(reflecting(13, 13)), {.simd = simd}).value(), 1186);
        std::vector<Permutation> listing;
        CHECK_EQ(for_each(n_queens(11), [&](const Permutation& columns) { listing.push_back(columns); }, {.simd = simd})
                     .value(),
                 2680);
        listings.insert(listing);
    }
    CHECK_EQ(listings.size(), 1);
    CHECK_REFUSED(count(n_queens(8), {.simd = is_available(Simd::neon) ? Simd::avx2 : Simd::neon}), "cannot run");
}

TEST_CASE("the join agrees with backtracking on random rays") {
    detail::Random random(2);
    for (int trial = 0; trial < 60; ++trial) {
        const unsigned n = 4 + random.below(5U);
        const detail::RowProblem problem = random_rows(random, n);
        const auto start = detail::RowPosition::empty(n);
        const std::uint64_t expected = by_backtracking(problem, start);
        for (const Simd simd : available_simd()) {
            detail::Budget budget({.simd = simd});
            CHECK_EQ(static_cast<std::uint64_t>(detail::RowSearch(problem, budget).count(start)), expected);
        }
    }
}
