// Sets of pieces that occupy or attack every free cell, on any board or graph:
//
//     count_orbits(dominating_sets(square(8), queen).independent().smallest())
//
// Pieces do not block each other. Unless narrowed, the problem is all dominating sets of every size.
#pragma once

#include <concepts>
#include <functional>
#include <map>
#include <set>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/graph/boost.hpp>
#include <tabia/placement/piece_sets.hpp>

namespace tabia {

namespace detail {
class DominationSolver;
TABIA_ENTRY int smallest_size(DominationSolver& solver);
}  // namespace detail

class DominatingSets : public detail::PieceSets<DominatingSets> {
public:
    explicit DominatingSets(detail::Arena arena) : PieceSets({.arena = std::move(arena), .dominating = true}) {}

    /// Only those with as few pieces as will do.
    [[nodiscard]] DominatingSets smallest() const {
        DominatingSets problem = extreme();
        problem.smallest_size_ = detail::smallest_size;
        return problem;
    }
    /// No piece attacks another.
    [[nodiscard]] DominatingSets independent() const { return with(&detail::SetQuestion::independent, true); }
    /// Occupied cells must be attacked too.
    [[nodiscard]] DominatingSets total() const { return with(&detail::SetQuestion::total, true); }
    /// The pieces are linked by attacks, in either direction.
    [[nodiscard]] DominatingSets connected() const { return with(&detail::SetQuestion::connected, true); }
    /// Pieces stand only on these cells, the given ones aside.
    [[nodiscard]] DominatingSets within(const CellList& cells) const {
        Cells allowed = cells.on(question_.arena.shape());
        if (question_.within)
            std::erase_if(allowed,
                          [&](const Cell& cell) { return !std::ranges::binary_search(*question_.within, cell); });
        return with(&detail::SetQuestion::within, std::move(allowed));
    }

    friend int extreme_size(const DominatingSets& problem, detail::DominationSolver& solver) {
        return problem.smallest_size_(solver);
    }

private:
    /// Only `smallest` names the methods for an optimum, so a program that just counts does not compile them.
    int (*smallest_size_)(detail::DominationSolver&) = nullptr;
};

template <Board B, Piece P>
DominatingSets dominating_sets(const B& board, const P& piece) {
    return DominatingSets({board, piece});
}

template <Graph G>
DominatingSets dominating_sets(const G& graph) {
    return DominatingSets(detail::Arena(move_graph(graph)));
}

namespace detail {

template <class Wanted>
Cells cells_where(const Shape& shape, Wanted wanted) {
    if (volume(shape) > most_graph_cells)
        fail<TooLarge>("a ", shape, " board has more than ", most_graph_cells, " cells");
    Cells cells;
    for_each_cell(shape, [&](const Cell& cell) {
        if (wanted(cell)) cells.push_back(cell);
    });
    return cells;
}

/// The free cells that none of the pieces attacks, found by walking the board.
inline Cells unattacked_by(const Arena& arena, const Cells& pieces) {
    constexpr std::uint64_t most_cells = std::uint64_t{1} << 30;
    if (volume(arena.shape()) > most_cells)
        fail<TooLarge>("checking domination takes a board of at most ", most_cells, " cells");
    std::vector<bool> is_attacked(volume(arena.shape()));
    for (const Cell& piece : pieces)
        arena.for_each_attacked(piece, [&](const Cell& target) {
            is_attacked[index_of(arena.shape(), target)] = true;
            return true;
        });
    Cells cells;
    for (std::uint64_t index = 0; index < is_attacked.size() && cells.size() <= most_graph_cells; ++index)
        if (!is_attacked[index] && arena.is_free(cell_at(arena.shape(), index)))
            cells.push_back(cell_at(arena.shape(), index));
    return cells;
}

}  // namespace detail

/// The cells whose coordinates are all equal, for `within`.
inline Cells diagonal_of(const Shape& shape) {
    return detail::cells_where(shape,
                               [](const Cell& cell) { return std::ranges::count(cell, cell[0]) == cell.dimensions(); });
}

inline Cells border_of(const Shape& shape) {
    return detail::cells_where(shape, [&](const Cell& cell) {
        return !std::ranges::equal(cell, shape, [](int place, int side) { return place > 0 && place < side - 1; });
    });
}

TABIA_ENTRY Result<Cells> find(const DominatingSets& problem, const Control& control = {});

/// When stopped, it has a proved lower bound and the best set of a local search.
TABIA_ENTRY Optimum<Cells> minimize(const DominatingSets& problem, const Control& control = {});

TABIA_ENTRY Result<Count> count(const DominatingSets& problem, const Control& control = {});

TABIA_ENTRY Result<OrbitCount> count_orbits(const DominatingSets& problem, const Control& control = {});

/// The domination polynomial.
TABIA_ENTRY Result<Polynomial> count_by_size(const DominatingSets& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> listed(const DominatingSets& problem, const std::function<void(const Cells&)>& visit,
                                 const Control& control);
}

template <std::invocable<const Cells&> Visitor>
Result<Count> for_each(const DominatingSets& problem, Visitor visit, const Control& control = {}) {
    return detail::listed(problem, [&](const Cells& solution) { detail::show(visit, solution); }, control);
}

/// It cannot tell whether a set is a smallest one.
inline Verdict verify(const DominatingSets& problem, const Cells& cells) {
    const detail::SetQuestion& question = question_of(problem);
    const detail::Arena& arena = question.arena;
    if (Verdict verdict = detail::verify_pieces(question, cells); !verdict) return verdict;
    std::map<Cell, std::uint32_t> number;
    for (const Cell& cell : cells) number.emplace(cell, number.size());
    for (const Cell& cell : detail::unattacked_by(arena, cells))
        if (question.total || !number.contains(cell))
            return detail::faulty("the cell ", arena.name_of(cell), " is not attacked");
    if (!question.connected) return {};

    detail::DisjointSets linked(cells.size());
    for (const Cell& cell : cells)
        arena.for_each_attacked(cell, [&](const Cell& target) {
            if (number.contains(target)) linked.unite(number[cell], number[target]);
            return true;
        });
    for (const Cell& cell : cells)
        if (linked.root(number[cell]) != 0)
            return detail::faulty("no chain of attacks joins the pieces on ", arena.name_of(cells[0]), " and ",
                                  arena.name_of(cell));
    return {};
}

/// Variable i says that the i-th free cell, in reading order and counting from 1, holds a piece.
inline Cnf to_cnf(const DominatingSets& problem) {
    return detail::within_memory("the formula",
                                 [&](const detail::Budget& budget) { return encode(question_of(problem), budget); });
}

}  // namespace tabia
