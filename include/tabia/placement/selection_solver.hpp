// Answers the questions about a selection. Components are solved apart and combined. For each, a few
// random probes price the search; if it looks long the sweep is tried first, and given up if it would
// be longer still or does not fit in memory.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/placement/selection.hpp>
#include <tabia/placement/sweep.hpp>
#include <tabia/placement/tree_search.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// In place of infinity, which -ffast-math does not allow.
inline constexpr double endless_work = 1e300;

enum class SelectionMethod { either, search, sweep };

/// Sizes here include the given pieces, and solutions are vertices of the graph.
/// `Family` is `IndependentSets` or `CoveringSets`.
template <class Family>
class SelectionSolver {
public:
    using Vertices = std::vector<Vertex>;

    /// `group` gives symmetries that keep the rules. `method` is kept up to date with what has run.
    SelectionSolver(Selection selection, std::function<PermutationGroup()> group, SelectionMethod forced,
                    Budget& budget, std::string& method)
        : whole_(std::move(selection)),
          make_group_(std::move(group)),
          forced_(forced),
          budget_(&budget),
          method_(&method) {
        if (!whole_.is_impossible)
            for (Selection& component : components_of(whole_, budget)) {
                const int first_bound = Family::bound(component, budget);
                parts_.push_back({std::move(component), first_bound});
            }
    }

    /// What is proved of the optimum so far: a bound, and the best solution if each part has one.
    int bound() const {
        int total = given_size();
        for (const Part& part : parts_) total += part.bound;
        return total;
    }
    std::optional<Vertices> best() const {
        Vertices vertices = whole_.given;
        for (const Part& part : parts_) {
            if (!part.best && !Family::wants_greatest) return std::nullopt;
            if (part.best) part.selection.add_cells(*part.best, vertices);
        }
        return whole_.is_impossible ? std::nullopt : std::optional(vertices);
    }

    /// A local search of every part, which leaves its findings in `best` and `bound`. It is quick unless
    /// given more work, and ends early at a solution of the size that is `enough`.
    void survey(std::optional<int> enough = std::nullopt, double work = 0) {
        for (Part& part : parts_) {
            if (part.best && work == 0) continue;
            const auto target = enough && parts_.size() == 1 ? std::optional(*enough - given_size()) : std::nullopt;
            improve(part,
                    std::max(work / static_cast<double>(parts_.size()),
                             std::min(3e5, 1e3 * static_cast<double>(part.selection.items()))),
                    target);
        }
    }

    /// An optimal solution, or nothing if there is no solution at all.
    std::optional<Vertices> optimum() {
        survey();
        return std::ranges::all_of(parts_, [&](Part& part) { return settle(part); }) ? best() : std::nullopt;
    }

    std::optional<Vertices> find(SizeRange sizes) {
        if (is_out_of_reach(sizes)) return std::nullopt;
        const auto items =
            search(whole_)->find(sizes.minus(given_size()), symmetries_on_items(whole_, group(), *budget_));
        return items ? std::optional(vertices_of(*items)) : std::nullopt;
    }

    void for_each(SizeRange sizes, const std::function<void(const Vertices&)>& visit) {
        if (forced_ == SelectionMethod::sweep)
            fail<Unsupported>("the sweep counts solutions without seeing them, so it cannot list them");
        if (!is_out_of_reach(sizes))
            search(whole_)->for_each(sizes.minus(given_size()), [&](const Items& items) { visit(vertices_of(items)); });
    }

    /// Right within the range, and perhaps short outside it.
    Polynomial count_by_size(SizeRange sizes) {
        if (is_out_of_reach(sizes)) return {};
        const std::vector<SizeRange> ranges = ranges_of_parts(sizes);
        Polynomial counts = monomial(given_size());
        for (std::size_t part = 0; part < parts_.size(); ++part)
            counts = product(counts, count_part(parts_[part].selection, ranges[part], true),
                             std::size_t{1} + sizes.most, *budget_);
        return counts;
    }

