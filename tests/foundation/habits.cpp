// Files as other programs and people write them: each is read as it was meant, or refused, and never changed in
// silence.
#include <sstream>
#include <tabia/io.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

/// The one line that a reader tells, or nothing.
template <class Read>
std::string note_of(Read read) {
    std::string heard;
    read(ReadOptions{.note = [&](const std::string& note) {
        CHECK(heard.empty());
        heard = note;
    }});
    return heard;
}

std::string edges_in(const char* contents, bool vertex_names = false) {
    const MoveGraph graph = read_graph(contents, {.vertex_names = vertex_names});
    std::string edges = std::to_string(graph.size()) + ":";
    detail::for_each_edge(graph, [&](Vertex from, Vertex to, bool is_two_way) {
        edges += " " + graph.name(from) + (is_two_way ? "-" : ">") + graph.name(to);
    });
    return edges;
}

}  // namespace

TEST_CASE("no line of a board is dropped or closed up in silence") {
    CHECK_EQ(to_fen(read_board("| * | * |   |\n+---+---+---+\n|   |   |   |\n")), "##1/3");
    CHECK_EQ(to_fen(read_board("3/1*1/3 w - - 0 1")), "3/1#1/3");
    CHECK_EQ(to_fen(read_board("ooo\noXo\n")), "3/1#1");
    CHECK_EQ(to_fen(read_board("OO\nO#\n")), "OO/O#");
    CHECK_EQ(to_fen(read_board("12/12/12\n. .\n. Q\n")), "2/1Q");
    CHECK_EQ(to_fen(read_board("12/25/2026\n2/1Q\n")), "2/1Q");
    CHECK_EQ(to_fen(read_board("|   |   | 2\n|   | Q | 1\n  a   b\n\nFen: 2/1Q w - - 0 1\nKey: 8F8F01\n")), "2/1Q");
    CHECK_REFUSED(read_board("Q.\n..\n2/1Q\n"), "line 3 is a FEN");
    CHECK_REFUSED(read_board("Q1/2 w\n2/1Q w\n"), "line 2 has a second position");
    CHECK_REFUSED(read_board("Q1/2 2/1Q\n"), "second position");
    CHECK_REFUSED(read_board("...\n...\n... - drawn by someone\n"), "line 3 could be a row");
    CHECK_REFUSED(read_board("top: . . .\n. . .\n"), "line 1 could be a row");
    CHECK_REFUSED(read_board("..\n..\nanother\n..\n..\n"), "line 3");
    CHECK_REFUSED(read_board(",.,.\n.,,.\n.,.,\n"), "empty field");
    CHECK_REFUSED(read_board(".   . .\n. .   .\n"), "uneven gaps");
    CHECK_REFUSED(read_board(". .\n  . .\n. .\n"), "different columns");
    CHECK_REFUSED(read_board("1 . .\n1 . .\n"), "'1' is not a cell");
    CHECK_EQ(read_board("Q.\n.O\n", Edges::flat, {.piece = 'Q'}).pieces.size(), 2);
    CHECK_REFUSED(read_board("Q.\n.P\n", Edges::flat, {.piece = 'O'}), "one kind of piece");

    const auto note_on = [](const char* contents) {
        return note_of([&](const ReadOptions& options) { read_board(contents, Edges::flat, options); });
    };
    CHECK_EQ(note_on("\n. #\r\n. .\r\n\r\n"), "");
    CHECK_EQ(note_on("My board\n2 o o\n1 o X\nDrawn today\n"),
             "skipped 'My board' on line 1, 'Drawn today' on line 4; skipped the labels; o is read as an empty cell");
}

