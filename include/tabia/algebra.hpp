// Groups, polynomials and the other algebra of boards.
#pragma once

#include <tabia/algebra/burnside.hpp>
