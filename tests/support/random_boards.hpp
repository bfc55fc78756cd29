// Small seeded boards and pieces for property tests.
#pragma once

#include <array>
#include <tabia/board.hpp>
#include <tabia/core/random.hpp>
#include <tabia/piece.hpp>

namespace tabia::testing {

using detail::Random;

/// Two or three dimensions, any edge rule, and often some walls and holes.
inline PartialBoard<Grid> random_board(Random& random, std::uint64_t most_cells) {
    Shape shape;
    do {
        shape = {1 + random.below(6), 1 + random.below(6)};
        if (random.below(3) == 0) shape[1] = shape[0];
        if (random.below(6) == 0) shape.push_back(2);
    } while (detail::volume(shape) > most_cells || (detail::volume(shape) < most_cells / 3 && random.below(8) != 0));
    const Edges edges = std::array{
        Edges::flat, Edges::flat, Edges::flat, Edges::cylinder, Edges::torus, Edges::reflect}[random.below(6)];
    Cells walls;
    Cells holes;
    if (random.below(2) == 0)
        detail::for_each_cell(shape, [&](const Cell& cell) {
            if (random.below(7) == 0) (random.below(2) == 0 ? walls : holes).push_back(cell);
        });
    return Grid(shape, edges).with_walls(walls).with_holes(holes);
}

inline const char* random_piece_name(Random& random) {
    constexpr std::array names{"king",      "queen",    "queen",      "rook",       "bishop",      "knight",
                               "wazir",     "ferz",     "camel",      "nightrider", "amazon",      "empress",
                               "semiqueen", "betza:R2", "betza:fWbF", "betza:fRrB", "wazir+bishop"};
    return names[random.below(names.size())];
}

}  // namespace tabia::testing