    /// The range is one size, or all.
    Count count(SizeRange sizes) {
        const bool is_empty = is_out_of_reach(sizes);
        if (budget_->wants_splitting()) {
            if (forced_ == SelectionMethod::sweep) budget_->refuse_splitting("the sweep");
            if (is_empty) return total_of(Job(0, 0, {}), *budget_);
            const auto whole_search = search(whole_);
            return total_of([&](SplitRule rule) { return whole_search->count_job(sizes.minus(given_size()), rule); },
                            *budget_);
        }
        if (sizes.most != SizeRange::endless) return coefficient(count_by_size(sizes), sizes.most);
        Count total = is_empty ? 0 : 1;
        for (const Part& part : parts_) total *= sum_of(count_part(part.selection, {}, false));
        return total;
    }

private:
    struct Part {
        Selection selection;
        int bound = 0;
        std::optional<Items> best{};

        std::optional<int> best_size() const { return best ? std::optional(selection.size_of(*best)) : std::nullopt; }
    };

    int given_size() const { return static_cast<int>(whole_.given.size()); }

    bool is_out_of_reach(SizeRange sizes) const {
        return whole_.is_impossible || sizes.most < given_size() ||
               (Family::wants_greatest ? sizes.least > bound() : sizes.most < bound());
    }

    Vertices vertices_of(const Items& items) const {
        Vertices vertices = whole_.given;
        whole_.add_cells(items, vertices);
        return vertices;
    }

    const PermutationGroup& group() {
        if (group_) return *group_;
        // Here symmetry only saves time, so a group that is too large is done without.
        try {
            group_ = make_group_();
            // The search makes two more copies of it.
            const double bytes = bytes_of_group(group_->size(), whole_.graph->size());
            group_charge_ = Charge(*budget_, 3 * bytes);
        } catch (const TooLarge&) {
            group_.emplace();
        } catch (const Stopped&) {
            budget_->check();
            group_.emplace();
        }
        return *group_;
    }

    void note(const std::string& name) {
        used_.insert(name);
        method_->clear();
        for (const std::string& one : used_) *method_ += (method_->empty() ? "" : " and ") + one;
    }

    std::unique_ptr<SelectionSearch> search(const Selection& selection) {
        note("search");
        return Family::search(selection, *budget_);
    }

    void improve(Part& part, double work, std::optional<int> target = std::nullopt) {
        if (part.best_size() == part.bound) return;
        Family::improve(part.selection, target.value_or(part.bound), work, *budget_, [&](const Items& items) {
            const int size = part.selection.size_of(items);
            if (!part.best || (Family::wants_greatest ? size > part.best_size() : size < part.best_size()))
                part.best = items;
        });
    }

    double effort(const Selection& selection, SizeRange sizes) const {
        const bool fits = selection.widest_set() <= most_searched_items;
        return fits ? Family::search(selection, *budget_)->effort(sizes) : endless_work;
    }

    /// The sweep's last value, unless the search is to be used for these sizes.
    template <class Semiring>
    auto by_sweep(const Selection& selection, SizeRange sizes, Semiring semiring, bool by_size, double state_cost)
        -> std::optional<std::optional<decltype(semiring.read(nullptr))>> {
        constexpr double trivial = 1e5;
        constexpr double hopeless = 1e14;
        if (forced_ == SelectionMethod::search) return std::nullopt;
        const SelectionSweep sweep(selection, *budget_);
        if (!sweep.is_narrow_enough()) {
            if (forced_ == SelectionMethod::sweep)
                fail<Unsupported>(selection.connected ? "the sweep cannot keep a set connected"
                                                      : text("the sweep takes a frontier of at most ",
                                                             SelectionSweep::widest, " cells"));
            return std::nullopt;
        }
        const double work = forced_ == SelectionMethod::sweep ? endless_work : effort(selection, sizes);
        if (work < trivial) return std::nullopt;
        try {
            // An optimum has a search that improves as it goes, so it gives the sweep a short trial only.
            const bool has_fallback = std::is_same_v<Semiring, BestSize> && work < endless_work;
            auto last = sweep.run(semiring, by_size,
                                  has_fallback ? std::min(work / state_cost, 2e7) : work / state_cost, *budget_);
            if (last) note("sweep");
            return last;
        } catch (const Stopped&) {
            if (work < hopeless) {
                budget_->check();  // What is left is the memory limit, within which the search may still finish.
                return std::nullopt;
            }
            note("sweep");
            throw;
        }
    }

