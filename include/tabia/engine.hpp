// What knows nothing of chess: jobs, threads, checkpoints and vector lanes.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/engine/cnf.hpp>
#include <tabia/engine/estimate.hpp>

#ifndef TABIA_COMPILED
#include <tabia/engine/checkpoint.hpp>
#include <tabia/engine/draws.hpp>
#include <tabia/engine/lanes.hpp>
#include <tabia/engine/semirings.hpp>
#include <tabia/engine/splits.hpp>
#include <tabia/engine/sweep.hpp>
#include <tabia/engine/tally.hpp>
#include <tabia/engine/whole_file.hpp>
#endif

#include <tabia/core/epilogue.hpp>
