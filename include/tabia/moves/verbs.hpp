// The verbs for `Paths`, `Cycles`, `Subgraphs` and `Tours`. Tours try their own methods first: see tour/verbs.hpp.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/algebra/representatives.hpp>
#include <tabia/core/frequencies.hpp>
#include <tabia/engine/draws.hpp>
#include <tabia/moves/problem.hpp>
#include <utility>

namespace tabia {
namespace detail {

TABIA_ENTRY Result<OrbitCount> list_orbits_of_moves(const MoveQuestion& question, const OrbitVisitor<Cells>& visit,
                                                    const Control& control);
TABIA_ENTRY Result<std::vector<Cells>> sample_moves(const MoveQuestion& question, std::size_t size,
                                                    const Control& control);
TABIA_ENTRY Result<Frequencies> frequencies_of_moves(const MoveQuestion& question, const Control& control);

template <class P>
concept MoveProblem = requires(const P& problem) {
    { question_of(problem) } -> std::convertible_to<const MoveQuestion&>;
};

template <MoveProblem P>
Result<typename P::Solution> result_for(const P& problem, const Result<Cells>& found) {
    using Own = Result<typename P::Solution>;
    if (found.is_solved()) return Own::solved(solution_from(problem, found.value()), found.method());
    return (found.status() == Status::none ? Own::none : Own::stopped)(found.reason(), found.method());
}

template <MoveProblem P>
Result<std::vector<typename P::Solution>> sample_for(const P& problem, const Result<std::vector<Cells>>& drawn) {
    using Own = Result<std::vector<typename P::Solution>>;
    if (!drawn.is_solved())
        return (drawn.status() == Status::none ? Own::none : Own::stopped)(drawn.reason(), drawn.method());
    std::vector<typename P::Solution> solutions;
    for (const Cells& cells : drawn.value()) solutions.push_back(solution_from(problem, cells));
    return Own::solved(std::move(solutions), drawn.method());
}

template <MoveProblem P>
Optimum<typename P::Solution> optimum_for(const P& problem, const Optimum<Cells>& found) {
    using Own = Optimum<typename P::Solution>;
    if (found.is_solved()) return Own::solved(found.value(), solution_from(problem, found.witness()), found.method());
    if (found.status() == Status::none) return Own::none(found.reason(), found.method());
    Bounds<typename P::Solution> bounds{found.bounds().lower, found.bounds().upper};
    if (found.bounds().best) bounds.best = solution_from(problem, *found.bounds().best);
    return Own::stopped(found.reason(), found.method(), std::move(bounds));
}

template <MoveProblem P>
Optimum<typename P::Solution> extreme_of(const P& problem, Measure extreme, const Control& control) {
    auto question = question_of(problem);
    if (question.wishes.size || question.is_tour) fail("a problem of a stated size has no optimum: use find");
    if (question.weights) fail("a problem with weights has its own optimum: use optimize");
    question.wishes.extreme = extreme;
    return optimum_for(problem, optimize_moves(question, control));
}

}  // namespace detail

template <detail::MoveProblem P>
Result<typename P::Solution> find(const P& problem, const Control& control = {}) {
    return detail::result_for(problem, detail::find_moves(question_of(problem), control));
}

/// The most moves. When stopped, it has a proved bound and the best solution found.
template <detail::MoveProblem P>
Optimum<typename P::Solution> maximize(const P& problem, const Control& control = {}) {
    return detail::extreme_of(problem, detail::Measure::most, control);
}

/// The fewest moves.
template <detail::MoveProblem P>
Optimum<typename P::Solution> minimize(const P& problem, const Control& control = {}) {
    return detail::extreme_of(problem, detail::Measure::fewest, control);
}

/// The optimum that the problem states: the best weight, or else the greatest or least number of moves.
template <detail::MoveProblem P>
Optimum<typename P::Solution> optimize(const P& problem, const Control& control = {}) {
    if (!question_of(problem).wishes.is_optimum())
        detail::fail("the problem states no optimum: narrow it by its size or length, or by maximizing or minimizing");
    return detail::optimum_for(problem, detail::optimize_moves(question_of(problem), control));
}

template <detail::MoveProblem P>
Result<Count> count(const P& problem, const Control& control = {}) {
    return detail::count_moves(question_of(problem), control);
}

/// The group is that of the rigid motions that keep all that the problem states.
template <detail::MoveProblem P>
Result<OrbitCount> count_orbits(const P& problem, const Control& control = {}) {
    return detail::count_orbits_of_moves(question_of(problem), control);
}

/// By the number of moves.
template <detail::MoveProblem P>
Result<Polynomial> count_by_size(const P& problem, const Control& control = {}) {
    return detail::count_moves_by_size(question_of(problem), control);
}

/// Calls `visit` with each solution, on the calling thread, and returns how many there were.
/// A visitor that returns false ends the listing, which is then `stopped`.
template <detail::MoveProblem P, std::invocable<const typename P::Solution&> Visitor>
Result<Count> for_each(const P& problem, Visitor visit, const Control& control = {}) {
    return detail::list_moves(
        question_of(problem), [&](const Cells& cells) { detail::show(visit, solution_from(problem, cells)); }, control);
}

template <detail::MoveProblem P, std::invocable<const typename P::Solution&, std::size_t> Visitor>
Result<OrbitCount> for_each_orbit(const P& problem, Visitor visit, const Control& control = {}) {
    return detail::list_orbits_of_moves(
        question_of(problem),
        [&](const Cells& cells, std::size_t size) { detail::show(visit, solution_from(problem, cells), size); },
        control);
}

template <detail::MoveProblem P>
Result<std::vector<typename P::Solution>> sample(const P& problem, std::size_t size, const Control& control = {}) {
    return detail::sample_for(problem, detail::sample_moves(question_of(problem), size, control));
}

/// The board must be finite.
template <detail::MoveProblem P>
Result<Frequencies> frequencies(const P& problem, const Control& control = {}) {
    return detail::frequencies_of_moves(question_of(problem), control);
}

}  // namespace tabia
