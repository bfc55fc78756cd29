// Finding n queens; and counting and listing them, when at most 32 are left to place.
#pragma once

#include <concepts>
#include <functional>
#include <tabia/algebra/representatives.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/frequencies.hpp>
#include <tabia/core/result.hpp>
#include <tabia/engine/draws.hpp>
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

namespace detail {
TABIA_ENTRY Result<OrbitCount> listed_orbits(const Queens& problem, const OrbitVisitor<Permutation>& visit,
                                             const Control& control);
}

template <std::invocable<const Permutation&, std::size_t> Visitor>
Result<OrbitCount> for_each_orbit(const Queens& problem, Visitor visit, const Control& control = {}) {
    return detail::listed_orbits(
        problem, [&](const Permutation& solution, std::size_t size) { detail::show(visit, solution, size); }, control);
}

TABIA_ENTRY Result<std::vector<Permutation>> sample(const Queens& problem, std::size_t size,
                                                    const Control& control = {});

/// From one listing.
TABIA_ENTRY Result<Frequencies> frequencies(const Queens& problem, const Control& control = {});

}  // namespace tabia
