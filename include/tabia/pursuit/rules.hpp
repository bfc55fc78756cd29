// The rules of Moser's game, one position at a time. The verifier plays by these; the solver, which
// works on sets, uses them only to read moves out of a finished table.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <tabia/pursuit/game.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::chase {

/// Attackers, sorted, each as its kind and its vertex in one code. A short string needs no heap.
using Men = std::u16string;

constexpr char16_t man(std::size_t kind, Vertex vertex) {
    return static_cast<char16_t>(kind * Pursuit::most_cells + vertex);
}
constexpr int kind_of(char16_t code) { return code / Pursuit::most_cells; }
constexpr Vertex vertex_of(char16_t code) { return code % Pursuit::most_cells; }

struct State {
    Men men;
    Vertex defender = 0;
};

using VertexMove = std::pair<Vertex, Vertex>;

inline bool holds(const Men& men, Vertex vertex) {
    return std::ranges::any_of(men, [&](char16_t code) { return vertex_of(code) == vertex; });
}

inline std::vector<VertexMove> attackers_moves(const Field& field, const State& state) {
    std::vector<VertexMove> moves;
    moves.reserve(8 * state.men.size());
    for (const char16_t code : state.men)
        for (const Ray& ray : field.rays[kind_of(code)][vertex_of(code)])
            for (const Vertex to : ray) {
                if (holds(state.men, to)) break;
                moves.emplace_back(vertex_of(code), to);
                if (to == state.defender) break;
            }
    return moves;
}

inline std::optional<VertexMove> capture_among(const std::vector<VertexMove>& moves, const State& state) {
    const auto found = std::ranges::find(moves, state.defender, &VertexMove::second);
    return found == moves.end() ? std::nullopt : std::optional(*found);
}

inline std::vector<Vertex> defenders_moves(const Field& field, const State& state) {
    std::vector<Vertex> moves;
    for (const Ray& ray : field.rays.back()[state.defender])
        for (const Vertex to : ray) {
            moves.push_back(to);
            if (holds(state.men, to)) break;
        }
    return moves;
}

inline State after_attack(State state, const VertexMove& move) {
    for (char16_t& code : state.men)
        if (vertex_of(code) == move.first) code = man(kind_of(code), move.second);
    std::ranges::sort(state.men);
    return state;
}

inline State after_defence(State state, Vertex to) {
    std::erase_if(state.men, [&](char16_t code) { return vertex_of(code) == to; });
    state.defender = to;
    return state;
}

inline Men men_of(const Field& field, const Cells& cells, const std::vector<int>& kinds) {
    if (kinds.size() != cells.size() && (!kinds.empty() || field.rays.size() > 2))
        fail("a position of a mixed team needs a kind for each attacker");
    Men men;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const int kind = kinds.empty() ? 0 : kinds[index];
        const Vertex vertex = field.vertex(cells[index]);
        if (kind < 0 || kind >= std::ssize(field.rays) - 1) fail("the team has no attacker of kind ", kind);
        if (holds(men, vertex)) fail("two attackers stand on ", cell_name(field.shape(), cells[index]));
        men.push_back(man(kind, vertex));
    }
    std::ranges::sort(men);
    return men;
}

inline State state_of(const Field& field, const PursuitPosition& position) {
    State state{men_of(field, position.attackers, position.kinds), field.vertex(position.defender)};
    if (holds(state.men, state.defender))
        fail("the defender and an attacker both stand on ", cell_name(field.shape(), position.defender));
    return state;
}

inline PursuitPosition position_of(const Field& field, const Men& men) {
    PursuitPosition position;
    position.attackers.reserve(men.size());
    position.kinds.reserve(men.size());
    for (const char16_t code : men) {
        position.attackers.push_back(field.cells[vertex_of(code)]);
        position.kinds.push_back(kind_of(code));
    }
    return position;
}

inline PursuitPosition position_of(const Field& field, const State& state) {
    PursuitPosition position = position_of(field, state.men);
    position.defender = field.cells[state.defender];
    return position;
}

inline PieceMove move_of(const Field& field, const VertexMove& move) {
    return {field.cells[move.first], field.cells[move.second]};
}

inline void require_team(const Pursuit& game) {
    if (game.team().empty()) fail("say how many attackers there are, with of_size or from; or ask minimize");
    if (game.team().size() >= field_of(game).size())
        fail(game.team().size(), " attackers leave no cell for the defender: the board has ", field_of(game).size());
}

}  // namespace tabia::detail::chase

namespace tabia {

enum class PursuitSide { attackers, defender };

/// The legal moves of a side, captures included.
inline std::vector<PieceMove> legal_moves(const Pursuit& game, const PursuitPosition& position, PursuitSide side) {
    namespace chase = detail::chase;
    const chase::Field& field = field_of(game);
    const chase::State state = chase::state_of(field, position);
    std::vector<PieceMove> moves;
    if (side == PursuitSide::attackers)
        for (const auto& move : attackers_moves(field, state)) moves.push_back(move_of(field, move));
    else
        for (const Vertex to : defenders_moves(field, state)) moves.push_back({position.defender, field.cells[to]});
    return moves;
}

/// The position after a move of either side, whose legality is the caller's concern.
inline PursuitPosition after(PursuitPosition position, const PieceMove& move) {
    if (move.from != position.defender) {
        std::ranges::replace(position.attackers, move.from, move.to);
        return position;
    }
    position.defender = move.to;
    const auto taken = std::ranges::find(position.attackers, move.to);
    if (taken == position.attackers.end()) return position;
    if (position.kinds.size() == position.attackers.size())
        position.kinds.erase(position.kinds.begin() + (taken - position.attackers.begin()));
    position.attackers.erase(taken);
    return position;
}

}  // namespace tabia
