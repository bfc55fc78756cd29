// Following one move across a board. Graphs are built from this, and so are the verifiers, which
// need no graph and therefore suit boards of any size.
#pragma once

#include <cstdint>
#include <tabia/board/board.hpp>
#include <tabia/piece/piece.hpp>

namespace tabia::detail {

/// Calls `visit` with each free cell that the move reaches from `start`, nearest first, until it
/// returns false. A ride ends at a wall, at the edge, or back at `start`.
template <Board B, class Visit>
void follow(const B& board, const Cell& start, const Move& move, Visit visit) {
    const Shape& shape = board.shape();
    Heading heading{start, move.step};
    // A user's board might lead a rider into a loop that misses `start`: Brent's method notices.
    Heading landmark = heading;
    for (std::int64_t steps = 1; steps <= move.range; ++steps) {
        const auto next = board.step(heading.cell, heading.step);
        if (!next || next->cell == start || (next->cell == landmark.cell && next->step == landmark.step)) return;
        heading = *next;
        if ((steps & (steps - 1)) == 0) landmark = heading;
        const Terrain terrain = contains(shape, heading.cell) ? board.terrain(heading.cell) : Terrain::hole;
        if (terrain == Terrain::wall || (terrain == Terrain::free && !visit(heading.cell))) return;
    }
}

}  // namespace tabia::detail
