// Branch and bound over the sets of a selection, written once for finding, counting and listing.
//
// A node is a set of chosen items with the candidates that may still join it. A tree names some
// candidates of which every larger solution must hold one; child i takes the i-th and bars the earlier
// ones, so each set is met once. When one solution is enough, a barred item takes with it its whole orbit
// under the symmetries that fix the chosen items (orbital branching).
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/core/bits.hpp>
#include <tabia/engine/tally.hpp>
#include <tabia/search/tally.hpp>
#include <tabia/selection/selection.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr std::size_t most_searched_items = 4096;

class SelectionSearch {
public:
    static constexpr int probes = 48;

    virtual ~SelectionSearch() = default;
    virtual std::optional<Items> find(SizeRange sizes, const std::vector<Items>& symmetries) = 0;
    virtual void for_each(SizeRange sizes, const std::function<void(const Items&)>& visit) = 0;
    /// Coefficients outside the range are zero.
    virtual Polynomial count_by_size(SizeRange sizes) = 0;
    /// The job refers to this search.
    virtual Job count_job(SizeRange sizes, SplitRule rule) = 0;
    /// About how much work a count would be, in units of some nanoseconds, by Knuth's random probes.
    virtual double effort(SizeRange sizes) = 0;
    virtual double node_cost() const = 0;
};

inline Fingerprint fingerprint_of(const Selection& selection, SizeRange sizes, int option) {
    Fingerprint hash;
    hash.add("sets", option, sizes.least, sizes.most, selection.connected, selection.given);
    for (Item item = 0; item < selection.items(); ++item)
        hash.add(selection.cells[item], selection.conflicts[item], selection.covers[item]);
    return hash;
}

/// `Tree` has a `Node` with `chosen`, `candidates` and `size`, and these members:
///   root(), child(node, item), is_solution(node) apart from its size,
///   choices(node, sizes, list), which appends to the list and may drop useless candidates,
///   is_unconstrained(node, sizes): every subset of the candidates that keeps within the sizes completes it,
///   begin_task(), after which its behaviour must not depend on earlier calls, node_cost(), and
///   option(), for the fingerprint of a job.
/// A tree whose choices depend on rounding has round_as(split).
/// A tree that numbers the items in its own way has order(), which gives the selection's item for each number.
template <class Tree>
class TreeSearch final : public SelectionSearch {
    using Node = typename Tree::Node;

public:
    TreeSearch(const Selection& selection, Tree tree, Budget& budget)
        : selection_(&selection),
          budget_(&budget),
          tree_(std::move(tree)),
          order_(identity_permutation(selection.items())) {
        if constexpr (requires { tree_.order(); }) order_ = tree_.order();
    }

    std::optional<Items> find(SizeRange sizes, const std::vector<Items>& symmetries) override {
        const Items number = inverted(order_);
        std::vector<Items> renumbered;
        for (const Items& image : symmetries) renumbered.push_back(composed(number, composed(image, order_)));
        const std::vector<Task> tasks = split(sizes, 256, renumbered);
        std::vector<std::optional<Walker>> walkers(budget_->threads());
        // The earliest task with a solution wins, so the answer does not depend on the threads.
        std::atomic<std::size_t> winner{tasks.size()};
        std::optional<Items> found;
        std::mutex recording;
        for_each_task(*budget_, tasks.size(), [&](std::uint64_t task, unsigned thread) {
            if (!walkers[thread]) walkers[thread].emplace(*this, sizes);
            budget_->report(static_cast<double>(task) / static_cast<double>(tasks.size()));
            walkers[thread]->walk(tasks[task], [&](const Node& node) {
                if (winner.load(std::memory_order_relaxed) < task) return Next::stop;
                if (!accepts(node, sizes)) return Next::descend;
                const std::scoped_lock lock(recording);
                if (task < winner) {
                    winner = task;
                    found = composed(order_, members(node.chosen));
                }
                return Next::stop;
            });
        });
        return found;
    }

