// What once ran past its limits, or stopped with the answer in hand.
#include <tabia/domination.hpp>
#include <tabia/placement.hpp>

#include "support/laws.hpp"

using namespace tabia;

TEST_CASE("matching serves a large bipartite graph") {
    const Placements knights = placements(square(200).with_holes({"c3"}), knight).by(SetMethod::matching);
    const auto most = maximize(knights);
    CHECK_EQ(most.value(), 20'000);
    CHECK_EQ(verify(knights, most.witness()).fault, "");
}

TEST_CASE("bounds that meet are an answer" * doctest::test_suite("long")) {
    const Control cramped{.memory_limit = 20 << 20};
    CHECK_EQ(minimize(dominating_sets(square(66), king), cramped).value(), 484);
    CHECK_EQ(maximize(placements(square(40), king).by(SetMethod::sweep), {.memory_limit = 2 << 20}).value(), 400);
}

TEST_CASE("groups, formulas and polynomials are charged to the memory limit") {
    const Control cramped{.memory_limit = 4 << 20};
    CHECK_MENTIONS(count_orbits(placements(torus(60, 60), king), cramped).reason(), "memory limit");
    CHECK_MENTIONS(count_by_size(placements(square(5000), rook), cramped).reason(), "memory limit");
    const auto never_asked = [](const Cnf&, const Control&) { return Result<std::vector<bool>>::none("", "sat"); };
    CHECK_MENTIONS(find(dominating_sets(square(60), king).connected().of_size(900).by(never_asked), cramped).reason(),
                   "memory limit");
    // A group that would only save time is done without.
    CHECK_EQ(find(placements(torus(40, 40), king).of_size(3).by(SetMethod::search), cramped).status(), Status::solved);
}

TEST_CASE("bishops are counted by formula on a board too large for a move graph" * doctest::test_suite("long")) {
    const Polynomial counts = count_by_size(placements(square(310), bishop)).value();
    CHECK_EQ(counts.back(), Count(1) << 310);
    CHECK_EQ(count(placements(square(310), bishop)).value(), detail::sum_of(counts));
    CHECK_EQ(count_by_size(placements(square(1000), bishop), {.time_limit = Seconds(0.1)}).status(), Status::stopped);
}
