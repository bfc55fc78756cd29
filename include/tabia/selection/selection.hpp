// Placement and domination in one plain form: choose items so that no two conflict and every element
// is covered. An item is a cell, or an orbit of cells when solutions must be symmetric; its size is
// its number of cells. Given pieces are already taken out, with all that they attack or cover.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <tabia/algebra/burnside.hpp>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/graph/lines.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/model/goal.hpp>
#include <vector>

namespace tabia::detail {

using Item = std::uint32_t;
using Items = std::vector<Item>;

enum class Covering {
    none,
    closed,  ///< Every cell is occupied or attacked.
    open     ///< Every cell is attacked.
};

/// What a set of vertices must satisfy.
struct SetRules {
    bool independent = false;
    Covering covering = Covering::none;
    bool connected = false;
    std::vector<Vertex> given{};
    std::vector<bool> allowed{};        ///< Empty means all. Given pieces are exempt.
    std::vector<Permutation> fixing{};  ///< Symmetries that must map the set to itself.
};

struct Selection {
    const MoveGraph* graph = nullptr;
    bool is_impossible = false;
    bool connected = false;
    std::vector<Vertex> given{};
    std::shared_ptr<const std::vector<LineFamily>> lines{};  ///< Of the whole graph, if pieces may not attack.
    AdjacencyLists cells{};                                  ///< Of each item.
    AdjacencyLists conflicts{};                              ///< Of each item, with other items.
    AdjacencyLists covers{};                                 ///< Of each item.
    AdjacencyLists coverers{};                               ///< Of each element.
    std::shared_ptr<const Charge> charge{};

    std::size_t items() const { return cells.size(); }
    std::size_t elements() const { return coverers.size(); }
    int size_of(Item item) const { return static_cast<int>(cells[item].size()); }
    int total_size() const { return static_cast<int>(cells.total()); }
    /// The most members that a search's bit sets must hold.
    std::size_t widest_set() const { return std::max({items(), elements(), connected ? graph->size() : 0}); }
    bool has_unit_sizes() const { return cells.total() == items(); }

    /// Called when the lists are complete.
    void charge_to(const Budget& budget) {
        charge = std::make_shared<Charge>(
            budget, 2 * sizeof(Selection) + cells.bytes() + conflicts.bytes() + covers.bytes() + coverers.bytes());
    }

