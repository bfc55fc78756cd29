// Cutting the search of a model into tasks, with the help of its symmetries.
//
// For a count, a whole orbit of variables is decided at once. Of the ways to do that which the group maps to each
// other, one is kept, with their number as its weight and its stabilizer as its group. When one solution is enough, a
// variable that has been tried takes its whole orbit with it (orbital branching).
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/graph/symmetry.hpp>
#include <tabia/search/walker.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct SearchTask {
    Decisions decisions{};
    std::uint64_t weight = 1;
    std::vector<const Permutation*> group{};  ///< It maps the task's solutions to themselves.
};

class TaskMaker {
public:
    /// The group must keep the model, and outlive the tasks. It may be empty.
    TaskMaker(Walker& walker, const Goal& goal, const PermutationGroup& group, const Budget& budget)
        : walker_(&walker), goal_(goal), budget_(&budget) {
        for (const Permutation& motion : group) root_.group.push_back(&motion);
    }

    /// They are in depth-first order, and one has a solution if the model does.
    std::vector<SearchTask> for_finding() { return opened({root_}); }

    /// Their counts, times their weights, add up to the model's.
    std::vector<SearchTask> for_counting() {
        constexpr std::size_t most_tasks = 1 << 15;
        constexpr std::size_t most_for_subgroups = 1 << 11;
        std::vector<SearchTask> tasks;
        // The larger a task's group, the more it gains, so those go first.
        const auto by_group = [](const SearchTask& task) { return task.group.size(); };
        for (std::vector<SearchTask> waiting{root_}; !waiting.empty();) {
            std::ranges::pop_heap(waiting, {}, by_group);
            SearchTask task = std::move(waiting.back());
            waiting.pop_back();
            const std::size_t known = waiting.size();
            const bool is_worth_it =
                task.group.size() > 1 && tasks.size() + known < (task.weight == 1 ? most_tasks : most_for_subgroups);
            if (!is_worth_it || !decide_an_orbit(task, waiting)) {
                task.group.clear();
                tasks.push_back(std::move(task));
            }
            for (std::size_t end = known + 1; end <= waiting.size(); ++end)
                std::ranges::push_heap(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(end), {},
                                       by_group);
        }
        return opened(std::move(tasks));
    }

private:
    static Variables orbit_of(Variable variable, const SearchTask& task) {
        Variables orbit{variable};
        for (const Permutation* motion : task.group) orbit.push_back((*motion)[variable]);
        std::ranges::sort(orbit);
        orbit.erase(std::unique(orbit.begin(), orbit.end()), orbit.end());
        return orbit;
    }

    static void keep_fixed(Variable variable, SearchTask& task) {
        std::erase_if(task.group, [&](const Permutation* motion) { return (*motion)[variable] != variable; });
    }

    /// Appends the parts of a task. False if it is better left whole.
    bool decide_an_orbit(SearchTask task, std::vector<SearchTask>& parts) {
        constexpr std::size_t largest_orbit = 12;
        Variables list;
        if (!walker_->go_to(goal_, task.decisions)) return true;
        if (walker_->is_unconstrained()) return false;
        if (walker_->look(list) == Walker::Finding::dead) return true;
        if (list.empty()) return false;
        const Variable best = std::ranges::max(list, {}, [&](Variable one) { return orbit_of(one, task).size(); });
        const Variables orbit = orbit_of(best, task);
        if (orbit.size() <= largest_orbit) {
            decide_rest(orbit, 0, 0, task, parts);
        } else {
            keep_fixed(best, task);
            parts.push_back(std::move(task));
        }
        return true;
    }

    /// The first `done` of the orbit are decided, and those in `chosen` are true.
    void decide_rest(const Variables& orbit, std::size_t done, Word chosen, SearchTask& task,
                     std::vector<SearchTask>& parts) {
        budget_->check();
        if (!walker_->go_to(goal_, task.decisions) || bit_count(chosen) > goal_.sizes.most) return;
        if (done < orbit.size()) {
            for (const bool value : {true, false}) {
                task.decisions.push_back(value ? true_bit(orbit[done]) : false_bit(orbit[done]));
                decide_rest(orbit, done + 1, chosen | Word{value} << done, task, parts);
                task.decisions.pop_back();
            }
            return;
        }
        std::vector<const Permutation*> stabilizer;
        for (const Permutation* motion : task.group) {
            Word image = 0;
            for_each_bit(chosen, 0, [&](std::uint32_t member) {
                image |= Word{1} << (std::ranges::lower_bound(orbit, (*motion)[orbit[member]]) - orbit.begin());
            });
            if (image < chosen) return;
            if (image == chosen) stabilizer.push_back(motion);
        }
        parts.push_back({task.decisions, task.weight * (task.group.size() / stabilizer.size()), std::move(stabilizer)});
    }

    /// Opens the tree a level at a time until the threads have enough to share.
    std::vector<SearchTask> opened(std::vector<SearchTask> tasks) {
        constexpr std::size_t enough = 256;
        constexpr int deepest = 64;
        for (int depth = 0; depth < deepest && tasks.size() < enough; ++depth) {
            std::vector<SearchTask> next;
            bool has_grown = false;
            for (SearchTask& task : tasks) has_grown |= open(std::move(task), next.size() < 8 * enough, next);
            tasks = std::move(next);
            if (!has_grown) break;
        }
        return tasks;
    }

    /// Returns whether the task was cut up.
    bool open(SearchTask task, bool has_room, std::vector<SearchTask>& parts) {
        constexpr std::size_t most_children = 128;
        budget_->check();
        Variables list;
        if (!walker_->go_to(goal_, task.decisions)) return false;
        const auto finding = !has_room || walker_->is_unconstrained() ? Walker::Finding::complete : walker_->look(list);
        if (finding == Walker::Finding::complete) parts.push_back(task);
        if (list.empty()) return false;
        for (std::size_t child = 0; child < std::min(list.size(), most_children); ++child) {
            if (std::ranges::count(task.decisions, false_bit(list[child])) > 0) continue;
            parts.emplace_back(task).decisions.push_back(true_bit(list[child]));
            keep_fixed(list[child], parts.back());
            for (const Variable image : orbit_of(list[child], task)) task.decisions.push_back(false_bit(image));
        }
        if (finding == Walker::Finding::perhaps_one || list.size() > most_children) parts.push_back(std::move(task));
        return true;
    }

    Walker* walker_;
    Goal goal_;
    const Budget* budget_;
    SearchTask root_;
};

}  // namespace tabia::detail
