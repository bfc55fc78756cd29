// The plan of a model's sweep as the phases of a dense one. Each automaton is a field, and so is each reader that has
// few states. Phases that differ only in their place on the board come out equal, since fields are named by their
// order.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tabia/dense/cuts.hpp>
#include <tabia/dense/phase.hpp>
#include <tabia/sweep/plan.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// A reader as an automaton, unless it has too many states. The sweep must take the variables in their own order.
inline std::optional<Automaton> automaton_of(const Reader& reader, const Budget& budget) {
    constexpr std::size_t most_states = 256;
    Automaton automaton;
    std::vector<Reader::State> states{reader.start};
    for (const Variable variable : reader.variables) {
        budget.check();
        const bool is_last = variable == reader.variables.back();
        std::map<Reader::State, std::uint32_t> numbers;
        Transitions& step = automaton.emplace_back(Transitions{variable});
        for (const Reader::State& before : states)
            for (const bool value : {false, true}) {
                Reader::State state = before;
                if (!reader.read(state, variable, value) || (is_last && !reader.accepts(state)))
                    step.next.push_back(Transitions::rejected);
                else
                    step.next.push_back(is_last ? 0 : numbers.try_emplace(state, numbers.size()).first->second);
            }
        if (numbers.size() > most_states) return std::nullopt;
        states.resize(numbers.size());
        for (const auto& [state, number] : numbers) states[number] = state;
    }
    return automaton.empty() ? std::nullopt : std::optional(std::move(automaton));
}

/// One phase, with its fields at fixed places in a key: the core, the old column, and those that start within it.
struct FieldPhase {
    struct Place {
        unsigned shift = 0;
        unsigned bits = 0;

        std::uint32_t in(DenseKey key) const { return static_cast<std::uint32_t>(key >> shift) & ((1U << bits) - 1); }
        friend auto operator<=>(const Place&, const Place&) = default;
    };
    struct Update {
        Place place;
        std::vector<std::uint32_t> next;

        friend auto operator<=>(const Update&, const Update&) = default;
    };
    struct Step {
        std::array<bool, 2> may_be{};
        std::vector<Update> updates{};

        friend auto operator<=>(const Step&, const Step&) = default;
    };

    /// The sort is kept in the top bits of the core.
    static constexpr unsigned key_bits = 120;
    static constexpr int most_sort_bits = 4;

    DenseKey enter(DenseKey core, Column old) const {
        return (core & ((DenseKey{1} << key_bits) - 1)) | DenseKey{old} << core_bits;
    }

    void advance(std::size_t step, DenseKey key, std::vector<DenseMove>& moves) const {
        for (const std::uint32_t value : {0U, 1U}) {
            DenseKey next = key;
            const auto follow = [&](const Update& update) {
                const std::uint32_t state = update.place.in(key);
                // A state that no count reaches may be out of range.
                const std::size_t entry = std::size_t{2} * state + value;
                if (entry >= update.next.size() || update.next[entry] == Transitions::rejected) return false;
                next ^= DenseKey{state ^ update.next[entry]} << update.place.shift;
                return true;
            };
            if (steps[step].may_be[value] && std::ranges::all_of(steps[step].updates, follow))
                moves.push_back({next, value});
        }
    }

    DenseExit leave(DenseKey key) const {
        const auto gathered = [&](const std::vector<Place>& places) {
            DenseKey packed = 0;
            for (std::size_t at = places.size(); at-- > 0;) packed = packed << places[at].bits | places[at].in(key);
            return packed;
        };
        const auto column = static_cast<Column>(gathered(next_column));
        std::uint32_t sort = 0;
        for (Column left = next_sort; left != 0; left &= left - 1)
            sort = 2 * sort + ((column & left & -left) != 0 ? 1 : 0);
        return {gathered(next_core) | DenseKey{sort} << key_bits, column, sort};
    }

    friend auto operator<=>(const FieldPhase&, const FieldPhase&) = default;

    unsigned core_bits = 0;
    std::vector<Step> steps{};
    std::vector<Place> next_core{};
    std::vector<Place> next_column{};
    Column next_sort = 0;  ///< The bits of the new column that make its sort.
    /// No step reads these, but phases with different columns must not share their states.
    Column own_sort = 0;
    unsigned own_bits = 0;
};

class CourseMaker {
public:
    CourseMaker(const SweepPlan& plan, const Budget& budget)
        : plan_(&plan), budget_(&budget), touches_(plan.steps.size()) {}

    /// Empty if the frontier is not regular.
    DenseCourse course() {
        if (!plan_->has_automata_alone() || !gather_fields()) return {};
        const std::vector<PhaseCut> cuts = PhaseCutter(fields_, plan_->steps.size()).cuts(*budget_);
        DenseCourse course;
        std::map<FieldPhase, std::uint32_t> numbers;
        Column sort = 0;
        for (std::size_t cut = 0; cut < cuts.size(); ++cut) {
            budget_->check();
            auto made = phase_of(cut > 0 ? cuts[cut - 1].column : Fields{}, cuts[cut],
                                 cut + 1 < cuts.size() ? cuts[cut + 1] : PhaseCut{});
            if (!made) return {};
            made->own_sort = std::exchange(sort, made->next_sort);
            const auto [entry, is_new] = numbers.try_emplace(*made, numbers.size());
            course.sequence.push_back(entry->second);
            if (is_new) course.phases.push_back(dense_phase(*std::move(made)));
        }
        return course;
    }

private:
    struct Touch {
        std::uint32_t field;
        const std::vector<std::uint32_t>* next;
    };

