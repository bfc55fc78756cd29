// Reading boards and graphs, and drawing figures.
#pragma once

#include <tabia/io/figure.hpp>
#include <tabia/io/text.hpp>
