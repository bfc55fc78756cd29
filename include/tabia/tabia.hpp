// The whole library, but for the optional back ends.
#pragma once

#include <tabia/algebra.hpp>
#include <tabia/board.hpp>
#include <tabia/core.hpp>
#include <tabia/domination.hpp>
#include <tabia/engine.hpp>
#include <tabia/formula.hpp>
#include <tabia/graph.hpp>
#include <tabia/io.hpp>
#include <tabia/kinds.hpp>
#include <tabia/kriegspiel.hpp>
#include <tabia/moves.hpp>
#include <tabia/piece.hpp>
#include <tabia/placement.hpp>
#include <tabia/pursuit.hpp>
#include <tabia/quantum.hpp>
#include <tabia/queens.hpp>
#include <tabia/rows.hpp>
#include <tabia/rule.hpp>
#include <tabia/sets.hpp>
#include <tabia/tour.hpp>
#include <tabia/walks.hpp>
