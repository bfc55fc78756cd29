#include <pthread.h>

#include <tabia/tour.hpp>
#include <tabia/tour/theorems.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

/// "built", "none", or what went wrong.
std::string outcome_of_building(const Tours& problem) {
    const auto result = find(problem);
    if (result.status() == Status::none) return "none";
    const Verdict verdict = verify(problem, result.value());
    return !verdict ? verdict.fault : result.method() == "construction" ? "built" : "found by " + result.method();
}

template <class Test>
void for_each_rectangle(int longest, Test test) {
    for (int rows = 1; rows <= longest; ++rows)
        for (int columns = 1; columns <= longest; ++columns) {
            CAPTURE(rows);
            CAPTURE(columns);
            test(rectangle(rows, columns), std::min(rows, columns), std::max(rows, columns));
        }
}

}  // namespace

TEST_CASE("Schwenk's theorem, and open knight's tours, up to 60x60" * doctest::test_suite("long")) {
    for_each_rectangle(60, [](const Grid& board, int m, int n) {
        const bool no_cycle = m * n % 2 == 1 || m <= 2 || m == 4 || (m == 3 && n <= 8);
        CHECK_EQ(outcome_of_building(closed_tours(board, knight)), no_cycle ? "none" : "built");
        const bool no_path = m <= 2 || (m == 3 && n <= 6 && n != 4) || (m == 4 && n == 4);
        if (n > 1) CHECK_EQ(outcome_of_building(open_tours(board, knight)), no_path ? "none" : "built");
    });
    CHECK_EQ(find(open_tours(square(1), knight)).value().size(), 1);
}

TEST_CASE("DeMaio's theorem, and open bishops' tours, up to 60x60" * doctest::test_suite("long")) {
    for_each_rectangle(60, [](const Grid& board, int m, int n) {
        for (const Colour colour : {Colour::corner, Colour::other}) {
            const bool no_cycle = m == 1 || (m == 2 && n != 2) || (n == 3 && colour == Colour::corner);
            CHECK_EQ(outcome_of_building(closed_tours(board.only(colour), bishop)), no_cycle ? "none" : "built");
            // Any larger open tour is the closed one again.
            if (m > 1 && m <= 5) CHECK_EQ(outcome_of_building(open_tours(board.only(colour), bishop)), "built");
        }
    });
}

TEST_CASE("the theorems agree with exhaustive search") {
    for_each_rectangle(9, [](const Grid& board, int m, int n) {
        if (m * n > 36) return;
        for (const Tours& problem :
             {closed_tours(board, knight), open_tours(board, knight), closed_tours(board.only(Colour::corner), bishop),
              closed_tours(board.only(Colour::other), bishop)})
            CHECK_EQ(find(problem).status(), find(problem.by(TourMethod::search)).status());
    });
}

TEST_CASE("the verifier takes a theorem for just the problems for which the solver cites one") {
    for_each_rectangle(12, [](const Grid& board, int m, int n) {
        std::vector<Tours> problems{closed_tours(board, knight),
                                    open_tours(board, knight),
                                    closed_tours(board, king),
                                    closed_tours(board.only(Colour::corner), bishop),
                                    closed_tours(board.only(Colour::other), bishop),
                                    open_tours(board.only(Colour::corner), bishop),
                                    closed_tours(board.with_holes({"a1"}), knight),
                                    closed_tours(Grid(board.shape(), Edges::torus), knight)};
        if (m == n) problems.push_back(problems[0].fixed_by(Symmetry::quarter_turn));
        detail::for_each_cell(board.shape(), [&](const Cell& cell) { problems.push_back(problems[1].from(cell)); });
        for (const Tours& problem : problems)
            CHECK_EQ(verify(problem, Obstacle{}).fault.empty(), !detail::touring::theorem_against(problem).empty());
    });
}

TEST_CASE("a tour is built from any start that has one") {
    for (const Grid& board : {square(5), rectangle(19, 13), rectangle(3, 31), rectangle(29, 4), rectangle(6, 13)})
        detail::for_each_cell(board.shape(), [&](const Cell& start) {
            CAPTURE(board);
            CAPTURE(start);
            const bool is_rare = detail::volume(board.shape()) % 2 == 1 && colour_of(start) == Colour::other;
            const bool is_inner = board.shape()[1] == 4 && start[1] % 3 != 0;
            CHECK_EQ(outcome_of_building(open_tours(board, knight).from(start)),
                     is_rare || is_inner ? "none" : "built");
        });
    CHECK_EQ(outcome_of_building(closed_tours(square(30).only(Colour::other), bishop).from({17, 4})), "built");
    CHECK_EQ(outcome_of_building(open_tours(rectangle(9, 2).only(Colour::other), bishop).from({8, 1})), "built");
}

