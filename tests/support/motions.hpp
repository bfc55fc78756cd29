// The symmetries of a problem, worked out from the definition and with none of the library's code for groups.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <tabia/graph.hpp>
#include <vector>

namespace tabia::testing {

/// What a map of cells does to the vertices, if it keeps the walls, the holes and the moves.
template <class Map>
std::optional<Permutation> on_vertices(const MoveGraph& graph, Map map) {
    const auto& board = origin_of(graph)->board;
    bool keeps = true;
    detail::for_each_cell(graph.shape(),
                          [&](const Cell& cell) { keeps &= board.terrain(cell) == board.terrain(map(cell)); });
    if (!keeps) return std::nullopt;
    Permutation image;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) image.push_back(*graph.vertex(map(graph.cell(vertex))));
    for (Vertex from = 0; from < graph.size(); ++from)
        for (Vertex to = 0; to < graph.size(); ++to)
            keeps &= graph.attacks(from, to) == graph.attacks(image[from], image[to]);
    return keeps ? std::optional(image) : std::nullopt;
}

inline std::optional<Permutation> named_motion(const MoveGraph& graph, Symmetry symmetry) {
    const Shape shape = graph.shape();
    const bool swaps_axes = symmetry == Symmetry::quarter_turn || symmetry == Symmetry::diagonal;
    if (origin_of(graph) == nullptr || (swaps_axes && shape[0] != shape[1])) return std::nullopt;
    return on_vertices(graph, [&](Cell cell) {
        if (swaps_axes) std::swap(cell[0], cell[1]);
        if (symmetry != Symmetry::diagonal) cell[1] = shape[1] - 1 - cell[1];
        if (symmetry == Symmetry::half_turn) cell[0] = shape[0] - 1 - cell[0];
        return cell;
    });
}

/// Every way to exchange like axes, reverse some, and slide along those that wrap.
inline std::set<Permutation> rigid_motions(const MoveGraph& graph) {
    Permutation identity(graph.size());
    std::iota(identity.begin(), identity.end(), 0U);
    std::set<Permutation> motions{identity};
    if (origin_of(graph) == nullptr) return motions;
    const Grid grid = origin_of(graph)->board.grid()->base();
    const Shape shape = grid.shape();
    std::vector<int> axes(shape.dimensions());
    std::iota(axes.begin(), axes.end(), 0);
    do {
        for (unsigned reversed = 0; reversed < 1U << axes.size(); ++reversed)
            detail::for_each_cell(shape, [&](const Cell& slide) {
                if (grid.edges() == Edges::reflect && (axes[0] != 0 || reversed % 2 == 1)) return;
                for (int axis = 0; axis < shape.dimensions(); ++axis)
                    if (shape[axes[axis]] != shape[axis] || grid.wraps(axes[axis]) != grid.wraps(axis) ||
                        (slide[axis] != 0 && !grid.wraps(axis)))
                        return;
                const auto image = on_vertices(graph, [&](const Cell& cell) {
                    Cell moved = cell;
                    for (int axis = 0; axis < shape.dimensions(); ++axis) {
                        const int place = cell[axes[axis]];
                        moved[axis] = (((reversed >> axis & 1) != 0 ? shape[axis] - 1 - place : place) + slide[axis]) %
                                      shape[axis];
                    }
                    return moved;
                });
                if (image) motions.insert(*image);
            });
    } while (std::ranges::next_permutation(axes).found);
    return motions;
}

inline Permutation composition(const Permutation& outer, Permutation inner) {
    for (Vertex& image : inner) image = outer[image];
    return inner;
}

/// Those that keep each of these sets of cells, and carry the group that the named symmetries make to itself.
inline std::vector<Permutation> motions_keeping(const MoveGraph& graph, const std::vector<Cells>& sets,
                                                const std::vector<Symmetry>& named) {
    const std::set<Permutation> motions = rigid_motions(graph);
    std::set<Permutation> fixing{*motions.begin()};
    for (std::size_t known = 0; std::exchange(known, fixing.size()) < fixing.size();)
        for (const Permutation& element : std::set(fixing))
            for (const Symmetry symmetry : named)
                fixing.insert(composition(named_motion(graph, symmetry).value(), element));
    std::vector<Permutation> kept;
    for (const Permutation& motion : motions) {
        std::set<Permutation> left_coset;
        std::set<Permutation> right_coset;
        for (const Permutation& element : fixing) {
            left_coset.insert(composition(motion, element));
            right_coset.insert(composition(element, motion));
        }
        bool keeps = left_coset == right_coset;
        for (const Cells& cells : sets)
            for (const Cell& cell : cells)
                keeps &= std::ranges::count(cells, graph.cell(motion[*graph.vertex(cell)])) > 0;
        if (keeps) kept.push_back(motion);
    }
    return kept;
}

}  // namespace tabia::testing
