#include <doctest/doctest.h>

#include <sstream>
#include <tabia/kriegspiel.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

Ruling ruling_on(const char* white, const char* black, const char* move, Announce rule = Announce::direction) {
    const Kriegspiel position = kriegspiel(square(8), white).announcing(rule);
    return referee(position, parse_cell(position.shape(), black), parse_try(position, move));
}

}  // namespace

TEST_CASE("what the referee says") {
    CHECK_EQ(name(ruling_on("Kd4 Ra1", "d6", "Kd5").said), "no");
    CHECK_EQ(name(ruling_on("Kd4 Ra1", "g7", "Kd5").said), "quiet");
    CHECK_EQ(name(ruling_on("Kd4 Ra1", "g7", "Ra7").said), "rank");
    CHECK_EQ(name(ruling_on("Kd4 Ra1", "g7", "Rg1").said), "file");
    CHECK_EQ(name(ruling_on("Kd4 Ra1", "g7", "Rg1", Announce::check).said), "check");
    CHECK_EQ(name(ruling_on("Kd4 Ba1", "g7", "Kd3").said), "long");
    CHECK_EQ(name(ruling_on("Kd4 Ba3", "g7", "Bf8").said), "short");
    CHECK_EQ(name(ruling_on("Kb1 Ba1 Nd4", "g7", "Nf5").said), "long+knight");
    CHECK_EQ(name(ruling_on("Kb6 Rh1", "a8", "Rh8").said), "mate");
    CHECK_EQ(name(ruling_on("Kb6 Qc1", "a8", "Qc7").said), "stalemate");
    CHECK(ruling_on("Kd4 Ba3", "g7", "Bf8").loses_piece);
    CHECK_EQ(ruling_on("Kd4 Ra1", "g7", "Ra7").replies.size(), 6);  // The ray passes through him.
    CHECK_EQ(parse_announcement(" Knight + long"), Announcement::long_diagonal | Announcement::by_knight);
}

TEST_CASE("impossible positions and tries are refused with the reason") {
    CHECK_REFUSED(kriegspiel(square(8), "Kb4,Bb4,Bc3"), "two white men stand on b4");
    CHECK_REFUSED(kriegspiel(square(8), "Kb4,Ra1", Cells{}), "belief is empty");
    CHECK_REFUSED(kriegspiel(square(2), "Ka1,Rb2"), "belief is empty");
    CHECK_REFUSED(kriegspiel(square(8), "Kb4,Ra1", CellList{"h1"}), "which White attacks");
    CHECK_REFUSED(kriegspiel(square(8), "Kb4,Ra1", CellList{"a1"}), "where a white man stands");
    CHECK_REFUSED(kriegspiel(square(8), "Qb4,Ra1"), "one king");
    CHECK_REFUSED(kriegspiel(square(8), "Kb4,Pa2"), "'Pa2'");
    CHECK_REFUSED(kriegspiel(torus(8, 8), "Kb4,Ra1"), "flat rectangle");
    CHECK_REFUSED(minimize(kriegspiel(square(17), "Kb4,Ra1")), "up to 16x16");
    CHECK_REFUSED(parse_try(kriegspiel(square(8), "Ka2,Ra1"), "Ra3"), "no move of White's");
    CHECK_REFUSED(parse_try(kriegspiel(square(8), "Kb4,Ra1,Rh1"), "Rd1"), "either piece");
}

TEST_CASE("the verifier finds each way to fail") {
    const Kriegspiel position = kriegspiel(square(8), "Kb6 Qc1", CellList{"a8"});
    const auto verdict = [&](std::initializer_list<const char*> moves, bool loops = false) {
        KriegspielStrategy strategy;
        for (const char* move : moves)
            strategy.nodes.push_back(
                {parse_move(position.shape(), move), {{Announcement::quiet, strategy.nodes.size() + 1}}});
        if (loops) strategy.nodes.back().next[Announcement::quiet] = 0;
        return verify(position, strategy).value();
    };
    CHECK_EQ(verdict({"c1-c8"}).moves, 1);
    CHECK_MENTIONS(verdict({"c1-c7"}).fault, "stalemates");
    CHECK_MENTIONS(verdict({"c1-c2", "c2-c8"}).fault, "loses a piece");
    CHECK_MENTIONS(verdict({"c1-c2"}).fault, "no node follows");
    CHECK_MENTIONS(verdict({"c1-d3"}).fault, "no move of White's");
    const KriegspielVerdict endless = verdict({"c1-c2", "c2-c1"}, true);
    CHECK_MENTIONS(endless.fault, "for ever");
    REQUIRE_EQ(endless.line.size(), 2);
    CHECK_EQ(cell_name(position.shape(), endless.line[1].black), "b8");
}

TEST_CASE("a strategy reads as a tree") {
    const Kriegspiel position = kriegspiel(square(4), "Kb2,Ra1");
    std::ostringstream tree;
    write_variations(tree, position, minimize(position).witness());
    CHECK_MENTIONS(tree.str(), "Kb3\n  no: Rc1\n    check: Rd1\n");
    CHECK_MENTIONS(tree.str(), "no: see [");
}
