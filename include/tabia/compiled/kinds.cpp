// The engines for mixtures and colourings. Build this file with -DTABIA_COMPILED.
#include <tabia/core/prologue.hpp>

#include <tabia/kinds/entries.hpp>
