// The engines for tours, paths, cycles, sets of edges, walks and distances. Build this file with -DTABIA_COMPILED.
#include <tabia/core/prologue.hpp>

#include <tabia/moves/entries.hpp>
#include <tabia/tour/count.hpp>
#include <tabia/tour/find.hpp>
#include <tabia/tour/find_infinite.hpp>
#include <tabia/walks/entries.hpp>
