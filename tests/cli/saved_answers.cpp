#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("verify passes a saved answer, and names the fault in a tampered one") {
    for (const char* words :
         {"queens 9 --find", "place knight 5 --walls c3", "place queen 6 --pieces 7 --add-walls fewest",
          "dominate queen 6 --independent", "unattacked queen 5 --pieces 5"}) {
        CAPTURE(words);
        nlohmann::json saved = answer(words);
        CHECK_EQ(run("verify -", saved.dump(2)).status, 0);
        saved["cells"][0] = saved["cells"][1];
        const Ran ran = run("verify -", saved.dump());
        CHECK_EQ(ran.status, 1);
        CHECK_MENTIONS(ran.out, "fault: ");
        saved.erase("cells");
        CHECK_MENTIONS(run("verify -", saved.dump()).out, "shows no solution");
    }
    nlohmann::json boast = answer("dominate queen 8");
    CHECK_MENTIONS(run("verify -", boast.dump()).out,
                   "not checked, as that takes solving it again: that no smaller set exists");
    boast["value"] = 4;
    CHECK_MENTIONS(run("verify -", boast.dump()).out, "reaches 5");
    CHECK_MENTIONS(run("verify -", answer("queens 8").dump()).out, "again: the count");
    CHECK_MENTIONS(run("verify -", "{\"status\"").error, "not JSON");
    CHECK_MENTIONS(run("verify -", std::string(99, '[') + std::string(99, ']')).error, "nested");
}

TEST_CASE("answers of format 1 verify") { CHECK_EQ(run("verify " TABIA_FIXTURES "/answers-1.json").status, 0); }

TEST_CASE("a saved answer holds the files that its question names") {
    std::string saved;
    {
        const Scratch folder;
        saved = run("place rook @" + folder.write("board", "R..\n.#.\n...\n") + " --json").out;
        CHECK_EQ(answer("dominate --graph " + folder.write("path", "p edge 3 2\ne 1 2\ne 2 3\n"))["cells"].dump(),
                 "[[1]]");
        CHECK_MENTIONS(complaint("place queen @" + folder / "board"), "shows the piece R on a3");
    }
    CHECK_EQ(nlohmann::json::parse(saved)["value"], 3);
    CHECK_EQ(run("verify -", saved).status, 0);
}

TEST_CASE("a solution from elsewhere is checked") {
    CHECK_EQ(run("queens 4 --solution -", "2 4 1 3").status, 0);
    CHECK_EQ(run("dominate knight 5 --solution -", run("dominate knight 5").out).status, 0);
    CHECK_MENTIONS(run("queens 4 --solution - --format svg", "2 4 1 3").out, "♕");
    CHECK_MENTIONS(run("queens 5 --solution -", "2,4,1,5,3").out, "b5 and e2 attack each other");
    CHECK_EQ(run("tour knight 3x4 --open --solution -", "1 4 7 10\n12 9 2 5\n3 6 11 8\n").status, 0);
    CHECK_MENTIONS(run("dominate king 3 --solution -", "s SATISFIABLE\nv 1 -5 0\n").out, "is not attacked");
}

TEST_CASE("play: an illegal move names the attacker, and undo, hint and solve work") {
    const std::string out = run("play 8",
                                "a5\nH5\r\nwall d5\nh5\nwall d5\natt\noc\nundo\nundo\nundo\nundo\nsize 6\nwall "
                                "b4\nhint\nsolve\nrandom 2\nnonsense\nquit\na1\n")
                                .out;
    CHECK_MENTIONS(out, "no: the queen on a5 attacks h5");
    CHECK_MENTIONS(out, "queens: 2, walls: 1");
    CHECK_MENTIONS(out, "no: the queen on h5 attacks a5");
    CHECK_MENTIONS(out, "#2");
    CHECK_MENTIONS(out, "nothing to undo");
    CHECK_MENTIONS(out, "which leads to 7 queens");
    CHECK_MENTIONS(out, "queens: 7, walls: 3");
    CHECK_MENTIONS(out, "'nonsense' is not a cell");
}

TEST_CASE("an answer too large for the memory is refused") {
    const Ran ran = shell("ulimit -v 300000; tabia verify -", "[" + std::string(1 << 23, ',') + "]");
    CHECK_EQ(ran.status, 2);
    CHECK_MENTIONS(ran.error, "more memory");
}

TEST_CASE("the line of a pursuit is checked and drawn") {
    nlohmann::json saved = answer("pursue queen king 5 --show");
    CHECK_EQ(run("verify -", saved.dump()).status, 0);
    saved["line"][1] = "a1-e4";
    CHECK_MENTIONS(run("verify -", saved.dump()).out, "a1-e4 of the line is illegal");
    CHECK_MENTIONS(run("pursue queen king 5 --show --format svg").out, "<polyline");
}
