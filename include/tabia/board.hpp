// Boards: grids, their edges, walls, holes, names and motions.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/board/any_board.hpp>
#include <tabia/board/board.hpp>
#include <tabia/board/grid.hpp>
#include <tabia/board/hexagonal.hpp>
#include <tabia/board/infinite.hpp>
#include <tabia/board/motion.hpp>
#include <tabia/board/names.hpp>
#include <tabia/board/partial.hpp>
#include <tabia/board/twisted.hpp>

#include <tabia/core/epilogue.hpp>
