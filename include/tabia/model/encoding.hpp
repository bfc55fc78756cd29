// A model as a formula for a SAT solver, or as an integer program. In both, the model's variable v has the number v +
// 1, and the further variables are functions of those.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ostream>
#include <tabia/engine/cnf.hpp>
#include <tabia/model/demands.hpp>
#include <tabia/model/extremal.hpp>
#include <tabia/model/packings.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// The model with conditions and conflicts alone. Throws if it has a primitive that gates cannot state.
inline Model in_gates_alone(const Model& model, int most_size, const Budget& budget) {
    if (!model.opaques.empty())
        fail<Unsupported>("a rule that is given as code has no formula or program; the search takes it");
    if (!has_gates_for_family(model))
        fail<Unsupported>(
            "with these rules, minimal and maximal are not decided by one change, so they have no formula "
            "or program; the search takes them");
    Model plain = with_gates(model, budget);
    for (const Linkage& linkage : std::exchange(plain.linkages, {}))
        require_linkage_by_gates(linkage, most_size, plain, budget);
    for (const Network& network : std::exchange(plain.networks, {}))
        require_network_by_gates(network, most_size, plain, budget);
    return plain;
}

/// The packings are implied, but a SAT solver would need the pigeonhole principle to see that their groups must
/// supply the pieces between them.
inline void require_supplies(int least, const std::vector<Packing>& packings, Model& model) {
    for (const Packing& packing : packings) {
        Literals supplied = literals_of(packing.loose);
        for (const auto& [members, most] : packing.groups)
            for (int count = 1; count <= most; ++count)
                supplied.push_back(model.circuit.at_least(count, literals_of(members)));
        model.require(model.circuit.at_least(least, supplied));
    }
}

inline int number_of(Literal literal) {
    return (static_cast<int>(literal.node()) + 1) * (literal.is_negated() ? -1 : 1);
}

/// A counter is as long as its bound, so it counts the true literals or the false ones, whichever are fewer.
inline void add_demand(const Demand& demand, CnfBuilder& cnf) {
    const auto add = [&](std::vector<int> clause) {
        if (demand.guard != always) clause.push_back(-number_of(demand.guard));
        cnf.add(clause);
    };
    std::vector<int> scope;
    for (const Literal literal : demand.scope) scope.push_back(number_of(literal));
    const int spare = static_cast<int>(scope.size()) - demand.least;
    if (demand.least <= 0) return;
    if (spare < 0) return add({});
    if (demand.least == 1) return add(scope);
    if (spare == 0) {
        for (const int literal : scope) add({literal});
    } else if (demand.least <= spare) {
        add({counter_outputs(cnf, scope, demand.least).back()});
    } else {
        for (int& literal : scope) literal = -literal;
        add({-counter_outputs(cnf, scope, spare + 1).back()});
    }
}

inline Cnf encode(const Model& model, const Goal& goal, const Budget& budget) {
    Model plain = in_gates_alone(model, goal.sizes.most, budget);
    require_sizes(goal.sizes, plain);
    if (goal.sizes.least > 0) require_supplies(goal.sizes.least, packings_of(plain, budget), plain);
    for (const Quota& quota : plain.quotas) require_supplies(quota.least, packings_of(plain, budget, &quota), plain);
    const Score score = std::exchange(plain.score, {});
    if (goal.least_score)
        plain.require(score.weights.empty() ? plain.circuit.at_least(static_cast<int>(*goal.least_score), score.counted)
                                            : weighs_at_least(score.weights, *goal.least_score, plain.circuit));
    plain.tidy(budget);
    const Demands demands(plain, budget);
    CnfBuilder cnf(static_cast<int>(demands.variables), budget);
    for (Variable variable = 0; variable < plain.variables(); ++variable)
        for (const Variable other : plain.conflicts[variable])
            if (other > variable) cnf.add({number_of(!Literal::of(variable)), number_of(!Literal::of(other))});
    for (const Demand& demand : demands.list) add_demand(demand, cnf);
    return std::move(cnf).finished();
}

