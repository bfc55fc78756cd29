// Circuits of threshold gates, in which rules are stated. A gate is true when at least so many of its inputs are, which
// includes "or", "and" and every bound on a count. Equal gates are one node, so a circuit is also a normal form: two
// rules that say the same thing in the same way give the same literal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tabia/core/error.hpp>
#include <tabia/core/random.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tabia::detail {

using Variable = std::uint32_t;
using Variables = std::vector<Variable>;

/// A node or its negation. The first nodes are the variables, and the rest are gates.
struct Literal {
    std::uint32_t code = 0;

    static constexpr Literal of(std::size_t node) { return {static_cast<std::uint32_t>(2 * node)}; }
    constexpr std::uint32_t node() const { return code / 2; }
    constexpr bool is_negated() const { return code % 2 != 0; }
    constexpr Literal operator!() const { return {code ^ 1}; }
    constexpr Literal negated_if(bool negates) const { return negates ? !*this : *this; }

    friend constexpr auto operator<=>(Literal, Literal) = default;
};
using Literals = std::vector<Literal>;

inline constexpr Literal always{~std::uint32_t{1}};
inline constexpr Literal never = !always;

constexpr bool is_constant(Literal literal) { return literal.node() == always.node(); }

template <class Range>
Literals literals_of(const Range& variables) {
    Literals literals;
    for (const Variable variable : variables) literals.push_back(Literal::of(variable));
    return literals;
}

inline Literals negated(Literals literals) {
    for (Literal& literal : literals) literal = !literal;
    return literals;
}

struct Gate {
    int least = 1;
    Literals inputs{};

    int size() const { return static_cast<int>(inputs.size()); }
    bool is_or() const { return least == 1; }
    bool is_and() const { return least == size(); }
    Gate operator!() const { return {size() - least + 1, negated(inputs)}; }

    friend bool operator==(const Gate&, const Gate&) = default;
};

class Circuit {
public:
    explicit Circuit(std::size_t variables) : variables_(variables) {}

    std::size_t variables() const { return variables_; }
    std::size_t nodes() const { return variables_ + gates_.size(); }
    double bytes() const { return static_cast<double>(4 * inputs_ + 96 * gates_.size()); }
    bool is_variable(Literal literal) const { return literal.node() < variables_; }

    /// The literal as a gate, with any negation carried to the inputs. A variable is a gate with itself as input.
    Gate gate(Literal literal) const {
        if (is_constant(literal)) return {literal == always ? 0 : 1, {}};
        if (is_variable(literal)) return {1, {literal}};
        const Gate& stored = gates_[literal.node() - variables_];
        return literal.is_negated() ? !stored : stored;
    }

    Literal at_least(int least, Literals inputs) {
        const Normal normal = normal_form({least, std::move(inputs)});
        if (const auto known = look_up(normal)) return *known;
        constexpr std::size_t most_inputs = std::size_t{1} << 28;
        if ((inputs_ += normal.gate.inputs.size()) > most_inputs)
            fail<TooLarge>("the rules have more than ", most_inputs, " terms");
        gates_.push_back(normal.gate);
        nodes_.emplace(hash_of(normal.gate), nodes() - 1);
        return Literal::of(nodes() - 1).negated_if(normal.is_negated);
    }
    Literal at_most(int most, Literals inputs) { return !at_least(most + 1, std::move(inputs)); }
    Literal any_of(Literals inputs) { return at_least(1, std::move(inputs)); }
    Literal none_of(Literals inputs) { return !any_of(std::move(inputs)); }
    Literal all_of(Literals inputs) { return none_of(negated(std::move(inputs))); }

    /// Entry k of `allowed` says whether k of the inputs may be true.
    Literal count_in(const std::vector<bool>& allowed, const Literals& inputs) {
        Literals runs;
        for (int first = 0, end = 0; first < std::ssize(allowed); first = end + 1) {
            for (end = first; end < std::ssize(allowed) && allowed[end];) ++end;
            if (end > first) runs.push_back(all_of({at_least(first, inputs), at_most(end - 1, inputs)}));
        }
        return any_of(runs);
    }

    /// The variables that a literal reads, in order.
    Variables support(Literal literal) const {
        Variables found;
        std::set<std::uint32_t> seen;
        for (Literals waiting{literal}; !waiting.empty();) {
            const Literal next = waiting.back();
            waiting.pop_back();
            if (is_variable(next))
                found.push_back(next.node());
            else if (!is_constant(next) && seen.insert(next.node()).second)
                std::ranges::copy(gates_[next.node() - variables_].inputs, std::back_inserter(waiting));
        }
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }

