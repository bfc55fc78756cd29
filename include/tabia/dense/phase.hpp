// The dense sweep takes its steps in phases, of about half a row each. A phase leaves a part of the state alone: its
// column. It does the same to every column of one sort, so its transitions are found once, on the rest of the state,
// and are then replayed on many columns at once. When it ends, a part of what it has worked on becomes the next column.
//
// So between two phases a state is an old column, a core and a new column, and a layer is a matrix for each core.
#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <tabia/core/count.hpp>
#include <tabia/core/random.hpp>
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

/// Numbers keys from 0, in the order in which they first come.
class KeyNumbers {
public:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    explicit KeyNumbers(std::size_t expected = 0) : slots_(std::bit_ceil(2 * expected + 8), absent) {
        keys_.reserve(expected);
    }

    const std::vector<DenseKey>& keys() const { return keys_; }
    std::size_t size() const { return keys_.size(); }

    std::uint32_t find(DenseKey key) const { return slots_[slot_of(key)]; }

    std::uint32_t add(DenseKey key) {
        std::uint32_t& slot = slots_[slot_of(key)];
        if (slot != absent) return slot;
        const auto number = slot = static_cast<std::uint32_t>(size());
        keys_.push_back(key);
        if (2 * size() > slots_.size()) grow();
        return number;
    }

private:
    std::size_t slot_of(DenseKey key) const {
        std::size_t slot =
            scrambled(static_cast<std::uint64_t>(key) + 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(key >> 64));
        for (;; ++slot)
            if (const std::uint32_t number = slots_[slot &= slots_.size() - 1];
                number == absent || keys_[number] == key)
                return slot;
    }

    void grow() {
        slots_.assign(2 * slots_.size(), absent);
        for (std::uint32_t number = 0; number < size(); ++number) slots_[slot_of(keys_[number])] = number;
    }

    std::vector<std::uint32_t> slots_;
    std::vector<DenseKey> keys_;
};

}  // namespace tabia::detail
