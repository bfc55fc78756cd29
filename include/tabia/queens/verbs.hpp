// Finding n queens; and counting and listing them, when at most 32 are left to place.
#pragma once

#include <concepts>
#include <functional>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/result.hpp>
#include <tabia/queens/problem.hpp>

namespace tabia {

TABIA_ENTRY Result<Count> count(const Queens& problem, const Control& control = {});

/// By Burnside's lemma. On the flat board only the half and quarter turns fix any solutions, and few.
TABIA_ENTRY Result<OrbitCount> count_orbits(const Queens& problem, const Control& control = {});

/// `none` is a proof. The heuristics, when forced, give `stopped` if they fail.
TABIA_ENTRY Result<Permutation> find(const Queens& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> listed(const Queens& problem, const std::function<void(const Permutation&)>& visit,
                                 const Control& control);
}

/// Calls `visit` with each solution, on the calling thread, and returns how many there were.
/// A visitor that returns false ends the listing, which is then `stopped`.
template <std::invocable<const Permutation&> Visitor>
Result<Count> for_each(const Queens& problem, Visitor visit, const Control& control = {}) {
    return detail::listed(problem, [&](const Permutation& solution) { detail::show(visit, solution); }, control);
}

}  // namespace tabia
