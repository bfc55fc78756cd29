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
    CHECK_MENTIONS(complaint("tour knight 6 --estimate"), "--estimate does not go");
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

TEST_CASE("a refused question leaves the output file alone") {
    const Scratch folder;
    const std::string path = folder.write("answer", "precious");
    CHECK_EQ(run("queens 40 --output " + path).status, 2);
    CHECK_EQ(contents_of(path), "precious");
    CHECK_EQ(run("queens 3 --find --format svg --output " + path).status, 0);
    CHECK_EQ(contents_of(path), "precious");
    CHECK_EQ(run("queens 6 --output " + path).status, 0);
    CHECK_EQ(contents_of(path), "4\n");
    CHECK_MENTIONS(complaint("queens 6 --output /dev/full"), "cannot write");
}

TEST_CASE("series") {
    CHECK_EQ(run("dominate queen n --total --count --n 1..2 --format csv").out,
             "n,status,value,count\n1,solved,,0\n2,solved,2,6\n");
    CHECK_EQ(run("tour wazir 2x3 --by-length --format bfile").out, "1 1\n2 1\n3 1\n");
    CHECK_EQ(run("queens n --n 4..6 --format bfile").out, "4 2\n5 10\n6 4\n");
    CHECK_EQ(run("graph wazir 'n-1x2n' --n 2..3 --format csv").out,
             "n,status,vertices,edges\n2,solved,4,3\n3,solved,12,16\n");
}
