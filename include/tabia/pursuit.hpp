// Moser's game, cops and robbers, and forced mates.
#pragma once

#include <tabia/pursuit/capture.hpp>
#include <tabia/pursuit/combinations.hpp>
#include <tabia/pursuit/cops.hpp>
#include <tabia/pursuit/cops_game.hpp>
#include <tabia/pursuit/ending.hpp>
#include <tabia/pursuit/field.hpp>
#include <tabia/pursuit/game.hpp>
#include <tabia/pursuit/level.hpp>
#include <tabia/pursuit/mate.hpp>
#include <tabia/pursuit/ranking.hpp>
#include <tabia/pursuit/reach.hpp>
#include <tabia/pursuit/retrograde.hpp>
#include <tabia/pursuit/rules.hpp>
#include <tabia/pursuit/shortcuts.hpp>
#include <tabia/pursuit/strides.hpp>
#include <tabia/pursuit/table.hpp>
#include <tabia/pursuit/verify.hpp>
