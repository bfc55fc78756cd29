// The search for one piece in each row and column.
#pragma once

#include <tabia/core/prologue.hpp>

#ifndef TABIA_COMPILED
#include <tabia/rows/batches.hpp>
#include <tabia/rows/job.hpp>
#include <tabia/rows/warp_join.hpp>
#endif

#include <tabia/core/epilogue.hpp>
