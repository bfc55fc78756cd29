// The rules that count attacks: those that a piece makes, those on a piece, and those on an empty cell.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <tabia/graph/lines.hpp>
#include <tabia/rule/bound_rule.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// For each cell of the box, whether one of these pieces attacks it.
inline std::vector<bool> attacked_cells(const Position& position, const Cells& attackers, const Arena* moves) {
    constexpr std::uint64_t most_cells = std::uint64_t{1} << 30;
    const Shape& shape = position.arena->shape();
    if (volume(shape) > most_cells)
        fail<TooLarge>("checking domination takes a board of at most ", most_cells, " cells");
    std::vector<bool> is_attacked(volume(shape));
    for (const Cell& piece : attackers)
        position.for_each_attacked(piece, moves,
                                   [&](const Cell& target) { is_attacked[index_of(shape, target)] = true; });
    return is_attacked;
}

inline std::vector<bool> attacked_cells(const Position& position) {
    return attacked_cells(position, position.pieces, nullptr);
}

class AttackCount final : public RuleOfAttacks {
public:
    enum class Kind { by_piece, on_piece, on_empty_cell };

    AttackCount(Kind kind, CountRange range, std::optional<Arena> other)
        : RuleOfAttacks(std::move(other)), kind_(kind), range_(std::move(range)) {}

    Verdict check(const Position& position) const override {
        return kind_ == Kind::by_piece ? check_victims(position) : check_attackers(position);
    }

    void lower(Lowering& lowering) const override {
        const Sight seen = lowering.sight(moves());
        if (kind_ == Kind::on_empty_cell) return lower_cover(seen, lowering);
        const Scope& scope = lowering.scope;
        const Kinds& attacking = kind_ == Kind::by_piece ? scope.subjects : scope.others;
        const Kinds& attacked = kind_ == Kind::by_piece ? scope.others : scope.subjects;
        // A blocked attack falls on another piece, so blocking does not change who is at peace with all.
        const bool is_blocked =
            seen.can_be_blocked(attacking) && (range_ != exactly(0) || attacked.size() < lowering.kinds.size());
        if (range_ == exactly(0) && !is_blocked)
            forbid_attacks(seen, attacking, attacked, lowering);
        else
            lowering.for_each_piece(scope.subjects, [&](Variable piece) {
                lowering.require_count_at(Literal::of(piece), true,
                                          kind_ == Kind::by_piece
                                              ? seen.victims(piece, scope.others)
                                              : seen.attackers(lowering.numbers.vertex_of(piece), scope.others),
                                          range_);
            });
        // Three pieces on a line have one in the middle, which attacks two even if they block.
        if (is_blocked ? lowering.kinds.size() == 1 && range_.most() < 2
                       : range_.most() < std::ssize(lowering.model.conflicts))
            for (const std::uint32_t kind : scope.subjects)
                if (has_kind(scope.others, kind)) add_lines(seen.graph(kind), kind, lowering);
    }

    bool is_classic(ClassicRules& rules, const Arena& arena, const Budget& budget) const override {
        if (range_ == at_least(0)) return true;
        if (!has_moves_of(arena)) return false;
        if (kind_ == Kind::on_empty_cell) return range_ == at_least(1) && (rules.covers = true);
        if (range_ == exactly(0)) return rules.independent = true;
        return range_ == at_least(1) && (kind_ == Kind::on_piece || arena.graph(budget).is_symmetric()) &&
               (rules.defended = true);
    }

private:
    std::string name() const override {
        return text(std::array{"attacks ", "attacked ", "cover "}[static_cast<std::size_t>(kind_)], range_);
    }

    void lower_cover(const Sight& seen, Lowering& lowering) const {
        const Kinds kinds = lowering.scope.both();
        lowering.for_each_vertex([&](Vertex vertex) {
            const Literal piece =
                lowering.model.circuit.any_of(literals_of(lowering.numbers.variables({&vertex, 1}, kinds)));
            lowering.require_count_at(piece, false, seen.attackers(vertex, kinds), range_);
        });
    }

