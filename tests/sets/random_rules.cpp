// Random mixes of rules, by every method, against brute force over the verifier. The boards are small enough for it to
// try every subset and superset.
#include <tabia/sets.hpp>

#include "support/laws.hpp"
#include "support/motions.hpp"
#include "support/random_boards.hpp"
#include "support/sets.hpp"

#ifdef TABIA_HAS_CADICAL
#include <tabia/backend/cadical.hpp>
#endif

using namespace tabia;

namespace random_rules {

using testing::Random;

CountRange random_range(Random& random) {
    const int least = random.below(3);
    return std::array{exactly(least), at_most(least), at_least(least + random.below(2)), CountRange(least, least + 1),
                      exactly(0) | at_least(least + 1)}[random.below(5)];
}

MoveGraph random_graph(Random& random) {
    const AnyPiece piece = parse_piece(random.below(8) == 0 ? "ride:1,1+rook" : testing::random_piece_name(random));
    const PartialBoard<Grid> board = testing::random_board(random, 10);
    const int kind = random.below(12);
    if (kind == 0) return move_graph(triangle(4), random.below(2) == 0 ? rook : queen);
    if (kind == 1) return move_graph(moebius(3, 3), piece);
    if (kind == 2) return move_graph(klein(2, 5).with_walls({"b1"}), piece);
    if (kind == 3) return complement(move_graph(square(3), piece));
    if (kind == 4) return move_graph(square(3), piece);
    return move_graph(board, board.shape().dimensions() == 2 ? piece : AnyPiece(queen));
}

/// The coordinates of the pieces do not add up to 1 modulo 3.
struct SumRule {
    using State = std::uint8_t;

    static State start() { return 0; }
    static std::optional<State> next(State sum, const Cell& cell, bool has_piece) {
        return static_cast<State>((sum + (has_piece ? cell[0] + cell[1] : 0)) % 3);
    }
    static bool accepts(State sum) { return sum != 1; }
    static std::string name() { return "sum"; }
};

/// No two pieces are in one row.
struct RowRule {
    static bool holds(const Cells& pieces) {
        return std::ranges::adjacent_find(pieces, {}, [](const Cell& cell) { return cell[0]; }) == pieces.end();
    }
    static bool prune(PartialSolution& partial) {
        for (Cell cell = partial.pieces().back(); cell[1]-- > 0;) partial.rule_out(cell);
        return std::ranges::count(partial.pieces(), partial.pieces().back()[0],
                                  [](const Cell& cell) { return cell[0]; }) == 1;
    }
    static std::string name() { return "rows"; }
};

AnyRule random_rule(Random& random, const MoveGraph& graph) {
    const auto piece =
        random.below(6) == 0 ? std::optional<AnyPiece>(random.below(2) == 0 ? king : rook) : std::nullopt;
    switch (random.below(15)) {
        case 0:
        case 1: return rule::attacks(random_range(random), piece);
        case 2: return rule::attacked(random_range(random), piece);
        case 3: return rule::cover(at_least(1), piece);
        case 4: return rule::cover(random_range(random), piece);
        case 5: return rule::clique(piece);
        case 6: return rule::connected(piece);
        case 7: return rule::acyclic(piece);
        case 8: return rule::irredundant(piece);
        case 9: return rule::each_line(random.below(2) == 0 ? rook : bishop, random_range(random));
        case 10: return rule::collinear(random.below(4));
        case 11: return rule::attacks(exactly(0));
        case 12: return random.below(2) == 0 ? AnyRule(SumRule{}) : AnyRule(RowRule{});
        default: return rule::region(testing::subset_of(graph, random.word()), random_range(random));
    }
}

CellSets random_problem(Random& random, const MoveGraph& graph) {
    CellSets problem = cell_sets(graph);
    for (int rules = 1 + random.below(3); rules > 0; --rules) {
        const AnyRule rule = random_rule(random, graph);
        const std::string refusal = testing::refusal([&] { problem = problem.where(rule); });
        CHECK((refusal.empty() || refusal.starts_with("collinear")));
    }
    if (random.below(3) == 0) problem = problem.blocking();
    if (random.below(5) == 0) problem = problem.minimal();
    if (random.below(5) == 0) problem = problem.maximal();
    if (random.below(6) == 0) problem = problem.within(testing::subset_of(graph, random.word() | random.word()));
    if (random.below(6) == 0)
        problem = problem.given(testing::subset_of(graph, random.word() & random.word() & random.word()));
    if (const auto symmetry = static_cast<Symmetry>(random.below(4));
        random.below(4) == 0 && graph.size() != 10 && testing::named_motion(graph, symmetry))
        problem = problem.fixed_by(symmetry);
    return problem;
}

/// Narrows the problem and its solutions alike: by a size, an extreme or neither, and perhaps by an objective.
std::optional<std::int64_t> narrow(CellSets& problem, std::set<Cells>& solutions, Random& random) {
    std::optional<std::int64_t> optimum;
    const auto keep_best = [&](const auto& value_of_set, int sign) {
        optimum.reset();
        for (const Cells& cells : solutions)
            if (!optimum || sign * value_of_set(cells) > sign * *optimum) optimum = value_of_set(cells);
        std::erase_if(solutions, [&](const Cells& cells) { return value_of_set(cells) != optimum; });
    };
    const auto size_of = [](const Cells& cells) { return std::ssize(cells); };
    const int choice = random.below(4);
    if (choice == 0) {
        const int size = random.below(6);
        problem = problem.of_size(size);
        std::erase_if(solutions, [&](const Cells& cells) { return std::ssize(cells) != size; });
    } else if (choice < 3) {
        problem = choice == 1 ? problem.largest() : problem.smallest();
        keep_best(size_of, choice == 1 ? 1 : -1);
    }
    if (random.below(3) != 0) return optimum;
    const Objective objective =
        random.below(2) == 0 ? Objective::covered() : Objective::weight([seed = random.word()](const Cell& cell) {
            return Random(seed + 8 * cell[0] + cell[1]).below(9) - 3;
        });
    const bool wants_greatest = random.below(2) == 0;
    problem = wants_greatest ? problem.maximizing(objective) : problem.minimizing(objective);
    keep_best([&](const Cells& cells) { return value_of(problem, cells); }, wants_greatest ? 1 : -1);
    return optimum;
}

/// The group is the library's to choose, so this checks that some subgroup of that order gives those orbits.
void check_orbits(const CellSets& problem, const MoveGraph& graph, const std::set<Cells>& solutions) {
    std::vector<Permutation> keeping;
    for (const Permutation& motion : symmetry_group(graph))
        if (std::ranges::all_of(solutions, [&](const Cells& cells) {
                return solutions.contains(testing::moved(graph, motion, cells));
            }))
            keeping.push_back(motion);
    std::set<Cells> least;
    for (const Cells& cells : solutions) {
        Cells first = cells;
        for (const Permutation& motion : keeping) first = std::min(first, testing::moved(graph, motion, cells));
        least.insert(first);
    }
    const auto counted = count_orbits(problem);
    CHECK_EQ(counted.value().solutions, solutions.size());
    CHECK_EQ(keeping.size() % counted.group_order(), 0);
    if (keeping.size() == counted.group_order()) CHECK_EQ(counted.value().orbits, least.size());
}

}  // namespace random_rules

