// Dominating sets and unattacked cells.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/domination/bishops.hpp>
#include <tabia/domination/dominating_sets.hpp>
#include <tabia/domination/unattacked.hpp>

#ifndef TABIA_COMPILED
#include <tabia/domination/entries.hpp>
#include <tabia/placement/export_entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
