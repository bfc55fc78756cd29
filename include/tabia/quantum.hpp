// Engel's Quantum Chess: its rules and variants, games as text, and an opponent.
#pragma once

#include <tabia/quantum/alpha_beta.hpp>
#include <tabia/quantum/game.hpp>
#include <tabia/quantum/perft.hpp>
#include <tabia/quantum/position.hpp>
#include <tabia/quantum/record.hpp>
#include <tabia/quantum/routes.hpp>
#include <tabia/quantum/rules.hpp>
#include <tabia/quantum/setup.hpp>
#include <tabia/quantum/variant.hpp>
