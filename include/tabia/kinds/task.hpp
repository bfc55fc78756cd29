// One run of a question about several kinds: its model, and what else the methods share. Symmetries are permutations of
// the vertices until `lifted` makes them act on the variables.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tabia/graph/order.hpp>
#include <tabia/kinds/question.hpp>
#include <tabia/method/set_task.hpp>
#include <tabia/rule/attacks.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

inline std::optional<Outline> outline_of(const KindQuestion& question) {
    if (!question.symmetries.empty() || question.is_optimum() ||
        std::ranges::any_of(question.amounts, [](Amount amount) { return amount != Amount::any(); }) ||
        !std::ranges::all_of(question.rules, [](const ScopedRule& scoped) { return scoped.rule->is_local(); }))
        return std::nullopt;
    return outline_on(question.arenas, {});
}

inline KindQuestion shortened(KindQuestion question, const Shortening& shortening) {
    for (Arena& arena : question.arenas) arena = shortening(arena);
    return question;
}

class KindTask : public TaskBase<CellsByKind> {
public:
    /// A colouring's number of colours must be settled. An amount that is `most()` is left free.
    KindTask(const KindQuestion& question, Budget& limits, std::string& running)
        : TaskBase{&limits, &running, question.method, question.sat},
          numbers{std::max(question.kinds(), 1U)},
          question_(&question) {
        if (question.kinds() > most_kinds)
            fail<TooLarge>("colourings are listed, exported, split or given rules only with at most ", most_kinds,
                           " colours");
    }

    const KindQuestion& question() const { return *question_; }
    const MoveGraph& graph(std::uint32_t kind = 0) const { return question_->arena(kind).graph(*budget); }
    bool has_symmetry() const { return !question_->symmetries.empty() || !fixing.empty(); }

    CellsByKind solution_of(Variables pieces) const {
        std::ranges::sort(pieces);
        CellsByKind kinds(question_->kinds());
        for (const Variable piece : pieces)
            kinds[numbers.kind_of(piece)].push_back(graph().cell(numbers.vertex_of(piece)));
        return kinds;
    }

    Variables variables_of(const CellsByKind& kinds) const {
        Variables pieces;
        for (std::uint32_t kind = 0; kind < kinds.size(); ++kind)
            for (const Vertex vertex : vertices_of(graph(), kinds[kind]))
                pieces.push_back(numbers.variable(vertex, kind));
        return pieces;
    }
    std::map<Cell, Variables> variables_at_cells() const {
        std::map<Cell, Variables> cells;
        for (Vertex vertex = 0; vertex < graph().size(); ++vertex)
            cells[graph().cell(vertex)] = numbers.variables({&vertex, 1}, numbers.all_kinds());
        return cells;
    }

    /// The total that the amounts imply, from which a search gets its bounds.
    Goal goal() const {
        if (question_->is_colouring) return Goal::of_size(static_cast<int>(graph().size()));
        std::int64_t total = 0;
        for (const Amount amount : question_->amounts) total += amount.stated().value_or(0);
        const auto least = static_cast<int>(std::min<std::int64_t>(total, std::ssize(graph()) + 1));
        return std::ranges::count(question_->amounts, Amount::any()) > 0 ? Goal{{.least = least}}
                                                                         : Goal::of_size(least);
    }

    double price_of_model() const {
        double arcs = 0;
        for (std::uint32_t kind = 0; kind < numbers.kinds; ++kind)
            arcs += static_cast<double>(graph(kind).arc_count() + 16 * graph().size());
        return 100.0 * arcs * numbers.kinds;
    }

    const Model& model() {
        if (!has_symmetry()) return family();
        if (model_) return *model_;
        Model made = family();
        for (const Permutation& motion : all_fixing()) fix_by(made, lifted(motion));
        made.tidy(*budget);
        return model_.emplace(std::move(made));
    }

    PermutationGroup group() {
        PermutationGroup motions = symmetries(graph(), *budget);
        for (const MoveGraph* own : graphs())
            if (own != &graph())
                std::erase_if(motions, [kept = symmetries(*own, *budget)](const Permutation& motion) {
                    return !std::ranges::binary_search(kept, motion);
                });
        motions = normalizer(std::move(motions), all_fixing(), *budget);
        if (!question_->rules.empty() || question_->is_blocking)
            std::erase_if(motions, [&](const Permutation& motion) {
                budget->check();
                return !std::ranges::is_sorted(motion) && !is_kept_by(family(), lifted(motion));
            });
        return motions;
    }

    /// Kind k becomes kind `renaming[k]`, if that is given.
    Permutation lifted(const Permutation& motion, const Permutation& renaming = {}) const {
        return numbers.variables(motion, renaming.empty() ? numbers.all_kinds() : renaming);
    }

    std::vector<Variables> orders() {
        std::set<Variables> orders;
        for (const MoveGraph* own : graphs())
            for (const Variables& order : with_orbits_together(candidate_orders(*own, *budget), all_fixing()))
                orders.insert(lifted(order));
        return {orders.begin(), orders.end()};
    }

