// The library's rules:
//
//     cell_sets(square(8), king).where(rule::attacks(at_most(1))).where(rule::each_line(rook, at_most(3)))
//
// Those that speak of attacks take the problem's moves, unless they are given a piece of their own. A piece that is
// reached in two ways counts once.
#pragma once

#include <optional>
#include <tabia/board/names.hpp>
#include <tabia/piece/piece.hpp>
#include <tabia/rule/range.hpp>
#include <tabia/rule/rule.hpp>

namespace tabia::rule {

/// Each piece attacks so many others.
TABIA_ENTRY AnyRule attacks(const CountRange& others, const std::optional<AnyPiece>& piece = {});

/// Each piece is attacked by so many others. Unless some moves are one-way, this is `attacks`.
TABIA_ENTRY AnyRule attacked(const CountRange& others, const std::optional<AnyPiece>& piece = {});

/// Each empty free cell is attacked by so many pieces.
TABIA_ENTRY AnyRule cover(const CountRange& pieces, const std::optional<AnyPiece>& piece = {});

/// Of every two pieces, one attacks the other.
TABIA_ENTRY AnyRule clique(const std::optional<AnyPiece>& piece = {});

/// The pieces, with an edge wherever either of two attacks the other, make a connected graph. The empty set does not.
TABIA_ENTRY AnyRule connected(const std::optional<AnyPiece>& piece = {});

/// That graph has no cycle.
TABIA_ENTRY AnyRule acyclic(const std::optional<AnyPiece>& piece = {});

/// Each piece occupies or attacks some cell that no other piece occupies or attacks.
TABIA_ENTRY AnyRule irredundant(const std::optional<AnyPiece>& piece = {});

/// Every line of a rider, from edge or wall to edge or wall, holds so many pieces. A line with no free cell does not
/// count.
TABIA_ENTRY AnyRule each_line(const AnyPiece& rider, const CountRange& pieces);

/// No straight line, of any slope, meets the centres of more pieces than this.
TABIA_ENTRY AnyRule collinear(int most);

/// These cells hold so many pieces.
TABIA_ENTRY AnyRule region(const CellList& cells, const CountRange& pieces);

/// So does each of these regions.
TABIA_ENTRY AnyRule each_region(const std::vector<Cells>& regions, const CountRange& pieces);

}  // namespace tabia::rule
