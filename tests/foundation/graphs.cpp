#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/bipartite.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/copy.hpp>
#include <boost/graph/filtered_graph.hpp>
#include <boost/graph/graph_concepts.hpp>
#include <boost/graph/strong_components.hpp>
#include <tabia/algebra/burnside.hpp>
#include <tabia/graph.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

/// A hexagon of hexagons, in axial coordinates.
struct Hexagon {
    int radius;

    Shape shape() const { return {2 * radius + 1, 2 * radius + 1}; }
    Terrain terrain(const Cell& cell) const {
        return std::abs(cell[0] + cell[1] - 2 * radius) <= radius ? Terrain::free : Terrain::wall;
    }
    std::optional<Heading> step(const Cell& cell, const Step& step) const {
        const Cell next = cell + step;
        return std::ranges::all_of(next, [&](int x) { return x >= 0 && x <= 2 * radius; })
                   ? std::optional(Heading{next, step})
                   : std::nullopt;
    }
    std::vector<std::function<Cell(Cell)>> motions() const {
        std::vector<std::function<Cell(Cell)>> all;
        for (int motion = 0; motion < 12; ++motion)
            all.emplace_back([motion, r = radius](Cell cell) {
                for (int turn = 0; turn < motion / 2; ++turn) cell = {2 * r - cell[1], cell[0] + cell[1] - r};
                return motion % 2 == 0 ? cell : Cell{cell[1], cell[0]};
            });
        return all;
    }
};

struct HexKing {
    static std::vector<Move> moves(const Shape& /*shape*/) {
        return {{{0, 1}}, {{0, -1}}, {{1, 0}}, {{-1, 0}}, {{1, -1}}, {{-1, 1}}};
    }
};

/// Every step leads to the last cell or the one before it, so a rider never comes home.
struct Whirlpool {
    static Shape shape() { return {4}; }
    static Terrain terrain(const Cell& /*cell*/) { return Terrain::free; }
    static std::optional<Heading> step(const Cell& cell, const Step& step) {
        return Heading{{cell[0] == 3 ? 2 : 3}, step};
    }
};

}  // namespace

TEST_CASE("a move graph is a Boost graph") {
    BOOST_CONCEPT_ASSERT((boost::BidirectionalGraphConcept<MoveGraph>));
    BOOST_CONCEPT_ASSERT((boost::AdjacencyGraphConcept<MoveGraph>));
    BOOST_CONCEPT_ASSERT((boost::VertexListGraphConcept<MoveGraph>));
    BOOST_CONCEPT_ASSERT((boost::EdgeListGraphConcept<MoveGraph>));
    BOOST_CONCEPT_ASSERT((boost::AdjacencyMatrixConcept<MoveGraph>));
    BOOST_CONCEPT_ASSERT((boost::ReadablePropertyGraphConcept<MoveGraph, Vertex, boost::vertex_index_t>));

    const MoveGraph knights = move_graph(square(8), knight);
    CHECK(boost::is_bipartite(knights));
    CHECK_FALSE(boost::is_bipartite(move_graph(square(8), king)));
    std::vector<int> numbers(64);
    boost::breadth_first_search(
        knights, 0,
        boost::visitor(boost::make_bfs_visitor(boost::record_distances(numbers.data(), boost::on_tree_edge()))));
    CHECK_EQ(numbers[63], 6);
    CHECK_EQ(
        boost::strong_components(move_graph(square(8), bishop),
                                 boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, knights))),
        2);
    const auto [first, last] = edges(knights);
    CHECK_EQ(std::count_if(first, last, [&](Arc arc) { return edge(arc.to, arc.from, knights).second; }), 336);
}

TEST_CASE("a Boost graph is a move graph") {
    boost::adjacency_list<boost::listS, boost::listS, boost::undirectedS> ring;
    const std::array corners{add_vertex(ring), add_vertex(ring), add_vertex(ring), add_vertex(ring)};
    for (const auto& [from, to] : {std::pair(0, 1), {1, 2}, {2, 0}, {0, 1}, {2, 2}})
        add_edge(corners[from], corners[to], ring);
    const MoveGraph graph = move_graph(ring);
    CHECK_EQ(graph.size(), 4);
    CHECK_EQ(graph.edge_count(), 3);
    CHECK(graph.is_symmetric());
    CHECK_EQ(symmetry_group(graph).size(), 1);
    CHECK_REFUSED(MoveGraph(2, {{0, 2}}), "leaves a graph");
}

TEST_CASE("edge counts") {
    CHECK_EQ(move_graph(torus(1, 1), wazir).edge_count(), 0);
    CHECK_EQ(move_graph(torus(2, 2), wazir).edge_count(), 4);
    CHECK_EQ(move_graph(torus(3, 3), wazir).edge_count(), 18);
    CHECK_EQ(move_graph(cylinder(4, 6), queen).edge_count(), 162);
    CHECK_EQ(move_graph(torus(4, 6), queen).edge_count(), 192);
    CHECK_EQ(move_graph(square(3).with_walls({"b2"}), rook).edge_count(), 12);
    CHECK_EQ(move_graph(square(3).with_holes({"b2"}), rook).edge_count(), 14);
    for (const int cells : {63, 64, 65, 128, 129})
        CHECK_EQ(move_graph(rectangle(1, cells), rook).edge_count(), cells * (cells - 1) / 2);
    const MoveGraph pawns = move_graph(square(3), betza("fW"));
    CHECK_FALSE(pawns.is_symmetric());
    CHECK_EQ(pawns.edge_count(), 6);
    CHECK_REFUSED(move_graph(square(100000), king), "at most");
    CHECK_REFUSED(move_graph(square(2000), queen), "arcs");
}

