// A model on the frontier sweep. The key holds the states of all the automata that are running. Those with two states,
// which conflicts and covers have, are stepped all at once by masks, and the others by their tables.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/dense/sweep.hpp>
#include <tabia/engine/sweep.hpp>
#include <tabia/model/extremal.hpp>
#include <tabia/model/packings.hpp>
#include <tabia/sweep/course.hpp>
#include <tabia/sweep/plan.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Why the sweep does not serve a model, or null if it does.
inline const char* obstacle_to_sweep(const Model& model) {
    if (!has_gates_for_family(model)) return "with these rules, minimal and maximal are not decided by one change";
    for (const Opaque& opaque : model.opaques)
        if (!opaque.reader) return "a rule is given as code, with no sweep of its own";
    for (const Linkage& linkage : model.linkages)
        for (const Linkage::Link& link : linkage.links)
            if (link.when != always) return "pieces that block each other are to be connected or acyclic";
    return nullptr;
}

/// One value of one variable, or of each of a few in a row, for keys of a known width.
template <std::size_t Words>
class SweepBranch {
public:
    SweepBranch(const SweepPlan& plan, std::size_t place, bool value, std::uint32_t size)
        : plan_(&plan),
          place_(place),
          value_(value),
          label_{size, value ? plan.steps[place].variable : SweepLabel::no_item} {
        const SweepPlan::Step& step = plan.steps[place];
        is_open_ = step.value != never.negated_if(!value);
        for (const auto& [field, next, automaton] : step.updates)
            if (!add_to_masks(field, next)) lookups_.push_back({field, next.data() + (value ? 1 : 0)});
        for (const auto& reader : plan.readers)
            if (std::ranges::binary_search(reader.part.variables, step.variable)) readers_.push_back(&reader);
        has_masks_alone_ = lookups_.empty() && plan.links.empty() && plan.networks.empty() && readers_.empty();
    }

    std::size_t lookups() const { return lookups_.size(); }

    bool has_masks_alone() const { return has_masks_alone_; }
    bool is_open() const { return is_open_; }
    SweepLabel label() const { return label_; }

    /// This branch and then another. Both have masks alone, and at most one makes a variable true.
    SweepBranch then(const SweepBranch& next) const {
        SweepBranch both = *this;
        both.is_open_ &= next.is_open_ && ((set_ & next.zeros_) | ((cleared_ - set_) & next.ones_)).empty();
        both.ones_ |= next.ones_ - set_;
        both.zeros_ |= next.zeros_ - cleared_;
        both.cleared_ |= next.cleared_;
        both.set_ = (set_ - next.cleared_) | next.set_;
        both.label_ = {label_.size + next.label_.size, std::min(label_.item, next.label_.item)};
        return both;
    }

    template <class Emit>
    void follow(const Bits<Words>& key, Emit& emit) const {
        if (!is_open_ || !((key & zeros_) | (ones_ - key)).empty()) return;
        Bits<Words> next = (key - cleared_) | set_;
        SweepLabel label = label_;
        if (has_masks_alone_ || follow_the_rest(next, label)) emit(next, label);
    }

private:
    struct Lookup {
        KeyField field;
        const std::uint32_t* next;
    };

    bool add_to_masks(const KeyField& field, const std::vector<std::uint32_t>& next) {
        constexpr std::uint32_t rejected = Transitions::rejected;
        const std::uint32_t from_zero = next[value_ ? 1 : 0];
        const std::uint32_t from_one = next.size() > 2 ? next[value_ ? 3 : 2] : from_zero;
        const auto is_bit = [](std::uint32_t state) { return state <= 1 || state == rejected; };
        if (next.size() > 4 || !is_bit(from_zero) || !is_bit(from_one) || (from_zero == 1 && from_one == 0))
            return false;
        const std::uint64_t bit = (field.mask & 1) << field.shift;
        is_open_ &= from_zero != rejected || from_one != rejected;
        if (from_zero == rejected) ones_.words[field.word] |= bit;
        if (from_one == rejected) zeros_.words[field.word] |= bit;
        if (from_zero == 1) set_.words[field.word] |= bit;
        if (from_one == 0) cleared_.words[field.word] |= bit;
        return true;
    }

