// Binary decision diagrams of a circuit's literals, and from each its least automaton. After some variables are read,
// what is left of a condition is a node of its diagram, so equal remainders are one state. This is what keeps the
// states of a sweep few, however a rule was written.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <tabia/model/circuit.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tabia::detail {

/// One step of an automaton: it reads the variable at this place of the order. Entry 2 s + b of `next` is where state s
/// goes on the value b. An automaton starts in state 0 and ends there.
struct Transitions {
    static constexpr std::uint32_t rejected = ~std::uint32_t{0};
    static constexpr std::uint32_t rewarded = std::uint32_t{1} << 30;  ///< A flag: a counted literal has come true.

    static constexpr std::uint32_t uncounted = ~std::uint32_t{0};

    std::uint32_t place = 0;
    std::vector<std::uint32_t> next{};
    std::uint32_t counted = uncounted;  ///< The number of the literal, if it is a counted one.

    std::size_t states() const { return next.size() / 2; }
};
using Automaton = std::vector<Transitions>;

/// Thrown when a sweep is given up for its size or its price.
struct SweepAbandoned {
    const char* reason;
};

class Diagrams {
public:
    using Node = std::uint32_t;
    static constexpr Node no = 0;
    static constexpr Node yes = 1;

    /// `leaves` has `always` or `never` for each variable that is fixed. `on_work` is told the nodes made so far.
    Diagrams(const Circuit& circuit, const std::vector<std::uint32_t>& place_of, const Literals& leaves,
             std::function<void(std::size_t)> on_work)
        : circuit_(&circuit), place_of_(&place_of), leaves_(&leaves), on_work_(std::move(on_work)) {}

    Node of(Literal literal) {
        if (circuit_->is_variable(literal)) literal = (*leaves_)[literal.node()].negated_if(literal.is_negated());
        if (is_constant(literal)) return literal == always ? yes : no;
        if (circuit_->is_variable(literal))
            return node((*place_of_)[literal.node()], literal.is_negated() ? yes : no, literal.is_negated() ? no : yes);
        if (const auto known = of_gates_.find(literal.code); known != of_gates_.end()) return known->second;
        const Node made = of(circuit_->gate(literal));
        return of_gates_[literal.code] = made;
    }

    Node of(const Gate& gate) {
        std::vector<Node> inputs;
        for (const Literal input : gate.inputs) inputs.push_back(of(input));
        std::ranges::stable_sort(inputs, std::greater{}, [&](Node input) { return nodes_[input][0]; });
        // Entry k: at least k of the inputs so far are true. Only those that can still matter are kept up.
        std::vector<Node> reaches(std::max(gate.least, 0) + 1, no);
        reaches[0] = yes;
        for (int seen = 1; const Node input : inputs) {
            for (int count = std::min(seen, gate.least); count >= std::max(1, gate.least - (gate.size() - seen));
                 --count)
                reaches[count] = choice(input, reaches[count - 1], reaches[count], 0);
            ++seen;
        }
        return reaches.back();
    }

    /// The diagram must not be constant. One that `is_counted` rejects nothing, and is rewarded where it comes true.
    Automaton automaton(Node root, bool is_counted) {
        Automaton steps;
        for (std::vector<Node> states{root}; !states.empty();) {
            const std::uint32_t place =
                nodes_[std::ranges::min(states, {}, [&](Node one) { return nodes_[one][0]; })][0];
            if (place == last_place) break;
            Transitions& step = steps.emplace_back(Transitions{place});
            std::map<Node, std::uint32_t> number;
            std::vector<Node> next_states;
            for (const Node state : states)
                for (const bool value : {false, true}) {
                    work();
                    Node next = branch(state, place, value);
                    const std::uint32_t reward = is_counted && next == yes ? Transitions::rewarded : 0;
                    if (reward != 0) next = no;
                    if (next == no && !is_counted) {
                        step.next.push_back(Transitions::rejected);
                        continue;
                    }
                    const auto [known, is_new] = number.try_emplace(next, next_states.size());
                    if (is_new) next_states.push_back(next);
                    step.next.push_back(known->second | reward);
                }
            states = std::move(next_states);
        }
        return steps;
    }

private:
    static constexpr std::uint32_t last_place = ~std::uint32_t{0};
    using Triple = std::array<std::uint32_t, 3>;

    struct TripleHash {
        std::size_t operator()(const Triple& key) const {
            return scrambled((std::uint64_t{key[0]} << 32 | key[1]) + key[2] * 0x9e3779b97f4a7c15);
        }
    };

    void work() {
        constexpr std::size_t period = 1 << 11;
        constexpr std::size_t most_work = 1 << 24;
        if (++work_ % period == 0) on_work_(work_);
        if (work_ > most_work) throw SweepAbandoned{"the automata of the rules are too large"};
    }

    Node branch(Node from, std::uint32_t place, bool value) const {
        return nodes_[from][0] == place ? nodes_[from][value ? 2 : 1] : from;
    }

    Node node(std::uint32_t place, Node low, Node high) {
        if (low == high) return low;
        work();
        const auto [known, is_new] = unique_.try_emplace({place, low, high}, nodes_.size());
        if (is_new) nodes_.push_back(known->first);
        return known->second;
    }

    /// If `test` then `then`, else `otherwise`.
    Node choice(Node test, Node then, Node otherwise, int depth) {
        constexpr int deepest = 2000;
        if (test == yes || then == otherwise) return then;
        if (test == no) return otherwise;
        if (then == yes && otherwise == no) return test;
        const auto [own_place, low, high] = nodes_[test];
        const std::uint32_t later = std::min(nodes_[then][0], nodes_[otherwise][0]);
        if (own_place < later && low <= yes && high <= yes)
            return node(own_place, low == yes ? then : otherwise, high == yes ? then : otherwise);
        if (const auto known = choices_.find({test, then, otherwise}); known != choices_.end()) return known->second;
        if (depth > deepest) throw SweepAbandoned{"a rule reads too many cells"};
        work();
        const std::uint32_t place = std::min(own_place, later);
        const auto side = [&](bool value) {
            return choice(branch(test, place, value), branch(then, place, value), branch(otherwise, place, value),
                          depth + 1);
        };
        const Node when_false = side(false);
        const Node made = node(place, when_false, side(true));
        return choices_[{test, then, otherwise}] = made;
    }

    const Circuit* circuit_;
    const std::vector<std::uint32_t>* place_of_;
    const Literals* leaves_;
    std::function<void(std::size_t)> on_work_;
    std::size_t work_ = 0;
    std::vector<Triple> nodes_{{last_place, no, no}, {last_place, yes, yes}};  ///< The place, then the two branches.
    std::unordered_map<Triple, Node, TripleHash> unique_;
    std::unordered_map<Triple, Node, TripleHash> choices_;
    std::unordered_map<std::uint32_t, Node> of_gates_;
};

}  // namespace tabia::detail
