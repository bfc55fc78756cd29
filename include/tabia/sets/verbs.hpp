// The verbs for `CellSets`, `Placements` and `DominatingSets`.
#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <ostream>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/algebra/representatives.hpp>
#include <tabia/core/frequencies.hpp>
#include <tabia/engine/draws.hpp>
#include <tabia/sets/problem.hpp>

namespace tabia {
namespace detail {

template <class P>
concept RuledProblem = requires(const P& problem) {
    { P::methods } -> std::convertible_to<MethodList>;
    { question_of(problem) } -> std::convertible_to<const SetQuestion&>;
};

/// Like a `TABIA_ENTRY`, these are defined in entries.hpp.
template <MethodList List>
struct SetVerbs {
    static Result<Cells> find(const SetQuestion& question, const Control& control);
    static Optimum<Cells> optimize(const SetQuestion& question, const Control& control);
    static Result<Count> count(const SetQuestion& question, const Control& control);
    static Result<OrbitCount> count_orbits(const SetQuestion& question, const Control& control);
    static Result<Polynomial> count_by_size(const SetQuestion& question, const Control& control);
    static Result<Count> for_each(const SetQuestion& question, const std::function<void(const Cells&)>& visit,
                                  const Control& control);
    static Result<OrbitCount> for_each_orbit(const SetQuestion& question, const OrbitVisitor<Cells>& visit,
                                             const Control& control);
    static Result<std::vector<Cells>> sample(const SetQuestion& question, std::size_t size, const Control& control);
    static Result<Frequencies> frequencies(const SetQuestion& question, const Control& control);
};

TABIA_ENTRY Verdict verify_set(const SetQuestion& question, const Cells& cells);
TABIA_ENTRY std::int64_t value_of_set(const SetQuestion& question, const Cells& cells);
TABIA_ENTRY Cnf encode(const SetQuestion& question, const Budget& budget);
TABIA_ENTRY void write_program(std::ostream& out, const SetQuestion& question, const Budget& budget);

/// The most pieces or the fewest. A list of methods that cannot find it gives way to the whole list.
template <MethodList List, Measure Extreme>
Optimum<Cells> optimize_size(SetQuestion question, const Control& control) {
    constexpr bool suits_list = List == (Extreme == Measure::most ? MethodList::placements : MethodList::domination);
    if (question.wishes.size) fail("a problem of a stated size has no optimum: use find");
    if (question.objective) fail("a problem with an objective has its own optimum: use optimize");
    question.wishes.extreme = Extreme;
    return SetVerbs < suits_list ? List : MethodList::all > ::optimize(question, control);
}

}  // namespace detail

template <detail::RuledProblem P>
Result<Cells> find(const P& problem, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::find(question_of(problem), control);
}

/// The most pieces. When stopped, it has a proved bound and the best set found.
template <detail::RuledProblem P>
Optimum<Cells> maximize(const P& problem, const Control& control = {}) {
    return detail::optimize_size<P::methods, detail::Measure::most>(question_of(problem), control);
}

/// The fewest pieces.
template <detail::RuledProblem P>
Optimum<Cells> minimize(const P& problem, const Control& control = {}) {
    return detail::optimize_size<P::methods, detail::Measure::fewest>(question_of(problem), control);
}

/// The optimum that the problem states: the best of its objective, or else its largest or smallest size.
template <detail::RuledProblem P>
Optimum<Cells> optimize(const P& problem, const Control& control = {}) {
    if (!question_of(problem).wishes.is_optimum())
        detail::fail("the problem states no optimum: narrow it by largest, smallest, maximizing or minimizing");
    return detail::SetVerbs<P::methods>::optimize(question_of(problem), control);
}

template <detail::RuledProblem P>
Result<Count> count(const P& problem, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::count(question_of(problem), control);
}

/// The group is that of the rigid motions that keep the board, the piece and every rule.
template <detail::RuledProblem P>
Result<OrbitCount> count_orbits(const P& problem, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::count_orbits(question_of(problem), control);
}

/// For placements it is the independence polynomial, and for dominating sets the domination polynomial.
template <detail::RuledProblem P>
Result<Polynomial> count_by_size(const P& problem, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::count_by_size(question_of(problem), control);
}

template <std::invocable<const Cells&> Visitor, detail::RuledProblem P>
Result<Count> for_each(const P& problem, Visitor visit, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::for_each(
        question_of(problem), [&](const Cells& solution) { detail::show(visit, solution); }, control);
}

/// Calls `visit` with one solution from each orbit, and with the size of that orbit.
template <std::invocable<const Cells&, std::size_t> Visitor, detail::RuledProblem P>
Result<OrbitCount> for_each_orbit(const P& problem, Visitor visit, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::for_each_orbit(
        question_of(problem), [&](const Cells& solution, std::size_t size) { detail::show(visit, solution, size); },
        control);
}

/// So many solutions, each drawn independently and exactly uniformly. `Control::seed` repeats them.
template <detail::RuledProblem P>
Result<std::vector<Cells>> sample(const P& problem, std::size_t size, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::sample(question_of(problem), size, control);
}

template <detail::RuledProblem P>
Result<Frequencies> frequencies(const P& problem, const Control& control = {}) {
    return detail::SetVerbs<P::methods>::frequencies(question_of(problem), control);
}

/// It cannot tell whether a set is an optimum. For `minimal` and `maximal` it tries every subset or superset if at most
/// `most_verified_changes` cells could change, and otherwise every change of one cell.
template <detail::RuledProblem P>
Verdict verify(const P& problem, const Cells& cells) {
    return detail::verify_set(question_of(problem), cells);
}

inline constexpr int most_verified_changes = 12;

/// What these pieces reach by the problem's objective, or else their number. It walks the board, as `verify` does.
template <detail::RuledProblem P>
std::int64_t value_of(const P& problem, const Cells& cells) {
    return detail::value_of_set(question_of(problem), cells);
}

/// Variable i says that the i-th free cell, in reading order and counting from 1, holds a piece.
template <detail::RuledProblem P>
Cnf to_cnf(const P& problem) {
    return detail::within_memory("the formula",
                                 [&](const detail::Budget& budget) { return encode(question_of(problem), budget); });
}

/// The problem as an integer program, in the LP format of CPLEX. Variable xi is as in `to_cnf`.
template <detail::RuledProblem P>
void write_lp(std::ostream& out, const P& problem) {
    detail::within_memory("the program",
                          [&](const detail::Budget& budget) { write_program(out, question_of(problem), budget); });
}

}  // namespace tabia
