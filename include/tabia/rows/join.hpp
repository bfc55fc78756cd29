// The row kernel: counts by meeting in the middle.
//
// For each set S of columns, list the states of the half-boards that use exactly S. The list of S
// comes from the lists of S - {c}: keep the states that allow a piece in column c of the next row,
// and mark its rays. The square is the same for the whole list, so this is one test and one packing
// store for a vector of states. A solution is then an upper half on S and a lower half on the other
// columns whose states are disjoint, which is one AND for a vector of pairs.
//
// Backtracking spends nearly all its time well past the middle row. This never goes there.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <tabia/engine/lanes.hpp>
#include <tabia/rows/plan.hpp>
#include <tabia/rows/states.hpp>
#include <vector>

namespace tabia::detail {

/// Calls `visit` with each set of `size` >= 1 among `n` columns, by Gosper's rule.
template <class Visit>
[[gnu::always_inline]] inline void for_each_column_set(unsigned n, unsigned size, Visit visit) {
    for (std::uint32_t set = low_bits(size); set >> n == 0;) {
        visit(set);
        const std::uint32_t carried = set + (set & -set);
        set = carried | (set ^ carried) >> (lowest(set) + 2);
    }
}

/// The lists of one half, for every set of columns of one size.
struct HalfLists {
    struct Range {
        std::uint32_t begin;
        std::uint32_t end;
    };
    HalfLists(std::pmr::memory_resource* memory, std::size_t likely_most)
        : of_set(memory), states(memory, likely_most) {}

    std::pmr::vector<Range> of_set;
    StateStore states;
    std::size_t longest = 0;
};

/// One thread's memory for joins, kept from one to the next.
struct JoinMemory {
    JoinMemory(std::pmr::memory_resource* memory, std::size_t likely_most)
        : upper(memory, likely_most),
          lower(memory, likely_most),
          spare(memory, likely_most),
          uppers(memory),
          lowers(memory),
          sifted(memory) {}

    HalfLists upper;
    HalfLists lower;
    StateStore spare;
    StateStore uppers;
    StateStore lowers;
    StateStore sifted;
};

template <class Lanes, unsigned Words>
class Join {
    using States = StateLanes<Lanes, Words>;
    using List = StateWords<Words>;

public:
    static std::uint64_t count(const JoinPlan& plan, JoinMemory& memory) {
        std::uint64_t total = 0;
        for_each_meeting(plan, memory, [&](List upper, std::size_t uppers, List lower, std::size_t lowers) {
            total += States::count_disjoint(upper, uppers, lower, lowers);
        });
        return total;
    }

    /// Calls `visit` with the union of the two states of each solution.
    template <class Visit>
    static void for_each(const JoinPlan& plan, JoinMemory& memory, Visit visit) {
        for_each_meeting(plan, memory, [&](List upper, std::size_t uppers, List lower, std::size_t lowers) {
            const List matches = memory.spare.room_for<Words>(lowers);
            const auto state_at = [](const List& list, std::size_t index) {
                RayBits state{};
                for (unsigned word = 0; word < Words; ++word) state[word] = list[word][index];
                return state;
            };
            for (std::size_t index = 0; index < uppers; ++index) {
                const RayBits state = state_at(upper, index);
                const std::size_t found = States::sift(lower, 0, lowers, state, {}, state, matches, 0);
                for (std::size_t match = 0; match < found; ++match) visit(state_at(matches, match));
            }
        });
    }

private:
    /// Up to this length, trying every pair is quicker than sifting first.
    static constexpr std::size_t short_list = 6 * Lanes::width;

    /// A half that lacks only its row at the cut. The lists with that row would be the largest, and
    /// each is used once, so they are made one at a time.
    struct Half {
        List states;
        const HalfLists::Range* of_set;
        const RowStep* step;

        /// Appends to `out` the states on `set` whose last piece is in one of `columns`.
        std::size_t extend(std::uint32_t set, std::uint32_t columns, List out, std::size_t end) const {
            for (columns &= set & step->columns; columns != 0; columns &= columns - 1) {
                const unsigned column = lowest(columns);
                const auto [first, last] = of_set[set ^ (1U << column)];
                end =
                    States::sift(states, first, last, step->tests[column], step->ended, step->marks[column], out, end);
            }
            return end;
        }
    };

    template <class Meet>
    static void for_each_meeting(const JoinPlan& plan, JoinMemory& memory, Meet meet) {
        std::array<Half, 2> halves{};
        for (unsigned side = 0; side < 2; ++side)
            halves[side] = fill(plan.columns, plan.halves[side], side == 0 ? memory.upper : memory.lower, memory.spare);
        const Half upper = halves[0];
        const Half lower = halves[1];
        const List uppers = memory.uppers.room_for<Words>(most_half_rows * memory.upper.longest);
        const List lowers = memory.lowers.room_for<Words>(most_half_rows * memory.lower.longest);
        const List sifted = memory.sifted.room_for<Words>(most_half_rows * memory.lower.longest);
        for_each_column_set(plan.columns, plan.halves[0].rows, [&](std::uint32_t set) {
            const std::size_t lower_count = lower.extend(low_bits(plan.columns) ^ set, ~0U, lowers, 0);
            if (lower_count == 0) return;
            // Upper halves with the same last piece share its rays, which rule out most lower halves at once.
            // A short list is not worth sifting, and meets all the upper halves together.
            const bool sifts = lower_count > short_list;
            for (auto columns = set & upper.step->columns; columns != 0;) {
                const std::uint32_t taken = sifts ? columns & -columns : columns;
                const std::size_t upper_count = upper.extend(set, taken, uppers, 0);
                const std::size_t met =
                    sifts ? States::sift(lowers, 0, lower_count, upper.step->marks[lowest(taken)], {}, {}, sifted, 0)
                          : lower_count;
                meet(uppers, upper_count, sifts ? sifted : lowers, met);
                columns ^= taken;
            }
        });
    }

    static Half fill(unsigned columns, const HalfPlan& plan, HalfLists& lists, StateStore& spare) {
        if (lists.of_set.size() >> columns == 0) lists.of_set.resize(std::size_t{1} << columns);
        // The two stores take turns, so arranged that the last and largest lists end in the half's own.
        const auto store_for = [&](unsigned filled) -> StateStore& {
            return (plan.rows - filled) % 2 == 1 ? lists.states : spare;
        };
        Half half{store_for(0).template room_for<Words>(1), lists.of_set.data(), plan.steps.data()};
        for (std::uint32_t* word : half.states) *word = 0;
        lists.of_set[0] = {0, 1};
        lists.longest = 1;
        for (unsigned filled = 1; filled < plan.rows; ++filled, ++half.step) {
            const std::size_t most = filled * lists.longest;
            StateStore& store = store_for(filled);
            std::size_t end = 0;
            std::size_t longest = 0;
            for_each_column_set(columns, filled, [&](std::uint32_t set) {
                const std::size_t begin = end;
                end = half.extend(set, ~0U, store.room_for<Words>(begin + most), begin);
                lists.of_set[set] = {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end)};
                longest = std::max(longest, end - begin);
            });
            half.states = store.room_for<Words>(0);
            lists.longest = longest;
        }
        return half;
    }
};

}  // namespace tabia::detail
