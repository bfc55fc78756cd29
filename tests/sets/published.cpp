// Published values are from Zhao's thesis and the OEIS (oeis.org, CC BY-SA 4.0).
#include <tabia/algebra.hpp>
#include <tabia/domination.hpp>
#include <tabia/piece.hpp>
#include <tabia/placement.hpp>

#include "support/laws.hpp"
#include "support/scratch.hpp"

#ifdef TABIA_HAS_CADICAL
#include <tabia/backend/cadical.hpp>
#endif

using namespace tabia;
using namespace std::chrono_literals;

TEST_CASE("placements: the method follows the structure, not the name") {
    CHECK_EQ(count(placements(square(9), rook | bishop).of_size(9)).method(), "rows");
    CHECK_EQ(count(placements(square(9), amazon).of_size(9)).method(), "rows");
    CHECK_EQ(count(placements(square(9), betza("WW")).of_size(9)).method(), "formula");
    CHECK_EQ(count(placements(square(9).with_walls({"c3"}), rook)).method(), "lines");
    CHECK_EQ(maximize(placements(square(9), camel | knight | zebra).by(SetMethod::search)).status(), Status::solved);
    CHECK_EQ(maximize(placements(square(29), knight)).method(), "matching");
    CHECK_EQ(count(placements(square(12), king)).method(), "sweep");
    CHECK_REFUSED(count(placements(square(5), king).by(SetMethod::rows)), "does not apply");
}

TEST_CASE("placements: published counts") {
    CHECK_EQ(count_orbits(placements(square(13), amazon).of_size(13)).value(),
             OrbitCount{1876, 239});                                                       // A051223, A051224
    CHECK_EQ(count(placements(square(11), semiqueen).of_size(11)).value(), 596483);        // A099152
    CHECK_EQ(count(placements(square(9), queen)).value(), 915442);                         // A287227
    CHECK_EQ(count(placements(square(8), knight)).value(), 101693175442);                  // A141243
    CHECK_EQ(count(placements(square(12), king)).value(), Count("69645620389200894313"));  // A063443
    CHECK_EQ(count(placements(square(12), king).of_size(12)).value(), 2390359529372724);   // A201513
    CHECK_EQ(count_orbits(placements(square(23), rook).of_size(23).by(SetMethod::lines)).value(), rook_orbits(23));
    CHECK_EQ(count_orbits(placements(square(20), bishop).largest().by(SetMethod::lines)).value(),
             most_bishops_orbits(20));
    CHECK_EQ(maximize(placements(square(8), nightrider)).value(), 20);  // A190394
    CHECK_EQ(maximize(placements(torus(9, 9), queen)).value(), 7);      // A085801
    CHECK_EQ(maximize(placements(square(100), king)).value(), 2500);
    CHECK_EQ(count(placements(box(4, 4, 4), queen).largest()).value(), 1344);
}

TEST_CASE("boards at the edges of the machine's words") {
    for (const int cells : {63, 64, 65, 128, 129, 256, 257}) {
        const Placements row = placements(rectangle(1, cells), wazir);
        CHECK_EQ(count(row.of_size(2).by(SetMethod::search)).value(), (cells - 1) * (cells - 2) / 2);
        CHECK_EQ(minimize(dominating_sets(rectangle(1, cells), wazir).by(SetMethod::sweep)).value(), (cells + 2) / 3);
    }
    CHECK_EQ(count(placements(rectangle(1, 200), knight)).value(), Count(1) << 200);
}

TEST_CASE("Zhao 1.4.4: n^2 queens in the cube") {
    for (int n = 2; n <= 10; ++n) CHECK_EQ(find(placements(box(n, n, n), queen).of_size(n * n)).status(), Status::none);
    const Placements full = placements(box(11, 11, 11), queen).of_size(121);
    CHECK_EQ(count(full).value(), 264);
    CHECK(verify(full, find(full).value()));
}

TEST_CASE("a limit stops a run cleanly, with what it has proved") {
    CHECK_MENTIONS(count(placements(square(20), knight), {.memory_limit = 10'000'000}).reason(), "memory limit");
    const DominatingSets problem = dominating_sets(square(40), queen);
    const auto stopped = minimize(problem, {.time_limit = 1s});
    REQUIRE_EQ(stopped.status(), Status::stopped);
    CHECK_THROWS_AS((void)stopped.value(), NoValue);
    CHECK_LE(stopped.bounds().lower, 21);
    if (stopped.bounds().best)
        CHECK(
            (verify(problem, *stopped.bounds().best) && stopped.bounds().upper == std::ssize(*stopped.bounds().best)));
}