    bool follow_the_rest(Bits<Words>& key, SweepLabel& label) const {
        for (const auto& [field, table] : lookups_) {
            const std::uint64_t state = key.words[field.word] >> field.shift & field.mask;
            const std::uint32_t next = table[2 * state];
            if (next == Transitions::rejected) return false;
            label.size += next / Transitions::rewarded;
            key.words[field.word] ^= (state ^ next % Transitions::rewarded) << field.shift;
        }
        for (const auto& [frontier, word] : plan_->links)
            if (!frontier.advance(&key.words[word], place_, value_)) return false;
        for (const auto& [frontier, word] : plan_->networks)
            if (!frontier.advance(&key.words[word], place_, value_)) return false;
        for (const auto* reader : readers_) {
            Reader::State state{};
            std::copy_n(&key.words[reader->word], reader->part.words, state.begin());
            if (!reader->part.read(state, plan_->steps[place_].variable, value_)) return false;
            std::copy_n(state.begin(), reader->part.words, &key.words[reader->word]);
        }
        return true;
    }

    const SweepPlan* plan_;
    std::size_t place_;
    bool value_;
    SweepLabel label_;
    bool is_open_ = true;
    bool has_masks_alone_ = true;
    Bits<Words> ones_;   ///< The bits that must be set.
    Bits<Words> zeros_;  ///< Those that must not be.
    Bits<Words> cleared_;
    Bits<Words> set_;
    std::vector<Lookup> lookups_;
    std::vector<const SweepPlan::Placed<Reader>*> readers_;
};

/// Each verb may throw `SweepAbandoned`.
class ModelSweep {
public:
    struct Best {
        std::int64_t merit = 0;
        Count count{};
        Variables solution{};
    };

    /// The sweep takes the best of the `orders` of the variables.
    ModelSweep(const Model& model, std::vector<Variables> orders, Forecast forecast, Budget& budget)
        : orders_(std::move(orders)), forecast_(std::move(forecast)), budget_(&budget), model_(0) {
        if (const char* const obstacle = obstacle_to_sweep(model)) throw SweepAbandoned{obstacle};
        model_ = with_gates(model, budget);
    }

    /// Right within the range. Unless `by_size`, the range is all or one size, and only the sum means anything.
    Polynomial count(SizeRange sizes, bool by_size) {
        const int most = fill_tight_groups(sizes);
        if (most < sizes.least) return {};
        const bool keeps_sizes = by_size || !(sizes.is_all() || is_size_implied_);
        const std::size_t terms = keeps_sizes ? std::size_t{1} + std::min(sizes.most, most) : 1;
        const SweepPlan plan(model_, orders_, false, forecast_, *budget_);
        const auto label = [&](Variable, bool value) { return value && keeps_sizes ? 1U : 0U; };
        DenseSweep dense = dense_sweep(plan, keeps_sizes ? most + 1 : 1);
        Polynomial counts = dense.count_or(forecast_, [&](const Forecast& watch) {
            return run(plan, CountsBySize{.most_terms = terms}, label, terms, watch).value_or(Polynomial{});
        });
        if (counts.size() > terms) counts.resize(terms);

        for (int size = 0; keeps_sizes && size < std::min<std::ptrdiff_t>(sizes.least, std::ssize(counts)); ++size)
            counts[size] = 0;
        return without_top_zeros(counts);
    }

    /// The same count as a job of the dense sweep, if that is to have it. The sizes must be all, or implied.
    std::optional<Count> count_in_tasks(SizeRange sizes, const std::function<Fingerprint()>& question) {
        if (fill_tight_groups(sizes) < sizes.least || !(sizes.is_all() || (is_size_implied_ && sizes.is_one_size())))
            return std::nullopt;
        const SweepPlan plan(model_, orders_, false, forecast_, *budget_);
        DenseSweep dense = dense_sweep(plan, 1);
        if (!dense.takes_tasks(forecast_)) return std::nullopt;
        return dense.count_in_tasks(question().add(sizes.least, sizes.most));
    }

