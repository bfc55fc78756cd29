// What the command tells of the files that it reads, and graphs whose vertices keep their names.
#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("what a reader skips is told once, in one line") {
    const Scratch folder;
    const Ran ran = run("place rook @" + folder.write("board", "My board\n. .\n. *\n") + " --count --json");
    CHECK_MENTIONS(ran.error, "skipped 'My board' on line 1\n");
    CHECK_EQ(std::ranges::count(ran.error, '\n'), 1);
    CHECK_EQ(run("verify -", ran.out).error, "");
}

TEST_CASE("what the command prints as a solution reads back") {
    for (const std::string question :
         {"place camel 5", "place camel 3", "unattacked queen 6 --pieces 3", "queens 8:reflect --find",
          "place king 3x3x3", "place rook 1x4", "place rook 4x1", "dominate rook 4 --walls b2 --holes c3",
          "tour knight 6", "tour knight 3 --holes b2", "tour wazir 2x2x2", "tour wazir 1x3 --open", "tour wazir 3x2",
          "place king 28"}) {
        INFO(question);
        CHECK_MENTIONS(run(question + " --solution -", run(question).out).out, "checked: ");
    }
}

TEST_CASE("answers, options and faults use the names in the graph's file") {
    const Scratch folder;
    const std::string words = " --graph " + folder.write("words", "Ann Bob\nBob Cy\nCy Di\n") + " --vertex-names";
    const std::string pace = " --graph " + folder.write("pace", "p ds 3 2\n1 2\n2 3\n");
    CHECK_EQ(answer("dominate" + pace)["cells"].dump(), "[[2]]");
    CHECK_EQ(answer("place --given Ann,Di" + words)["cells"].dump(), R"([["Ann"],["Di"]])");
    CHECK_EQ(run("tour --open --from Di" + words).out, "Di,Cy,Bob,Ann\n");
    CHECK_MENTIONS(run("dominate --solution -" + words, "Bob").out, "Di");
    CHECK_MENTIONS(run("dominate --solution -" + pace, "1\n2\n").out, "checked: ");
    CHECK_MENTIONS(complaint("dominate --given 0" + pace), "no vertex '0'");
    for (const std::string& graph : {words, pace})
        for (const std::string question : {"dominate", "place --list", "tour", "tour --open", "cops"}) {
            INFO(question, graph);
            CHECK_MENTIONS(run("verify -", run(question + graph + " --json").out).out, "checked: ");
        }
}
