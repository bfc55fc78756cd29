// Where a piece walks: an arena, or an infinite board. A walk of k moves on an infinite board stays within k leaps of
// its start, so it is a walk on a finite window.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <tabia/board/infinite.hpp>
#include <tabia/graph/arena.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// An arena whose cell 0:0 stands for `corner`.
struct Window {
    Arena arena;
    Step corner;

    Cell outer(const Cell& cell) const { return cell + corner; }
    Cell inner(const Cell& cell) const { return cell + -corner; }
};

/// The greatest change of a coordinate.
inline int reach_of(const std::vector<Move>& leaps) {
    int reach = 0;
    for (const Move& leap : leaps)
        for (const int length : leap.step) reach = std::max(reach, std::abs(length));
    return reach;
}

/// Each ride as so many leaps, as far as they fit in the box. On a flat board without walls they are the same moves.
inline std::vector<Move> as_leaps(const std::vector<Move>& moves, const Shape& box) {
    std::vector<Move> leaps;
    for (const auto& [step, range] : moves)
        for (Step leap = step; std::abs(leap[0]) < box[0] && std::abs(leap[1]) < box[1];
             leap = {leap[0] + step[0], leap[1] + step[1]}) {
            leaps.push_back({leap});
            if ((step[0] != 0 ? leap[0] / step[0] : leap[1] / step[1]) == range) break;
        }
    return moves_of(ListedMoves{std::move(leaps)}, box);
}

class Ground {
public:
    explicit Ground(Arena arena) : arena_(std::move(arena)) {}

    template <Piece P>
    Ground(const InfiniteBoard& board, const P& piece) : board_(board), leaps_(moves_of(piece, {256, 256})) {
        if (std::ranges::count(leaps_, unlimited, &Move::range) > 0 || leaps_ != moves_of(piece, {512, 512}))
            fail<Unsupported>("on an infinite board a piece must have finitely many moves, so it cannot be a rider");
        leaps_ = as_leaps(leaps_, {board.is_strip() ? board.rows() : longest_side, longest_side});
    }

    /// Null for an arena.
    const InfiniteBoard* infinite() const { return board_ ? &*board_ : nullptr; }
    /// On an infinite board.
    const std::vector<Move>& leaps() const { return leaps_; }
    /// `subject` is what needs one, for the error.
    const Arena& arena(const char* subject = "this question") const {
        if (!arena_) fail<Unsupported>(subject, " needs a finite board");
        return *arena_;
    }

    bool is_free(const Cell& cell) const {
        return arena_ ? arena_->is_free(cell) : board_->contains(cell) && std::ranges::all_of(cell, [](int place) {
                                                    return -longest_side <= place && place <= longest_side;
                                                });
    }
    std::string name_of(const Cell& cell) const { return arena_ ? arena_->name_of(cell) : text(cell); }
    std::string name_of(const PieceMove& move) const { return name_of(move.from) + "-" + name_of(move.to); }

    /// On an infinite board a cell is two coordinates, perhaps negative.
    Cell cell_named(std::string_view word) const {
        if (arena_) return parse_cell(arena_->shape(), word);
        const auto parts = split(trimmed(word), ':');
        if (parts.size() != 2)
            fail(in_quotes(word), " is not a cell of an infinite board: write its row and column, like 0:0 or -2:3");
        const auto place = [](std::string_view digits) {
            return whole_number(digits, "a coordinate", -longest_side, longest_side);
        };
        return {place(parts[0]), place(parts[1])};
    }

