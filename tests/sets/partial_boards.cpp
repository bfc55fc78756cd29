// Zhao's chapter 2, with its theorems in their corrected form. A "solution" has more than n queens.
#include <tabia/algebra/stars.hpp>
#include <tabia/placement.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

WalledPlacements queens_and_walls(int n, int queens, std::optional<int> walls = std::nullopt) {
    return add_walls(placements(square(n), queen).of_size(queens), walls);
}

Count ways_with(int n, const Cells& walls, int queens) {
    return count(placements(square(n).with_walls(walls), queen).of_size(queens)).value();
}

int queens_in_star(int n, const Cells& walls, const Cells& queens) {
    return occupation_number(PointLattice({n, n}).star(walls), queens);
}

}  // namespace

TEST_CASE("Zhao 2.1: the most queens, and the fewest walls") {
    for (int n = 1; n <= 9; ++n)
        CHECK_EQ(maximize(add_walls(placements(square(n), queen))).value(), (n + 1) / 2 * ((n + 1) / 2));
    for (const int n : {1, 2, 4}) CHECK_EQ(minimize(queens_and_walls(n, n + 1)).status(), Status::none);
    CHECK_EQ(minimize(queens_and_walls(3, 4)).value(), 5);
    for (int queens = 6; const int walls : {3, 4, 7, 16})
        CHECK_EQ(minimize(queens_and_walls(5, queens++)).value(), walls);
    for (int queens = 8; const int walls : {1, 2, 4, 6})
        CHECK_EQ(minimize(queens_and_walls(7, queens++)).value(), walls);
}

TEST_CASE("Zhao 2.1.3: one wall gives one more queen, and on large boards k give k") {
    for (int n = 6; n <= 62; ++n) {
        if (n % 6 == 0 || n % 6 == 2) CHECK(verify(queens_and_walls(n, n + 1, 1), extra_queen_with_one_wall(n)));
        CHECK(verify(queens_and_walls(n, n + 1, 1), find(queens_and_walls(n, n + 1, 1)).value()));
    }
    CHECK(verify(queens_and_walls(100, 110, 12), find(queens_and_walls(100, 110, 12)).value()));
    CHECK_EQ(count_orbits(queens_and_walls(10, 11, 1)).value(), OrbitCount{2288, 286});  // A103330, A103331
    CHECK_EQ(count_orbits(queens_and_walls(8, 10, 2)).value(), OrbitCount{44, 6});       // A129551
    CHECK_EQ(count(queens_and_walls(8, 11, 3)).value(), 8);
}

TEST_CASE("Zhao 2.3.0: att and oc on an ordinary solution") {
    const Cells queens = find(placements(square(8), queen).of_size(8)).value();
    auto attacks = attack_numbers(square(8), queen, queens);
    detail::for_each_cell({8, 8}, [&](const Cell& cell) {
        const bool is_queen = std::ranges::count(queens, cell) > 0;
        CHECK_EQ(queens_in_star(8, {cell}, queens), is_queen ? 1 : 2);
        CHECK((is_queen ? attacks[cell] == 0 : attacks[cell] >= 2));
    });
}

TEST_CASE("Zhao 2.3.1: queens in the star of a wall") {
    (void)for_each(queens_and_walls(8, 9, 1),
                   [](const WalledPlacement& one) { CHECK_EQ(queens_in_star(8, one.walls, one.pieces), 4); });
    (void)for_each(queens_and_walls(6, 7, 2), [](const WalledPlacement& one) {
        CHECK_GE(std::max(queens_in_star(6, {one.walls[0]}, one.pieces), queens_in_star(6, {one.walls[1]}, one.pieces)),
                 3);
    });
    // Part b fails with more walls, and part c with two.
    const WalledPlacement six{{{0, 0}, {0, 2}, {1, 4}, {3, 0}, {3, 2}, {4, 4}},
                              {{0, 1}, {2, 0}, {2, 2}, {2, 3}, {2, 4}, {3, 1}}};
    CHECK(verify(queens_and_walls(5, 6), six));
    for (const Cell& wall : six.walls) CHECK_LT(queens_in_star(5, {wall}, six.pieces), 3);
    const WalledPlacement two{{{0, 0}, {0, 2}, {1, 4}, {2, 1}, {3, 3}, {4, 5}, {5, 2}}, {{0, 1}, {2, 2}}};
    CHECK(verify(queens_and_walls(6, 7), two));
    CHECK_EQ(queens_in_star(6, two.walls, two.pieces), 4);
}

TEST_CASE("Zhao 2.3.2 to 2.3.5 and 2.4.2: two walls on 8x8" * doctest::test_suite("long")) {
    CHECK_EQ(ways_with(8, {{0, 0}, {0, 7}, {7, 0}, {7, 7}}, 9), 0);
    int workable = 0;
    const auto counts = count_by_walls(queens_and_walls(8, 9, 2)).value();
    for (const auto& [walls, ways] : counts) {
        const auto both = [&, &pair = walls](int axis, int low, int high) {
            return std::ranges::all_of(pair, [&](const Cell& cell) { return cell[axis] == low || cell[axis] == high; });
        };
        if (both(0, 0, 7) || both(1, 0, 7)) CHECK_EQ(ways, 0);
        if (std::abs(walls[0][0] - walls[1][0]) == 2 && std::abs(walls[0][1] - walls[1][1]) == 2) CHECK_GT(ways, 0);
        workable += ways > 0 ? 1 : 0;
    }
    CHECK_EQ(counts.size(), 2016);
    CHECK_EQ(workable, 1648);
    CHECK_EQ(counts.at({{0, 1}, {1, 0}}), 22);
    for (int n = 6; n <= 9; ++n)
        CHECK_EQ(maximize(add_walls(placements(square(n), queen), 2)).value(), n == 6 ? 7 : n + 2);
}

TEST_CASE("Zhao 2.4.1 and the last proof of 2.4: where walls help") {
    const auto nine = count_by_walls(queens_and_walls(8, 9, 1)).value();
    CHECK_EQ(std::ranges::count_if(nine, [](const auto& entry) { return entry.second > 0; }), 32);
    CHECK_EQ(nine.at({{3, 3}}), 10);
    const auto eight = count_by_walls(queens_and_walls(8, 8, 1)).value();
    CHECK_EQ(eight.at({{0, 0}}), 88);
    CHECK_EQ(eight.at({{4, 3}}), 694);
    for (int n = 5; const int ways : {0, 2, 4, 22, 56, 74, 432}) {
        CHECK_EQ(ways_with(n, {{0, 1}, {1, 0}}, n + 1), ways);
        CHECK_EQ(ways_with(n, {{0, 0}, {n - 1, n - 1}}, n + 1), 0);  // Theorem 2.4.3 as printed.
        ++n;
    }
}

TEST_CASE("Zhao 2.5: walls in the cube") {
    CHECK_EQ(count(add_walls(placements(box(3, 3, 3), queen).largest(), 1)).value(), 8);
    CHECK_EQ(maximize(add_walls(placements(box(3, 3, 3), queen), 2)).value(), 5);
    CHECK_EQ(maximize(add_walls(placements(box(4, 4, 4), queen), 1)).value(), 8);
}
