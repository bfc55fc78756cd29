// Kriegspiel against a lone king.
#pragma once

#include <tabia/kriegspiel/analysis.hpp>
#include <tabia/kriegspiel/antichains.hpp>
#include <tabia/kriegspiel/any_size.hpp>
#include <tabia/kriegspiel/games.hpp>
#include <tabia/kriegspiel/manoeuvres.hpp>
#include <tabia/kriegspiel/opening.hpp>
#include <tabia/kriegspiel/pen.hpp>
#include <tabia/kriegspiel/placements.hpp>
#include <tabia/kriegspiel/position.hpp>
#include <tabia/kriegspiel/referee.hpp>
#include <tabia/kriegspiel/solve.hpp>
#include <tabia/kriegspiel/squares.hpp>
#include <tabia/kriegspiel/strategy.hpp>
#include <tabia/kriegspiel/variations.hpp>