TEST_CASE("other pieces and surfaces borrow the constructions") {
    for_each_rectangle(15, [](const Grid& board, int m, int n) {
        if (m < 2) return;
        CHECK_EQ(outcome_of_building(closed_tours(board, wazir)), m * n % 2 == 1 ? "none" : "built");
        CHECK_EQ(outcome_of_building(open_tours(board, wazir)), "built");
        for (const ChessPiece& piece : {king, rook}) CHECK_EQ(outcome_of_building(closed_tours(board, piece)), "built");
    });
    CHECK_EQ(outcome_of_building(closed_tours(square(31), princess)), "built");
    CHECK_EQ(outcome_of_building(closed_tours(torus(20, 9), knight)), "built");
    CHECK_EQ(find(closed_tours(square(3000), queen)).value().size(), 9'000'000);
}

TEST_CASE("large tours need little stack") {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 256 << 10);
    const auto body = [](void* outcomes) -> void* {
        *static_cast<std::string*>(outcomes) = outcome_of_building(closed_tours(square(1000), knight)) + ", " +
                                               outcome_of_building(closed_tours(square(150), zebra));
        return nullptr;
    };
    std::string outcomes;
    pthread_t thread{};
    REQUIRE_EQ(pthread_create(&thread, &attributes, body, &outcomes), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    CHECK_EQ(outcomes, "built, found by merging");
}

TEST_CASE("infinite tours are legal, repeat nothing and fill every window") {
    std::vector<InfiniteBoard> boards{plane, half_plane, quarter_plane};
    for (const int rows : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 45})
        boards.insert(boards.end(), {strip(rows), half_strip(rows)});
    for (const InfiniteBoard& board : boards)
        for (const InfiniteTours& problem : {one_way_tours(board, knight), two_way_tours(board, knight)}) {
            CAPTURE(static_cast<int>(board.kind()));
            CAPTURE(board.rows());
            CAPTURE(problem.two_way);
            const bool is_half = board.kind() == InfiniteBoard::Kind::half_strip;
            const bool exists =
                !board.is_strip() ||
                (board.rows() == 4 ? is_half && problem.two_way : board.rows() > 2 && (is_half || problem.two_way));
            const auto found = find(problem);
            CHECK_EQ(found.status(), exists ? Status::solved : Status::none);
            if (!found.is_solved()) continue;
            const InfiniteTour& tour = found.value();
            const auto stretch = [&](std::int64_t first, std::int64_t end) {
                Cells cells;
                for (std::int64_t step = first; step < end; ++step) cells.push_back(tour[step]);
                return cells;
            };
            for (const int radius : {0, 1, 6, 7, 37}) {
                const std::int64_t steps = tour.steps_to_fill(radius);
                const Cells cells = stretch(problem.two_way ? 1 - steps : 0, steps);
                CHECK_EQ(verify(problem, cells).fault, "");
                const auto is_in_window = [&](const Cell& cell) {
                    return std::abs(cell[1]) <= radius && (board.is_strip() || std::abs(cell[0]) <= radius);
                };
                int window = 0;
                for (int row = -50; row <= 50; ++row)
                    for (int column = -radius; column <= radius; ++column)
                        window += board.contains({row, column}) && is_in_window({row, column}) ? 1 : 0;
                CHECK_EQ(std::ranges::count_if(cells, is_in_window), window);
            }
            CHECK_EQ(verify(problem, stretch(InfiniteTour::most_steps - 200, InfiniteTour::most_steps)).fault, "");
        }
}

TEST_CASE("infinite tours as ranges, and what they refuse") {
    const InfiniteTour tour = find(two_way_tours(plane, knight)).value();
    int step = 0;
    for (const Cell& cell : tour.forward() | std::views::take(50)) CHECK_EQ(cell, tour[step++]);
    CHECK_EQ(step, 50);
    CHECK_EQ(*tour.backward().begin(), tour[-1]);
    CHECK_REFUSED(find(one_way_tours(plane, knight)).value()[-1], "no step -1");
    CHECK_REFUSED(tour[InfiniteTour::most_steps + 1], "the most");
    CHECK_REFUSED(one_way_tours(plane, zebra), "knight");
    CHECK_REFUSED(parse_infinite_board("strip:0"), "from 1");
    CHECK_EQ(parse_infinite_board(" Half-Strip:5"), half_strip(5));
    CHECK_MENTIONS(verify(one_way_tours(half_plane, knight), {{0, 0}, {-1, 2}}).fault, "off the board");
    CHECK_MENTIONS(verify(one_way_tours(plane, knight), {{0, 0}, {1, 1}}).fault, "no move");
    CHECK_MENTIONS(verify(one_way_tours(plane, knight), {{0, 0}, {1, 2}, {0, 0}}).fault, "twice");
}
