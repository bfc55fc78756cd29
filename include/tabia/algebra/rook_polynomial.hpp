// The rook polynomial of any plane board, by the sweep over its lines.
#pragma once

#include <tabia/algebra/polynomial.hpp>
#include <tabia/graph/move_graph.hpp>
#include <tabia/piece/chess_piece.hpp>

namespace tabia {

namespace detail {
TABIA_ENTRY Result<Polynomial> rook_polynomial_of(const BoardAndMoves& rooks, const Control& control);
}

/// Coefficient k counts the ways to place k non-attacking rooks on a plane board, with its walls and holes.
template <Board B>
Result<Polynomial> rook_polynomial(const B& board, const Control& control = {}) {
    return detail::rook_polynomial_of({board, rook}, control);
}

}  // namespace tabia
