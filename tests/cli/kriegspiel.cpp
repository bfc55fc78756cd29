#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("kriegspiel") {
    const auto shortest = answer("kriegspiel 5 --white Kb4,Bb3,Bc3");
    CHECK_EQ(shortest["value"], 10);
    CHECK_EQ(shortest["strategy"][0]["try"].size(), 2);
    const auto quick = answer("kriegspiel 6 --white kb4,bb3,bc3 --quick");
    CHECK_GE(quick["upper"], 17);
    CHECK_FALSE(quick.contains("value"));
    CHECK_EQ(answer("kriegspiel 5 --white Ka1,Bb1,Nb2")["status"], "none");
    CHECK_EQ(answer("kriegspiel 8 --longest king,rook")["value"], 37);
    CHECK_MENTIONS(run("kriegspiel 4 --white Kb2,Ra1 --tree").out, "  no: Rc1\n");
    CHECK_MENTIONS(complaint("kriegspiel 8 --white Kb4,Bb4,Bc3"), "two white men");
    CHECK_MENTIONS(complaint("kriegspiel 8 --white Kb4,Ra1 --black a8"), "White attacks");
    CHECK_MENTIONS(complaint("kriegspiel 8 --longest king,camel"), "'camel'");
}

TEST_CASE("a stored Kriegspiel strategy still reads, and a user's is judged") {
    const std::string stored = " --strategy " TABIA_FIXTURES "/kriegspiel-strategy-1.json";
    CHECK_EQ(answer("kriegspiel 4 --white Kb2,Ra1" + stored)["upper"], 5);
    CHECK_EQ(run("kriegspiel 5 --white Kb2,Ra1" + stored).status, 1);
    const std::string corner = "kriegspiel 8 --white Kb6,Qc1 --black a8 --strategy -";
    CHECK_MENTIONS(run(corner, "\xEF\xBB\xBF[{\"try\": [\"C1\", \"c8\"]}]\r\n").out, "at most 1 move");
    CHECK_MENTIONS(run(corner, R"([{"try": ["c1", "c7"]}])").out, "stalemates");
    CHECK_MENTIONS(run(corner, R"([{"try": ["c1", "c7"], "next": {"hush": 0}}])").error, "'hush'");
}

TEST_CASE("Kriegspiel is played in the terminal") {
    const Ran white = run("kriegspiel 5 --white Kb3,Qc1 --black a5 --play white", "Nc3\nhint\nKb4\n");
    CHECK_MENTIONS(white.out, "no move of White's");
    CHECK_MENTIONS(white.out, "mates in");
    CHECK_MENTIONS(white.out, "the referee says: no");
    const Ran black = run("kriegspiel 5 --white Kb3,Qc1 --black a5 --play black", "e5\na5\n");
    CHECK_MENTIONS(black.out, "cannot go to e5");
    CHECK_MENTIONS(black.out, "White tries");
}