    bool gather_fields() {
        for (const auto& reader : plan_->readers) {
            auto automaton = automaton_of(reader.part, *budget_);
            if (!automaton) return false;
            readers_.push_back(*std::move(automaton));
        }
        std::vector<std::vector<Touch>> by_automaton(touches_.size());
        for (std::uint32_t reader = 0; reader < readers_.size(); ++reader)
            for (const Transitions& step : readers_[reader]) by_automaton[step.place].push_back({~reader, &step.next});
        std::map<std::uint32_t, std::uint32_t> field_of;
        for (std::uint32_t place = 0; place < touches_.size(); ++place) {
            for (const SweepPlan::Update& update : plan_->steps[place].updates)
                by_automaton[place].push_back({update.automaton, &update.next});
            for (const auto& [automaton, next] : by_automaton[place]) {
                const std::uint32_t field = field_of.try_emplace(automaton, field_of.size()).first->second;
                if (field == fields_.size()) fields_.emplace_back();
                fields_[field].steps.push_back(place);
                fields_[field].bits = std::max<unsigned>(
                    fields_[field].bits,
                    static_cast<unsigned>(std::bit_width(std::max<std::size_t>(next->size() / 2, 1) - 1)));
                touches_[place].push_back({field, next});
            }
        }
        return true;
    }

    std::optional<FieldPhase> phase_of(const Fields& old_column, const PhaseCut& cut, const PhaseCut& next) const {
        FieldPhase phase;
        std::map<std::uint32_t, FieldPhase::Place> places;
        DenseKey taken = 0;
        unsigned bits = 0;
        const auto mask_of = [](const FieldPhase::Place& place) {
            return ((DenseKey{1} << place.bits) - 1) << place.shift;
        };
        const auto place_next = [&](std::uint32_t field) {
            if (bits + fields_[field].bits <= FieldPhase::key_bits)
                taken |= mask_of(places[field] = {bits, fields_[field].bits});
            bits += fields_[field].bits;
        };
        for (const std::uint32_t field : cut.live)
            if (!has(cut.column, field) && !has(old_column, field)) place_next(field);
        phase.core_bits = bits;
        std::ranges::for_each(old_column, place_next);
        if (bits > FieldPhase::key_bits || bits - phase.core_bits > 64) return std::nullopt;

        for (std::size_t place = cut.begin; place < cut.end; ++place) {
            const Literal value = plan_->steps[place].value;
            FieldPhase::Step& step = phase.steps.emplace_back(FieldPhase::Step{{value != always, value != never}});
            for (const auto& [field, table] : touches_[place]) {
                if (!places.contains(field)) {
                    FieldPhase::Place free{0, fields_[field].bits};
                    while ((taken & mask_of(free)) != 0)
                        if (++free.shift + free.bits > FieldPhase::key_bits) return std::nullopt;
                    taken |= mask_of(places[field] = free);
                }
                step.updates.push_back({places[field], *table});
            }
            for (const Touch& touch : touches_[place])
                if (fields_[touch.field].steps.back() == place) taken &= ~mask_of(places[touch.field]);
        }

        for (const std::uint32_t field : next.live)
            if (!has(cut.column, field))
                (has(next.column, field) ? phase.next_column : phase.next_core).push_back(places.at(field));
        phase.next_sort = sort_of(next);
        for (const std::uint32_t field : cut.column) phase.own_bits += fields_[field].bits;
        return phase;
    }

    /// The fields of a column that were last touched along with others, since their values depend most on the rest. If
    /// those are many, the sorts would be too small to fill a panel, and there is just one.
    Column sort_of(const PhaseCut& cut) const {
        const auto is_outside = [&](const Touch& touch) {
            const bool is_everywhere = 2 * fields_[touch.field].steps.size() > touches_.size();
            return has(cut.live, touch.field) && !has(cut.column, touch.field) && !is_everywhere;
        };
        Column sort = 0;
        for (unsigned shift = 0; const std::uint32_t field : cut.column) {
            const auto& [bits, steps] = fields_[field];
            if (shift + bits < 64 &&
                std::ranges::any_of(touches_[*(std::ranges::lower_bound(steps, cut.begin) - 1)], is_outside))
                sort |= ((Column{1} << bits) - 1) << shift;
            shift += bits;
        }
        return std::popcount(sort) <= FieldPhase::most_sort_bits ? sort : 0;
    }

    static bool has(const Fields& fields, std::uint32_t field) { return std::ranges::binary_search(fields, field); }

    const SweepPlan* plan_;
    const Budget* budget_;
    std::vector<Automaton> readers_;
    std::vector<FieldUse> fields_;
    std::vector<std::vector<Touch>> touches_;  ///< At each step.
};

/// The order that is narrowest for the hashed sweep may run along diagonals, of which no two are alike. So of the
/// orders that are nearly as narrow, this takes the one with the fewest distinct phases.
inline DenseCourse most_regular_course(const Model& model, const std::vector<Variables>& orders,
                                       const SweepPlan& narrowest, const Forecast& forecast, const Budget& budget) {
    DenseCourse best = CourseMaker(narrowest, budget).course();
    const auto is_regular = [&] { return 2 * best.phases.size() < best.sequence.size(); };
    for (std::size_t order = 0; order < orders.size() && !best.phases.empty() && !is_regular(); ++order) try {
            const SweepPlan plan(model, {orders[order]}, false, forecast, budget);
            if (plan.most_bits > 1.1 * narrowest.most_bits + 2) continue;
            DenseCourse course = CourseMaker(plan, budget).course();
            if (!course.phases.empty() && 2 * course.phases.size() < best.phases.size()) best = std::move(course);
        } catch (const SweepAbandoned&) {
            continue;
        }
    return best;
}

}  // namespace tabia::detail
