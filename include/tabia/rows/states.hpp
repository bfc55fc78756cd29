// Lists of states, and the two things that the join does to them in vector lanes: sift a list by a
// mask, and count the disjoint pairs of two lists.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory_resource>
#include <tabia/engine/lanes.hpp>
#include <tabia/rows/plan.hpp>
#include <vector>

namespace tabia::detail {

/// States are stored a word at a time, so that a vector holds the same word of several.
template <unsigned Words>
using StateWords = std::array<std::uint32_t*, Words>;

class StateStore {
public:
    /// A store that grows large reserves `likely_most` at once. Untouched pages cost nothing, while
    /// growing by steps would leave the old blocks lying in the heap.
    explicit StateStore(std::pmr::memory_resource* memory, std::size_t likely_most = 0)
        : words_(most_state_words, memory), likely_most_(likely_most) {}

    /// Room for `states`, keeping those that are there.
    template <unsigned Words>
    StateWords<Words> room_for(std::size_t states) {
        if (words_[Words - 1].size() < states + widest_lanes) [[unlikely]]
            grow(Words, states + widest_lanes);
        StateWords<Words> start{};
        for (unsigned word = 0; word < Words; ++word) start[word] = words_[word].data();
        return start;
    }

private:
    [[gnu::noinline]] void grow(unsigned words, std::size_t states) {
        states += states / 32;
        for (unsigned word = 0; word < words; ++word) {
            if (words_[word].size() >= states) continue;
            if (states > likely_most_ / 64) words_[word].reserve(likely_most_ / words);
            words_[word].resize(states);
        }
    }

    std::pmr::vector<std::pmr::vector<std::uint32_t>> words_;
    std::size_t likely_most_;
};

template <class Lanes, unsigned Words>
class StateLanes {
    using Vector = typename Lanes::Vector;
    using Vectors = std::array<Vector, Words>;
    using List = StateWords<Words>;
    static constexpr unsigned width = Lanes::width;

public:
    /// Of the states of `from` in [first, last), takes those that miss `tests`, clears `ended`, sets
    /// `marks` and writes them to `to` from `end` on. Returns the new end.
    static std::size_t sift(const List from, std::size_t first, std::size_t last, const RayBits& tests,
                            const RayBits& ended, const RayBits& marks, const List to, std::size_t end) {
        Vectors tested{};
        Vectors cleared{};
        Vectors marked{};
        spread(tests, tested);
        spread(ended, cleared);
        spread(marks, marked);
        // Running once on an empty list costs less than a branch that is hard to predict.
        do {
            const auto live = low_bits(static_cast<unsigned>(std::min<std::size_t>(last - first, width)));
            Vectors states;
            load(from, first, states);
            const unsigned chosen = disjoint(states, tested) & live;
#pragma GCC unroll 8
            for (unsigned word = 0; word < Words; ++word)
                Lanes::store_chosen(to[word] + end, (states[word] & ~cleared[word]) | marked[word], chosen);
            end += size_of(chosen);
            first += width;
        } while (first < last);
        return end;
    }

    static std::uint64_t count_disjoint(const List few, std::size_t fews, const List many, std::size_t manys) {
        std::uint64_t total = 0;
        std::size_t at = 0;
        for (; at + 3 * width < manys; at += 4 * width) total += count_block<4>(few, fews, many, at, manys);
        if (at + 2 * width < manys) return total + count_block<3>(few, fews, many, at, manys);
        if (at + width < manys) return total + count_block<2>(few, fews, many, at, manys);
        return at < manys ? total + count_block<1>(few, fews, many, at, manys) : total;
    }

private:
    static void spread(const RayBits& bits, Vectors& vectors) {
#pragma GCC unroll 8
        for (unsigned word = 0; word < Words; ++word) Lanes::spread(vectors[word], bits[word]);
    }

    static void load(const List& list, std::size_t at, Vectors& states) {
#pragma GCC unroll 8
        for (unsigned word = 0; word < Words; ++word) std::memcpy(&states[word], list[word] + at, sizeof(Vector));
    }

    static void overlap(const Vectors& x, const Vectors& y, Vector& shared) {
        shared = x[0] & y[0];
#pragma GCC unroll 8
        for (unsigned word = 1; word < Words; ++word) shared |= x[word] & y[word];
    }

    static unsigned disjoint(const Vectors& x, const Vectors& y) {
        if constexpr (Words == 1) return Lanes::disjoint(x[0], y[0]);
        Vector shared;
        overlap(x, y, shared);
        return Lanes::disjoint(shared, shared);
    }

    static void tally_disjoint(Vector& tally, const Vectors& x, const Vectors& y) {
        if constexpr (Words == 1) return Lanes::tally_disjoint(tally, x[0], y[0]);
        Vector shared;
        overlap(x, y, shared);
        Lanes::tally_disjoint(tally, shared, shared);
    }

    /// Tries all of `few` against `Blocks` vectors of `many`, which stay in registers.
    template <unsigned Blocks>
    static std::uint32_t count_block(const List few, std::size_t fews, const List many, std::size_t at,
                                     std::size_t manys) {
        std::array<Vectors, Blocks> held;
        std::array<Vector, Blocks> tallies{};
#pragma GCC unroll 8
        for (unsigned block = 0; block < Blocks; ++block) load(many, at + block * width, held[block]);
        for (std::size_t index = 0; index < fews; ++index) {
            Vectors state;
#pragma GCC unroll 8
            for (unsigned word = 0; word < Words; ++word) Lanes::spread(state[word], few[word][index]);
#pragma GCC unroll 8
            for (unsigned block = 0; block < Blocks; ++block) tally_disjoint(tallies[block], held[block], state);
        }
        // The lanes past the end of the list held rubbish: slide a window over ones, then zeros.
        static constexpr auto window = [] {
            std::array<std::uint32_t, 2 * width> masks{};
            std::fill_n(masks.begin(), width, ~0U);
            return masks;
        }();
        Vector sum;
        std::memcpy(&sum, &window[width - std::min<std::size_t>(manys - at - (Blocks - 1) * width, width)], sizeof sum);
        sum &= tallies[Blocks - 1];
#pragma GCC unroll 8
        for (unsigned block = 0; block + 1 < Blocks; ++block) sum += tallies[block];
        std::uint32_t total = 0;
        for (unsigned lane = 0; lane < width; ++lane) total += sum[lane];
        return total;
    }
};

}  // namespace tabia::detail
