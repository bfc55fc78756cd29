// An undirected graph in which one cycle is sought. Questions about tours, and counts of paths and cycles, are reduced
// to this.
#pragma once

#include <limits>
#include <tabia/graph/symmetry.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

inline constexpr Vertex nowhere = std::numeric_limits<Vertex>::max();

struct Circuit {
    AdjacencyLists neighbours{};
    std::vector<std::pair<Vertex, Vertex>> required{};
    std::vector<Permutation> symmetries{};  ///< Each must map the cycle's edges to themselves.
    Vertex optional = 0;                    ///< The cycle may miss the vertices below this. Only the sweep allows any.

    Vertex size() const { return static_cast<Vertex>(neighbours.size()); }
};

}  // namespace tabia::detail::touring
