// Engel's Quantum Chess: its rules and variants, games as text, and an opponent.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/quantum/alpha_beta.hpp>
#include <tabia/quantum/game.hpp>
#include <tabia/quantum/position.hpp>
#include <tabia/quantum/record.hpp>
#include <tabia/quantum/rules.hpp>
#include <tabia/quantum/variant.hpp>

#ifndef TABIA_COMPILED
#include <tabia/quantum/opponent.hpp>
#include <tabia/quantum/perft.hpp>
#endif

#include <tabia/core/epilogue.hpp>
