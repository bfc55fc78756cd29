#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("quantum perft and moves") {
    CHECK_EQ(run("quantum perft 3").out, "123619\n");
    CHECK_EQ(answer("quantum perft 3 --time-rule")["count"], "61423");
    CHECK_EQ(answer("quantum perft 3 --king-unit")["count"], "123619");
    CHECK_EQ(answer("quantum perft 3 --blocked-unit")["count"], "122947");
    CHECK_EQ(answer("quantum perft 3 --blocked-unit --time-rule")["count"], "60779");
    CHECK_EQ(answer("quantum perft 1 --position 'u2/3/2U'")["count"], "3");
    CHECK_EQ(answer("quantum moves P --from c3")["cells"].size(), 18);
    CHECK_EQ(answer("quantum moves 'x^2+y^2=25' 11")["cells"].size(), 12);
    CHECK_EQ(answer("graph equation:xy=2 8")["edges"], 168);
    CHECK_MENTIONS(complaint("quantum moves y=x+"), "position 5");
    CHECK_MENTIONS(complaint("quantum moves Z"), "no piece 'Z'");
    CHECK_MENTIONS(complaint("quantum play --side red"), "'red'");
}

TEST_CASE("quantum play") {
    const Scratch folder;
    const std::string path = folder / "game";
    const Ran first = run("quantum play --depth 2", "b2b6\nb2a3\nundo\nhint\nc2a3\nsave " + path + "\nquit\n");
    CHECK_EQ(first.status, 0);
    CHECK_MENTIONS(first.out, "C: b2");
    CHECK_MENTIONS(first.out, "'b2b6' is not a legal move");
    CHECK_MENTIONS(first.out, "1. Black plays");
    CHECK_MENTIONS(contents_of(path), "moves c2a3 ");

    const Ran second = run("quantum play --side both --json", "load nowhere\nload " + path + "\nundo\n");
    CHECK_MENTIONS(second.error, "cannot read nowhere");
    CHECK_EQ(nlohmann::json::parse(second.out)["position"], "kploulpk/1cccccc1/8/C7/1C1CCCC1/KPLOULPK b 1");
    CHECK_MENTIONS(run("quantum play --side black --depth 1").out, "1. White plays");
    CHECK_NE(answer("quantum play --side none --depth 2 --move-limit 40 --game " + path)["standing"], "in play");
}
