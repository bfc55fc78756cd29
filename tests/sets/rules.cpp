// Questions with rules, against the OEIS (oeis.org); and rules of a user's own.
#include <boost/graph/adjacency_list.hpp>
#include <sstream>
#include <tabia/domination.hpp>
#include <tabia/io.hpp>
#include <tabia/placement.hpp>

#include "../../examples/costas.hpp"
#include "support/laws.hpp"

using namespace tabia;

namespace rules_tests {

template <class Term>
std::string terms(int last, Term term) {
    std::string all;
    for (int n = 1; n <= last; ++n) all += detail::text(n > 1 ? "," : "", term(n).value());
    return all;
}

struct EvenPieces {
    using State = std::uint32_t;

    static State start() { return 0; }
    static std::optional<State> next(State parity, const Cell& /*cell*/, bool has_piece) {
        return parity ^ (has_piece ? 1 : 0);
    }
    static bool accepts(State parity) { return parity == 0; }
};

}  // namespace rules_tests

TEST_CASE("published counts and optima with rules") {
    using namespace rule;
    using rules_tests::terms;
    const auto queens = [](int n) { return cell_sets(square(n), queen); };
    const auto kings = [](int n) { return cell_sets(square(n), king); };
    CHECK_EQ(terms(7, [&](int n) { return count(queens(n).where(collinear(2)).of_size(2 * n)); }),
             "0,1,2,11,32,50,132");  // A000755
    CHECK_EQ(terms(7, [&](int n) { return count(queens(n).where(each_line(queen, at_most(2))).of_size(2 * n)); }),
             "0,1,2,11,92,1097,19448");  // A225623
    CHECK_EQ(terms(7, [&](int n) { return maximize(queens(n).where(attacks(at_most(1)))); }),
             "1,2,3,4,5,8,9");  // A260113
    CHECK_EQ(terms(6, [&](int n) { return maximize(queens(n).where(attacks(exactly(4))).blocking()); }),
             "0,0,0,8,11,15");  // A063724
    CHECK_EQ(terms(6, [&](int n) { return count(dominating_sets(square(n), queen).minimal()); }),
             "1,4,21,194,2579,48028");  // A286883
    CHECK_EQ(terms(6, [&](int n) { return count(dominating_sets(square(n), king).minimal()); }),
             "1,4,12,256,971,85405");  // A286881
    CHECK_EQ(terms(7, [&](int n) { return count(kings(n).where(connected())); }),
             "1,15,388,37196,14765089,24076152503,159850328891568");  // A286139
    CHECK_EQ(terms(5, [&](int n) { return count(queens(n).where(irredundant()).maximal()); }),
             "1,4,29,250,3325");  // A291103
    CHECK_EQ(terms(6, [&](int n) { return count(kings(n).where(irredundant())); }),
             "2,5,43,647,22049,1455385");  // A286871
    CHECK_EQ(terms(6, [&](int n) { return maximize(cell_sets(square(n), wazir).where(connected()).where(acyclic())); }),
             "1,3,7,12,19,26");  // A360921
    // A008404 and A001441.
    const auto costas = [](int n) { return placements(square(n), rook).of_size(n).where(Costas{}); };
    CHECK_EQ(terms(9, [&](int n) { return count(costas(n)); }), "1,2,4,12,40,116,200,444,760");
    CHECK_EQ(count_orbits(costas(8)).value().orbits, 60);
}

TEST_CASE("the sweep and the search agree where a set takes several words") {
    const auto board = rectangle(3, 24).with_walls({"e2"});
    for (const CellSets& problem :
         {cell_sets(board, knight).where(rule::attacks(exactly(1))).of_size(4),
          dominating_sets(board, king).minimal().of_size(9),
          cell_sets(board, king).where(rule::connected()).where(rule::acyclic()).of_size(6),
          cell_sets(board, king).where(rule::irredundant()).of_size(3).minimizing(Objective::covered())}) {
        const OrbitCount counts = count_orbits(problem.by(SetMethod::sweep)).value();
        CHECK_GT(counts.solutions, 0);
        CHECK_EQ(count_orbits(problem.by(SetMethod::search)).value(), counts);
    }
}

