// Counting the sequences of moves of a given length, which is how move generators are compared.
#pragma once

#include <cstdint>
#include <numeric>
#include <tabia/core/result.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/quantum/game.hpp>
#include <vector>

namespace tabia::detail::engel {

/// `lists` has room for the moves of each ply.
inline std::uint64_t sequences(const quantum::Rules& rules, const quantum::Position& position, int plies,
                               std::vector<std::vector<quantum::Move>>& lists, Pulse& pulse) {
    if (plies <= 1) return plies == 0 ? 1 : rules.count_moves(position);
    rules.moves(position, lists[plies]);
    pulse(std::ssize(lists[plies]));
    std::uint64_t total = 0;
    for (const quantum::Move move : lists[plies])
        total += sequences(rules, rules.after(position, move), plies - 1, lists, pulse);
    return total;
}

}  // namespace tabia::detail::engel

namespace tabia::quantum {

TABIA_ENTRY Result<Count> perft(const Rules& rules, const Position& position, int plies, const Control& control) {
    constexpr int most_plies = 64;
    if (plies < 0 || plies > most_plies) detail::fail("perft takes from 0 to ", most_plies, " plies, not ", plies);
    detail::Budget budget(control);
    return detail::guarded("perft", [&] {
        if (plies == 0) return Result<Count>::solved(1, "perft");
        const std::vector<Move> moves = rules.moves(position);
        std::vector<std::uint64_t> totals(moves.size());
        detail::for_each_task(budget, moves.size(), [&](std::uint64_t task, unsigned /*thread*/) {
            budget.report(static_cast<double>(task) / static_cast<double>(moves.size()));
            std::vector<std::vector<Move>> lists(plies);
            detail::Pulse pulse(budget);
            totals[task] = detail::engel::sequences(rules, rules.after(position, moves[task]), plies - 1, lists, pulse);
        });
        return Result<Count>::solved(std::accumulate(totals.begin(), totals.end(), Count(0)), "perft");
    });
}

}  // namespace tabia::quantum
