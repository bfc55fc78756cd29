// A bound for a quota whose conflicts are bipartite, as those of knights are. A matching of its open variables has at
// most one true in each pair, and by König's theorem a largest one gives the best such bound. The matching is kept from
// one node to the next, so few paths need be sought.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/search/propagator.hpp>
#include <vector>

namespace tabia::detail {

class Pairing {
public:
    Pairing(const Model& model, const Quota& quota)
        : rivals_(model.variables()), mates_(model.variables(), single), visits_(model.variables()) {
        std::vector<int> side(model.variables());
        for (const Variable first : quota.members) {
            Variables reached;
            if (side[first] == 0) side[reached.emplace_back(first)] = 1;
            for (std::size_t done = 0; done < reached.size(); ++done) {
                const Variable one = reached[done];
                std::ranges::set_intersection(model.conflicts[one], quota.members, std::back_inserter(rivals_[one]));
                for (const Variable other : rivals_[one]) {
                    if (side[other] == side[one]) return;
                    if (side[other] == 0) side[reached.emplace_back(other)] = -side[one];
                }
            }
        }
        for (const Variable member : quota.members)
            if (side[member] > 0 && !rivals_[member].empty()) one_side_.push_back(member);
    }

    /// Whether `wanted` of the quota's open variables, which are so many, may yet be true.
    bool has_room(const Word* state, int open, int wanted, Propagator& propagator) {
        if (one_side_.empty() || 2 * wanted <= open) return true;
        propagator.work += 4 * std::ssize(one_side_);
        for (const Variable one : one_side_) {
            const Variable mate = mates_[one];
            if (mate != single && is_open(state, one) && is_open(state, mate))
                --open;
            else if (mate != single)
                mates_[one] = mates_[mate] = single;
        }
        ++round_;
        for (const Variable one : one_side_)
            if (open >= wanted && mates_[one] == single && is_open(state, one) && augment(state, one, propagator)) {
                --open;
                ++round_;
            }
        return open >= wanted;
    }

private:
    static constexpr Variable single = ~Variable{0};

    static bool is_open(const Word* state, Variable one) {
        return !has_bit(state, true_bit(one)) && !has_bit(state, false_bit(one));
    }

    bool augment(const Word* state, Variable one, Propagator& propagator) {
        propagator.work += 3 * std::ssize(rivals_[one]);
        return std::ranges::any_of(rivals_[one], [&](Variable other) {
            if (!is_open(state, other) || std::exchange(visits_[other], round_) == round_) return false;
            if (mates_[other] != single && !augment(state, mates_[other], propagator)) return false;
            mates_[mates_[one] = other] = one;
            return true;
        });
    }

    std::vector<Variables> rivals_;
    Variables one_side_;  ///< Empty unless the conflicts are bipartite.
    Variables mates_;
    std::vector<std::uint64_t> visits_;
    std::uint64_t round_ = 0;
};

}  // namespace tabia::detail
