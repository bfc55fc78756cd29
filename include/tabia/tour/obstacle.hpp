// Short proofs that there is no tour, which a reader can check by hand.
//
// Most are cut sets (Zhao's theorem 3.3.1). Taking k cells out of a cycle leaves at most k pieces, and out of
// a path k + 1, or k if the path starts on one of them. A board in two parts, unequal colours and Posa's
// argument for four rows are all cases of this.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <tabia/core/cell.hpp>

namespace tabia {

struct Obstacle {
    enum class Kind {
        few_cells,     ///< There is no cell, or only one for a closed tour.
        few_moves,     ///< A tour could only begin or end on `cells`, and has too few ends for them.
        disconnected,  ///< No moves join the two `cells`.
        colours,       ///< Every move has one end among `cells`, which are too few.
        cut_set,       ///< Without `cells` the board falls into too many parts.
        theorem        ///< One of the theorems on rectangles.
    };

    Kind kind = Kind::theorem;
    Cells cells{};
    std::string reason{};  ///< The argument in words.
};

constexpr std::string_view name(Obstacle::Kind kind) {
    constexpr std::array names{"few cells", "few moves", "disconnected", "colours", "cut set", "theorem"};
    return names[static_cast<std::size_t>(kind)];
}

}  // namespace tabia
