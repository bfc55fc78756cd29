// Moser's game, cops and robbers, and forced mates.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/pursuit/cops_game.hpp>
#include <tabia/pursuit/ending.hpp>
#include <tabia/pursuit/game.hpp>
#include <tabia/pursuit/mate_table.hpp>
#include <tabia/pursuit/rules.hpp>
#include <tabia/pursuit/table.hpp>
#include <tabia/pursuit/verify.hpp>

#ifndef TABIA_COMPILED
#include <tabia/pursuit/capture.hpp>
#include <tabia/pursuit/cops.hpp>
#include <tabia/pursuit/mate.hpp>
#endif

#include <tabia/core/epilogue.hpp>
