// The search for one piece in each row and column.
#pragma once

#include <tabia/rows/batches.hpp>
#include <tabia/rows/job.hpp>
#include <tabia/rows/join.hpp>
#include <tabia/rows/plan.hpp>
#include <tabia/rows/problem.hpp>
#include <tabia/rows/search.hpp>
#include <tabia/rows/seeds.hpp>
#include <tabia/rows/states.hpp>
#include <tabia/rows/warp_join.hpp>