    /// Without a measure, all solutions have merit 0.
    std::optional<Best> best(SizeRange sizes, std::optional<Measure> measure) {
        if (fill_tight_groups(sizes) < sizes.least) return std::nullopt;
        if (!sizes.is_all() && !is_size_implied_) require_sizes(sizes, model_);
        const SweepPlan plan(model_, orders_, measure == Measure::score, forecast_, *budget_);
        // A label is never negative, so a loss is paid in advance and given back if the variable is false.
        const auto gain = [&](Variable variable) -> std::int64_t {
            if (measure == Measure::score) return model_.score.weights.empty() ? 0 : model_.score.weights[variable];
            return measure == Measure::most ? 1 : measure == Measure::fewest ? -1 : 0;
        };
        const auto label = [&](Variable variable, bool value) {
            return static_cast<std::uint32_t>(std::max<std::int64_t>(0, value ? gain(variable) : -gain(variable)));
        };
        const BestSize semiring{true, (model_.variables() + 63) / 64};
        const auto last = run(plan, semiring, label, semiring.words(), forecast_);
        if (!last) return std::nullopt;
        Best best{static_cast<std::int64_t>(last->size) + plan.sure_score, last->count, last->items};
        for (Variable variable = 0; variable < model_.variables(); ++variable) best.merit -= label(variable, false);
        return best;
    }

private:
    DenseSweep dense_sweep(const SweepPlan& plan, std::size_t terms) const {
        return {[this, &plan] {
                    return plan.is_impossible ? DenseCourse{}
                                              : most_regular_course(model_, orders_, plan, forecast_, *budget_);
                },
                terms, *budget_};
    }

    /// If the size wanted is all that a packing holds, each of its groups is full. Returns the most that fit.
    int fill_tight_groups(SizeRange sizes) {
        const std::vector<Packing> packings = packings_of(model_, *budget_);
        for (const Packing& packing : packings) {
            if (packing.bound() != sizes.least) continue;
            is_size_implied_ = true;
            for (const Variable variable : packing.loose) model_.require(Literal::of(variable));
            for (const auto& [members, most] : packing.groups)
                model_.require(model_.circuit.at_least(most, literals_of(members)));
        }
        return packings[0].bound();
    }

    /// The value of all solutions, or nothing if there are none.
    template <class Semiring, class Label>
    auto run(const SweepPlan& plan, Semiring semiring, const Label& label, std::size_t value_words,
             const Forecast& forecast) -> std::optional<decltype(semiring.read(nullptr))> {
        std::vector<std::array<std::uint32_t, 2>> labels;
        for (const SweepPlan::Step& step : plan.steps)
            labels.push_back({label(step.variable, false), label(step.variable, true)});
        return with_words<1, 4, SweepPlan::most_words>(64 * plan.words(), [&]<std::size_t Words>(Bits<Words>) {
            return this->run<Words>(plan, semiring, labels, value_words, forecast);
        });
    }

    template <std::size_t Words, class Semiring>
    auto run(const SweepPlan& plan, Semiring semiring, const std::vector<std::array<std::uint32_t, 2>>& labels,
             std::size_t value_words, const Forecast& forecast) -> std::optional<decltype(semiring.read(nullptr))> {
        if (plan.is_impossible) return std::nullopt;
        Bits<Words> start;
        for (const auto& [reader, word] : plan.readers)
            std::copy_n(reader.start.begin(), reader.words, &start.words[word]);
        Sweep<Words, Semiring> sweep(semiring, *budget_, start);
        for (std::size_t place = 0; place < plan.steps.size();) {
            const std::vector<SweepBranch<Words>> branches = branches_from<Words>(plan, place, labels);
            const std::size_t end = place + branches.size() - 1;
            std::uint32_t most_size = 0;
            for (const SweepBranch<Words>& branch : branches) most_size = std::max(most_size, branch.label().size);
            const auto transition = [&](const Bits<Words>& key, const std::uint64_t*, auto emit) {
                for (const SweepBranch<Words>& branch : branches) branch.follow(key, emit);
            };
            sweep.advance(static_cast<std::uint32_t>(branches.size()), most_size, transition,
                          plan.steps[end - 1].key_bits);
            for (; place < end; ++place)
                forecast(
                    look_ahead(plan, place, sweep.states(), 8 * Words + 2 * value_words + 3 * branches[1].lookups()));
        }
        // The last step merges the states that are accepted.
        sweep.advance(1, 0, [&](const Bits<Words>& key, const std::uint64_t*, auto emit) {
            if (accepts(plan, key.words.data())) emit(Bits<Words>{});
        });
        std::optional<decltype(semiring.read(nullptr))> last;
        sweep.for_each([&](const Bits<Words>&, const std::uint64_t* value) { last = sweep.semiring().read(value); });
        return last;
    }

