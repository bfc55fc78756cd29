// Tours of any piece on any board: built, found, proved impossible and counted.
#pragma once

#include <tabia/tour/circuit.hpp>
#include <tabia/tour/construction.hpp>
#include <tabia/tour/count.hpp>
#include <tabia/tour/cuts.hpp>
#include <tabia/tour/find.hpp>
#include <tabia/tour/frontier.hpp>
#include <tabia/tour/hamilton.hpp>
#include <tabia/tour/infinite.hpp>
#include <tabia/tour/merging.hpp>
#include <tabia/tour/obstacle.hpp>
#include <tabia/tour/patch.hpp>
#include <tabia/tour/problem.hpp>
#include <tabia/tour/routes.hpp>
#include <tabia/tour/schedule.hpp>
#include <tabia/tour/search.hpp>
#include <tabia/tour/subsets.hpp>
#include <tabia/tour/theorems.hpp>
#include <tabia/tour/tiling.hpp>
#include <tabia/tour/tour.hpp>
#include <tabia/tour/verify.hpp>
