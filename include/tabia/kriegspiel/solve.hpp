// The definitions of the verbs for Kriegspiel, and strategies read out of a solved table.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tabia/kriegspiel/analysis.hpp>
#include <tabia/kriegspiel/verbs.hpp>

namespace tabia {
namespace detail::krieg {

/// Follows the best tries through every answer. Equal positions share a node.
class StrategyWriter {
public:
    StrategyWriter(const Analysis& analysis, const Budget& budget) : analysis_(analysis), budget_(budget) {}

    /// The opening is played for as long as the referee is quiet.
    std::optional<KriegspielStrategy> write(const Kriegspiel& start, std::span<const PieceMove> opening = {}) {
        if (!add(start, opening)) return std::nullopt;
        strategy_.moves = lengths_[0];
        return std::move(strategy_);
    }

private:
    std::optional<std::size_t> add(const Kriegspiel& position, std::span<const PieceMove> opening) {
        const Scene& scene = scene_of(position);
        const std::size_t node = strategy_.nodes.size();
        PieceMove move;
        if (opening.empty()) {
            const auto [entry, is_new] = node_of_.try_emplace({scene.squares, believed_in(position)}, node);
            if (!is_new) return entry->second;
            const auto best = analysis_.best_try(position);
            if (!best) return std::nullopt;
            move = move_of(scene, best->move);
        } else {
            move = opening.front();
            if (std::ranges::any_of(position.belief(),
                                    [&](const Cell& black) { return referee(position, black, move).loses_piece; }))
                return std::nullopt;
        }
        budget_.check();
        budget_.require_memory(600.0 * static_cast<double>(node));
        strategy_.nodes.push_back({move});
        lengths_.push_back(1);
        for (const Announcement said : answers_to(position, move)) {
            if (said == Announcement::stalemate) return std::nullopt;
            if (said == Announcement::mate) continue;
            const bool goes_on = said == Announcement::quiet && !opening.empty();
            const auto next = add(*after(position, move, said), opening.subspan(goes_on ? 1 : opening.size()));
            if (!next) return std::nullopt;
            strategy_.nodes[node].next[said] = *next;
            lengths_[node] = std::max(lengths_[node], lengths_[*next] + (said == Announcement::no ? 0 : 1));
        }
        return node;
    }

