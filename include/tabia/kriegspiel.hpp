// Kriegspiel against a lone king.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/kriegspiel/games.hpp>
#include <tabia/kriegspiel/opening.hpp>
#include <tabia/kriegspiel/position.hpp>
#include <tabia/kriegspiel/referee.hpp>
#include <tabia/kriegspiel/strategy.hpp>
#include <tabia/kriegspiel/variations.hpp>
#include <tabia/kriegspiel/verbs.hpp>

#ifndef TABIA_COMPILED
#include <tabia/kriegspiel/any_size.hpp>
#include <tabia/kriegspiel/solve.hpp>
#endif

#include <tabia/core/epilogue.hpp>