TEST_CASE("random mixes of rules") {
    using namespace random_rules;
    Random random(17);
    testing::Answered answered;
    for (int trial = 0; trial < 400; ++trial) {
        CAPTURE(trial);
        const MoveGraph graph = random_graph(random);
        CellSets problem = random_problem(random, graph);
        std::set<Cells> solutions = testing::brute_force(problem, graph);
        const std::optional<std::int64_t> optimum = narrow(problem, solutions, random);
        const detail::Wishes& wishes = question_of(problem).wishes;
        CHECK(testing::lawful_solutions(problem) == solutions);
        check_orbits(problem, graph, solutions);
        CHECK_EQ(count(problem, {.shard = Shard{1, 2}}).value() + count(problem, {.shard = Shard{2, 2}}).value(),
                 solutions.size());
        Polynomial by_size;
        for (const Cells& cells : solutions) {
            by_size.resize(std::max(by_size.size(), cells.size() + 1));
            ++by_size[cells.size()];
        }

        std::map<std::string, CellSets> forced;
        for (const SetMethod method : {SetMethod::automatic, SetMethod::sweep, SetMethod::search})
            forced.emplace(name(method), problem.by(method));
#ifdef TABIA_HAS_CADICAL
        forced.emplace("sat", problem.by(cadical()));
#endif
        for (const auto& entry : forced) {
            CAPTURE(entry.first);
            const CellSets& one = entry.second;
            answered.attempt(entry.first, "count", [&] { CHECK_EQ(count(one).value(), solutions.size()); });
            answered.attempt(entry.first, "find", [&] {
                const auto found = find(one);
                REQUIRE_EQ(found.status(), solutions.empty() ? Status::none : Status::solved);
                if (found.is_solved()) CHECK(solutions.contains(found.value()));
            });
            if (!wishes.size && !wishes.extreme)
                answered.attempt(entry.first, "by size", [&] { CHECK_EQ(count_by_size(one).value(), by_size); });
            if (optimum) answered.attempt(entry.first, "optimum", [&] { CHECK_EQ(optimize(one).value(), *optimum); });
        }
    }
    answered.require(250, {"sweep count", "sweep find"});
    answered.require(30, {"sweep by size", "sweep optimum"});
#ifdef TABIA_HAS_CADICAL
    answered.require(100, {"sat find", "sat optimum"});
#endif
}
