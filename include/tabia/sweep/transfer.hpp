// The transfer matrix M of a strip, read off the plan of one long member: steps at the start, a period that repeats,
// and steps at the end. With j more periods the count is u M^j v. A polynomial q with q(M) v = 0 is guessed from a
// random projection and then checked exactly, which proves that the counts keep its recurrence for ever.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <tabia/algebra/series.hpp>
#include <tabia/sweep/layers.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// In steps of a plan.
struct Repetition {
    std::size_t cut = 0;
    std::size_t period = 0;
    std::size_t reach = 0;  ///< Of a move.
};

/// Turns a key from one period after the cut into the same state at the cut.
class PeriodShift {
public:
    /// Throws `SweepAbandoned` unless the plan repeats as far round the cut as any of its conditions reaches.
    PeriodShift(const SweepPlan& plan, const Repetition& at) : plan_(&plan) {
        std::map<std::uint32_t, Life> lives;
        std::size_t reach = at.reach;
        for (std::size_t place = 0; place < plan.steps.size(); ++place)
            for (const SweepPlan::Update& update : plan.steps[place].updates) {
                Life& life = lives.try_emplace(update.automaton, Life{update.field, place}).first->second;
                life.last = place;
                reach = std::max(reach, place - life.first);
            }
        const auto are_alike = [&](const SweepPlan::Update& one, const SweepPlan::Update& other) {
            const auto started = [&](const SweepPlan::Update& update) { return lives[update.automaton].first; };
            if (!shift_) shift_ = other.automaton - one.automaton;
            return one.next == other.next && other.automaton == one.automaton + *shift_ &&
                   started(other) == started(one) + at.period;
        };
        const auto repeats = [&](std::size_t place) {
            const SweepPlan::Step& step = plan.steps[place];
            const SweepPlan::Step& later = plan.steps[place + at.period];
            return (step.value == later.value || !(is_constant(step.value) || is_constant(later.value))) &&
                   std::ranges::equal(step.updates, later.updates, are_alike) &&
                   std::ranges::all_of(
                       plan.links, [&](const auto& placed) { return placed.part.is_alike(place, place + at.period); });
        };
        bool is_periodic =
            plan.readers.empty() && reach <= at.cut && at.cut + 2 * at.period + reach <= plan.steps.size();
        for (std::size_t place = at.cut - reach; is_periodic && place < at.cut + at.period + reach; ++place)
            is_periodic = repeats(place);
        if (!is_periodic) throw SweepAbandoned{"the rules do not repeat along the board"};

        for (const auto& [number, life] : lives)
            if (life.first < at.cut && at.cut <= life.last)
                fields_.emplace_back(lives.at(number + *shift_).field, life.field);
        for (const auto& placed : plan.networks)
            slots_.emplace_back(placed.part.slots_before(at.cut + at.period), placed.part.slots_before(at.cut));
    }

    template <std::size_t Words>
    Bits<Words> operator()(const Bits<Words>& key) const {
        Bits<Words> moved = key;
        for (const auto& [from, to] : fields_) moved.words[from.word] &= ~(from.mask << from.shift);
        for (const auto& [from, to] : fields_)
            moved.words[to.word] |= (key.words[from.word] >> from.shift & from.mask) << to.shift;
        for (std::size_t network = 0; network < slots_.size(); ++network) {
            const auto& [frontier, word] = plan_->networks[network];
            frontier.move_slots(&moved.words[word], slots_[network].first, slots_[network].second);
        }
        return moved;
    }

private:
    struct Life {
        KeyField field;
        std::size_t first = 0;
        std::size_t last = 0;
    };

    const SweepPlan* plan_;
    std::optional<std::uint32_t> shift_;  ///< Of the numbers of the automata.
    std::vector<std::pair<KeyField, KeyField>> fields_;
    std::vector<std::pair<std::vector<unsigned>, std::vector<unsigned>>> slots_;
};

