// Sure mates in Kriegspiel: the least worst case from a position, and the whole table of an ending.
// A length is the number of White's legal moves, the mate included. A possible stalemate or a possible
// loss of a piece is failure, and there is no fifty-move rule.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tabia/kriegspiel/strategy.hpp>
#include <utility>
#include <vector>

namespace tabia {

namespace detail::krieg {
class Analysis;
}

/// A board, White's material and the referee's rule.
class KriegspielEnding {
public:
    /// `letters` are White's men, such as "KBN".
    KriegspielEnding(const Grid& board, const std::string& letters, Announce rule = Announce::check)
        : scene_(detail::krieg::empty_scene(board, letters, rule)) {}
    /// The ending to which a position belongs.
    explicit KriegspielEnding(const Kriegspiel& position) : scene_(scene_of(position)) {}

    friend const detail::krieg::Scene& scene_of(const KriegspielEnding& ending) { return ending.scene_; }

private:
    detail::krieg::Scene scene_;
};

/// A solved ending. It gives nothing for a position that has no sure mate. Copies share one table.
class KriegspielTable {
public:
    KriegspielTable(const KriegspielEnding& ending, std::shared_ptr<const detail::krieg::Analysis> analysis)
        : scene_(scene_of(ending)), analysis_(std::move(analysis)) {}

    TABIA_ENTRY std::optional<int> moves_to_mate(const Kriegspiel& position) const;

    TABIA_ENTRY std::optional<PieceMove> best_try(const Kriegspiel& position) const;

    /// The best strategy that plays these tries first, for as long as the referee is quiet.
    TABIA_ENTRY std::optional<KriegspielStrategy> strategy(const Kriegspiel& position,
                                                           const std::vector<PieceMove>& opening = {}) const;

private:
    TABIA_ENTRY void require_covered(const Kriegspiel& position) const;

    detail::krieg::Scene scene_;
    std::shared_ptr<const detail::krieg::Analysis> analysis_;
};

/// The least worst case and a strategy that achieves it, or `none` if no strategy surely mates.
TABIA_ENTRY Optimum<KriegspielStrategy> minimize(const Kriegspiel& position, const Control& control = {});

/// Some sure mate, by a restricted search that is far quicker on large boards. Its `moves` are only an
/// upper bound. If that search finds nothing, the result is `stopped`.
TABIA_ENTRY Result<KriegspielStrategy> find(const Kriegspiel& position, const Control& control = {});

/// Solves every position and belief.
TABIA_ENTRY Result<KriegspielTable> solve(const KriegspielEnding& ending, const Control& control = {});

/// The longest sure mate over all positions and beliefs, and a position that needs it.
TABIA_ENTRY Optimum<Kriegspiel> maximize(const KriegspielEnding& ending, const Control& control = {});

}  // namespace tabia