TEST_CASE("reflecting queens clash as Klarner says") {
    const MoveGraph graph = move_graph(reflecting(7, 7), queen);
    for (Vertex from = 0; from < 49; ++from)
        for (Vertex to = 0; to < 49; ++to) {
            const Cell a = graph.cell(from);
            const Cell b = graph.cell(to);
            const int across = std::abs(a[1] - b[1]);
            CHECK_EQ(graph.attacks(from, to),
                     from != to &&
                         (a[0] == b[0] || across == 0 || across == std::abs(a[0] - b[0]) || across == a[0] + b[0] + 2));
        }
}

TEST_CASE("the symmetry group is computed") {
    CHECK_EQ(symmetry_group(move_graph(square(5), queen)).size(), 8);
    CHECK_EQ(symmetry_group(move_graph(square(5), semiqueen)).size(), 4);
    CHECK_EQ(symmetry_group(move_graph(square(5), betza("fW"))).size(), 2);
    CHECK_EQ(symmetry_group(move_graph(rectangle(4, 5), knight)).size(), 4);
    CHECK_EQ(symmetry_group(move_graph(torus(5, 5), king)).size(), 200);
    CHECK_EQ(symmetry_group(move_graph(square(5).with_walls({"a1"}).with_holes({"e5"}), queen)).size(), 2);
    CHECK_EQ(conjugacy_classes(symmetry_group(move_graph(square(5), queen))).size(), 5);
    CHECK_EQ(conjugacy_classes(symmetry_group(move_graph(box(3, 3, 3), queen))).size(), 10);
}

TEST_CASE("symmetries are closed under composition, and Burnside counts the orbits of cells") {
    testing::Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const MoveGraph graph =
            move_graph(testing::random_board(random, 24), parse_piece(testing::random_piece_name(random)));
        const PermutationGroup group = symmetry_group(graph);
        CHECK(std::ranges::binary_search(
            group, detail::composed(group[random.below(group.size())], group[random.below(group.size())])));
        const auto fixed = [](const Permutation& image) {
            return std::ranges::count_if(image, [&](const Vertex& to) { return &to - image.data() == to; });
        };
        CHECK_EQ(burnside(group, fixed).orbits, detail::point_orbits(graph.size(), group).size());
    }
}

TEST_CASE("a board and a piece from outside the library") {
    const MoveGraph graph = move_graph(Hexagon{2}, HexKing{});
    CHECK_EQ(graph.size(), 19);
    CHECK_EQ(graph.edge_count(), 42);
    CHECK_EQ(symmetry_group(graph).size(), 12);
    CHECK_EQ(move_graph(PartialBoard(Hexagon{2}).with_holes({{2, 2}}), HexKing{}).edge_count(), 36);
    CHECK_EQ(move_graph(square(3), AnyPiece(HexKing{}) | ferz).edge_count(), 20);
    CHECK_EQ(move_graph(Whirlpool{}, rook).arc_count(), 6);
}

TEST_CASE("cells lead back to the vertices of a filtered graph") {
    using Whole = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
    Whole whole(7);
    add_edge(2, 5, whole);
    const std::function<bool(std::size_t)> is_kept = [](std::size_t vertex) { return vertex != 0; };
    const boost::filtered_graph part(whole, boost::keep_all(), is_kept);
    const MoveGraph graph = move_graph(part);
    const auto [from, to] = graph.arc(0);
    CHECK(descriptors_of(part, {graph.cell(from), graph.cell(to)}) == std::vector<std::size_t>{2, 5});
    CHECK_EQ(cell_of(part, 5), Cell{4});
    CHECK_REFUSED(descriptors_of(part, {Cell{6}}), "no vertex");
    CHECK_REFUSED(cell_of(part, 0), "not in the graph");
    const MoveGraph board = move_graph(square(3).with_holes({"a3"}), king);
    CHECK_EQ(cell_of(board, descriptors_of(board, {{2, 1}})[0]), Cell{2, 1});
}

TEST_CASE("Boost's qualified calls and copy_graph take a move graph") {
    const MoveGraph graph = move_graph(square(4), knight);
    CHECK_EQ(boost::num_vertices(graph), 16);
    const Arc first = *boost::edges(graph).first;
    CHECK(boost::edge(boost::target(first, graph), boost::source(first, graph), graph).second);
    CHECK_EQ(boost::get(boost::vertex_index, graph, 3), 3);
    boost::adjacency_list<> copy;
    boost::copy_graph(graph, copy);
    CHECK_EQ(boost::num_edges(copy), boost::num_edges(graph));
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        CHECK(std::ranges::equal(move_graph(copy).targets(vertex), graph.targets(vertex)));
}
