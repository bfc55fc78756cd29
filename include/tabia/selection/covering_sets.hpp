// Dominating sets as a family of selections: their tree, their first bound and their local search.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <tabia/selection/covering.hpp>
#include <tabia/selection/local_search.hpp>

namespace tabia::detail {

/// What the solver of selections needs to know about this family. Here smaller is better.
struct CoveringSets {
    static constexpr bool wants_greatest = false;

    static std::unique_ptr<SelectionSearch> search(const Selection& selection, Budget& budget) {
        return make_search<CoveringTree>(selection, selection.widest_set(), budget);
    }

    /// Each element costs at least its share of the cheapest item that covers it.
    static int bound(const Selection& selection, const Budget& budget) {
        Pulse pulse(budget, 1 << 16);
        StrictDouble total = 0;
        for (std::size_t element = 0; element < selection.elements(); ++element) {
            pulse(std::ssize(selection.coverers[element]));
            const auto share = [&](Item item) {
                return StrictDouble(selection.size_of(item)) / static_cast<double>(selection.covers[item].size());
            };
            total += share(std::ranges::min(selection.coverers[element], {}, share));
        }
        return static_cast<int>(std::ceil((total - 1e-6).value()));
    }

    static void improve(const Selection& selection, int target, double work, const Budget& budget,
                        const std::function<void(const Items&)>& improved) {
        CoverLocalSearch(selection, budget, work).run(target, improved);
    }
};

}  // namespace tabia::detail
