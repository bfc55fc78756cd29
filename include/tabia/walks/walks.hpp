// Sequences of so many moves, which may repeat cells:
//
//     count(walks(square(8), knight, 10).from("a1").to("h8"))
//
// A walk and its reverse are two, and each cell is a walk of no moves.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <map>
#include <tabia/core/count.hpp>
#include <tabia/graph/boost.hpp>
#include <tabia/graph/ground.hpp>
#include <utility>

namespace tabia {
namespace detail {

struct WalkQuestion {
    Ground ground;
    int moves = 0;
    Cells starts{};  ///< Sorted; none means any.
    Cells ends{};
};

}  // namespace detail

class Walks : public detail::Ended<Walks> {
public:
    using Solution = Cells;

    Walks(detail::Ground ground, int moves) : question_{std::move(ground), moves} {
        if (moves < 0 || moves > longest_side)
            detail::fail("the number of moves goes from 0 to ", longest_side, ", not ", moves);
    }

    friend const detail::WalkQuestion& question_of(const Walks& problem) { return problem.question_; }

private:
    friend Ended;
    const detail::Ground& ground() const { return question_.ground; }
    Walks with_ends(const Cells& starts, const Cells& ends) const {
        Walks problem = *this;
        if (!starts.empty()) problem.question_.starts = starts;
        if (!ends.empty()) problem.question_.ends = ends;
        return problem;
    }

    detail::WalkQuestion question_;
};

template <Board B, Piece P>
Walks walks(const B& board, const P& piece, int moves) {
    return {detail::Ground(detail::Arena(board, piece)), moves};
}
/// It needs a start.
template <Piece P>
Walks walks(const InfiniteBoard& board, const P& piece, int moves) {
    return {detail::Ground(board, piece), moves};
}
template <Graph G>
Walks walks(const G& graph, int moves) {
    return {detail::Ground(detail::Arena(move_graph(graph))), moves};
}

TABIA_ENTRY Result<Count> count(const Walks& problem, const Control& control = {});

/// How many end on each cell, for the cells where any do.
TABIA_ENTRY Result<std::map<Cell, Count>> count_by_end(const Walks& problem, const Control& control = {});

/// The first in reading order.
TABIA_ENTRY Result<Cells> find(const Walks& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> list_walks(const WalkQuestion& question, const std::function<void(const Cells&)>& visit,
                                     const Control& control);
}

/// Calls `visit` with each walk, in reading order, and returns how many there were.
/// A visitor that returns false ends the listing, which is then `stopped`.
template <std::invocable<const Cells&> Visitor>
Result<Count> for_each(const Walks& problem, Visitor visit, const Control& control = {}) {
    return detail::list_walks(question_of(problem), [&](const Cells& walk) { detail::show(visit, walk); }, control);
}

inline Verdict verify(const Walks& problem, const Cells& walk) {
    const auto& [ground, moves, starts, ends] = question_of(problem);
    if (std::ssize(walk) != moves + 1)
        return detail::faulty("a walk of ", moves, " moves has ", moves + 1, " cells, not ", walk.size());
    return ground.check_walk(walk, starts, ends);
}

}  // namespace tabia
