#include <algorithm>

#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("tour finds, proves and counts") {
    const auto found = answer("tour knight 5 --open --from a1");
    CHECK_EQ(found["tours"][0].size(), 25);
    CHECK_EQ(found["tours"][0][0], nlohmann::json::parse("[4, 0]"));
    CHECK_EQ(answer("tour bishop 4x5 --colour each")["tours"].size(), 2);
    CHECK_MENTIONS(run("tour knight 8").out, "64");
    CHECK_MENTIONS(run("tour bishop 3 --colour each").out, "none: the corners' colour: DeMaio");
    CHECK_EQ(answer("tour knight 8 --holes a1,h8")["obstacle"]["cells"].size(), 30);
    CHECK_EQ(run("tour knight 3x4 --open --orbits").out, "8, or 3 up to symmetry, in a group of order 4\n");
    CHECK_EQ(std::ranges::count(run("tour knight 3x10 --list --json").out, '\n'), 16);
    CHECK_EQ(answer("tour knight 3x12 --by-length")["by_length"][12], "176");
    CHECK_EQ(answer("tour knight plane --steps 40")["tours"][0].size(), 80);
    CHECK_EQ(answer("tour knight strip:5 --open")["status"], "none");
    CHECK_EQ(run("tour --graph - --count", "0 1\n1 2\n2 3\n3 0\n0 2\n1 3\n").out, "3\n");
}

TEST_CASE("tour refuses words that do not go together") {
    CHECK_MENTIONS(complaint("tour bishop 8 --colour red"), "'red'");
    CHECK_MENTIONS(complaint("tour bishop 8 --colour each --count"), "corner or other");
    CHECK_MENTIONS(complaint("tour knight 8 --from j9"), "'j9'");
    CHECK_MENTIONS(complaint("tour knight 8 --steps 5"), "finite board");
    CHECK_MENTIONS(complaint("tour knight plane --count"), "infinite board");
    CHECK_MENTIONS(complaint("tour knight 8 --method sweep"), "counts");
}

TEST_CASE("the commands about moves answer, and their answers are checked") {
    CHECK_EQ(answer("paths wazir plane --from -1:-1 --through -1:-1--2:-1 --length 3 --count")["count"], "9");
    CHECK_EQ(answer("cycles wazir 3 --by-size")["by_size"],
             nlohmann::json({"0", "0", "0", "0", "4", "0", "4", "0", "5"}));
    CHECK_EQ(answer("subgraphs wazir 3 --degree ..1 --edges max --count")["count"], "18");
    CHECK_EQ(answer("walks king 3 --length 2 --to a1")["count"], "18");
    CHECK_EQ(answer("distances knight 3 --from a1")["status"], "none");
    CHECK_EQ(answer("distances knight plane --from 0:0 --to 2:2")["value"], 4);
    for (const std::string question : {"paths knight 5 --uncrossed --length max", "cycles king 2x3 --list",
                                       "subgraphs king 3 --degree ..1 --maximal --list", "distances knight 5"}) {
        CAPTURE(question);
        CHECK_EQ(shell("tabia " + question + " --json | tabia verify -").status, 0);
    }
    auto saved = answer("subgraphs king 4 --connected --acyclic");
    saved["moves"].erase(0);
    CHECK_MENTIONS(run("verify -", saved.dump()).out, "fault: no edges join");
    CHECK_EQ(run("subgraphs wazir 2 --degree 1 --solution -", "a1-a2,b1 b2").status, 0);
    CHECK_MENTIONS(run("paths king 3 --induced --solution -", "a1,b1,b2").out, "not induced");
    for (const std::string question : {"subgraphs wazir 4:torus --degree 2", "paths king plane --from 0:0 --length 3"})
        CHECK_MENTIONS(run(question + " --format svg").out, "<polyline");
    CHECK_MENTIONS(run("distances knight 8 --from a1 --format svg").out, ">6</text>");
}

TEST_CASE("the saved answers and the checkpoint about moves in the fixtures still serve") {
    CHECK_EQ(run("verify " TABIA_FIXTURES "/moves-answers-1.json").status, 0);
    const Scratch folder;
    const std::string checkpoint = folder.write("count", contents_of(TABIA_FIXTURES "/tours-checkpoint-2.txt"));
    CHECK_EQ(answer("tour knight 6x7 --count --checkpoint " + checkpoint)["count"], "1067638");
    CHECK_MENTIONS(complaint("tour knight 6x7 --avoid c3-d5 --count --checkpoint " + checkpoint), "another problem");
}

TEST_CASE("moves may be weighed, and words about moves are refused with the reason") {
    const std::string weighed = "tour wazir 4 --weights - --maximize weight";
    CHECK_EQ(run(weighed + " --count", "# Two sides of the centre\nb2-b3 3\nc3 c2 4\n").out, "weight 7; ways: 3\n");
    CHECK_MENTIONS(run(weighed, "a1-c1 1").error, "line 1: a1-c1 is not a move");
    CHECK_MENTIONS(run(weighed, "\n").error, "lists no weights");
    CHECK_MENTIONS(complaint("cycles king 3 --minimize weight"), "go together");
    CHECK_MENTIONS(complaint("cycles king 3 --avoid a1"), "no second cell");
    CHECK_MENTIONS(complaint("cycles king plane"), "finite board");
    CHECK_MENTIONS(complaint("walks rook plane --from 0:0 --length 2"), "rider");
    CHECK_MENTIONS(complaint("distances king 3 --to a1"), "--to needs --from");
}
