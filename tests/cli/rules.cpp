// The words that state rules.
#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("rules add up, and take n") {
    CHECK_EQ(answer("sets wazir 1x4 --region a1,b1=0,2 --region 0:1,0:2=1 --count")["count"], "4");
    CHECK_EQ(answer("sets rook 3 --attacks ..2 --attacks 2.. --pieces 4 --count")["count"], "9");
    CHECK_EQ(run("sets rook n --each-line rook=n-1 --count --n 1..4 --format bfile").out, "1 1\n2 2\n3 6\n4 24\n");
    CHECK_EQ(answer("place queen 5 --within border --within diagonal")["value"], 1);
}

TEST_CASE("a malformed rule is refused by name") {
    CHECK_MENTIONS(complaint("sets king 4 --cover two"), "--cover");
    CHECK_MENTIONS(complaint("sets king 4 --each-line rook"), "rook=..2");
    CHECK_MENTIONS(complaint("sets king 4 --region z9=1"), "--region");
    CHECK_MENTIONS(complaint("sets king 4 --maximize weight"), "--weights");
    CHECK_MENTIONS(complaint("sets king 4 --each-region 2"), "--regions");
    CHECK_MENTIONS(complaint("place queen 6 --add-walls 1 --maximal"), "--maximal");
}

TEST_CASE("a saved answer with rules holds its files, and is checked against them") {
    const Scratch folder;
    const std::string question = "place rook 3 --regions " + folder.write("map", "AAB\nACB\nCCB\n") +
                                 " --maximize weight --weights " + folder.write("weights", "1 2 3\n9 5 6\n7 8 1\n");
    nlohmann::json saved = answer(question);
    CHECK_EQ(saved["value"], 20);
    CHECK_EQ(run("verify -", saved.dump()).status, 0);
    saved["value"] = 21;
    CHECK_MENTIONS(run("verify -", saved.dump()).out, "reaches 20");
    CHECK_MENTIONS(run("dominate king 3 --minimal --pieces any --solution -", "b2 a1").out, "without a1");
}

TEST_CASE("a count with rules resumes from the checkpoint of its fixture, and its shards merge") {
    const Scratch folder;
    const std::string question = "sets queen 8 --each-line queen=..2 --pieces 16 --count ";
    const std::string checkpoint = folder.write("count", contents_of(TABIA_FIXTURES "/rules-checkpoint-2.txt"));
    CHECK_EQ(answer(question + "--checkpoint " + checkpoint)["count"], "477136");
    CHECK_MENTIONS(complaint(question + "--connected --checkpoint " + checkpoint), "another problem");
    const std::string small = "sets king 4 --connected --count --json --shard ";
    CHECK_MENTIONS(
        run("merge " + folder.write("1", run(small + "1/2").out) + " " + folder.write("2", run(small + "2/2").out)).out,
        "37196");
}
