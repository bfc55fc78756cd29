#include <doctest/doctest.h>

#include <map>
#include <tabia/pursuit.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

Cells on_chessboard(const char* names) { return parse_cells({8, 8}, names); }

/// Every position of the team and of its parts, solved a move at a time with no sets and no symmetry.
class PlainPursuit {
public:
    explicit PlainPursuit(const Pursuit& game) : field_(field_of(game)) {
        add({}, game.team(), 0);
        for (int depth = 1, found = 1; found > 0; ++depth) {
            found = 0;
            for (auto& [key, moves] : moves_to_capture)
                if (moves == 0 && wins({key.first, key.second}, depth)) {
                    moves = depth;
                    ++found;
                }
            if (depth == 1) found = 1;
        }
    }

    /// 0 for an escape.
    std::map<std::pair<detail::chase::Men, Vertex>, int> moves_to_capture;

private:
    void add(detail::chase::Men men, const std::vector<int>& team, std::size_t next) {
        if (next < team.size()) add(men, team, next + 1);
        std::ranges::sort(men);
        for (Vertex cell = 0; cell < field_.size(); ++cell) {
            if (detail::chase::holds(men, cell)) continue;
            if (next < team.size())
                add(men + detail::chase::man(team[next], cell), team, next + 1);
            else
                moves_to_capture[{men, cell}] = 0;
        }
    }

    bool wins(const detail::chase::State& state, int depth) const {
        return std::ranges::any_of(attackers_moves(field_, state), [&](const auto& move) {
            if (move.second == state.defender || depth == 1) return move.second == state.defender;
            const auto next = after_attack(state, move);
            return std::ranges::all_of(defenders_moves(field_, next), [&](Vertex to) {
                const int moves = moves_to_capture.at({after_defence(next, to).men, to});
                return moves > 0 && moves < depth;
            });
        });
    }

    const detail::chase::Field& field_;
};

void compare_with_plain_solver(const Pursuit& game, const Control& control) {
    const PlainPursuit plain(game);
    const PursuitTable table = solve(game, control).value();
    std::map<detail::chase::Men, int> longest;
    int wrong = 0;
    for (const auto& [key, moves] : plain.moves_to_capture) {
        const auto position = position_of(field_of(game), detail::chase::State{key.first, key.second});
        wrong += table.moves_to_capture(position).value_or(0) != moves ? 1 : 0;
        if (key.first.size() == game.team().size())
            longest[key.first] = std::max(longest[key.first], moves > 0 ? moves : 1000);
    }
    CHECK_EQ(wrong, 0);
    const int quickest = std::ranges::min(longest | std::views::values);
    const auto found = find(game, control);
    REQUIRE_EQ(found.is_solved(), quickest < 1000);
    CHECK_EQ(table.capture().has_value(), found.is_solved());
    CHECK_EQ(verify(game, table.defence()).value().fault.empty(), !found.is_solved());
    if (!found.is_solved()) return;
    CHECK_EQ(found.value().moves, quickest);
    CHECK_EQ(verify(game, strategy_of(game, found.value().policy).value()).value().moves, quickest);
}

}  // namespace

TEST_CASE("the solver agrees with a plain one on random boards and teams") {
    testing::Random random(7);
    for (int trial = 0; trial < 120; ++trial) {
        const int size = 1 + random.below(3);
        const auto board = testing::random_board(random, size == 3 ? 12 : 20);
        std::vector<AnyPiece> team(size, parse_piece(testing::random_piece_name(random)));
        for (AnyPiece& member : team)
            if (trial % 2 == 0 && random.below(2) == 0) member = parse_piece(testing::random_piece_name(random));
        const Pursuit game = pursuit(board, team, parse_piece(testing::random_piece_name(random)));
        CAPTURE(trial);
        if (std::ssize(field_of(game).cells) > size)
            compare_with_plain_solver(game, {.simd = trial % 3 == 0 ? Simd::scalar : Simd::automatic});
    }
}