TEST_CASE("special methods are recognised from the rules") {
    const CellSets queens = cell_sets(square(12), queen).where(rule::attacks(exactly(0), queen));
    CHECK_EQ(count(queens.of_size(12)).method(), "rows");
    CHECK_EQ(maximize(placements(square(30), knight).within(border_of({30, 30}))).method(), "matching");
    CHECK_EQ(minimize(dominating_sets(rectangle(9, 10), rook)).method(), "lines");
    CHECK_EQ(minimize(placements(square(4), queen).maximal()).value(), 3);
}

TEST_CASE("the group keeps the rules taken together") {
    const CellSets kings = placements(square(4), king);
    const CellSets one_corner = kings.where(rule::region({"a1", "b1"}, exactly(1)));
    CHECK_EQ(count_orbits(one_corner).group_order(), 1);
    CHECK_EQ(count_orbits(one_corner.where(rule::region({"c1", "d1"}, exactly(1)))).group_order(), 2);
    CHECK_EQ(count_orbits(kings.where([](const Cells&) { return true; })).group_order(), 1);
    CHECK_EQ(count_orbits(kings.maximizing(Objective::weight([](const Cell& cell) { return cell[0]; }))).group_order(),
             2);
}

TEST_CASE("the mirror of a board of hexagons reverses its rows") {
    // The cells of a triangle of side 4 make 6 orbits, and those of a hexagon of side 3 make 11.
    CHECK_EQ(count(cell_sets(triangle(4), wazir).fixed_by(Symmetry::mirror)).value(), 1 << 6);
    CHECK_EQ(testing::lawful_solutions(cell_sets(hexagon(3), wazir).fixed_by(Symmetry::mirror)).size(), 1 << 11);
}

TEST_CASE("weights come from a property map") {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::property<boost::vertex_priority_t, int>>
        path(4);
    for (int vertex = 0; vertex < 4; ++vertex) {
        if (vertex > 0) add_edge(vertex - 1, vertex, path);
        put(boost::vertex_priority, path, vertex, std::array{5, 7, -1, 4}[vertex]);
    }
    const auto best = optimize(placements(path).maximizing(Objective::weight(path, get(boost::vertex_priority, path))));
    CHECK_EQ(best.value(), 11);
    CHECK(best.witness() == Cells{{1}, {3}});
}

TEST_CASE("a sweep of one's own counts without meeting its solutions") {
    const CellSets even = cell_sets(square(12), king).where(rules_tests::EvenPieces{});
    const auto counted = count(even);
    CHECK_EQ(counted.method(), "sweep");
    CHECK_EQ(counted.value(), Count(1) << 143);
    CHECK_EQ(maximize(cell_sets(square(9), king).where(rules_tests::EvenPieces{})).value(), 80);
}

TEST_CASE("the laws catch a wrong shortcut") {
    struct Greedy : Costas {
        static bool prune(PartialSolution& partial) { return partial.pieces().back() != Cell{0, 0}; }
    };
    struct Lopsided {
        static bool holds(const Cells& pieces) { return pieces[0][1] == 1; }
        static bool is_kept_by(const CellMotion& /*motion*/) { return true; }
    };
    const Placements rooks = placements(square(5), rook).of_size(5);
    CHECK_EQ(check_laws(rooks.where(Costas{})).fault, "");
    CHECK_MENTIONS(check_laws(rooks.where(Greedy{})).fault, "loses the solution {a5,");
    CHECK_MENTIONS(check_laws(rooks.where(Lopsided{})).fault, "symmetries");
}

