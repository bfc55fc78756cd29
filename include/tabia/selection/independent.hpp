// Independent sets. Cover the candidates greedily with cliques, which on a board are mostly attack lines;
// each holds at most one piece. If k more pieces are needed, any k - 1 cliques cannot supply them, so the
// search branches on the rest, having left out the largest. This is the colouring bound of clique solvers.
// If there are just k cliques, each must supply a piece, so whatever attacks the whole of one is dropped.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <tabia/core/random.hpp>
#include <tabia/selection/tree_search.hpp>
#include <vector>

namespace tabia::detail {

/// The items along the longest lines, so that greedy cliques are whole lines. The sweep's order gives far more cliques.
inline Items line_by_line(const Selection& selection) {
    const auto fewest = std::ranges::min_element(*selection.lines, {}, &LineFamily::lines);
    Items order = identity_permutation(selection.items());
    std::ranges::sort(order, {}, [&](Item item) {
        const Vertex cell = selection.cells[item][0];
        return std::pair(selection.lines->empty() ? 0 : fewest->line_of[cell], cell);
    });
    return order;
}

template <class Set>
class IndependentTree {
public:
    struct Node {
        Set chosen{};
        Set candidates{};
        int size = 0;
    };

    explicit IndependentTree(const Selection& selection)
        : selection_(&selection), has_unit_sizes_(selection.has_unit_sizes()), order_(line_by_line(selection)) {
        const Items number = inverted(order_);
        const auto conflicts = std::make_shared<Set[]>(order_.size());
        for (Item item = 0; item < order_.size(); ++item)
            for (const Item other : selection.conflicts[item]) conflicts[number[item]].insert(number[other]);
        conflicts_ = conflicts;
    }

    const Items& order() const { return order_; }

    Node root() const { return {.candidates = Set::first(selection_->items())}; }
    Node child(const Node& node, Item item) const {
        Node next{node.chosen, node.candidates - conflicts_[item],
                  node.size + (has_unit_sizes_ ? 1 : selection_->size_of(order_[item]))};
        next.chosen.insert(item);
        return next;
    }
    static bool is_solution(const Node& /*node*/) { return true; }
    bool is_unconstrained(const Node& node, SizeRange sizes) const {
        return has_unit_sizes_ && (node.size + 1 >= sizes.most || node.candidates.size() <= 1);
    }
    static void begin_task() {}
    static int option() { return -1; }
    static double node_cost() { return 4 + Set::capacity / 32.0; }

    void choices(Node& node, SizeRange sizes, Items& list) {
        if (node.size >= sizes.most) return;
        const int needed = sizes.least - node.size;
        if (needed <= 1) return node.candidates.for_each([&](Item item) { list.push_back(item); });

        auto [cliques, spoilers] = cover(node.candidates);
        int supply = 0;
        for (Clique& clique : cliques) {
            if (!has_unit_sizes_)
                clique.members.for_each(
                    [&](Item item) { clique.supply = std::max(clique.supply, selection_->size_of(order_[item])); });
            supply += clique.supply;
        }
        if (supply < needed) return;
        if (supply == needed) node.candidates -= spoilers;
        for (Clique& clique : cliques) clique.count = (clique.members &= node.candidates).size();
        while (supply >= needed) {
            Clique* smallest = cliques.data();
            for (Clique& clique : cliques) smallest = clique.count < smallest->count ? &clique : smallest;
            smallest->members.for_each([&](Item item) { list.push_back(item); });
            smallest->count = SizeRange::endless;
            supply -= smallest->supply;
        }
    }

private:
    struct Clique {
        Set members{};
        int count = 0;
        int supply = 1;
    };

    struct Cover {
        std::span<Clique> cliques;
        Set spoilers;  ///< Each conflicts with the whole of some clique.
    };

