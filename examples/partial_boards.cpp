// Non-attacking pieces, and walls that let more queens fit.
#include <iostream>
#include <tabia/io/text.hpp>
#include <tabia/placement.hpp>

int main() {
    using namespace tabia;

    std::cout << "k amazons on 8x8, for k = 0, 1, ...:";
    for (const Count& ways : count_by_size(placements(square(8), amazon)).value()) std::cout << ' ' << ways;

    const auto [queens, walls] = minimize(add_walls(placements(square(8), queen).of_size(10))).witness();
    const auto board = square(8).with_walls(walls);
    std::cout << "\n\n10 queens need " << walls.size() << " walls:\n" << draw(Figure(board).place(queens, 'Q'));
}
