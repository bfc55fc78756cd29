#include <set>
#include <tabia/graph.hpp>
#include <tabia/piece.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

std::size_t directions(const AnyPiece& piece, const Shape& shape) { return detail::moves_of(piece, shape).size(); }

bool move_alike(const AnyPiece& one, const AnyPiece& other) {
    return detail::moves_of(one, {8, 8}) == detail::moves_of(other, {8, 8});
}

std::set<std::string> reached_from(const char* start, const AnyPiece& piece) {
    const MoveGraph graph = move_graph(square(8), piece);
    std::set<std::string> names;
    for (const Vertex target : graph.targets(*graph.vertex(parse_cell({8, 8}, start))))
        names.insert(cell_name({8, 8}, graph.cell(target)));
    return names;
}

}  // namespace

TEST_CASE("pieces in more dimensions") {
    CHECK_EQ(directions(queen, {3, 3, 3}), 26);
    CHECK_EQ(directions(bishop, {3, 3, 3}), 12);
    CHECK_EQ(directions(knight, {3, 3, 3}), 24);
    CHECK_EQ(directions(leaper(1, 2, 3), {3, 3, 3}), 48);
    CHECK_EQ(directions(king, {2, 2, 2, 2}), 80);
    CHECK_REFUSED(directions(leaper(1, 2, 3), {8, 8}), "3 dimensions");
    CHECK_REFUSED(directions(leaper(1, 2, 3, 4, 5, 6, 7, 8), {1, 1, 1, 1, 1, 1, 1, 1}), "directions");
}

TEST_CASE("pieces as text") {
    CHECK(move_alike(parse_piece("Rook + BISHOP"), queen));
    CHECK(move_alike(parse_piece("leaper:2, 1+queen"), amazon));
    CHECK(move_alike(parse_piece("rider:0,1+king"), rook | ferz));
    CHECK_REFUSED(parse_piece("dragon"), "'dragon'");
    CHECK_REFUSED(parse_piece("queen+"), "no piece");
    CHECK_REFUSED(parse_piece("leaper:0,0"), "not 0");
    CHECK_REFUSED(parse_piece("leaper:1,x"), "'x'");
}

TEST_CASE("Betza text") {
    CHECK_EQ(reached_from("a1", betza("CC")), std::set<std::string>{"b4", "c7", "d2", "g3"});
    CHECK_EQ(reached_from("d4", betza("ffN")), std::set<std::string>{"c6", "e6"});
    CHECK_EQ(reached_from("d4", betza("fhN")), std::set<std::string>{"b5", "c6", "e6", "f5"});
    CHECK_EQ(reached_from("d4", betza("fsW")), std::set<std::string>{"c4", "d5", "e4"});
    CHECK_EQ(reached_from("d4", betza("blB2")), std::set<std::string>{"b2", "c3"});
    CHECK(move_alike(betza("fN"), betza("ffN")));
    CHECK_EQ(reached_from("d4", betza("lN")), std::set<std::string>{"b3", "b5"});
    CHECK_EQ(reached_from("d4", betza("flN")), std::set<std::string>{"b5"});
    CHECK_EQ(reached_from("d4", betza("lfN")), std::set<std::string>{"c6"});
    CHECK_EQ(reached_from("d4", betza("rvN")), std::set<std::string>{"e2", "e6"});
    CHECK(move_alike(betza("WF"), king));
    CHECK(move_alike(betza("W0FFN"), amazon));
    CHECK_REFUSED(betza("WpR"), "position 2");
    CHECK_REFUSED(betza("WhN"), "position 2");
    CHECK_REFUSED(betza("Wf"), "position 3");
    CHECK_REFUSED(betza(""), "position 1");
    CHECK_REFUSED(betza("W99999999999"), "too large");
}
