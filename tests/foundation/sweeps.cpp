#include <tabia/engine/sweep.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/piece.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

/// All words of `length` bits, remembering the last `memory` of them; the size of a word is its ones.
template <class Semiring>
detail::Sweep<1, Semiring> sweep_of_words(Semiring semiring, detail::Budget& budget, std::uint32_t length,
                                          unsigned memory) {
    detail::Sweep<1, Semiring> sweep(semiring, budget);
    for (std::uint32_t place = 0; place < length; ++place) {
        const std::uint64_t kept = (1ULL << std::min(memory, length - 1 - place)) - 1;
        sweep.advance(2, 1, [&](const detail::Bits<1>& key, const std::uint64_t*, auto emit) {
            emit({key.words[0] << 1 & kept});
            emit({(key.words[0] << 1 | 1) & kept}, {1, place});
        });
    }
    return sweep;
}

}  // namespace

TEST_CASE("a sweep counts past 2^128, by size") {
    detail::Budget budget;
    const auto sweep = sweep_of_words(detail::CountsBySize{.most_terms = 201}, budget, 200, 3);
    REQUIRE_EQ(sweep.states(), 1);
    sweep.for_each([&](const auto&, const std::uint64_t* value) {
        Count binomial = 1;
        int size = 0;
        for (const Count& count : sweep.semiring().read(value)) {
            CHECK_EQ(count, binomial);
            binomial = binomial * (200 - size) / (size + 1);
            ++size;
        }
        CHECK_EQ(size, 201);
    });
}

TEST_CASE("a wide sweep on threads finds the best, and stops at the memory limit") {
    detail::Budget budget({.threads = 3});
    const auto sweep = sweep_of_words(detail::BestSize{.wants_greatest = true, .witness_words = 1}, budget, 36, 16);
    REQUIRE_EQ(sweep.states(), 1);
    sweep.for_each([&](const auto&, const std::uint64_t* value) {
        CHECK_EQ(sweep.semiring().read(value).items.size(), 36);
        CHECK_EQ(sweep.semiring().read(value).count, 1);
    });
    detail::Budget small({.memory_limit = 100'000});
    CHECK_THROWS_AS(sweep_of_words(detail::CountsBySize{}, small, 36, 16), detail::Stopped);
}

TEST_CASE("the narrowest order runs along the long side") {
    for (const Grid board : {rectangle(4, 30), rectangle(30, 4)}) {
        const MoveGraph graph = move_graph(board, wazir);
        const detail::Budget budget;
        CHECK_EQ(std::ranges::max(frontier_widths(graph, narrowest_order(graph, budget), budget)), 4);
    }
}
