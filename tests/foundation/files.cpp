#include <sstream>
#include <tabia/io.hpp>
#include <tabia/piece.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

std::string written(const MoveGraph& graph, GraphFormat format) {
    std::ostringstream out;
    write_graph(out, graph, format);
    return out.str();
}

std::string redrawn(const BoardWithPieces& position, bool upper_case = true) {
    Figure figure(position.board);
    for (const auto& [cell, letter] : position.pieces)
        figure.pieces[cell] = upper_case ? static_cast<char>(std::toupper(letter)) : letter;
    return draw(figure);
}

}  // namespace

TEST_CASE("a grid reads the same however it was pasted") {
    const std::string clean = redrawn(read_board("Q.#.\n..._\n.#..\n"));
    for (const char* pasted : {
             "\xEF\xBB\xBFQ.#.\r\n..._\r\n.#..",
             "Q.#.\r..._\r.#..\r",
             "\n\n q . x .  \n\t.\t.\t.\t_\n. X . .\n\n\n",
             "Q.#.\n\n..._\n\n.#..\n",
             "Figure 2. A board, drawn 12/25/2026\n\nQ.#.\n..._\n.#..\n",
             "# my board\nQ,.,#,.\n.,.,.,_\n.,#,.,.\n,,,\n",
             "  +---------+\n3 | Q . # . | 3\n2 | . . . _ | 2\n1 | . # . . | 1\n  +---------+\n    A B C D\n",
             "+-------+\n| Q |   | # |   |\n+-------+\n|   |   |   | _ |\n+-------+\n|   | # |   |   |\n+-------+\n",
             "┌────┐\n│♕·#·│\n│···_│\n│·#··│\n└────┘\n",
             "  1 2 3 4\n1 Q . # .\n2 . . . _\n3 . # . .\n",
             "A position\nQ1#1/3_/1#2 w - - 0 1\n",
             "[FEN \"Q1#1/3_/1#2 w - - 0 1\"]",
             "# 3x4\nQ.#.\n..._\n.#..\nFigure 2: a queen.\n",
             "Layered board\nQ.#.\n..._\n.#..\n",
             "Bank\n\nQ.#.\n..._\n.#..\n",
         }) {
        CAPTURE(pasted);
        CHECK_EQ(redrawn(read_board(pasted)), clean);
    }
}

TEST_CASE("a faulty grid is refused with its line and column") {
    CHECK_REFUSED(read_board("...\n..\n...\n"), "line 2, column 2");
    CHECK_REFUSED(read_board("...\n....\n...\n"), "line 2, column 4");
    CHECK_REFUSED(read_board(".?.\n...\n"), "line 1, column 2: '?'");
    CHECK_REFUSED(read_board("@ @ . @\n. . . .\n"), "line 1, column 1: '@'");
    CHECK_REFUSED(read_board("....\nWWWW\n"), "line 2, column 1: 'W'");
    CHECK_REFUSED(read_board("Bank\n....\n"), "could be a row");
    CHECK_REFUSED(read_board("#,,\n,,#\n,#,\n"), "empty field");
    CHECK_REFUSED(read_board("  ...\n ...\n...\n"), "different columns");
    CHECK_REFUSED(read_board("3/4/3"), "has 4 cells");
    CHECK_REFUSED(read_board("....\n....\n\n....\n....\n"), "line 3 is blank");
    CHECK_REFUSED(read_board("...\n...\n\n...\n"), "different heights");
    CHECK_REFUSED(read_board(""), "no grid");
    CHECK_REFUSED(read_board(std::string_view("\xFF\xFE.\0.\0", 6)), "UTF-16");
    CHECK_FALSE(testing::refusal([] { read_board("999999999999/999999999999"); }).empty());
}

TEST_CASE("layers, FEN and drawings read back") {
    CHECK_EQ(read_board("..\n..\n\n.#\n..\n\n..\n..\n").board.walls(), Cells{{1, 0, 1}});
    const char* const fen = "Q10/2Q8/4Q6/6Q4/8Q2/10Q/1Q9/3Q7/5Q5/7Q3/9Q1";
    CHECK_EQ(to_fen(read_board(fen)), fen);
    testing::Random random(13);
    for (int trial = 0; trial < 100; ++trial) {
        const auto board = trial == 0 ? PartialBoard(rectangle(12, 30)) : testing::random_board(random, 40);
        if (board.shape()[board.shape().dimensions() - 1] == 1)
            continue;  // A lone file label is the letter of a piece.
        const std::string drawn = redrawn({board, {{Cell::zero(board.shape().dimensions()), 'N'}}});
        CHECK_EQ(redrawn(read_board(drawn)), drawn);
    }
}

