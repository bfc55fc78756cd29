// A linkage on the frontier. The state says which of the decided vertices with undecided neighbours are true, and which
// of those are already joined: a partition, with its blocks numbered in order of first appearance. Where only
// connection matters, vertices that are all adjacent and have the same neighbours to come share one slot.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <tabia/model/model.hpp>
#include <tabia/sweep/blocks.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class LinkFrontier {
public:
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
            PackedBlocks::require_room(widest);
        }
        packing_ = PackedBlocks(widest);
    }

    const PackedBlocks& packing() const { return packing_; }
    bool accepts(const std::uint64_t* state) const { return !connected_ || (state[0] & 1) != 0; }

    bool is_alike(std::size_t place, std::size_t other) const { return steps_[place] == steps_[other]; }

    /// Decides the vertex at a place. False if the linkage is broken.
    bool advance(std::uint64_t* state, std::size_t place, bool value) const {
        const Step& step = steps_[place];
        if (!step.is_vertex) return true;
        if ((state[0] & 1) != 0) return !value;
        PackedBlocks::Blocks blocks;  // NOLINT(*-member-init): each entry is set before it is read.
        const std::size_t slots = step.target.size() - 1;
        packing_.load(state, slots, blocks);
        constexpr std::uint8_t joined = 63;  // The block of the new vertex.
        std::uint64_t absorbed = 0;
        for (std::size_t at = 0; value && at < step.beside.size(); ++at) {
            const std::uint64_t block = std::uint64_t{1} << blocks[step.beside[at]] & ~std::uint64_t{1};
            if (acyclic_ && (absorbed & block) != 0) return false;
            absorbed |= block;
        }
        blocks[slots] = value ? joined : 0;

        PackedBlocks::Blocks kept{};
        std::uint64_t present = 0;
        for (std::size_t slot = 0; slot <= slots; ++slot) {
            const std::uint8_t block = (absorbed >> blocks[slot] & 1) != 0 ? joined : blocks[slot];
            present |= std::uint64_t{1} << block;
            kept[step.target[slot]] |= block;
        }
        const std::uint64_t staying = packing_.store(kept, step.slots, state);
        const std::uint64_t finished = present & ~staying & ~std::uint64_t{1};
        if (!connected_ || finished == 0) return true;
        state[0] |= 1;
        return std::has_single_bit(finished) && staying <= 1;
    }

private:
    static constexpr std::uint8_t no_slot = 63;

    struct Step {
        bool is_vertex = false;
        std::vector<std::uint8_t> beside{};  ///< The slots of its neighbours.
        std::vector<std::uint8_t> target{};  ///< The new slot of each old one, and last of the vertex itself.
        std::size_t slots = 0;

        friend bool operator==(const Step&, const Step&) = default;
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

    bool connected_;
    bool acyclic_;
    std::vector<Step> steps_;
    PackedBlocks packing_;
};

}  // namespace tabia::detail
