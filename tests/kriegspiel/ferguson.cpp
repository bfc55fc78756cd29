#include <doctest/doctest.h>

#include <tabia/kriegspiel.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

const KriegspielTable& two_bishops() {
    static const KriegspielTable table = solve(KriegspielEnding(square(8), "KBB")).value();
    return table;
}

BlackPolicy some_king(std::uint64_t seed) {
    return std::array{random_king, evasive_king, hindering_king}[seed % 3](seed);
}

void check_that_it_mates(const Kriegspiel& start, std::uint64_t games) {
    const Cells belief = start.belief();
    for (std::uint64_t seed = 0; seed < games; ++seed) {
        CAPTURE(start.shape());
        CAPTURE(seed);
        const Cell& black = belief[detail::Random(seed).below(belief.size())];
        CHECK_EQ(play(start, black, ferguson_method(seed), some_king(seed), {.time_limit = Seconds(200)}).value().end,
                 KriegspielEnd::mate);
    }
}

}  // namespace

TEST_CASE("Ferguson's sweep is safe and loses no time" * doctest::test_suite("long")) {
    Kriegspiel position = ferguson_position(3);
    CHECK_EQ(position.belief().size(), 39);
    CHECK_EQ(two_bishops().moves_to_mate(position), 27);
    CHECK_EQ(verify(position, *two_bishops().strategy(position, ferguson_sweep())).value().moves, 27);
    std::vector<std::size_t> sizes;
    for (const PieceMove& move : ferguson_sweep()) {
        position = *after(position, move, Announcement::quiet);
        sizes.push_back(position.belief().size());
    }
    CHECK_EQ(sizes, std::vector<std::size_t>{41, 37, 34, 31, 29, 27, 22, 22, 19});
}

TEST_CASE("the centre has no sure mate, and the randomized opening risks epsilon") {
    CHECK_FALSE(two_bishops().moves_to_mate(ferguson_position(1)));
    const Kriegspiel critical = ferguson_position(2);
    CHECK_FALSE(two_bishops().strategy(critical));
    CHECK_FALSE(two_bishops().strategy(critical, {parse_try(critical, "Kb4")}));
    CHECK_EQ(referee(critical, parse_cell(critical.shape(), "a5"), parse_try(critical, "Bb5")).said,
             Announcement::stalemate);
    for (const double epsilon : {1.0, 0.25, 0.01, 1e-9})
        CHECK_EQ(ferguson_opening_risk(two_bishops(), epsilon), epsilon);
    CHECK_REFUSED(ferguson_opening_risk(two_bishops(), 0), "epsilon");

    const Cells belief = ferguson_position(1).belief();
    int lost = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        const auto game = play(ferguson_position(1), belief[seed % belief.size()],
                               ferguson_opening(two_bishops(), 0.1, seed), some_king(seed));
        lost += game.value().end == KriegspielEnd::mate ? 0 : 1;
    }
    CHECK_LE(lost, 20);
}

TEST_CASE("Ferguson's method mates on large boards and on the quadrant" * doctest::test_suite("long")) {
    check_that_it_mates(kriegspiel(square(8), "Kc1 Bb1 Bb2"), 12);
    check_that_it_mates(kriegspiel(rectangle(9, 14), "Kc1 Bb1 Bb2"), 6);
    check_that_it_mates(kriegspiel(rectangle(17, 8), "Kc1 Bb1 Bb2").announcing(Announce::direction), 3);
    check_that_it_mates(kriegspiel(square(30), "Kc1 Bb1 Bb2"), 3);
    check_that_it_mates(kriegspiel(quadrant, "Kc1 Bb1 Bb2", CellList{"a4", "b3", "f1", "e7", "h3"}), 3);
    CHECK_REFUSED(ferguson_method(0)(ferguson_position(3)), "Kc1, Bb1 and Bb2");
    CHECK_REFUSED(kriegspiel(quadrant, "Kc1 Bb1 Bb2"), "say where");
}
