// Minimal and maximal solutions. If each condition is kept by all supersets or by all subsets, every set between two
// solutions is a solution, so it is enough to look one variable away. That can be said in gates. Otherwise the model
// keeps the family, and the search looks for a smaller or larger member each time it meets a solution.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>
#include <tabia/model/gates.hpp>
#include <tabia/model/model.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

inline bool is_decided_by_one_change(const Model& family) {
    return family.linkages.empty() && family.networks.empty() && family.opaques.empty() &&
           std::ranges::all_of(family.conditions, [&](Literal condition) {
               return family.circuit.is_rising(condition) || family.circuit.is_falling(condition);
           });
}

/// Giving any one variable this value, if it has the other, breaks one of the conditions or a conflict of the family.
inline void forbid_one_change(Literal value, const Literals& conditions, const Model& family, Model& model,
                              const Budget& budget) {
    std::vector<Literals> read_by(model.variables());
    for (const Literal condition : conditions)
        if (value == always ? model.circuit.is_falling(condition) : model.circuit.is_rising(condition))
            for (const Variable variable : model.circuit.support(condition)) read_by[variable].push_back(condition);
    for (Variable variable = 0; variable < model.variables(); ++variable) {
        keep_within(budget, model);
        Literals reasons = value == always ? literals_of(family.conflicts[variable]) : Literals{};
        reasons.push_back(Literal::of(variable).negated_if(value == never));
        std::map<Literal, Literal> done;
        for (const Literal condition : read_by[variable])
            reasons.push_back(!model.circuit.given(condition, variable, value, done));
        model.require(model.circuit.any_of(reasons));
    }
}

/// Where only clauses can be broken by a removal, a solution is minimal if each variable is alone in one of them.
inline bool require_minimal_by_privacy(const Model& family, Model& model) {
    Privacy privacy{Variables(model.variables())};
    std::iota(privacy.owners.begin(), privacy.owners.end(), 0U);
    for (const Literal condition : family.conditions) {
        if (family.circuit.is_falling(condition)) continue;
        const Gate gate = family.circuit.gate(condition);
        if (!gate.is_or() ||
            !std::ranges::all_of(gate.inputs, [&](Literal one) { return family.circuit.is_variable(one); }))
            return false;
        privacy.lists.push_back(family.circuit.support(condition));
    }
    model.privacies.push_back(std::move(privacy));
    return true;
}

inline Model extremal_members(const std::shared_ptr<const Model>& family, bool minimal, bool maximal,
                              const Budget& budget) {
    Model model = *family;
    const bool is_local = is_decided_by_one_change(*family);
    model.minimal = minimal && !is_local;
    // The gates for a privacy are many, and the search is quicker without them.
    model.maximal = maximal && !(is_local && family->privacies.empty());
    if (model.minimal || model.maximal) model.family = family;
    if (minimal && !model.minimal && !require_minimal_by_privacy(*family, model))
        forbid_one_change(never, family->conditions, *family, model, budget);
    if (maximal && !model.maximal) forbid_one_change(always, family->conditions, *family, model, budget);
    return model;
}

/// Whether `with_gates` leaves no family.
inline bool has_gates_for_family(const Model& model) {
    return !model.family || is_decided_by_one_change(*model.family);
}

/// The same solutions, with privacies and the family stated in gates.
inline Model with_gates(Model model, const Budget& budget) {
    for (const Privacy& privacy : std::exchange(model.privacies, {}))
        for (const Literal condition : privacy_as_gates(privacy, model, budget)) model.require(condition);
    if (const auto family = std::exchange(model.family, nullptr)) {
        Literals conditions = family->conditions;
        for (const Privacy& privacy : family->privacies)
            std::ranges::copy(privacy_as_gates(privacy, model, budget), std::back_inserter(conditions));
        forbid_one_change(always, conditions, *family, model, budget);
        model.maximal = false;
    }
    model.tidy(budget);
    return model;
}

}  // namespace tabia::detail
