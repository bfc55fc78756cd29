// Moser's game (Generalized Chess Endgames, 2003). The attackers are placed, then the defender on any
// empty cell. The attackers move first, one piece a turn, and nobody passes. There is no check: the
// defender may capture and be captured, and a side with no move has lost. Endless play is an escape.
// Lengths count the attackers' moves with the capture, which is counted too for a defender who cannot move.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <tabia/pursuit/field.hpp>
#include <vector>

namespace tabia {

struct PursuitPosition {
    Cells attackers{};
    Cell defender{};
    /// The kind of each attacker: see `Pursuit::team`. It may be left empty when there is one kind.
    std::vector<int> kinds{};

    friend auto operator<=>(const PursuitPosition&, const PursuitPosition&) = default;
};

class Pursuit {
public:
    static constexpr int most_cells = 1024;
    static constexpr int most_attackers = 32;

    /// Attackers of one kind. `minimize` finds how many, and `of_size` fixes it.
    template <Board B>
    Pursuit(const B& board, const AnyPiece& attacker, const AnyPiece& defender)
        : Pursuit(board, std::vector{attacker}, defender) {
        team_.clear();
    }

    /// Exactly these attackers.
    template <Board B>
    Pursuit(const B& board, const std::vector<AnyPiece>& team, const AnyPiece& defender) {
        require_size(std::ssize(team));
        std::vector<std::vector<Move>> pieces;
        for (const AnyPiece& attacker : team) {
            const std::vector<Move> moves = detail::moves_of(attacker, board.shape(), detail::is_hexagonal(board));
            team_.push_back(static_cast<int>(std::ranges::find(pieces, moves) - pieces.begin()));
            if (team_.back() == std::ssize(pieces)) pieces.push_back(moves);
        }
        pieces.push_back(detail::moves_of(defender, board.shape(), detail::is_hexagonal(board)));
        field_ = std::make_shared<detail::chase::Field>(detail::AnyBoard(board), pieces, most_cells);
    }

    [[nodiscard]] Pursuit of_size(int attackers) const {
        require_size(attackers);
        if (attackers == std::ssize(team_)) return *this;
        if (!team_.empty()) detail::fail("the team has ", team_.size(), " attackers, not ", attackers);
        Pursuit game = *this;
        game.team_.assign(attackers, 0);
        return game;
    }

    /// Only this set-up: a cell for each of the team, in order.
    [[nodiscard]] Pursuit from(const Cells& setup) const {
        Pursuit game = of_size(static_cast<int>(setup.size()));
        for (const Cell& cell : setup) {
            field_->vertex(cell);
            if (std::ranges::count(setup, cell) > 1) detail::fail("two attackers stand on ", cell_name(shape(), cell));
        }
        game.setup_ = setup;
        return game;
    }

    /// Every piece, the defender too, leaps to just those cells that it did not reach on the empty board.
    [[nodiscard]] Pursuit complemented() const {
        Pursuit game = *this;
        game.field_ = std::make_shared<detail::chase::Field>(detail::chase::complemented(*field_));
        return game;
    }

    const Shape& shape() const { return field_->shape(); }
    /// The kind of each attacker, numbered from 0 in order of first appearance. Empty until the size is fixed.
    const std::vector<int>& team() const { return team_; }
    /// Empty unless `from` gave one.
    const Cells& setup() const { return setup_; }

    /// For the solvers. The defender's rays are the last.
    friend const detail::chase::Field& field_of(const Pursuit& game) { return *game.field_; }

private:
    static void require_size(std::int64_t attackers) {
        if (attackers < 1) detail::fail("a pursuit needs at least one attacker");
        if (attackers > most_attackers) detail::fail<TooLarge>(attackers, " attackers: the most is ", most_attackers);
    }

    std::shared_ptr<const detail::chase::Field> field_;
    std::vector<int> team_;
    Cells setup_;
};

template <Board B>
Pursuit pursuit(const B& board, const AnyPiece& attacker, const AnyPiece& defender) {
    return {board, attacker, defender};
}
/// A mixed team: `pursuit(square(8), {king, rook}, knight)`.
template <Board B>
Pursuit pursuit(const B& board, const std::vector<AnyPiece>& team, const AnyPiece& defender) {
    return {board, team, defender};
}

/// What a policy carries from one turn to the next. It starts at 0.
using PolicyMemory = std::uint16_t;

/// A way for the attackers to play. `move` depends on its arguments alone, and gives nothing to resign.
/// It is not asked when the defender can be captured at once.
struct AttackPolicy {
    Cells setup{};
    std::function<std::optional<PieceMove>(const PursuitPosition&, PolicyMemory&)> move{};
};

/// A way for the defender to play. `place` sees the set-up, in a position that has no defender yet.
struct DefencePolicy {
    std::function<std::optional<Cell>(const PursuitPosition&)> place{};
    std::function<std::optional<Cell>(const PursuitPosition&, PolicyMemory&)> move{};
};

/// The attackers' play written out: a move for each position that can arise, the captures aside.
/// In each position the attackers are sorted by kind and then by cell, and `kinds` is full.
struct PursuitStrategy {
    Cells setup{};
    std::map<PursuitPosition, PieceMove> moves{};
};

}  // namespace tabia
