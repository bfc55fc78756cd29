// The search tree for dominating sets, as set cover. With r pieces left and U cells uncovered:
//
// - the r candidates that cover most must cover U between them, and a candidate that cannot be one of
//   r that do is dropped for the whole subtree;
// - the search branches on whichever is fewer: the candidates for the least covered cell, or those that
//   could be the one that covers most;
// - where each piece covers little, as knights do, these bounds are weak, and fractional weights on the
//   cells give nearly the bound of linear programming.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <tabia/selection/tree_search.hpp>
#include <tabia/selection/weights.hpp>
#include <vector>

namespace tabia::detail {

template <class Set>
class CoveringTree {
public:
    struct Node {
        Set chosen{};
        Set candidates{};
        Set uncovered{};
        int size = 0;
        int depth = 0;
    };

    explicit CoveringTree(const Selection& selection)
        : selection_(&selection),
          has_unit_sizes_(selection.has_unit_sizes()),
          has_conflicts_(selection.conflicts.total() > 0),
          is_sparse_(selection.covers.total() <= 17 * selection.cells.total()),
          conflicts_(as_bit_sets<Set>(selection.conflicts)),
          covers_(as_bit_sets<Set>(selection.covers)),
          coverers_(as_bit_sets<Set>(selection.coverers)),
          weights_(selection),
          gains_(selection.items()),
          ranked_(selection.items()) {
        if (!selection.connected) return;
        const auto neighbours = std::make_shared<Set[]>(selection.graph->size());
        for (Vertex vertex = 0; vertex < selection.graph->size(); ++vertex)
            neighbours[vertex] = Set::of(selection.graph->neighbours(vertex));
        neighbours_ = neighbours;
    }

    Node root() const {
        return {.candidates = Set::first(selection_->items()), .uncovered = Set::first(selection_->elements())};
    }
    Node child(const Node& node, Item item) const {
        Node next{node.chosen, node.candidates - conflicts_[item], node.uncovered - covers_[item],
                  node.size + (has_unit_sizes_ ? 1 : selection_->size_of(item)), node.depth + 1};
        next.chosen.insert(item);
        return next;
    }
    bool is_solution(const Node& node) const {
        return node.uncovered.empty() && (!selection_->connected || first_component(node).is_whole);
    }
    bool is_unconstrained(const Node& node, SizeRange /*sizes*/) const {
        return has_unit_sizes_ && !has_conflicts_ && !selection_->connected && node.uncovered.empty();
    }
    void begin_task() { weights_.forget(); }
    void round_as(SplitRule rule) { weights_.round_as(rule); }
    static int option() { return -1; }
    double node_cost() const {
        return static_cast<double>(is_sparse_ ? 4 * selection_->covers.total()
                                              : selection_->items() * Set::capacity / 512) +
               8;
    }

    void choices(Node& node, SizeRange sizes, Items& list) {
        const int pieces = sizes.most - node.size;
        if (pieces <= 0) return;
        if (!has_unit_sizes_)
            Set(node.candidates).for_each([&](Item item) {
                selection_->size_of(item) > pieces ? node.candidates.erase(item) : void();
            });
        if (has_unit_sizes_ && sizes.least > node.size + 1 && node.candidates.size() < sizes.least - node.size) return;
        const std::size_t first = list.size();
        if (pieces == 1 || node.uncovered.empty()) {
            for (Set left = node.uncovered; !left.empty() && !node.candidates.empty(); left.erase(left.front()))
                node.candidates &= coverers_[left.front()];
            append(node.candidates, list);
        } else {
            branch(node, pieces, list);
        }
        if (!selection_->connected || list.size() == first) return;
        // A connected solution that adds to these pieces has a new one beside their first component.
        const Component component = first_component(node);
        if (component.is_empty) return;
        Items beside;
        node.candidates.for_each([&](Item item) {
            if (std::ranges::any_of(selection_->cells[item],
                                    [&](Vertex vertex) { return component.border.contains(vertex); }))
                beside.push_back(item);
        });
        if (beside.size() >= list.size() - first && !(is_sparse_ && !node.uncovered.empty())) return;
        list.resize(first);
        list.insert(list.end(), beside.begin(), beside.end());
    }

private:
    struct Component {
        Set border{};
        bool is_whole = true;
        bool is_empty = true;
    };

