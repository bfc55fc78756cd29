// A partition of the frontier in a key. Each slot has the number of its block, or 0 for none, and blocks are numbered
// in order of first appearance, so that equal partitions are equal keys.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tabia/sweep/diagrams.hpp>

namespace tabia::detail {

class PackedBlocks {
public:
    static constexpr std::size_t most_slots = 61;
    /// Numbers above `most_slots` are free for new blocks.
    using Blocks = std::array<std::uint8_t, 64>;

    static void require_room(std::size_t slots) {
        if (slots > most_slots) throw SweepAbandoned{"the frontier is too wide to keep track of its connections"};
    }

    explicit PackedBlocks(std::size_t widest = 1)
        : bits_(static_cast<unsigned>(std::bit_width(widest))),
          slots_per_word_(63 / bits_),
          words_((widest + slots_per_word_ - 1) / slots_per_word_),
          first_word_bits_(1 + std::min(widest, slots_per_word_) * bits_) {}

    /// The state is the low bits of so many words. Bit 0 of the first says that a component is finished.
    std::size_t words() const { return words_; }
    std::size_t bits_in(std::size_t word) const { return word == 0 ? first_word_bits_ : 64; }

    void load(const std::uint64_t* state, std::size_t slots, Blocks& blocks) const {
        for (std::size_t slot = 0, word = 0; slot < slots; ++word) {
            std::uint64_t packed = state[word] >> 1;
            for (const std::size_t end = std::min(slots, slot + slots_per_word_); slot < end; packed >>= bits_)
                blocks[slot++] = static_cast<std::uint8_t>(packed & ((1U << bits_) - 1));
        }
    }

    /// Numbers the blocks afresh and packs them. Returns the set of their old numbers, with 0.
    std::uint64_t store(const Blocks& blocks, std::size_t slots, std::uint64_t* state) const {
        Blocks number{};
        std::uint64_t seen = 1;
        std::uint8_t numbered = 0;
        for (std::size_t slot = 0, word = 0; word < words_; ++word) {
            std::uint64_t packed = 0;
            for (std::size_t shift = 1, end = std::min(slots, slot + slots_per_word_); slot < end; shift += bits_) {
                const std::uint8_t block = blocks[slot++];
                if ((seen >> block & 1) == 0) number[block] = ++numbered;
                seen |= std::uint64_t{1} << block;
                packed |= std::uint64_t{number[block]} << shift;
            }
            state[word] = bits_in(word) == 64 ? packed : state[word] >> bits_in(word) << bits_in(word) | packed;
        }
        return seen;
    }

private:
    unsigned bits_;
    std::size_t slots_per_word_;
    std::size_t words_;
    std::size_t first_word_bits_;
};

}  // namespace tabia::detail
