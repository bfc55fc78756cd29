// What a piece is: given the shape of a board, it lists its moves.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdlib>
#include <functional>
#include <limits>
#include <ranges>
#include <tabia/core/cell.hpp>
#include <tabia/core/error.hpp>
#include <utility>
#include <vector>

namespace tabia {

inline constexpr int unlimited = std::numeric_limits<int>::max();
inline constexpr int longest_step = 1'000'000;

/// A step that may be taken up to `range` times in a line: once by a leaper, `unlimited` times by a rider.
struct Move {
    Step step;
    int range = 1;

    friend constexpr auto operator<=>(const Move&, const Move&) = default;
};

/// A piece may also have `hexagonal_moves(shape)`. Without it, its steps are the same on hexagonal cells.
template <class P>
concept Piece = std::copy_constructible<P> && requires(const P& piece, const Shape& shape) {
    { *std::ranges::begin(std::declval<decltype(piece.moves(shape))&>()) } -> std::convertible_to<Move>;
};

namespace detail {

struct ListedMoves {
    std::vector<Move> list;

    const std::vector<Move>& moves(const Shape& /*shape*/) const { return list; }
};

/// The moves, checked and sorted, with each step once at its longest range. Equal pieces give equal lists.
template <Piece P>
std::vector<Move> moves_of(const P& piece, const Shape& shape, bool on_hexagons = false) {
    if constexpr (requires { piece.hexagonal_moves(shape); })
        if (on_hexagons) return moves_of(ListedMoves{piece.hexagonal_moves(shape)}, shape);
    std::vector<Move> moves;
    for (const Move move : piece.moves(shape)) {
        if (move.step.dimensions() != shape.dimensions())
            fail("the step ", move.step, " does not have the ", shape.dimensions(), " dimensions of the board");
        if (move.range < 1) fail("the step ", move.step, " has a range of ", move.range, ": the least is 1");
        for (const int length : move.step)
            if (length < -longest_step || length > longest_step)
                fail<TooLarge>("the step ", move.step, " is longer than ", longest_step);
        if (move.step != Step::zero(shape.dimensions())) moves.push_back(move);
    }
    std::ranges::sort(
        moves, [](const Move& a, const Move& b) { return a.step != b.step ? a.step < b.step : a.range > b.range; });
    moves.erase(std::ranges::unique(moves, {}, &Move::step).begin(), moves.end());
    return moves;
}

}  // namespace detail

/// Any piece behind one type.
class AnyPiece {
public:
    template <class P>
        requires(!std::same_as<P, AnyPiece> && Piece<P>)
    AnyPiece(P piece)
        : parts_{[piece = std::move(piece)](const Shape& shape, bool on_hexagons) {
              return detail::moves_of(piece, shape, on_hexagons);
          }} {}

    std::vector<Move> moves(const Shape& shape) const { return moves_on(shape, false); }
    std::vector<Move> hexagonal_moves(const Shape& shape) const { return moves_on(shape, true); }

    /// The compound that moves as either.
    friend AnyPiece operator|(AnyPiece left, const AnyPiece& right) {
        left.parts_.insert(left.parts_.end(), right.parts_.begin(), right.parts_.end());
        return left;
    }

private:
    std::vector<Move> moves_on(const Shape& shape, bool on_hexagons) const {
        std::vector<Move> all;
        for (const auto& part : parts_) std::ranges::copy(part(shape, on_hexagons), std::back_inserter(all));
        return all;
    }

    std::vector<std::function<std::vector<Move>(const Shape&, bool)>> parts_;
};

}  // namespace tabia
