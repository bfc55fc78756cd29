// Non-attacking pieces, and walls placed by search.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/placement/placements.hpp>
#include <tabia/placement/walled_placements.hpp>
#include <tabia/sets.hpp>

#ifndef TABIA_COMPILED
#include <tabia/placement/wall_entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
