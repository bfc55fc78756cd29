#include <tabia/backend/json.hpp>
#include <tabia/piece.hpp>
#include <tabia/pursuit.hpp>

#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("pursue") {
    const auto fewest = answer("pursue knight bishop 6");
    CHECK_EQ(fewest["value"], 3);
    CHECK_EQ(fewest["moves"], 3);
    CHECK_EQ(answer("pursue knight king 8 --pieces 3")["status"], "none");
    CHECK_EQ(answer("pursue queen knight 8 --setup d4")["moves"], 4);
    CHECK_EQ(answer("pursue leaper:1,2,queen king 5")["cells"].size(), 2);
    CHECK_EQ(answer("pursue queen king 8 --setup a1 --at h8")["best"], "a1-h8");
    CHECK_EQ(answer("pursue rook king 8 --setup b2 --at a1 --turn defender")["status"], "none");
    CHECK_EQ(answer("pursue --table 4")["table"]["knight"]["rook"]["moves"], 3);
    CHECK_MENTIONS(run("pursue --table 4").out, "   bishops     3 (2)     4 (1)");
    CHECK_MENTIONS(run("pursue queen king 4 --show").out, "\n3. ");

    const auto stopped = answer("pursue king queen 8 --memory-limit 4M");
    CHECK_EQ(stopped["lower"], 5);
    CHECK_EQ(stopped["upper"], 9);
    CHECK_MENTIONS(complaint("pursue king king 8 --setup a1,a1"), "two attackers");
    CHECK_MENTIONS(complaint("pursue king,rook king 8 --pieces 3"), "has 2 attackers");
    CHECK_MENTIONS(complaint("pursue king king 8 --setup a1 --at a1"), "both stand");
    CHECK_MENTIONS(complaint("pursue king king 100"), "at most 1024");
}

TEST_CASE("a pursuit is played in the terminal") {
    const Ran game = run("pursue queen king 4 --setup a1 --play defender", "a1\nz9\nb1\n");
    CHECK_MENTIONS(game.out, "both stand");
    CHECK_MENTIONS(game.out, "captured after 1 move");
    CHECK_MENTIONS(run("pursue queen king 4 --setup a1 --play attackers", "hint\na1-b3\n").out, "not a legal move");
}

TEST_CASE("cops and mate") {
    CHECK_EQ(answer("cops knight 6")["value"], 2);
    CHECK_MENTIONS(run("cops --graph -", "0 1\n1 2\n2 3\n3 0\n").out, "2 cops");
    CHECK_EQ(answer("mate 8 --white king,rook")["value"], 16);
    CHECK_EQ(answer("mate 8 --white king,rook --at e6,a1 --black e8")["best"], "a1-a8");
    CHECK_EQ(answer("mate 8 --white king,knight")["status"], "none");
    CHECK_MENTIONS(complaint("mate 8 --white rook"), "king first");
    CHECK_MENTIONS(complaint("mate 8 --white king,rook --at e7,a1 --black e8"), "side by side");
}

TEST_CASE("the complement in games") {
    const std::string question = "pursue queen queen 3 --holes b2 --complement";
    for (const char* key : {"value", "moves", "cells"})
        CHECK_EQ(answer(question).at(key), answer("pursue knight knight 3 --holes b2").at(key));
    CHECK_MENTIONS(run("verify -", run(question + " --json").out).out, "checked: the strategy");
    CHECK_EQ(answer("pursue --table 3 --complement")["table"]["queen"]["queen"]["value"],
             answer("pursue knight knight 3")["value"]);
    CHECK_MENTIONS(complaint("mate 5 --white king,rook --complement"), "the kings' own moves");
}

TEST_CASE("a list of pieces may use n") {
    const auto last_term = [](const std::string& words, const char* key) {
        return answer(words + " --n 2..2").at(key);
    };
    for (const std::string piece : {"leaper:1,n", "leaper:n-1,n", "'leaper:1,(n+2)/2'", "leaper:1,n+knight"}) {
        INFO(piece);
        CHECK_EQ(last_term("pursue " + piece + ",queen king 4", "cells"),
                 answer("pursue knight,queen king 4")["cells"]);
        CHECK_EQ(last_term("mate 4 --white king,rook," + piece, "value"),
                 answer("mate 4 --white king,rook,knight")["value"]);
    }
    CHECK_EQ(last_term("pursue leaper:1,n king 4", "value"), answer("pursue knight king 4")["value"]);
    CHECK_EQ(answer("pursue queen,nightrider king 4")["cells"].size(), 2);
    CHECK_MENTIONS(complaint("mate 4 --white king,leaper:1,n"), "needs the values of n");
}

TEST_CASE("stored strategies of pursuers and cops still read, and win") {
    using namespace tabia;
    const Pursuit game = pursuit(square(4), {king, knight}, wazir);
    const auto stored = parse_json(contents_of(TABIA_FIXTURES "/pursuit-strategy-1.json"));
    const PursuitStrategy strategy = strategy_from_json(game, stored);
    CHECK_EQ(verify(game, strategy).value().fault, "");
    CHECK_EQ(to_json(game, strategy).dump(), stored.dump());

    const auto patrol = cops_and_robbers(square(4), wazir);
    CHECK_EQ(verify(patrol, strategy_from_json(patrol, parse_json(contents_of(TABIA_FIXTURES "/cops-strategy-1.json"))))
                 .fault,
             "");
    CHECK_THROWS_AS(strategy_from_json(game, parse_json(R"({"format": 2})")), InvalidInput);
    CHECK_THROWS_AS(strategy_from_json(game, parse_json(R"({"setup": [3], "moves": []})")), InvalidInput);
    CHECK_THROWS_AS(parse_json("{"), InvalidInput);
}
