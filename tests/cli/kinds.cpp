// `mix` and `colour`.
#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("saved mixtures and colourings are checked, and a changed one is a fault") {
    for (const char* question : {"mix 6 queen=max queen=max --peace others", "colour queen 5"}) {
        CAPTURE(question);
        nlohmann::json saved = answer(question);
        CHECK_EQ(saved["value"], 5);
        CHECK_EQ(run("verify -", saved.dump()).status, 0);
        saved["value"] = 6;
        CHECK_MENTIONS(run("verify -", saved.dump()).out, "reaches 5");
        std::swap(saved["kinds"][0][0], saved["kinds"][1][1]);
        saved["value"] = 5;
        CHECK_EQ(run("verify -", saved.dump()).status, 1);
    }
    CHECK_EQ(shell("tabia mix 3 king=1 rook=1 --list --json | tabia verify -").status, 0);
    CHECK_MENTIONS(run("verify -", answer("colour king 2 --polynomial").dump()).out, "the polynomial");
    CHECK_EQ(run("verify " TABIA_FIXTURES "/kinds-answers-1.json").status, 0);
}

TEST_CASE("kinds take n, and a malformed one is refused by name") {
    CHECK_EQ(run("mix n rook=n-1 rook=1 --count --n 1..4 --format bfile").out, "1 1\n2 4\n3 18\n4 96\n");
    CHECK_MENTIONS(complaint("mix 8 queen"), "PIECE=K");
    CHECK_MENTIONS(complaint("mix 8 queen=many"), "any or max");
    CHECK_MENTIONS(complaint("mix 8"), "KINDS");
    CHECK_MENTIONS(complaint("colour queen 4 --polynomial --colours 3"), "--colours");
    CHECK_MENTIONS(complaint("colour queen 4 --format cnf"), "stated");
}

TEST_CASE("a count of mixtures resumes from the checkpoint of its fixture, and its shards merge") {
    const Scratch folder;
    const std::string checkpoint = folder.write("count", contents_of(TABIA_FIXTURES "/kinds-checkpoint-2.txt"));
    CHECK_EQ(answer("mix 8 queen=5 knight=5 --count --checkpoint " + checkpoint)["count"], "16");
    CHECK_MENTIONS(complaint("mix 8 knight=5 queen=5 --count --checkpoint " + checkpoint), "another problem");
    CHECK_EQ(shell("for i in 1 2; do tabia colour rook 4 --count --json --shard $i/2; done | tabia merge - --json")
                     .out.find("\"count\":\"576\"") == std::string::npos,
             false);
}

TEST_CASE("each kind has a colour and a glyph of its own") {
    const std::string picture = run("mix 5 queen=1 queen=1 queen=1 --format svg").out;
    for (const char* part : {"#56B4E9", "#E69F00", "#44BB99", "♕", "♛", ">A<"}) CHECK_MENTIONS(picture, part);
}

TEST_CASE("mixtures and colourings go to other solvers") {
    CHECK_MENTIONS(run("mix 4 queen=max queen=max --peace others --format lp").out, "Maximize");
    CHECK_MENTIONS(run("colour king 3 --colours 4 --format cnf").out, "p cnf");
#ifdef TABIA_HAS_CADICAL
    CHECK_EQ(answer("mix 6 queen=max queen=max --peace others --method sat")["value"], 5);
    CHECK_EQ(answer("colour queen 6 --method sat")["value"], 7);
#endif
}