    void for_each(SizeRange sizes, const std::function<void(const Items&)>& visit) override {
        Walker(*this, sizes).walk({tree_.root()}, [&](const Node& node) {
            if (accepts(node, sizes)) visit(composed(order_, members(node.chosen)));
            return Next::descend;
        });
    }

    Polynomial count_by_size(SizeRange sizes) override {
        const std::vector<Task> tasks = split(sizes, 1024);
        std::vector<std::optional<Walker>> walkers(budget_->threads());
        return sum_over_tasks(tasks.size(), *budget_, [&](std::uint64_t task, unsigned thread) {
            if (!walkers[thread]) walkers[thread].emplace(*this, sizes);
            return walkers[thread]->count(tasks[task]);
        });
    }

    Job count_job(SizeRange sizes, [[maybe_unused]] SplitRule rule) override {
        if constexpr (requires { tree_.round_as(rule); }) tree_.round_as(rule);
        // A checkpoint loses the tasks in hand, so a count that may be split gets many more.
        const std::size_t most = (std::size_t{1} << 26) / sizeof(Task);
        const auto tasks = std::make_shared<std::vector<Task>>(
            split(sizes, budget_->wants_splitting()
                             ? std::min<std::size_t>(most, std::max<std::size_t>(1 << 16, fewest_tasks(*budget_)))
                             : 1024));
        Fingerprint hash = fingerprint_of(*selection_, sizes, tree_.option());
        for (const Task& task : *tasks) hash.add(task.node.chosen.words, task.node.candidates.words, task.is_leaf);
        return {hash.value(), tasks->size(), [this, tasks, sizes]() -> Worker {
                    return [tasks, walker = std::make_shared<Walker>(*this, sizes)](std::uint64_t task, Count& sum) {
                        sum += sum_of(walker->count((*tasks)[task]));
                    };
                }};
    }

    double node_cost() const override { return tree_.node_cost(); }

    double effort(SizeRange sizes) override {
        Random random(0);
        double nodes = 0;
        for (int probe = 0; probe < probes; ++probe) {
            tree_.begin_task();
            Node node = tree_.root();
            for (double width = 1; width < 1e200;) {
                budget_->check();
                nodes += width;
                Items choices;
                if (!tree_.is_unconstrained(node, sizes)) tree_.choices(node, sizes, choices);
                if (choices.empty()) break;
                const std::size_t taken = draw_child(choices.size(), random, width);
                for (std::size_t barred = 0; barred <= taken; ++barred) node.candidates.erase(choices[barred]);
                node = tree_.child(node, choices[taken]);
            }
        }
        return nodes / probes * tree_.node_cost();
    }

private:
    enum class Next { descend, skip, stop };

    struct Task {
        Node node;
        bool is_leaf = false;  ///< Its children are other tasks.
    };

    /// One thread's depth-first walk. Its stack is on the heap, since a set may have thousands of items.
    class Walker {
    public:
        Walker(const TreeSearch& search, SizeRange sizes)
            : search_(&search), tree_(search.tree_), sizes_(sizes), pulse_(*search.budget_, 1 << 18) {}

        template <class Visit>
        void walk(const Task& task, Visit visit) {
            tree_.begin_task();
            stack_.clear();
            choices_.clear();
            const auto cost = static_cast<std::int64_t>(tree_.node_cost());
            for (Node node = task.node;;) {
                pulse_(cost);
                const Next next = visit(node);
                if (next == Next::stop || task.is_leaf) return;
                if (next == Next::descend) {
                    const std::size_t first = choices_.size();
                    tree_.choices(node, sizes_, choices_);
                    if (choices_.size() > first) stack_.push_back({node, first, first});
                }
                for (; !stack_.empty() && stack_.back().next == choices_.size(); stack_.pop_back())
                    choices_.resize(stack_.back().first);
                if (stack_.empty()) return;
                Frame& top = stack_.back();
                const Item item = choices_[top.next++];
                top.node.candidates.erase(item);
                node = tree_.child(top.node, item);
            }
        }

