// Tours: the Hamiltonian cycles and paths of a move graph.
//
// A tour and its reverse are one tour, unless the move graph has a one-way arc, and a closed tour has no start. As in
// DeMaio's theorem, two cells a move apart make one closed tour, out and back, and a single cell makes none.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tabia/moves/problem.hpp>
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

class Tours : public detail::MoveSets<Tours> {
public:
    using Solution = Tour;

    Tours(detail::Arena arena, bool closed)
        : MoveSets({.ground = detail::Ground(std::move(arena)),
                    .form = closed ? detail::MoveForm::cycle : detail::MoveForm::path,
                    .is_tour = true}) {}

    /// Only the open tours that start here. Closed tours are all kept, and written from here.
    [[nodiscard]] Tours from(const Cell& cell) const {
        Tours problem = changed([&](auto& question) { question.starts = ground().free_cells({cell}, "the start"); });
        problem.start_ = cell;
        return problem;
    }
    [[nodiscard]] Tours from(std::string_view cell) const { return from(ground().cell_named(cell)); }
    /// Only the open tours that end here.
    [[nodiscard]] Tours to(const Cell& cell) const {
        if (is_closed()) detail::fail("a closed tour has no last cell: ask for an open one");
        return changed([&](auto& question) { question.ends = ground().free_cells({cell}, "the end"); });
    }
    [[nodiscard]] Tours to(std::string_view cell) const { return to(ground().cell_named(cell)); }
    /// A rule or weights leave only `sweep` and `search`.
    [[nodiscard]] Tours by(TourMethod method) const {
        Tours problem = changed([&](auto& question) {
            question.wishes.method = method == TourMethod::sweep    ? SetMethod::sweep
                                     : method == TourMethod::search ? SetMethod::search
                                                                    : SetMethod::automatic;
        });
        problem.method_ = method;
        return problem;
    }

    bool is_closed() const { return question_of(*this).is_closed(); }
    const std::optional<Cell>& start() const { return start_; }
    /// All that were asked for, less a half turn beside a quarter turn.
    const std::vector<Symmetry>& symmetries() const { return question_of(*this).symmetries; }
    /// The last of those.
    std::optional<Symmetry> symmetry() const {
        return symmetries().empty() ? std::nullopt : std::optional(symmetries().back());
    }
    TourMethod method() const { return method_; }

    /// For the solvers.
    friend const detail::Arena& arena_of(const Tours& problem) { return problem.ground().arena(); }
    friend Tour solution_from(const Tours& problem, const Cells& cells) { return {arena_of(problem).shape(), cells}; }

private:
    std::optional<Cell> start_;
    TourMethod method_ = TourMethod::automatic;
};

namespace detail::touring {

/// Whether it gives the last cell, or forces or avoids a move.
inline bool is_steered(const Tours& problem) {
    const MoveQuestion& question = question_of(problem);
    return !question.ends.empty() || !question.forced.empty() || !question.avoided.empty();
}

/// The question for the general methods.
inline const MoveQuestion& general_question(const Tours& problem) {
    if (problem.method() != TourMethod::automatic && question_of(problem).wishes.method == SetMethod::automatic)
        fail<Unsupported>("tours with a rule or weights are served by sweep or search, not by ",
                          name(problem.method()));
    return question_of(problem);
}

}  // namespace detail::touring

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
