// Corrections to Zhao's thesis, and answers to its questions, that no family's own tests reach.
#include <tabia/algebra/quasigroup.hpp>
#include <tabia/domination.hpp>
#include <tabia/graph.hpp>
#include <tabia/placement.hpp>
#include <tabia/queens.hpp>

#include "support/laws.hpp"

using namespace tabia;

TEST_CASE("Zhao 1.2.3: no element gives a solution when 3 divides n") {
    for (const int n : {3, 9, 15, 21})
        for (int element = 0; element < n; ++element)
            CHECK_FALSE(verify(placements(square(n), queen), reflection_quasigroup(n).cells_holding(element)));
}

TEST_CASE("Zhao 1.3.2: the input is 2n + 3") {
    for (const int n : {4, 9}) CHECK_EQ(HopfieldNetwork(n).input(), 2 * n + 3);
}

TEST_CASE("Zhao 1.4.1: the counts up to the mirror, and two rows printed backwards") {
    for (int n = 4; const int orbits : {1, 2, 0, 1, 5}) {
        CHECK_EQ(count_orbits(n_queens(reflecting(n, n))).value().orbits, orbits);
        ++n;
    }
    for (Permutation row : {Permutation{10, 8, 6, 9, 7}, Permutation{11, 13, 8, 10, 12, 14, 9}}) {
        const int n = static_cast<int>(row.size());
        std::set<Permutation> all;
        (void)for_each(n_queens(reflecting(n, n)), [&](const Permutation& one) { all.insert(klarner_numbers(one)); });
        CHECK_FALSE(all.contains(row));
        std::ranges::reverse(row);
        CHECK(all.contains(row));
    }
}

TEST_CASE("Zhao 1.4.3: the most unattacked cells on smaller boards") {
    for (int n = 4; const int cells : {1, 3, 5, 7}) {
        CHECK_EQ(maximize(most_unattacked(square(n), queen, n)).value(), cells);
        ++n;
    }
}

TEST_CASE("Zhao 2.3.5: walls at least two lines apart are not always enough") {
    int pairs = 0;
    int workable = 0;
    for (const auto& [walls, ways] : count_by_walls(add_walls(placements(square(8), queen).of_size(9), 2)).value()) {
        if (std::abs(walls[0][0] - walls[1][0]) < 2 || std::abs(walls[0][1] - walls[1][1]) < 2) continue;
        ++pairs;
        workable += ways > 0 ? 1 : 0;
    }
    CHECK_EQ(pairs, 882);
    CHECK_EQ(workable, 746);
}

TEST_CASE("Zhao 2.4.1: the walls that help fall into five classes") {
    std::set<std::pair<int, int>> classes;  // A class is a cell's two distances from the border.
    for (const auto& [walls, ways] : count_by_walls(add_walls(placements(square(8), queen).of_size(9), 1)).value()) {
        const int down = std::min(walls[0][0], 7 - walls[0][0]);
        const int across = std::min(walls[0][1], 7 - walls[0][1]);
        if (ways > 0) classes.insert(std::minmax(down, across));
    }
    CHECK(classes == std::set<std::pair<int, int>>{{1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}});
}

TEST_CASE("Zhao 2.5: which wall adds a queen to the cube") {
    CHECK_EQ(maximize(placements(box(3, 3, 3), queen)).value(), 4);
    for (const auto& [walls, ways] : count_by_walls(add_walls(placements(box(3, 3, 3), queen).of_size(5), 1)).value())
        CHECK_EQ(ways > 0, walls[0] == Cell{1, 1, 1});
    CHECK_EQ(maximize(placements(box(4, 4, 4), queen)).value(), 7);
    for (const auto& [walls, ways] : count_by_walls(add_walls(placements(box(4, 4, 4), queen).of_size(8), 1)).value())
        CHECK_EQ(ways == 0, std::ranges::all_of(walls[0], [](int at) { return at == 0 || at == 3; }));
}

TEST_CASE("Zhao 3.2.4: Table 3.2.1 with the bishops' numbers") {
    for (int n = 1; const int orbits : {1, 1, 1, 3, 8, 36, 110, 666}) {
        CHECK_EQ(count_orbits(dominating_sets(square(n), bishop).independent().of_size(n)).value().orbits, orbits);
        ++n;
    }
}

TEST_CASE("Zhao 3.3.6: eight cells of 3x8 have two moves, not ten") {
    const auto graph = move_graph(rectangle(3, 8), knight);
    Cells forced;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if (graph.targets(vertex).size() == 2) forced.push_back(graph.cell(vertex));
    CHECK_EQ(forced, Cells{{0, 0}, {0, 7}, {1, 0}, {1, 1}, {1, 6}, {1, 7}, {2, 0}, {2, 7}});
}
