// Mixtures and colourings on seeded random boards, beside a trial of every labelling by the verifier.
#include <set>
#include <tabia/graph.hpp>
#include <tabia/kinds.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;
using namespace tabia::testing;

namespace {

using Labellings = std::set<CellsByKind>;

/// Label number `kinds` leaves a cell empty.
template <class Problem>
Labellings verified_labellings(const Problem& problem, const MoveGraph& graph, int kinds, bool may_be_empty) {
    Labellings all;
    const int labels = kinds + (may_be_empty ? 1 : 0);
    for (std::vector<int> label(graph.size()); labels > 0 || graph.size() == 0;) {
        CellsByKind solution(kinds);
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            if (label[vertex] < kinds) solution[label[vertex]].push_back(graph.cell(vertex));
        if (verify(problem, solution)) all.insert(solution);
        std::size_t place = 0;
        while (place < label.size() && ++label[place] == labels) label[place++] = 0;
        if (place == label.size()) break;
    }
    return all;
}

template <class Problem>
void check_verbs(const Problem& problem, const Labellings& expected) {
    for (const SetMethod method : {SetMethod::automatic, SetMethod::search, SetMethod::sweep, SetMethod::lines}) {
        CAPTURE(name(method));
        try {
            CHECK_EQ(count(problem.by(method)).value(), expected.size());
            const Result<CellsByKind> found = find(problem.by(method));
            CHECK((found.is_solved() ? expected.contains(found.value()) : expected.empty()));
            Labellings listed;
            CHECK_EQ(for_each(problem.by(method), [&](const CellsByKind& one) { listed.insert(one); }).value(),
                     expected.size());
            CHECK(listed == expected);
        } catch (const Unsupported&) {
            CHECK((method == SetMethod::sweep || method == SetMethod::lines));
        }
    }
}

/// The group must be that of the one graph.
template <class Problem>
void check_orbits(const Problem& problem, const MoveGraph& graph, const Labellings& expected) {
    Labellings least;
    for (const CellsByKind& solution : expected) {
        Labellings images;
        for (const Permutation& motion : symmetry_group(graph)) {
            CellsByKind image = solution;
            for (Cells& cells : image) {
                for (Cell& cell : cells) cell = graph.cell(motion[*graph.vertex(cell)]);
                std::ranges::sort(cells);
            }
            images.insert(image);
        }
        least.insert(*images.begin());
    }
    CHECK_EQ(count_orbits(problem).value().orbits, least.size());
}

/// No piece of the first kind is in a later row than one of the second.
struct Above {
    static bool holds(const Cells& first, const Cells& second) {
        return first.empty() || second.empty() || first.back()[0] <= second.front()[0];
    }
    static bool prune(PartialSolution& first, PartialSolution& second) {
        for (const Cell& one : first.pieces())
            for (int column = 0; column < 6; ++column) second.rule_out({one[0] - 1, column});
        return true;
    }
};

template <class Problem>
Problem with_random_rule(const Problem& problem, int kinds, Random& random) {
    const std::array<AnyRule, 11> rules{rule::attacks(at_most(1)),
                                        rule::attacks(exactly(1)),
                                        rule::attacked(at_least(1)),
                                        rule::attacks(exactly(0), king),
                                        rule::cover(at_least(1)),
                                        rule::connected(wazir),
                                        rule::acyclic(),
                                        rule::irredundant(),
                                        rule::each_line(rook, at_most(1)),
                                        Above{},
                                        [](const Cells& pieces) { return pieces.size() % 2 == 0; }};
    const AnyRule& rule = rules[random.below(rules.size())];
    const int first = random.below(kinds);
    const int second = random.below(kinds);
    return std::array{problem.where(rule), problem.where(first, rule), problem.where(first, second, rule),
                      problem.where_each(rule), problem.where_each_two(rule)}[random.below(5)];
}

}  // namespace

TEST_CASE("mixtures agree with brute force") {
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const int kinds = 1 + random.below(3);
        const auto board = random_board(random, 11 - 2 * kinds + kinds / 3);
        const bool are_alike = random.below(2) == 0;
        AnyPiece piece = parse_piece(random_piece_name(random));
        const MoveGraph graph = move_graph(board, piece);
        Mixtures problem = mixtures(board);
        int most = -1;
        for (int kind = 0; kind < kinds; ++kind) {
            const Amount amount =
                std::array<Amount, 5>{Amount::any(), Amount::most(), 1, 1, random.below(3)}[random.below(5)];
            if (amount.is_most()) most = kind;
            problem = problem.with(piece, amount);
            if (!are_alike) piece = parse_piece(random_piece_name(random));
        }
        problem = problem.at_peace(
            std::array{Peace::all, Peace::own, Peace::others, Peace::others, Peace::none}[random.below(5)]);
        const bool is_blocking = random.below(3) == 0;
        const bool has_rule = random.below(2) == 0;
        if (is_blocking) problem = problem.blocking();
        if (has_rule) problem = with_random_rule(problem, kinds, random);

        Labellings expected = verified_labellings(problem, graph, kinds, true);
        if (most >= 0 && !expected.empty()) {
            std::size_t greatest = 0;
            for (const CellsByKind& solution : expected) greatest = std::max(greatest, solution[most].size());
            std::erase_if(expected, [&](const CellsByKind& solution) { return solution[most].size() < greatest; });
            CHECK_EQ(maximize(problem).value(), greatest);
        }
        check_verbs(problem, expected);
        if (are_alike && !has_rule && !is_blocking) check_orbits(problem, graph, expected);
    }
}

TEST_CASE("colourings agree with brute force") {
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const int colours = random.below(5);
        const auto board = random_board(random, colours < 3 ? 9 : 6);
        const AnyPiece piece = parse_piece(random_piece_name(random));
        const MoveGraph graph = move_graph(board, piece);
        const Colourings plain = colourings(board, piece);
        const Labellings expected = verified_labellings(plain.with_colours(colours), graph, colours, false);
        check_verbs(plain.with_colours(colours), expected);
        check_orbits(plain.with_colours(colours), graph, expected);

        const Polynomial polynomial = chromatic_polynomial(plain.by(SetMethod::search)).value();
        CHECK(polynomial == chromatic_polynomial(plain.by(SetMethod::sweep)).value());
        const auto at = [&](std::int64_t point) {
            Count value = 0;
            for (std::size_t power = polynomial.size(); power-- > 0;) value = value * point + polynomial[power];
            return value;
        };
        CHECK_EQ(at(colours), expected.size());
        const Optimum<CellsByKind> fewest = minimize(plain);
        CHECK(verify(plain, fewest.witness()));
        CHECK((at(fewest.value()) > 0 && (fewest.value() == 0 || at(fewest.value() - 1) == 0)));

        if (colours == 0) continue;
        const Colourings ruled = with_random_rule(plain.with_colours(colours), colours, random);
        check_verbs(ruled, verified_labellings(ruled, graph, colours, false));
    }
}