    int size_of(const Items& chosen) const {
        int size = 0;
        for (const Item item : chosen) size += size_of(item);
        return size;
    }
    void add_cells(const Items& chosen, std::vector<Vertex>& vertices) const {
        for (const Item item : chosen) vertices.insert(vertices.end(), cells[item].begin(), cells[item].end());
    }
};

inline constexpr std::uint32_t unnumbered = std::numeric_limits<std::uint32_t>::max();

/// The numbers of those vertices that have one.
inline void add_numbered(std::span<const Vertex> vertices, const std::vector<std::uint32_t>& number,
                         std::vector<std::uint32_t>& list) {
    for (const Vertex vertex : vertices)
        if (number[vertex] != unnumbered) list.push_back(number[vertex]);
}

/// Items are numbered in the narrowest order of the graph, which the classic split depends on.
inline Selection make_selection(const MoveGraph& graph, const SetRules& rules, const Budget& budget) {
    budget.require_memory(24.0 * static_cast<double>(graph.arc_count() + 8 * graph.size()));
    Selection selection{
        .graph = &graph, .is_impossible = rules.connected && graph.size() == 0, .connected = rules.connected};
    selection.lines = std::make_shared<std::vector<LineFamily>>(rules.independent ? line_families(graph, budget)
                                                                                  : std::vector<LineFamily>{});
    auto orbits = point_orbits(graph.size(), rules.fixing);
    std::vector<std::uint32_t> place(graph.size());
    for (std::uint32_t at = 0; const Vertex vertex : narrowest_order(graph, budget)) place[vertex] = at++;
    for (auto& orbit : orbits) std::ranges::sort(orbit, {}, [&](Vertex vertex) { return place[vertex]; });
    Pulse pulse(budget, 256);
    std::ranges::sort(orbits, {}, [&](const auto& orbit) {
        pulse();
        return place[orbit[0]];
    });

    std::vector<bool> is_given(graph.size());
    for (const Vertex vertex : rules.given) is_given[vertex] = true;
    const auto given = [&](Vertex vertex) -> bool { return is_given[vertex]; };
    const auto allowed = [&](Vertex vertex) { return rules.allowed.empty() || rules.allowed[vertex] || given(vertex); };
    for (const auto& orbit : orbits)
        if (std::ranges::any_of(orbit, given)) {
            selection.is_impossible |= !std::ranges::all_of(orbit, allowed);
            selection.given.insert(selection.given.end(), orbit.begin(), orbit.end());
        }
    for (const Vertex vertex : selection.given) is_given[vertex] = true;

    // The chosen set is symmetric, so one cell of each orbit stands for it as an element.
    std::vector<std::uint32_t> item_of(graph.size(), unnumbered);
    std::vector<std::uint32_t> element_of(graph.size(), unnumbered);
    std::vector<Vertex> elements;
    for (auto& orbit : orbits) {
        pulse();
        const Vertex first = orbit[0];
        const bool is_blocked = rules.independent && std::ranges::any_of(graph.neighbours(first), [&](Vertex other) {
                                    return given(other) || std::ranges::count(orbit, other) > 0;
                                });
        selection.is_impossible |= is_blocked && given(first);
        if (rules.covering != Covering::none && !(rules.covering == Covering::closed && given(first)) &&
            std::ranges::none_of(graph.sources(first), given)) {
            element_of[first] = static_cast<std::uint32_t>(elements.size());
            elements.push_back(first);
        }
        if (is_blocked || given(first) || !std::ranges::all_of(orbit, allowed)) continue;
        for (const Vertex vertex : orbit) item_of[vertex] = static_cast<Item>(selection.items());
        selection.cells.push_back(orbit);
    }

    for (Item item = 0; item < selection.items(); ++item) {
        pulse();
        Items conflicts;
        std::vector<std::uint32_t> covered;
        if (rules.independent) add_numbered(graph.neighbours(selection.cells[item][0]), item_of, conflicts);
        if (rules.covering == Covering::closed) add_numbered(selection.cells[item], element_of, covered);
        if (!elements.empty())
            for (const Vertex vertex : selection.cells[item]) add_numbered(graph.targets(vertex), element_of, covered);
        selection.conflicts.push_back(conflicts);
        selection.covers.push_back(covered);
    }
    selection.coverers = selection.covers.transposed(elements.size(), budget);
    for (std::size_t element = 0; element < elements.size(); ++element)
        selection.is_impossible |= selection.coverers[element].empty();
    selection.charge_to(budget);
    return selection;
}

/// The parts that share no conflict and no element, and so can be solved apart. They have no given pieces.
inline std::vector<Selection> components_of(const Selection& whole, const Budget& budget) {
    if (whole.connected) return {whole};
    Pulse pulse(budget, 1 << 16);
    const auto pulse_for = [&](Item item) {
        pulse(std::ssize(whole.conflicts[item]) + std::ssize(whole.covers[item]) + 16);
    };
    DisjointSets linked(whole.items());
    for (Item item = 0; item < whole.items(); ++item) {
        pulse_for(item);
        for (const Item other : whole.conflicts[item]) linked.unite(item, other);
        for (const std::uint32_t element : whole.covers[item]) linked.unite(item, whole.coverers[element][0]);
    }
    std::map<Item, Items> members;
    for (Item item = 0; item < whole.items(); ++item) {
        pulse(16);
        members[linked.root(item)].push_back(item);
    }
    std::map<Item, std::uint32_t> elements;
    std::vector<std::uint32_t> element_number;
    for (std::size_t element = 0; element < whole.elements(); ++element) {
        pulse(16);
        element_number.push_back(elements[linked.root(whole.coverers[element][0])]++);
    }

    std::vector<Selection> parts;
    std::vector<std::uint32_t> item_number(whole.items());
    for (const auto& [root, items] : members) {
        Selection& part = parts.emplace_back(Selection{.graph = whole.graph, .lines = whole.lines});
        for (Item number = 0; const Item item : items) item_number[item] = number++;
        for (const Item item : items) {
            pulse_for(item);
            std::vector<Vertex> cells(whole.cells[item].begin(), whole.cells[item].end());
            Items conflicts;
            std::vector<std::uint32_t> covered;
            add_numbered(whole.conflicts[item], item_number, conflicts);
            add_numbered(whole.covers[item], element_number, covered);
            part.cells.push_back(cells);
            part.conflicts.push_back(conflicts);
            part.covers.push_back(covered);
        }
        part.coverers = part.covers.transposed(elements[root], budget);
        part.charge_to(budget);
    }
    return parts;
}

/// What those symmetries that keep a selection's cells do to its items, the identity aside.
/// The group must keep the rules that the selection came from.
inline std::vector<Items> symmetries_on_items(const Selection& selection, const PermutationGroup& group,
                                              const Budget& budget) {
    std::vector<Items> images;
    if (group.size() <= 1) return images;
    std::vector<std::uint32_t> item_of(selection.graph->size(), unnumbered);
    for (Item item = 0; item < selection.items(); ++item)
        for (const Vertex vertex : selection.cells[item]) item_of[vertex] = item;
    for (const Permutation& motion : group) {
        budget.check();
        Items image;
        for (Item item = 0; item < selection.items(); ++item)
            image.push_back(item_of[motion[selection.cells[item][0]]]);
        if (std::ranges::count(image, unnumbered) == 0 && !std::ranges::is_sorted(image))
            images.push_back(std::move(image));
    }
    return images;
}

}  // namespace tabia::detail