TEST_CASE("a game on the complement") {
    // On 3x3 the knight has just the moves that the queen lacks.
    const auto depths = [](const Pursuit& game) { return PlainPursuit(game.of_size(2)).moves_to_capture; };
    CHECK(depths(pursuit(square(3), queen, rook).complemented()) ==
          depths(pursuit(square(3), knight, knight | ferz | leaper(2, 2))));
    testing::Random random(8);
    for (int trial = 0; trial < 40; ++trial) {
        const auto board = testing::random_board(random, 12);
        const AnyPiece piece = parse_piece(testing::random_piece_name(random));
        const Pursuit game = pursuit(board, {piece, king}, piece).complemented();
        const MoveGraph graph = move_graph(board, piece);
        CAPTURE(trial);
        for (Vertex from = 0; from < graph.size(); ++from)
            for (Vertex to = 0; to < graph.size(); ++to)
                CHECK_EQ(std::ranges::count(field_of(game).rays.back()[from], detail::chase::Ray{to}) > 0,
                         from != to && !graph.attacks(from, to));
        if (graph.size() > 2) compare_with_plain_solver(game, {});
    }
}

TEST_CASE("boards of one, two, four and more words") {
    for (const Grid& board : {rectangle(7, 9), rectangle(5, 13), torus(5, 13)})
        compare_with_plain_solver(pursuit(board, queen, knight).of_size(1), {});
    for (const Grid& board : {rectangle(3, 43), rectangle(2, 130)}) {
        const Pursuit game = pursuit(board, queen, wazir);
        const auto fewest = minimize(game);
        CHECK_EQ(verify(game, fewest.witness().policy).value().moves, fewest.witness().moves);
    }
    const Pursuit game = pursuit(square(9), rook, king);
    const auto fewest = minimize(game);
    CHECK_EQ(fewest.value(), 2);
    CHECK_EQ(verify(game, fewest.witness().policy).value().moves, fewest.witness().moves);
}

TEST_CASE("Moser's table, but for its longest computations") {
    const std::array pieces{king, queen, knight, rook, bishop};
    const std::array<std::array<std::pair<int, int>, 5>, 5> table{{{{{2, 10}, {}, {2, 11}, {}, {4, 6}}},
                                                                   {{{1, 9}, {4, 2}, {1, 4}, {3, 3}, {2, 3}}},
                                                                   {{{4, 4}, {}, {3, 7}, {}, {3, 26}}},
                                                                   {{{2, 5}, {}, {2, 4}, {}, {3, 4}}},
                                                                   {{{3, 8}, {8, 1}, {2, 9}, {4, 10}, {8, 1}}}}};
    for (std::size_t entry = 0; entry < 25; ++entry) {
        const auto [attackers, moves] = table[entry / 5][entry % 5];
        if (attackers == 0) continue;
        CAPTURE(entry);
        const Pursuit game = pursuit(square(8), pieces[entry / 5], pieces[entry % 5]);
        const auto fewest = minimize(game);
        CHECK_EQ(fewest.value(), attackers);
        CHECK_EQ(fewest.witness().moves, moves);
        CHECK_EQ(verify(game, fewest.witness().policy).value().moves, moves);
    }
}

TEST_CASE("the set-ups of Moser's case-by-case proofs win") {
    const auto moves = [](const ChessPiece& attacker, const ChessPiece& defender, const char* setup) {
        return find(pursuit(square(8), attacker, defender).from(on_chessboard(setup))).value().moves;
    };
    CHECK_EQ(moves(queen, knight, "d4"), 4);            // 3.3
    CHECK_EQ(moves(queen, rook, "d4 e4 d5 e5"), 2);     // 3.4.1
    CHECK_EQ(moves(queen, bishop, "d5 e5"), 3);         // 3.5.1
    CHECK_EQ(moves(knight, king, "d4 e4 d5 e5"), 4);    // 4.1.1
    CHECK_EQ(moves(knight, knight, "d4 e4 d5 e5"), 2);  // 4.3.1
    CHECK_EQ(moves(rook, king, "g1 h1"), 8);            // 5.1.1
    CHECK_EQ(moves(bishop, king, "d4 e4 d5 e5"), 4);    // 6.1.1
    CHECK_EQ(moves(bishop, knight, "d4 e4 d5 e5"), 2);  // 6.3
    CHECK_EQ(find(pursuit(square(8), bishop, king).from(on_chessboard("d4 e4"))).status(), Status::none);
}

