// Move graphs, their Boost.Graph model and their symmetries.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/graph/arena.hpp>
#include <tabia/graph/blossom.hpp>
#include <tabia/graph/boost.hpp>
#include <tabia/graph/complement.hpp>
#include <tabia/graph/ground.hpp>
#include <tabia/graph/lines.hpp>
#include <tabia/graph/matching.hpp>
#include <tabia/graph/move_graph.hpp>
#include <tabia/graph/orbits.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/graph/rays.hpp>
#include <tabia/graph/symmetry.hpp>

#include <tabia/core/epilogue.hpp>
