// Errors, counts, results and the control of a run.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/core/bits.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/core/cell.hpp>
#include <tabia/core/control.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/core/error.hpp>
#include <tabia/core/frequencies.hpp>
#include <tabia/core/laws.hpp>
#include <tabia/core/random.hpp>
#include <tabia/core/result.hpp>
#include <tabia/core/simd.hpp>
#include <tabia/core/stop.hpp>
#include <tabia/core/strict_double.hpp>
#include <tabia/core/system.hpp>
#include <tabia/core/version.hpp>
#include <tabia/core/words.hpp>

#include <tabia/core/epilogue.hpp>