TEST_CASE("the verifier refutes bad policies with a line of play") {
    const Pursuit game = pursuit(square(8), queen, king);
    const PursuitStrategy sound = strategy_of(game, minimize(game).witness().policy).value();
    PursuitStrategy strategy = sound;
    strategy.moves.erase(strategy.moves.begin());
    CHECK_MENTIONS(verify(game, strategy).value().fault, "no move");
    strategy = sound;
    strategy.moves.begin()->second.to = strategy.moves.begin()->second.from;
    CHECK_MENTIONS(verify(game, strategy).value().fault, "illegal");

    const auto shuffle = [](const PursuitPosition& position, PolicyMemory&) {
        const Cell& from = position.attackers[0];
        return std::optional(PieceMove{from, {0, 1 - from[1]}});
    };
    const auto endless = verify(pursuit(square(8), wazir, ferz), AttackPolicy{{{0, 0}}, shuffle}).value();
    CHECK_MENTIONS(endless.fault, "repeats");
    CHECK_GE(endless.line.size(), 4);

    const auto caught = verify(game.of_size(1), solve(game.of_size(1)).value().defence()).value();
    CHECK_MENTIONS(caught.fault, "captured");
    PursuitPosition position = caught.start;
    for (const PieceMove& move : caught.line) position = after(position, move);
    CHECK_EQ(position.attackers[0], position.defender);
}

TEST_CASE("a pursuit keeps to its limits, and to one answer on any threads") {
    const Pursuit game = pursuit(square(8), knight, queen);
    const auto cramped = minimize(game, {.memory_limit = 4 << 20});
    CHECK_EQ(cramped.status(), Status::stopped);
    CHECK_MENTIONS(cramped.reason(), "are needed");
    CHECK_EQ(cramped.bounds().lower, 5);
    REQUIRE(cramped.bounds().best);
    CHECK_EQ(verify(game, cramped.bounds().best->policy).value().moves, 1);
    CHECK_EQ(minimize(game, {.time_limit = Seconds(0.05)}).status(), Status::stopped);

    const Pursuit smaller = pursuit(square(7), knight, rook);
    CHECK_EQ(minimize(smaller, {.threads = 1}).witness().cells, minimize(smaller, {.threads = 5}).witness().cells);
    CHECK_EQ(minimize(pursuit(square(2), knight, king)).status(), Status::none);
}

TEST_CASE("a malformed pursuit is refused") {
    const Pursuit game = pursuit(square(4).with_walls({"b2"}), king, rook);
    CHECK_THROWS_AS((void)find(game), InvalidInput);
    CHECK_THROWS_AS((void)find(game.of_size(15)), InvalidInput);
    CHECK_THROWS_AS((void)minimize(game.of_size(2)), InvalidInput);
    CHECK_THROWS_AS((void)game.from({{0, 0}, {0, 0}}), InvalidInput);
    CHECK_THROWS_AS((void)game.from({{2, 1}}), InvalidInput);
    CHECK_THROWS_AS((void)solve(game.of_size(1)).value().moves_to_capture({{{0, 0}, {0, 1}}, {3, 3}}), InvalidInput);
    CHECK_THROWS_AS(pursuit(square(33), king, king), TooLarge);
    CHECK_EQ(pursuit(square(4), {king, rook, king}, knight).team(), std::vector{0, 1, 0});
}
