// Whether a team captures the defender, and the fewest attackers that do.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tabia/pursuit/shortcuts.hpp>
#include <tabia/pursuit/table.hpp>

namespace tabia {
namespace detail::chase {

/// The table is taken only as deep as the first win.
inline std::optional<Capture> quickest_capture(const Pursuit& game, const std::shared_ptr<Budget>& budget,
                                               std::string& method) {
    const Field& field = field_of(game);
    const auto given = game.setup().empty() ? std::nullopt : std::optional(men_of(field, game.setup(), game.team()));
    method = "domination";
    if (given && attacks_everything(field, *given)) return Player{game, nullptr}.capture_from(*given);
    if (!given && field.rays.size() == 2)
        if (const auto cover = CoverSearch(field, *budget).find(game.team().size()))
            return Player{game, nullptr}.capture_from(*cover);
    method = "retrograde";
    const auto analysis = analysis_of(field, counts_of(game), false, budget);
    while (analysis->deepen())
        if (const auto setup = given ? given : analysis->winner(); setup && analysis->wins_everywhere(*setup))
            return Player{game, analysis}.capture_from(*setup);
    return std::nullopt;
}

/// A dominating set-up, for the upper bound of a search that may be stopped.
inline std::optional<Capture> capture_at_once(const Pursuit& game, const Budget& budget) {
    const auto cover = CoverSearch(field_of(game), budget).smallest();
    if (!cover) return std::nullopt;
    return Player{game.of_size(static_cast<int>(cover->size())), nullptr}.capture_from(*cover);
}

}  // namespace detail::chase

TABIA_ENTRY Result<Capture> find(const Pursuit& game, const Control& control) {
    namespace chase = detail::chase;
    chase::require_team(game);
    const detail::SharedBudget budget(control);
    std::string method = "components";
    return detail::guarded(method, [&] {
        std::size_t needed = 0;
        if (field_of(game).rays.size() == 2)
            chase::add_needs_of_parts(field_of(game), needed, game.team().size() + 1, budget);
        if (needed > game.team().size())
            return Result<Capture>::none("the defender escapes in a part of the board that has too few attackers",
                                         method);
        if (auto capture = chase::quickest_capture(game, budget, method))
            return Result<Capture>::solved(*std::move(capture), method);
        return Result<Capture>::none(
            game.setup().empty() ? "the defender escapes from every set-up" : "the defender escapes from this set-up",
            method);
    });
}

TABIA_ENTRY Optimum<Capture> minimize(const Pursuit& game, const Control& control) {
    namespace chase = detail::chase;
    if (!game.team().empty()) detail::fail("the team is fixed, so there is nothing to minimize: ask find");
    const std::size_t cells = field_of(game).size();
    if (cells < 2) detail::fail("a pursuit needs at least two free cells");
    const detail::SharedBudget budget(control);
    std::string method = "components";
    std::size_t needed = 0;
    Bounds<Capture> bounds;
    return detail::unless_stopped(
        [&] {
            bounds.best = chase::capture_at_once(game, *budget);
            chase::add_needs_of_parts(field_of(game), needed, Pursuit::most_attackers + 1, budget);
            for (needed = std::max<std::size_t>(needed, 1); needed < cells; ++needed) {
                if (needed > Pursuit::most_attackers)
                    throw detail::Stopped{detail::text("a team has at most ", Pursuit::most_attackers, " attackers")};
                if (auto capture = chase::quickest_capture(game.of_size(static_cast<int>(needed)), budget, method))
                    return Optimum<Capture>::solved(static_cast<std::int64_t>(needed), *std::move(capture), method);
            }
            return Optimum<Capture>::none("the defender escapes from any number of attackers", method);
        },
        [&](std::string reason) {
            bounds.lower = std::max<std::int64_t>(static_cast<std::int64_t>(needed), 1);
            if (bounds.best) bounds.upper = std::ssize(bounds.best->cells);
            // A dominating set-up captures in one move, so none is quicker.
            return detail::optimum_so_far(std::move(reason), method, bounds);
        });
}

TABIA_ENTRY Result<PursuitTable> solve(const Pursuit& game, const Control& control) {
    namespace chase = detail::chase;
    chase::require_team(game);
    const detail::SharedBudget budget(control);
    return detail::guarded("retrograde", [&] {
        const auto analysis = chase::analysis_of(field_of(game), chase::counts_of(game), false, budget);
        while (analysis->deepen()) {
        }
        return Result<PursuitTable>::solved(PursuitTable({game, analysis}), "retrograde");
    });
}

}  // namespace tabia
