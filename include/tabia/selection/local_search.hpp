// Small dominating sets for boards too large to settle, by a weighting local search for set cover.
// It keeps one piece fewer than the best set so far; each step lifts the piece that is missed least and
// puts one where it covers a random uncovered cell and the most weight besides. Cells that stay uncovered
// grow heavier, which drives the search out of local minima.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <tabia/core/random.hpp>
#include <tabia/selection/selection.hpp>
#include <tuple>
#include <vector>

namespace tabia::detail {

class CoverLocalSearch {
public:
    CoverLocalSearch(const Selection& selection, const Budget& budget, double work)
        : selection_(&selection),
          random_(budget.control().seed + static_cast<std::uint64_t>(std::min(work, 1e18))),
          pulse_(budget, 1 << 18),
          work_(work),
          charge_(budget, static_cast<double>(selection.items() * sizeof(ItemState) +
                                              selection.elements() * sizeof(ElementState))),
          items_(selection.items()),
          elements_(selection.elements()) {
        for (Item item = 0; item < items_.size(); ++item) items_[item].score = std::ssize(selection.covers[item]);
        for (std::uint32_t element = 0; element < elements_.size(); ++element) uncover(element);
    }

    /// Calls `improved` with each record, and ends at size `target` or when the work is spent.
    void run(int target, const std::function<void(const Items&)>& improved) {
        if (selection_->connected) return grow_connected(improved);
        cover_in_order();
        // The first cover is worth some patience, since an independent or total one may not come at once.
        const double patience = -20.0 * static_cast<double>(selection_->covers.total() + selection_->conflicts.total());
        int best = SizeRange::endless;
        std::optional<Item> last;
        for (; best > target && work_ > (best == SizeRange::endless ? patience : 0); ++step_) {
            if (uncovered_.empty()) {
                best = size_;
                improved(chosen_);
            } else {
                last = best_for(uncovered_[random_.below(uncovered_.size())]);
                for (const Item other : selection_->conflicts[*last])
                    if (items_[other].is_chosen) toggle(other);
                toggle(*last);
                if (uncovered_.empty() && size_ < best) continue;
                if (best != SizeRange::endless || step_ > std::ssize(elements_)) weigh_down_uncovered();
            }
            // Room is made for the next piece, so that the set is smaller than the best once it is there.
            while (!chosen_.empty() && size_ + 1 >= best)
                toggle(std::ranges::min(chosen_, {}, [&](Item item) {
                    return std::tuple(item == last, items_[item].score, items_[item].moved_at);
                }));
            spend(chosen_.size());
        }
    }

private:
    struct ItemState {
        std::int64_t score = 0;  ///< The weight that it alone covers, or would newly cover.
        std::int64_t moved_at = -10;
        bool is_chosen = false;
    };
    struct ElementState {
        std::int64_t weight = 1;
        int covered = 0;
        Item coverers_xor = 0;  ///< The coverer, when there is just one.
        std::size_t place = 0;  ///< In `uncovered_`.
    };

    void spend(std::size_t work) {
        work_ -= static_cast<double>(work + 1);
        pulse_(static_cast<std::int64_t>(work) + 1);
    }

    void uncover(std::uint32_t element) {
        elements_[element].place = uncovered_.size();
        uncovered_.push_back(element);
    }

    void add_to_coverers(std::uint32_t element, std::int64_t change) {
        for (const Item item : selection_->coverers[element]) items_[item].score += change;
        spend(selection_->coverers[element].size());
    }

    void toggle(Item item) {
        const bool adds = !items_[item].is_chosen;
        const std::int64_t score = items_[item].score;
        for (const std::uint32_t element : selection_->covers[item]) {
            ElementState& state = elements_[element];
            if (!adds) state.coverers_xor ^= item;
            const int others = adds ? state.covered++ : --state.covered;
            const std::int64_t change = adds ? -state.weight : state.weight;
            if (others == 1) items_[state.coverers_xor].score += change;
            if (adds) state.coverers_xor ^= item;
            if (others != 0) continue;
            add_to_coverers(element, change);
            if (adds) {
                elements_[uncovered_.back()].place = state.place;
                uncovered_[state.place] = uncovered_.back();
                uncovered_.pop_back();
            } else {
                uncover(element);
            }
        }
        items_[item] = {score, step_, adds};
        size_ += (adds ? 1 : -1) * selection_->size_of(item);
        if (adds)
            chosen_.push_back(item);
        else
            std::erase(chosen_, item);
    }

    /// A first cover: for each uncovered element in turn, the last of the items that cover most. On a plain board this
    /// lays the pieces out in rows, which a random start would take long to find.
    void cover_in_order() {
        for (std::uint32_t element = 0; element < elements_.size(); ++element) {
            if (elements_[element].covered > 0) continue;
            const Item item = std::ranges::max(selection_->coverers[element], {}, [&](Item one) {
                return std::tuple(is_clear(one), items_[one].score / selection_->size_of(one), one);
            });
            if (is_clear(item)) toggle(item);
        }
    }

    bool is_clear(Item item) {
        spend(selection_->conflicts[item].size());
        return std::ranges::none_of(selection_->conflicts[item], [&](Item other) { return items_[other].is_chosen; });
    }

    Item best_for(std::uint32_t element) {
        return std::ranges::max(selection_->coverers[element], {}, [&](Item item) {
            return std::tuple(step_ - items_[item].moved_at > 1, is_clear(item),
                              items_[item].score / selection_->size_of(item), -items_[item].moved_at);
        });
    }

    void weigh_down_uncovered() {
        for (const std::uint32_t element : uncovered_) {
            ++elements_[element].weight;
            add_to_coverers(element, 1);
        }
    }

    /// A connected set is only grown greedily, each piece beside an earlier one.
    void grow_connected(const std::function<void(const Items&)>& improved) {
        if (!selection_->has_unit_sizes() || selection_->given.size() > 1) return;
        std::vector<bool> is_beside(selection_->graph->size(), selection_->given.empty());
        const auto spread_from = [&](Vertex vertex) {
            for (const Vertex other : selection_->graph->neighbours(vertex)) is_beside[other] = true;
        };
        std::ranges::for_each(selection_->given, spread_from);
        while (!uncovered_.empty()) {
            std::optional<Item> best;
            for (Item item = 0; item < items_.size(); ++item) {
                const bool is_open = !items_[item].is_chosen && is_beside[selection_->cells[item][0]] &&
                                     (chosen_.empty() || selection_->conflicts[item].empty());
                if (is_open && (!best || items_[item].score > items_[*best].score)) best = item;
            }
            if (!best) return;
            if (chosen_.empty() && selection_->given.empty()) is_beside.assign(is_beside.size(), false);
            toggle(*best);
            spread_from(selection_->cells[*best][0]);
            spend(items_.size());
        }
        improved(chosen_);
    }

    const Selection* selection_;
    Random random_;
    Pulse pulse_;
    double work_;
    Charge charge_;
    std::vector<ItemState> items_;
    std::vector<ElementState> elements_;
    std::vector<std::uint32_t> uncovered_;
    Items chosen_;
    int size_ = 0;
    std::int64_t step_ = 0;
};

}  // namespace tabia::detail
