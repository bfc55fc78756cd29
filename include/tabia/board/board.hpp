// What a board is. Its cells lie in a box, it says what each is made of, and it takes steps. A step
// returns the next direction as well as the next cell, which covers wrapping and reflection.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <tabia/core/cell.hpp>

namespace tabia {

enum class Terrain {
    free,
    wall,  ///< Cannot be stood on, and stops riders. Leapers jump it.
    hole   ///< Cannot be stood on, and stops nothing.
};

/// A rider on its way.
struct Heading {
    Cell cell;
    Step step;
};

/// `step` gives nothing when the step leaves the board. It may give a cell outside the box, which
/// then acts as a hole. A board may also have `motions()`: all its symmetries, as a range of
/// functions from `Cell` to `Cell`. Without it, those of the box are tried. If its `is_hexagonal()` is true, pieces
/// move on it as on a `HexBoard`.
template <class B>
concept Board = std::copy_constructible<B> && requires(const B& board, const Cell& cell, const Step& step) {
    { board.shape() } -> std::convertible_to<Shape>;
    { board.terrain(cell) } -> std::same_as<Terrain>;
    { board.step(cell, step) } -> std::same_as<std::optional<Heading>>;
};

/// `corner` is the colour of the cells whose coordinates have an even sum.
enum class Colour { corner, other };

constexpr Colour colour_of(const Cell& cell) {
    int parity = 0;
    for (const int coordinate : cell) parity ^= coordinate & 1;
    return parity == 0 ? Colour::corner : Colour::other;
}

namespace detail {

constexpr bool contains(const Shape& shape, const Cell& cell) {
    if (cell.dimensions() != shape.dimensions()) return false;
    for (int axis = 0; axis < shape.dimensions(); ++axis)
        if (cell[axis] < 0 || cell[axis] >= shape[axis]) return false;
    return true;
}

constexpr std::uint64_t volume(const Shape& shape) {
    constexpr std::uint64_t most_cells = std::uint64_t{1} << 62;
    std::uint64_t cells = 1;
    for (const int side : shape) {
        if (side < 0) fail("a ", shape, " board: no side may be negative");
        if (side > 0 && cells > most_cells / static_cast<std::uint64_t>(side))
            fail<TooLarge>("a ", shape, " board has more than 2^62 cells");
        cells *= static_cast<std::uint64_t>(side);
    }
    return cells;
}

/// Cells are numbered in reading order: the last coordinate changes fastest.
constexpr std::uint64_t index_of(const Shape& shape, const Cell& cell) {
    std::uint64_t index = 0;
    for (int axis = 0; axis < shape.dimensions(); ++axis)
        index = index * static_cast<std::uint64_t>(shape[axis]) + static_cast<std::uint64_t>(cell[axis]);
    return index;
}

constexpr Cell cell_at(const Shape& shape, std::uint64_t index) {
    Cell cell = Cell::zero(shape.dimensions());
    for (int axis = shape.dimensions() - 1; axis >= 0; --axis) {
        const auto side = static_cast<std::uint64_t>(shape[axis]);
        cell[axis] = static_cast<int>(index % side);
        index /= side;
    }
    return cell;
}

template <class Visit>
constexpr void for_each_cell(const Shape& shape, Visit visit) {
    for (std::uint64_t index = 0, cells = volume(shape); index < cells; ++index) visit(cell_at(shape, index));
}

template <Board B>
constexpr bool is_hexagonal(const B& board) {
    if constexpr (requires { board.is_hexagonal(); })
        return board.is_hexagonal();
    else
        return false;
}

template <Board B>
constexpr bool is_free(const B& board, const Cell& cell) {
    return contains(board.shape(), cell) && board.terrain(cell) == Terrain::free;
}

}  // namespace detail
}  // namespace tabia
