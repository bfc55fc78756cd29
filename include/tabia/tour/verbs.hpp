// Finding, counting and listing tours. These take the place of the verbs of moves/verbs.hpp, to which they pass a
// problem with a rule or weights.
#pragma once

#include <concepts>
#include <functional>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/result.hpp>
#include <tabia/moves/verbs.hpp>
#include <tabia/tour/obstacle.hpp>
#include <tabia/tour/problem.hpp>
#include <vector>

namespace tabia {

/// With no time limit it goes on until it has a tour or a proof, which on a hard graph may be for ever.
TABIA_ENTRY Result<Tour> find(const Tours& problem, const Control& control = {});

/// The best weight, and a tour that has it.
inline Optimum<Tour> optimize(const Tours& problem, const Control& control = {}) {
    if (!detail::touring::general_question(problem).weights)
        detail::fail("the problem states no optimum: narrow it by maximizing or minimizing");
    return detail::optimum_for(problem, detail::optimize_moves(question_of(problem), control));
}

/// A proof that there is no tour, for `verify`. It is `stopped` if none is found: that does not show that there
/// is a tour. If the problem names a method that searches, the theorems are left out.
TABIA_ENTRY Result<Obstacle> find_obstacle(const Tours& problem, const Control& control = {});

TABIA_ENTRY Result<Count> count(const Tours& problem, const Control& control = {});

/// By Burnside's lemma. The tours that a motion fixes are swept or searched, whichever is cheaper.
TABIA_ENTRY Result<OrbitCount> count_orbits(const Tours& problem, const Control& control = {});

/// From one sweep along the last axis. Entry k is the count for the first k columns of the board alone.
TABIA_ENTRY Result<std::vector<Count>> count_by_length(const Tours& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> listed(const Tours& problem, const std::function<void(const Tour&)>& visit,
                                 const Control& control);
}

/// Calls `visit` with each tour, on the calling thread, and returns how many there were.
/// A visitor that returns false ends the listing, which is then `stopped`.
template <std::invocable<const Tour&> Visitor>
Result<Count> for_each(const Tours& problem, Visitor visit, const Control& control = {}) {
    return detail::listed(problem, [&](const Tour& solution) { detail::show(visit, solution); }, control);
}

namespace detail {
TABIA_ENTRY Result<OrbitCount> listed_orbits(const Tours& problem, const OrbitVisitor<Tour>& visit,
                                             const Control& control);
}

template <std::invocable<const Tour&, std::size_t> Visitor>
Result<OrbitCount> for_each_orbit(const Tours& problem, Visitor visit, const Control& control = {}) {
    return detail::listed_orbits(
        problem, [&](const Tour& solution, std::size_t size) { detail::show(visit, solution, size); }, control);
}

TABIA_ENTRY Result<std::vector<Tour>> sample(const Tours& problem, std::size_t size, const Control& control = {});

/// Every tour visits every cell, so each frequency is the count.
TABIA_ENTRY Result<Frequencies> frequencies(const Tours& problem, const Control& control = {});

}  // namespace tabia
