#include <tabia/quantum.hpp>

#include "support/laws.hpp"

using namespace tabia;

namespace {

/// Whether the side to move wins within `plies` if that is odd, or loses within them if it is even.
bool is_decided_by_minimax(const quantum::Rules& rules, const quantum::Position& position, int plies) {
    if (position.is_lost() || plies == 0) return position.is_lost() && plies % 2 == 0;
    const auto moves = rules.moves(position);
    const auto decides = [&](quantum::Move move) {
        return is_decided_by_minimax(rules, rules.after(position, move), plies - 1);
    };
    return plies % 2 == 1 ? std::ranges::any_of(moves, decides) : !moves.empty() && std::ranges::all_of(moves, decides);
}

/// Take one, two or three counters; whoever cannot has lost.
struct Counters {
    using Position = int;
    using Move = int;

    static void moves(int left, std::vector<int>& list) {
        list.clear();
        for (int taken = 1; taken <= std::min(left, 3); ++taken) list.push_back(taken);
    }
    static int after(int left, int taken) { return left - taken; }
    static bool is_lost(int left) { return left == 0; }
    static int estimate(int /*left*/) { return 0; }
    static int gain(int /*left*/, int /*taken*/) { return 0; }
    static std::uint64_t key(int left) { return static_cast<std::uint64_t>(left); }
};

}  // namespace

TEST_CASE("forced captures of the unit agree with plain minimax") {
    constexpr int depth = 5;
    detail::Random random(4);
    std::map<int, int> ends;
    for (int trial = 0; trial < 300; ++trial) {
        std::string squares = "Uu...";
        for (const int at : {4, 3, 2}) squares[at] = (at == 4 ? "oclpk" : "OCLPK")[random.below(5)];
        squares.resize(20, '.');
        random.shuffle(squares);
        quantum::Variant variant = quantum::standard_variant();
        variant.time_rule = trial % 3 == 0;
        variant.setup.clear();
        for (std::size_t at = 0, run = 0; at < squares.size(); ++at) {
            run += squares[at] == '.' ? 1 : 0;
            if (run > 0 && (squares[at] != '.' || at % 5 == 4)) variant.setup += std::to_string(std::exchange(run, 0));
            if (squares[at] != '.') variant.setup += squares[at];
            if (at % 5 == 4) variant.setup += at < 19 ? "/" : trial % 2 == 0 ? " w 3" : " b 3";
        }
        CAPTURE(variant.setup);
        const quantum::Game game{quantum::Rules(variant)};
        const quantum::Rules& rules = game.rules();
        int end = 1;
        while (end <= depth && !is_decided_by_minimax(rules, game.position(), end)) ++end;
        const auto choice = best_move(game, depth).value();
        CHECK_EQ(std::min(choice.forced_end.value_or(depth + 1), depth + 1), end);
        if (end <= depth && end % 2 == 1)
            CHECK(is_decided_by_minimax(rules, rules.after(game.position(), choice.move), end - 1));
        ++ends[end];
    }
    for (const int end : {1, 2, 3, 4, 5, 6}) CHECK_GT(ends[end], 0);
}

TEST_CASE("the opponent beats random play") {
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        detail::Random random(seed);
        quantum::Game game;
        const auto side = static_cast<quantum::Side>(seed % 2);
        for (auto moves = game.moves(); !moves.empty(); moves = game.moves())
            game.play(game.position().to_move() == side ? best_move(game, 2, {.seed = seed}).value().move
                                                        : moves[random.below(moves.size())]);
        wins += game.position().is_lost() && game.position().to_move() != side ? 1 : 0;
    }
    CHECK_GE(wins, 98);
}

TEST_CASE("the opponent knows the draws") {
    const std::string ending = "quantum-chess 1\nsetup u7/8/8/8/8/1OO4U b 2\n";
    CHECK(best_move(quantum::read_game(ending), 6).value().score < 0);
    CHECK_EQ(best_move(quantum::read_game(ending + "move-limit 3"), 6).value().score, 0);
    quantum::Game game = quantum::read_game(ending + "moves a6a5 h1h2 a5a6 h2h1 a6a5 h1g1 a5a4 g1h1");
    const auto saving = best_move(game, 3).value();
    CHECK_EQ(game.rules().text(saving.move), "a4a5");
    CHECK_EQ(saving.score, 0);
    game.play(saving.move);
    CHECK_EQ(game.standing(), quantum::Standing::repetition);
    CHECK_EQ(best_move(game, 3).status(), Status::none);
}

TEST_CASE("the search plays other games, and obeys its limits") {
    for (int left = 1; left <= 40; ++left) {
        const auto choice = best_move(Counters{}, left, 30).value();
        CHECK_EQ(choice.forced_end, left / 4 * 2 + (left % 4 == 0 ? 0 : 1));
        if (left % 4 != 0) CHECK_EQ(choice.move, left % 4);
    }
    const quantum::Game game;
    CHECK_EQ(best_move(game, 9, {.time_limit = Seconds(0)}).status(), Status::stopped);
    CHECK_LT(best_move(game, deepest_search, {.time_limit = Seconds(0.5), .memory_limit = 1 << 16}).value().depth, 20);
    CHECK_REFUSED(best_move(game, 0), "from 1");
}