    static void forbid_attacks(const Sight& seen, const Kinds& attacking, const Kinds& attacked, Lowering& lowering) {
        const Numbering numbers = lowering.numbers;
        const bool is_mutual = attacking == attacked;
        lowering.for_each_piece(attacking, [&](Variable piece) {
            const Vertex vertex = numbers.vertex_of(piece);
            for (const Vertex target : seen.graph(numbers.kind_of(piece)).targets(vertex))
                for (const std::uint32_t kind : attacked)
                    if (vertex < target || !is_mutual || !seen.graph(kind).attacks(target, vertex))
                        lowering.model.forbid_pair(piece, numbers.variable(target, kind));
        });
    }

    /// The pieces of a line all attack each other, so the rule bounds their number.
    void add_lines(const MoveGraph& graph, std::uint32_t kind, Lowering& lowering) const {
        const bool may_bend = lowering.is_blocking && range_.most() > 0 && origin_of(graph) != nullptr &&
                              (origin_of(graph)->board.grid() == nullptr ||
                               origin_of(graph)->board.grid()->base().edges() == Edges::reflect);
        for (const LineFamily& family : may_bend ? std::vector<LineFamily>{} : line_families(graph, *lowering.budget)) {
            std::vector<Capacity> lines(family.lines, {{}, range_.most() + 1});
            for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
                lines[family.line_of[vertex]].members.push_back(lowering.numbers.variable(vertex, kind));
            std::ranges::move(lines, std::back_inserter(lowering.model.capacities));
        }
    }

    Verdict check_victims(const Position& position) const {
        for (const Cell& piece : position.pieces) {
            if (!position.has_subject(piece)) continue;
            Cells victims = position.victims_of(piece, moves());
            std::erase_if(victims, [&](const Cell& victim) { return !position.has_other(victim); });
            if (range_.contains(std::ssize(victims))) continue;
            if (range_ == exactly(0))
                return faulty("the piece on ", position.name_of(piece), " attacks the one on ",
                              position.name_of(victims[0]));
            return faulty("the piece on ", position.name_of(piece), " attacks ", victims.size(), " of the others, not ",
                          range_);
        }
        return {};
    }

    Verdict check_attackers(const Position& position) const {
        const Shape& shape = position.arena->shape();
        Cells attackers = position.pieces;
        if (kind_ == Kind::on_piece)
            std::erase_if(attackers, [&](const Cell& piece) { return !position.has_other(piece); });
        // One bit for each cell is enough for domination, whose boards may be huge.
        const std::vector<bool> is_attacked = attacked_cells(position, attackers, moves());
        std::vector<int> counts;
        if (range_ != at_least(1)) {
            if (is_attacked.size() > most_graph_cells)
                fail<TooLarge>("counting attacks takes a board of at most ", most_graph_cells, " cells");
            counts.assign(is_attacked.size(), 0);
            for (const Cell& piece : attackers)
                for (const Cell& target : position.attacked_from(piece, moves())) ++counts[index_of(shape, target)];
        }
        for (std::uint64_t index = 0; index < is_attacked.size(); ++index) {
            const int count = counts.empty() ? (is_attacked[index] ? 1 : 0) : counts[index];
            if (range_.contains(count)) continue;
            const Cell cell = cell_at(shape, index);
            if (kind_ == Kind::on_piece ? !position.has_subject(cell)
                                        : !position.arena->is_free(cell) || position.has_piece(cell))
                continue;
            if (count == 0) return faulty("the cell ", position.name_of(cell), " is not attacked");
            return faulty("the cell ", position.name_of(cell), " is attacked by ", count, " of the pieces, not ",
                          range_);
        }
        return {};
    }

    Kind kind_;
    CountRange range_;
};

}  // namespace tabia::detail
