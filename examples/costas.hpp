// A rule of one's own. In a Costas array, no two pairs of pieces differ by the same vector.
#pragma once

#include <set>
#include <string>
#include <tabia/rule.hpp>

struct Costas {
    /// The definition, which is all that a rule must have.
    static bool holds(const tabia::Cells& pieces) {
        std::set<std::pair<int, int>> differences;
        for (const tabia::Cell& one : pieces)
            for (const tabia::Cell& other : pieces)
                if (one < other && !differences.emplace(other[0] - one[0], other[1] - one[1]).second) return false;
        return true;
    }

    /// A vector is repeated just when a + b = c + d for some pieces. This rules out each cell that would complete such
    /// an equation with the newest piece.
    static bool prune(tabia::PartialSolution& partial) {
        const tabia::Cells& pieces = partial.pieces();
        const int row = pieces.back()[0];
        const int column = pieces.back()[1];
        for (std::size_t one = 0; one + 1 < pieces.size(); ++one) {
            const int rows = pieces[one][0] - row;
            const int columns = pieces[one][1] - column;
            partial.rule_out({row - rows, column - columns});
            if (rows % 2 == 0 && columns % 2 == 0) partial.rule_out({row + rows / 2, column + columns / 2});
            for (std::size_t other = 0; other + 1 < pieces.size(); ++other) {
                partial.rule_out({pieces[other][0] - rows, pieces[other][1] - columns});
                if (other <= one) partial.rule_out({pieces[other][0] + rows, pieces[other][1] + columns});
            }
        }
        return true;
    }

    /// Every rotation and reflection of a flat board keeps equal vectors equal.
    static bool is_kept_by(const tabia::CellMotion& /*motion*/) { return true; }

    static std::string name() { return "Costas"; }
};
