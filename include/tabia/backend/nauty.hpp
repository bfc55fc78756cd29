// The automorphisms of a graph, from McKay and Piperno's nauty. Its header declares global names such as `set` and
// `graph`, so this one is best included in a file of its own.
#pragma once

#include <tabia/core/prologue.hpp>

#include <cstddef>
#include <mutex>
#include <tabia/graph/symmetry.hpp>
#include <utility>
#include <vector>

// A build of nauty for threads uses C's spelling.
#define _Thread_local thread_local
#include <nausparse.h>
#undef _Thread_local

namespace tabia {

/// The same graph, for which "up to symmetry" now means up to all its automorphisms. It must have no board.
inline MoveGraph with_automorphisms(MoveGraph moves) {
    if (origin_of(moves) != nullptr)
        detail::fail<Unsupported>("a board's symmetries are its rigid motions; automorphisms are for a bare graph");
    if (moves.size() == 0) return moves;
    std::vector<std::size_t> starts;
    std::vector<int> degrees;
    std::vector<int> targets;
    for (Vertex vertex = 0; vertex < moves.size(); ++vertex) {
        starts.push_back(targets.size());
        degrees.push_back(static_cast<int>(moves.targets(vertex).size()));
        targets.insert(targets.end(), moves.targets(vertex).begin(), moves.targets(vertex).end());
    }
    sparsegraph lists{};
    lists.nv = static_cast<int>(moves.size());
    lists.nde = lists.elen = targets.size();
    lists.vlen = lists.dlen = moves.size();
    lists.v = starts.data();
    lists.d = degrees.data();
    lists.e = targets.data();

    // nauty reports through a plain function, and its usual build serves one thread at a time.
    static std::mutex mutex;
    static std::vector<Permutation> generators;
    const std::scoped_lock lock(mutex);
    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.digraph = moves.is_symmetric() ? 0 : 1;
    options.userautomproc = [](int, int* images, int*, int, int, int size) {
        generators.emplace_back(images, images + size);
    };
    std::vector<int> labels(moves.size());
    std::vector<int> partition(moves.size());
    std::vector<int> orbits(moves.size());
    statsblk statistics;
    sparsenauty(&lists, labels.data(), partition.data(), orbits.data(), &options, &statistics, nullptr);
    set_generators(moves, std::exchange(generators, {}));
    return moves;
}

}  // namespace tabia

#include <tabia/core/epilogue.hpp>
