// Samples, frequencies and representatives, each against a listing of the solutions.
#include <cmath>
#include <map>
#include <tabia/tabia.hpp>

#include "support/laws.hpp"
#include "support/motions.hpp"
#include "support/random_boards.hpp"

using namespace tabia;
using namespace tabia::testing;

namespace {

/// A solution as a set of links, so that a motion acts on every family alike. A piece of kind k is a loop marked k.
using Link = std::tuple<Cell, Cell, std::size_t>;
using Links = std::set<Link>;

Link link_of(const Cell& one, const Cell& other, std::size_t kind = 0) {
    return {std::min(one, other), std::max(one, other), kind};
}

Links as_kinds(const CellsByKind& kinds) {
    Links links;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
        for (const Cell& cell : kinds[kind]) links.insert(link_of(cell, cell, kind));
    return links;
}

Links as_pieces(const Cells& cells) { return as_kinds({cells}); }

Links as_path(const Cells& cells) {
    Links links;
    for (std::size_t at = 1; at < cells.size(); ++at) links.insert(link_of(cells[at - 1], cells[at]));
    return links;
}

Links as_cycle(Cells cells) {
    cells.push_back(cells.front());
    return as_path(cells);
}

Links as_edges(const PieceMoves& moves) {
    Links links;
    for (const auto& [from, to] : moves) links.insert(link_of(from, to));
    return links;
}

/// Pearson's statistic lies within five standard deviations of its mean, on either side.
template <class Class>
void check_chi_square(const std::map<Class, double>& expected, std::map<Class, int> observed) {
    double statistic = 0;
    for (const auto& [name, mean] : expected) statistic += std::pow(observed[name] - mean, 2) / mean;
    CHECK_EQ(observed.size(), expected.size());
    const auto freedom = static_cast<double>(expected.size() - 1);
    CHECK_LE(std::abs(statistic - freedom), 5 * std::sqrt(2 * freedom) + (freedom < 20 ? 10 : 0));
}

template <class P, class AsLinks>
void check_samples(const P& problem, const std::set<Links>& solutions, AsLinks as_links) {
    constexpr std::size_t for_each_solution = 12;
    const auto drawn = sample(problem, for_each_solution * solutions.size() + 1, {.threads = 1, .seed = 5});
    REQUIRE_EQ(drawn.status(), solutions.empty() ? Status::none : Status::solved);
    if (solutions.empty()) return;
    std::map<Links, double> expected;
    for (const Links& links : solutions)
        expected[links] = for_each_solution + 1 / static_cast<double>(solutions.size());
    std::map<Links, int> observed;
    for (const auto& solution : drawn.value()) ++observed[as_links(solution)];
    check_chi_square(expected, observed);
    const auto again = sample(problem, drawn.value().size(), {.threads = 2, .seed = 5});
    CHECK(std::ranges::equal(drawn.value(), again.value(), {}, as_links, as_links));
}

void check_frequencies(const Frequencies& found, const std::set<Links>& solutions, const MoveGraph& graph) {
    Frequencies expected{solutions.size()};
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const Cell cell = graph.cell(vertex);
        expected.by_cell[cell] = std::ranges::count_if(solutions, [&](const Links& links) {
            return std::ranges::any_of(links,
                                       [&](const Link& link) { return get<0>(link) == cell || get<1>(link) == cell; });
        });
    }
    CHECK(found == expected);
}

/// The orbits of the representatives, under the rigid motions of the graph, must be a partition of the solutions.
template <class P, class AsLinks>
void check_representatives(const P& problem, std::set<Links> unmet, const MoveGraph& graph, AsLinks as_links) {
    const std::set<Permutation> motions = rigid_motions(graph);
    const auto listed = for_each_orbit(problem, [&](const typename P::Solution& solution, std::size_t size) {
        std::size_t met = 0;
        for (const Permutation& motion : motions) {
            const auto image_of = [&](const Cell& cell) { return graph.cell(motion[graph.vertex(cell).value()]); };
            Links image;
            for (const auto& [one, other, kind] : as_links(solution))
                image.insert(link_of(image_of(one), image_of(other), kind));
            met += unmet.erase(image);
        }
        CHECK_EQ(met, size);
    });
    CHECK(unmet.empty());
    CHECK_EQ(listed.value().orbits, count_orbits(problem).value().orbits);
}

/// The samples and the frequencies are those of `forced`, which is the problem with a method that perhaps cannot list.
template <class P, class AsLinks>
void check_statistics(const P& problem, const P& forced, const MoveGraph& graph, AsLinks as_links) {
    std::set<Links> solutions;
    for_each(problem, [&](const typename P::Solution& solution) { solutions.insert(as_links(solution)); }).value();
    check_samples(forced, solutions, as_links);
    if constexpr (requires { frequencies(forced); }) check_frequencies(frequencies(forced).value(), solutions, graph);
    check_representatives(problem, solutions, graph, as_links);
}

template <class P, class AsLinks>
void check_statistics(const P& problem, const MoveGraph& graph, AsLinks as_links) {
    check_statistics(problem, problem, graph, as_links);
}

template <class P, class AsLinks>
void check_by_each_method(const P& problem, const MoveGraph& graph, AsLinks as_links) {
    for (const SetMethod method : {SetMethod::automatic, SetMethod::sweep, SetMethod::search}) {
        CAPTURE(name(method));
        check_statistics(problem, problem.by(method), graph, as_links);
    }
}

}  // namespace

