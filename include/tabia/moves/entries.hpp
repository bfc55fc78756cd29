// The methods for sets of moves, in order of price, and the definitions of the verbs.
#pragma once

#include <tabia/method/verbs.hpp>
#include <tabia/moves/onward_paths.hpp>
#include <tabia/moves/route_method.hpp>
#include <tabia/moves/route_sweep.hpp>
#include <tabia/moves/subgraph_methods.hpp>
#include <tabia/moves/verbs.hpp>

namespace tabia::detail {

using MoveSolver = Solver<MoveTask, ForestMethod, BlossomMethod, OnwardPaths, MoveSweepMethod, RouteMethod,
                          SearchMethod<MoveTask>, SatMethod<MoveTask>>;
using MoveVerbs = VerbsBy<MoveSolver, MoveQuestion>;

TABIA_ENTRY Result<Cells> find_moves(const MoveQuestion& question, const Control& control) {
    return MoveVerbs::find(question, control);
}

TABIA_ENTRY Optimum<Cells> optimize_moves(const MoveQuestion& question, const Control& control) {
    return MoveVerbs::optimize(question, control);
}

TABIA_ENTRY Result<Count> count_moves(const MoveQuestion& question, const Control& control) {
    return MoveVerbs::count(question, control);
}

TABIA_ENTRY Result<OrbitCount> count_orbits_of_moves(const MoveQuestion& question, const Control& control) {
    return MoveVerbs::count_orbits(question, control);
}

TABIA_ENTRY Result<Polynomial> count_moves_by_size(const MoveQuestion& question, const Control& control) {
    return MoveVerbs::count_by_size(question, control);
}

TABIA_ENTRY Result<Count> list_moves(const MoveQuestion& question, const std::function<void(const Cells&)>& visit,
                                     const Control& control) {
    return MoveVerbs::for_each(question, visit, control);
}

}  // namespace tabia::detail
