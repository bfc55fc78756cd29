// The fewest knights that guard a board with a wall across it, and in how many ways.
#include <iostream>
#include <tabia/domination.hpp>
#include <tabia/io/text.hpp>

int main() {
    using namespace tabia;

    const auto board = square(8).with_walls({"c4", "d4", "e4", "f4"});
    const DominatingSets guards = dominating_sets(board, knight).smallest();
    const auto [ways, orbits] = count_orbits(guards).value();
    std::cout << draw(Figure(board).place(find(guards).value(), 'N')) << ways << " ways, " << orbits
              << " up to symmetry\n";
}
