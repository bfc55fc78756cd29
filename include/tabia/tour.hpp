// Tours of any piece on any board: built, found, proved impossible and counted.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/moves.hpp>
#include <tabia/tour/infinite.hpp>
#include <tabia/tour/obstacle.hpp>
#include <tabia/tour/problem.hpp>
#include <tabia/tour/tour.hpp>
#include <tabia/tour/verbs.hpp>
#include <tabia/tour/verify.hpp>

#ifndef TABIA_COMPILED
#include <tabia/tour/count.hpp>
#include <tabia/tour/find.hpp>
#include <tabia/tour/find_infinite.hpp>
#include <tabia/tour/statistics.hpp>
#endif

#include <tabia/core/epilogue.hpp>
