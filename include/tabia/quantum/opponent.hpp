// The opponent in Quantum Chess: the game as the alpha-beta search sees it.
#pragma once

#include <cstdint>
#include <tabia/quantum/game.hpp>
#include <vector>

namespace tabia::detail::engel {

/// What can follow a game so far, as a `TwoPlayerGame`. Only repetitions of positions already played are seen, so that
/// a position's value does not depend on the line that leads to it.
class Continuations {
public:
    using Position = quantum::Position;
    using Move = quantum::Move;

    explicit Continuations(const quantum::Game& game)
        : game_(game), rules_(game.rules()), limit_(rules_.variant().move_limit) {}

    void moves(const Position& position, std::vector<Move>& list) const {
        rules_.moves(position, list);
        const int occurrences = game_.occurrences(position);
        if ((limit_ > 0 && position.move_number() > limit_) || occurrences > 2 ||
            (occurrences == 2 && position != game_.position()))
            list.clear();
    }
    Position after(const Position& position, Move move) const { return rules_.after(position, move); }
    static bool is_lost(const Position& position) { return position.is_lost(); }
    int estimate(const Position& position) const { return rules_.balance(position); }
    /// The dearest victim first, by the cheapest attacker.
    int gain(const Position& position, Move move) const {
        if (position[move.to] == 0) return 0;
        return 1000 + 4 * rules_.worth(position[move.to], move.to) - rules_.worth(position[move.from], move.from) / 16;
    }
    std::uint64_t key(const Position& position) const {
        return rules_.key(position) + (limit_ > 0 ? static_cast<std::uint64_t>(position.move_number()) : 0);
    }

private:
    const quantum::Game& game_;
    const quantum::Rules& rules_;
    int limit_;
};

}  // namespace tabia::detail::engel

namespace tabia::quantum {

TABIA_ENTRY Result<MoveChoice<Move>> best_move(const Game& game, int depth, const Control& control) {
    return tabia::best_move(detail::engel::Continuations(game), game.position(), depth, control);
}

}  // namespace tabia::quantum
