// The general algorithms of Moser's thesis, written as policies and played against every reply.
// His figures are lost, so each set-up is rebuilt from his text. Numbers are those of his theorems.
#include <algorithm>
#include <iostream>
#include <tabia/board.hpp>
#include <tabia/piece.hpp>
#include <tabia/pursuit.hpp>

namespace {

using namespace tabia;
using Choice = std::optional<PieceMove>;

constexpr Grid board = square(8);

// Moser counts columns from the left and rows from the bottom, both from 1.
int column(const Cell& cell) { return cell[1] + 1; }
int row(const Cell& cell) { return 8 - cell[0]; }
Cell at(int column, int row) { return {8 - row, column - 1}; }
PieceMove shift(const Cell& from, int right, int up) { return {from, at(column(from) + right, row(from) + up)}; }
Cells cells(const char* names) { return parse_cells(board.shape(), names); }

/// 2.1.1 and 2.3.1: four kings go up the board, from left to right in turn.
Choice march_up(const PursuitPosition& position, PolicyMemory& /*memory*/) {
    return shift(
        std::ranges::min(position.attackers, {}, [](const Cell& cell) { return std::pair(row(cell), column(cell)); }),
        0, 1);
}

/// 2.2.1 and 2.5.1: a column of kings goes right, and leaves no diagonal open.
Choice march_right(const PursuitPosition& position, PolicyMemory& /*memory*/) {
    const Cell& enemy = position.defender;
    const int back = column(std::ranges::min(position.attackers, {}, column));
    const auto holds = [&](const Cell& cell) { return std::ranges::count(position.attackers, cell) > 0; };
    const auto sees = [&](const Cell& cell) {
        const int distance = column(enemy) - column(cell);
        if (distance <= 0 || std::abs(row(cell) - row(enemy)) != distance) return false;
        for (int step = 1; step < distance; ++step)
            if (holds(shift(enemy, -step, row(cell) > row(enemy) ? step : -step).to)) return false;
        return true;
    };
    Cells waiting;
    std::ranges::copy_if(position.attackers, std::back_inserter(waiting),
                         [&](const Cell& cell) { return column(cell) == back; });
    std::ranges::sort(waiting, {}, row);
    for (const Cell& man : waiting) {
        const Cell hole = shift(man, 1, 0).to;
        const Cell beyond = shift(man, 0, row(hole) > row(enemy) ? 1 : -1).to;
        if (sees(hole) && holds(shift(beyond, 1, 0).to)) return shift(man, 1, 0);
    }
    return shift(waiting[waiting.size() > 1 && sees(waiting[0]) ? 1 : 0], 1, 0);
}

/// 2.4.1: a diagonal of kings goes right, from the top.
Choice march_diagonally(const PursuitPosition& position, PolicyMemory& /*memory*/) {
    const auto turn = [](const Cell& cell) {
        return std::tuple(column(cell) == 8, column(cell) + row(cell), -row(cell));
    };
    const Cell next = std::ranges::min(position.attackers, {}, turn);
    return column(next) < 8 ? Choice(shift(next, 1, 0)) : std::nullopt;
}

/// The same, reflected in the kings' diagonal if the rook starts below it.
Choice march_towards_rook(const PursuitPosition& position, PolicyMemory& memory) {
    enum : PolicyMemory { fresh, above, below };
    if (memory == fresh) memory = column(position.defender) + row(position.defender) >= 9 ? above : below;
    if (memory == above) return march_diagonally(position, memory);
    const auto reflected = [](const Cell& cell) { return Cell{cell[1], cell[0]}; };
    PursuitPosition image = position;
    std::ranges::transform(image.attackers, image.attackers.begin(), reflected);
    const Choice move = march_diagonally(image, memory);
    return move ? Choice({reflected(move->from), reflected(move->to)}) : std::nullopt;
}

/// 3.1: the queen gets a knight's move from the king, and imitates him. She remembers where he was.
Choice imitate(const PursuitPosition& position, PolicyMemory& memory) {
    const Cell& own = position.attackers[0];
    const Cell& enemy = position.defender;
    const auto is_inside = [](const Cell& cell) {
        return std::ranges::all_of(cell, [](int x) { return x >= 0 && x < 8; });
    };
    const auto is_knights_move = [&](const Cell& cell) {
        return is_inside(cell) && std::abs((column(cell) - column(enemy)) * (row(cell) - row(enemy))) == 2;
    };
    constexpr PolicyMemory in_his_column = 1;
    const int before = std::exchange(memory, static_cast<PolicyMemory>(10 * column(enemy) + row(enemy)));
    if (before == 0 && enemy == at(3, 2)) return shift(own, 0, 2);
    if (before == 0 && row(enemy) != 2) {
        memory = in_his_column;
        return PieceMove{own, at(column(enemy), 1)};
    }
    if (before <= in_his_column) {
        for (int line = 1; line <= 8; ++line)
            if (const Cell to = before == 0 ? at(line, 1) : at(column(own), line); to != own && is_knights_move(to))
                return PieceMove{own, to};
        return std::nullopt;
    }
    const PieceMove copy = shift(own, column(enemy) - before / 10, row(enemy) - before % 10);
    if (is_inside(copy.to)) return copy;
    const auto inward = [](int line) { return line < 1 ? 2 : line > 8 ? -2 : 0; };
    return shift(own, inward(column(copy.to)), inward(row(copy.to)));
}

/// 5.1.1: one rook cuts off rows, and the other columns.
Choice cut_off(const PursuitPosition& position, PolicyMemory& memory) {
    enum : PolicyMemory { fresh, usual, crossing, mirrored };
    const Cell& enemy = position.defender;
    if (position.attackers.size() < 2) return std::nullopt;
    // The special start is printed as F1, where the king is taken at once. It fits F2.
    if (memory == fresh && enemy == at(6, 2)) {
        memory = crossing;
        return PieceMove{at(7, 1), at(1, 1)};
    }
    if (memory == crossing) {
        memory = mirrored;
        return PieceMove{at(8, 1), at(2, 1)};
    }
    if (memory == fresh) memory = usual;
    const int side = memory == mirrored ? -1 : 1;
    const auto [second, first] =
        std::ranges::minmax(position.attackers, {}, [&](const Cell& cell) { return side * column(cell); });
    if (row(enemy) != row(first) + 1) return shift(first, 0, 1);
    if (column(enemy) != column(second) - side) return shift(second, -side, 0);
    return shift(second, 0, row(second) == 1 ? 1 : -1);
}

/// 5.4.1: the rooks leave the first row, for rows that neither side holds.
Choice fan_out(const PursuitPosition& position, PolicyMemory& /*memory*/) {
    for (const Cell& man : position.attackers)
        for (int line = 2; row(man) == 1 && line <= 8; ++line)
            if (line != row(position.defender) && std::ranges::count(position.attackers, line, row) == 0)
                return PieceMove{man, at(column(man), line)};
    return std::nullopt;
}

/// 5.5.1: four rooks form a diagonal of the other colour than the bishop's, and the lowest leaps to the top.
Choice climb(const PursuitPosition& position, PolicyMemory& memory) {
    if (memory == 3) return shift(std::ranges::min(position.attackers, {}, row), 0, 4);
    const bool on_black = (column(position.defender) + row(position.defender)) % 2 == 0;
    ++memory;
    return shift(at((on_black ? 4 : 5) + memory, 1), 0, memory);
}

bool is_safe(const PursuitPosition& position, const Cell& cell) {
    return std::ranges::none_of(position.attackers, [&](const Cell& man) {
        return man != cell && std::abs(column(man) - column(cell)) <= 1 && std::abs(row(man) - row(cell)) <= 1;
    });
}

std::optional<Cell> first_safe(const PursuitPosition& position, const Cells& choices) {
    for (const Cell& cell : choices)
        if (is_safe(position, cell) && std::ranges::count(position.attackers, cell) == 0) return cell;
    return std::nullopt;
}

/// A loose king is taken, as Moser's proofs assume.
std::optional<Cell> loose_king(const PursuitPosition& position, const std::vector<PieceMove>& moves) {
    for (const PieceMove& move : moves)
        if (std::ranges::count(position.attackers, move.to) > 0 && is_safe(position, move.to)) return move.to;
    return std::nullopt;
}

/// 2.4.2: the rook keeps to nine cells, of which no king guards two.
DefencePolicy rooks_escape(const Pursuit& game) {
    const Cells nine = cells("d4 d1 a4 d7 g4 a1 g1 a7 g7");
    return {[nine](const PursuitPosition& setup) { return first_safe(setup, nine); },
            [nine, game](const PursuitPosition& position, PolicyMemory&) {
                const auto moves = legal_moves(game, position, PursuitSide::defender);
                for (const Cell& cell : nine)
                    if (is_safe(position, cell) && std::ranges::count(moves, cell, &PieceMove::to) > 0)
                        return std::optional(cell);
                return loose_king(position, moves);
            }};
}

/// 2.5.2: the bishop goes round four cells of the edge, and steps aside for a turn if both ways are barred.
DefencePolicy bishops_escape(const Pursuit& game) {
    const Cells four = cells("d1 a4 e8 h5");
    return {[four](const PursuitPosition& setup) { return first_safe(setup, four); },
            [four, game](const PursuitPosition& position, PolicyMemory& home) -> std::optional<Cell> {
                const auto moves = legal_moves(game, position, PursuitSide::defender);
                if (const auto prey = loose_king(position, moves)) return prey;
                if (position.attackers.size() < 2) {  // The theorem's work is done, and any safe move will do.
                    const auto safe =
                        std::ranges::find_if(moves, [&](const PieceMove& move) { return is_safe(position, move.to); });
                    return safe == moves.end() ? std::nullopt : std::optional(safe->to);
                }
                if (home != 0) return four[std::exchange(home, 0) - 1];
                const auto here = static_cast<std::size_t>(std::ranges::find(four, position.defender) - four.begin());
                for (const Cell& to : {four[here ^ 1], four[3 - here]})
                    if (is_safe(position, to) && std::ranges::count(moves, to, &PieceMove::to) > 0) return to;
                home = static_cast<PolicyMemory>(here + 1);
                const Cell& far = four[3 - here];
                return shift(four[here], (column(far) - column(four[here])) / 4, (row(far) - row(four[here])) / 4).to;
            }};
}

bool report(const char* claim, const PursuitVerdict& verdict) {
    std::cout << claim << ": ";
    if (verdict) {
        if (verdict.moves > 0)
            std::cout << "holds, in at most " << verdict.moves << (verdict.moves == 1 ? " move\n" : " moves\n");
        else
            std::cout << "holds, with a safe set of " << verdict.positions << " positions\n";
        return true;
    }
    std::cout << "refuted: " << verdict.fault << "\n   ";
    for (const Cell& cell : verdict.start.attackers) std::cout << ' ' << cell_name(board.shape(), cell);
    std::cout << " against " << cell_name(board.shape(), verdict.start.defender) << ':';
    for (const PieceMove& move : verdict.line) std::cout << ' ' << move_name(board.shape(), move);
    std::cout << '\n';
    return false;
}

bool attack(const char* claim, const ChessPiece& attacker, const ChessPiece& defender, const char* setup,
            Choice (*move)(const PursuitPosition&, PolicyMemory&)) {
    return report(claim, verify(pursuit(board, attacker, defender), AttackPolicy{cells(setup), move}).value());
}

/// With everything attacked, the policy is never asked.
Choice resign(const PursuitPosition& /*position*/, PolicyMemory& /*memory*/) { return std::nullopt; }

}  // namespace

