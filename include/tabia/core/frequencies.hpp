// The answer of `frequencies`.
#pragma once

#include <map>
#include <tabia/core/cell.hpp>
#include <tabia/core/count.hpp>

namespace tabia {

struct Frequencies {
    Count solutions{};
    /// For each free cell, the solutions that have a piece, or an end of a move, on it.
    std::map<Cell, Count> by_cell{};

    friend bool operator==(const Frequencies&, const Frequencies&) = default;
};

}  // namespace tabia
