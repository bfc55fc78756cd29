#include <tabia/tour.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

std::string fault_of_found(const Tours& problem, const Control& control = {}) {
    const auto result = find(problem, control);
    return result.is_solved() ? verify(problem, result.value()).fault : result.reason();
}

/// The kind of obstacle that the graph shows, once the verifier has accepted it.
std::string kind_of_obstacle(const Tours& problem) {
    const Tours searched = problem.by(TourMethod::search);
    const Obstacle obstacle = find_obstacle(searched).value();
    CHECK_EQ(verify(problem, obstacle).fault, "");
    CHECK_EQ(find(searched).reason(), obstacle.reason);
    return std::string(name(obstacle.kind));
}

/// Squares of 4 by 4 at these corners: a compound board of Eggleton's.
PartialBoard<Grid> compound_board(const Shape& shape, const Cells& corners) {
    Cells holes;
    detail::for_each_cell(shape, [&](const Cell& cell) {
        if (std::ranges::count(corners, Cell{cell[0] / 4 * 4, cell[1] / 4 * 4}) == 0) holes.push_back(cell);
    });
    return Grid(shape).with_holes(holes);
}

}  // namespace

TEST_CASE("leapers, holes, surfaces and boxes") {
    for (const int side : {41, 52, 59, 60, 66, 74})
        CHECK_EQ(fault_of_found(open_tours(square(side), knight).by(TourMethod::merging)), "");
    CHECK_EQ(fault_of_found(closed_tours(square(30).with_holes({{10, 10}, {20, 21}}), knight)), "");
    CHECK_EQ(fault_of_found(open_tours(rectangle(3, 400).with_holes({{1, 200}}), knight)), "");
    CHECK_EQ(fault_of_found(closed_tours(square(10), zebra)), "");
    CHECK_EQ(fault_of_found(closed_tours(square(10), giraffe)), "");
    CHECK_EQ(fault_of_found(closed_tours(torus(5, 5), knight)), "");
    CHECK_EQ(fault_of_found(closed_tours(box(4, 4, 4), knight)), "");
    CHECK_EQ(fault_of_found(closed_tours(torus(12, 12), betza("frW"))), "");
    CHECK_EQ(fault_of_found(closed_tours(square(10), knight).fixed_by(Symmetry::quarter_turn)), "");
    CHECK_EQ(fault_of_found(closed_tours(square(60), knight).fixed_by(Symmetry::half_turn)), "");
    for (const TourMethod method : {TourMethod::automatic, TourMethod::search})
        CHECK_EQ(find(closed_tours(square(8), knight).fixed_by(Symmetry::quarter_turn).by(method)).status(),
                 Status::none);
}

TEST_CASE("Zhao 3.3.2 and 3.3.4: compound boards and the (1,3)-leaper") {
    CHECK_EQ(fault_of_found(open_tours(compound_board({8, 8}, {{0, 0}, {4, 0}, {4, 4}}), knight)), "");
    CHECK_EQ(fault_of_found(open_tours(compound_board({12, 12}, {{0, 4}, {4, 0}, {4, 4}, {4, 8}, {8, 4}}), knight)),
             "");
    CHECK_EQ(kind_of_obstacle(open_tours(square(8), camel)), "disconnected");
    for (const Colour colour : {Colour::corner, Colour::other})
        CHECK_EQ(fault_of_found(closed_tours(square(8).only(colour), camel)), "");
}

TEST_CASE("DeMaio 7: the bishop and the (1,2,3)-leaper in a cube") {
    for (int side = 2; side <= 14; ++side)
        for (const Colour colour : {Colour::corner, Colour::other}) {
            CAPTURE(side);
            const auto cube = box(side, side, side).only(colour);
            if (side <= 6) CHECK_EQ(fault_of_found(closed_tours(cube, bishop)), "");
            if (side > 5 || (side == 5 && colour == Colour::other))
                CHECK_EQ(fault_of_found(closed_tours(cube, leaper(1, 2, 3))), "");
            else
                CHECK_EQ(kind_of_obstacle(closed_tours(cube, leaper(1, 2, 3))), "few moves");
        }
}

