// Dominating sets and unattacked cells.
#pragma once

#include <tabia/domination/bishops.hpp>
#include <tabia/domination/covering.hpp>
#include <tabia/domination/dominating_sets.hpp>
#include <tabia/domination/local_search.hpp>
#include <tabia/domination/solver.hpp>
#include <tabia/domination/unattacked.hpp>
#include <tabia/domination/weights.hpp>
