// Counts on long strips, from the recurrence of a short one. The question must have `outline_of(question)` and
// `shortened(question, shortening)`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <tabia/method/outline.hpp>
#include <tabia/method/solver.hpp>
#include <tabia/sweep/model_sweep.hpp>
#include <tabia/sweep/transfer.hpp>
#include <tuple>
#include <vector>

namespace tabia::detail {

struct StripLimits {
    std::size_t states = std::numeric_limits<std::uint32_t>::max() / 4;
    std::size_t order = 100'000;
};

/// Term j is the count with j times so many slices more. Throws `SweepAbandoned`.
inline RationalSeries strip_series(const Model& model, const std::map<Cell, Variables>& cells, const Outline& outline,
                                   int axis, int slices, StripLimits limits, Budget& budget) {
    if (const char* const obstacle = obstacle_to_sweep(model)) throw SweepAbandoned{obstacle};
    // A variable goes by the first of its cells, and then by the last.
    using Station = std::pair<int, Cell>;
    std::vector<std::vector<Station>> stations(model.variables());
    for (const auto& [cell, variables] : cells)
        for (const Variable variable : variables) stations[variable].emplace_back(cell[axis], cell);
    for (std::vector<Station>& own : stations) std::ranges::sort(own);
    Variables order = identity_permutation(model.variables());
    std::ranges::stable_sort(order, [&](Variable one, Variable other) { return stations[one] < stations[other]; });
    const auto steps_before = [&](std::int64_t slice) {
        return static_cast<std::size_t>(
            std::ranges::count_if(stations, [&](const auto& own) { return own[0].first < slice; }));
    };
    const int middle = outline.length(axis) / 2 - slices;
    const std::size_t cut = steps_before(middle);
    const Repetition at{cut, steps_before(middle + slices) - cut,
                        steps_before(middle + 2 * *outline.reach(axis)) - cut};
    if (at.period == 0) throw SweepAbandoned{"there is nothing to choose along the board"};
    const SweepPlan plan(with_gates(model, budget), order, false, [](double) {}, budget);
    return plan.is_impossible ? RationalSeries{} : TransferMatrix(plan, at, limits.states, budget).series(limits.order);
}

/// Nothing unless the board is a strip, and so long that its recurrence is worth finding or is `forced`.
template <class Task, class Question>
std::optional<Count> count_by_recurrence(const Question& question, bool is_forced, Budget& budget) {
    constexpr int long_strip = 1000;
    constexpr std::size_t small_matrix = 20'000;
    const std::optional<Outline> outline = outline_of(question);
    if (!outline || budget.wants_splitting()) return std::nullopt;
    const Shape shape = outline->board().shape();
    const auto axis = static_cast<int>(std::ranges::max_element(shape) - shape.begin());
    const int length = shape[axis];
    const auto safe_length = outline->safe_length(axis);
    if (!safe_length || *safe_length > length) return std::nullopt;
    const int periods = static_cast<int>(length - *safe_length) / outline->period();
    const auto slice = static_cast<double>(volume(shape)) / length;
    if (!is_forced && (length < long_strip || 8 * *safe_length > length || slice > 64)) return std::nullopt;

    const Question shorter = shortened(question, {axis, length, periods * outline->period()});
    std::string unreported;
    Task task(shorter, budget, unreported);
    const auto size = static_cast<std::size_t>(length);
    const StripLimits limits = is_forced ? StripLimits{} : StripLimits{std::max(small_matrix, size), size / 8};
    try {
        return strip_series(task.model(), task.variables_at_cells(), *outline_of(shorter), axis, outline->period(),
                            limits, budget)
            .term(periods, budget);
    } catch (const SweepAbandoned&) {
        return std::nullopt;
    }
}

template <class Task>
class StripMethod {
public:
    static constexpr SetMethod kind = SetMethod::recurrence;

    explicit StripMethod(Task& task) : task_(&task) {}

    std::optional<Count> count(const Ask& ask) {
        if (!ask.goal.sizes.is_all() || ask.goal.least_score || !task_->fixing.empty()) return std::nullopt;
        return count_by_recurrence<Task>(task_->question(), task_->forced == kind, *task_->budget);
    }

private:
    Task* task_;
};

}  // namespace tabia::detail
