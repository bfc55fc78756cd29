// A board with the rays of several pieces on it. A move graph will not do for a game, because
// there the pieces block one another, and so the order of the cells along a ray matters.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <tabia/board/any_board.hpp>
#include <tabia/board/names.hpp>
#include <tabia/graph/symmetry.hpp>
#include <vector>

namespace tabia::detail::chase {

using Ray = std::vector<Vertex>;
/// For each vertex, a ray for each move of the piece, empty ones too.
using Rays = std::vector<std::vector<Ray>>;

struct Field {
    Field(AnyBoard any_board, const std::vector<std::vector<Move>>& pieces, std::size_t most_cells)
        : board(std::move(any_board)) {
        const auto refuse = [&] { fail<TooLarge>("this game takes at most ", most_cells, " free cells"); };
        if (volume(shape()) > most_graph_cells) refuse();
        for_each_cell(shape(), [&](const Cell& cell) {
            if (board.terrain(cell) == Terrain::free) cells.push_back(cell);
            if (size() > most_cells) refuse();
        });
        constexpr std::size_t most_rays = 1 << 22;
        for (const std::vector<Move>& moves : pieces) {
            if (moves.size() * size() > most_rays) fail<TooLarge>("a piece has more than ", most_rays, " rays here");
            Rays& piece = rays.emplace_back(size());
            for (Vertex from = 0; from < size(); ++from)
                for (const Move& move : moves) {
                    Ray& ray = piece[from].emplace_back();
                    follow(board, cells[from], move, [&](const Cell& cell) {
                        ray.push_back(vertex(cell));
                        return true;
                    });
                }
        }
    }

    const Shape& shape() const { return board.shape(); }
    std::size_t size() const { return cells.size(); }
    bool has(const Cell& cell) const { return std::ranges::binary_search(cells, cell); }
    Vertex vertex(const Cell& cell) const {
        const auto found = std::ranges::lower_bound(cells, cell);
        if (found == cells.end() || *found != cell) fail(cell_name(shape(), cell), " is not a free cell of the board");
        return static_cast<Vertex>(found - cells.begin());
    }

    AnyBoard board;
    Cells cells;  ///< By vertex, in reading order.
    std::vector<Rays> rays;
};

/// Each piece leaps to just those other cells that it did not reach on the empty board.
inline Field complemented(Field field) {
    for (Rays& piece : field.rays)
        for (Vertex from = 0; from < field.size(); ++from) {
            std::vector<Ray> leaps;
            for (Vertex to = 0; to < field.size(); ++to) leaps.push_back(to == from ? Ray{} : Ray{to});
            for (const Ray& ray : piece[from])
                for (const Vertex to : ray) leaps[to].clear();
            piece[from] = std::move(leaps);
        }
    return field;
}

inline bool keeps_rays(const Field& field, const Permutation& image) {
    for (const Rays& piece : field.rays)
        for (Vertex from = 0; from < field.size(); ++from) {
            // A complement has a ray for nearly every cell, so they are sorted for the look-up.
            std::vector<Ray> there = piece[image[from]];
            std::ranges::sort(there);
            for (Ray ray : piece[from]) {
                for (Vertex& vertex : ray) vertex = image[vertex];
                if (!ray.empty() && !std::ranges::binary_search(there, ray)) return false;
            }
        }
    return true;
}

/// Tables pay for each symmetry at every look-up, so they use no group larger than the cube's.
inline constexpr std::size_t most_symmetries = 48;

/// A group of motions that keep every piece's rays, the identity first.
inline PermutationGroup ray_symmetries(const Field& field, const Budget& budget) {
    PermutationGroup group{identity_permutation(field.size())};
    field.board.for_each_motion([&](const CellMap& motion) {
        budget.check();
        Permutation image;
        for (const Cell& cell : field.cells) {
            if (!field.has(motion(cell))) return;
            image.push_back(field.vertex(motion(cell)));
        }
        group.push_back(std::move(image));
    });
    std::ranges::sort(group);
    group.erase(std::unique(group.begin(), group.end()), group.end());
    for (Vertex fixed = 0; group.size() > most_symmetries; ++fixed) group = stabilizer(std::move(group), {fixed});
    std::erase_if(group, [&](const Permutation& image) { return !keeps_rays(field, image); });
    return group;
}

/// The connected components, when each arc that `for_each_arc(visit)` shows is taken both ways.
template <class Arcs>
std::vector<std::vector<Vertex>> components(std::size_t vertices, Arcs for_each_arc) {
    Permutation leader = identity_permutation(vertices);
    const auto root = [&](Vertex vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    };
    for_each_arc([&](Vertex from, Vertex to) {
        const Vertex joined = root(to);
        leader[root(from)] = joined;
    });
    std::vector<std::vector<Vertex>> parts(vertices);
    for (Vertex vertex = 0; vertex < vertices; ++vertex) parts[root(vertex)].push_back(vertex);
    std::erase_if(parts, [](const auto& part) { return part.empty(); });
    return parts;
}

}  // namespace tabia::detail::chase
