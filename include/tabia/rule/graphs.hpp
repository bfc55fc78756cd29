// The rules from graph theory that are not counts: cliques, connected sets, forests and irredundant sets.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/rule/bound_rule.hpp>
#include <utility>

namespace tabia::detail {

/// The pairs of a subject and another piece, by their numbers, of which one attacks the other. The lesser is first.
inline std::set<std::pair<std::uint32_t, std::uint32_t>> attacking_pairs(const Position& position, const Arena* moves) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
    for (std::uint32_t piece = 0; piece < position.pieces.size(); ++piece)
        for (const Cell& victim : position.victims_of(position.pieces[piece], moves))
            if (position.is_pair(position.pieces[piece], victim))
                pairs.insert(std::minmax({piece, static_cast<std::uint32_t>(position.number_of(victim))}));
    return pairs;
}

class Clique final : public RuleOfAttacks {
public:
    using RuleOfAttacks::RuleOfAttacks;

    bool is_local() const override { return false; }

    Verdict check(const Position& position) const override {
        const auto pairs = attacking_pairs(position, moves());
        for (std::uint32_t other = 0; other < position.pieces.size(); ++other)
            for (std::uint32_t one = 0; one < other; ++one)
                if (!pairs.contains({one, other}) && position.is_pair(position.pieces[one], position.pieces[other]))
                    return faulty("neither of the pieces on ", position.name_of(position.pieces[one]), " and ",
                                  position.name_of(position.pieces[other]), " attacks the other");
        return {};
    }

    void lower(Lowering& lowering) const override {
        const Sight seen = lowering.sight(moves());
        const Scope& scope = lowering.scope;
        const bool can_be_blocked = seen.can_be_blocked(scope.both());
        const Variables others = lowering.pieces_of(scope.others);
        Model& model = lowering.model;
        lowering.for_each_piece(scope.subjects, [&](Variable one) {
            const Variables neighbours = seen.neighbours(one, scope.others);
            for (const Variable other : others) {
                if (other >= one && scope.subjects == scope.others) break;
                if (!std::ranges::binary_search(neighbours, other))
                    model.forbid_pair(one, other);
                else if (can_be_blocked)
                    model.require_if(model.circuit.all_of({Literal::of(one), Literal::of(other)}),
                                     seen.joins(one, other));
            }
        });
    }

private:
    std::string name() const override { return "clique"; }
};

class Linked final : public RuleOfAttacks {
public:
    enum class Kind { connected, acyclic };

    Linked(Kind kind, std::optional<Arena> other)
        : RuleOfAttacks(std::move(other)), connects_(kind == Kind::connected) {}

    Verdict check(const Position& position) const override {
        const auto name_of = [&](std::uint32_t piece) { return position.name_of(position.pieces[piece]); };
        if (connects_ && position.pieces.empty()) return faulty("the empty set is not connected");
        DisjointSets joined(position.pieces.size());
        for (const auto& [one, other] : attacking_pairs(position, moves())) {
            if (!connects_ && joined.root(one) == joined.root(other))
                return faulty("the pieces on ", name_of(one), " and ", name_of(other), " are on a cycle of attacks");
            joined.unite(one, other);
        }
        for (std::uint32_t piece = 0; connects_ && piece < position.pieces.size(); ++piece)
            if (joined.root(piece) != 0)
                return faulty("no chain of attacks joins the pieces on ", name_of(0), " and ", name_of(piece));
        return {};
    }

    void lower(Lowering& lowering) const override {
        const Sight seen = lowering.sight(moves());
        const Scope& scope = lowering.scope;
        const bool ignores_blocking = !seen.can_be_blocked(scope.both()) ||
                                      (connects_ && lowering.kinds.size() == 1 && seen.rays_of(0).passes_attacks_on());
        Linkage linkage{lowering.pieces_of(scope.both()), {}, connects_, !connects_};
        lowering.for_each_piece(scope.both(), [&](Variable one) {
            const bool is_subject = has_kind(scope.subjects, lowering.numbers.kind_of(one));
            for (const Variable other : seen.neighbours(one, is_subject ? scope.others : scope.subjects))
                if (one < other)
                    linkage.links.push_back({one, other, ignores_blocking ? always : seen.joins(one, other)});
        });
        // A tree is one linkage, which a sweep keeps with one partition.
        const auto same = std::ranges::find_if(lowering.model.linkages, [&](const Linkage& known) {
            return known.vertices == linkage.vertices && known.links == linkage.links;
        });
        if (same == lowering.model.linkages.end())
            lowering.model.linkages.push_back(std::move(linkage));
        else
            (connects_ ? same->connected : same->acyclic) = true;
    }

    bool is_classic(ClassicRules& rules, const Arena& arena, const Budget& /*budget*/) const override {
        return connects_ && has_moves_of(arena) && (rules.connected = true);
    }

private:
    std::string name() const override { return connects_ ? "connected" : "acyclic"; }

    bool connects_;
};

class Irredundant final : public RuleOfAttacks {
public:
    using RuleOfAttacks::RuleOfAttacks;

    Verdict check(const Position& position) const override {
        const auto reach = [&](const Cell& piece) { return merged({piece}, position.attacked_from(piece, moves())); };
        std::map<Cell, int> holders;
        for (const Cell& piece : position.pieces)
            for (const Cell& cell : reach(piece)) ++holders[cell];
        for (const Cell& piece : position.pieces)
            if (position.has_subject(piece) &&
                std::ranges::none_of(reach(piece), [&](const Cell& cell) { return holders[cell] == 1; }))
                return faulty("the piece on ", position.name_of(piece),
                              " occupies or attacks no cell that the others do not");
        return {};
    }

    void lower(Lowering& lowering) const override {
        const Sight seen = lowering.sight(moves());
        const Kinds kinds = lowering.scope.both();
        if (seen.can_be_blocked(kinds)) return lower_with_blocking(seen, lowering);
        Privacy privacy{lowering.pieces_of(lowering.scope.subjects)};
        lowering.for_each_vertex([&](Vertex vertex) {
            Variables& holders = privacy.lists.emplace_back();
            for (const Literal holder : seen.holders(vertex, kinds)) holders.push_back(holder.node());
            std::ranges::sort(holders);
        });
        lowering.model.privacies.push_back(std::move(privacy));
    }

private:
    std::string name() const override { return "irredundant"; }

    static void lower_with_blocking(const Sight& seen, Lowering& lowering) {
        Circuit& circuit = lowering.model.circuit;
        Literals is_lone;
        lowering.for_each_vertex(
            [&](Vertex vertex) { is_lone.push_back(circuit.at_most(1, seen.holders(vertex, lowering.scope.both()))); });
        lowering.for_each_piece(lowering.scope.subjects, [&](Variable piece) {
            const Vertex vertex = lowering.numbers.vertex_of(piece);
            Literals ways{is_lone[vertex]};
            for (const Vertex target : seen.graph(lowering.numbers.kind_of(piece)).targets(vertex))
                ways.push_back(circuit.all_of({seen.reaches(piece, target), is_lone[target]}));
            lowering.model.require_if(Literal::of(piece), circuit.any_of(ways));
        });
    }
};

}  // namespace tabia::detail
