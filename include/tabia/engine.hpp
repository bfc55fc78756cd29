// What knows nothing of chess: jobs, threads, checkpoints and vector lanes.
#pragma once

#include <tabia/engine/checkpoint.hpp>
#include <tabia/engine/cnf.hpp>
#include <tabia/engine/estimate.hpp>
#include <tabia/engine/job.hpp>
#include <tabia/engine/lanes.hpp>
#include <tabia/engine/semirings.hpp>
#include <tabia/engine/splits.hpp>
#include <tabia/engine/sweep.hpp>
#include <tabia/engine/tally.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/engine/whole_file.hpp>
