// The symmetry group of a move graph: those rigid motions of the board that keep its walls, its holes
// and the moves. It is computed, since eight is wrong for oblongs, tori, walls and the semiqueen.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <set>
#include <tabia/graph/move_graph.hpp>
#include <utility>
#include <vector>

namespace tabia {

/// Entry i is the image of i. As a placement, it is the column of the piece in row i.
using Permutation = std::vector<std::uint32_t>;

/// All the elements of a group, sorted, so that the identity is the first.
using PermutationGroup = std::vector<Permutation>;

namespace detail {

inline Permutation identity_permutation(std::size_t size) {
    Permutation identity(size);
    std::iota(identity.begin(), identity.end(), 0U);
    return identity;
}

/// What a motion does to the vertices, if it is a symmetry.
inline std::optional<Permutation> as_symmetry(const MoveGraph& graph, const CellMap& motion, const Budget& budget) {
    Pulse pulse(budget, 1 << 16);
    const AnyBoard& board = origin_of(graph)->board;
    Permutation image;
    image.reserve(graph.size());
    for (std::uint64_t index = 0, cells = volume(board.shape()); index < cells; ++index) {
        pulse();
        const Cell cell = cell_at(board.shape(), index);
        const Cell moved = motion(cell);
        const Terrain terrain = board.terrain(cell);
        // A board that does not fill its box may carry the unused corners out of it.
        if (contains(board.shape(), moved) ? board.terrain(moved) != terrain : terrain == Terrain::free)
            return std::nullopt;
        if (terrain == Terrain::free) image.push_back(*graph.vertex(moved));
    }
    std::vector<Vertex> attacked_from(graph.size(), static_cast<Vertex>(graph.size()));
    for (Vertex from = 0; from < graph.size(); ++from) {
        pulse(std::ssize(graph.targets(from)) + 1);
        for (const Vertex to : graph.targets(image[from])) attacked_from[to] = from;
        for (const Vertex to : graph.targets(from))
            if (attacked_from[image[to]] != from) return std::nullopt;
    }
    return image;
}

/// The named symmetries as permutations of the vertices. Throws unless board and piece have them.
inline std::vector<Permutation> named_symmetries(const MoveGraph& graph, const std::vector<Symmetry>& named,
                                                 const Budget& budget) {
    std::vector<Permutation> images;
    for (const Symmetry symmetry : named) {
        if (origin_of(graph) == nullptr) fail("a graph without a board has no ", name(symmetry), " symmetry");
        auto image = as_symmetry(graph, named_motion(origin_of(graph)->board, symmetry), budget);
        if (!image) fail("this board and piece have no ", name(symmetry), " symmetry");
        images.push_back(*std::move(image));
    }
    return images;
}

inline double bytes_of_group(std::size_t order, std::size_t points) {
    return static_cast<double>(order * (sizeof(Permutation) + points * sizeof(Permutation::value_type)));
}

inline Charge charge_for(const PermutationGroup& group, const Budget& budget) {
    return {budget, group.empty() ? 0 : bytes_of_group(group.size(), group.front().size())};
}

inline void require_group_fits(std::size_t order, std::size_t points, const Budget& budget) {
    constexpr std::size_t most_entries = 1 << 26;
    budget.check();
    budget.require_memory(bytes_of_group(order, points));
    if (order * points > most_entries)
        fail<TooLarge>("the symmetry group is too large to list: its order times the cells passes ", most_entries);
}

inline PermutationGroup generated_group(const std::vector<Permutation>& generators, std::size_t points,
                                        const Budget& budget) {
    std::set<Permutation> elements{identity_permutation(points)};
    for (std::vector<const Permutation*> waiting{&*elements.begin()}; !waiting.empty();) {
        const Permutation& element = *waiting.back();
        waiting.pop_back();
        for (Permutation product : generators) {
            for (std::uint32_t& image : product) image = element[image];
            if (const auto [added, is_new] = elements.insert(std::move(product)); is_new) waiting.push_back(&*added);
        }
        require_group_fits(elements.size(), points, budget);
    }
    return {elements.begin(), elements.end()};
}

inline PermutationGroup symmetries(const MoveGraph& graph, const Budget& budget) {
    if (origin_of(graph) == nullptr) return generated_group(generators_of(graph), graph.size(), budget);
    PermutationGroup group{identity_permutation(graph.size())};
    origin_of(graph)->board.for_each_motion([&](const CellMap& motion) {
        if (auto image = as_symmetry(graph, motion, budget)) group.push_back(*std::move(image));
        require_group_fits(group.size(), graph.size(), budget);
    });
    std::ranges::sort(group);
    group.erase(std::unique(group.begin(), group.end()), group.end());
    return group;
}

/// The subgroup that maps a set of vertices to itself.
inline PermutationGroup stabilizer(PermutationGroup group, const std::vector<Vertex>& set) {
    std::vector<bool> inside(group.front().size());
    for (const Vertex vertex : set) inside[vertex] = true;
    std::erase_if(group, [&](const Permutation& image) {
        return std::ranges::any_of(set, [&](Vertex vertex) { return !inside[image[vertex]]; });
    });
    return group;
}

}  // namespace detail

/// A graph that came from Boost has no rigid motions, and gets the identity alone, unless `with_automorphisms` gave it
/// more.
inline PermutationGroup symmetry_group(const MoveGraph& graph) {
    return detail::within_memory("the group",
                                 [&](const detail::Budget& budget) { return detail::symmetries(graph, budget); });
}

}  // namespace tabia