/// It fails if a finding differs from what the manual says.
int main() {
    bool as_known = true;
    as_known &= attack("3     5 queens attack everything", queen, queen, "a2 c4 d5 e6 g8", resign);
    as_known &=
        attack("4     12 knights attack everything", knight, queen, "b3 c3 c4 c6 c7 d6 e3 f2 f3 f5 f6 g6", resign);
    as_known &= attack("5.2   8 rooks attack everything", rook, queen, "a1 b1 c1 d1 e1 f1 g1 h1", resign);
    as_known &= attack("6     8 bishops attack everything", bishop, queen, "d1 d2 d3 d4 d5 d6 d7 d8", resign);
    as_known &= attack("2.1.1 4 kings capture a king", king, king, "b1 c1 f1 g1", march_up);
    as_known &= attack("2.2.1 8 kings capture a queen", king, queen, "a1 a2 a3 a4 a5 a6 a7 a8", march_right);
    as_known &= attack("2.3.1 4 kings capture a knight", king, knight, "b1 c1 f1 g1", march_up);
    as_known &= !attack("2.4.1 7 kings capture a rook", king, rook, "a8 b7 c6 d5 e4 f3 g2", march_diagonally);
    as_known &=
        attack("2.4.1 the same, marching towards the rook", king, rook, "a8 b7 c6 d5 e4 f3 g2", march_towards_rook);
    as_known &= attack("2.5.1 6 kings capture a bishop", king, bishop, "a2 a3 a4 a5 a6 a7", march_right);
    as_known &= attack("3.1   1 queen captures a king", queen, king, "b1", imitate);
    as_known &= !attack("5.1.1 2 rooks capture a king", rook, king, "g1 h1", cut_off);
    as_known &= attack("5.4.1 7 rooks capture a rook", rook, rook, "a1 b1 c1 d1 e1 f1 g1", fan_out);
    as_known &= attack("5.5.1 4 rooks capture a bishop", rook, bishop, "e1 f1 g1 h1", climb);
    const Pursuit three_kings = pursuit(board, king, rook).of_size(3);
    as_known &= report("2.4.2 a rook escapes 3 kings", verify(three_kings, rooks_escape(three_kings)).value());
    const Pursuit two_kings = pursuit(board, king, bishop).of_size(2);
    as_known &= report("2.5.2 a bishop escapes 2 kings", verify(two_kings, bishops_escape(two_kings)).value());
    return as_known ? 0 : 1;
}
