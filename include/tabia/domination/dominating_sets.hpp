// Sets of pieces that occupy or attack every free cell, on any board or graph:
//
//     count_orbits(dominating_sets(square(8), queen).independent().smallest())
//
// Pieces do not block each other. Unless narrowed, the problem is all dominating sets of every size.
#pragma once

#include <algorithm>
#include <tabia/sets/verbs.hpp>

namespace tabia {

class DominatingSets : public detail::RuledSets<DominatingSets> {
public:
    static constexpr auto methods = detail::MethodList::domination;

    explicit DominatingSets(const detail::Arena& arena)
        : RuledSets({arena, {bound(rule::cover(at_least(1)), arena)}}) {}

    /// Only those with as few pieces as will do.
    [[nodiscard]] DominatingSets smallest() const { return with_size(std::nullopt, detail::Measure::fewest); }
    /// No piece attacks another.
    [[nodiscard]] DominatingSets independent() const { return with_rule(rule::attacks(exactly(0))); }
    /// Occupied cells must be attacked too.
    [[nodiscard]] DominatingSets total() const { return with_rule(rule::attacked(at_least(1))); }
    /// The pieces are linked by attacks, in either direction.
    [[nodiscard]] DominatingSets connected() const { return with_rule(rule::connected()); }
};

template <Board B, Piece P>
DominatingSets dominating_sets(const B& board, const P& piece) {
    return DominatingSets({board, piece});
}

template <Graph G>
DominatingSets dominating_sets(const G& graph) {
    return DominatingSets(detail::Arena(move_graph(graph)));
}

namespace detail {

template <class Wanted>
Cells cells_where(const Shape& shape, Wanted wanted) {
    if (volume(shape) > most_graph_cells)
        fail<TooLarge>("a ", shape, " board has more than ", most_graph_cells, " cells");
    Cells cells;
    for_each_cell(shape, [&](const Cell& cell) {
        if (wanted(cell)) cells.push_back(cell);
    });
    return cells;
}

}  // namespace detail

/// The cells whose coordinates are all equal, for `within`.
inline Cells diagonal_of(const Shape& shape) {
    return detail::cells_where(shape,
                               [](const Cell& cell) { return std::ranges::count(cell, cell[0]) == cell.dimensions(); });
}

inline Cells border_of(const Shape& shape) {
    return detail::cells_where(shape, [&](const Cell& cell) {
        return !std::ranges::equal(cell, shape, [](int place, int side) { return place > 0 && place < side - 1; });
    });
}

}  // namespace tabia
