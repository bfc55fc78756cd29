// Counting and listing n queens, for n up to 32.
#pragma once

#include <concepts>
#include <cstdint>
#include <tabia/algebra/burnside.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/core/result.hpp>
#include <tabia/queens/problem.hpp>
#include <tabia/queens/rows.hpp>

namespace tabia {

inline Result<Count> count(const Queens& problem, const Control& control = {}) {
    detail::require_countable(problem);
    return detail::count_in_tasks(
        control, "rows", [&](detail::Budget& budget) { return total_of(detail::queens_job(problem, budget), budget); });
}

/// By Burnside's lemma. On the flat board only the half and quarter turns fix any solutions, and few.
inline Result<OrbitCount> count_orbits(const Queens& problem, const Control& control = {}) {
    detail::require_countable(problem);
    detail::Budget budget(control);
    const auto fixed_by = [&](const Permutation& motion) {
        const bool is_identity = std::ranges::is_sorted(motion);
        return total_of(detail::queens_job(problem, budget,
                                           is_identity ? std::vector<Permutation>{} : std::vector<Permutation>{motion}),
                        budget);
    };
    return detail::guarded("rows", [&] {
        return Result<OrbitCount>::solved(burnside(symmetries(problem, budget), fixed_by, budget), "rows");
    });
}

/// Calls `visit` with each solution, on the calling thread, and returns how many there were.
/// A visitor that returns false ends the listing, which is then `stopped`.
template <std::invocable<const Permutation&> Visitor>
Result<Count> for_each(const Queens& problem, Visitor visit, const Control& control = {}) {
    detail::require_countable(problem);
    detail::Budget budget(control);
    return detail::guarded("rows", [&] {
        const detail::RowProblem rows = detail::row_problem(problem);
        std::uint64_t listed = 0;
        if (const auto start = detail::starting_position(problem, rows))
            detail::RowSearch(rows, budget).for_each(*start, [&](const Permutation& columns) {
                ++listed;
                detail::show(visit, columns);
            });
        return Result<Count>::solved(listed, "rows");
    });
}

}  // namespace tabia
