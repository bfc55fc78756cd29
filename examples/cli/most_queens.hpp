#pragma once

#include "command.hpp"

namespace tabia::cli {

/// Defined beside `place`, so that the placement solvers are compiled once.
Optimum<Cells> most_queens(const PartialBoard<Grid>& board, const Cells& given, const Control& control);

}  // namespace tabia::cli
