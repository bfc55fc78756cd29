// The join of `join.hpp` as a GPU runs it: one warp for each set of columns, a row at a time.
//
// It is written against a `Warp`, which gives the lanes' votes and sums. A GPU's has 32 lanes; with
// `LoneLane` the same code runs on a CPU, which is how it is tested where there is no GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tabia/rows/plan.hpp>

#ifdef __CUDACC__
#define TABIA_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define TABIA_HOST_DEVICE inline
#endif

namespace tabia::detail {

struct LoneLane {
    static constexpr unsigned width = 1;

    static unsigned lane() { return 0; }
    /// Bit i is lane i's vote.
    static unsigned votes(bool vote) { return vote ? 1 : 0; }
    static unsigned count(unsigned bits) { return size_of(bits); }
    static unsigned first(unsigned bits) { return lowest(bits); }
    /// Makes the lanes' writes visible to each other.
    static void meet() {}
    /// Adds to a counter that other warps share, and gives every lane its former value.
    static std::uint32_t claim(std::uint32_t* counter, std::uint32_t amount) { return (*counter += amount) - amount; }
};

struct ListRange {
    std::uint32_t begin;
    std::uint32_t end;
};

/// Where one half of one join keeps its lists. Each takes room for all the states that it sifts, since
/// it must claim its place before it knows how many pass.
template <class State>
struct HalfArena {
    State* states;
    ListRange* of_set;
    std::uint32_t* claimed;  ///< Starts at 0. Past `capacity`, the join has failed and must be split.
    std::uint32_t capacity;
};

/// `State` is an unsigned integer of one word or two.
template <class Warp, class State>
class WarpJoin {
public:
    static constexpr unsigned lower_chunk = 2048 / sizeof(State);
    static constexpr unsigned upper_chunk = 96;

    /// A warp's own fast memory.
    struct alignas(16) Scratch {
        State uppers[upper_chunk + 32];
        State lowers[lower_chunk];
        State sifted[lower_chunk];
    };

    /// Makes the list of `set`. Those of its subsets must be made.
    TABIA_HOST_DEVICE static void extend(const HalfPlan& plan, const HalfArena<State>& arena, std::uint32_t set) {
        const RowStep& step = plan.steps[set == 0 ? 0 : Warp::count(set) - 1];
        std::uint32_t room = set == 0 ? 1 : 0;
        for (unsigned columns = set & step.columns; columns != 0; columns &= columns - 1) {
            const ListRange from = arena.of_set[set ^ (columns & (0 - columns))];
            room += from.end - from.begin;
        }
        // Looking first keeps the counter from wrapping once the arena is full.
        const bool is_full = Warp::votes(*arena.claimed > arena.capacity) != 0;
        const std::uint32_t begin = room == 0 || is_full ? 0 : Warp::claim(arena.claimed, room);
        std::uint32_t end = begin;
        if (set == 0) arena.states[end++] = 0;
        for (unsigned columns = is_full || begin + room > arena.capacity ? 0 : set & step.columns; columns != 0;
             columns &= columns - 1) {
            const Square square(step, Warp::first(columns));
            const ListRange from = arena.of_set[set ^ (columns & (0 - columns))];
            for (std::uint32_t at = from.begin; at < from.end; at += Warp::width)
                end = square.sift(arena.states, at, from.end, arena.states, end);
        }
        if (Warp::lane() == 0) arena.of_set[set] = {begin, end};
    }

    /// This lane's share of the solutions whose upper half is on `set`.
    TABIA_HOST_DEVICE static std::uint64_t meet(const JoinPlan& plan, const HalfArena<State>& upper,
                                                const HalfArena<State>& lower, std::uint32_t set, Scratch& scratch) {
        const RowStep& step = plan.halves[1].steps[plan.halves[1].rows - 1];
        const std::uint32_t lower_set = ((1U << plan.columns) - 1) ^ set;
        std::uint64_t total = 0;
        unsigned columns = lower_set & step.columns;
        Square square(step, 0);
        ListRange from{0, 0};
        while (columns != 0 || from.begin < from.end) {
            std::uint32_t lowers = 0;
            while (lowers + Warp::width <= lower_chunk && (columns != 0 || from.begin < from.end)) {
                if (from.begin >= from.end) {
                    square = Square(step, Warp::first(columns));
                    from = lower.of_set[lower_set ^ (columns & (0 - columns))];
                    columns &= columns - 1;
                }
                lowers = square.sift(lower.states, from.begin, from.end, scratch.lowers, lowers);
                from.begin += Warp::width;
            }
            Warp::meet();
            if (lowers > 0)
                total += meet_chunk(plan.halves[0].steps[plan.halves[0].rows - 1], upper, set, lowers, scratch);
            Warp::meet();
        }
        return total;
    }

private:
    /// What a piece on one square does to a state.
    struct Square {
        TABIA_HOST_DEVICE Square(State tested, State cleared, State marked)
            : tests(tested), ended(cleared), marks(marked) {}
        TABIA_HOST_DEVICE Square(const RowStep& step, unsigned column)
            : Square(packed(step.tests[column]), packed(step.ended), packed(step.marks[column])) {}