    /// Sorted, and each once. `role` says what they are, for the error.
    Cells free_cells(Cells cells, const std::string& role) const {
        if (cells.empty()) fail(role, " needs at least one cell");
        if (arena_) return arena_->free_cells(cells, role);
        for (const Cell& cell : cells)
            if (!is_free(cell)) fail(role, " ", cell, " is not on the board");
        std::ranges::sort(cells);
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

    /// The cells a move away, sorted. It reads the board itself.
    Cells targets(const Cell& cell) const {
        Cells found;
        if (arena_)
            arena_->for_each_attacked(cell, [&](const Cell& target) {
                found.push_back(target);
                return true;
            });
        for (const Move& leap : leaps_)
            if (is_free(cell + leap.step)) found.push_back(cell + leap.step);
        std::ranges::sort(found);
        found.erase(std::unique(found.begin(), found.end()), found.end());
        return found;
    }
    bool has_move(const Cell& from, const Cell& to) const { return std::ranges::binary_search(targets(from), to); }

    /// Whether each cell is a move from the one before, with these ends. There is a cell, and the ends are sorted.
    Verdict check_walk(const Cells& cells, const Cells& starts = {}, const Cells& ends = {}) const {
        for (const Cell& cell : cells)
            if (!is_free(cell)) return faulty(name_of(cell), " is off the board, a wall or a hole");
        if (!starts.empty() && !std::ranges::binary_search(starts, cells.front()))
            return faulty("it may not start on ", name_of(cells.front()));
        if (!ends.empty() && !std::ranges::binary_search(ends, cells.back()))
            return faulty("it may not end on ", name_of(cells.back()));
        for (std::size_t at = 1; at < cells.size(); ++at)
            if (!has_move(cells[at - 1], cells[at]))
                return faulty("there is no move from ", name_of(cells[at - 1]), " to ", name_of(cells[at]));
        return {};
    }

    /// All that so many moves can reach from these cells. An arena is its own window.
    Window window(const Cells& starts, int moves) const {
        if (arena_) return {*arena_, Step::zero(arena_->shape().dimensions())};
        const std::int64_t radius = std::int64_t{reach_of(leaps_)} * std::max(moves, 1);
        Step corner{0, 0};
        Shape sides{0, 0};
        for (const int axis : {0, 1}) {
            const auto [least, most] = std::ranges::minmax(starts, {}, [&](const Cell& cell) { return cell[axis]; });
            const bool has_edge = !board_->contains(axis == 0 ? Cell{-1, 0} : Cell{0, -1});
            const std::int64_t first =
                has_edge ? std::max<std::int64_t>(least[axis] - radius, 0) : least[axis] - radius;
            std::int64_t end = most[axis] + radius + 1;
            if (axis == 0 && board_->is_strip()) end = std::min<std::int64_t>(end, board_->rows());
            if (std::cmp_greater((end - first) * std::max(sides[0], 1), most_graph_cells))
                fail<TooLarge>("the cells within ", moves, " moves of the start fill a box of more than ",
                               most_graph_cells, " cells");
            corner[axis] = static_cast<int>(first);
            sides[axis] = static_cast<int>(end - first);
        }
        return {Arena(Grid(sides), ListedMoves{leaps_}), corner};
    }

private:
    std::optional<Arena> arena_;
    std::optional<InfiniteBoard> board_;
    std::vector<Move> leaps_;
};

/// The ways to say where a path or a walk starts and ends. `Derived` has `ground()` and `with_ends(starts, ends)`, in
/// which an empty list changes nothing. A later call replaces an earlier.
template <class Derived>
class Ended {
public:
    [[nodiscard]] Derived from(const Cell& cell) const { return from_any({cell}); }
    [[nodiscard]] Derived to(const Cell& cell) const { return to_any({cell}); }
    template <std::convertible_to<std::string_view> Name>
    [[nodiscard]] Derived from(const Name& cell) const {
        return from(self().ground().cell_named(cell));
    }
    template <std::convertible_to<std::string_view> Name>
    [[nodiscard]] Derived to(const Name& cell) const {
        return to(self().ground().cell_named(cell));
    }
    /// From any one of these cells.
    [[nodiscard]] Derived from_any(const Cells& cells) const {
        return self().with_ends(self().ground().free_cells(cells, "the start"), {});
    }
    [[nodiscard]] Derived to_any(const Cells& cells) const {
        return self().with_ends({}, self().ground().free_cells(cells, "the end"));
    }

private:
    const Derived& self() const { return static_cast<const Derived&>(*this); }
};

}  // namespace tabia::detail
