// A solved pursuit: the value of every position, and the best play for either side.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <tabia/core/result.hpp>
#include <tabia/pursuit/analysis.hpp>

namespace tabia {

/// A winning set-up.
struct Capture {
    Cells cells{};  ///< One for each of the team, in order.
    int moves = 0;  ///< The attackers' moves, the capture included, against the best defence.
    /// Play that achieves it, for `verify` or `strategy_of`. It keeps the solver's table alive.
    AttackPolicy policy{};
};

namespace detail::chase {

inline std::vector<std::size_t> counts_of(const Pursuit& game) {
    std::vector<std::size_t> counts(field_of(game).rays.size() - 1);
    for (const int kind : game.team()) ++counts[kind];
    return counts;
}

/// Reads moves out of an analysis, by looking one move ahead.
struct Player {
    static constexpr int never = std::numeric_limits<int>::max();

    template <class Choice>
    struct Best {
        int moves;
        std::optional<Choice> choice{};
    };

    Best<VertexMove> attack(const State& state) const {
        const auto moves = attackers_moves(field_of(game), state);
        if (const auto capture = capture_among(moves, state)) return {1, capture};
        Best<VertexMove> best{never};
        for (const VertexMove& move : moves) {
            const auto rest = analysis ? analysis->lost_in(after_attack(state, move)) : std::nullopt;
            if (rest && *rest + 1 < best.moves) best = {*rest + 1, move};
        }
        return best;
    }

    Best<Vertex> longest_of(const State& state, const std::vector<Vertex>& cells) const {
        Best<Vertex> best{0};
        for (std::size_t index = 0; index < cells.size() && best.moves != never; ++index)
            if (const int moves = attack(after_defence(state, cells[index])).moves; moves > best.moves)
                best = {moves, cells[index]};
        return best;
    }

    Best<Vertex> placement(const Men& setup) const {
        std::vector<Vertex> empty;
        for (Vertex cell = 0; cell < field_of(game).size(); ++cell)
            if (!holds(setup, cell)) empty.push_back(cell);
        return longest_of({setup, 0}, empty);
    }

    Capture capture_from(const Men& setup) const {
        Capture capture{.cells = game.setup(), .moves = placement(setup).moves};
        for (Men left = setup; capture.cells.size() < setup.size();) {
            const auto next = std::ranges::find(left, game.team()[capture.cells.size()], kind_of);
            capture.cells.push_back(field_of(game).cells[vertex_of(*next)]);
            left.erase(next);
        }
        capture.policy = {capture.cells, [player = *this](const PursuitPosition& position, PolicyMemory&) {
                              const auto best = player.attack(player.checked(position)).choice;
                              return best ? std::optional(move_of(field_of(player.game), *best)) : std::nullopt;
                          }};
        return capture;
    }

    Men checked(const Men& men) const {
        std::vector<std::size_t> left = counts_of(game);
        for (const char16_t code : men)
            if (left[kind_of(code)]-- == 0) fail("the position has attackers that the team lacks");
        return men;
    }
    State checked(const PursuitPosition& position) const {
        const State state = state_of(field_of(game), position);
        return {checked(state.men), state.defender};
    }

    Pursuit game;
    std::shared_ptr<const Analysis> analysis;  ///< Null if every win is an immediate capture.
};

}  // namespace detail::chase

/// It answers for the whole team and for any part of it. Copies share one table.
class PursuitTable {
public:
    explicit PursuitTable(detail::chase::Player player) : player_(std::move(player)) {}

    /// The quickest set-up, or the game's own if it has one. Nothing if it does not win.
    std::optional<Capture> capture() const {
        const Pursuit& game = player_.game;
        const auto setup =
            game.setup().empty() ? player_.analysis->winner() : men_of(field(), game.setup(), game.team());
        if (!setup || !player_.analysis->wins_everywhere(*setup)) return std::nullopt;
        return player_.capture_from(*setup);
    }

    /// With the attackers to move: how many moves they need. Nothing if the defender escapes.
    std::optional<int> moves_to_capture(const PursuitPosition& position) const {
        const int moves = player_.attack(player_.checked(position)).moves;
        return moves == detail::chase::Player::never ? std::nullopt : std::optional(moves);
    }

    /// The attackers' quickest win, or any move if they have none; the defender's escape, or his longest
    /// resistance. Nothing if the side cannot move.
    std::optional<PieceMove> best_move(const PursuitPosition& position, PursuitSide side) const {
        const detail::chase::State state = player_.checked(position);
        if (side == PursuitSide::defender) {
            const auto to = player_.longest_of(state, defenders_moves(field(), state)).choice;
            return to ? std::optional(move_of(field(), {state.defender, *to})) : std::nullopt;
        }
        const auto moves = attackers_moves(field(), state);
        if (moves.empty()) return std::nullopt;
        return move_of(field(), player_.attack(state).choice.value_or(moves[0]));
    }

    /// The defender's best play. If the attackers have no win, `verify` confirms that it always escapes.
    DefencePolicy defence() const {
        return {[table = *this](const PursuitPosition& setup) {
                    const auto men = table.player_.checked(men_of(table.field(), setup.attackers, setup.kinds));
                    const auto cell = table.player_.placement(men).choice;
                    return cell ? std::optional(table.field().cells[*cell]) : std::nullopt;
                },
                [table = *this](const PursuitPosition& position, PolicyMemory&) {
                    const auto move = table.best_move(position, PursuitSide::defender);
                    return move ? std::optional(move->to) : std::nullopt;
                }};
    }

private:
    const detail::chase::Field& field() const { return field_of(player_.game); }

    detail::chase::Player player_;
};

/// The quickest winning set-up of a team of fixed size; or, after `from`, whether that set-up wins.
TABIA_ENTRY Result<Capture> find(const Pursuit& game, const Control& control = {});

/// The fewest attackers of one kind that win, with their quickest set-up.
TABIA_ENTRY Optimum<Capture> minimize(const Pursuit& game, const Control& control = {});

/// Solves every position of a team of fixed size.
TABIA_ENTRY Result<PursuitTable> solve(const Pursuit& game, const Control& control = {});

}  // namespace tabia
