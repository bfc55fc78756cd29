// Engel's pieces, which are given by equations. With the piece at the origin, each solution in whole numbers
// x, y >= 0 is a leap of x along one axis and y along another, in all four quadrants. So y = x^2 + 1 leaps
// (0, 1), (1, 2), (2, 5) and so on, for as long as the leaps are no longer than the board's sides.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/piece/equation_value.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace tabia {

class EquationPiece {
public:
    /// Every point is tried, so the two longest sides of a board may have about this product at most.
    static constexpr std::int64_t most_points = 1 << 23;

    /// Such as `y=x^2+1`, or `xy=0 or x^2+y^2=25`. An error gives its position in the text.
    explicit EquationPiece(std::string_view text)
        : text_(detail::trimmed(text)),
          holds_([formula = detail::equations::Parser(text).formula(), evaluator = detail::equations::Evaluator()](
                     int x, int y) mutable { return evaluator.holds(formula, x, y); }) {}

    /// From a test of x and y, which it is given as 64-bit integers.
    template <std::predicate<std::int64_t, std::int64_t> Test>
    explicit EquationPiece(Test holds) : holds_(std::move(holds)) {}

    /// From y as a function of x.
    template <std::invocable<std::int64_t> Function>
        requires std::integral<std::invoke_result_t<Function, std::int64_t>>
    explicit EquationPiece(Function y_of)
        : holds_([y_of = std::move(y_of)](std::int64_t x, std::int64_t y) { return std::cmp_equal(y_of(x), y); }) {}

    /// Empty if the piece came from a function.
    const std::string& text() const { return text_; }

    /// The solutions (x, y) up to these bounds, in order, without the origin.
    std::vector<Step> solutions(int most_x, int most_y) const {
        if ((std::int64_t{most_x} + 1) * (std::int64_t{most_y} + 1) > most_points)
            detail::fail<TooLarge>("an equation is solved at ", most_points, " points at most, and not for x up to ",
                                   most_x, " and y up to ", most_y);
        const auto holds = holds_;  // An evaluator counts its work, so each call has its own.
        std::vector<Step> points;
        for (int x = 0; x <= most_x; ++x)
            for (int y = x == 0 ? 1 : 0; y <= most_y; ++y)
                if (holds(x, y)) {
                    if (points.size() == most_solutions)
                        detail::fail<TooLarge>("the equation has more than ", most_solutions,
                                               " solutions on this board");
                    points.push_back({x, y});
                }
        return points;
    }

    std::vector<Move> moves(const Shape& shape) const {
        std::vector<int> sides(shape.begin(), shape.end());
        sides.push_back(0);  // On a line, the other length must be 0.
        std::ranges::sort(sides, std::greater());
        std::vector<Step> points = solutions(sides[0], sides[1]);
        if (sides[0] != sides[1]) std::ranges::copy(solutions(sides[1], sides[0]), std::back_inserter(points));
        std::vector<Move> all;
        for (const Step& point : points)
            detail::add_moves({.move = {point[0] * std::int64_t{point[1]} == 0 ? Step{point[0] + point[1]} : point}},
                              shape.dimensions(), all);
        std::erase_if(all, [&](const Move& move) {
            return !std::ranges::equal(move.step, shape, [](int length, int side) { return std::abs(length) <= side; });
        });
        return all;
    }

    static std::vector<Move> hexagonal_moves(const Shape& /*shape*/) {
        detail::fail<Unsupported>("the x and y of an equation have no meaning on hexagonal cells");
    }

private:
    static constexpr std::size_t most_solutions = 100'000;

    std::string text_;
    std::function<bool(int, int)> holds_;
};

/// `equation("y=x^2+1")`, `equation([](auto x) { return x * x + 1; })` or
/// `equation([](auto x, auto y) { return x * x + y * y == 25; })`.
template <class Definition>
    requires std::constructible_from<EquationPiece, Definition>
EquationPiece equation(Definition definition) {
    return EquationPiece(std::move(definition));
}

}  // namespace tabia
