// Pieces on a board, as a verifier sees them. Attacks are found by walking the board, with no graph and no model.
#pragma once

#include <algorithm>
#include <tabia/graph/arena.hpp>

namespace tabia::detail {

struct Position {
    const Arena* arena;
    Cells pieces;  ///< Sorted.
    bool is_blocking = false;

    bool has_piece(const Cell& cell) const { return std::ranges::binary_search(pieces, cell); }
    std::size_t number_of(const Cell& piece) const { return std::ranges::lower_bound(pieces, piece) - pieces.begin(); }
    std::string name_of(const Cell& cell) const { return arena->name_of(cell); }

    /// The cells that a piece attacks from here, in order and each once.
    Cells attacked_from(const Cell& cell, const Arena& moves) const {
        Cells targets;
        moves.for_each_attacked(cell, [&](const Cell& target) {
            targets.push_back(target);
            return !is_blocking || !has_piece(target);
        });
        std::ranges::sort(targets);
        targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
        return targets;
    }
    /// Those of them that hold a piece.
    Cells victims_of(const Cell& cell, const Arena& moves) const {
        Cells victims;
        moves.for_each_attacked(cell, [&](const Cell& target) {
            if (!has_piece(target)) return true;
            if (std::ranges::count(victims, target) == 0) victims.push_back(target);
            return !is_blocking;
        });
        return victims;
    }
};

}  // namespace tabia::detail
