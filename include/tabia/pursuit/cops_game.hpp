// Cops and robbers (Nowakowski and Winkler, Quilliot; Aigner and Fromme for several cops). The cops are
// placed, several on a vertex if they like, and then the robber. In a round every cop follows an arc or
// stays, and then the robber does. The cops win when one of them shares his vertex.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <tabia/core/result.hpp>
#include <tabia/graph/arena.hpp>
#include <tabia/graph/boost.hpp>
#include <utility>
#include <vector>

namespace tabia {

struct CopStrategy {
    Cells start{};
    /// The most rounds that it needs. It is 0 if the cops fill the graph.
    int rounds = 0;
    /// From the cops and the robber, to where each cop goes. A capture in one move is left out.
    std::map<std::pair<Cells, Cell>, Cells> moves{};
};

class CopsAndRobbers {
public:
    static constexpr std::size_t most_vertices = 1 << 14;

    explicit CopsAndRobbers(detail::Arena arena) : arena_(std::move(arena)) {}

    friend const detail::Arena& arena_of(const CopsAndRobbers& game) { return game.arena_; }

private:
    detail::Arena arena_;
};

/// Both sides move as the piece does, and nothing blocks.
template <Board B, Piece P>
CopsAndRobbers cops_and_robbers(const B& board, const P& piece) {
    return CopsAndRobbers({board, piece});
}
template <Graph G>
CopsAndRobbers cops_and_robbers(const G& graph) {
    return CopsAndRobbers(detail::Arena(move_graph(graph)));
}

/// Plays the strategy against every robber, and checks its number of rounds.
inline Verdict verify(const CopsAndRobbers& game, const CopStrategy& strategy) {
    const detail::Arena& arena = arena_of(game);
    const auto options = [&](const Cell& from) {
        Cells cells{from};
        arena.for_each_attacked(from, [&](const Cell& to) {
            cells.push_back(to);
            return true;
        });
        return cells;
    };
    const auto has = [](const Cells& cells, const Cell& cell) { return std::ranges::count(cells, cell) > 0; };
    for (const Cell& cop : strategy.start)
        if (!arena.is_free(cop)) return detail::faulty("a cop starts on ", arena.name_of(cop), ", which is no vertex");

    if (arena.shape() == Shape{0}) return {};

    // The positions in which the robber is still free at the start of each round.
    std::set<std::pair<Cells, Cell>> free;
    for (std::uint64_t index = 0, cells = detail::volume(arena.shape()); index < cells; ++index)
        if (const Cell cell = detail::cell_at(arena.shape(), index); arena.is_free(cell) && !has(strategy.start, cell))
            free.emplace(strategy.start, cell);
    int rounds = 0;
    for (; !free.empty(); ++rounds) {
        if (rounds >= strategy.rounds || rounds > std::ssize(strategy.moves))
            return detail::faulty("the robber can be free on ", arena.name_of(free.begin()->second), " after ", rounds,
                                  " rounds");
        for (const auto& position : std::exchange(free, {})) {
            const Cells& cops = position.first;
            const Cell& robber = position.second;
            if (std::ranges::any_of(cops, [&](const Cell& cop) { return has(options(cop), robber); })) continue;
            const auto move = strategy.moves.find(position);
            if (move == strategy.moves.end() || move->second.size() != cops.size())
                return detail::faulty("the strategy has no answer to a robber on ", arena.name_of(robber), " in round ",
                                      rounds + 1);
            for (std::size_t cop = 0; cop < cops.size(); ++cop)
                if (!has(options(cops[cop]), move->second[cop]))
                    return detail::faulty("no move takes a cop from ", arena.name_of(cops[cop]), " to ",
                                          arena.name_of(move->second[cop]));
            for (const Cell& to : options(robber))
                if (!has(move->second, to)) free.emplace(move->second, to);
        }
    }
    if (rounds != strategy.rounds)
        return detail::faulty("the strategy needs ", rounds, " rounds, not ", strategy.rounds);
    return {};
}

/// The cop number, with a strategy that is the quickest for so many cops.
TABIA_ENTRY Optimum<CopStrategy> minimize(const CopsAndRobbers& game, const Control& control = {});

}  // namespace tabia
