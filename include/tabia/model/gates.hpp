// Primitives rewritten as gates, for the engines that have nothing better for them. Every gate is a function of the
// variables, so the number of solutions stays as it was.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <tabia/model/model.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Building gates takes time and memory, which this checks.
inline void keep_within(const Budget& budget, const Model& model) {
    budget.check();
    budget.require_memory(2 * model.bytes());
}

inline Literals privacy_as_gates(const Privacy& privacy, Model& model, const Budget& budget) {
    std::vector<Literals> ways(model.variables());
    for (const Variables& list : privacy.lists) {
        keep_within(budget, model);
        const Literal is_lone = model.circuit.at_most(1, literals_of(list));
        for (const Variable variable : list) ways[variable].push_back(is_lone);
    }
    Literals conditions;
    for (const Variable owner : privacy.owners) {
        ways[owner].push_back(!Literal::of(owner));
        conditions.push_back(model.circuit.any_of(ways[owner]));
    }
    return conditions;
}

/// A graph is connected if a search from its first vertex reaches all, and acyclic if stripping its leaves again and
/// again leaves nothing. Neither takes more rounds than there are vertices, of which there are at most `most`.
inline void require_linkage_by_gates(const Linkage& linkage, int most, Model& model, const Budget& budget) {
    Circuit& circuit = model.circuit;
    const auto spread = [&](const Literals& marked, int least, bool keeps_own) {
        keep_within(budget, model);
        std::vector<Literals> beside(model.variables());
        for (const auto& [one, other, when] : linkage.links) {
            beside[one].push_back(circuit.all_of({marked[other], when}));
            beside[other].push_back(circuit.all_of({marked[one], when}));
        }
        Literals next(model.variables(), never);
        for (const Variable vertex : linkage.vertices) {
            if (keeps_own) beside[vertex].push_back(marked[vertex]);
            next[vertex] = circuit.all_of({Literal::of(vertex), circuit.at_least(least, beside[vertex])});
        }
        return next;
    };
    const int rounds = std::min(most, static_cast<int>(linkage.vertices.size()));
    Literals reached(model.variables(), never);
    Literals left(model.variables(), never);
    Literals earlier;
    for (const Variable vertex : linkage.vertices) {
        keep_within(budget, model);
        left[vertex] = Literal::of(vertex);
        if (linkage.connected) reached[vertex] = circuit.all_of({left[vertex], circuit.none_of(earlier)});
        earlier.push_back(left[vertex]);
    }
    for (int round = 1; linkage.connected && round < rounds; ++round) reached = spread(reached, 1, true);
    for (int round = 0; linkage.acyclic && 2 * round < rounds; ++round) left = spread(left, 2, false);
    if (linkage.connected) model.require(circuit.any_of(earlier));
    for (const Variable vertex : linkage.vertices) {
        if (linkage.connected) model.require_if(Literal::of(vertex), reached[vertex]);
        if (linkage.acyclic) model.require(!left[vertex]);
    }
}

/// The same two searches, along the true edges.
inline void require_network_by_gates(const Network& network, int most, Model& model, const Budget& budget) {
    Circuit& circuit = model.circuit;
    const std::vector<Variables> edges_at = network.edges_at_each_vertex();
    const auto edges_to = [&](const Literals& marked, std::size_t vertex) {
        keep_within(budget, model);
        Literals edges;
        for (const Variable edge : edges_at[vertex]) {
            const auto [one, other] = network.ends[edge];
            edges.push_back(circuit.all_of({Literal::of(edge), marked[one == vertex ? other : one]}));
        }
        return edges;
    };
    const int rounds = std::min(most, static_cast<int>(network.vertices));
    Literals left(network.vertices, always);
    for (int round = 0; network.acyclic && 2 * round <= rounds; ++round)
        for (std::size_t vertex = 0; vertex < network.vertices; ++vertex)
            left[vertex] = circuit.at_least(2, edges_to(left, vertex));
    if (network.acyclic) model.require(circuit.none_of(left));
    if (network.joins == Network::Joins::nothing) return;

    Literals wanted;
    Literals reached;
    for (const Variables& edges : edges_at) {
        keep_within(budget, model);
        const Literal own = network.joins == Network::Joins::all_vertices ? always : circuit.any_of(literals_of(edges));
        reached.push_back(circuit.all_of({own, circuit.none_of(wanted)}));
        wanted.push_back(own);
    }
    for (int round = 0; round < rounds; ++round)
        for (std::size_t vertex = 0; vertex < network.vertices; ++vertex)
            reached[vertex] = circuit.at_least(1, {reached[vertex], circuit.any_of(edges_to(reached, vertex))});
    model.require(circuit.any_of(wanted));
    for (std::size_t vertex = 0; vertex < network.vertices; ++vertex) model.require_if(wanted[vertex], reached[vertex]);
}

/// The weights of the true variables add up to at least `least`. Full adders sum them, one binary place at a time.
inline Literal weighs_at_least(const std::vector<std::int64_t>& weights, std::int64_t least, Circuit& circuit) {
    std::vector<Literals> places(64);
    for (Variable variable = 0; variable < weights.size(); ++variable) {
        // A negative weight is paid in advance, and given back if the variable is false.
        const std::int64_t weight = weights[variable];
        least -= std::min<std::int64_t>(weight, 0);
        for (int place = 0; std::abs(weight) >> place != 0; ++place)
            if ((std::abs(weight) >> place & 1) != 0)
                places[place].push_back(Literal::of(variable).negated_if(weight < 0));
    }
    Literal is_enough = always;
    for (std::size_t place = 0; place < 63 && least > 0; ++place) {
        Literals& bits = places[place];
        std::size_t next = 0;
        for (; next + 1 < bits.size(); next += 3) {
            if (next + 2 == bits.size()) bits.push_back(never);
            const Literals three{bits[next], bits[next + 1], bits[next + 2]};
            bits.push_back(circuit.count_in({false, true, false, true}, three));
            places[place + 1].push_back(circuit.at_least(2, three));
        }
        const Literals both{is_enough, next < bits.size() ? bits[next] : never};
        is_enough = (least >> place & 1) != 0 ? circuit.all_of(both) : circuit.any_of(both);
    }
    return is_enough;
}

inline void require_sizes(SizeRange sizes, Model& model) {
    Literals all;
    for (Variable variable = 0; variable < model.variables(); ++variable) all.push_back(Literal::of(variable));
    model.require(model.circuit.at_least(sizes.least, all));
    model.require(model.circuit.at_most(sizes.most, all));
}

}  // namespace tabia::detail
