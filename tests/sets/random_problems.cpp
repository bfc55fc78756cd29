// Every method against brute force over the verifier, on seeded random boards and graphs.
#include <boost/graph/adjacency_list.hpp>
#include <map>
#include <tabia/domination.hpp>
#include <tabia/placement.hpp>
#include <tabia/queens.hpp>

#include "support/laws.hpp"
#include "support/motions.hpp"
#include "support/random_boards.hpp"
#include "support/sets.hpp"

#ifdef TABIA_HAS_CADICAL
#include <tabia/backend/cadical.hpp>
#endif

using namespace tabia;
using testing::Answered, testing::brute_force, testing::moved, testing::subset_of;

namespace {

MoveGraph random_subject(testing::Random& random, std::uint64_t most_cells) {
    if (random.below(6) != 0)
        return move_graph(testing::random_board(random, most_cells), parse_piece(testing::random_piece_name(random)));
    const auto vertices = 1 + random.below(static_cast<Vertex>(most_cells));
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> graph(vertices);
    for (Vertex edges = random.below(3 * vertices); edges > 0; --edges)
        add_edge(random.below(vertices), random.below(vertices), graph);
    return move_graph(graph);
}

template <class Problem>
Problem randomly_narrowed(Problem problem, const MoveGraph& graph, testing::Random& random) {
    if (random.below(4) == 0) problem = problem.given(subset_of(graph, random.word() & random.word() & random.word()));
    for (int more = random.below(3) == 0 ? 1 + random.below(2) : 0; more > 0; --more)
        if (const auto symmetry = static_cast<Symmetry>(random.below(4)); testing::named_motion(graph, symmetry))
            problem = problem.fixed_by(symmetry);
    return problem;
}

PermutationGroup group_of(const detail::SetQuestion& question, const MoveGraph& graph) {
    return testing::motions_keeping(
        graph, {question.given, detail::merged(question.given, question.within.value_or(question.given))},
        question.symmetries);
}

template <class Problem>
void check_set_orbits(const Problem& problem, const MoveGraph& graph, const std::set<Cells>& solutions) {
    const PermutationGroup group = group_of(question_of(problem), graph);
    testing::check_orbits(problem, solutions, [&](const Cells& cells) {
        std::set<Cells> images;
        for (const Permutation& motion : group) images.insert(moved(graph, motion, cells));
        return images;
    });
}

template <class Problem, class Optimize>
void check_all_methods(const Problem& problem, const MoveGraph& graph, testing::Random& random, bool wants_greatest,
                       Optimize optimize, Answered& answered) {
    const std::set<Cells> all = brute_force(problem, graph);
    Polynomial by_size;
    for (const Cells& cells : all) {
        by_size.resize(std::max(by_size.size(), cells.size() + 1));
        ++by_size[cells.size()];
    }
    const auto extreme =
        wants_greatest ? std::ssize(by_size) - 1
                       : std::ranges::find_if(by_size, [](const Count& term) { return term != 0; }) - by_size.begin();
    const int size = std::max(0, static_cast<int>(extreme) + random.below(3) - 1);
    CHECK(testing::lawful_solutions(problem) == all);
    check_set_orbits(problem.of_size(size), graph, testing::lawful_solutions(problem.of_size(size)));
    CHECK_EQ(count(problem.of_size(size), {.shard = Shard{1, 2}}).value() +
                 count(problem.of_size(size), {.shard = Shard{2, 2}}).value(),
             detail::coefficient(by_size, size));

    std::map<std::string, Problem> forced;
    using enum SetMethod;
    for (const SetMethod method : {automatic, formula, rows, lines, matching, sweep, search})
        forced.emplace(name(method), problem.by(method));
#ifdef TABIA_HAS_CADICAL
    forced.emplace("sat", problem.by(cadical()));
#endif
    for (const auto& entry : forced) {
        CAPTURE(entry.first);
        const Problem& one = entry.second;
        const auto attempt = [&](const char* verb, const std::function<void()>& check) {
            answered.attempt(entry.first, verb, check);
        };
        attempt("by size", [&] { CHECK_EQ(count_by_size(one).value(), by_size); });
        attempt("total", [&] { CHECK_EQ(count(one).value(), all.size()); });
        attempt("count", [&] { CHECK_EQ(count(one.of_size(size)).value(), detail::coefficient(by_size, size)); });
        attempt("find", [&] {
            const auto found = find(one.of_size(size));
            REQUIRE_EQ(found.status(), detail::coefficient(by_size, size) != 0 ? Status::solved : Status::none);
            if (found.is_solved()) CHECK_EQ(verify(one.of_size(size), found.value()).fault, "");
        });
        attempt("optimum", [&] {
            const auto best = optimize(one);
            REQUIRE_EQ(best.status(), all.empty() ? Status::none : Status::solved);
            if (best.is_solved()) CHECK((best.value() == extreme && all.contains(best.witness())));
        });
    }
}

}  // namespace

