// Reading boards and graphs, and drawing figures.
#pragma once

#include <tabia/io/figure.hpp>
#include <tabia/io/lines.hpp>
#include <tabia/io/read_graph.hpp>
#include <tabia/io/text.hpp>
