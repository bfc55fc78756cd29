// The words for boards and pieces, through each command.
#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("every command takes the other boards, and its answer can be checked") {
    for (const std::string question :
         {"place knight hexagon:3", "place queen 4x6:moebius --walls a1",
          "place rook triangle:4 --pieces 4 --add-walls 2", "dominate ride:1,0+step:0,-1 4:klein",
          "dominate bishop 5 --colour other --connected", "unattacked rook hexagon:3 --pieces 2",
          "tour knight hexagon:4", "tour wazir 3x4:moebius", "tour king 4 --complement",
          "place queen 5 --complement --given c3", "cops wazir triangle:4", "cops rook 3 --complement",
          "pursue rook wazir hexagon:2", "graph king 3:klein", "place king 0x3", "queens 0 --find"}) {
        INFO(question);
        CHECK_MENTIONS(run("verify -", run(question + " --json").out).out, "checked: ");
    }
    for (const std::string question : {"place knight hexagon:3", "place rook triangle:5", "tour knight hexagon:4",
                                       "tour wazir triangle:4", "tour wazir hexagon:3 --holes 0:0"}) {
        INFO(question);
        CHECK_MENTIONS(run(question + " --solution -", run(question).out).out, "checked: ");
    }
    CHECK_MENTIONS(complaint("queens hexagon:3"), "tabia place queen takes any board");
    CHECK_MENTIONS(complaint("play hexagon:3"), "rows and columns");
    CHECK_MENTIONS(complaint("kriegspiel hexagon:3 --white Ka1,Rb1"), "flat rectangle of squares");
    CHECK_MENTIONS(complaint("queens 5:torus:klein"), "two rules");
    CHECK_MENTIONS(complaint("place rook hexagon:3 --colour corner"), "two colours");
    CHECK_MENTIONS(complaint("dominate rook hexagon:3 --within border"), "list the cells");
    CHECK_MENTIONS(complaint("tour knight 3x8:moebius --by-length"), "wraps");
}

TEST_CASE("n queens on twisted boards") {
    for (const std::string edges : {":moebius", ":klein"}) {
        INFO(edges);
        CHECK_EQ(run("queens n" + edges + " --n 0..5 --format bfile").out, "0 1\n1 1\n2 0\n3 0\n4 0\n5 0\n");
        CHECK_EQ(answer("queens 5" + edges + " --orbits")["group"],
                 answer("place queen 5" + edges + " --pieces 5 --orbits")["group"]);
        CHECK_EQ(answer("queens 5" + edges + " --method search")["status"], "none");
        CHECK_MENTIONS(run("queens 1" + edges + " --find").out, "Q");
        for (const char* verb : {" --find", " --list"})
            CHECK_MENTIONS(run("verify -", run("queens 1" + edges + verb + " --json").out).out, "none attacks");
        CHECK_MENTIONS(run("queens 4" + edges + " --solution -", "2 4 1 3").out, "fault: ");
        // Walls part the rows again.
        const std::string walled = " 4" + edges + " --walls a1,a2,b3,c4,d2,c1";
        CHECK_EQ(answer("queens" + walled)["count"], answer("place queen" + walled + " --pieces 4 --count")["count"]);
        CHECK_MENTIONS(complaint("queens 4x5" + edges), "square board");
        CHECK_MENTIONS(complaint("queens 5" + edges + " --method formula"), "joins the rows");
    }
}

TEST_CASE("play on twisted boards") {
    const std::string out =
        run("play 4x6:moebius --walls c2", "a1\nc4\noc\nwall c2\nsolve\nsize 5:klein\nb1\nd5\n").out;
    CHECK_MENTIONS(out, "no: the queen on a1 attacks c4");
    CHECK_MENTIONS(out, "4   1  1  1  1  1  1");
    CHECK_MENTIONS(out, "queens: 2, walls: 0");
    CHECK_MENTIONS(out, "no: the queen on b1 attacks d5");
}

TEST_CASE("the mirror") {
    CHECK_EQ(run("queens n:reflect --symmetric mirror --n 1..4 --format bfile").out, "1 1\n2 0\n3 0\n4 0\n");
    CHECK_EQ(answer("tour wazir 4 --symmetric mirror --count")["count"], "4");
}

TEST_CASE("arithmetic on n") {
    const auto terms = [](const std::string& words) { return run(words + " --format bfile").out; };
    CHECK_EQ(terms("place rook hexagon:n+1 --pieces '2(n+1)-1' --count --n 0..3"), "0 1\n1 2\n2 6\n3 28\n");
    CHECK_EQ(terms("place queen n:moebius --pieces '(n+1)/2' --count --n 4..5"), "4 16\n5 40\n");
    CHECK_EQ(terms("place step:0,n-1+step:n,0 1x3 --n 2..4"), "2 2\n3 2\n4 3\n");
    CHECK_EQ(terms("place king n --holes n/2:n/2 --given 0:n-1 --pieces 2 --count --n 3..3"), "3 5\n");
    CHECK_EQ(terms("queens '(0-n)/2+3' --n 1..4"), "1 0\n2 0\n3 1\n4 1\n");
    CHECK_MENTIONS(complaint("queens '4/(n-1)' --n 1..2"), "divides by zero");
}

#ifdef TABIA_HAS_NAUTY
TEST_CASE("orbits under all automorphisms") {
    const Scratch folder;
    const std::string petersen = "dominate --orbits --graph " + folder.write("petersen", "IheA@GUAo\n");
    CHECK_EQ(answer(petersen)["group"], 1);
    CHECK_EQ(answer(petersen + " --automorphisms")["group"], 120);
    CHECK_EQ(answer(petersen + " --automorphisms")["orbits"], "1");
    const std::string cycle =
        " --orbits --automorphisms --graph " + folder.write("cycle", "0 -> 1\n1 -> 2\n2 -> 3\n3 -> 0\n");
    CHECK_EQ(answer("place" + cycle)["group"], 4);
    const std::string complete = folder.write("complete", "0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n");
    CHECK_EQ(run("tour --orbits --automorphisms --graph " + complete).out,
             "3, or 1 up to symmetry, in a group of order 24\n");
}
#endif
