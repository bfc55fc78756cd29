// Non-attacking pieces, and walls placed by search.
#pragma once

#include <tabia/placement/encoding.hpp>
#include <tabia/placement/independent.hpp>
#include <tabia/placement/matching.hpp>
#include <tabia/placement/piece_sets.hpp>
#include <tabia/placement/placements.hpp>
#include <tabia/placement/rows.hpp>
#include <tabia/placement/selection.hpp>
#include <tabia/placement/selection_solver.hpp>
#include <tabia/placement/set_solver.hpp>
#include <tabia/placement/solver.hpp>
#include <tabia/placement/sweep.hpp>
#include <tabia/placement/tree_search.hpp>
#include <tabia/placement/wall_sets.hpp>
#include <tabia/placement/wall_solver.hpp>
#include <tabia/placement/wall_sweep.hpp>
#include <tabia/placement/walled_placements.hpp>
