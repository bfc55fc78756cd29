#include <doctest/doctest.h>

#include <map>
#include <tabia/pursuit.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;

namespace {

std::int64_t verified_longest_mate(int side, const std::vector<AnyPiece>& pieces) {
    const Ending game = ending(square(side), pieces);
    const auto longest = maximize(game);
    CHECK_EQ(verify(game, longest.witness()).fault, "");
    return longest.value();
}

/// The legal positions with White to move, those after a capture too.
std::vector<EndingPosition> legal_positions(const Ending& game) {
    const Cells& cells = field_of(game).cells;
    std::vector<Cells> placings{{}};
    for (std::size_t man = 0; man < game.men(); ++man)
        for (const Cells& fewer : std::exchange(placings, {})) {
            for (const Cell& cell : cells)
                if (std::ranges::count(fewer, cell) == 0) placings.emplace_back(fewer).push_back(cell);
            if (man > 0) placings.emplace_back(fewer).emplace_back();
        }
    std::vector<EndingPosition> positions;
    for (const Cells& white : placings)
        for (const Cell& black : cells)
            if (std::ranges::count(white, black) == 0 && !is_in_check(field_of(game), {white, black}))
                positions.push_back({white, black});
    return positions;
}

}  // namespace

TEST_CASE("the longest mates of the elementary endings") {
    CHECK_EQ(verified_longest_mate(8, {queen}), 10);
    CHECK_EQ(verified_longest_mate(8, {rook}), 16);
    CHECK_EQ(verified_longest_mate(8, {bishop, bishop}), 19);
    CHECK_EQ(verified_longest_mate(8, {bishop, knight}), 33);
    CHECK_EQ(verified_longest_mate(6, {knight, knight}), 1);
    CHECK_EQ(verified_longest_mate(3, {rook}), 3);
    CHECK_EQ(maximize(ending(square(8), {bishop})).status(), Status::none);
}

// Only the true distances satisfy this equation everywhere.
TEST_CASE("each distance to mate is one more than the best that a move forces" * doctest::test_suite("long")) {
    testing::Random random(5);
    for (int trial = 0; trial < 16; ++trial) {
        std::vector<AnyPiece> pieces;
        for (int piece = 0; piece <= trial % 2; ++piece)
            pieces.push_back(parse_piece(testing::random_piece_name(random)));
        const Ending game = trial < 2 ? ending(square(4), pieces)
                                      : ending(testing::random_board(random, trial % 2 == 0 ? 25 : 12), pieces);
        const MateTable table = solve(game).value();
        int wrong = 0;
        for (const EndingPosition& position : legal_positions(game)) {
            int best = 1000;
            for (const PieceMove& move : legal_moves(game, position, ChessSide::white))
                best = std::min(best, 1 + table.moves_to_mate(after(position, move), ChessSide::black).value_or(1000));
            wrong += table.moves_to_mate(position).value_or(1000) != best ? 1 : 0;
        }
        CAPTURE(trial);
        CHECK_EQ(wrong, 0);
    }
}

TEST_CASE("mate, stalemate and impossible positions") {
    const Ending game = ending(square(8), {queen});
    const MateTable table = solve(game).value();
    const auto position = [&](const char* white, const char* black) {
        return EndingPosition{parse_cells(game.shape(), white), parse_cell(game.shape(), black)};
    };
    CHECK_EQ(table.moves_to_mate(position("b6 b7", "a8"), ChessSide::black), 0);
    CHECK_FALSE(table.moves_to_mate(position("b6 c7", "a8"), ChessSide::black));
    CHECK_FALSE(table.moves_to_mate(position("h1 b7", "a8"), ChessSide::black));
    CHECK_EQ(table.moves_to_mate(position("b6 c7", "a8")), 1);
    CHECK_THROWS_AS((void)table.moves_to_mate(position("b7 c1", "a8")), InvalidInput);
    CHECK_THROWS_AS((void)table.moves_to_mate(position("h2 a1", "a8")), InvalidInput);

    MatingLine line = *table.longest();
    line.moves.pop_back();
    CHECK_MENTIONS(verify(game, line).fault, "does not end in mate");
    CHECK_MENTIONS(solve(ending(square(30), {bishop, knight}), {.memory_limit = 1 << 30}).reason(), "are needed");
}
