// Zhao's partial boards, with the walls left to the search. A solution is the pieces with the walls:
//
//     count(add_walls(placements(square(8), queen).of_size(10), 2))    // 10 queens and 2 walls
//     maximize(add_walls(placements(square(8), queen), 2))             // the most queens for 2 walls
//     minimize(add_walls(placements(square(8), queen).of_size(12)))    // the fewest walls for 12 queens
#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <tabia/placement/placements.hpp>
#include <tabia/placement/wall_solver.hpp>

namespace tabia {

class WalledPlacements {
public:
    using Solution = WalledPlacement;

    explicit WalledPlacements(detail::WallQuestion question) : question_(std::move(question)) {
        if (question_.pieces.arena.origin() == nullptr) detail::fail("walls need a board, and this is a bare graph");
        if (question_.walls && (question_.walls < 0 || question_.walls > longest_side))
            detail::fail("the number of walls goes from 0 to ", longest_side, ", not ", *question_.walls);
        if (question_.fewest && !question_.pieces.size)
            detail::fail("the fewest walls are those for a stated number of pieces");
    }

    /// Only the solutions with as few walls as will do.
    [[nodiscard]] WalledPlacements fewest() const { return WalledPlacements({question_.pieces, std::nullopt, true}); }

    friend const detail::WallQuestion& question_of(const WalledPlacements& problem) { return problem.question_; }

private:
    detail::WallQuestion question_;
};

/// Exactly so many more walls, or any number, on free cells.
inline WalledPlacements add_walls(const Placements& problem, std::optional<int> walls = std::nullopt) {
    return WalledPlacements({question_of(problem), walls});
}

namespace detail {

inline Optimum<WalledPlacement> optimize_walled(const WallQuestion& question, const Control& control) {
    using Best = Optimum<WalledPlacement>;
    Budget budget(control);
    std::string method = "search";
    WallSolver solver(question, budget, method);
    return unless_stopped(
        [&] {
            const auto best = question.fewest ? solver.fewest_walls() : solver.most_pieces();
            return best ? Best::solved(std::ssize(question.fewest ? best->walls : best->pieces), *best, method)
                        : Best::none(no_such_set, method);
        },
        [&](const std::string& reason) { return optimum_so_far(reason, method, solver.bounds); });
}

}  // namespace detail

/// The most pieces.
inline Optimum<WalledPlacement> maximize(const WalledPlacements& problem, const Control& control = {}) {
    if (question_of(problem).pieces.size)
        detail::fail("a stated number of pieces has no maximum: use find, or minimize for the fewest walls");
    return detail::optimize_walled(question_of(problem), control);
}

/// The fewest walls.
inline Optimum<WalledPlacement> minimize(const WalledPlacements& problem, const Control& control = {}) {
    if (question_of(problem).walls)
        detail::fail("a stated number of walls has no minimum: use find, or maximize for the most pieces");
    return detail::optimize_walled(question_of(problem.fewest()), control);
}

inline Result<WalledPlacement> find(const WalledPlacements& problem, const Control& control = {}) {
    const detail::WallQuestion& question = question_of(problem);
    if (question.fewest || question.pieces.extreme)
        return detail::witness_of(detail::optimize_walled(question, control));
    return detail::found_or_none(detail::ask_solver<detail::WallSolver>(
        question, control, [&](auto& solver) { return solver.find(question.pieces.size, question.walls); }));
}

inline Result<Count> count(const WalledPlacements& problem, const Control& control = {}) {
    return detail::count_by<detail::WallSolver>(question_of(problem), control);
}

inline Result<OrbitCount> count_orbits(const WalledPlacements& problem, const Control& control = {}) {
    return detail::ask_solver<detail::WallSolver>(question_of(problem), control,
                                                  [](auto& solver) { return solver.count_orbits(); });
}

/// The wall map: for each way to place the walls, how many placements of the pieces it allows.
inline Result<std::map<Cells, Count>> count_by_walls(const WalledPlacements& problem, const Control& control = {}) {
    return detail::ask_solver<detail::WallSolver>(question_of(problem), control,
                                                  [](auto& solver) { return solver.count_by_walls(); });
}

template <std::invocable<const WalledPlacement&> Visitor>
Result<Count> for_each(const WalledPlacements& problem, Visitor visit, const Control& control = {}) {
    return detail::ask_solver<detail::WallSolver>(question_of(problem), control, [&](auto& solver) {
        return detail::count_shown<WalledPlacement>(visit, [&](const auto& shown) { solver.for_each(shown); });
    });
}

/// It cannot tell whether the pieces are the most or the walls the fewest.
inline Verdict verify(const WalledPlacements& problem, const WalledPlacement& placement) {
    const auto& [pieces, walls, fewest] = question_of(problem);
    const std::set<Cell> added(placement.walls.begin(), placement.walls.end());
    if (added.size() < placement.walls.size()) return detail::faulty("a wall is listed twice");
    if (walls && std::ssize(added) != walls)
        return detail::faulty("there are ", added.size(), " added walls, not ", *walls);
    for (const Cell& wall : added) {
        if (!pieces.arena.is_free(wall))
            return detail::faulty("the wall on ", pieces.arena.name_of(wall), " is not on a free cell");
        for (const Symmetry symmetry : pieces.symmetries)
            if (!added.contains(Motion(pieces.arena.shape(), symmetry)(wall)))
                return detail::faulty("the ", name(symmetry), " takes the wall on ", pieces.arena.name_of(wall),
                                      " to a cell without one");
    }
    return detail::verify_pieces(detail::with_walls_on(pieces, placement.walls), placement.pieces);
}

}  // namespace tabia
