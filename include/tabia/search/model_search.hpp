// The verbs of the propagating search, on all threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <tabia/engine/tally.hpp>
#include <tabia/search/prefixes.hpp>
#include <tabia/search/tasks.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class ModelSearch {
public:
    /// What a search with a limit on its work came to.
    struct Attempt {
        bool is_finished = false;
        std::optional<Variables> solution{};
    };

    /// The model must outlive the search. `make_group` gives symmetries that keep it, and is called only for a search
    /// that is long enough to gain by them.
    ModelSearch(const Model& model, std::function<PermutationGroup()> make_group, Budget& budget)
        : tables_(model, budget), group_(std::move(make_group)), budget_(&budget), walkers_(budget.threads()) {}

    Attempt attempt(const Goal& goal, double work) {
        Walker& alone = walker(0);
        const double limit = static_cast<double>(alone.work()) + work;
        Attempt outcome{.is_finished = true};
        if (alone.go_to(goal, {}))
            outcome.solution =
                alone.first([&] { return outcome.is_finished = static_cast<double>(alone.work()) < limit; });
        return outcome;
    }

    /// The earliest task with a solution wins, so the answer does not depend on the threads.
    std::optional<Variables> find(const Goal& goal) {
        if (Attempt quick = attempt(goal, short_work); quick.is_finished) return std::move(quick.solution);
        const std::vector<SearchTask> tasks = TaskMaker(walker(0), goal, group_.get(*budget_), *budget_).for_finding();
        std::atomic<std::size_t> winner{tasks.size()};
        std::optional<Variables> found;
        std::mutex recording;
        for_each_task(*budget_, tasks.size(), [&](std::uint64_t task, unsigned thread) {
            budget_->report(static_cast<double>(task) / static_cast<double>(tasks.size()));
            if (!walker(thread).go_to(goal, tasks[task].decisions)) return;
            auto solution = walker(thread).first([&] { return winner.load(std::memory_order_relaxed) > task; });
            const std::scoped_lock lock(recording);
            if (!solution || winner < task) return;
            winner = task;
            found = std::move(solution);
        });
        return found;
    }

    void for_each(const Goal& goal, const std::function<void(const Variables&)>& visit) {
        if (walker(0).go_to(goal, {})) walker(0).for_each(visit);
    }

    Polynomial count_by_size(const Goal& goal) {
        const std::vector<SearchTask> tasks = TaskMaker(walker(0), goal, group_.get(*budget_), *budget_).for_counting();
        return sum_over_tasks(tasks.size(), *budget_, [&](std::uint64_t task, unsigned thread) {
            Polynomial counts =
                walker(thread).go_to(goal, tasks[task].decisions) ? walker(thread).count() : Polynomial{};
            for (Count& count : counts) count *= tasks[task].weight;
            return counts;
        });
    }

    /// The count as a job that may be split. `question` must hold all that defines the model.
    Count count_in_prefixes(const Goal& goal, Fingerprint question) {
        constexpr std::uint64_t fewest = 1 << 16;
        const Prefixes prefixes(tables_.model->variables(), std::max(fewest, fewest_tasks(*budget_)));
        question.add("prefix", goal.sizes.least, goal.sizes.most, goal.least_score.has_value(),
                     goal.least_score.value_or(0));
        Job job(question.value(), prefixes.size(), [&]() -> Worker {
            return [&, own = std::make_shared<Walker>(tables_, *budget_)](std::uint64_t task, Count& sum) {
                if (own->go_to(goal, prefixes[task])) sum += sum_of(own->count());
            };
        });
        return total_of([&](SplitRule) { return job; }, *budget_, prefix_splits);
    }

    /// What `price` itself costs, at most.
    double price_of_pricing() const {
        return 4.0 * probes * static_cast<double>(tables_.state_words * tables_.model->variables());
    }

    /// About how much work it is to meet every solution, by Knuth's random probes.
    double price(const Goal& goal) {
        constexpr std::size_t most_gain = 8;  // From symmetry.
        Random random(0);
        Walker& prober = walker(0);
        double total = 0;
        for (int probe = 0; probe < probes; ++probe) {
            bool is_alive = prober.go_to(goal, {});
            for (double width = 1; is_alive && width < 1e200 && !prober.is_unconstrained();) {
                const std::int64_t before = prober.work();
                Variables list;
                const bool has_rest = prober.look(list) == Walker::Finding::perhaps_one;
                if (list.empty()) break;
                const std::size_t taken = draw_child(list.size() + (has_rest ? 1 : 0), random, width);
                for (std::size_t child = 0; is_alive && child + 1 < taken; ++child)
                    is_alive = prober.go_on(false_bit(list[child]));
                if (is_alive && taken > 0) is_alive = prober.go_on(false_bit(list[taken - 1]));
                if (is_alive && taken < list.size()) is_alive = prober.go_on(true_bit(list[taken]));
                total += width * static_cast<double>(prober.work() - before) / (taken > 1 ? 2 : 1);
            }
        }
        total /= probes;
        return total < short_work
                   ? total
                   : total / static_cast<double>(std::clamp<std::size_t>(group_.get(*budget_).size(), 1, most_gain));
    }

    static constexpr double short_work = 1e6;

private:
    static constexpr int probes = 200;

    Walker& walker(unsigned thread) {
        if (!walkers_[thread]) walkers_[thread] = std::make_unique<Walker>(tables_, *budget_);
        return *walkers_[thread];
    }

    SearchTables tables_;
    HelpfulGroup group_;
    Budget* budget_;
    std::vector<std::unique_ptr<Walker>> walkers_;
};

}  // namespace tabia::detail
