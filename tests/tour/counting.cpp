#include <boost/graph/adjacency_list.hpp>
#include <tabia/tour.hpp>

#include "support/laws.hpp"
#include "support/motions.hpp"
#include "support/random_boards.hpp"

using namespace tabia;
using namespace tabia::testing;

namespace {

using MoveSet = std::set<std::pair<Vertex, Vertex>>;

MoveSet move_set(const MoveGraph& graph, const std::vector<Vertex>& path, bool closed) {
    MoveSet moves;
    for (std::size_t at = 0; at + (closed ? 0 : 1) < path.size(); ++at) {
        const Vertex next = path[(at + 1) % path.size()];
        moves.emplace(path[at], next);
        if (graph.is_symmetric()) moves.emplace(next, path[at]);
    }
    return moves;
}

/// Tries every path.
std::set<MoveSet> tours_by_brute_force(const MoveGraph& graph, bool closed, const std::optional<Cell>& start) {
    std::set<MoveSet> tours;
    std::vector<Vertex> path;
    const std::function<void(Vertex)> extend = [&](Vertex vertex) {
        if (std::ranges::count(path, vertex) > 0) return;
        path.push_back(vertex);
        if (path.size() == graph.size() && (!closed || graph.attacks(vertex, path[0])))
            tours.insert(move_set(graph, path, closed));
        std::ranges::for_each(graph.targets(vertex), extend);
        path.pop_back();
    };
    for (Vertex first = 0; first < graph.size(); ++first)
        if (closed ? first == 0 : start.value_or(graph.cell(first)) == graph.cell(first)) extend(first);
    return tours;
}

MoveSet moved_by(const Permutation& motion, const MoveSet& moves) {
    MoveSet image;
    for (const auto& [from, to] : moves) image.emplace(motion[from], motion[to]);
    return image;
}

void check_against_brute_force(const MoveGraph& graph, Tours problem, Random& random, bool is_mirrored = false) {
    if (graph.size() > 0 && random.below(3) == 0)
        problem = problem.from(graph.cell(random.below<Vertex>(static_cast<Vertex>(graph.size()))));
    std::set<MoveSet> tours = tours_by_brute_force(graph, problem.is_closed(), problem.start());
    for (const TourMethod method : {TourMethod::sweep, TourMethod::subsets, TourMethod::search})
        CHECK_EQ(count(problem.by(method)).value(), tours.size());
    if (const auto obstacle = find_obstacle(problem); obstacle.is_solved()) {
        CHECK(tours.empty());
        CHECK_EQ(verify(problem, obstacle.value()).fault, "");
    }
    std::vector<Symmetry> named;
    for (int more = std::max(random.below(3), int{is_mirrored}); more > 0; --more) {
        const auto symmetry = is_mirrored && more == 1 ? Symmetry::mirror : static_cast<Symmetry>(random.below(4));
        const auto motion = named_motion(graph, symmetry);
        if (!motion) continue;
        problem = problem.fixed_by(named.emplace_back(symmetry));
        std::erase_if(tours, [&](const MoveSet& tour) { return moved_by(*motion, tour) != tour; });
    }
    const PermutationGroup group =
        motions_keeping(graph, {problem.start() && !problem.is_closed() ? Cells{*problem.start()} : Cells{}}, named);
    CHECK_EQ(lawful_solutions(problem).size(), tours.size());
    const auto found = find(problem);
    CHECK_EQ(found.status(), tours.empty() ? Status::none : Status::solved);
    if (found.is_solved()) CHECK_EQ(verify(problem, found.value()).fault, "");

    const std::size_t all = tours.size();
    std::size_t orbits = 0;
    for (; !tours.empty(); ++orbits) {
        const MoveSet tour = *tours.begin();
        for (const Permutation& motion : group) tours.erase(moved_by(motion, tour));
    }
    CHECK(count_orbits(problem).value() == OrbitCount{all, orbits});
}

std::string tours_counted(const Tours& problem) { return count(problem).value().str(); }

}  // namespace

