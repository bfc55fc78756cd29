// A lower bound for set cover from weights on the cells: its Lagrangian relaxation.
//
// Give each uncovered cell a weight y >= 0, and each candidate the reduced cost of its size less the
// weight that it covers. Any cover has size at least the sum of the weights plus the negative reduced
// costs. Subgradient steps raise that towards the bound of linear programming, starting from the weights
// of the parent node. Any weights give a true bound, so rounding can cost time but never an answer.
//
// The weights choose the branches of the classic split, so every constant and the order of every sum here is fixed.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tabia/core/strict_double.hpp>
#include <tabia/engine/splits.hpp>
#include <tabia/selection/selection.hpp>
#include <vector>

namespace tabia::detail {

class CellWeights {
public:
    using Weight = StrictDouble;

    explicit CellWeights(const Selection& selection)
        : selection_(&selection),
          reduced_costs_(selection.items()),
          slopes_(selection.elements()),
          direction_(selection.elements()) {}

    void round_as(SplitRule rule) { fuses_ = rule == SplitRule::classic_fma; }

    /// The next call starts afresh.
    void forget() { known_from_ = SizeRange::endless; }

    /// False if `pieces` are proved too few. Otherwise drops the candidates that would make them so.
    template <class Set>
    bool weigh(Set& candidates, const Set& uncovered, int depth, int pieces) {
        elements_.clear();
        items_.clear();
        covered_.clear();
        uncovered.for_each([&](std::uint32_t element) { elements_.push_back(element); });
        candidates.for_each([&](Item item) {
            for (const std::uint32_t element : selection_->covers[item])
                if (uncovered.contains(element)) covered_.push_back(element);
            items_.push_back({item, static_cast<std::uint32_t>(covered_.size()), Weight(selection_->size_of(item))});
        });

        const bool is_fresh = depth <= known_from_ || depth > deepest_ + 1;
        if (is_fresh) known_from_ = depth;
        deepest_ = depth;
        if (std::ssize(by_depth_) <= depth) by_depth_.resize(depth + 1);
        by_depth_[depth] = is_fresh ? std::vector<Weight>(selection_->elements(), 0.1) : by_depth_[depth - 1];
        const int steps = is_fresh ? 400 : 30;
        const Weight room =
            pieces + rounding -
            (fuses_ ? ascend<true>(by_depth_[depth], pieces, steps) : ascend<false>(by_depth_[depth], pieces, steps));
        if (room < 0) return false;

        evaluate(by_depth_[depth]);
        forced_.reset();
        for (const Entry& entry : items_) {
            if (reduced_costs_[entry.item] > room) candidates.erase(entry.item);
            if (-reduced_costs_[entry.item] > room) forced_ = entry.item;
        }
        return true;
    }

    // What the last call found.
    Weight weight(std::uint32_t element) const { return by_depth_[deepest_][element]; }
    Weight reduced_cost(Item item) const { return reduced_costs_[item]; }
    /// A candidate that every solution holds.
    std::optional<Item> forced() const { return forced_; }

private:
    static constexpr Weight rounding = 1e-7;

    struct Entry {
        Item item;
        std::uint32_t end;  ///< Of its part of `covered_`.
        Weight size;
    };

    /// The bound for these weights. It leaves the reduced costs and the subgradient.
    Weight evaluate(const std::vector<Weight>& weights) {
        Weight bound = 0;
        for (const std::uint32_t element : elements_) {
            bound += weights[element];
            slopes_[element] = 1;
        }
        std::uint32_t begin = 0;
        for (const Entry& entry : items_) {
            Weight cost = entry.size;
            for (std::uint32_t at = begin; at < entry.end; ++at) cost -= weights[covered_[at]];
            reduced_costs_[entry.item] = cost;
            if (cost < 0) {
                bound += cost;
                for (std::uint32_t at = begin; at < entry.end; ++at) slopes_[covered_[at]] -= 1;
            }
            begin = entry.end;
        }
        return bound;
    }

    /// Improves the weights and returns their bound. Steps follow a running mean of the subgradients
    /// from the best point so far, as in Barahona and Anbil's volume algorithm.
    template <bool Fuses>
    Weight ascend(std::vector<Weight>& best, int pieces, int steps) {
        const auto product_plus = [](Weight a, Weight b, Weight c) { return Fuses ? fused(a, b, c) : a * b + c; };
        Weight best_bound = evaluate(best);
        for (const std::uint32_t element : elements_) direction_[element] = slopes_[element];
        trial_ = best;
        Weight pace = 0.2;
        for (; steps > 0 && best_bound <= pieces + rounding; --steps) {
            Weight norm = 1e-9;
            for (const std::uint32_t element : elements_)
                if (best[element] > 0 || direction_[element] > 0)
                    norm = product_plus(direction_[element], direction_[element], norm);
            const Weight length = pace * (pieces + 0.5 - best_bound) / norm;
            for (const std::uint32_t element : elements_)
                trial_[element] = std::clamp<Weight>(product_plus(length, direction_[element], best[element]), 0, 64);
            const Weight bound = evaluate(trial_);
            for (const std::uint32_t element : elements_)
                direction_[element] = product_plus(0.15, slopes_[element] - direction_[element], direction_[element]);
            pace *= bound > best_bound ? 1.2 : 0.92;
            if (bound <= best_bound) continue;
            best_bound = bound;
            best.swap(trial_);
        }
        return best_bound;
    }

    const Selection* selection_;
    bool fuses_ = false;
    std::vector<std::vector<Weight>> by_depth_;
    int known_from_ = SizeRange::endless;
    int deepest_ = 0;
    std::vector<std::uint32_t> elements_;
    std::vector<Entry> items_;
    std::vector<std::uint32_t> covered_;
    std::vector<Weight> reduced_costs_;
    std::vector<Weight> slopes_;
    std::vector<Weight> direction_;
    std::vector<Weight> trial_;
    std::optional<Item> forced_;
};

}  // namespace tabia::detail