    /// Whether making a variable true can never make the literal false, as far as its form shows.
    bool is_rising(Literal literal) const {
        if (is_variable(literal)) return !literal.is_negated();
        return std::ranges::all_of(gate(literal).inputs, [&](Literal input) { return is_rising(input); });
    }
    bool is_falling(Literal literal) const { return is_rising(!literal); }

    /// The literal with one variable replaced by a constant. `done` holds what earlier calls for that variable found.
    Literal given(Literal literal, Variable variable, Literal value, std::map<Literal, Literal>& done) {
        if (literal.node() == variable) return value.negated_if(literal.is_negated());
        if (is_variable(literal) || is_constant(literal)) return literal;
        if (const auto known = done.find(literal); known != done.end()) return known->second;
        Gate changed = gate(literal);
        for (Literal& input : changed.inputs) input = given(input, variable, value, done);
        return done[literal] = at_least(changed.least, std::move(changed.inputs));
    }

    /// What a permutation of the variables makes of each node; nothing where the circuit has no such gate.
    std::vector<std::optional<Literal>> images(const std::vector<std::uint32_t>& permutation) const {
        std::vector<std::optional<Literal>> image;
        image.reserve(nodes());
        for (const Variable variable : permutation) image.emplace_back(Literal::of(variable));
        for (const Gate& stored : gates_) {
            Gate moved{stored.least};
            for (const Literal input : stored.inputs)
                if (const auto known = image[input.node()])
                    moved.inputs.push_back(known->negated_if(input.is_negated()));
            image.push_back(moved.size() == stored.size() ? look_up(normal_form(std::move(moved))) : std::nullopt);
        }
        return image;
    }

private:
    /// Of a gate and its negation, the one whose first input is not negated is stored.
    struct Normal {
        Gate gate;
        bool is_negated = false;
    };

    static std::uint64_t hash_of(const Gate& gate) {
        std::uint64_t hash = gate.least;
        for (const Literal input : gate.inputs) hash = scrambled(hash) + input.code;
        return hash;
    }

    /// Takes out the constants, and each input that stands beside its own negation.
    static Gate simplified(Gate gate) {
        std::ranges::sort(gate.inputs);
        Gate plain{gate.least};
        for (const Literal input : gate.inputs) {
            const bool cancels = !plain.inputs.empty() && plain.inputs.back() == !input;
            plain.least -= cancels || input == always ? 1 : 0;
            if (cancels)
                plain.inputs.pop_back();
            else if (!is_constant(input))
                plain.inputs.push_back(input);
        }
        return plain;
    }

    /// An "or" takes in the inputs of any "or" among its own.
    Gate flattened(const Gate& either) const {
        Gate flat;
        for (const Literal input : either.inputs) {
            const Gate* const inner = is_variable(input) ? nullptr : &gates_[input.node() - variables_];
            if (inner != nullptr && (input.is_negated() ? inner->is_and() : inner->is_or()))
                for (const Literal part : inner->inputs) flat.inputs.push_back(part.negated_if(input.is_negated()));
            else
                flat.inputs.push_back(input);
        }
        std::ranges::sort(flat.inputs);
        flat.inputs.erase(std::unique(flat.inputs.begin(), flat.inputs.end()), flat.inputs.end());
        return simplified(std::move(flat));
    }

    Normal normal_form(Gate gate) const {
        gate = simplified(std::move(gate));
        if (gate.size() > 1 && gate.is_or())
            gate = flattened(gate);
        else if (gate.size() > 1 && gate.is_and())
            gate = !flattened(!gate);
        const bool is_negated = !gate.inputs.empty() && gate.inputs[0].is_negated();
        return {is_negated ? !gate : std::move(gate), is_negated};
    }

    std::optional<Literal> look_up(const Normal& normal) const {
        const Gate& gate = normal.gate;
        if (gate.least <= 0 || gate.least > gate.size())
            return (gate.least <= 0 ? always : never).negated_if(normal.is_negated);
        if (gate.size() == 1) return gate.inputs[0].negated_if(normal.is_negated);
        for (auto [known, end] = nodes_.equal_range(hash_of(gate)); known != end; ++known)
            if (gates_[known->second - variables_] == gate)
                return Literal::of(known->second).negated_if(normal.is_negated);
        return std::nullopt;
    }

    std::size_t variables_;
    std::size_t inputs_ = 0;
    std::vector<Gate> gates_;
    std::unordered_multimap<std::uint64_t, std::size_t> nodes_;  ///< By the hash of their gate.
};

}  // namespace tabia::detail
