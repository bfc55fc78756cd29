// Groups, polynomials and the other algebra of boards.
#pragma once

#include <tabia/core/prologue.hpp>

#include <tabia/algebra/bishops.hpp>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/dominating_bishops.hpp>
#include <tabia/algebra/incidence.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/algebra/quasigroup.hpp>
#include <tabia/algebra/rook_polynomial.hpp>
#include <tabia/algebra/rooks.hpp>
#include <tabia/algebra/square_group.hpp>
#include <tabia/algebra/stars.hpp>

#ifndef TABIA_COMPILED
#include <tabia/algebra/entries.hpp>
#endif

#include <tabia/core/epilogue.hpp>
