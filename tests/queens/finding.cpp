#include <tabia/algebra.hpp>
#include <tabia/queens.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

Permutation all_of(auto columns) { return {columns.begin(), columns.end()}; }

std::string fault_of(const Queens& problem, const Control& control = {}) {
    return verify(problem, find(problem, control).value()).fault;
}

}  // namespace

TEST_CASE("Zhao 1.1.2: the construction by residue") {
    for (int n = 4; n <= 400; ++n) CHECK(verify(n_queens(n), all_of(formula_queens(n))));
    CHECK_EQ(all_of(formula_queens(8)), Permutation{3, 5, 7, 1, 6, 0, 2, 4});
    CHECK_EQ(formula_queens(999'999'997)[999'999'996], 999'999'995);
    CHECK_REFUSED(formula_queens(3), "no solution");
}

TEST_CASE("Zhao 1.2: p-quasigroups, and their n disjoint solutions") {
    for (int n = 1; n <= 35; n += 2) {
        const PQuasigroup table = reflection_quasigroup(n);
        for (int element = 0; element < n && n % 3 != 0; ++element) {
            const Permutation columns = all_of(quasigroup_queens(n, element));
            CHECK_EQ(cells_of(columns), table.cells_holding(element));
            CHECK(verify(n_queens(torus(n, n)), columns));
        }
    }
    CHECK_REFUSED(quasigroup_queens(9), "coprime to 6");
    CHECK_REFUSED(reflection_quasigroup(4), "axiom 2");
    CHECK_REFUSED(PGroupoid(3, [](int a, int b) { return (a + b) % 3; }), "axiom");
    CHECK_REFUSED(PGroupoid(3, [](int a, int b) { return a + b + 3; }), "not an element");
}

TEST_CASE("Zhao 1.3.1: local search") {
    for (const int n : {1, 4, 5, 6, 7, 8, 31, 32, 33, 63, 64, 65, 100'000})
        for (const std::uint64_t seed : {0, 1, 2})
            CHECK_EQ(fault_of(n_queens(n).by(QueensMethod::local), {.seed = seed}), "");
    const Queens local = n_queens(50).by(QueensMethod::local);
    CHECK_EQ(find(local, {.threads = 1, .seed = 9}).value(), find(local, {.threads = 2, .seed = 9}).value());
    CHECK_NE(find(local, {.seed = 9}).value(), find(local, {.seed = 10}).value());
    CHECK_EQ(find(n_queens(6).given({"a1"}).by(QueensMethod::local)).status(), Status::stopped);
}

TEST_CASE("Zhao 1.3.2: the least energy of the Hopfield network is at the solutions") {
    const HopfieldNetwork network(4);
    std::map<std::int64_t, std::set<Cells>> by_energy;
    for (unsigned state = 0; state < 1U << 16; ++state) {
        Cells on;
        for (int unit = 0; unit < 16; ++unit)
            if ((state >> unit & 1) != 0) on.push_back({unit / 4, unit % 4});
        if (const auto energy = network.energy(on); by_energy.empty() || energy <= by_energy.begin()->first)
            by_energy[energy].insert(on);
    }
    CHECK(by_energy.begin()->second == std::set{cells_of({1, 3, 0, 2}), cells_of({2, 0, 3, 1})});
    for (int n = 4; n <= 30; ++n) CHECK_EQ(fault_of(n_queens(n).by(QueensMethod::hopfield), {.seed = 5}), "");
    CHECK_EQ(HopfieldNetwork(3).settle({}, 100'000).status(), Status::stopped);
}

TEST_CASE("completion agrees with counting") {
    testing::Random random(9);
    for (int trial = 0; trial < 300; ++trial) {
        const int n = 4 + random.below(8);
        const auto random_cells = [&](int count) {
            Cells cells;
            while (std::ssize(cells) < count) cells.push_back({random.below(n), random.below(n)});
            return cells;
        };
        const auto board =
            Grid({n, n}, static_cast<Edges>(random.below(4))).with_holes(random_cells(random.below(2) * n));
        Cells given = random_cells(random.below(3));
        std::erase_if(given, [&](const Cell& cell) { return board.terrain(cell) != Terrain::free; });
        Queens problem = n_queens(board).given(given);
        if (board.is_whole() && problem.edges() != Edges::reflect && random.below(2) == 0)
            problem = problem.fixed_by(static_cast<Symmetry>(random.below(3)));
        for (const QueensMethod method : {QueensMethod::automatic, QueensMethod::search}) {
            REQUIRE_EQ(find(problem.by(method)).status(), count(problem).value() > 0 ? Status::solved : Status::none);
            if (count(problem).value() > 0) CHECK_EQ(fault_of(problem.by(method)), "");
        }
    }
    CHECK_EQ(fault_of(n_queens(1000).given({{0, 0}, {5, 400}, {77, 3}, {999, 998}})), "");
    CHECK_EQ(fault_of(n_queens(120).given({{0, 0}}).by(QueensMethod::search)), "");
}

TEST_CASE("Zhao 1.4.1 and 1.4.2: reflecting and toroidal queens") {
    for (int n = 7; n <= 27; ++n) {
        std::set<std::int64_t> sums_and_differences;
        for (std::int64_t i = 1;
             const std::uint32_t number : klarner_numbers(find(n_queens(reflecting(n, n))).value())) {
            sums_and_differences.insert({number - i, number + i});
            ++i;
        }
        CHECK_EQ(sums_and_differences.size(), 2 * n);
    }
    CHECK_MENTIONS(find(n_queens(torus(1000, 1000))).reason(), "Polya");
    CHECK_EQ(fault_of(n_queens(torus(1001, 1001)).given({{3, 500}})), "");
    CHECK_EQ(count(n_queens(torus(19, 19))).value(), 820496);
}
