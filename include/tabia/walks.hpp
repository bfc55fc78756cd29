// Walks, which may repeat cells, and distances.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/walks/distances.hpp>
#include <tabia/walks/walks.hpp>

#ifndef TABIA_COMPILED
#include <tabia/walks/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
