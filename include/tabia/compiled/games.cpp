// The engines for moves, tours, walks, formulas and the games. Build this file with -DTABIA_COMPILED.
#include <tabia/core/prologue.hpp>

#include <tabia/formula/entries.hpp>
#include <tabia/kriegspiel/any_size.hpp>
#include <tabia/kriegspiel/solve.hpp>
#include <tabia/moves/entries.hpp>
#include <tabia/pursuit/capture.hpp>
#include <tabia/pursuit/cops.hpp>
#include <tabia/pursuit/mate.hpp>
#include <tabia/quantum/opponent.hpp>
#include <tabia/quantum/perft.hpp>
#include <tabia/tour/count.hpp>
#include <tabia/tour/find.hpp>
#include <tabia/tour/find_infinite.hpp>
#include <tabia/tour/statistics.hpp>
#include <tabia/walks/entries.hpp>
