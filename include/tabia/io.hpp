// Reading boards and graphs, and drawing figures.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/io/diagram.hpp>
#include <tabia/io/figure.hpp>
#include <tabia/io/lines.hpp>
#include <tabia/io/picture.hpp>
#include <tabia/io/read_board.hpp>
#include <tabia/io/read_cells.hpp>
#include <tabia/io/read_graph.hpp>
#include <tabia/io/read_grid.hpp>
#include <tabia/io/reading.hpp>
#include <tabia/io/svg.hpp>
#include <tabia/io/text.hpp>
#include <tabia/io/tikz.hpp>
#include <tabia/io/write_graph.hpp>

#include <tabia/core/epilogue.hpp>
