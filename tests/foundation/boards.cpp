#include <tabia/board.hpp>

#include "support/laws.hpp"

using namespace tabia;

static_assert(Board<Grid> && Board<PartialBoard<Grid>>);
static_assert(square(8) == rectangle(8, 8) && box(2, 3, 4).shape().dimensions() == 3);
static_assert(torus(5, 5).step({4, 0}, {1, -2})->cell == Cell{0, 3});
static_assert(!cylinder(5, 5).step({4, 0}, {1, -2}) && cylinder(5, 5).step({3, 0}, {1, -2}));
static_assert(reflecting(5, 5).step({-1, 1}, {-1, 1})->step == Step{1, 1});

TEST_CASE("grids read and print as text") {
    CHECK_EQ(parse_grid("8"), square(8));
    CHECK_EQ(parse_grid(" 5X6 : Torus"), torus(5, 6));
    CHECK_EQ(parse_grid(detail::text(cylinder(2, 3, 4))), cylinder(2, 3, 4));
    for (const char* word : {"", "8x", "x8", "-1", "-3", "eight", "99999999999999999999"})
        CHECK_REFUSED(parse_grid(word), "whole number");
    CHECK_REFUSED(parse_grid("8:klein"), "torus");
    CHECK_REFUSED(parse_grid("2x2x2x2x2x2x2x2x2"), "8 dimensions");
    CHECK_REFUSED(parse_grid("1000000000x1000000000x1000"), "2^62");
}

TEST_CASE("cell names go past file z") {
    const Shape shape{30, 800};
    CHECK_EQ(parse_cell({8, 8}, "D4"), Cell{4, 3});
    CHECK_EQ(cell_name(shape, {29, 26}), "aa1");
    CHECK_EQ(cell_name(shape, {0, 702}), "aaa30");
    for (int column = 0; column < 800; ++column)
        CHECK_EQ(parse_cell(shape, cell_name(shape, {7, column})), Cell{7, column});
    CHECK_EQ(parse_cells({3, 3, 3}, "1:1:1, 0:2:0"), Cells{{1, 1, 1}, {0, 2, 0}});
    for (const char* word : {"z9", "a0", "a9", "8:0", "1:1:1", "zzzzzzzzzzzzzzzz1"})
        CHECK_REFUSED(parse_cell({8, 8}, word), "not on the 8x8 board");
    for (const char* word : {"", "d", "4d", "d-4", "1:"}) CHECK_REFUSED(parse_cell({8, 8}, word), "not a cell");
}

TEST_CASE("walls, holes and colours") {
    const auto board = square(4).with_walls({"a1", "b2"}).with_holes({{0, 3}}).only(Colour::other);
    CHECK_EQ(board.terrain({3, 0}), Terrain::wall);
    CHECK_EQ(board.terrain({0, 3}), Terrain::hole);
    CHECK_EQ(board.terrain({0, 0}), Terrain::hole);
    CHECK_EQ(board.terrain({0, 1}), Terrain::free);
    CHECK_REFUSED(board.with_holes({"b2"}), "both a wall and a hole");
    CHECK_REFUSED(square(4).with_walls({{4, 0}}), "not on");
}

TEST_CASE("the rigid motions of each kind of grid") {
    CHECK_EQ(square(5).motions().size(), 8);
    CHECK_EQ(rectangle(4, 5).motions().size(), 4);
    CHECK_EQ(box(3, 3, 3).motions().size(), 48);
    CHECK_EQ(cylinder(5, 5).motions().size(), 20);
    CHECK_EQ(torus(5, 5).motions().size(), 200);
    CHECK_EQ(reflecting(5, 5).motions().size(), 2);
    CHECK_EQ(Motion({4, 4}, Symmetry::quarter_turn)({0, 0}), Cell{0, 3});
    CHECK_REFUSED(Motion({4, 5}, Symmetry::diagonal), "no diagonal symmetry");
}