TEST_CASE("published counts") {
    CHECK_EQ(tours_counted(closed_tours(square(6), knight)), "9862");                 // A001230
    CHECK_EQ(tours_counted(closed_tours(rectangle(8, 5), knight)), "44202");          // A175855
    CHECK_EQ(tours_counted(closed_tours(rectangle(6, 7), knight)), "1067638");        // A175881
    CHECK_EQ(tours_counted(closed_tours(square(12), wazir)), "1076226888605605706");  // A003763
    CHECK_EQ(tours_counted(open_tours(rectangle(3, 10), knight)), "3048");
    CHECK_EQ(tours_counted(open_tours(square(5), knight).from("a1")), "304");
    CHECK(count_orbits(open_tours(rectangle(3, 4), knight)).value() == OrbitCount{8, 3});
    CHECK(count_orbits(closed_tours(square(6), knight)).value() == OrbitCount{9862, 1245});
    CHECK_EQ(tours_counted(closed_tours(square(6), knight).fixed_by(Symmetry::quarter_turn)), "10");
}

TEST_CASE("bishops' tours counted") {
    CHECK_EQ(tours_counted(closed_tours(square(2).only(Colour::corner), bishop)), "1");
    CHECK_EQ(tours_counted(closed_tours(square(5).only(Colour::corner), bishop)), "704");
    CHECK_EQ(tours_counted(closed_tours(square(5).only(Colour::other), bishop)), "396");
    CHECK_EQ(tours_counted(closed_tours(square(6).only(Colour::other), bishop)), "553008");
    CHECK_EQ(tours_counted(closed_tours(rectangle(4, 11).only(Colour::other), bishop)), "97717");
    CHECK_EQ(tours_counted(closed_tours(box(3, 3, 3).only(Colour::corner), bishop)), "281424");
}

TEST_CASE("every length of a strip from one sweep") {
    const auto three = count_by_length(closed_tours(rectangle(3, 100), knight)).value();  // A070030
    CHECK_EQ(three.size(), 101);
    CHECK_EQ(three[8], 0);
    CHECK_EQ(three[10], 16);
    CHECK_EQ(three[46], Count("10145938076107491328"));
    CHECK_EQ(three[100], count(closed_tours(rectangle(3, 100), knight)).value());
    const auto four = count_by_length(open_tours(rectangle(4, 10), knight)).value();  // A079137
    CHECK_EQ(four, std::vector<Count>{0, 0, 0, 8, 0, 82, 744, 6378, 31088, 189688, 1213112});
    for (const char* piece : {"king", "wazir", "rook", "betza:FfsW"})
        for (int rows = 1; rows <= 3; ++rows)
            for (int kind = 0; kind < 3; ++kind) {
                CAPTURE(std::string(piece));
                CAPTURE(rows);
                CAPTURE(kind);
                const auto problem = [&](int length) {
                    const Tours tours(detail::Arena(rectangle(rows, length), parse_piece(piece)), kind == 0);
                    return kind == 2 ? tours.from({rows / 2, 0}) : tours;
                };
                const auto counts = count_by_length(problem(4)).value();
                for (int length = 1; length <= 4; ++length)
                    CHECK_EQ(counts[length], count(problem(length).by(TourMethod::subsets)).value());
            }
    CHECK_REFUSED(count_by_length(closed_tours(cylinder(3, 8), knight)), "wraps");
}

TEST_CASE("Boost graphs, and wide frontiers") {
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> petersen;
    for (std::size_t at = 0; at < 5; ++at) {
        add_edge(at, (at + 1) % 5, petersen);
        add_edge(at, at + 5, petersen);
        add_edge(at + 5, (at + 2) % 5 + 5, petersen);
    }
    CHECK_EQ(find(closed_tours(petersen)).status(), Status::none);
    CHECK_EQ(lawful_solutions(open_tours(petersen)).size(), 120);
    CHECK_EQ(tours_counted(closed_tours(rectangle(1, 18), rook)), "177843714048000");  // 17! / 2

    // Cycles with a few chords, numbered at random, keep many vertices waiting when swept by number.
    Random random(3);
    for (const Vertex size : {36U, 60U}) {
        Permutation cycle = detail::identity_permutation(size);
        random.shuffle(cycle);
        std::vector<std::pair<Vertex, Vertex>> arcs;
        for (Vertex at = 0; at < size + 12; ++at) {
            arcs.emplace_back(cycle[at % size], at < size ? cycle[(at + 1) % size] : random.below(size));
            arcs.emplace_back(arcs.back().second, cycle[at % size]);
        }
        const Tours problem = closed_tours(MoveGraph(size, arcs));
        CHECK_EQ(count_by_length(problem).value().back(), count(problem.by(TourMethod::search)).value());
    }
}

