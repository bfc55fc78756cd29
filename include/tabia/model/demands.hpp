// A circuit made flat. A demand says that if its guard is true, so are at least so many literals. A gate that others
// read becomes a new variable with two demands, one for each of its values. Demands are what the search propagates, and
// each is one linear inequality.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <tabia/model/model.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct Demand {
    Literal guard = always;
    int least = 1;
    Literals scope{};  ///< No two are equal.
};

/// The model's variables keep their numbers.
class Demands {
public:
    Demands(const Model& model, const Budget& budget)
        : variables(model.variables()), circuit_(&model.circuit), pulse_(budget, 1 << 14), named_(circuit_->nodes()) {
        for (const Literal condition : model.conditions) require(circuit_->gate(condition));
        for (const Literal literal : model.score.counted) counted.push_back(define(circuit_->gate(literal)));
        for (const Linkage& linkage : model.linkages)
            for (const Linkage::Link& link : linkage.links)
                if (link.when != always) scope_of({link.when});
        // A gate is defined only once it is named, and chains of gates may be too long for a recursion.
        for (std::size_t next = 0; next < undefined_.size();) {
            const auto [variable, gate] = std::move(undefined_[next++]);
            const Gate flat{gate.least, scope_of(gate.inputs)};
            list.push_back({variable, flat.least, flat.inputs});
            list.push_back({!variable, (!flat).least, (!flat).inputs});
        }
        undefined_.clear();
    }

    /// For the condition of a link.
    Literal name_of(Literal literal) const {
        return circuit_->is_variable(literal) ? literal : named_[literal.node()]->negated_if(literal.is_negated());
    }

    std::size_t variables;
    std::vector<Demand> list;
    Literals counted;  ///< A new variable for each literal that the score counts.

private:
    Literal define(Gate gate) { return undefined_.emplace_back(Literal::of(variables++), std::move(gate)).first; }

    Literals scope_of(const Literals& inputs) {
        pulse_(std::ssize(inputs) + 1);
        Literals scope;
        for (std::size_t at = 0; at < inputs.size(); ++at) {
            const Literal input = inputs[at];
            if (at > 0 && inputs[at - 1] == input) {
                scope.push_back(define({1, {input}}));
            } else if (circuit_->is_variable(input)) {
                scope.push_back(input);
            } else {
                std::optional<Literal>& name = named_[input.node()];
                if (!name) name = define(circuit_->gate(Literal::of(input.node())));
                scope.push_back(name->negated_if(input.is_negated()));
            }
        }
        return scope;
    }

    void require(const Gate& gate) {
        if (gate.is_or() && gate.size() == 2 && !circuit_->is_variable(gate.inputs[1])) {
            const Gate demanded = circuit_->gate(gate.inputs[1]);
            list.push_back({!scope_of({gate.inputs[0]})[0], demanded.least, scope_of(demanded.inputs)});
        } else {
            list.push_back({always, gate.least, scope_of(gate.inputs)});
        }
    }

    const Circuit* circuit_;
    Pulse pulse_;
    std::vector<std::optional<Literal>> named_;
    std::vector<std::pair<Literal, Gate>> undefined_;
};

}  // namespace tabia::detail
