// Non-attacking pieces on any board, or the independent sets of any graph:
//
//     count(placements(square(8).with_walls({"d5"}), queen).of_size(9)).value()
//
// Unless narrowed, the problem is all placements of every size, the empty one too.
#pragma once

#include <concepts>
#include <functional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/graph/boost.hpp>
#include <tabia/placement/piece_sets.hpp>

namespace tabia {

namespace detail {
class PlacementSolver;
TABIA_ENTRY int largest_size(PlacementSolver& solver);
}  // namespace detail

class Placements : public detail::PieceSets<Placements> {
public:
    explicit Placements(detail::Arena arena) : PieceSets({.arena = std::move(arena), .independent = true}) {}

    /// Only those with as many pieces as fit.
    [[nodiscard]] Placements largest() const {
        Placements problem = extreme();
        problem.largest_size_ = detail::largest_size;
        return problem;
    }

    friend int extreme_size(const Placements& problem, detail::PlacementSolver& solver) {
        return problem.largest_size_(solver);
    }

private:
    /// Only `largest` names the methods for an optimum, so a program that just counts does not compile them.
    int (*largest_size_)(detail::PlacementSolver&) = nullptr;
};

template <Board B, Piece P>
Placements placements(const B& board, const P& piece) {
    return Placements({board, piece});
}

template <Graph G>
Placements placements(const G& graph) {
    return Placements(detail::Arena(move_graph(graph)));
}

TABIA_ENTRY Result<Cells> find(const Placements& problem, const Control& control = {});

TABIA_ENTRY Optimum<Cells> maximize(const Placements& problem, const Control& control = {});

TABIA_ENTRY Result<Count> count(const Placements& problem, const Control& control = {});

TABIA_ENTRY Result<OrbitCount> count_orbits(const Placements& problem, const Control& control = {});

/// The independence polynomial.
TABIA_ENTRY Result<Polynomial> count_by_size(const Placements& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> listed(const Placements& problem, const std::function<void(const Cells&)>& visit,
                                 const Control& control);
}

template <std::invocable<const Cells&> Visitor>
Result<Count> for_each(const Placements& problem, Visitor visit, const Control& control = {}) {
    return detail::listed(problem, [&](const Cells& solution) { detail::show(visit, solution); }, control);
}

/// It cannot tell whether a placement is a largest one.
inline Verdict verify(const Placements& problem, const Cells& cells) {
    return detail::verify_pieces(question_of(problem), cells);
}

/// Variable i says that the i-th free cell, in reading order and counting from 1, holds a piece.
inline Cnf to_cnf(const Placements& problem) {
    return detail::within_memory("the formula",
                                 [&](const detail::Budget& budget) { return encode(question_of(problem), budget); });
}

}  // namespace tabia
