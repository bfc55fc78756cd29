// All the layers of a sweep, in which each solution is a path. One pass backward counts the ways to finish from each
// state. A sample is then one walk down, and the frequencies are one pass forward.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <tabia/engine/draws.hpp>
#include <tabia/sweep/layers.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class SolutionDiagram {
    using Branch = SweepLayer::Branch;
    static constexpr std::uint32_t nowhere = SweepLayer::nowhere;

public:
    /// What a branch adds to a total, given the layer's variable and its value.
    using Gain = std::function<std::int64_t(Variable variable, bool value, const Branch& branch)>;

    /// The first layer has one state, and so has the end. Every solution has the `sure_marks`.
    SolutionDiagram(std::vector<SweepLayer> layers, std::vector<std::uint32_t> sure_marks, Budget& budget)
        : layers_(std::move(layers)), sure_marks_(std::move(sure_marks)), budget_(&budget) {}

    /// Keeps the paths with this total. A state becomes one for each remainder that lies between the least and the
    /// greatest that it can have, so the diagram does not grow if the total is the least or the greatest of all.
    void keep_total(const Gain& gain, std::int64_t total) {
        const std::vector<Ranges> to_come = ranges_to_come(gain);
        const auto narrowed = [&](std::size_t place, Ranges ranges) {
            std::size_t states = 0;
            for (std::size_t state = 0; state < ranges.size(); ++state) {
                Range& range = ranges[state];
                range = {std::max(range.least, to_come[place][state].least),
                         std::min(range.most, to_come[place][state].most), states};
                states += range.is_empty() ? 0 : range.most - range.least + 1;
            }
            if (states >= nowhere) throw SweepAbandoned{"the diagram is too large"};
            return std::pair(std::move(ranges), states);
        };
        auto now = narrowed(0, Ranges(1, {total, total}, budget_));
        now.second = 1;
        for (std::size_t place = 0; place < layers_.size(); ++place) {
            SweepLayer& layer = layers_[place];
            Ranges reached(layer.next_states, budget_);
            for_each_branch(layer, [&](std::size_t state, bool value, const Branch& branch) {
                reached[branch.state].include(now.first[state], -gain(layer.variable, value, branch));
            });
            auto next = narrowed(place + 1, std::move(reached));
            std::pmr::vector<std::array<Branch, 2>> branches(now.second, budget_);
            for_each_branch(layer, [&](std::size_t state, bool value, const Branch& branch) {
                const Range& from = now.first[state];
                const Range& to = next.first[branch.state];
                const std::int64_t gained = gain(layer.variable, value, branch);
                for (std::int64_t left = std::max(from.least, to.least + gained);
                     left <= std::min(from.most, to.most + gained); ++left)
                    branches[from.state_of(left)][value ? 1 : 0] = {to.state_of(left - gained), branch.score,
                                                                    branch.marks};
            });
            layer.branches = std::move(branches);
            layer.next_states = next.second;
            now = std::move(next);
        }
    }

    /// The other verbs need this one first.
    Count count() {
        ways_.clear();
        ways_.push_back(Naturals::ones(layers_.back().next_states, *budget_));
        for (std::size_t place = layers_.size(); place-- > 0;)
            ways_.push_back(layers_[place].backward(ways_.back(), *budget_));
        std::ranges::reverse(ways_);
        return ways_[0].value(0);
    }

    /// The solution of a rank below the count.
    Variables solution(const Count& rank) const {
        std::vector<std::uint64_t> left;
        export_bits(rank, std::back_inserter(left), 64, false);
        left.resize(ways_[0].limbs());
        Variables solution;
        std::uint32_t state = 0;
        for (std::size_t place = 0; place < layers_.size(); ++place) {
            const auto& [without, with] = layers_[place].branches[state];
            const bool value = without.state == nowhere || takes_away(left, ways_[place + 1][without.state]);
            if (value) solution.push_back(layers_[place].variable);
            state = value ? with.state : without.state;
        }
        return solution;
    }

    /// For each of so many marks, the solutions that have it. A path gets a mark at most once.
    std::vector<Count> frequencies(std::size_t marks) const {
        std::vector<Count> totals(marks);
        for (const std::uint32_t mark : sure_marks_) totals[mark] = ways_[0].value(0);
        Naturals before = Naturals::ones(1, *budget_);
        for (std::size_t place = 0; place < layers_.size(); ++place) {
            const SweepLayer& layer = layers_[place];
            const Naturals& after = ways_[place + 1];
            Naturals sums(layer.marks.size(), before.limbs() + after.limbs() + 1, *budget_);
            for_each_branch(layer, [&](std::size_t state, bool /*value*/, const Branch& branch) {
                for (unsigned rest = branch.marks; rest != 0; rest &= rest - 1)
                    sums.add_product(std::countr_zero(rest), before[state], after[branch.state]);
            });
            for (std::size_t mark = 0; mark < layer.marks.size(); ++mark) totals[layer.marks[mark]] += sums.value(mark);
            before = layer.forward(before, *budget_);
        }
        return totals;
    }