    Polynomial count_part(const Selection& selection, SizeRange sizes, bool by_size) {
        if (sizes.least > sizes.most) return {};
        const std::size_t terms =
            by_size ? std::size_t{1} + std::min(sizes.most, Family::wants_greatest ? Family::bound(selection, *budget_)
                                                                                   : selection.total_size())
                    : 1;
        if (const auto swept =
                by_sweep(selection, sizes, CountsBySize{.most_terms = terms}, by_size, 20 + static_cast<double>(terms)))
            return without_top_zeros(swept->value_or(Polynomial{}));
        return search(selection)->count_by_size(sizes);
    }

    /// Near the optimum, each part must be near its own, and bounds then prune its search.
    std::vector<SizeRange> ranges_of_parts(SizeRange sizes) {
        const SizeRange wanted = sizes.minus(given_size());
        if (parts_.size() == 1) return {wanted};
        std::vector<SizeRange> ranges(parts_.size(), {0, wanted.most});
        if (sizes.least != sizes.most) return ranges;
        survey();
        if (const auto found = best();
            found && (Family::wants_greatest ? std::ssize(*found) <= sizes.most : std::ssize(*found) >= sizes.most))
            optimum();
        const int total = bound() - given_size();
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            const int others = total - parts_[part].bound;
            ranges[part] = Family::wants_greatest ? SizeRange{std::max(0, wanted.least - others), wanted.most}
                                                  : SizeRange{0, wanted.most - others};
        }
        return ranges;
    }

    /// A sweep that was asked for is run all the same.
    bool has_met_bound(const Part& part) {
        if (part.best_size() != part.bound || forced_ == SelectionMethod::sweep) return false;
        if (used_.empty()) *method_ = "local search and a bound";
        return true;
    }

    /// Closes the gap between a part's bound and its best. False if it has no solution.
    bool settle(Part& part) {
        if (has_met_bound(part)) return true;
        const Selection& selection = part.selection;
        const auto better = [&] {
            return !part.best               ? SizeRange{}
                   : Family::wants_greatest ? SizeRange{*part.best_size() + 1}
                                            : SizeRange{0, *part.best_size() - 1};
        };
        if (forced_ != SelectionMethod::sweep) improve(part, std::min(effort(selection, better()) / 16, 5e7));
        if (has_met_bound(part)) return true;
        const BestSize semiring{Family::wants_greatest, (selection.items() + 63) / 64};
        if (const auto swept =
                by_sweep(selection, better(), semiring, true, 20 + static_cast<double>(semiring.witness_words))) {
            if (!*swept) return false;
            part.best = (*swept)->items;
            part.bound = *part.best_size();
            return true;
        }
        if (part.best_size() != part.bound && effort(selection, better()) == endless_work) {
            *method_ = "local search";
            improve(part, budget_->control().time_limit ? endless_work : 2e9);
        }
        while (part.best_size() != part.bound) {
            // A minimum is approached from below, so that a stopped run has proved all it could.
            const SizeRange sizes = Family::wants_greatest || !part.best ? better() : SizeRange{0, part.bound};
            if (const double work = effort(selection, sizes); work > 1e9) improve(part, std::min(work / 16, 5e8));
            if (part.best_size() == part.bound) break;
            const auto found = search(selection)->find(Family::wants_greatest ? better() : sizes,
                                                       symmetries_on_items(selection, group(), *budget_));
            if (found)
                part.best = found;
            else if (!part.best)
                return false;
            else
                part.bound = Family::wants_greatest ? *part.best_size() : part.bound + 1;
        }
        if (used_.empty()) *method_ = "local search and a bound";
        return true;
    }

    Selection whole_;
    std::vector<Part> parts_;
    std::function<PermutationGroup()> make_group_;
    std::optional<PermutationGroup> group_;
    Charge group_charge_;
    SelectionMethod forced_;
    Budget* budget_;
    std::string* method_;
    std::set<std::string> used_;
};

}  // namespace tabia::detail
