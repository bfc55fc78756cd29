// The dense sweep takes its steps in phases, of about half a row each. A phase leaves a part of the state alone: its
// column. It does the same to every column of one sort, so its transitions are found once, on the rest of the state,
// and are then replayed on many columns at once. When it ends, a part of what it has worked on becomes the next column.
//
// So between two phases a state is an old column, a core and a new column, and a layer is a matrix for each core.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <tabia/engine/key_numbers.hpp>
#include <vector>

namespace tabia::detail {

/// Is told how much work a sweep expects, and throws `SweepAbandoned` if that is too much.
using Forecast = std::function<void(double work)>;

using DenseKey = Uint128;
using Column = std::uint64_t;

struct DenseMove {
    DenseKey key;
    std::uint32_t size;  ///< What it adds to the size of a solution.
};

struct DenseExit {
    DenseKey core;
    Column column;
    std::uint32_t sort;  ///< Of the new column. It must follow from the core.
};

struct DensePhase {
    std::size_t steps = 0;
    /// The state at the start, from the core and the old column that the phase before has left.
    std::function<DenseKey(DenseKey core, Column column)> enter{};
    /// Appends the successors of a state.
    std::function<void(std::size_t step, DenseKey key, std::vector<DenseMove>& moves)> advance{};
    std::function<DenseExit(DenseKey key)> leave{};
};

/// From a value with `steps` and those three functions.
template <class Phase>
DensePhase dense_phase(Phase given) {
    const auto phase = std::make_shared<const Phase>(std::move(given));
    return {
        phase->steps.size(), [phase](DenseKey core, Column old) { return phase->enter(core, old); },
        [phase](std::size_t step, DenseKey key, std::vector<DenseMove>& moves) { phase->advance(step, key, moves); },
        [phase](DenseKey key) { return phase->leave(key); }};
}

/// The sweep starts with all parts 0, and counts the ways to reach the end. The first and last columns are empty.
struct DenseCourse {
    std::vector<DensePhase> phases{};       ///< Each differs from the others.
    std::vector<std::uint32_t> sequence{};  ///< Away from the edges, the rows of a board repeat the same two.
};

using KeyNumbers = NumberedKeys<DenseKey>;

}  // namespace tabia::detail