TEST_CASE("Zhao's theorems 3.3.1 to 3.3.6 follow from the graph") {
    CHECK_EQ(kind_of_obstacle(closed_tours(rectangle(2, 9), knight)), "few moves");
    CHECK_EQ(kind_of_obstacle(closed_tours(square(7), knight)), "colours");
    CHECK_EQ(kind_of_obstacle(closed_tours(rectangle(3, 6), knight)), "cut set");
    for (const int length : {4, 5, 8, 101})
        CHECK_EQ(kind_of_obstacle(closed_tours(rectangle(4, length), knight)), "cut set");
    CHECK_EQ(find(closed_tours(rectangle(3, 8), knight).by(TourMethod::search)).status(), Status::none);
    CHECK_EQ(kind_of_obstacle(open_tours(rectangle(4, 50), knight).from({1, 20})), "cut set");
    CHECK_EQ(kind_of_obstacle(open_tours(square(7), knight).from("b1")), "colours");
    CHECK_EQ(kind_of_obstacle(closed_tours(square(8).with_holes({"a1", "h8"}), knight)), "colours");
    CHECK_EQ(kind_of_obstacle(closed_tours(square(1), king)), "few cells");
}

TEST_CASE("the verifier names the fault in a tour, and accepts no false obstacle") {
    const Tours problem = closed_tours(square(2), wazir);
    const auto fault = [&](const Tours& tours, const Cells& cells) { return verify(tours, Tour({2, 2}, cells)).fault; };
    const Cells round{{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    CHECK_EQ(fault(problem, round), "");
    CHECK_MENTIONS(fault(problem, {{0, 0}, {1, 1}}), "no move from a2 to b1");
    CHECK_MENTIONS(fault(problem, {{0, 0}, {0, 1}, {0, 0}}), "a2 is visited twice");
    CHECK_MENTIONS(fault(problem, {{0, 0}, {0, 1}}), "a1 is not visited");
    CHECK_MENTIONS(fault(problem.from("b1"), round), "starts on a2");
    CHECK_MENTIONS(fault(closed_tours(square(2).with_holes({"a1"}), wazir), round), "hole");
    CHECK_MENTIONS(fault(closed_tours(square(2).with_holes({"a1"}), wazir), {{0, 0}, {0, 1}, {1, 1}}), "no move");
    CHECK_MENTIONS(fault(open_tours(square(2), wazir).fixed_by(Symmetry::half_turn), round), "off the tour");
    CHECK_REFUSED(Tour({2, 2}, Cells{{2, 0}}), "not on");
    using enum Obstacle::Kind;
    for (const auto kind : {few_cells, few_moves, disconnected, colours, cut_set, theorem})
        CHECK_FALSE(verify(closed_tours(square(6), knight), Obstacle{kind, {{0, 0}, {1, 2}}}));
}

TEST_CASE("a tour with more than 255 different strides reads back") {
    Cells cells;
    detail::for_each_cell({30, 30}, [&](const Cell& cell) { cells.push_back(cell); });
    detail::Random(1).shuffle(cells);
    static_assert(std::ranges::forward_range<Tour>);
    CHECK_EQ(cells_of(Tour({30, 30}, cells)), cells);
}

TEST_CASE("seeds and limits") {
    const Tours problem = closed_tours(square(20), zebra);
    CHECK(find(problem, {.threads = 1, .seed = 5}).value() == find(problem, {.threads = 3, .seed = 5}).value());
    CHECK(find(problem, {.seed = 5}).value() != find(problem, {.seed = 6}).value());
    CHECK_EQ(find(closed_tours(square(300), zebra), {.time_limit = Seconds(0)}).status(), Status::stopped);
    CHECK_EQ(find(closed_tours(square(100'000), knight), {.memory_limit = 1 << 28}).status(), Status::stopped);
    CHECK_EQ(find(closed_tours(square(999'999'999), knight)).status(), Status::none);
    CHECK_EQ(count(closed_tours(square(8), knight), {.memory_limit = 1 << 20}).status(), Status::stopped);
    CHECK_EQ(count(closed_tours(square(8), knight), {.time_limit = Seconds(0.02)}).status(), Status::stopped);
    CHECK_REFUSED(find(closed_tours(square(5000), zebra)), "at most");
    CHECK_REFUSED(find(problem.by(TourMethod::construction)), "no construction");
    CHECK_REFUSED(count(problem.by(TourMethod::subsets)), "at most 30");
    CHECK_REFUSED(open_tours(square(5).with_holes({"a1"}), knight).from("a1"), "hole");
}
