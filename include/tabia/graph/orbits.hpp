// The orbits of the vertices, for a search that need only start once in each. A wrapped board has a motion for every
// cell, too many to list, so past the first few only those that join two orbits are tried. The orbits may then be
// those of a subgroup, which costs time and never a solution.
#pragma once

#include <functional>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/graph/symmetry.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct VertexOrbits {
    std::vector<Vertex> least{};         ///< Of each vertex's orbit.
    std::vector<std::uint32_t> sizes{};  ///< Of the orbit, at its least vertex; elsewhere 0.
    PermutationGroup group{};            ///< Empty unless it is small.
};

/// Under the symmetries for which `keeps` is true. They must make a group.
inline VertexOrbits vertex_orbits(const MoveGraph& graph, const std::function<bool(const Permutation&)>& keeps,
                                  const Budget& budget) {
    constexpr std::size_t few = 64;
    VertexOrbits orbits;
    DisjointSets joined(graph.size());
    const auto take = [&](const Permutation& image) {
        if (!keeps(image)) return false;
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) joined.unite(vertex, image[vertex]);
        return true;
    };
    std::ranges::for_each(generators_of(graph), take);
    std::size_t motions = 0;
    std::size_t failures = 0;
    const auto try_motion = [&](const CellMap& motion) {
        if (++motions > few) {
            orbits.group.clear();
            const auto moved = graph.vertex(motion(graph.cell(0)));
            if (failures > few || !moved || joined.root(*moved) == 0) return;
        }
        require_group_fits(1, graph.size(), budget);
        budget.require_memory(bytes_of_group(orbits.group.size() + 2, graph.size()));
        if (auto image = as_symmetry(graph, motion, budget); image && take(*image))
            orbits.group.push_back(*std::move(image));
        else
            ++failures;
    };
    try {
        if (origin_of(graph) != nullptr && graph.size() > 0) origin_of(graph)->board.for_each_motion(try_motion);
    } catch (const TooLarge&) {
        motions = few + 1;
    }
    if (motions > few) orbits.group.clear();
    orbits.sizes.resize(graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        ++orbits.sizes[orbits.least.emplace_back(joined.root(vertex))];
    return orbits;
}

}  // namespace tabia::detail