private:
    struct Range {
        static constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max() / 2;

        std::int64_t least = far;
        std::int64_t most = -far;
        std::size_t first_state = 0;

        bool is_empty() const { return least > most; }
        std::uint32_t state_of(std::int64_t total) const {
            return static_cast<std::uint32_t>(first_state + (total - least));
        }
        void include(const Range& other, std::int64_t shift) {
            if (other.is_empty()) return;
            least = std::min(least, other.least + shift);
            most = std::max(most, other.most + shift);
        }
    };
    using Ranges = std::pmr::vector<Range>;

    template <class Visit>
    void for_each_branch(const SweepLayer& layer, Visit visit) const {
        budget_->check();
        for (std::size_t state = 0; state < layer.branches.size(); ++state)
            for (const bool value : {false, true})
                if (const Branch& branch = layer.branches[state][value ? 1 : 0]; branch.state != nowhere)
                    visit(state, value, branch);
    }

    /// For each state, the least and the greatest that the rest of a path can gain.
    std::vector<Ranges> ranges_to_come(const Gain& gain) const {
        std::vector<Ranges> ranges;
        ranges.emplace_back(layers_.back().next_states, Range{0, 0}, budget_);
        for (std::size_t place = layers_.size(); place-- > 0;) {
            const SweepLayer& layer = layers_[place];
            Ranges before(layer.branches.size(), budget_);
            for_each_branch(layer, [&](std::size_t state, bool value, const Branch& branch) {
                before[state].include(ranges.back()[branch.state], gain(layer.variable, value, branch));
            });
            ranges.push_back(std::move(before));
        }
        std::ranges::reverse(ranges);
        return ranges;
    }

    /// Subtracts the term, unless it is the greater. The number has at least as many limbs.
    static bool takes_away(std::vector<std::uint64_t>& number, Naturals::Limbs term) {
        const auto limb_of_term = [&](std::size_t limb) { return limb < term.size() ? term[limb] : 0; };
        std::size_t top = number.size() - 1;
        while (top > 0 && number[top] == limb_of_term(top)) --top;
        if (number[top] < limb_of_term(top)) return false;
        Uint128 borrow = 0;
        for (std::size_t limb = 0; limb < number.size(); ++limb) {
            const Uint128 difference = Uint128{number[limb]} - limb_of_term(limb) - borrow;
            number[limb] = static_cast<std::uint64_t>(difference);
            borrow = difference >> 127;
        }
        return true;
    }

    std::vector<SweepLayer> layers_;
    std::vector<std::uint32_t> sure_marks_;
    Budget* budget_;
    std::vector<Naturals> ways_;  ///< To finish from each state of each layer, and of the end.
};

}  // namespace tabia::detail