TEST_CASE("an exception from a user's rule leaves the verb") {
    const CellSets failing = placements(square(8), rook).where([](const Cells& pieces) {
        if (pieces.size() == 7) throw std::domain_error("mine");
        return true;
    });
    CHECK_THROWS_AS((void)count(failing, {.threads = 3}), std::domain_error);
}

TEST_CASE("contradictions have no solution, and malformed rules are refused") {
    const CellSets kings = cell_sets(square(5), king);
    const CellSets both = kings.where(rule::region({"a1"}, exactly(1))).where(rule::each_line(rook, exactly(0)));
    CHECK_EQ(find(both).status(), Status::none);
    CHECK_EQ(count(both.largest()).value(), 0);
    CHECK_EQ(count(dominating_sets(square(0), king).connected()).value(), 0);
    CHECK_EQ(parse_range(" 3.., ..1 ,0"), at_most(1) | at_least(3));
    CHECK_REFUSED(parse_range("3..1"), "backwards");
    CHECK_REFUSED(parse_range(".."), "not a range");
    CHECK_REFUSED(kings.where(rule::each_line(knight, exactly(1))), "rides");
    CHECK_REFUSED(cell_sets(moebius(3, 4), king).where(rule::collinear(2)), "joined");
    CHECK_REFUSED(to_cnf(kings.where(Costas{})), "given as code");
    CHECK_REFUSED(count(kings.where([](const Cells&) { return true; }), {.shard = Shard{1, 2}}), "name()");
    CHECK_REFUSED(optimize(kings), "states no optimum");
}

TEST_CASE("a stopped optimum has its bounds and a witness") {
    const CellSets queens = cell_sets(square(16), queen).where(rule::attacks(at_most(1)));
    const auto most = maximize(queens, {.time_limit = Seconds(1)});
    REQUIRE_EQ(most.status(), Status::stopped);
    CHECK_LE(*most.bounds().lower, 21);  // A260113.
    CHECK_GE(*most.bounds().upper, 21);
    CHECK(verify(queens.of_size(static_cast<int>(*most.bounds().lower)), *most.bounds().best));
}

TEST_CASE("an integer program has the problem's solutions") {
    const CellSets problem = cell_sets(rectangle(1, 3), wazir).where(rule::attacks(at_most(1))).of_size(2);
    std::ostringstream out;
    write_lp(out, problem.maximizing(Objective::weight([](const Cell& cell) { return 3 * cell[1] - 1; })));
    CHECK_EQ(out.str(),
             "Maximize\n score: - x1 + 2 x2 + 5 x3\nSubject To\n size: + x1 + x2 + x3 = 2\n - x1 - x2 - x3 >= "
             "-2\nBinary\n x1 x2 x3\nEnd\n");
}

TEST_CASE("maps of regions and weights, as people save them") {
    const auto board = rectangle(2, 3).with_holes({"c1"});
    const std::vector<Cells> regions{{{0, 0}, {0, 1}}, {{0, 2}, {1, 1}}};
    for (const char* text :
         {"AAB\n.B#\n", "\xEF\xBB\xBFMy own puzzle\r\n\r\n1, 1, 2\r\n., 2\r\n", "[['a','a','b'],\n ['_','b','b']]"})
        CHECK(read_regions(board, text) == regions);
    const std::map<Cell, std::int64_t> weights{{{0, 0}, 1}, {{0, 1}, -2}, {{0, 2}, 3}, {{1, 0}, 40}, {{1, 1}, 5}};
    for (const char* text : {"1 -2 3\n40 5 #", "Weights\n1;-2;3\n\n40;5;\n"})
        CHECK(read_weights(board, text) == weights);
    CHECK_REFUSED(read_weights(board, "1 2 3\n4 5.5 6"), "line 2");
    CHECK_REFUSED(read_weights(board, "1 2 3\n4 . 6"), "b1");
    CHECK_REFUSED(read_regions(board, "AAB"), "1 rows");
    CHECK_REFUSED(read_regions(board, "AA\nABB"), "line 1");
}
