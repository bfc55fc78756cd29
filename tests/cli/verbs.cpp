// `--formula`, `--sample`, `--frequencies` and `--list --orbits`.
#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("a formula is printed, and needs the letter n") {
    const nlohmann::json found = answer("tour wazir 4xn --formula");
    CHECK_EQ(found["recurrence"], nlohmann::json{"2", "2", "-2", "1"});  // OEIS A006864
    CHECK_EQ(found["proved"], true);
    CHECK_NE(run("place king 2xn --pieces any --formula --format sage").out.find("gf = "), std::string::npos);
    CHECK_NE(complaint("place king 4 --pieces any --formula").find("the letter n"), std::string::npos);
}

TEST_CASE("a seed repeats a sample whatever the threads") {
    const std::string drawn = run("queens 10 --sample 20 --seed 3 --threads 1 --json").out;
    CHECK_EQ(std::ranges::count(drawn, '\n'), 20);
    CHECK_EQ(drawn, run("queens 10 --sample 20 --seed 3 --threads 2 --json").out);
    CHECK_NE(drawn, run("queens 10 --sample 20 --seed 4 --json").out);
}

TEST_CASE("representatives carry the sizes of their orbits, and frequencies are drawn") {
    const std::string listed = run("queens 8 --list --orbits --json").out;
    CHECK_EQ(std::ranges::count(listed, '\n'), 12);
    CHECK_NE(listed.find("\"orbit\":4"), std::string::npos);
    CHECK_EQ(answer("queens 8 --frequencies")["frequencies"][0], "4");
    CHECK_NE(run("queens 8 --frequencies --format svg").out.find(">18<"), std::string::npos);
}