TEST_CASE("random placements") {
    testing::Random random(4);
    Answered answered;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const MoveGraph graph = random_subject(random, trial % 20 == 0 ? 16 : 12);
        check_all_methods(
            randomly_narrowed(placements(graph), graph, random), graph, random, true,
            [](const Placements& problem) { return maximize(problem); }, answered);
    }
    // Random boards are seldom whole squares, which the formulas and the row kernel need.
    for (const int side : {1, 2, 3, 4})
        for (const ChessPiece& piece : {rook, bishop, queen}) {
            const MoveGraph graph = move_graph(square(side), piece);
            check_all_methods(
                placements(graph), graph, random, true, [](const Placements& problem) { return maximize(problem); },
                answered);
        }
    answered.require(200, {"sweep by size", "sweep total", "sweep count", "sweep optimum"});
    answered.require(20, {"lines by size", "lines total", "lines count", "matching find", "matching optimum"});
    answered.require(
        4, {"formula by size", "formula total", "formula count", "formula optimum", "rows count", "rows find"});
#ifdef TABIA_HAS_CADICAL
    answered.require(200, {"sat find", "sat optimum"});
#endif
}

TEST_CASE("random domination") {
    testing::Random random(5);
    Answered answered;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        const MoveGraph graph = random_subject(random, 12);
        DominatingSets problem = randomly_narrowed(dominating_sets(graph), graph, random);
        if (random.below(3) == 0) problem = problem.independent();
        if (random.below(5) == 0) problem = problem.total();
        if (random.below(5) == 0) problem = problem.connected();
        if (random.below(4) == 0) problem = problem.within(subset_of(graph, random.word() | random.word()));
        check_all_methods(
            problem, graph, random, false, [](const DominatingSets& one) { return minimize(one); }, answered);
    }
    for (const int side : {1, 2, 3})
        for (const ChessPiece& piece : {rook, bishop}) {
            const MoveGraph graph = move_graph(square(side), piece);
            check_all_methods(
                dominating_sets(graph), graph, random, false, [](const DominatingSets& one) { return minimize(one); },
                answered);
        }
    answered.require(120, {"sweep by size", "sweep total", "sweep count", "sweep optimum"});
    answered.require(6, {"lines by size", "lines total", "lines count", "formula optimum"});
#ifdef TABIA_HAS_CADICAL
    answered.require(200, {"sat find", "sat optimum"});
#endif
}

TEST_CASE("on boards too large for brute force, the search's bounds lose nothing that the sweep counts") {
    testing::Random random(6);
    for (int trial = 0; trial < 40; ++trial) {
        CAPTURE(trial);
        const auto board = testing::random_board(random, 30);
        const AnyPiece piece = parse_piece(testing::random_piece_name(random));
        const DominatingSets sets = dominating_sets(board, piece).smallest();
        CHECK_EQ(count_orbits(sets.by(SetMethod::search)).value(), count_orbits(sets.by(SetMethod::sweep)).value());
        const Placements pieces = placements(board, piece).largest();
        CHECK_EQ(count_orbits(pieces.by(SetMethod::search)).value(), count_orbits(pieces).value());
        CHECK_EQ(count(pieces.by(SetMethod::sweep)).value(), count(pieces).value());
    }
}

