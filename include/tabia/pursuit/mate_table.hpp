// Forced mates of a lone king: the table of an ending, and its longest mate.
#pragma once

#include <memory>
#include <optional>
#include <tabia/pursuit/ending.hpp>
#include <utility>

namespace tabia {

namespace detail::chase {
class MateAnalysis;
}

/// A solved ending. Copies share one table.
class MateTable {
public:
    explicit MateTable(std::shared_ptr<const detail::chase::MateAnalysis> analysis) : analysis_(std::move(analysis)) {}

    /// White's moves to the mate against the best defence: 0 if Black is mated, and nothing for a draw.
    TABIA_ENTRY std::optional<int> moves_to_mate(const EndingPosition& position,
                                                 ChessSide side = ChessSide::white) const;

    /// Nothing if the side has no legal move.
    TABIA_ENTRY std::optional<PieceMove> best_move(const EndingPosition& position,
                                                   ChessSide side = ChessSide::white) const;

    /// The best play from a position with White to move. Nothing for a draw.
    TABIA_ENTRY std::optional<MatingLine> line_from(EndingPosition position) const;

    /// The longest forced mate, if there is any mate.
    TABIA_ENTRY std::optional<MatingLine> longest() const;

private:
    TABIA_ENTRY int value(const EndingPosition& position, ChessSide side) const;

    std::shared_ptr<const detail::chase::MateAnalysis> analysis_;
};

TABIA_ENTRY Result<MateTable> solve(const Ending& ending, const Control& control = {});

/// The longest forced mate, in White's moves, from a position with White to move.
TABIA_ENTRY Optimum<MatingLine> maximize(const Ending& ending, const Control& control = {});

}  // namespace tabia
