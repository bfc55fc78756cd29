#include <algorithm>

#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("queens and graph") {
    CHECK_EQ(run("queens 8").out, "92\n");
    CHECK_EQ(answer("queens 8 --orbits")["orbits"], "12");
    CHECK_EQ(std::ranges::count(run("queens 7 --list --json").out, '\n'), 40);
    CHECK_EQ(answer("graph rook 3 --walls b2")["edges"], 12);
    CHECK_MENTIONS(run("queens --help").out, "tabia queens 12 --orbits");
}

TEST_CASE("bad words get status 2 and a message that names them") {
    CHECK_MENTIONS(complaint("queens eight"), "'eight'");
    CHECK_MENTIONS(complaint("queens -3"), "'-3'");
    CHECK_MENTIONS(complaint("queens 40"), "at most 32");
    CHECK_MENTIONS(complaint("queens"), "needs BOARD");
    CHECK_MENTIONS(complaint("queens 8 --list --count"), "give one");
    CHECK_MENTIONS(complaint("queens 8 --threads 0"), "--threads");
    CHECK_MENTIONS(complaint("queens 8 --time-limit soon"), "'soon'");
    CHECK_MENTIONS(complaint("queens 8 --memory-limit 2X"), "'2x'");
    CHECK_MENTIONS(complaint("graph dragon 8"), "'dragon'");
    CHECK_MENTIONS(complaint("graph queen 100000"), "at most");
    CHECK_MENTIONS(complaint("dance"), "dance");
    CHECK_MENTIONS(complaint("place rook gallery.txt"), "has @ before it");
    CHECK_MENTIONS(complaint("place rook 3xn"), "--n 4..12");
    CHECK_MENTIONS(complaint("queens 8 --n 1..3"), "needs the letter n");
    CHECK_MENTIONS(complaint("tour knight 6 --by-length --estimate"), "--estimate does not go");
    CHECK_MENTIONS(complaint("tour knight 4 --count --solution -"), "--count does not go");
}

TEST_CASE("a time limit or an interrupt ends a run as stopped") {
    for (const char* command :
         {"tabia queens 26 --json --time-limit 0.1", "timeout --preserve-status -s INT 1 tabia queens 26 --json"}) {
        const Ran ran = shell(command);
        CHECK_EQ(ran.status, 3);
        CHECK_EQ(nlohmann::json::parse(ran.out)["status"], "stopped");
        CHECK_FALSE(nlohmann::json::parse(ran.out).contains("count"));
    }
}

TEST_CASE("the plain text of each command's commonest answer") {
    for (const auto& [words, start, method] :
         {std::tuple("queens 8", "92\n", "rows"),
          {"queens 4 --find", "4  . Q . .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d\nb4,d3,a2,c1\n", "formula"},
          {"queens 8 --orbits", "92, or 12 up to symmetry, in a group of order 8\n", "rows"},
          {"place queen 8", "8 pieces\n8  ", "formula"},
          {"place queen 1", "1 piece\n1  Q\n   a\na1\n", "formula"},
          {"place queen 8 --count", "8 pieces; ways: 92\n", "rows"},
          {"place king 2 --by-size", "0: 1\n1: 4\n", "search"},
          {"dominate king 3", "1 piece\n3  . . .\n2  . K .\n1  . . .\n   a b c\nb2\n", "local search and a bound"},
          {"unattacked queen 5 --pieces 5", "3 unattacked cells\n5  ", "search"},
          {"tour wazir 2", "2  1 ", "construction"},
          {"tour knight 5", "none: Schwenk's theorem: a knight has no closed tour when both sides are odd", "theorem"},
          {"pursue queen king 4", "1 attacker on b3: a capture within 3 moves\n4  ", "retrograde"},
          {"cops knight 4", "2 cops on b4,c4: a capture within 3 rounds\n4  ", "retrograde"},
          {"mate 4 --white king,rook", "the longest mate takes 7 moves\n4  ", "retrograde"},
          {"kriegspiel 4 --white Kb2,Ra1", "a sure mate in 5 moves, starting with ", "antichains"},
          {"quantum perft 2", "2304\n", "perft"},
          {"quantum moves U --from a1", "3 moves from a1: a2,b2,b1\n6  ", ""},
          {"graph wazir 1x2", "2 vertices, 1 edge\n", ""}}) {
        INFO(std::string(words));
        const Ran ran = run(words);
        CHECK_EQ(ran.out.substr(0, std::string(start).size()), start);
        CHECK_EQ(ran.error, *method == '\0' ? "" : "method: " + std::string(method) + "\n");
    }
    CHECK_EQ(run("verify -", answer("queens 4 --find").dump()).out,
             "checked: the queens fill the board and none attacks another\n");
}

TEST_CASE("words that add up, and a title that XML could not hold") {
    CHECK_EQ(answer("place rook 6 --symmetric half-turn --symmetric diagonal --count")["count"], "20");
    CHECK_MENTIONS(run("queens 4 --find --format svg --title 'a\xEF\xBF\xBFz'").out, ">a\xEF\xBF\xBDz<");
}

TEST_CASE("series") {
    CHECK_EQ(run("dominate queen n --total --count --n 1..2 --format csv").out,
             "n,status,value,count\n1,solved,,0\n2,solved,2,6\n");
    CHECK_EQ(run("tour wazir 2x3 --by-length --format bfile").out, "1 1\n2 1\n3 1\n");
    CHECK_EQ(run("place king n --by-size --n 1..3 --format triangle").out,
             "1 1\n2 1\n3 1\n4 4\n5 1\n6 9\n7 16\n8 8\n9 1\n");
    CHECK_EQ(run("place king n --by-size --n 1..3 --format bfile").out, "1 2\n2 5\n3 35\n");
    CHECK_EQ(run("queens n --n 4..6 --format bfile").out, "4 2\n5 10\n6 4\n");
    CHECK_EQ(run("graph wazir 'n-1x2n' --n 2..3 --format csv").out,
             "n,status,vertices,edges\n2,solved,4,3\n3,solved,12,16\n");
}