TEST_CASE("statistics of sets on random boards") {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto board = random_board(random, 9);
        const char* const name = random_piece_name(random);
        if (board.shape().dimensions() > 2 && std::string(name).starts_with("betza")) continue;
        const AnyPiece piece = parse_piece(name);
        const MoveGraph graph = move_graph(board, piece);
        const std::array rules{rule::attacked(exactly(0)), rule::cover(at_least(1)), rule::attacks(at_most(1))};
        CellSets problem = cell_sets(board, piece).where(rules[seed % 3]);
        if (seed % 5 == 1) problem = problem.of_size(2);
        if (seed % 5 == 2) problem = seed % 3 == 1 ? problem.smallest() : problem.largest();
        check_by_each_method(problem, graph, as_pieces);
    }
    check_statistics(most_unattacked(square(5), queen, 2), move_graph(square(5), queen), as_pieces);
}

TEST_CASE("statistics of kinds, moves, queens and tours") {
    const MoveGraph grid = move_graph(rectangle(3, 4), wazir);
    check_by_each_method(mixtures(rectangle(3, 4)).with(rook, 1).with(knight, 2), grid, as_kinds);
    check_by_each_method(colourings(rectangle(2, 3), wazir).with_colours(3), move_graph(rectangle(2, 3), wazir),
                         as_kinds);
    check_by_each_method(paths(rectangle(3, 4), wazir).of_length(5), grid, as_path);
    check_by_each_method(cycles(square(4), wazir), move_graph(square(4), wazir), as_cycle);
    check_by_each_method(subgraphs(rectangle(3, 4), wazir).with_degrees(at_most(1)).maximal(), grid, as_edges);
    for (const Grid& board : {square(3), square(8), torus(7, 7)})
        check_statistics(n_queens(board), move_graph(board, queen),
                         [](const Permutation& columns) { return as_pieces(cells_of(columns)); });
    check_statistics(closed_tours(rectangle(3, 12), knight), move_graph(rectangle(3, 12), knight),
                     [](const Tour& tour) { return as_cycle(cells_of(tour)); });
    check_statistics(open_tours(square(4), wazir), move_graph(square(4), wazir),
                     [](const Tour& tour) { return as_path(cells_of(tour)); });
}

TEST_CASE("eight queens have twelve fundamental solutions, and a visitor can stop their listing") {
    std::multiset<std::size_t> sizes;
    for_each_orbit(n_queens(8), [&](const Permutation& /*columns*/, std::size_t size) { sizes.insert(size); }).value();
    CHECK((sizes.size() == 12 && sizes.count(4) == 1));
    int met = 0;
    CHECK_FALSE(for_each_orbit(n_queens(24), [&](const Permutation& /*columns*/, std::size_t /*size*/) {
                    return ++met < 3;
                }).is_solved());
    CHECK_EQ(met, 3);
}

TEST_CASE("samples of families too large to list follow the exact frequencies") {
    constexpr std::size_t draws = 600;
    const auto check_first_cell = [&](const auto& problem) {
        const Frequencies exact = frequencies(problem.by(SetMethod::sweep)).value();
        const double share =
            (exact.by_cell.begin()->second * 1000 / exact.solutions).template convert_to<double>() / 1000;
        std::map<bool, int> observed;
        const auto drawn = sample(problem, draws);
        for (const Cells& cells : drawn.value()) {
            CHECK(verify(problem, cells));
            ++observed[std::ranges::count(cells, Cell{0, 0}) > 0];
        }
        check_chi_square<bool>({{true, draws * share}, {false, draws * (1 - share)}}, observed);
    };
    check_first_cell(placements(square(13), king));
    check_first_cell(placements(square(7), king).of_size(8).by(SetMethod::search));
    check_first_cell(cycles(square(8), wazir));

    const Tours tours = closed_tours(square(12), wazir);
    CHECK(verify(tours, sample(tours, 1).value()[0]));
}

TEST_CASE("ranks are followed into subtrees") {
    // The subsets of 24 items that have an even size. A subset is drawn by its counts, but for the last few items.
    constexpr std::uint32_t items = 24;
    const auto open_items = [&](const detail::Narrowing& part) {
        return items - part.taken.size() - part.barred.size();
    };
    const detail::Subtrees<std::uint32_t> family{
        detail::identity_permutation(items - 1),
        [&](const detail::Narrowing& part) { return Count(1U << (open_items(part) - 1)); },
        [&](const detail::Narrowing& part, const auto& visit) {
            std::uint32_t taken = 0;
            for (const std::uint32_t item : part.taken) taken |= 1U << item;
            for (std::uint32_t rest = 0; rest >> open_items(part) == 0; ++rest)
                if (const std::uint32_t set = taken | rest << (items - open_items(part)); std::popcount(set) % 2 == 0)
                    visit(set);
        }};
    std::map<std::uint32_t, double> expected;
    std::map<std::uint32_t, int> observed;
    for (std::uint32_t ends = 0; ends < 64; ++ends) expected[ends] = 10;
    const detail::Budget budget;
    for (const std::uint32_t set : detail::Draws(family, budget).sample(640))
        ++observed[set % 8 + 8 * (set >> (items - 3))];
    check_chi_square(expected, observed);
}

TEST_CASE("placements with added walls have samples, frequencies and representatives") {
    const WalledPlacements problem = add_walls(placements(square(6), queen).of_size(7), 1);
    std::set<Links> solutions;
    const auto as_links = [](const WalledPlacement& one) { return as_kinds({one.pieces, one.walls}); };
    for (const WalledPlacement& placement : lawful_solutions(problem)) solutions.insert(as_links(placement));
    check_samples(problem, solutions, as_links);
    check_representatives(problem, solutions, move_graph(square(6), queen), as_links);
    Count pieces = 0;
    const Frequencies found = frequencies(problem).value();
    for (const auto& [cell, number] : found.by_cell) pieces += number;
    CHECK_EQ(pieces, 7 * solutions.size());
    CHECK_GT(pieces, 0);
    CHECK_REFUSED(sample(problem, 0), "at least one");
}
