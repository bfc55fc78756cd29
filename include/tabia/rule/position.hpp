// Pieces on a board, as a verifier sees them. Attacks are found by walking the board, with no graph and no model.
#pragma once

#include <algorithm>
#include <map>
#include <tabia/graph/arena.hpp>

namespace tabia::detail {

struct Position {
    struct Role {
        const Arena* moves;
        bool is_subject;
        bool is_other;
    };

    const Arena* arena;
    Cells pieces;  ///< Those in the rule's scope, sorted.
    bool is_blocking = false;
    std::map<Cell, Role> roles{};  ///< Where there are several kinds, of every piece on the board.

    bool has_piece(const Cell& cell) const { return std::ranges::binary_search(pieces, cell); }
    bool has_subject(const Cell& cell) const { return has_piece(cell) && (roles.empty() || roles.at(cell).is_subject); }
    bool has_other(const Cell& cell) const { return has_piece(cell) && (roles.empty() || roles.at(cell).is_other); }
    bool is_pair(const Cell& one, const Cell& other) const {
        return (has_subject(one) && has_other(other)) || (has_other(one) && has_subject(other));
    }

    std::size_t number_of(const Cell& piece) const { return std::ranges::lower_bound(pieces, piece) - pieces.begin(); }
    std::string name_of(const Cell& cell) const { return arena->name_of(cell); }

    /// Visits each cell that a piece attacks, perhaps more than once. Unless `moves` are given, it has its own.
    template <class Visit>
    void for_each_attacked(const Cell& piece, const Arena* moves, Visit visit) const {
        if (moves == nullptr) moves = roles.empty() ? arena : roles.at(piece).moves;
        moves->for_each_attacked(piece, [&](const Cell& target) {
            visit(target);
            return !is_blocking || !(has_piece(target) || roles.contains(target));
        });
    }

    /// The same cells in order, and each once.
    Cells attacked_from(const Cell& piece, const Arena* moves) const {
        Cells targets;
        for_each_attacked(piece, moves, [&](const Cell& target) { targets.push_back(target); });
        std::ranges::sort(targets);
        targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
        return targets;
    }

    /// Those of them that hold a piece.
    Cells victims_of(const Cell& piece, const Arena* moves) const {
        Cells victims;
        for_each_attacked(piece, moves, [&](const Cell& target) {
            if (has_piece(target) && std::ranges::count(victims, target) == 0) victims.push_back(target);
        });
        return victims;
    }
};

}  // namespace tabia::detail