class TransferMatrix {
    static constexpr std::size_t key_words = 4;

public:
    /// Throws `SweepAbandoned` if it has more than so many states.
    TransferMatrix(const SweepPlan& plan, const Repetition& at, std::size_t most_states, Budget& budget)
        : budget_(&budget), start_(Naturals::ones(1, budget)), end_(Naturals::ones(1, budget)) {
        if (plan.words() > key_words) throw SweepAbandoned{"the frontier is too wide"};
        const PeriodShift shift(plan, at);
        SweepStates<key_words> states(plan, budget);
        const auto layers_from = [&](std::size_t begin, std::size_t end) {
            std::vector<SweepLayer> layers;
            for (std::size_t place = begin; place < end; ++place) {
                if (states.keys.size() > most_states) throw SweepAbandoned{"the transfer matrix is too large"};
                layers.push_back(states.advance(place));
            }
            return layers;
        };
        for (std::size_t place = 0; place < at.cut; ++place)
            start_ = layers_from(place, place + 1)[0].forward(start_, budget);

        NumberedKeys<Bits<key_words>> all;
        for (const Bits<key_words>& key : states.keys) all.add(key);
        for (std::size_t known = 0; known < all.size();) {
            states.keys.assign(all.keys().begin() + static_cast<std::ptrdiff_t>(known), all.keys().end());
            known = all.size();
            layers_from(at.cut, at.cut + at.period);
            for (const Bits<key_words>& key : states.keys) all.add(shift(key));
        }
        Naturals padded(all.size(), start_.limbs(), budget);
        for (std::size_t state = 0; state < start_.size(); ++state) padded.add(state, start_[state]);
        start_ = std::move(padded);

        states.keys = all.keys();
        period_ = layers_from(at.cut, at.cut + at.period);
        period_.back().next_states = all.size();
        for (auto& branches : period_.back().branches)
            for (SweepLayer::Branch& branch : branches)
                if (branch.state != SweepLayer::nowhere) branch.state = all.find(shift(states.keys[branch.state]));

        states.keys = all.keys();
        std::vector<SweepLayer> rest = layers_from(at.cut, plan.steps.size());
        for (rest.push_back(states.finish()); !rest.empty(); rest.pop_back()) end_ = rest.back().backward(end_, budget);
    }

    /// Term j is the count with j more periods. Throws `SweepAbandoned` if the recurrence is longer than the most.
    RationalSeries series(std::size_t most_order) const {
        constexpr std::size_t spare_terms = 4;
        Random random(0);
        Naturals weights(start_.size(), 1, *budget_);
        for (std::size_t state = 0; state < weights.size(); ++state) weights.add(state, std::array{random.word()});
        std::vector<Count> counts;
        std::vector<Count> projections;
        Naturals ways = start_;
        for (std::size_t order = 4; order <= most_order; order += order / 3) {
            for (; counts.size() < 2 * order + spare_terms; ways = times(std::move(ways))) {
                counts.push_back(inner_product(ways, end_));
                projections.push_back(inner_product(ways, weights));
            }
            const auto guess = shortest_series(projections, order, *budget_);
            if (guess && is_kept(*guess)) return shortest_series(counts, order, *budget_).value();
        }
        throw SweepAbandoned{"the recurrence is too long"};
    }

private:
    Naturals times(Naturals ways) const {
        for (const SweepLayer& layer : period_) ways = layer.forward(ways, *budget_);
        return ways;
    }

    Count inner_product(const Naturals& one, const Naturals& other) const {
        Naturals sum(1, one.limbs() + other.limbs() + 1, *budget_);
        for (std::size_t state = 0; state < one.size(); ++state) sum.add_product(0, one[state], other[state]);
        return sum.value(0);
    }

    /// Whether the vectors themselves keep the recurrence where it starts.
    bool is_kept(const RationalSeries& guess) const {
        std::vector<Count> sums(start_.size());
        Naturals ways = start_;
        for (std::size_t back = guess.complexity() + 1; back-- > 0; ways = times(std::move(ways))) {
            budget_->require_memory(24.0 * static_cast<double>(ways.size() * ways.limbs()));
            if (const Count factor = coefficient(guess.denominator, back); factor != 0)
                for (std::size_t state = 0; state < sums.size(); ++state) sums[state] += factor * ways.value(state);
        }
        return std::ranges::all_of(sums, [](const Count& sum) { return sum == 0; });
    }

    Budget* budget_;
    Naturals start_;
    Naturals end_;
    std::vector<SweepLayer> period_;
};

}  // namespace tabia::detail