    /// A few variables in a row that exclude one another, such as the edges of a matching at one vertex, make one
    /// layer. The first branch has them all false, and then there is one for each.
    template <std::size_t Words>
    static std::vector<SweepBranch<Words>> branches_from(const SweepPlan& plan, std::size_t first,
                                                         const std::vector<std::array<std::uint32_t, 2>>& labels) {
        constexpr std::size_t most_variables = 4;
        const auto branch_at = [&](std::size_t place, bool value) {
            return SweepBranch<Words>(plan, place, value, labels[place][value ? 1 : 0]);
        };
        std::vector branches{branch_at(first, false), branch_at(first, true)};
        for (std::size_t place = first + 1; place < std::min(plan.steps.size(), first + most_variables); ++place) {
            const SweepBranch<Words> without = branch_at(place, false);
            const SweepBranch<Words> with = branch_at(place, true);
            const auto allows_it_too = [&](const SweepBranch<Words>& branch) { return branch.then(with).is_open(); };
            if (!branches[0].has_masks_alone() || !branches[1].has_masks_alone() || !without.has_masks_alone() ||
                !with.has_masks_alone() || std::any_of(branches.begin() + 1, branches.end(), allows_it_too))
                break;
            const SweepBranch<Words> alone = branches[0].then(with);
            for (SweepBranch<Words>& branch : branches) branch = branch.then(without);
            branches.push_back(alone);
        }
        return branches;
    }

    static bool accepts(const SweepPlan& plan, const std::uint64_t* key) {
        const auto is_joined = [&](const auto& placed) { return placed.part.accepts(key + placed.word); };
        return std::ranges::all_of(plan.links, is_joined) && std::ranges::all_of(plan.networks, is_joined) &&
               std::ranges::all_of(plan.readers, [&](const auto& reader) {
                   Reader::State state{};
                   std::copy_n(key + reader.word, reader.part.words, state.begin());
                   return reader.part.accepts(state);
               });
    }

    /// The layers to come are seldom much smaller than this one. While the frontier is still filling, the states will
    /// go on growing with its bits, though perhaps more slowly.
    double look_ahead(const SweepPlan& plan, std::size_t place, std::size_t states, std::size_t cost) {
        constexpr std::size_t fair_sample = 1024;
        constexpr double caution = 0.6;
        const auto state_cost =
            static_cast<double>(16 + cost + 80 * (plan.links.size() + plan.networks.size() + plan.readers.size()));
        const double growth = caution * plan.steps[place].growth;
        const double expected =
            std::pow(static_cast<double>(states), states < fair_sample ? 1 : std::clamp(growth, 1.0, 8.0));
        spent_ += static_cast<double>(states) * state_cost;

        budget_->report((static_cast<double>(place) + 1) / static_cast<double>(plan.steps.size()));
        return std::max(spent_ / 2, expected * state_cost * static_cast<double>(plan.steps.size() - place - 1));
    }

    std::vector<Variables> orders_;
    Forecast forecast_;
    Budget* budget_;
    Model model_;
    bool is_size_implied_ = false;
    double spent_ = 0;
};

}  // namespace tabia::detail