TEST_CASE("every verb against brute force on random boards") {
    Random random(6);
    for (int trial = 0; trial < 600; ++trial) {
        const auto board = random_board(random, trial % 2 == 0 ? 8 : 20);
        const char* piece = random_piece_name(random);
        const MoveGraph graph = move_graph(board, parse_piece(piece));
        if (graph.size() > 6 && graph.arc_count() > 2 * graph.size() + 12) continue;
        CAPTURE(trial);
        CAPTURE(board.base());
        CAPTURE(std::string(piece));
        check_against_brute_force(graph, closed_tours(board, parse_piece(piece)), random);
        check_against_brute_force(graph, open_tours(graph), random);
    }
}

TEST_CASE("mirrored tours against brute force") {
    Random random(16);
    for (const char* piece : {"wazir", "king", "rook", "knight", "wazir+knight", "betza:fWsWbF", "betza:fFbWsD"})
        for (const Shape& shape :
             {Shape{1, 2}, {1, 4}, {1, 5}, {2, 2}, {2, 3}, {3, 2}, {2, 4}, {4, 2}, {3, 3}, {3, 4}, {4, 3}, {4, 4}})
            for (const Edges edges : {Edges::flat, Edges::cylinder, Edges::torus, Edges::reflect}) {
                const MoveGraph graph = move_graph(Grid(shape, edges), parse_piece(piece));
                if (graph.size() > 6 && graph.arc_count() > 2 * graph.size() + 22) continue;
                INFO(std::string(piece), " on ", Grid(shape, edges));
                check_against_brute_force(graph, closed_tours(graph), random, true);
                check_against_brute_force(graph, open_tours(graph), random, true);
            }
}

TEST_CASE("the theorem on mirrored knight's tours agrees with the search") {
    for (const Shape& shape :
         {Shape{1, 1}, {3, 4}, {4, 3}, {3, 7}, {3, 10}, {10, 3}, {3, 12}, {5, 5}, {5, 6}, {6, 5}, {6, 6}})
        for (const Tours& tours : {closed_tours(Grid(shape), knight), open_tours(Grid(shape), knight)}) {
            INFO(shape, tours.is_closed() ? " closed" : " open");
            const Tours mirrored = tours.fixed_by(Symmetry::mirror);
            const Count searched = count(mirrored.by(TourMethod::search)).value();
            CHECK_EQ(count(mirrored).value(), searched);
            CHECK_EQ(find(mirrored).method() == "theorem", searched == 0);
            CHECK_EQ(static_cast<bool>(verify(mirrored, Obstacle{})), searched == 0);
        }
    const Tours large = closed_tours(rectangle(15, 18), knight).fixed_by(Symmetry::mirror);
    CHECK_EQ(verify(large, find(large).value()).fault, "");
}

TEST_CASE("a tour and its reverse are one on just those lengths of a strip that have no one-way arc") {
    for (const char* piece : {"betza:WfF", "betza:KfN", "betza:WfA", "betza:KrD", "betza:fWsW"})
        for (const int rows : {1, 2, 3})
            for (const int kind : {0, 1, 2}) {
                const auto tours_of = [&](int columns) {
                    const Grid board = rectangle(rows, columns);
                    const Tours tours =
                        kind == 0 ? closed_tours(board, parse_piece(piece)) : open_tours(board, parse_piece(piece));
                    return kind == 2 ? tours.from(Cell{0, 0}) : tours;
                };
                const auto by_length = count_by_length(tours_of(4)).value();
                for (int columns = 1; columns <= 4; ++columns) {
                    INFO(std::string(piece), " on ", rows, 'x', columns, ", kind ", kind);
                    CHECK_EQ(by_length[columns], count(tours_of(columns)).value());
                }
            }
}
