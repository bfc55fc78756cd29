// Published values are from Zhao's thesis and the OEIS (oeis.org, CC BY-SA 4.0).
#include <tabia/algebra.hpp>
#include <tabia/queens.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

TEST_CASE("Zhao 3.1: the group of the square") {
    using enum SquareMotion;
    static_assert(diagonal * diagonal == identity && clockwise * clockwise == half_turn &&
                  upside_down * mirror == half_turn);
    std::vector<std::size_t> orders;
    for (const auto& subgroup : square_subgroups()) orders.push_back(subgroup.size());
    CHECK_EQ(orders, std::vector<std::size_t>{1, 2, 2, 2, 2, 2, 4, 4, 4, 8});
    for (const SquareMotion outer : square_motions)
        for (const SquareMotion inner : square_motions)
            CHECK_EQ(image(outer * inner, 7, {1, 4}), image(outer, 7, image(inner, 7, {1, 4})));
}

TEST_CASE("Zhao 3.1: Lucas's counts, against every permutation") {
    for (int n = 1; n <= 7; ++n)
        for (const SquareMotion motion : square_motions) {
            int fixed = 0;
            Permutation columns = detail::identity_permutation(n);
            do
                fixed += std::ranges::all_of(cells_of(columns), [&](const Cell& cell) {
                    const Cell moved = image(motion, n, cell);
                    return static_cast<int>(columns[moved[0]]) == moved[1];
                });
            while (std::ranges::next_permutation(columns).found);
            CHECK_EQ(rook_placements_fixed_by(motion, n), fixed);
        }
    CHECK_EQ(rook_orbits(1).orbits, 1);
    CHECK_EQ(rook_orbits(23).orbits, Count("3231502093185301751456"));
    CHECK_EQ(rook_orbits(3000).solutions.str().size(), 9131);
}

TEST_CASE("rook polynomials") {
    CHECK_EQ(rook_polynomial(square(3).with_walls({"b2"})).value(), Polynomial{1, 8, 16, 8, 1});
    CHECK_EQ(rook_polynomial(square(3).with_holes({"b2"})).value(), Polynomial{1, 8, 14, 4});
    testing::Random random(10);
    for (int trial = 0; trial < 10; ++trial) {
        std::vector<int> lengths;
        Cells holes;
        for (int row = 0; row < 25; ++row)
            for (int column = lengths.emplace_back(random.below(26)); column < 25; ++column)
                holes.push_back({row, column});
        CHECK_EQ(rook_polynomial(square(25).with_holes(holes)).value(), ferrers_rook_polynomial(lengths));
    }
    CHECK_EQ(bishop_polynomial(4), Polynomial{1, 16, 92, 232, 260, 112, 16});
    CHECK_EQ(bishop_polynomial(17)[17], Count("2584158975023147147264"));
}

TEST_CASE("Zhao 3.2.1: 2n - 2 bishops") {
    const std::array orbits{1, 2, 3, 6, 10, 20, 36};
    for (int n = 2; n <= 8; ++n) {
        std::set<Cells> all;
        for (unsigned bits = 0; bits >> n == 0; ++bits) {
            std::vector<bool> choices;
            for (int choice = 0; choice < n; ++choice) choices.push_back((bits >> choice & 1) != 0);
            const Cells cells = *all.insert(most_bishops(choices)).first;
            const auto attacked = attack_numbers(square(n), bishop, cells);
            CHECK((std::ssize(cells) == 2 * n - 2 &&
                   std::ranges::none_of(cells, [&](const Cell& cell) { return attacked.contains(cell); })));
        }
        CHECK_EQ(most_bishops_orbits(n), OrbitCount{all.size(), orbits[n - 2]});
        CHECK_EQ(bishop_polynomial(n).back(), all.size());
    }
}

TEST_CASE("Zhao 2.2: the incidence algebra of a random poset is associative, with a unit") {
    testing::Random random(11);
    for (int trial = 0; trial < 20; ++trial) {
        std::set<std::uint64_t> distinct;
        while (distinct.size() < 9) distinct.insert(random.below(32U));
        const std::vector<std::uint64_t> sets(distinct.rbegin(), distinct.rend());
        const IncidenceAlgebra<long> algebra(sets.size(),
                                             [&](std::size_t x, std::size_t y) { return (sets[x] & ~sets[y]) == 0; });
        const auto any = [&] {
            return algebra.function([&](std::size_t, std::size_t) { return random.below(19) - 9; });
        };
        const auto f = any();
        const auto g = any();
        const auto h = any();
        CHECK(algebra.product(algebra.product(f, g), h) == algebra.product(f, algebra.product(g, h)));
        CHECK(algebra.product(f, algebra.sum(g, h)) == algebra.sum(algebra.product(f, g), algebra.product(f, h)));
        CHECK((algebra.product(f, algebra.unit()) == f && algebra.product(algebra.unit(), f) == f));
        CHECK(algebra.product(algebra.moebius(), algebra.zeta()) == algebra.unit());
    }
    CHECK_REFUSED(IncidenceAlgebra<>(3, [](std::size_t x, std::size_t y) { return y == x || y == x + 1; }),
                  "not transitive");
}

TEST_CASE("Zhao 2.2 and 2.3: the diagonalization is coassociative, with a counit") {
    testing::Random random(12);
    const PointLattice board({3, 3});
    const Cells everything = board.star({{0, 0}, {1, 1}, {2, 2}});
    CHECK_EQ(board.star({{1, 1}}).size(), 5);
    CHECK_EQ(board.open_sets(everything).size(), 7 * 7 + 1);
    CHECK_EQ(board.diagonalization(everything).size(), 2 * 6 + 2);
    std::vector<PointLattice> lattices{board};
    for (int trial = 0; trial < 10; ++trial) {
        std::vector<Cells> sets(5);
        for (Cells& set : sets) set = CellList({everything[random.below(9)], everything[random.below(9)]}).on({3, 3});
        lattices.emplace_back(sets);
    }
    for (const PointLattice& lattice : lattices)
        for (const Cells& open : lattice.open_sets(everything)) {
            std::multiset<std::array<Cells, 3>> left_first;
            std::multiset<std::array<Cells, 3>> right_first;
            std::vector<Cells> after_counit;
            for (const auto& [left, right] : lattice.diagonalization(open)) {
                for (const auto& [a, b] : lattice.diagonalization(left)) left_first.insert({a, b, right});
                for (const auto& [b, c] : lattice.diagonalization(right)) right_first.insert({left, b, c});
                after_counit.insert(after_counit.end(), PointLattice::counit(left), right);
                after_counit.insert(after_counit.end(), PointLattice::counit(right), left);
            }
            CHECK(left_first == right_first);
            CHECK(after_counit == std::vector{open, open});
        }
}
