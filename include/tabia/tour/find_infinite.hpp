// Each infinite board is either toured by a route or ruled out by a theorem.
#pragma once

#include <string>
#include <tabia/tour/infinite.hpp>
#include <tabia/tour/routes.hpp>
#include <utility>

namespace tabia {

namespace detail::touring {

inline std::string theorem_against(const InfiniteTours& problem) {
    if (!problem.board.is_strip()) return "";
    const bool has_two_ends = problem.board.kind() == InfiniteBoard::Kind::strip;
    if (problem.board.rows() <= 2) return "a knight cannot reach every cell of one or two rows";
    if (has_two_ends && !problem.two_way)
        return "two columns cut the strip into two infinite parts, and after its last visit to them a one-way tour "
               "stays in one part";
    if (problem.board.rows() == 4 && (has_two_ends || !problem.two_way))
        return "on four rows all but finitely many moves pass between the outer rows and the inner, so far along the "
               "strip a single strand meets the outer rows on one colour only (after Posa)";
    return "";
}

}  // namespace detail::touring

TABIA_ENTRY Result<InfiniteTour> find(const InfiniteTours& problem, const Control& control) {
    using namespace detail::touring;
    const detail::Budget budget(control);
    if (std::string theorem = theorem_against(problem); !theorem.empty())
        return Result<InfiniteTour>::none(std::move(theorem), "theorem");
    return detail::guarded("construction", [&] {
        const InfiniteBoard& board = problem.board;
        const bool two_strands = problem.two_way && board.kind() == InfiniteBoard::Kind::half_strip;
        Route route = board.is_strip() ? strip_route(board.rows(), two_strands, budget)
                                       : plane_route(board.kind(), problem.two_way, budget);
        if (!route) throw detail::Stopped{"no tile that repeats was found"};
        return Result<InfiniteTour>::solved({board, problem.two_way, std::move(route)}, "construction");
    });
}

}  // namespace tabia
