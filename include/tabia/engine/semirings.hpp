// What a frontier sweep keeps with each state. A value is a run of words whose length is fixed within
// a layer, and grows between layers as the numbers do, so nothing wraps and nothing is on the heap.
//
// Every transition carries a label, which each semiring reads in its own way.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tabia/core/count.hpp>
#include <vector>

namespace tabia::detail {

struct SweepLabel {
    static constexpr std::uint32_t no_item = ~std::uint32_t{0};

    std::uint32_t size = 0;        ///< How much the transition adds to the size of a solution.
    std::uint32_t item = no_item;  ///< What it chooses, for a witness.
};

/// Natural numbers as little-endian words.
struct Limbs {
    static void add(std::uint64_t* sum, std::size_t sum_limbs, const std::uint64_t* term, std::size_t term_limbs) {
        if (sum_limbs == 1) {
            *sum += *term;
            return;
        }
        if (sum_limbs == 2) {
            const bool carries = __builtin_add_overflow(sum[0], term[0], &sum[0]);
            sum[1] += (term_limbs > 1 ? term[1] : 0) + (carries ? 1 : 0);
            return;
        }
        Uint128 carry = 0;
        for (std::size_t limb = 0; limb < sum_limbs; ++limb, carry >>= 64) {
            carry += Uint128{sum[limb]} + (limb < term_limbs ? term[limb] : 0);
            sum[limb] = static_cast<std::uint64_t>(carry);
        }
    }

    static Count read(const std::uint64_t* number, std::size_t limbs) {
        Count value;
        import_bits(value, number, number + limbs, 64, false);
        return value;
    }

    /// The limbs that the next layer needs. `mass` bounds the sum of this layer, in units of its top limb.
    static std::size_t needed(std::size_t limbs, Uint128 mass, std::uint32_t branching) {
        return limbs + (mass * branching >> 64 != 0 ? 1 : 0);
    }
};

/// How many partial solutions there are of each size below `most_terms`. With one term, and labels of
/// size 0, it is a plain count.
struct CountsBySize {
    std::size_t most_terms = 1;
    std::size_t terms = 1;
    std::size_t limbs = 1;

    std::size_t words() const { return terms * limbs; }
    static void set_unit(std::uint64_t* value) { *value = 1; }

    std::uint64_t mass(const std::uint64_t* value) const {
        std::uint64_t most = 0;
        for (std::size_t term = 1; term <= terms; ++term) most = std::max(most, value[term * limbs - 1]);
        return most;
    }
    CountsBySize widened(Uint128 mass, std::uint32_t branching, std::uint32_t most_size) const {
        return {most_terms, std::min(most_terms, terms + most_size), Limbs::needed(limbs, mass, branching)};
    }
    void add(std::uint64_t* sum, const std::uint64_t* value, const CountsBySize& before, SweepLabel label) const {
        if (terms == 1 && label.size == 0) return Limbs::add(sum, limbs, value, before.limbs);
        for (std::size_t term = 0; term < before.terms && term + label.size < terms; ++term)
            Limbs::add(sum + (term + label.size) * limbs, limbs, value + term * before.limbs, before.limbs);
    }

    std::vector<Count> read(const std::uint64_t* value) const {
        std::vector<Count> counts;
        for (std::size_t term = 0; term < terms; ++term) counts.push_back(Limbs::read(value + term * limbs, limbs));
        return counts;
    }
};

/// The least or greatest size of a partial solution, how many reach it, and one that does. Of equals
/// it keeps the least set of items, so the order of arrival does not matter.
struct BestSize {
    struct Value {
        std::uint64_t size = 0;
        Count count{};
        std::vector<std::uint32_t> items{};
    };

    bool wants_greatest = false;
    std::size_t witness_words = 0;  ///< Room for items below 64 times this.
    std::size_t limbs = 1;

    std::size_t words() const { return 1 + witness_words + limbs; }
    void set_unit(std::uint64_t* value) const { value[0] = value[1 + witness_words] = 1; }
    /// The first word is the size plus one, so that zeros mean no solution yet.
    static std::uint64_t size(const std::uint64_t* value) { return value[0] - 1; }

    std::uint64_t mass(const std::uint64_t* value) const { return value[words() - 1]; }
    BestSize widened(Uint128 mass, std::uint32_t branching, std::uint32_t /*most_size*/) const {
        return {wants_greatest, witness_words, Limbs::needed(limbs, mass, branching)};
    }
    void add(std::uint64_t* best, const std::uint64_t* value, const BestSize& before, SweepLabel label) const {
        const std::uint64_t offered = value[0] + label.size;
        const bool is_better = best[0] == 0 || (wants_greatest ? offered > best[0] : offered < best[0]);
        if (!is_better && offered != best[0]) return;
        if (is_better) std::fill_n(best + 1 + witness_words, limbs, 0);
        best[0] = offered;
        Limbs::add(best + 1 + witness_words, limbs, value + 1 + witness_words, before.limbs);
        bool replaces = is_better;
        for (std::size_t word = 0; word < witness_words; ++word) {
            const std::uint64_t items =
                value[1 + word] | (label.item / 64 == word ? std::uint64_t{1} << label.item % 64 : 0);
            if (!replaces && items > best[1 + word]) break;
            replaces |= items < best[1 + word];
            best[1 + word] = items;
        }
    }

    Value read(const std::uint64_t* value) const {
        Value best{size(value), Limbs::read(value + 1 + witness_words, limbs)};
        for (std::uint32_t item = 0; item < 64 * witness_words; ++item)
            if ((value[1 + item / 64] >> item % 64 & 1) != 0) best.items.push_back(item);
        return best;
    }
};

}  // namespace tabia::detail
