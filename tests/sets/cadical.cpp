// The back end alone. CI builds this file against each major version of CaDiCaL.
#ifdef TABIA_HAS_CADICAL
#include <tabia/backend/cadical.hpp>

#include "support/drat.hpp"
#include "support/laws.hpp"
#include "support/scratch.hpp"

using namespace tabia;

namespace {

Cnf pigeons_in_holes(int pigeons, int holes) {
    Cnf cnf(pigeons * holes + 1);  // No clause names the last.
    for (int hole = 1; hole <= holes; ++hole) {
        std::vector<int> inside;
        for (int pigeon = 0; pigeon < pigeons; ++pigeon) inside.push_back(pigeon * holes + hole);
        cnf.add_count(inside, 0, 1);
    }
    for (int pigeon = 0; pigeon < pigeons; ++pigeon) {
        std::vector<int> somewhere;
        for (int hole = 1; hole <= holes; ++hole) somewhere.push_back(pigeon * holes + hole);
        cnf.add(somewhere);
    }
    return cnf;
}

}  // namespace

TEST_CASE("a refutation leaves a proof that a checker accepts, and a solution leaves none") {
    const testing::Scratch folder;
    const SatSolver solver = cadical(folder / "proof");
    REQUIRE_EQ(solver(pigeons_in_holes(6, 5), {}).status(), Status::none);
    const std::string proof = testing::contents_of(folder / "proof");
    const std::string formula = testing::contents_of(folder / "proof.cnf");
    CHECK(testing::DratChecker::refutes(proof, formula));
    CHECK_FALSE(testing::DratChecker::refutes(proof.substr(0, proof.find('\n', proof.size() / 4)), formula));
    CHECK_FALSE(testing::DratChecker::refutes(proof, formula.substr(0, formula.rfind('\n', formula.size() - 2))));

    const Cnf roomy = pigeons_in_holes(5, 5);
    const std::vector<bool> values = solver(roomy, {}).value();
    bool is_satisfied = false;
    for (const int literal : roomy.literals()) {
        if (literal == 0) CHECK(std::exchange(is_satisfied, false));
        if (literal != 0) is_satisfied |= values.at(std::abs(literal) - 1) == (literal > 0);
    }
    CHECK_EQ(folder.entries(), 0);

    CHECK_MENTIONS(solver(pigeons_in_holes(30, 29), {.time_limit = Seconds(0.05)}).reason(), "time limit");
    CHECK_MENTIONS(solver(pigeons_in_holes(100, 99), {.memory_limit = 1 << 20}).reason(), "memory limit");
    CHECK_EQ(folder.entries(), 0);
}
#endif
