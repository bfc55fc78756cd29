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
