// Non-attacking pieces on any board, or the independent sets of any graph:
//
//     count(placements(square(8).with_walls({"d5"}), queen).of_size(9)).value()
//
// Unless narrowed, the problem is all placements of every size, the empty one too.
#pragma once

#include <concepts>
#include <tabia/graph/boost.hpp>
#include <tabia/placement/piece_sets.hpp>
#include <tabia/placement/solver.hpp>

namespace tabia {

class Placements : public detail::PieceSets<Placements> {
public:
    explicit Placements(detail::Arena arena) : PieceSets({.arena = std::move(arena), .independent = true}) {}

    /// Only those with as many pieces as fit.
    [[nodiscard]] Placements largest() const { return extreme(); }
};

template <Board B, Piece P>
Placements placements(const B& board, const P& piece) {
    return Placements({board, piece});
}

template <Graph G>
Placements placements(const G& graph) {
    return Placements(detail::Arena(move_graph(graph)));
}

inline Result<Cells> find(const Placements& problem, const Control& control = {}) {
    return detail::find_set<detail::PlacementSolver>(question_of(problem), control);
}

inline Optimum<Cells> maximize(const Placements& problem, const Control& control = {}) {
    return detail::optimize_set<detail::PlacementSolver>(question_of(problem), control);
}

inline Result<Count> count(const Placements& problem, const Control& control = {}) {
    return detail::count_by<detail::PlacementSolver>(question_of(problem), control);
}

inline Result<OrbitCount> count_orbits(const Placements& problem, const Control& control = {}) {
    return detail::count_set_orbits<detail::PlacementSolver>(question_of(problem), control);
}

/// The independence polynomial.
inline Result<Polynomial> count_by_size(const Placements& problem, const Control& control = {}) {
    return detail::count_sets_by_size<detail::PlacementSolver>(question_of(problem), control);
}

template <std::invocable<const Cells&> Visitor>
Result<Count> for_each(const Placements& problem, Visitor visit, const Control& control = {}) {
    return detail::list_sets<detail::PlacementSolver>(question_of(problem), visit, control);
}

/// It cannot tell whether a placement is a largest one.
inline Verdict verify(const Placements& problem, const Cells& cells) {
    return detail::verify_pieces(question_of(problem), cells);
}

/// Variable i says that the i-th free cell, in reading order and counting from 1, holds a piece.
inline Cnf to_cnf(const Placements& problem) { return detail::encode(question_of(problem)); }

}  // namespace tabia