TEST_CASE("Zhao 1.4.3 and 3.3.1: the fewest queens and knights" * doctest::test_suite("long")) {
    const std::array queens{1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6};         // A075458
    const std::array ways{1, 4, 1, 12, 186, 4, 86, 4860, 114, 8, 2, 8};  // A002564
    const std::array independent{1, 1, 1, 3, 3, 4, 4, 5, 5, 5, 5, 7};    // A075324
    const std::array knights{1, 4, 4, 4, 5, 8, 10, 12, 14, 16};          // A006075
    const std::array knight_ways{1, 1, 8, 9, 47, 127, 10, 2, 2, 4};      // A103315
    for (int n = 1; n <= 12; ++n) {
        CHECK_EQ(minimize(dominating_sets(square(n), queen)).value(), queens[n - 1]);
        CHECK_EQ(minimize(dominating_sets(square(n), queen).independent()).value(), independent[n - 1]);
        CHECK_EQ(count(dominating_sets(square(n), queen).of_size(queens[n - 1])).value(), ways[n - 1]);
        if (n > 10) continue;
        CHECK_EQ(minimize(dominating_sets(square(n), knight)).value(), knights[n - 1]);
        CHECK_EQ(count(dominating_sets(square(n), knight).of_size(knights[n - 1]).by(SetMethod::search)).value(),
                 knight_ways[n - 1]);
    }
    for (const unsigned threads : {1, 2, 8}) {
        CHECK_EQ(count(dominating_sets(square(7), queen).smallest(), {.threads = threads}).value(), 86);
        CHECK_EQ(find(dominating_sets(square(9), queen).of_size(5).by(SetMethod::search), {.threads = threads}).value(),
                 find(dominating_sets(square(9), queen).of_size(5).by(SetMethod::search), {.threads = 1}).value());
    }
    CHECK_EQ(minimize(dominating_sets(rectangle(8, 11), queen)).value(), 6);
    CHECK_EQ(minimize(dominating_sets(square(9), queen).total()).value(), 5);                          // A303003
    CHECK_EQ(minimize(dominating_sets(square(8), queen).connected()).value(), 5);                      // A381091
    CHECK_EQ(minimize(dominating_sets(square(20), queen).within(diagonal_of({20, 20}))).value(), 15);  // A358062
    CHECK_EQ(count(dominating_sets(square(8), king)).value(), Count("11546079143118274625"));          // A133791
}

TEST_CASE("Zhao 1.4.3: eight queens leave at most eleven cells unattacked") {
    CHECK_EQ(maximize(most_unattacked(square(8), queen, 8)).value(), 11);
    CHECK_EQ(count_orbits(most_unattacked(square(8), queen, 8)).value(), OrbitCount{48, 7});
}

TEST_CASE("Zhao 3.2.2 to 3.2.4: dominating bishops") {
    for (int n = 1; n <= 24; ++n)
        for (int bishops = n; bishops <= std::max(n, 2 * n - 2); ++bishops)
            CHECK(verify(dominating_sets(square(n), bishop).independent().of_size(bishops),
                         dominating_bishops(n, bishops)));
    CHECK_EQ(minimize(dominating_sets(square(7), bishop).by(SetMethod::search)).value(), 7);
    CHECK_EQ(count(dominating_sets(square(12), bishop).smallest()).value(), 21902400);  // A182333
    CHECK_EQ(count_by_size(dominating_sets(square(6), bishop).independent()).value(),
             Polynomial{0, 0, 0, 0, 0, 0, 256, 2048, 4352, 1024, 64});
    CHECK_EQ(count_orbits(dominating_sets(square(25), bishop).independent().smallest()).value().orbits,
             Count("18431883489984091552"));  // A005635
}

#ifdef TABIA_HAS_CADICAL
TEST_CASE("CaDiCaL leaves a proof of none, and obeys a time limit") {
    const testing::Scratch folder;
    const DominatingSets problem = dominating_sets(square(6), queen);
    CHECK_EQ(minimize(problem.by(cadical(folder / "proof"))).value(), 3);
    CHECK(testing::contents_of(folder / "proof.cnf").starts_with("p cnf"));
    CHECK_MENTIONS(testing::contents_of(folder / "proof"), "\n0\n");
    CHECK_EQ(find(dominating_sets(square(18), queen).of_size(8).by(cadical()), {.time_limit = 100ms}).status(),
             Status::stopped);
}
#endif
