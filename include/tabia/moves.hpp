// Paths, cycles and sets of edges, and their verbs.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/moves/problem.hpp>
#include <tabia/moves/verbs.hpp>
#include <tabia/moves/verify.hpp>

#ifndef TABIA_COMPILED
#include <tabia/moves/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
