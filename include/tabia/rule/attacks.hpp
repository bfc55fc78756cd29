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

/// For each cell of the box, whether a piece attacks it.
inline std::vector<bool> attacked_cells(const Position& position, const Arena& moves) {
    constexpr std::uint64_t most_cells = std::uint64_t{1} << 30;
    if (volume(moves.shape()) > most_cells)
        fail<TooLarge>("checking domination takes a board of at most ", most_cells, " cells");
    std::vector<bool> is_attacked(volume(moves.shape()));
    for (const Cell& piece : position.pieces)
        moves.for_each_attacked(piece, [&](const Cell& target) {
            is_attacked[index_of(moves.shape(), target)] = true;
            return !position.is_blocking || !position.has_piece(target);
        });
    return is_attacked;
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
        const Sight seen = sight(lowering);
        // A blocked attack falls on another piece, so blocking does not change who is independent.
        if (kind_ != Kind::on_empty_cell && range_ == exactly(0))
            lowering.for_each_vertex([&](Vertex vertex) {
                for (const Vertex target : seen.graph().targets(vertex))
                    if (vertex < target || !seen.graph().attacks(target, vertex))
                        lowering.model.forbid_pair(vertex, target);
            });
        else
            lowering.for_each_vertex([&](Vertex vertex) {
                lowering.require_count_at(vertex, kind_ != Kind::on_empty_cell,
                                          kind_ == Kind::by_piece ? seen.victims(vertex) : seen.attackers(vertex),
                                          range_);
            });
        // Three pieces on a line have one in the middle, which attacks two even if they block.
        if (kind_ != Kind::on_empty_cell &&
            range_.most() < (seen.can_be_blocked() ? 2 : std::ssize(lowering.model.conflicts)))
            add_lines(seen.graph(), lowering);
    }

    bool is_classic(ClassicRules& rules, const Arena& arena, const Budget& budget) const override {
        if (range_ == at_least(0)) return true;
        if (has_own_moves()) return false;
        if (kind_ == Kind::on_empty_cell) return range_ == at_least(1) && (rules.covers = true);
        if (range_ == exactly(0)) return rules.independent = true;
        return range_ == at_least(1) && (kind_ == Kind::on_piece || arena.graph(budget).is_symmetric()) &&
               (rules.defended = true);
    }

private:
    std::string name() const override {
        return text(std::array{"attacks ", "attacked ", "cover "}[static_cast<std::size_t>(kind_)], range_);
    }

    /// The pieces of a line all attack each other, so the rule bounds their number.
    void add_lines(const MoveGraph& graph, Lowering& lowering) const {
        const bool may_bend = lowering.is_blocking && range_.most() > 0 && origin_of(graph) != nullptr &&
                              (origin_of(graph)->board.grid() == nullptr ||
                               origin_of(graph)->board.grid()->base().edges() == Edges::reflect);
        for (const LineFamily& family : may_bend ? std::vector<LineFamily>{} : line_families(graph, *lowering.budget)) {
            std::vector<Capacity> lines(family.lines, {{}, range_.most() + 1});
            for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
                lines[family.line_of[vertex]].members.push_back(vertex);
            std::ranges::move(lines, std::back_inserter(lowering.model.capacities));
        }
    }

    Verdict check_victims(const Position& position) const {
        for (const Cell& piece : position.pieces) {
            const Cells victims = position.victims_of(piece, moves(position));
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
        // One bit for each cell is enough for domination, whose boards may be huge.
        const std::vector<bool> is_attacked = attacked_cells(position, moves(position));
        std::vector<int> counts;
        if (range_ != at_least(1)) {
            if (is_attacked.size() > most_graph_cells)
                fail<TooLarge>("counting attacks takes a board of at most ", most_graph_cells, " cells");
            counts.assign(is_attacked.size(), 0);
            for (const Cell& piece : position.pieces)
                for (const Cell& target : position.attacked_from(piece, moves(position)))
                    ++counts[index_of(shape, target)];
        }
        for (std::uint64_t index = 0; index < is_attacked.size(); ++index) {
            const int count = counts.empty() ? (is_attacked[index] ? 1 : 0) : counts[index];
            if (range_.contains(count)) continue;
            const Cell cell = cell_at(shape, index);
            if (!position.arena->is_free(cell) || position.has_piece(cell) != (kind_ == Kind::on_piece)) continue;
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
