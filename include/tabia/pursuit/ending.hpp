// A king and one or two pieces against a lone king, by the rules of chess: check, mate and stalemate.
// Black may capture a loose piece, and White then mates with what is left if he can. There is no
// fifty-move rule. This file has the rules, one position at a time, and the verifier.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <tabia/core/result.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/pursuit/field.hpp>
#include <vector>

namespace tabia {

enum class ChessSide { white, black };

struct EndingPosition {
    /// The white king, and then the pieces in the ending's order. One that was captured is an empty `Cell{}`.
    Cells white{};
    Cell black{};

    friend auto operator<=>(const EndingPosition&, const EndingPosition&) = default;
};

/// A position with White to move, and the best play of both sides from there to the mate.
struct MatingLine {
    EndingPosition start{};
    std::vector<PieceMove> moves{};
};

class Ending {
public:
    static constexpr std::size_t most_cells = 4096;

    /// `pieces` are White's besides the king.
    template <Board B>
    Ending(const B& board, const std::vector<AnyPiece>& pieces) {
        if (pieces.empty() || pieces.size() > 2)
            detail::fail("White has a king and one or two pieces, not ", pieces.size());
        std::vector<std::vector<Move>> moves{detail::moves_of(king, board.shape(), detail::is_hexagonal(board))};
        for (const AnyPiece& piece : pieces)
            moves.push_back(detail::moves_of(piece, board.shape(), detail::is_hexagonal(board)));
        field_ = std::make_shared<detail::chase::Field>(detail::AnyBoard(board), moves, most_cells);
    }

    const Shape& shape() const { return field_->shape(); }
    /// White's men, the king among them.
    std::size_t men() const { return field_->rays.size(); }

    friend const detail::chase::Field& field_of(const Ending& ending) { return *ending.field_; }

private:
    std::shared_ptr<const detail::chase::Field> field_;
};

/// `ending(square(8), {bishop, knight})`.
template <Board B>
Ending ending(const B& board, const std::vector<AnyPiece>& pieces) {
    return {board, pieces};
}

inline EndingPosition after(EndingPosition position, const PieceMove& move) {
    if (move.from == position.black) {
        std::ranges::replace(position.white, move.to, Cell{});
        position.black = move.to;
    } else {
        std::ranges::replace(position.white, move.from, move.to);
    }
    return position;
}

namespace detail::chase {

/// What a man attacks, up to and with the first man in each direction.
inline Cells attacked_from(const Field& field, const EndingPosition& position, std::size_t kind, const Cell& from) {
    Cells cells;
    if (from == Cell{}) return cells;
    for (const Ray& ray : field.rays[kind][field.vertex(from)])
        for (const Vertex to : ray) {
            cells.push_back(field.cells[to]);
            if (cells.back() == position.black || std::ranges::count(position.white, cells.back()) > 0) break;
        }
    return cells;
}

inline bool is_in_check(const Field& field, const EndingPosition& position) {
    for (std::size_t kind = 0; kind < position.white.size(); ++kind)
        if (std::ranges::count(attacked_from(field, position, kind, position.white[kind]), position.black) > 0)
            return true;
    return false;
}

inline void require_legal(const Ending& ending, const EndingPosition& position, ChessSide side) {
    const Field& field = field_of(ending);
    if (position.white.size() != ending.men())
        fail("the position has ", position.white.size(), " white men, and the ending ", ending.men());
    Cells men{position.black, position.white[0]};
    std::ranges::remove_copy(position.white.begin() + 1, position.white.end(), std::back_inserter(men), Cell{});
    for (const Cell& cell : men) {
        field.vertex(cell);
        if (std::ranges::count(men, cell) > 1) fail("two men stand on ", cell_name(field.shape(), cell));
    }
    if (std::ranges::count(attacked_from(field, position, 0, position.white[0]), position.black) > 0)
        fail("the kings stand side by side");
    if (side == ChessSide::white && is_in_check(field, position)) fail("Black is in check with White to move");
}

}  // namespace detail::chase

/// Throws if the position is impossible with that side to move.
inline std::vector<PieceMove> legal_moves(const Ending& ending, const EndingPosition& position, ChessSide side) {
    namespace chase = detail::chase;
    chase::require_legal(ending, position, side);
    const chase::Field& field = field_of(ending);
    const Cells near_black = chase::attacked_from(field, position, 0, position.black);
    std::vector<PieceMove> moves;
    if (side == ChessSide::black) {
        for (const Cell& to : near_black)
            if (!chase::is_in_check(field, after(position, {position.black, to})))
                moves.push_back({position.black, to});
        return moves;
    }
    for (std::size_t kind = 0; kind < ending.men(); ++kind)
        for (const Cell& to : chase::attacked_from(field, position, kind, position.white[kind]))
            if (std::ranges::count(position.white, to) == 0 && (kind > 0 || std::ranges::count(near_black, to) == 0))
                moves.push_back({position.white[kind], to});
    return moves;
}

/// Checks that the moves are legal and end in mate, though not that they are the best.
inline Verdict verify(const Ending& ending, const MatingLine& line) {
    EndingPosition position = line.start;
    ChessSide side = ChessSide::white;
    for (const PieceMove& move : line.moves) {
        if (std::ranges::count(legal_moves(ending, position, side), move) == 0)
            return detail::faulty("the move ", move_name(ending.shape(), move), " is illegal");
        position = after(position, move);
        side = side == ChessSide::white ? ChessSide::black : ChessSide::white;
    }
    if (side == ChessSide::white || !legal_moves(ending, position, side).empty() ||
        !detail::chase::is_in_check(field_of(ending), position))
        return detail::faulty("the line does not end in mate");
    return {};
}

}  // namespace tabia
