// Published values for mixtures and colourings, and what a stopped or a wrong answer looks like.
#include <tabia/kinds.hpp>

#include "support/laws.hpp"

using namespace tabia;
using namespace tabia::testing;
using namespace std::chrono_literals;

namespace {

Mixtures largest_armies(const auto& board, const ChessPiece& piece, int armies) {
    Mixtures problem = mixtures(board).at_peace(Peace::others);
    while (armies-- > 0) problem = problem.with(piece, Amount::most());
    return problem;
}

template <class Problem>
std::int64_t checked_value(const Problem& problem, const Optimum<CellsByKind>& optimum) {
    CHECK(verify(problem, optimum.witness()));
    return optimum.value();
}

std::int64_t greatest(const Mixtures& problem) { return checked_value(problem, maximize(problem)); }
std::int64_t fewest(const Colourings& problem) { return checked_value(problem, minimize(problem)); }

}  // namespace

TEST_CASE("peaceable armies") {
    constexpr std::array two_armies{0, 0, 1, 2, 4, 5, 7, 9, 12};  // OEIS A250000
    constexpr std::array on_torus{0, 0, 0, 2, 2, 4, 4};           // A279405
    constexpr std::array three_armies{0, 0, 0, 1, 1, 2, 3};       // A328283
    constexpr std::array of_knights{0, 2, 3, 6, 10};              // A355509
    for (int n = 1; n <= 9; ++n) CHECK_EQ(greatest(largest_armies(square(n), queen, 2)), two_armies[n - 1]);
    for (int n = 1; n <= 7; ++n) CHECK_EQ(greatest(largest_armies(torus(n, n), queen, 2)), on_torus[n - 1]);
    for (int n = 1; n <= 7; ++n) CHECK_EQ(greatest(largest_armies(square(n), queen, 3)), three_armies[n - 1]);
    for (int n = 1; n <= 5; ++n) CHECK_EQ(greatest(largest_armies(square(n), knight, 2)), of_knights[n - 1]);
    const Mixtures five = largest_armies(square(5), queen, 2);
    CHECK_EQ(count(five.by(SetMethod::lines)).value(), count(five.by(SetMethod::search)).value());
}

TEST_CASE("five queens with five knights, and Dudeney's crowded board" * doctest::test_suite("long")) {
    CHECK_EQ(count(mixtures(square(8)).with(queen, 5).with(knight, 5)).value(), 16);
    const Mixtures crowded = mixtures(square(8)).with(queen, 8).with(rook, 8).with(bishop, 14).at_peace(Peace::own);
    CHECK_EQ(greatest(crowded.with(knight, Amount::most())), 21);
}

TEST_CASE("colourings of queens and rooks") {
    constexpr std::array chromatic_numbers{1, 4, 5, 5, 5, 7, 7, 9};  // A088202
    for (int n = 1; n <= 8; ++n) CHECK_EQ(fewest(colourings(square(n), queen)), chromatic_numbers[n - 1]);
    CHECK_EQ(count(colourings(square(5), rook)).value(), 161280);  // Latin squares, A002860.
    CHECK_EQ(count(colourings(square(8), wazir).with_colours(3)).value(), Count("40724629633188"));  // A078099 times 3.
    const Polynomial grid{0, -79, 323, -594, 648, -459, 216, -66, 12, -1};
    Polynomial negated = chromatic_polynomial(colourings(square(3), wazir)).value();
    for (Count& term : negated) term = -term;
    CHECK(negated == grid);  // A182368
}

TEST_CASE("many like kinds are counted without their names") {
    Mixtures rooks = mixtures(square(7));
    for (int kind = 0; kind < 7; ++kind) rooks = rooks.with(rook, 1);
    CHECK_EQ(count(rooks.by(SetMethod::search)).value(), 5040 * 5040);
    const Colourings plain = colourings(rectangle(2, 4), king).with_colours(9);
    CHECK_EQ(count(plain.where_each(rule::attacks(exactly(0))).by(SetMethod::search)).value(), count(plain).value());
}

TEST_CASE("a symmetry keeps each kind, and a rule may forbid every colouring") {
    CHECK_EQ(count(mixtures(square(4)).with(king, 2).with(king, 2).fixed_by(Symmetry::half_turn)).value(), 14);
    CHECK_EQ(minimize(colourings(square(2), king).fixed_by(Symmetry::mirror)).status(), Status::none);
    CHECK_EQ(fewest(colourings(square(3), wazir).where_each(rule::each_line(rook, at_most(1)))), 3);
    CHECK_EQ(minimize(colourings(square(2), wazir).where(rule::attacks(exactly(0)))).status(), Status::none);
}

TEST_CASE("a stopped optimum has bounds and a witness") {
    const Mixtures armies = largest_armies(square(24), queen, 2);
    const Bounds<CellsByKind> of_armies = maximize(armies, {.time_limit = 0.5s}).bounds();
    REQUIRE(of_armies.best);
    CHECK(verify(armies, *of_armies.best));
    CHECK((std::ssize(of_armies.best->front()) == of_armies.lower && of_armies.upper >= 84));  // Ainley's armies.

    const Colourings queens = colourings(square(27), queen);
    const Bounds<CellsByKind> of_colours = minimize(queens, {.time_limit = 1s}).bounds();
    REQUIRE(of_colours.best);
    CHECK(verify(queens, *of_colours.best));
    CHECK((of_colours.lower == 27 && std::ssize(*of_colours.best) == of_colours.upper));
}

TEST_CASE("the verifier names the fault") {
    const Mixtures pair = mixtures(square(3)).with(rook, 1).with(knight, 1);
    CHECK_MENTIONS(verify(pair, {{{0, 0}}, {{0, 2}}}).fault, "a3 attacks the one on c3");
    CHECK_MENTIONS(verify(pair, {{{0, 0}}, {{0, 0}}}).fault, "twice");
    CHECK_MENTIONS(verify(pair, {{{0, 0}}, {}}).fault, "0 pieces, not 1");
    const Colourings path = colourings(rectangle(1, 3), wazir);
    CHECK_MENTIONS(verify(path, {{{0, 0}, {0, 2}}}).fault, "b1 has no colour");
    CHECK_MENTIONS(verify(path, {{{0, 0}, {0, 1}}, {{0, 2}}}).fault, "same colour");
    CHECK_THROWS_AS((void)pair.where(2, rule::clique()), InvalidInput);
    CHECK_THROWS_AS((void)count(mixtures(square(3))), InvalidInput);
}
