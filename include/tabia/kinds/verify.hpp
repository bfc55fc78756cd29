// Checking a mixture or a colouring against its question, from the definitions.
#pragma once

#include <algorithm>
#include <map>
#include <tabia/kinds/verbs.hpp>
#include <tabia/rule/bound_rule.hpp>

namespace tabia::detail {

using KindAt = std::map<Cell, std::uint32_t>;

inline Verdict check_amounts(const KindQuestion& question, const CellsByKind& kinds) {
    std::optional<std::size_t> most;
    for (std::uint32_t kind = 0; kind < kinds.size(); ++kind) {
        const Amount amount = question.amount(kind);
        if (amount.is_most() && !most) most = kinds[kind].size();
        const auto wanted = amount.is_most() ? most : std::optional<std::size_t>(amount.stated());
        if (wanted && kinds[kind].size() != wanted)
            return faulty("list ", kind + 1, " has ", kinds[kind].size(), " pieces, not ", *wanted);
    }
    return {};
}

inline Verdict check_peace(const KindQuestion& question, const KindAt& kind_at) {
    Verdict verdict;
    for (const auto& entry : kind_at) {
        const Arena& arena = question.arena(entry.second);
        arena.for_each_attacked(entry.first, [&](const Cell& target) {
            const auto victim = kind_at.find(target);
            if (victim == kind_at.end()) return true;
            if (question.peace == Peace::all ||
                question.peace == (victim->second == entry.second ? Peace::own : Peace::others))
                verdict = question.is_colouring
                              ? faulty("a move joins ", arena.names_of({entry.first, target}), ", of the same colour")
                              : faulty("the piece on ", arena.name_of(entry.first), " attacks the one on ",
                                       arena.name_of(target));
            return !question.is_blocking;
        });
        if (!verdict) break;
    }
    return verdict;
}

inline Verdict check_rule(const KindQuestion& question, const BoundRule& rule, const Scope& scope,
                          const KindAt& kind_at) {
    Position position{&question.arena(), {}, question.is_blocking};
    for (const auto& [cell, kind] : kind_at) {
        const Position::Role role{&question.arena(kind), has_kind(scope.subjects, kind), has_kind(scope.others, kind)};
        position.roles.emplace(cell, role);
        if (role.is_subject || role.is_other) position.pieces.push_back(cell);
    }
    return rule.check(position);
}

TABIA_ENTRY Verdict verify_kinds(const KindQuestion& question, const CellsByKind& kinds) {
    const Arena& arena = question.arena();
    const auto listed = static_cast<std::uint32_t>(kinds.size());
    const std::uint32_t wanted =
        question.is_colouring && !question.colours ? std::max(listed, question.named_kinds()) : question.kinds();
    if (question.is_colouring ? listed > wanted : listed != wanted)
        return faulty("there are ", listed, question.is_colouring ? " colours" : " kinds", ", not ", wanted);
    KindAt kind_at;
    for (std::uint32_t kind = 0; kind < listed; ++kind)
        for (const Cell& cell : kinds[kind]) {
            if (!arena.is_free(cell))
                return faulty("the cell ", arena.name_of(cell), " is off the board, or is a wall or a hole");
            if (!kind_at.emplace(cell, kind).second)
                return faulty("the cell ", arena.name_of(cell), " is listed twice");
        }
    for (std::uint64_t index = 0; question.is_colouring && index < volume(arena.shape()); ++index)
        if (const Cell cell = cell_at(arena.shape(), index); arena.is_free(cell) && !kind_at.contains(cell))
            return faulty("the cell ", arena.name_of(cell), " has no colour");
    for (const Symmetry symmetry : question.symmetries)
        for (const auto& [cell, kind] : kind_at)
            if (const auto image = kind_at.find(named_motion(arena.origin()->board, symmetry)(cell));
                image == kind_at.end() || image->second != kind)
                return faulty("the ", name(symmetry), " takes ", arena.name_of(cell), " to a cell that is not like it");
    if (Verdict verdict = check_amounts(question, kinds); !verdict) return verdict;
    if (Verdict verdict = check_peace(question, kind_at); !verdict) return verdict;
    for (const ScopedRule& scoped : question.rules)
        for (const Scope& scope : scoped.scopes(wanted))
            if (Verdict verdict = check_rule(question, *scoped.rule, scope, kind_at); !verdict) return verdict;
    return {};
}

}  // namespace tabia::detail
