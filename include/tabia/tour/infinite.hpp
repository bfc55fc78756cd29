// Knight's tours of infinite boards (Zhao 3.3.4, after Eggleton and Eid). A one-way tour has a step for each
// natural number, and a two-way tour one for each integer. Every case is either built or proved impossible.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <ranges>
#include <string>
#include <tabia/board/infinite.hpp>
#include <tabia/core/control.hpp>
#include <tabia/core/result.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <utility>

namespace tabia {
namespace detail::touring {

using Route = std::function<Cell(std::int64_t)>;

inline constexpr int tile_side = 6;
inline constexpr int longest_strip_tile = 12;

}  // namespace detail::touring

class InfiniteTour {
public:
    /// Steps go so far in each direction, which keeps every coordinate within an `int`.
    static constexpr std::int64_t most_steps = 1'000'000'000;

    InfiniteTour(InfiniteBoard board, bool two_way, detail::touring::Route route)
        : board_(board), two_way_(two_way), route_(std::move(route)) {}

    const InfiniteBoard& board() const { return board_; }
    bool is_two_way() const { return two_way_; }

    /// Where the knight is after so many moves, in constant time. Only a two-way tour has negative steps.
    Cell operator[](std::int64_t step) const {
        if (step < 0 && !two_way_) detail::fail("a one-way tour starts at step 0, and has no step ", step);
        if (step > most_steps || step < -most_steps)
            detail::fail<TooLarge>("step ", step, " of an infinite tour: the most is ", most_steps);
        return route_(step);
    }
    /// Steps 0, 1, 2, ... as a lazy range, which has its own copy of the tour.
    auto forward() const {
        return std::views::iota(0) | std::views::transform([tour = *this](int step) { return tour[step]; });
    }
    /// Steps -1, -2, ... of a two-way tour.
    auto backward() const {
        if (!two_way_) detail::fail("a one-way tour has no steps before its start");
        return std::views::iota(1) | std::views::transform([tour = *this](int step) { return tour[-step]; });
    }

    /// Every cell whose column, and off the strips whose row too, is from -`radius` to `radius` is met in fewer
    /// than this many steps from step 0.
    std::int64_t steps_to_fill(int radius) const {
        if (radius < 0 || radius > 100'000'000) detail::fail("a radius goes from 0 to 100000000, not ", radius);
        if (board_.is_strip()) return std::int64_t{board_.rows()} * (radius + 3 * detail::touring::longest_strip_tile);
        const std::int64_t side = 2 * std::int64_t{radius} + 3 * detail::touring::tile_side;
        return side * side;
    }

private:
    InfiniteBoard board_;
    bool two_way_;
    detail::touring::Route route_;
};

struct InfiniteTours {
    using Solution = InfiniteTour;

    InfiniteBoard board;
    bool two_way = false;
};

namespace detail::touring {

template <Piece P>
InfiniteTours infinite_tours(const InfiniteBoard& board, const P& piece, bool two_way) {
    const Shape window{64, 64};
    if (moves_of(piece, window) != moves_of(knight, window))
        fail<Unsupported>("infinite boards are toured by the knight alone");
    return {board, two_way};
}

}  // namespace detail::touring

/// The piece must move as the knight does.
template <Piece P>
InfiniteTours one_way_tours(const InfiniteBoard& board, const P& piece) {
    return detail::touring::infinite_tours(board, piece, false);
}
template <Piece P>
InfiniteTours two_way_tours(const InfiniteBoard& board, const P& piece) {
    return detail::touring::infinite_tours(board, piece, true);
}

TABIA_ENTRY Result<InfiniteTour> find(const InfiniteTours& problem, const Control& control = {});

/// Checks a stretch of an infinite tour: that it keeps to the board, moves as a knight and repeats no cell.
inline Verdict verify(const InfiniteTours& problem, Cells stretch) {
    for (std::size_t at = 0; at < stretch.size(); ++at) {
        if (!problem.board.contains(stretch[at])) return detail::faulty(stretch[at], " is off the board");
        const auto moved = [&](int axis) { return std::abs(std::int64_t{stretch[at][axis]} - stretch[at - 1][axis]); };
        if (at > 0 && (moved(0) > 2 || moved(0) * moved(1) != 2))
            return detail::faulty("there is no move from ", stretch[at - 1], " to ", stretch[at]);
    }
    std::ranges::sort(stretch);
    const auto repeat = std::ranges::adjacent_find(stretch);
    return repeat == stretch.end() ? Verdict{} : detail::faulty(*repeat, " is visited twice");
}

}  // namespace tabia