    /// All that defines the question, and nothing of how it is lowered. The order of the rules does not matter.
    Fingerprint fingerprint() {
        Fingerprint hash;
        hash.add("kinds", question_->kinds(), question_->is_colouring);
        for (std::uint32_t kind = 0; kind < numbers.kinds; ++kind) {
            add_arena(hash, question_->arena(kind), *budget);
            hash.add(question_->amount(kind).stated().value_or(-1));
        }
        std::set<std::uint64_t> of_rules;
        for (const ScopedRule& scoped : question_->rules)
            for (const Scope& scope : scoped.scopes(numbers.kinds)) {
                Fingerprint one;
                scoped.rule->identify(one, *budget);
                of_rules.insert(one.add(scope.subjects, scope.others).value());
            }
        return hash.add(std::string(name(question_->peace)), of_rules, question_->is_blocking, all_fixing());
    }

    /// The sets of two or more kinds that differ only in their names.
    std::vector<Kinds> like_kinds() const {
        std::vector<Kinds> sets;
        for (std::uint32_t kind = 0; kind < question_->kinds(); ++kind) {
            const auto names_it = [&](const ScopedRule& scoped) {
                return scoped.reach == ScopedRule::Reach::named && (scoped.subject == kind || scoped.other == kind);
            };
            if (std::ranges::any_of(question_->rules, names_it) || question_->amount(kind) == 0) continue;
            const auto like = std::ranges::find_if(sets, [&](const Kinds& set) {
                return &graph(set[0]) == &graph(kind) && question_->amount(set[0]) == question_->amount(kind);
            });
            (like == sets.end() ? sets.emplace_back() : *like).push_back(kind);
        }
        std::erase_if(sets, [](const Kinds& set) { return set.size() < 2; });
        return sets;
    }

    /// The variables of one kind.
    Variables pieces_of(std::uint32_t kind) const {
        return numbers.variables(identity_permutation(graph().size()), {kind});
    }

    const Numbering numbers;

private:
    std::vector<const MoveGraph*> graphs() const {
        std::vector<const MoveGraph*> distinct;
        for (const Arena& arena : question_->arenas)
            if (std::ranges::count(distinct, &arena.graph(*budget)) == 0) distinct.push_back(&arena.graph(*budget));
        return distinct;
    }

    std::vector<Permutation> all_fixing() const {
        std::vector<Permutation> all;
        // Each kind must have the symmetries, though they are the same permutations for all.
        for (const MoveGraph* own : graphs()) all = named_symmetries(*own, question_->symmetries, *budget);
        all.insert(all.end(), fixing.begin(), fixing.end());
        return all;
    }

    /// The model without the symmetries that solutions keep.
    const Model& family() {
        if (family_) return *family_;
        std::vector<Arena> arenas;
        for (std::uint32_t kind = 0; kind < numbers.kinds; ++kind) arenas.push_back(question_->arena(kind));
        Lowering lowering(std::move(arenas), question_->is_blocking, *budget);
        lower_peace(lowering);
        for (const ScopedRule& scoped : question_->rules)
            for (const Scope& scope : scoped.scopes(numbers.kinds)) {
                lowering.scope = scope;
                scoped.rule->lower(lowering);
            }
        lower_cells(lowering);
        lower_amounts(lowering);
        Model made = std::move(lowering).finished();
        charge_ = Charge(*budget, 3 * made.bytes());
        return family_.emplace(std::move(made));
    }

    void lower_peace(Lowering& lowering) const {
        const AttackCount peaceful(AttackCount::Kind::by_piece, exactly(0), std::nullopt);
        for (std::uint32_t kind = 0; kind < numbers.kinds && question_->peace != Peace::none; ++kind) {
            lowering.scope = {{kind}, question_->peace == Peace::own ? Kinds{kind} : numbers.all_kinds()};
            if (question_->peace == Peace::others) std::erase(lowering.scope.others, kind);
            peaceful.lower(lowering);
        }
    }

    void lower_cells(Lowering& lowering) const {
        Model& model = lowering.model;
        lowering.for_each_vertex([&](Vertex vertex) {
            const Variables pieces = numbers.variables({&vertex, 1}, numbers.all_kinds());
            for (const Variable one : pieces)
                for (Variable other = pieces[0]; other < one; ++other) model.forbid_pair(one, other);
            model.capacities.push_back({pieces, 1});
            if (question_->is_colouring)
                model.require(question_->kinds() == 0 ? never : model.circuit.any_of(literals_of(pieces)));
        });
    }

    void lower_amounts(Lowering& lowering) const {
        Model& model = lowering.model;
        for (std::uint32_t kind = 0; kind < question_->amounts.size(); ++kind) {
            const std::optional<int> pieces = question_->amounts[kind].stated();
            if (!pieces) continue;
            lowering.scope = {{kind}, {kind}};
            lowering.require_count(identity_permutation(graph().size()), exactly(*pieces));
            if (*pieces > 0) model.quotas.push_back({pieces_of(kind), *pieces});
        }
    }

    const KindQuestion* question_;
    std::optional<Model> family_;
    std::optional<Model> model_;
    Charge charge_;
};

using KindReply = std::optional<Found<CellsByKind>>;

}  // namespace tabia::detail