inline std::optional<Variables> solve_by_sat(const Model& model, const Goal& goal, const SatSolver& solver,
                                             const Budget& budget) {
    const Cnf cnf = encode(model, goal, budget);
    const Charge for_formula(budget, sizeof(int) * static_cast<double>(cnf.literals().size()));
    const auto values = solver(cnf, budget.remainder());
    if (values.status() == Status::stopped) throw Stopped{values.reason()};
    if (values.status() == Status::none) return std::nullopt;
    Variables solution;
    for (Variable variable = 0; variable < model.variables(); ++variable)
        if (values.value().at(variable)) solution.push_back(variable);
    return solution;
}

/// A weighted sum of literals. A negated one is 1 - x, so it adds to the constant.
struct LinearSum {
    std::map<std::uint32_t, std::int64_t> coefficients{};
    std::int64_t constant = 0;

    void add(Literal literal, std::int64_t weight = 1) {
        if (literal == always || literal.is_negated()) constant += weight;
        if (literal != always) coefficients[literal.node()] += literal.is_negated() ? -weight : weight;
    }

    /// Without the constant.
    friend std::ostream& operator<<(std::ostream& out, const LinearSum& sum) {
        for (int written = 0; const auto& [node, weight] : sum.coefficients) {
            out << (++written % 16 == 0 ? "\n " : " ") << (weight < 0 ? "- " : "+ ");
            if (std::abs(weight) != 1) out << std::abs(weight) << ' ';
            out << 'x' << node + 1;
        }
        return out << (sum.coefficients.empty() ? " 0 x1" : "");
    }
};

/// In the LP format of CPLEX. If `is_negated`, the program minimizes the negative of the score, and counts the literals
/// of the score that are false.
inline void write_program(std::ostream& out, const Model& model, SizeRange sizes, Measure measure, bool is_negated,
                          const Budget& budget) {
    if (model.variables() == 0) fail("a board with no free cell has no LP form");
    Model plain = in_gates_alone(model, sizes.most, budget);
    plain.tidy(budget);
    const Demands demands(plain, budget);
    LinearSum size;
    LinearSum score;
    for (Variable variable = 0; variable < plain.variables(); ++variable) size.add(Literal::of(variable));
    for (Variable variable = 0; variable < plain.score.weights.size(); ++variable)
        score.add(Literal::of(variable), plain.score.weights[variable] * (is_negated ? -1 : 1));
    // Where the false ones count, each gets a variable of its own, since not every reader takes a constant here.
    std::size_t variables = demands.variables;
    for (const Literal literal : demands.counted) score.add(is_negated ? Literal::of(variables++) : literal);

    out << (measure == Measure::fewest || is_negated ? "Minimize" : "Maximize")
        << (measure == Measure::score ? "\n score:" : "\n pieces:") << (measure == Measure::score ? score : size)
        << "\nSubject To\n size:" << size << (sizes.is_one_size() ? " = " : " >= ") << sizes.least << '\n';
    for (std::size_t at = 0; is_negated && at < demands.counted.size(); ++at)
        out << " + x" << number_of(demands.counted[at]) << " + x" << demands.variables + at + 1 << " = 1\n";
    Pulse pulse(budget, 256);
    for (Variable variable = 0; variable < plain.variables(); ++variable) {
        pulse();
        for (const Variable other : plain.conflicts[variable])
            if (other > variable) out << " - x" << variable + 1 << " - x" << other + 1 << " >= -1\n";
    }
    for (const Demand& demand : demands.list) {
        pulse();
        LinearSum sum;
        for (const Literal literal : demand.scope) sum.add(literal);
        sum.add(demand.guard, -demand.least);
        out << sum << " >= " << -sum.constant << '\n';
    }
    out << "Binary\n";
    for (std::size_t node = 0; node < variables; ++node) out << (node % 16 == 15 ? "\n x" : " x") << node + 1;
    out << "\nEnd\n";
}

}  // namespace tabia::detail
