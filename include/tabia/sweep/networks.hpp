// A network on the frontier. A vertex has a slot from its first edge to its last, and the state says which of those
// vertices the true edges have joined. What cannot matter is forgotten: a vertex that is alone in its block, where
// being touched makes no difference, and in a thin network one that has both its edges.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <tabia/engine/sweep.hpp>
#include <tabia/model/model.hpp>
#include <tabia/sweep/blocks.hpp>
#include <vector>

namespace tabia::detail {

class NetworkFrontier {
    using Joins = Network::Joins;

public:
    NetworkFrontier(const Network& network, const Variables& order)
        : joins_(network.joins), acyclic_(network.acyclic), is_thin_(network.is_thin) {
        constexpr unsigned no_slot = ~0U;
        std::vector<unsigned> slot_of(network.vertices, no_slot);
        std::vector<std::uint32_t> edges_left(network.vertices);
        for (const auto& ends : network.ends)
            for (const std::uint32_t end : ends) ++edges_left[end];
        SlotPool pool;
        for (const Variable edge : order) {
            Step& step = steps_.emplace_back();
            for (const int side : {0, 1}) {
                const std::uint32_t vertex = network.ends[edge][side];
                if (slot_of[vertex] == no_slot) slot_of[vertex] = pool.take();
                step[side] = {slot_of[vertex], --edges_left[vertex] == 0};
            }
            for (const End& end : step)
                if (end.leaves) pool.give_back(end.slot);
            PackedBlocks::require_room(pool.width());
        }
        slots_ = pool.width();
        packing_ = PackedBlocks(std::max<std::size_t>(slots_, 1));
    }

    const PackedBlocks& packing() const { return packing_; }
    bool accepts(const std::uint64_t* state) const { return joins_ == Joins::nothing || (state[0] & 1) != 0; }

    /// Decides the edge at a place. False if the network is broken.
    bool advance(std::uint64_t* state, std::size_t place, bool value) const {
        const Step& step = steps_[place];
        if ((state[0] & 1) != 0) return !value;
        if (!value && !step[0].leaves && !step[1].leaves) return true;
        PackedBlocks::Blocks blocks;  // NOLINT(*-member-init): each entry is set before it is read.
        packing_.load(state, slots_, blocks);
        const std::array were_touched{blocks[step[0].slot] != 0, blocks[step[1].slot] != 0};
        for (const int side : {0, 1})
            if (!were_touched[side] && (value || joins_ == Joins::all_vertices))
                blocks[step[side].slot] = static_cast<std::uint8_t>(63 - side);
        if (value) {
            const std::uint8_t kept = blocks[step[0].slot];
            const std::uint8_t absorbed = blocks[step[1].slot];
            if (acyclic_ && kept == absorbed) return false;
            std::replace(blocks.begin(), blocks.begin() + static_cast<std::ptrdiff_t>(slots_), absorbed, kept);
        }
        const std::uint64_t present = bit(blocks[step[0].slot]) | bit(blocks[step[1].slot]);
        for (const int side : {0, 1})
            if (step[side].leaves || (is_thin_ && value && were_touched[side])) blocks[step[side].slot] = 0;

        const std::uint64_t alone = joins_ == Joins::its_edges ? 0 : forget_lone_vertices(blocks);
        const std::uint64_t staying = packing_.store(blocks, slots_, state) | alone;
        const std::uint64_t finished = present & ~staying;
        if (joins_ == Joins::nothing || finished == 0) return true;
        state[0] |= 1;
        return std::has_single_bit(finished) && staying == 1 &&
               (joins_ == Joins::its_edges || place + 1 == steps_.size());
    }

    /// Those in use before the step at a place, in the order in which they are next needed.
    std::vector<unsigned> slots_before(std::size_t place) const {
        std::vector<bool> is_in_use(slots_);
        std::vector<unsigned> slots;
        for (std::size_t at = 0; at < steps_.size(); ++at)
            for (const End& end : steps_[at]) {
                if (at >= place && is_in_use[end.slot]) slots.push_back(end.slot);
                is_in_use[end.slot] = at < place && !end.leaves;
            }
        return slots;
    }

    void move_slots(std::uint64_t* state, const std::vector<unsigned>& from, const std::vector<unsigned>& to) const {
        if ((state[0] & 1) != 0) return;
        PackedBlocks::Blocks blocks{};
        PackedBlocks::Blocks moved{};
        packing_.load(state, slots_, blocks);
        for (std::size_t at = 0; at < from.size(); ++at) moved[to[at]] = blocks[from[at]];
        packing_.store(moved, slots_, state);
    }

private:
    struct End {
        unsigned slot = 0;
        bool leaves = false;
    };
    using Step = std::array<End, 2>;

    static std::uint64_t bit(std::uint8_t block) { return std::uint64_t{1} << block; }

    /// Returns the set of their blocks.
    std::uint64_t forget_lone_vertices(PackedBlocks::Blocks& blocks) const {
        std::uint64_t once = 0;
        std::uint64_t twice = 0;
        for (std::size_t slot = 0; slot < slots_; ++slot) {
            twice |= once & bit(blocks[slot]);
            once |= bit(blocks[slot]);
        }
        for (std::size_t slot = 0; slot < slots_; ++slot)
            if ((twice & bit(blocks[slot])) == 0) blocks[slot] = 0;
        return once & ~twice;
    }

    Joins joins_;
    bool acyclic_;
    bool is_thin_;
    std::vector<Step> steps_;
    std::size_t slots_ = 0;
    PackedBlocks packing_;
};

}  // namespace tabia::detail
