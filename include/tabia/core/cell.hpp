// Cells, steps between them, and the shape of a board: three kinds of short integer vector.
// Coordinates count from 0, the row first, and row 0 is the top.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <initializer_list>
#include <ostream>
#include <tabia/core/error.hpp>
#include <vector>

namespace tabia {

inline constexpr int most_dimensions = 8;

namespace detail {

template <char Separator>
class Coordinates {
public:
    constexpr Coordinates() = default;
    constexpr Coordinates(std::initializer_list<int> values) {
        for (const int value : values) push_back(value);
    }
    static constexpr Coordinates zero(int dimensions) {
        Coordinates origin;
        while (origin.dimensions_ < dimensions) origin.push_back(0);
        return origin;
    }

    constexpr void push_back(int value) {
        if (dimensions_ == most_dimensions) fail<TooLarge>("more than ", most_dimensions, " dimensions");
        (*this)[dimensions_++] = value;
    }

    constexpr int dimensions() const { return dimensions_; }
    constexpr int operator[](int axis) const { return values_[static_cast<std::size_t>(axis)]; }
    constexpr int& operator[](int axis) { return values_[static_cast<std::size_t>(axis)]; }
    constexpr const int* begin() const { return values_.data(); }
    constexpr const int* end() const { return begin() + dimensions_; }
    constexpr int* begin() { return values_.data(); }
    constexpr int* end() { return begin() + dimensions_; }

    friend constexpr auto operator<=>(const Coordinates&, const Coordinates&) = default;

    friend std::ostream& operator<<(std::ostream& out, const Coordinates& coordinates) {
        for (int axis = 0; axis < coordinates.dimensions(); ++axis)
            (axis == 0 ? out : out << Separator) << coordinates[axis];
        return out;
    }

private:
    std::array<int, most_dimensions> values_{};
    int dimensions_ = 0;
};

}  // namespace detail

using Cell = detail::Coordinates<':'>;   ///< Prints as `4:3`.
using Step = detail::Coordinates<','>;   ///< Prints as `1,2`.
using Shape = detail::Coordinates<'x'>;  ///< The sides of a box. Prints as `8x8`.

/// Where pieces stand.
using Cells = std::vector<Cell>;

namespace detail {

constexpr Cell operator+(Cell cell, const Step& step) {
    for (int axis = 0; axis < cell.dimensions(); ++axis) cell[axis] += step[axis];
    return cell;
}

constexpr Step operator-(Step step) {
    for (int& length : step) length = -length;
    return step;
}

}  // namespace detail
}  // namespace tabia