    const Analysis& analysis_;
    const Budget& budget_;
    KriegspielStrategy strategy_;
    std::vector<int> lengths_;
    std::map<std::pair<std::array<Point, 3>, Points>, std::size_t> node_of_;
};

/// Deepens the table until the position is won. `too_few` is a number of moves that the table has ruled out.
inline std::optional<KriegspielStrategy> first_win(const Kriegspiel& position, const Restriction& restriction,
                                                   const std::shared_ptr<Budget>& budget, int& too_few) {
    const auto analysis = analysis_of(scene_of(position), restriction, budget);
    while (!analysis->best_try(position)) {
        too_few = analysis->depth();
        if (!analysis->deepen()) return std::nullopt;
    }
    return StrategyWriter(*analysis, *budget).write(position);
}

inline constexpr const char* like_bishops = "bishops of one colour cannot mate";

}  // namespace detail::krieg

TABIA_ENTRY Optimum<KriegspielStrategy> minimize(const Kriegspiel& position, const Control& control) {
    namespace krieg = detail::krieg;
    using Shortest = Optimum<KriegspielStrategy>;
    require_solvable_size(scene_of(position));
    const detail::SharedBudget budget(control);
    if (has_like_bishops(scene_of(position))) return Shortest::none(krieg::like_bishops, "colours");
    int too_few = 0;
    return detail::unless_stopped(
        [&] {
            auto strategy = krieg::first_win(position, {}, budget, too_few);
            if (!strategy) return Shortest::none("no strategy mates against every start and defence", "antichains");
            const int moves = strategy->moves;
            return Shortest::solved(moves, *std::move(strategy), "antichains");
        },
        [&](std::string reason) { return Shortest::stopped(std::move(reason), "antichains", {.lower = too_few + 1}); });
}

TABIA_ENTRY Result<KriegspielStrategy> find(const Kriegspiel& position, const Control& control) {
    namespace krieg = detail::krieg;
    const krieg::Scene& scene = scene_of(position);
    require_solvable_size(scene);
    const detail::SharedBudget budget(control);
    if (has_like_bishops(scene)) return Result<KriegspielStrategy>::none(krieg::like_bishops, "colours");
    const std::string method = "restricted antichains";
    return detail::guarded(method, [&] {
        krieg::Restriction restriction;
        if (scene.letters[1] == 'B' && scene.letters[2] == 'B')
            restriction.widest = std::max(3, distance(scene.squares[1], scene.squares[2]));
        for (const std::size_t most_sets : {4, 12}) {
            restriction.most_sets = most_sets;
            int too_few = 0;
            if (auto strategy = krieg::first_win(position, restriction, budget, too_few))
                return Result<KriegspielStrategy>::solved(*std::move(strategy), method);
        }
        return Result<KriegspielStrategy>::stopped("the restricted search found no sure mate, though one may exist",
                                                   method);
    });
}

TABIA_ENTRY std::optional<int> KriegspielTable::moves_to_mate(const Kriegspiel& position) const {
    require_covered(position);
    const auto best = analysis_->best_try(position);
    return best ? std::optional(best->moves) : std::nullopt;
}

TABIA_ENTRY std::optional<PieceMove> KriegspielTable::best_try(const Kriegspiel& position) const {
    require_covered(position);
    const auto best = analysis_->best_try(position);
    return best ? std::optional(move_of(scene_of(position), best->move)) : std::nullopt;
}

TABIA_ENTRY std::optional<KriegspielStrategy> KriegspielTable::strategy(const Kriegspiel& position,
                                                                        const std::vector<PieceMove>& opening) const {
    require_covered(position);
    constexpr std::size_t longest_opening = 200;
    if (opening.size() > longest_opening) detail::fail<TooLarge>("an opening has at most ", longest_opening, " tries");
    return detail::within_memory("the strategy", [&](const detail::Budget& budget) {
        return detail::krieg::StrategyWriter(*analysis_, budget).write(position, opening);
    });
}

TABIA_ENTRY void KriegspielTable::require_covered(const Kriegspiel& position) const {
    const detail::krieg::Scene& scene = scene_of(position);
    if (shape_of(scene) != shape_of(scene_) || scene.letters != scene_.letters || scene.rule != scene_.rule)
        detail::fail("the position has another board, other men or another rule than the table");
}

TABIA_ENTRY Result<KriegspielTable> solve(const KriegspielEnding& ending, const Control& control) {
    require_solvable_size(scene_of(ending));
    const detail::SharedBudget budget(control);
    return detail::guarded("antichains", [&] {
        const auto analysis = detail::krieg::analysis_of(scene_of(ending), {}, budget);
        while (analysis->deepen()) {
        }
        return Result<KriegspielTable>::solved({ending, analysis}, "antichains");
    });
}

TABIA_ENTRY Optimum<Kriegspiel> maximize(const KriegspielEnding& ending, const Control& control) {
    require_solvable_size(scene_of(ending));
    const detail::SharedBudget budget(control);
    Bounds<Kriegspiel> bounds;
    return detail::unless_stopped(
        [&] {
            const auto analysis = detail::krieg::analysis_of(scene_of(ending), {}, budget);
            while (analysis->deepen()) bounds.lower = analysis->depth() - 1;
            const auto longest = analysis->longest();
            if (!longest) return Optimum<Kriegspiel>::none("these men cannot mate from any position", "antichains");
            return Optimum<Kriegspiel>::solved(analysis->best_try(*longest)->moves, *longest, "antichains");
        },
        [&](std::string reason) { return Optimum<Kriegspiel>::stopped(std::move(reason), "antichains", bounds); });
}

}  // namespace tabia