        TABIA_HOST_DEVICE static State packed(const RayBits& bits) {
            return static_cast<State>(std::uint64_t{bits[1]} << 32 | bits[0]);
        }

        /// Sifts one state a lane, from `at` on, and returns the new end of `to`.
        TABIA_HOST_DEVICE std::uint32_t sift(const State* from, std::uint32_t at, std::uint32_t last, State* to,
                                             std::uint32_t end) const {
            const bool exists = at + Warp::lane() < last;
            const State state = exists ? from[at + Warp::lane()] : 0;
            const bool passes = exists && (state & tests) == 0;
            const unsigned passing = Warp::votes(passes);
            if (passes) to[end + Warp::count(passing & ((1U << Warp::lane()) - 1))] = (state & ~ended) | marks;
            return end + Warp::count(passing);
        }

        State tests;
        State ended;
        State marks;
    };

    TABIA_HOST_DEVICE static std::uint64_t meet_chunk(const RowStep& step, const HalfArena<State>& upper,
                                                      std::uint32_t set, std::uint32_t lowers, Scratch& scratch) {
        std::uint64_t total = 0;
        for (unsigned columns = set & step.columns; columns != 0; columns &= columns - 1) {
            const Square square(step, Warp::first(columns));
            ListRange from = upper.of_set[set ^ (columns & (0 - columns))];
            std::uint32_t sifted = 0;
            for (std::uint32_t at = 0; at < lowers && from.begin < from.end; at += Warp::width)
                sifted = Square(square.marks, 0, 0).sift(scratch.lowers, at, lowers, scratch.sifted, sifted);
            while (sifted > 0 && from.begin < from.end) {
                std::uint32_t uppers = 0;
                for (; uppers < upper_chunk && from.begin < from.end; from.begin += Warp::width)
                    uppers = square.sift(upper.states, from.begin, from.end, scratch.uppers, uppers);
                Warp::meet();
                std::uint32_t at = 0;
                for (; at + 3 * Warp::width < sifted; at += 4 * Warp::width)
                    total += count_pairs<4>(scratch, uppers, at, sifted);
                if (at + 2 * Warp::width < sifted)
                    total += count_pairs<3>(scratch, uppers, at, sifted);
                else if (at + Warp::width < sifted)
                    total += count_pairs<2>(scratch, uppers, at, sifted);
                else if (at < sifted)
                    total += count_pairs<1>(scratch, uppers, at, sifted);
                Warp::meet();
            }
        }
        return total;
    }

    /// Each lane holds `Held` lower states and tries every upper one. The tallies are floats, which are
    /// exact this far and leave the integer units to the tests.
    template <unsigned Held>
    TABIA_HOST_DEVICE static std::uint32_t count_pairs(const Scratch& scratch, std::uint32_t uppers, std::uint32_t at,
                                                       std::uint32_t sifted) {
        State held[Held];
        float tallies[Held];
        for (unsigned slot = 0; slot < Held; ++slot) {
            const std::uint32_t index = at + slot * Warp::width + Warp::lane();
            held[slot] = index < sifted ? scratch.sifted[index] : 0;
            tallies[slot] = 0;
        }
        const auto test = [&](State state) {
            for (unsigned slot = 0; slot < Held; ++slot)
                if ((held[slot] & state) == 0) tallies[slot] += 1;
        };
        std::uint32_t index = 0;
        for (; index + 4 <= uppers; index += 4)
            for (unsigned next = 0; next < 4; ++next) test(scratch.uppers[index + next]);
        for (; index < uppers; ++index) test(scratch.uppers[index]);
        float total = at + (Held - 1) * Warp::width + Warp::lane() < sifted ? tallies[Held - 1] : 0;
        for (unsigned slot = 0; slot + 1 < Held; ++slot) total += tallies[slot];
        return static_cast<std::uint32_t>(total);
    }
};

}  // namespace tabia::detail
