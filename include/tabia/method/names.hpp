// The names by which a method can be forced.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace tabia {

/// How a question about sets of pieces is answered. A method that is forced where it does not apply throws
/// `Unsupported`.
enum class SetMethod {
    automatic,
    formula,   ///< Rooks and bishops on a whole board.
    rows,      ///< The row kernel, when each row and column holds one piece; in a cube, stacked layers of it.
    lines,     ///< Counts for a piece with two kinds of line, such as the rook and the bishop.
    matching,  ///< A largest placement of such a piece, or of any whose graph is bipartite.
    sweep,
    search,
    clusters,   ///< Counts of at most eight non-attacking pieces, on a board of any size.
    recurrence  ///< Counts on a long strip.
};

constexpr std::string_view name(SetMethod method) {
    return std::array{"auto", "formula", "rows", "lines", "matching", "sweep", "search", "clusters", "recurrence"}
        [static_cast<std::size_t>(method)];
}

}  // namespace tabia