        Polynomial count(const Task& task) {
            NodeTally tally;
            walk(task, [&](const Node& node) {
                if (!task.is_leaf && tree_.is_unconstrained(node, sizes_)) {
                    tally.add(node.size, node.candidates.size());
                    return Next::skip;
                }
                if (search_->accepts(node, sizes_)) tally.add(node.size, 0);
                return Next::descend;
            });
            return tally.sets(sizes_);
        }

    private:
        struct Frame {
            Node node;
            std::size_t first;
            std::size_t next;
        };

        const TreeSearch* search_;
        Tree tree_;
        SizeRange sizes_;
        Pulse pulse_;
        std::vector<Frame> stack_;
        Items choices_;
    };

    bool accepts(const Node& node, SizeRange sizes) const {
        return sizes.contains(node.size) && tree_.is_solution(node);
    }

    template <class Set>
    static Items members(const Set& set) {
        Items items;
        set.for_each([&](Item item) { items.push_back(item); });
        return items;
    }

    /// Opens the tree a level at a time until there are enough tasks. They stay in depth-first order.
    std::vector<Task> split(SizeRange sizes, std::size_t wanted, const std::vector<Items>& symmetries = {}) {
        std::vector<Task> tasks{{tree_.root()}};
        for (int depth = 0; depth < 12 && tasks.size() < wanted; ++depth) {
            std::vector<Task> opened;
            for (Task& task : tasks) {
                budget_->check();
                budget_->require_memory(sizeof(Task) * static_cast<double>(tasks.capacity() + opened.capacity()));
                if (task.is_leaf || opened.size() > 4 * wanted ||
                    (tree_.is_unconstrained(task.node, sizes) && task.node.size > 0))
                    opened.push_back(task);
                else
                    open(task.node, sizes, symmetries, opened);
            }
            tasks = std::move(opened);
        }
        return tasks;
    }

    void open(Node node, SizeRange sizes, const std::vector<Items>& symmetries, std::vector<Task>& tasks) {
        if (accepts(node, sizes)) tasks.push_back({node, true});
        const Items chosen = members(node.chosen);
        std::vector<const Items*> stabilizer;
        for (const Items& image : symmetries)
            if (std::ranges::all_of(chosen, [&](Item item) { return image[item] == item; }))
                stabilizer.push_back(&image);
        Items choices;
        tree_.begin_task();
        tree_.choices(node, sizes, choices);
        for (const Item item : choices) {
            if (!node.candidates.contains(item)) continue;
            node.candidates.erase(item);
            tasks.push_back({tree_.child(node, item)});
            for (const Items* image : stabilizer) node.candidates.erase((*image)[item]);
        }
    }

    const Selection* selection_;
    Budget* budget_;
    Tree tree_;
    Items order_;
};

/// The lists as bit sets, to be shared by the threads' copies of a tree.
template <class Set>
std::shared_ptr<const Set[]> as_bit_sets(const AdjacencyLists& lists) {
    const auto sets = std::make_shared<Set[]>(lists.size());
    for (std::size_t list = 0; list < lists.size(); ++list) sets[list] = Set::of(lists[list]);
    return sets;
}

/// `members` is the most that any of the tree's bit sets must hold.
template <template <class> class Tree, class... Options>
std::unique_ptr<SelectionSearch> make_search(const Selection& selection, std::size_t members, Budget& budget,
                                             Options... options) {
    if (members > most_searched_items)
        throw Stopped{text("the exact search takes at most ", most_searched_items,
                           " cells that bear on each other, not ", members)};
    return with_words<4, 16, 64>(members, [&]<class Set>(Set) -> std::unique_ptr<SelectionSearch> {
        return std::make_unique<TreeSearch<Tree<Set>>>(selection, Tree<Set>(selection, options...), budget);
    });
}

}  // namespace tabia::detail