    /// Most of the time goes here. It works a word at a time, so that small sets stay in registers.
    Cover cover(Set left) {
        constexpr unsigned words = Set::capacity / 64;
        const Set* const conflicts = conflicts_.get();
        const Set candidates = left;
        Clique* next = cliques_.data();
        Set spoilers;
#pragma GCC unroll 4
        for (unsigned start = 0; start < words; ++start)
            while (left.words[start] != 0) {
                const Set before = left;
                Set common = candidates;
#pragma GCC unroll 4
                for (unsigned word = start; word < words; ++word)
                    for (std::uint64_t joinable = left.words[word] & common.words[word]; joinable != 0;) {
                        const Set& others = conflicts[64 * word + std::countr_zero(joinable)];
                        left.words[word] ^= joinable & -joinable;
                        joinable &= others.words[word];
                        common &= others;
                    }
                *next++ = {before - left};
                spoilers |= common;
            }
        return {{cliques_.data(), next}, spoilers};
    }

    const Selection* selection_;
    bool has_unit_sizes_;
    Items order_;
    std::shared_ptr<const Set[]> conflicts_;
    std::vector<Clique> cliques_ = std::vector<Clique>(selection_->items());
};

/// What the solver of selections needs to know about a family. Here larger is better.
struct IndependentSets {
    static constexpr bool wants_greatest = true;

    static std::unique_ptr<SelectionSearch> search(const Selection& selection, Budget& budget) {
        return make_search<IndependentTree>(selection, selection.items(), budget);
    }

    /// The clique cover again, on lists, so that it serves boards of any size; or a family of lines, if that is
    /// smaller.
    static int bound(const Selection& selection, const Budget& budget) {
        Pulse pulse(budget, 1 << 16);
        std::vector<bool> is_covered(selection.items());
        int supply = 0;
        for (Item first = 0; first < selection.items(); ++first) {
            if (is_covered[first]) continue;
            Items joinable{first};
            std::ranges::copy_if(selection.conflicts[first], std::back_inserter(joinable),
                                 [&](Item item) { return !is_covered[item]; });
            int largest = 0;
            while (!joinable.empty()) {
                const Item item = joinable[0];
                pulse(std::ssize(selection.conflicts[item]) + 1);
                is_covered[item] = true;
                largest = std::max(largest, selection.size_of(item));
                Items common;
                std::ranges::set_intersection(joinable, selection.conflicts[item], std::back_inserter(common));
                joinable = std::move(common);
            }
            supply += largest;
        }
        for (const LineFamily& family : *selection.lines) {
            std::set<std::uint32_t> lines;
            for (Item item = 0; item < selection.items(); ++item) {
                pulse(16);
                for (const Vertex cell : selection.cells[item]) lines.insert(family.line_of[cell]);
            }
            supply = std::min(supply, static_cast<int>(lines.size()));
        }
        return supply;
    }

    /// A local search: fill greedily, then again and again force in an item that displaces few, and fill
    /// what that frees. It calls `improved` with each record, and ends at `target` or when `work` is spent.
    static void improve(const Selection& selection, int target, double work, const Budget& budget,
                        const std::function<void(const Items&)>& improved) {
        std::vector<int> blockers(selection.items());
        std::vector<bool> is_chosen(selection.items());
        Items freed = identity_permutation(selection.items());
        int size = 0;
        Pulse pulse(budget, 1 << 16);
        const auto toggle = [&](Item item, int change) {
            is_chosen[item] = change > 0;
            size += change * selection.size_of(item);
            work -= static_cast<double>(selection.conflicts[item].size());
            pulse(std::ssize(selection.conflicts[item]));
            for (const Item other : selection.conflicts[item])
                if ((blockers[other] += change) == 0) freed.push_back(other);
        };
        Random random(budget.control().seed);
        for (int best = -1; best < target && (best < 0 || work > 0); work -= 4) {
            for (const Item item : std::exchange(freed, {}))
                if (blockers[item] == 0 && !is_chosen[item]) toggle(item, 1);
            if (size > best) {
                best = size;
                Items chosen;
                for (Item item = 0; item < selection.items(); ++item)
                    if (is_chosen[item]) chosen.push_back(item);
                work -= static_cast<double>(selection.items());
                improved(chosen);
            }
            pulse(4);
            const auto item = random.below(static_cast<Item>(selection.items()));
            if (is_chosen[item] || (blockers[item] > 1 && random.below(2 * selection.items()) != 0)) continue;
            toggle(item, 1);
            for (const Item other : selection.conflicts[item])
                if (is_chosen[other]) toggle(other, -1);
        }
    }
};

}  // namespace tabia::detail