TEST_CASE("random unattacked cells") {
    testing::Random random(7);
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        const MoveGraph graph = random_subject(random, 12);
        const MostUnattacked problem = randomly_narrowed(most_unattacked(graph, random.below(5)), graph, random);
        std::map<std::size_t, std::set<Cells>> by_spared;
        for (const Cells& cells : brute_force(problem, graph))
            by_spared[unattacked_cells(problem, cells).size()].insert(cells);
        const auto best = maximize(problem);
        REQUIRE_EQ(best.is_solved(), !by_spared.empty());
        if (!best.is_solved()) continue;
        CHECK_EQ(best.value(), by_spared.rbegin()->first);
        CHECK(testing::lawful_solutions(problem) == by_spared.rbegin()->second);
        check_set_orbits(problem, graph, by_spared.rbegin()->second);
    }
}

TEST_CASE("random added walls") {
    testing::Random random(8);
    Answered answered;
    for (int trial = 0; trial < 60; ++trial) {
        CAPTURE(trial);
        const MoveGraph graph =
            move_graph(testing::random_board(random, 8), parse_piece(testing::random_piece_name(random)));
        const Placements pieces = randomly_narrowed(placements(graph), graph, random);
        const int size = 1 + random.below(4);
        const int walls = random.below(3);
        std::set<WalledPlacement> wanted;
        std::optional<std::int64_t> fewest;
        std::optional<std::int64_t> most;
        for (std::uint64_t walled = 0; walled >> graph.size() == 0; ++walled)
            for (std::uint64_t placed = 0; placed >> graph.size() == 0; ++placed) {
                if ((walled & placed) != 0 || (std::popcount(walled) != walls && std::popcount(placed) != size))
                    continue;
                const WalledPlacement one{subset_of(graph, placed), subset_of(graph, walled)};
                if (!verify(add_walls(pieces), one)) continue;
                if (std::popcount(placed) == size)
                    fewest = std::min<std::int64_t>(fewest.value_or(99), std::popcount(walled));
                if (std::popcount(walled) == walls)
                    most = std::max<std::int64_t>(most.value_or(0), std::popcount(placed));
                if (std::popcount(placed) == size && std::popcount(walled) == walls) wanted.insert(one);
            }
        CHECK(testing::lawful_solutions(add_walls(pieces.of_size(size), walls)) == wanted);
        const PermutationGroup group = group_of(question_of(pieces), graph);
        testing::check_orbits(add_walls(pieces.of_size(size), walls), wanted, [&](const WalledPlacement& one) {
            std::set<WalledPlacement> images;
            for (const Permutation& motion : group)
                images.insert({moved(graph, motion, one.pieces), moved(graph, motion, one.walls)});
            return images;
        });
        for (const SetMethod method : {SetMethod::automatic, SetMethod::sweep})
            answered.attempt(std::string(name(method)), "walls", [&] {
                const Placements forced = pieces.by(method);
                CHECK_EQ(count(add_walls(forced.of_size(size), walls)).value(), wanted.size());
                const auto least = minimize(add_walls(forced.of_size(size)));
                CHECK_EQ(least.bounds().upper, fewest);
                if (least.is_solved()) CHECK_EQ(verify(add_walls(forced.of_size(size)), least.witness()).fault, "");
                const auto greatest = maximize(add_walls(forced, walls));
                CHECK_EQ(greatest.bounds().lower, most);
                if (greatest.is_solved()) CHECK_EQ(verify(add_walls(forced, walls), greatest.witness()).fault, "");
            });
    }
    answered.require(15, {"sweep walls"});
}

TEST_CASE("two symmetries both hold, in either order") {
    // The involutions that commute with reversal: OEIS A000898.
    const Placements rooks = placements(square(6), rook).of_size(6);
    CHECK_EQ(count(rooks.fixed_by(Symmetry::half_turn).fixed_by(Symmetry::diagonal)).value(), 20);
    CHECK_EQ(count(rooks.fixed_by(Symmetry::diagonal).fixed_by(Symmetry::half_turn)).value(), 20);
    CHECK_MENTIONS(
        verify(placements(square(3), king).fixed_by(Symmetry::half_turn).fixed_by(Symmetry::diagonal), {{0, 0}}).fault,
        "half-turn");
    CHECK_EQ(count(n_queens(12).fixed_by(Symmetry::quarter_turn).fixed_by(Symmetry::half_turn)).value(), 8);
    CHECK_EQ(count(n_queens(12).fixed_by(Symmetry::diagonal).fixed_by(Symmetry::half_turn)).value(), 0);
}