TEST_CASE("solutions in each form") {
    const Cells queens{{0, 1}, {1, 3}, {2, 0}, {3, 2}};
    for (const char* form :
         {"b4,d3,a2,c1", "My solution\r\nB4\r\nD3\r\nA2\r\nC1\r\n", "0:1 1:3 2:0 3:2", "(2, 4, 1, 3)", "1 3 0 2\n",
          "2413", "2\n4\n1\n3\n", ".Q..\n...Q\nQ...\n..Q.\n", "1Q2/3Q/Q3/2Q1", "Optimal solution\nb4 d3 a2 c1",
          "Queens: b4 d3\na2 c1", "n = 4\n2 4 1 3", "SAT\n-1 2 8 9 15 0\n",
          "4 pieces\n4  . Q . .\n3  . . . Q\n2  Q . . .\n1  . . Q .\n   a b c d\nb4,d3,a2,c1\n",
          "c comment\ns SATISFIABLE\nv -1 2 8 9\nv 15 -16 17 0\n",
          "Optimal - objective value 4\n 1 x2 1 1\n 2 x3 0 1\n 7 x8 1 1\n 8 x9 1 1\n 14 x15 1 1\n"}) {
        CAPTURE(form);
        CHECK_EQ(read_cells(square(4), form), queens);
    }
    const Cells path{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 2}};
    CHECK_EQ(read_cells(rectangle(2, 3), "1 4 5\n2 3 .\n"), path);
    CHECK_EQ(read_cells(rectangle(2, 3), "A tour\n2  1 4 5\n1  2 3 .\n   a b c\n"), path);
    CHECK_REFUSED(read_cells(rectangle(2, 3), "1 4 5\n2 4 6\n"), "line 2, column 3: '4' comes twice");
    CHECK_REFUSED(read_cells(square(4), "s UNSATISFIABLE\n"), "no solution");
    CHECK_REFUSED(read_cells(square(2), "X.\n.X\n"), "not X");
    CHECK_REFUSED(read_cells(square(4), "2 4 1"), "each of the 4 rows");
}

TEST_CASE("solutions as Python prints them, and as a sentence ends") {
    const Cells queens{{0, 1}, {1, 3}, {2, 0}, {3, 2}};
    for (const char* form :
         {"{0: 1, 1: 3, 2: 0, 3: 2}", "q = {1: 2, 2: 4, 3: 1, 4: 3}", "{0: 1,\n 1: 3,\n 2: 0,\n 3: 2}\n",
          "{0:1, 1:3, 2:0, 3:2}", R"({"0": 1, "1": 3, "2": 0, "3": 2})",
          "{\n  \"0\": 1,\n  \"1\": 3,\n  \"2\": 0,\n  \"3\": 2\n}\n",
          "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", "np.array([1, 3, 0, 2])",
          "[(np.int64(0), np.float64(1.0)), (1, 3), (2, 0), (3, np.int32(2))]",
          "{0: np.int64(1), 1: 3, 2: 0, np.int64(3): 2}", "b4 d3 a2 c1.", "Queens: Qb4, Qd3, Qa2, Qc1.",
          "b4\nd3\na2\nc1.\n", "[1, 3, 0, 2].", "2 4 1 3.", "{1: [2, 4, 1, 3]}", "b4 d3 a2 c1\nFig1."}) {
        CAPTURE(std::string(form));
        CHECK_EQ(read_cells(square(4), form), queens);
    }
    CHECK_EQ(read_cells(square(2), "{0: 1}"), Cells{{0, 1}});
    CHECK_REFUSED(read_cells(square(4), "{0: 1, 1: 3}", {.tour = true}), "row: column");
    CHECK_REFUSED(read_cells(square(4), "{0: (0, 1), 1: (1, 3)}"), "row: column");
    CHECK_REFUSED(read_cells(square(4), "[np.float64(1.5), 3, 0, 2]"), "not whole");
}

