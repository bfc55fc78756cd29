// Tours: the Hamiltonian cycles and paths of a move graph.
//
// A tour and its reverse are one tour, unless the move graph has a one-way arc, and a closed tour has no start. As in
// DeMaio's theorem, two cells a move apart make one closed tour, out and back, and a single cell makes none.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tabia/graph/arena.hpp>
#include <tabia/graph/boost.hpp>
#include <tabia/tour/tour.hpp>
#include <utility>
#include <vector>

namespace tabia {

enum class TourMethod {
    automatic,
    construction,  ///< Finds: tiles and theorems, on a whole rectangle.
    merging,       ///< Finds: joins the cycles of a 2-factor. It proves nothing impossible.
    search,        ///< Finds and counts: backtracking over the edges.
    sweep,         ///< Counts: a frontier that moves across the board.
    subsets        ///< Counts: paths by their set of cells and their end.
};

constexpr std::string_view name(TourMethod method) {
    constexpr std::array names{"auto", "construction", "merging", "search", "sweep", "subsets"};
    return names[static_cast<std::size_t>(method)];
}

class Tours {
public:
    using Solution = Tour;

    Tours(detail::Arena arena, bool closed) : arena_(std::move(arena)), closed_(closed) {}

    /// Only the open tours that start here. Closed tours are all kept, and written from here.
    [[nodiscard]] Tours from(const Cell& cell) const {
        Tours problem = *this;
        problem.start_ = arena_.free_cells(Cells{cell}, "the start").front();
        return problem;
    }
    [[nodiscard]] Tours from(std::string_view cell) const { return from(parse_cell(arena_.shape(), cell)); }
    /// Only the tours whose set of moves this motion maps to itself. Those of earlier calls hold as well.
    [[nodiscard]] Tours fixed_by(Symmetry symmetry) const {
        if (arena_.origin() == nullptr) detail::fail("a graph without a board has no ", name(symmetry), " symmetry");
        [[maybe_unused]] const Motion refuses_a_box_without_it(arena_.shape(), symmetry);
        Tours problem = *this;
        problem.symmetries_ = detail::with_symmetry(symmetries_, symmetry);
        return problem;
    }
    [[nodiscard]] Tours by(TourMethod method) const {
        Tours problem = *this;
        problem.method_ = method;
        return problem;
    }

    bool is_closed() const { return closed_; }
    const std::optional<Cell>& start() const { return start_; }
    /// All that were asked for, less a half turn beside a quarter turn.
    const std::vector<Symmetry>& symmetries() const { return symmetries_; }
    /// The last of those.
    std::optional<Symmetry> symmetry() const {
        return symmetries_.empty() ? std::nullopt : std::optional(symmetries_.back());
    }
    TourMethod method() const { return method_; }

    /// For the solvers.
    friend const detail::Arena& arena_of(const Tours& problem) { return problem.arena_; }

private:
    detail::Arena arena_;
    bool closed_;
    std::optional<Cell> start_;
    std::vector<Symmetry> symmetries_;
    TourMethod method_ = TourMethod::automatic;
};

template <Board B, Piece P>
Tours closed_tours(const B& board, const P& piece) {
    return {detail::Arena(board, piece), true};
}
template <Graph G>
Tours closed_tours(const G& graph) {
    return {detail::Arena(move_graph(graph)), true};
}

/// Every Hamiltonian path, whether or not its ends are a move apart.
template <Board B, Piece P>
Tours open_tours(const B& board, const P& piece) {
    return {detail::Arena(board, piece), false};
}
template <Graph G>
Tours open_tours(const G& graph) {
    return {detail::Arena(move_graph(graph)), false};
}

}  // namespace tabia
