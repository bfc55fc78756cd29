#include <doctest/doctest.h>

#include <boost/graph/adjacency_list.hpp>
#include <set>
#include <tabia/pursuit.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

std::int64_t verified_cop_number(const CopsAndRobbers& game) {
    const auto fewest = minimize(game);
    CHECK_EQ(verify(game, fewest.witness()).fault, "");
    CHECK_EQ(std::ssize(fewest.witness().start), fewest.value());
    return fewest.value();
}

/// Whether the cops win, found over ordered tuples and whole joint moves.
bool cops_win_plainly(const MoveGraph& graph, int cops) {
    using Tuple = std::vector<Vertex>;
    std::vector<Tuple> tuples{{}};
    for (int cop = 0; cop < cops; ++cop)
        for (const Tuple& shorter : std::exchange(tuples, {}))
            for (Vertex vertex = 0; vertex < graph.size(); ++vertex) tuples.emplace_back(shorter).push_back(vertex);
    const auto reaches = [&](Vertex from, Vertex to) { return from == to || graph.attacks(from, to); };
    std::vector<std::set<Vertex>> caught;
    for (const Tuple& tuple : tuples) caught.emplace_back(tuple.begin(), tuple.end());
    for (bool grew = true; std::exchange(grew, false);)
        for (std::size_t to = 0; to < tuples.size(); ++to)
            for (Vertex robber = 0; robber < graph.size(); ++robber) {
                const auto is_caught = [&](Vertex vertex) { return caught[to].contains(vertex); };
                if (std::ranges::count(tuples[to], robber) == 0 &&
                    !(is_caught(robber) && std::ranges::all_of(graph.targets(robber), is_caught)))
                    continue;
                for (std::size_t from = 0; from < tuples.size(); ++from)
                    if (std::ranges::equal(tuples[from], tuples[to], reaches))
                        grew |= caught[from].insert(robber).second;
            }
    return std::ranges::any_of(caught, [&](const auto& robbers) { return robbers.size() == graph.size(); });
}

}  // namespace

TEST_CASE("known cop numbers") {
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(12), king)), 1);
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(9), wazir)), 2);
    CHECK_EQ(verified_cop_number(cops_and_robbers(torus(5, 5), wazir)), 3);
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(3), knight)), 3);
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(7), knight)), 3);
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(6), queen)), 2);
    CHECK_EQ(verified_cop_number(cops_and_robbers(square(7), queen)), 3);

    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS> petersen(10);
    for (int vertex = 0; vertex < 5; ++vertex) {
        add_edge(vertex, (vertex + 1) % 5, petersen);
        add_edge(vertex, vertex + 5, petersen);
        add_edge(vertex + 5, (vertex + 2) % 5 + 5, petersen);
    }
    CHECK_EQ(verified_cop_number(cops_and_robbers(petersen)), 3);
    CHECK_EQ(verified_cop_number(cops_and_robbers(MoveGraph(0, {}))), 0);
}

TEST_CASE("cop numbers of random directed graphs agree with a plain solver") {
    testing::Random random(11);
    for (int trial = 0; trial < 80; ++trial) {
        const Vertex size = 1 + random.below(7U);
        std::vector<std::pair<Vertex, Vertex>> arcs;
        for (Vertex arc = 0; arc < 2 * size; ++arc) {
            const auto [from, to] = arcs.emplace_back(random.below(size), random.below(size));
            if (trial % 2 == 0) arcs.emplace_back(to, from);
        }
        const MoveGraph graph(size, arcs);
        const auto cops = static_cast<int>(verified_cop_number(cops_and_robbers(graph)));
        CAPTURE(trial);
        CHECK_FALSE(cops_win_plainly(graph, std::min(cops - 1, 3)));
    }
}

TEST_CASE("a faulty patrol is refuted, and a stopped search has a bound") {
    const auto game = cops_and_robbers(square(5), wazir);
    CopStrategy strategy = minimize(game).witness();
    --strategy.rounds;
    CHECK_MENTIONS(verify(game, strategy).fault, "free");
    ++strategy.rounds;
    for (auto& [position, to] : strategy.moves) to[0] = position.second;
    CHECK_MENTIONS(verify(game, strategy).fault, "no move takes a cop");

    const auto stopped = minimize(cops_and_robbers(square(12), queen), {.memory_limit = 16 << 20});
    CHECK_EQ(stopped.status(), Status::stopped);
    CHECK_EQ(stopped.bounds().lower, 3);
}