TEST_CASE("TSPLIB's fixed edges are refused for a tour, and told of otherwise") {
    const std::string graph = "TYPE : HCP\nDIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n2 3\n-1\nFIXED_EDGES_SECTION\n";
    CHECK_REFUSED(read_graph(graph + "3 1\n-1\n", {.tour = true}), "line 8 has a fixed edge");
    CHECK_EQ(read_graph(graph + "-1\n", {.tour = true}).arc_count(), 4);
    std::string told;
    CHECK_EQ(read_graph(graph + "3 1\n-1\n", {.note = [&](const std::string& note) { told = note; }}).arc_count(), 6);
    CHECK_MENTIONS(told, "read as ordinary edges");
}

TEST_CASE("graphs go out and come back") {
    const std::string knights = written(move_graph(square(3), knight), GraphFormat::dimacs);
    CHECK(knights.starts_with("p edge 9 8\ne 1 6\n"));
    CHECK_EQ(knights.find(" 5"), std::string::npos);
    CHECK_EQ(written(read_graph("0 2\n0 4\n1 3\n3 4\n"), GraphFormat::graph6),
             "DQc\n");  // The example of nauty's description.
    testing::Random random(14);
    for (int trial = 0; trial < 60; ++trial) {
        const MoveGraph graph =
            trial == 0 ? move_graph(square(9), queen)
                       : move_graph(testing::random_board(random, 30), parse_piece(testing::random_piece_name(random)));
        for (const GraphFormat format : {GraphFormat::dimacs, GraphFormat::graph6, GraphFormat::edges})
            if (graph.size() > 0 && (graph.is_symmetric() || format == GraphFormat::edges))
                CHECK_EQ(written(read_graph(written(graph, format)), GraphFormat::edges),
                         written(graph, GraphFormat::edges));
    }
    CHECK_EQ(read_graph("\xEF\xBB\xBFMy graph\r\nc note\r\nP EDGE 3 1\r\n\r\nE 1 2 \r\n").size(), 3);
    CHECK_EQ(written(read_graph("(1, 2)\n(2, 3)\n(3, 1)\n"), GraphFormat::edges), "0 1\n0 2\n1 2\n");
    CHECK_REFUSED(read_graph("O 1\n1 2\n"), "line 1: 'O'");
    CHECK_REFUSED(read_graph("3 2\n0 1\n1 2\n"), "size of the graph");
    CHECK_REFUSED(read_graph("p edge 3 2\ne 1 2\n"), "promises 2 edges");
    CHECK_REFUSED(read_graph("p edge 3 1\ne 0 1\n"), "line 2");
    CHECK_REFUSED(read_graph("p edge 3 3\ne 1 2\n"), "promises 3 edges");
    CHECK_REFUSED(read_graph("p edge 99999999999 0\n"), "line 1");
    CHECK_REFUSED(written(move_graph(square(3), betza("fW")), GraphFormat::dimacs), "one-way");
}

TEST_CASE("a user's words stay words in pictures") {
    Figure figure(square(2));
    figure.title = "<b>&\\input{x}%$";
    std::ostringstream svg;
    std::ostringstream tikz;
    write_svg(svg, figure);
    write_tikz(tikz, figure);
    CHECK_MENTIONS(svg.str(), ">&lt;b&gt;&amp;\\input{x}%$<");
    CHECK_MENTIONS(tikz.str(), R"({\textless{}b\textgreater{}\&\textbackslash{}input\{x\}\%\$})");
}

TEST_CASE("a move across a wrapped edge is drawn off one side and on at the other") {
    const auto lines_on = [](const Grid& board) {
        std::ostringstream tikz;
        write_tikz(tikz, Figure(board).trace(Cells{{0, 4}, {0, 0}}, false));
        return std::ranges::count_if(detail::tokens(tikz.str()),
                                     [](std::string_view word) { return word == "\\draw[line"; });
    };
    CHECK_EQ(lines_on(rectangle(2, 5)), 1);
    CHECK_EQ(lines_on(cylinder(2, 5)), 2 + 2);  // The two edges that are glued are lines as well.
}
