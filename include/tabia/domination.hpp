// Dominating sets and unattacked cells.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/algebra/dominating_bishops.hpp>
#include <tabia/domination/dominating_sets.hpp>
#include <tabia/domination/unattacked.hpp>
#include <tabia/sets.hpp>

#ifndef TABIA_COMPILED
#include <tabia/domination/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
