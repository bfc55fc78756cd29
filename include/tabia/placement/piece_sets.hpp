// What placements and dominating sets have in common as problems: the ways to narrow them, and the
// part of their verifiers that checks those.
#pragma once

#include <algorithm>
#include <optional>
#include <ostream>
#include <set>
#include <tabia/core/result.hpp>
#include <tabia/engine/cnf.hpp>
#include <tabia/graph/arena.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <utility>

namespace tabia {

/// How a question about placements or dominating sets is answered. A method that is forced where it
/// does not apply throws `Unsupported`.
enum class SetMethod {
    automatic,
    formula,   ///< Rooks and bishops on a whole board.
    rows,      ///< The row kernel, when each row and column holds one piece; in a cube, stacked layers of it.
    lines,     ///< Counts for a piece with two kinds of line, such as the rook and the bishop.
    matching,  ///< A largest placement of such a piece, or of any whose graph is bipartite.
    sweep,
    search
};

constexpr std::string_view name(SetMethod method) {
    return std::array{
        "auto", "formula", "rows", "lines", "matching", "sweep", "search"}[static_cast<std::size_t>(method)];
}

namespace detail {

struct SetQuestion {
    Arena arena;
    std::optional<int> size{};
    bool extreme = false;  ///< Only the largest placements, or the smallest dominating sets.
    Cells given{};
    std::optional<Cells> within{};
    std::vector<Symmetry> symmetries{};
    bool independent = false;
    bool dominating = false;
    bool total = false;
    bool connected = false;
    SetMethod method = SetMethod::automatic;
    SatSolver sat{};
};

/// Each method returns a narrower problem and leaves this one as it is.
template <class Problem>
class PieceSets {
public:
    using Solution = Cells;

    /// Exactly this many pieces, the given ones among them.
    [[nodiscard]] Problem of_size(int pieces) const {
        if (pieces < 0 || pieces > longest_side)
            fail("the number of pieces goes from 0 to ", longest_side, ", not ", pieces);
        return with(&SetQuestion::size, pieces).with(&SetQuestion::extreme, false);
    }
    [[nodiscard]] Problem given(const CellList& cells) const {
        return with(&SetQuestion::given, merged(question_.given, question_.arena.free_cells(cells, "the given piece")));
    }
    /// Only the solutions that this motion maps to themselves. Those of earlier calls hold as well.
    [[nodiscard]] Problem fixed_by(Symmetry symmetry) const {
        if (question_.arena.origin() == nullptr) fail("a graph without a board has no ", name(symmetry), " symmetry");
        [[maybe_unused]] const Motion refuses_other_shapes(question_.arena.shape(), symmetry);
        return with(&SetQuestion::symmetries, with_symmetry(question_.symmetries, symmetry));
    }
    [[nodiscard]] Problem by(SetMethod method) const {
        return with(&SetQuestion::method, method).with(&SetQuestion::sat, nullptr);
    }
    /// A SAT solver finds and optimizes. It does not count or list.
    [[nodiscard]] Problem by(SatSolver solver) const {
        return with(&SetQuestion::method, SetMethod::automatic).with(&SetQuestion::sat, std::move(solver));
    }

    friend const SetQuestion& question_of(const PieceSets& problem) { return problem.question_; }

private:
    friend Problem;
    explicit PieceSets(SetQuestion question) : question_(std::move(question)) {}

    template <class Field, class Value>
    Problem with(Field SetQuestion::* field, Value value) const {
        Problem problem = static_cast<const Problem&>(*this);
        problem.question_.*field = std::move(value);
        return problem;
    }
    Problem extreme() const { return with(&SetQuestion::size, std::nullopt).with(&SetQuestion::extreme, true); }

    SetQuestion question_;
};

TABIA_ENTRY Cnf encode(const SetQuestion& question, const Budget& budget);
/// The question as an integer program, in the LP format of CPLEX.
TABIA_ENTRY void write_program(std::ostream& out, const SetQuestion& question, const Budget& budget);

/// Checks everything but domination and connection, by walking the board.
inline Verdict verify_pieces(const SetQuestion& question, const Cells& cells) {
    const Arena& arena = question.arena;
    std::set<Cell> pieces;
    for (const Cell& cell : cells) {
        if (!arena.is_free(cell))
            return faulty("the piece on ", arena.name_of(cell), " is off the board, on a wall or in a hole");
        if (!pieces.insert(cell).second) return faulty("there are two pieces on ", arena.name_of(cell));
    }
    if (question.size && std::ssize(cells) != question.size)
        return faulty("there are ", cells.size(), " pieces, not ", *question.size);
    for (const Cell& cell : question.given)
        if (!pieces.contains(cell)) return faulty("the given piece on ", arena.name_of(cell), " is missing");
    for (const Cell& cell : cells) {
        if (question.within && !std::ranges::binary_search(*question.within, cell) &&
            !std::ranges::binary_search(question.given, cell))
            return faulty("the piece on ", arena.name_of(cell), " is outside the allowed cells");
        for (const Symmetry symmetry : question.symmetries)
            if (!pieces.contains(Motion(arena.shape(), symmetry)(cell)))
                return faulty("the ", name(symmetry), " takes the piece on ", arena.name_of(cell), " to an empty cell");
        std::optional<Cell> victim;
        if (question.independent)
            arena.for_each_attacked(cell, [&](const Cell& target) {
                if (pieces.contains(target)) victim = target;
                return !victim;
            });
        if (victim) return faulty("the piece on ", arena.name_of(cell), " attacks the one on ", arena.name_of(*victim));
    }
    return {};
}

}  // namespace detail

}  // namespace tabia