TEST_CASE("placements as programs print them") {
    const char* const minizinc_matrix =
        "x = \n[| false, true, false, false\n | false, false, false, true\n | true, false, false, false\n"
        " | false, false, true, false\n |];\n----------\n==========\n";
    const Cells queens{{0, 1}, {1, 3}, {2, 0}, {3, 2}};
    for (const char* form : {
             R"([".Q..","...Q","Q...","..Q."])",
             "[\n  [\n    \".Q..\",\n    \"...Q\",\n    \"Q...\",\n    \"..Q.\"\n  ]\n]\n",
             "[['.', 'Q', '.', '.'], ['.', '.', '.', 'Q'], ['Q', '.', '.', '.'], ['.', '.', 'Q', '.']]",
             "Solution 0, time = 0.0041 s\n_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n",
             "- Q - -\n- - - Q\nQ - - -\n- - Q -\n",
             "o Q o o\no o o Q\nQ o o o\no o Q o\n",
             "⭘ ♕ ⭘ ⭘\n⭘ ⭘ ⭘ ♕\n♕ ⭘ ⭘ ⭘\n⭘ ⭘ ♕ ⭘\n",
             "4  * Q . .\n3  . . + Q\n2  Q . . .\n1  . . Q .\n   a b c d\n",
             ".O..\n...O\nO...\n..O.\n",
             "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
             "0100\n0001\n1000\n0010\n",
             ". 1 . .\n. . . 1\n1 . . .\n. . 1 .\n",
             "[[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]]",
             "[[0. 1. 0. 0.]\n [0. 0. 0. 1.]\n [1. 0. 0. 0.]\n [0. 0. 1. 0.]]\n",
             "array([[0, 1, 0, 0],\n       [0, 0, 0, 1],\n       [1, 0, 0, 0],\n       [0, 0, 1, 0]], dtype=int8)\n",
             minizinc_matrix,
             "x = array2d(1..4, 1..4, [0, 1, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0]);\n",
             "q = [2, 4, 1, 3];\n----------\n",
             "{\n  \"q\" : [2, 4,\n 1, 3]\n}\n",
             "{\"q\": [2, 4, 1, 3]}",
             "[1 3 0 2]",
             "[(0, 1), (1, 3), (2, 0), (3, 2)]",
             "{(1, 2), (2, 4), (3, 1), (4, 3)}",
             "[[0,1],[1,3],[2,0],[3,2]]",
             "row,column\n0,1\n1,3\n2,0\n3,2\n",
             "Qb4 Qd3 Qa2 Qc1",
             "♕b4, ♕d3, ♕a2, ♕c1",
             "['b4', 'd3', 'a2', 'c1']",
             "b4,d3,a2,c1  Klarner's pairs: (1,5) (2,7)\n",
             "[-1, 2, -3, -4, -5, -6, -7, 8, 9, -10, -11, -12, -13, -14, 15, -16, 17]",
         }) {
        INFO(std::string(form));
        CHECK_EQ(read_cells(square(4), form, {.piece = 'Q'}), queens);
    }
    CHECK_EQ(read_cells(square(3), "- - -\n- Q -\n- - -\n"), Cells{{1, 1}});
    CHECK_EQ(read_cells(square(2), "O O\nO O\n", {.piece = 'O'}).size(), 4);
    CHECK_EQ(read_cells(square(2), "Q O\nO O\n", {.piece = 'Q'}).size(), 1);
    CHECK_EQ(read_cells(square(30), "ab1,Qb1"), (Cells{{29, 27}, {29, 1}}));

    const auto read = [](const char* form) { return read_cells(square(4), form, {.piece = 'Q'}); };
    CHECK_REFUSED(read(".Q..\n...P\nQ...\n..Q.\n"), "line 2");
    CHECK_REFUSED(read("Qb4 Nd3"), "one kind of piece");
    CHECK_REFUSED(read("[[2, 4, 1, 3], [3, 1, 4, 2]]"), "a file holds one");
    CHECK_REFUSED(read("q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n"), "line 3");
    CHECK_REFUSED(read(".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"), "line 6 starts a second grid");
    CHECK_REFUSED(read("v 1 0\nv 2 0\n"), "second model");
    CHECK_REFUSED(read("2 4\n1 3\n"), "could be pairs");
    CHECK_REFUSED(read("b4 d3 oops\na2 c1\n"), "line 1: 'oops'");
    CHECK_REFUSED(read("[(0, 1), (4, 2)]"), "count from 0");
    CHECK_REFUSED(read("[2, 4, 1"), "bracket");
    CHECK_REFUSED(read("4 . Q . .\n3 . . . .\n2 . . . .\n1 . . . .\n  a b c d\nb4,d3\n"), "line 6 lists other cells");
    CHECK_MENTIONS(note_of([](const ReadOptions& options) { read_cells(square(4), "2 4 1 3", options); }),
                   "counting from 1");
}

TEST_CASE("tours as people write them") {
    const auto board = rectangle(2, 3).with_holes({"c1"});
    const Cells path{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 2}};
    for (const char* form :
         {"a2 -> a1 -> b1 -> b2 -> c2", "a2→a1→b1→b2→c2", "a2-a1-b1-b2-c2-a2", "a2 - a1 - b1 - b2 - c2",
          "1. Na2 2. Na1 3. Nb1 4. Nb2 5. Nc2", "(0,0) -> (1,0) -> (1,1) -> (0,1) -> (0,2)",
          "[[ 0  3  4]\n [ 1  2 -1]]", "1 4 5\n2 3 0\n", "0 3 4\n1 2 0\n", "1 4 5\n2 3 -\n",
          "+---+---+---+\n| 1 | 4 | 5 |\n+---+---+---+\n| 2 | 3 |   |\n+---+---+---+\n"}) {
        INFO(std::string(form));
        CHECK_EQ(read_cells(board, form, {.tour = true}), path);
    }
    CHECK_EQ(read_cells(rectangle(2, 1), "2  2\n1  1\n   a\n", {.tour = true}), (Cells{{1, 0}, {0, 0}}));
    CHECK_REFUSED(read_cells(board, "1 4 6\n2 3 .\n", {.tour = true}), "lacks the number 5");
    CHECK_REFUSED(read_cells(board, "0 3 4 1 2", {.tour = true}), "does not say which cells");
}