    static void append(const Set& items, Items& list) {
        items.for_each([&](Item item) { list.push_back(item); });
    }

    Component first_component(const Node& node) const {
        Set left = Set::of(selection_->given);
        node.chosen.for_each([&](Item item) { left |= Set::of(selection_->cells[item]); });
        Component component{.is_empty = left.empty()};
        for (Vertex vertex = left.front(); vertex != Set::capacity; vertex = (left & component.border).front()) {
            left.erase(vertex);
            component.border |= neighbours_[vertex];
        }
        component.is_whole = left.empty();
        return component;
    }

    void branch(Node& node, int pieces, Items& list) {
        const int leaders = rank_by_gain(node, pieces);
        if (leaders == 0) return;
        const bool is_weighed = is_sparse_ && pieces >= 4 && pieces < static_cast<int>(selection_->elements());
        if (is_weighed) {
            if (!weights_.weigh(node.candidates, node.uncovered, node.depth, pieces)) return;
            if (const auto forced = weights_.forced()) return list.push_back(*forced);
        }
        std::uint32_t tightest = 0;
        StrictDouble fewest = SizeRange::endless;
        if (leaders > 2 || is_weighed)
            node.uncovered.for_each([&](std::uint32_t element) {
                const int count = (coverers_[element] & node.candidates).size();
                if (const StrictDouble score =
                        is_weighed && count > 1 ? count / (0.02 + weights_.weight(element)) : count;
                    score < fewest) {
                    fewest = score;
                    tightest = element;
                }
            });
        if (!is_weighed && leaders <= 2 * fewest && fewest > 1) {
            list.insert(list.end(), ranked_.begin(), ranked_.begin() + leaders);
            return;
        }
        const auto first = std::ssize(list);
        append(coverers_[tightest] & node.candidates, list);
        std::sort(list.begin() + first, list.end(), [&](Item one, Item other) {
            return is_weighed
                       ? std::pair(weights_.reduced_cost(one), one) < std::pair(weights_.reduced_cost(other), other)
                       : std::pair(gains_[other], one) < std::pair(gains_[one], other);
        });
    }

    /// Sorts the useful candidates into `ranked_` by what they cover, drops the others, and returns how
    /// many could be the first of a solution in that order.
    int rank_by_gain(Node& node, int pieces) {
        const int uncovered = node.uncovered.size();
        with_gain_.assign(uncovered + 1, 0);
        int greatest = 0;
        node.candidates.for_each([&](Item item) {
            const int gain = gains_[item] = (covers_[item] & node.uncovered).size();
            ++with_gain_[gain];
            greatest = std::max(greatest, gain);
        });
        int by_the_others = 0;
        for (int gain = greatest, others = pieces - 1; gain > 0 && others > 0; --gain) {
            by_the_others += gain * std::min(others, with_gain_[gain]);
            others -= with_gain_[gain];
        }
        const int least_gain = std::max(0, uncovered - by_the_others);
        if (least_gain > greatest) return 0;

        int useful = 0;
        for (int gain = greatest; gain >= least_gain; --gain) useful += std::exchange(with_gain_[gain], useful);
        Set(node.candidates).for_each([&](Item item) {
            if (gains_[item] < least_gain)
                node.candidates.erase(item);
            else
                ranked_[with_gain_[gains_[item]]++] = item;
        });
        int together = 0;
        for (int rank = 0; rank < std::min(pieces, useful); ++rank) together += gains_[ranked_[rank]];
        int leaders = 0;
        for (; together >= uncovered; ++leaders)
            together += (pieces < useful - leaders ? gains_[ranked_[leaders + pieces]] : 0) - gains_[ranked_[leaders]];
        return leaders;
    }

    const Selection* selection_;
    bool has_unit_sizes_;
    bool has_conflicts_;
    bool is_sparse_;
    std::shared_ptr<const Set[]> conflicts_;
    std::shared_ptr<const Set[]> covers_;
    std::shared_ptr<const Set[]> coverers_;
    std::shared_ptr<const Set[]> neighbours_;  ///< Of each vertex, if the set must be connected.
    CellWeights weights_;
    std::vector<int> gains_;
    std::vector<int> with_gain_;
    Items ranked_;
};

}  // namespace tabia::detail
