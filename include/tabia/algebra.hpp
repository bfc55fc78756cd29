// Groups, polynomials and the other algebra of boards.
#pragma once

#include <tabia/algebra/bishops.hpp>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/incidence.hpp>
#include <tabia/algebra/line_sweep.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/algebra/quasigroup.hpp>
#include <tabia/algebra/rooks.hpp>
#include <tabia/algebra/square_group.hpp>
#include <tabia/algebra/stars.hpp>
