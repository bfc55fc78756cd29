// The words that tours, paths, cycles, sets of edges, walks and distances share.
#pragma once

#include <tabia/moves.hpp>

#include "command.hpp"

namespace tabia::cli {

/// Nothing unless BOARD names one.
std::optional<InfiniteBoard> infinite_board_of(const Request& request);

/// `make(graph)`, or `make(board, piece)` with a finite board or an infinite one.
template <class Make>
auto on_any_ground(const Request& request, Make make) {
    if (const auto infinite = infinite_board_of(request)) {
        request.refuse(
            {"--walls", "--holes", "--colour", "--graph", "--vertex-names", "--automorphisms", "--complement"},
            "an infinite board");
        if constexpr (std::invocable<Make, InfiniteBoard, AnyPiece>)
            return make(*infinite, request.piece());
        else
            detail::fail<Unsupported>(request.command, " are asked on a finite board, not on ",
                                      detail::in_quotes(request.text("BOARD")));
    }
    if (request.is_on_graph()) return make(request.graph());
    const AnyPiece piece = request.piece();
    return make(request.board(), piece);
}

/// The cells that an option lists.
Cells cells_on(const detail::Ground& ground, const Request& request, const std::string& option);

template <class Problem>
Problem ended_as_asked(Problem problem, const Request& request) {
    if (request.has("--from")) problem = problem.from_any(cells_on(question_of(problem).ground, request, "--from"));
    if (request.has("--to")) problem = problem.to_any(cells_on(question_of(problem).ground, request, "--to"));
    return problem;
}

std::vector<Word> move_words();  ///< --through, --avoid, and the weights.

/// Moves such as `a1-b3,b3-c5`. A blank may stand for a dash or a comma.
PieceMoves moves_on(const detail::Ground& ground, const Request& request, std::string_view words);
/// Empty unless they are asked for.
MoveWeights weights_on(const detail::Ground& ground, const Request& request);

template <class Problem>
Problem with_moves_as_asked(Problem problem, const Request& request) {
    const detail::Ground ground = question_of(problem).ground;
    if (request.has("--through")) problem = problem.through(moves_on(ground, request, request.text("--through")));
    if (request.has("--avoid")) problem = problem.avoiding(moves_on(ground, request, request.text("--avoid")));
    const MoveWeights weights = weights_on(ground, request);
    return !weights ? problem : request.has("--minimize") ? problem.minimizing(weights) : problem.maximizing(weights);
}

inline std::string in_weight(std::int64_t value) { return detail::text("weight ", value); }

/// The board as a figure. Of an infinite board it is the box round some cells.
struct Canvas {
    Canvas(const detail::Ground& ground, const Request& request, const Cells& shown);

    /// Where a cell is in the figure.
    Cell place(const Cell& cell) const { return cell + shift; }

    Figure figure{Grid({0, 0})};
    Step shift;
};

}  // namespace tabia::cli
