// A network in the search. An edge within one component is ruled out of a forest, and one that cannot be reached from
// the true edges is ruled out of a connected graph.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/search/propagator.hpp>

namespace tabia::detail {

/// False if the network cannot be kept. If there are several parts that must be joined, `bridges` gets the open edges
/// that leave one of them.
inline bool check_network(const Network& network, Word* state, Propagator& propagator, Variables& bridges) {
    const std::span<const Variable> chosen = propagator.chosen(state);
    const auto for_each_open_edge = [&](auto visit) {
        for (std::uint32_t first = 0; first < network.ends.size(); first += 64)
            for_each_bit(undecided(state, first / 32), first, [&](Variable edge) {
                propagator.work += 4;
                visit(edge, network.ends[edge][0], network.ends[edge][1]);
            });
    };
    propagator.work += 40 + static_cast<std::int64_t>(network.vertices + 8 * chosen.size());
    DisjointSets parts(network.vertices);
    for (const Variable edge : chosen) {
        const auto [one, other] = network.ends[edge];
        if (network.acyclic && parts.root(one) == parts.root(other)) return false;
        parts.unite(one, other);
    }
    if (network.acyclic)
        for_each_open_edge([&](Variable edge, std::uint32_t one, std::uint32_t other) {
            if (parts.root(one) == parts.root(other)) propagator.rule_out(state, edge);
        });
    if (network.joins == Network::Joins::nothing) return true;
    if (network.joins == Network::Joins::its_edges && chosen.empty()) {
        bool has_open_edge = false;
        for_each_open_edge([&](Variable, std::uint32_t, std::uint32_t) { has_open_edge = true; });
        return has_open_edge;
    }

    const std::uint32_t base = chosen.empty() ? 0 : network.ends[chosen.back()][0];
    const auto is_joined = [&](std::uint32_t vertex) { return parts.root(vertex) == parts.root(base); };
    const auto are_all_joined = [&] {
        for (std::uint32_t vertex = 0; network.joins == Network::Joins::all_vertices && vertex < network.vertices;
             ++vertex)
            if (!is_joined(vertex)) return false;
        return std::ranges::all_of(chosen, [&](Variable edge) { return is_joined(network.ends[edge][0]); });
    };
    if (!are_all_joined())
        for_each_open_edge([&](Variable edge, std::uint32_t one, std::uint32_t other) {
            if (is_joined(one) != is_joined(other)) bridges.push_back(edge);
        });
    for_each_open_edge([&](Variable, std::uint32_t one, std::uint32_t other) { parts.unite(one, other); });
    for_each_open_edge([&](Variable edge, std::uint32_t one, std::uint32_t) {
        if (!is_joined(one)) propagator.rule_out(state, edge);
    });
    return are_all_joined();
}

}  // namespace tabia::detail
