// The definitions of the rules' makers.
#pragma once

#include <memory>
#include <tabia/rule/attacks.hpp>
#include <tabia/rule/custom.hpp>
#include <tabia/rule/graphs.hpp>
#include <tabia/rule/regions.hpp>
#include <tabia/rule/rules.hpp>

namespace tabia::detail {

inline const AnyBoard& board_for(const Arena& arena, const char* subject) {
    if (arena.origin() == nullptr) fail<Unsupported>(subject, " needs a board, and this is a bare graph");
    return arena.origin()->board.ground();
}

/// A rule of attacks, made from these arguments and the moves that it takes in place of the problem's.
template <class Made, class... Arguments>
AnyRule rule_of_attacks(const std::optional<AnyPiece>& piece, const Arguments&... arguments) {
    return AnyRule(RuleBinder([=](const Arena& arena) {
        std::optional<Arena> other;
        if (piece) {
            const AnyBoard& board = board_for(arena, "a rule with a piece of its own");
            other.emplace(board, *piece);
            if (&board == &arena.origin()->board && other->origin()->moves == arena.origin()->moves) other = arena;
        }
        return std::make_shared<const Made>(arguments..., other);
    }));
}

inline AnyRule rule_of_regions(const std::vector<CellList>& listed, const CountRange& pieces) {
    return AnyRule(RuleBinder([=](const Arena& arena) {
        std::vector<Cells> regions;
        for (const CellList& cells : listed)
            std::erase_if(regions.emplace_back(cells.on(arena.shape())),
                          [&](const Cell& cell) { return !arena.is_free(cell); });
        return std::make_shared<const RegionCounts>(std::move(regions), pieces, "region");
    }));
}

TABIA_ENTRY RuleBinder binder_of(CustomRule rule) {
    return [made = std::make_shared<const UsersRule>(std::move(rule))](const Arena& /*arena*/) { return made; };
}

}  // namespace tabia::detail

namespace tabia::rule {

TABIA_ENTRY AnyRule attacks(const CountRange& others, const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::AttackCount>(piece, detail::AttackCount::Kind::by_piece, others);
}

TABIA_ENTRY AnyRule attacked(const CountRange& others, const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::AttackCount>(piece, detail::AttackCount::Kind::on_piece, others);
}

TABIA_ENTRY AnyRule cover(const CountRange& pieces, const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::AttackCount>(piece, detail::AttackCount::Kind::on_empty_cell, pieces);
}

TABIA_ENTRY AnyRule clique(const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::Clique>(piece);
}

TABIA_ENTRY AnyRule connected(const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::Linked>(piece, detail::Linked::Kind::connected);
}

TABIA_ENTRY AnyRule acyclic(const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::Linked>(piece, detail::Linked::Kind::acyclic);
}

TABIA_ENTRY AnyRule irredundant(const std::optional<AnyPiece>& piece) {
    return detail::rule_of_attacks<detail::Irredundant>(piece);
}

TABIA_ENTRY AnyRule each_line(const AnyPiece& rider, const CountRange& pieces) {
    return AnyRule(detail::RuleBinder([=](const detail::Arena& arena) {
        const detail::BoardAndMoves rides(detail::board_for(arena, "a rule on each line"), rider);
        if (!rides.moves.empty() && std::ranges::count(rides.moves, unlimited, &Move::range) == 0)
            detail::fail("a rule on each line needs a piece that rides without limit, such as the rook");
        return std::make_shared<const detail::RegionCounts>(detail::lines_of_rider(rides.board, rides.moves), pieces,
                                                            "line");
    }));
}

TABIA_ENTRY AnyRule collinear(int most) {
    if (most < 0) detail::fail("the most collinear pieces is 0 or more, not ", most);
    return AnyRule(detail::RuleBinder([=](const detail::Arena& arena) {
        if (detail::has_seam(detail::board_for(arena, "a rule on collinear pieces")))
            detail::fail<Unsupported>("collinear pieces have no plain meaning on a board whose edges are joined");
        return std::make_shared<const detail::Collinear>(most);
    }));
}

TABIA_ENTRY AnyRule region(const CellList& cells, const CountRange& pieces) {
    return detail::rule_of_regions({cells}, pieces);
}

TABIA_ENTRY AnyRule each_region(const std::vector<Cells>& regions, const CountRange& pieces) {
    return detail::rule_of_regions({regions.begin(), regions.end()}, pieces);
}

}  // namespace tabia::rule