TEST_CASE("graphs in each form") {
    // The first two are the examples in McKay's description of the formats.
    CHECK_EQ(edges_in(":Fa@x^\n"), "7: 0-1 0-2 1-2 5-6");
    CHECK_EQ(edges_in(">>digraph6<<&DI?AO?\n"), "5: 0>2 0>4 3>1 3>4");
    for (const char* form : {"p clq 3 2\ne 1 2\ne 2 3\n", "0 1 {}\n1 2 {'weight': 2}\n", "source,target\n1,2\n2,3\n",
                             "010\n101\n010\n", "My graph\n0 1 0\n1 0 1\n0 1 0\n", "# a path\n1\t2\n2\t3 % last\n"})
        CHECK_EQ(edges_in(form), "3: 0-1 1-2");
    for (const char* form :
         {"c a path\np ds 3 2\n1 2\nc more\n2 3\n",
          "NAME : p\nTYPE : HCP\nDIMENSION : 3\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n 1 2\n 2 3\n-1\nEOF\n",
          "name: p\r\ntype: hcp\r\ndimension: 3\r\nedge_data_format: adj_list\r\nedge_data_section\r\n2 1 3 "
          "-1\r\n-1\r\n"})
        CHECK_EQ(edges_in(form), "3: 1-2 2-3");
    CHECK_EQ(edges_in("100 20\n20 3\n", true), "3: 3-20 20-100");
    CHECK_EQ(edges_in("from,to\nc,Ann\nAnn -> p\nd\n", true), "4: c-Ann Ann>p");
    CHECK_EQ(edges_in("(0, 0) (0, 1) {}\n(0, 1) (1, 1) {}\n", true), "3: 0:0-0:1 0:1-1:1");

    CHECK_REFUSED(read_graph("1,2\n#N/A,3\n"), "line 2: '#N/A'");
    CHECK_REFUSED(read_graph("1,2\n3,#REF!\n"), "line 2");
    CHECK_REFUSED(read_graph("0 1 5\n1 2 7\n"), "weight");
    CHECK_REFUSED(read_graph("011\n101\n"), "line 1: '011'");
    CHECK_REFUSED(read_graph("a b\nb d\n"), "--vertex-names");
    CHECK_REFUSED(edges_in("My graph\na b\n", true), "could be a title");
    CHECK_REFUSED(read_graph("DQc\nDQc\n"), "line 2 has a second graph");
    CHECK_REFUSED(read_graph("NAME : t\nTYPE : TSP\nDIMENSION : 3\nNODE_COORD_SECTION\n"), "line 2");
    CHECK_REFUSED(read_graph("DIMENSION : 3\nEDGE_DATA_SECTION\n1 2\n"), "ends before");
    CHECK_MENTIONS(note_of([](const ReadOptions& options) { read_graph("10 20\n20 30\n", options); }), "27 in all");
}

TEST_CASE("solutions in the names of a graph's file") {
    const MoveGraph pace = read_graph("p ds 4 3\n1 2\n2 3\n3 4\n");
    for (const char* form :
         {"c size, then vertices\n2\n2\n4\n", "2 pieces\n2,4\n", "[2, 4]", "[-1, 2, -3, 4]", "v -1 2 -3 4 0\n"})
        CHECK_EQ(read_cells(pace, form), (Cells{{1}, {3}}));
    CHECK_REFUSED(read_cells(pace, "3\n2\n4\n"), "line 1");
    CHECK_REFUSED(read_cells(pace, "2 -4"), "no vertex '-4'");
    CHECK_REFUSED(read_cells(pace, "0 2"), "no vertex '0'");
    for (const char* form : {"3\n1\n2\n4\n", "3-1-2-4-3", "NAME : t\nTYPE : TOUR\nTOUR_SECTION\n3\n1 2\n4\n-1\nEOF\n"})
        CHECK_EQ(read_cells(pace, form, {.tour = true}), (Cells{{2}, {0}, {1}, {3}}));
    CHECK_REFUSED(read_cells(pace, "TOUR_SECTION\n1 2 -1\n2 1 -1\n", {.tour = true}), "second tour");
    CHECK_EQ(read_cells(read_graph("a v\nv c\n", {.vertex_names = true}), "v c a"), (Cells{{1}, {2}, {0}}));
}
