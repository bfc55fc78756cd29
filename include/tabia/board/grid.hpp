// Boxes of one to eight dimensions, with a rule for their edges. A grid is a constexpr value.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <optional>
#include <ostream>
#include <string_view>
#include <tabia/board/board.hpp>
#include <tabia/board/motion.hpp>
#include <tabia/board/partial.hpp>
#include <tabia/core/words.hpp>
#include <vector>

namespace tabia {

enum class Edges {
    flat,
    cylinder,  ///< The last axis wraps.
    torus,     ///< Every axis wraps.
    reflect    ///< Klarner's strip lies along the top, as row -1. Moves bounce off it, and nothing stands there.
};

constexpr std::string_view name(Edges edges) {
    return std::array{"flat", "cylinder", "torus", "reflect"}[static_cast<std::size_t>(edges)];
}

inline constexpr int longest_side = 1'000'000'000;

class Grid {
public:
    constexpr explicit Grid(const Shape& shape, Edges edges = Edges::flat) : shape_(shape), edges_(edges) {
        if (shape.dimensions() == 0) detail::fail("a board needs at least one side");
        for (const int side : shape)
            if (side > longest_side) detail::fail<TooLarge>("a side of ", side, ": the most is ", longest_side);
        detail::volume(shape);
    }

    constexpr Shape shape() const { return shape_; }
    constexpr Edges edges() const { return edges_; }
    constexpr bool wraps(int axis) const {
        return edges_ == Edges::torus || (edges_ == Edges::cylinder && axis == shape_.dimensions() - 1);
    }

    static constexpr Terrain terrain(const Cell& /*cell*/) { return Terrain::free; }

    constexpr std::optional<Heading> step(const Cell& cell, const Step& step) const {
        Heading next{cell + step, step};
        for (int axis = 0; axis < shape_.dimensions(); ++axis) {
            int& place = next.cell[axis];
            const int side = shape_[axis];
            if (place >= 0 && place < side) continue;
            if (wraps(axis)) {
                place = (place % side + side) % side;
            } else if (edges_ == Edges::reflect && axis == 0 && place < 0) {
                if (place == -1) continue;
                place = -2 - place;
                next.step[0] = -step[0];
                if (place >= side) return std::nullopt;
            } else {
                return std::nullopt;
            }
        }
        return next;
    }

    std::vector<Motion> motions() const {
        unsigned wrapped = 0;
        for (int axis = 0; axis < shape_.dimensions(); ++axis) wrapped |= wraps(axis) ? 1U << axis : 0;
        return detail::all_motions(shape_, wrapped, edges_ == Edges::reflect ? 1 : 0);
    }

    [[nodiscard]] PartialBoard<Grid> with_walls(const CellList& cells) const {
        return PartialBoard(*this).with_walls(cells);
    }
    [[nodiscard]] PartialBoard<Grid> with_holes(const CellList& cells) const {
        return PartialBoard(*this).with_holes(cells);
    }
    [[nodiscard]] PartialBoard<Grid> only(Colour colour) const { return PartialBoard(*this).only(colour); }

    friend constexpr bool operator==(const Grid&, const Grid&) = default;

    /// As `parse_grid` reads it.
    friend std::ostream& operator<<(std::ostream& out, const Grid& grid) {
        out << grid.shape_;
        return grid.edges_ == Edges::flat ? out : out << ':' << name(grid.edges_);
    }

private:
    Shape shape_;
    Edges edges_;
};

constexpr Grid square(int side) { return Grid({side, side}); }
constexpr Grid rectangle(int rows, int columns) { return Grid({rows, columns}); }
constexpr Grid box(std::same_as<int> auto... sides) { return Grid({sides...}); }
constexpr Grid cylinder(std::same_as<int> auto... sides) { return Grid({sides...}, Edges::cylinder); }
constexpr Grid torus(std::same_as<int> auto... sides) { return Grid({sides...}, Edges::torus); }
constexpr Grid reflecting(int rows, int columns) { return Grid({rows, columns}, Edges::reflect); }

/// `8`, `5x6` or `6x6x6`, then optionally `:torus`, `:cylinder` or `:reflect`.
inline Grid parse_grid(std::string_view word) {
    const std::string lowered = detail::lower_case(word);
    const auto parts = detail::split(lowered, ':');
    Shape shape;
    for (const std::string_view side : detail::split(parts[0], 'x'))
        shape.push_back(
            detail::whole_number(side, "each side of the board " + detail::in_quotes(word), 0, longest_side));
    if (shape.dimensions() == 1) shape.push_back(shape[0]);
    if (parts.size() == 1) return Grid(shape);
    for (const Edges edges : {Edges::flat, Edges::cylinder, Edges::torus, Edges::reflect})
        if (parts.size() == 2 && parts[1] == name(edges)) return Grid(shape, edges);
    detail::fail("the board ", detail::in_quotes(word),
                 ": after the colon comes one of torus, cylinder, reflect, moebius and klein");
}

}  // namespace tabia
