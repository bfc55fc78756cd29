// A linkage on the frontier. The state says which of the decided vertices with undecided neighbours are true, and which
// of those are already joined: a partition, with its blocks numbered in order of first appearance. Where only
// connection matters, vertices that are all adjacent and have the same neighbours to come share one slot.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tabia/model/model.hpp>
#include <tabia/sweep/diagrams.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class LinkFrontier {
public:
    static constexpr std::size_t most_slots = 62;

    /// The links must have no conditions.
    LinkFrontier(const Linkage& linkage, const std::vector<std::uint32_t>& place_of, const Budget& budget)
        : connected_(linkage.connected), acyclic_(linkage.acyclic), steps_(place_of.size()) {
        std::vector<Variables> later(place_of.size());  // By place.
        for (const auto& [one, other, when] : linkage.links)
            later[std::min(place_of[one], place_of[other])].push_back(std::max(place_of[one], place_of[other]));
        for (Variables& places : later) std::ranges::sort(places);
        for (const Variable vertex : linkage.vertices) steps_[place_of[vertex]].is_vertex = true;

        std::vector<Variables> slots;
        std::size_t widest = 1;
        for (std::uint32_t place = 0; place < steps_.size(); ++place) {
            budget.check();
            if (steps_[place].is_vertex) slots = plan(steps_[place], place, std::move(slots), later);
            widest = std::max(widest, slots.size());
            if (widest > most_slots) throw SweepAbandoned{"the frontier is too wide to keep track of its connections"};
        }
        bits_ = static_cast<unsigned>(std::bit_width(widest));
        slots_per_word_ = 63 / bits_;
        words_ = (widest + slots_per_word_ - 1) / slots_per_word_;
        first_word_bits_ = 1 + std::min<std::size_t>(widest, slots_per_word_) * bits_;
    }

    /// The state is the low bits of so many words. Bit 0 of the first says that a component is finished.
    std::size_t words() const { return words_; }
    std::size_t bits_in(std::size_t word) const { return word == 0 ? first_word_bits_ : 64; }
    bool accepts(const std::uint64_t* state) const { return !connected_ || (state[0] & 1) != 0; }

    /// Decides the vertex at a place. False if the linkage is broken.
    bool advance(std::uint64_t* state, std::size_t place, bool value) const {
        const Step& step = steps_[place];
        if (!step.is_vertex) return true;
        if ((state[0] & 1) != 0) return !value;
        std::array<std::uint8_t, most_slots + 1> blocks;  // NOLINT(*-member-init): each entry is set before it is read.
        const std::size_t slots = step.target.size() - 1;
        for (std::size_t slot = 0, word = 0; slot < slots; ++word) {
            std::uint64_t packed = state[word] >> 1;
            for (const std::size_t end = std::min(slots, slot + slots_per_word_); slot < end; packed >>= bits_)
                blocks[slot++] = static_cast<std::uint8_t>(packed & ((1U << bits_) - 1));
        }
        constexpr std::uint8_t joined = 63;  // The block of the new vertex.
        std::uint64_t absorbed = 0;
        for (std::size_t at = 0; value && at < step.beside.size(); ++at) {
            const std::uint64_t block = std::uint64_t{1} << blocks[step.beside[at]] & ~std::uint64_t{1};
            if (acyclic_ && (absorbed & block) != 0) return false;
            absorbed |= block;
        }
        blocks[slots] = value ? joined : 0;

        std::array<std::uint8_t, most_slots + 2> kept{};
        std::uint64_t present = 0;
        for (std::size_t slot = 0; slot <= slots; ++slot) {
            const std::uint8_t block = (absorbed >> blocks[slot] & 1) != 0 ? joined : blocks[slot];
            present |= std::uint64_t{1} << block;
            kept[step.target[slot]] |= block;
        }
        const std::uint64_t staying = store(kept, step.slots, state);
        const std::uint64_t finished = present & ~staying & ~std::uint64_t{1};
        if (!connected_ || finished == 0) return true;
        state[0] |= 1;
        return std::has_single_bit(finished) && staying <= 1;
    }

private:
    static constexpr std::uint8_t no_slot = most_slots + 1;

    struct Step {
        bool is_vertex = false;
        std::vector<std::uint8_t> beside{};  ///< The slots of its neighbours.
        std::vector<std::uint8_t> target{};  ///< The new slot of each old one, and last of the vertex itself.
        std::size_t slots = 0;
    };

    /// Each slot is the places of its vertices. Returns the slots after this step.
    std::vector<Variables> plan(Step& step, std::uint32_t place, std::vector<Variables> slots,
                                const std::vector<Variables>& later) const {
        const auto to_come = [&](const Variables& slot) {
            return std::span(std::ranges::upper_bound(later[slot[0]], place), later[slot[0]].end());
        };
        const auto may_share = [&](const Variables& some, const Variables& more) {
            return !acyclic_ && std::ranges::equal(to_come(some), to_come(more)) &&
                   std::ranges::all_of(some, [&](Variable one) {
                       return std::ranges::all_of(more, [&](Variable other) {
                           return std::ranges::binary_search(later[std::min(one, other)], std::max(one, other));
                       });
                   });
        };
        for (std::size_t slot = 0; slot < slots.size(); ++slot)
            if (std::ranges::binary_search(later[slots[slot][0]], place))
                step.beside.push_back(static_cast<std::uint8_t>(slot));
        slots.push_back({place});
        std::vector<Variables> next;
        for (const Variables& slot : slots) {
            if (to_come(slot).empty()) {
                step.target.push_back(no_slot);
                continue;
            }
            const auto shared =
                std::ranges::find_if(next, [&](const Variables& known) { return may_share(known, slot); });
            step.target.push_back(static_cast<std::uint8_t>(shared - next.begin()));
            std::ranges::copy(slot, std::back_inserter(shared == next.end() ? next.emplace_back() : *shared));
        }
        step.slots = next.size();
        return next;
    }

    /// Numbers the blocks afresh and packs them. Returns the set of their old numbers.
    std::uint64_t store(const std::array<std::uint8_t, most_slots + 2>& blocks, std::size_t slots,
                        std::uint64_t* state) const {
        std::array<std::uint8_t, 64> number{};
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

    bool connected_;
    bool acyclic_;
    std::vector<Step> steps_;
    unsigned bits_ = 1;
    std::size_t slots_per_word_ = 1;
    std::size_t words_ = 1;
    std::size_t first_word_bits_ = 1;
};

}  // namespace tabia::detail
