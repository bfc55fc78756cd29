#include <tabia/quantum.hpp>

#include "support/laws.hpp"
#include "support/scratch.hpp"

using namespace tabia;
using quantum::Game;
using quantum::Rules;
using quantum::Standing;

namespace {

Rules rules_from(const std::string& setup, bool time_rule = false, bool king_unit = true) {
    quantum::Variant variant = quantum::standard_variant();
    if (!setup.empty()) variant.setup = setup;
    variant.time_rule = time_rule;
    variant.pieces[0].leaps &= king_unit;
    return Rules(variant);
}

std::string lone_targets(const Rules& rules, char letter, int move_number = 2) {
    std::set<std::string> names;
    for (const Cell& cell : rules.lone_moves(letter, parse_cell(rules.shape(), "c3"), move_number))
        names.insert(cell_name(rules.shape(), cell));
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : " ") + name;
    return list;
}

/// The rules of the six pieces once more, square by square, on a board of 6 by 8.
bool is_legal_by_the_book(const quantum::Position& position, int from, int to, const quantum::Variant& variant) {
    const bool time_rule = variant.time_rule;
    const auto is_own = [&](int square) {
        return position[square] != 0 &&
               detail::is_lower(position[square]) == (position.to_move() == quantum::Side::black);
    };
    if (!is_own(from) || is_own(to)) return false;
    const char piece = detail::lower_case(position[from]);
    const int files = std::abs(to % 8 - from % 8);
    const int ranks = std::abs(to / 8 - from / 8);
    if (piece == 'u' && variant.pieces[0].leaps) return std::max(files, ranks) == 1;
    const auto obeys = [&](int x, int y, bool ends_on_border) {
        if (piece == 'u') return std::max(x, y) == 1;
        if (piece == 'o') return x * y == 0 || x * x + y * y == 25;
        if (piece == 'c') return x > 0 && y == 1;
        if (piece == 'l') return y == x - 1;
        return y == (piece == 'p' ? x * x : x * x * x) + 1 || (x == (piece == 'p' ? 3 : 2) && y > 0 && ends_on_border);
    };
    const bool odd = position.move_number() % 2 == 1;
    const bool may_turn = time_rule ? !odd : piece != 'c' || position.move_number() > 1;
    const bool obeys_sideways = (!time_rule || odd) && obeys(files, ranks, to / 8 % 5 == 0);
    const bool obeys_turned = may_turn && obeys(ranks, files, to % 8 % 7 == 0);
    if (!obeys_sideways && !obeys_turned) return false;
    const auto is_free_by = [&](int corner) {
        for (int at = from; at != to;) {
            if (at == corner) corner = to;
            at += (corner > at ? 1 : -1) * (corner / 8 == at / 8 ? 1 : 8);
            if (at != to && position[at] != 0) return false;
        }
        return true;
    };
    return is_free_by(from / 8 * 8 + to % 8) || is_free_by(to / 8 * 8 + from % 8);
}

}  // namespace

TEST_CASE("a lone piece on c3") {
    const Rules rules;
    CHECK_EQ(lone_targets(rules, 'U'), "b2 b3 b4 c2 c4 d2 d3 d4");
    CHECK_EQ(lone_targets(rules, 'O'), "a3 b3 c1 c2 c4 c5 c6 d3 e3 f3 g3 g6 h3");
    CHECK_EQ(lone_targets(rules, 'C'), "a2 a4 b1 b2 b4 b5 b6 d1 d2 d4 d5 d6 e2 e4 f2 f4 g2 g4 h2 h4");
    CHECK_EQ(lone_targets(rules, 'L'), "a2 a4 a6 b1 b3 b5 c2 c4 d1 d3 d5 e2 e4 e6 f1 f5 g6");
    CHECK_EQ(lone_targets(rules, 'P'), "a2 a4 a6 b1 b3 b5 c2 c4 d1 d3 d5 e2 e4 f1 f6 h1 h5 h6");
    CHECK_EQ(lone_targets(rules, 'K'), "a1 a2 a4 a5 a6 b1 b3 b5 c2 c4 d1 d3 d5 e1 e2 e4 e6 h1 h5");
    CHECK_EQ(lone_targets(rules, 'C', 1), "a2 a4 b2 b4 d2 d4 e2 e4 f2 f4 g2 g4 h2 h4");
    CHECK_EQ(lone_targets(rules_from("", true), 'C', 2), "b1 b2 b4 b5 b6 d1 d2 d4 d5 d6");
}

TEST_CASE("perft") {
    const std::array<std::array<int, 5>, 2> counts{
        {{1, 48, 2304, 123'619, 6'218'404}, {1, 46, 2116, 61'423, 1'726'015}}};
    for (const bool time_rule : {false, true}) {
        const Rules rules = rules_from("", time_rule);
        for (unsigned plies = 0; plies <= 4; ++plies)
            CHECK_EQ(perft(rules, rules.start(), plies, {.threads = 1 + plies % 2}).value(),
                     counts[time_rule ? 1 : 0][plies]);
        CHECK_EQ(perft(rules, rules.start(), 20, {.time_limit = Seconds(0.01)}).status(), Status::stopped);
    }
}

TEST_CASE("only a unit that leaps steps diagonally between two pieces") {
    for (const bool king_unit : {false, true}) {
        const Rules rules = rules_from("u2/2c/1cU", false, king_unit);
        CHECK_EQ(rules.count_moves(rules.start()), king_unit ? 3 : 2);
    }
    // A C leaves d2 or f2 in 14 ways, Black replies in 48, and the unit steps there.
    const Rules rules = rules_from("", false, false);
    CHECK_EQ(perft(rules, rules.start(), 3).value(), 123'619 - 14 * 48);
}

TEST_CASE("the moves of random games are those of the book, and read back") {
    detail::Random random(9);
    for (int trial = 0; trial < 40; ++trial) {
        Game game(rules_from("", trial % 2 == 1, trial % 4 < 2));
        while (game.standing() == Standing::in_play) {
            std::vector<quantum::Move> expected;
            for (std::uint8_t from = 0; from < 48; ++from)
                for (std::uint8_t to = 0; to < 48; ++to)
                    if (is_legal_by_the_book(game.position(), from, to, game.rules().variant()))
                        expected.push_back({from, to});
            REQUIRE(game.moves() == expected);
            game.play(expected[random.below(expected.size())]);
            CHECK(game.rules().parse_position(game.rules().text(game.position())) == game.position());
        }
        CHECK(quantum::read_game(game_text(game)).position() == game.position());
    }
}

TEST_CASE("the opening rule prevents the only captures on the first move") {
    const auto captures = [](const Rules& rules) {
        std::string list;
        for (const quantum::Move move : rules.moves(rules.start()))
            if (rules.start()[move.to] != 0) list += rules.text(move) + ' ';
        return list;
    };
    CHECK_EQ(captures(Rules()), "");
    CHECK_EQ(captures(rules_from("kploulpk/1cccccc1/8/8/1CCCCCC1/KPLOULPK w 2")), "b2a6 g2h6 ");
}

TEST_CASE("how games end") {
    Game won(rules_from("u7/8/8/8/8/O6U"));
    won.play("A1xa6");
    CHECK_EQ(won.standing(), Standing::white_won);
    CHECK_REFUSED(won.play("h1h2"), "over");
    won.undo();
    CHECK(won.position() == won.rules().start());
    CHECK_REFUSED(won.undo(), "no move");
    CHECK_REFUSED(won.play("a1b2"), "'a1b2' is not a legal move");

    // The first position never recurs, because the opening rule held in it.
    Game shuffled(rules_from("u7/8/8/8/8/7U"));
    for (std::size_t ply = 0; shuffled.standing() == Standing::in_play; ++ply)
        shuffled.play(std::array{"h1h2", "a6a5", "h2h1", "a5a6"}[ply % 4]);
    CHECK_EQ(shuffled.standing(), Standing::repetition);
    CHECK_EQ(shuffled.played().size(), 10);
    CHECK_EQ(quantum::read_game("quantum-chess 1\nmove-limit 1\nmoves b2a3 b5a4").standing(), Standing::move_limit);
    CHECK_EQ(quantum::read_game("quantum-chess 1\npiece U unit: x=9\nsetup u1U").standing(), Standing::no_move);
}

TEST_CASE("a board of 128 squares") {
    Game game(rules_from("15u/16/16/16/16/16/16/U14O"));
    CHECK_EQ(game.moves().size(), 3 + 14 + 7 + 2);
    game.play("p1p8");
    CHECK_EQ(game.standing(), Standing::white_won);
    CHECK_REFUSED(rules_from("u127/U127"), "more than 128");
}

TEST_CASE("games as text") {
    const std::string saved = testing::contents_of(TABIA_FIXTURES "/quantum-game-1.txt");
    const Game game = quantum::read_game(saved);
    CHECK_EQ(game.rules().text(game.position()), "hpup1/1Hh2/5/5/1PUPH b 2");
    const std::string migrated = testing::contents_of(TABIA_FIXTURES "/quantum-game-2.txt");
    CHECK_EQ(game_text(game), migrated);
    CHECK_EQ(game_text(quantum::read_game(migrated)), migrated);
    // Without lines for the pieces, a game has the unit of its own version, and keeps it when it is saved again.
    for (const int number : {1, 2}) {
        const Game read = quantum::read_game(game_text(quantum::read_game("quantum-chess " + std::to_string(number))));
        CHECK_EQ(perft(read.rules(), read.position(), 3).value(), number == 1 ? 122'947 : 123'619);
    }
    CHECK_EQ(quantum::read_game("\xEF\xBB\xBF# mine\r\n\r\n Quantum-Chess\u00a0 1\r\nMOVES\tB2-A3 # first\r\n")
                 .played()
                 .size(),
             1);
    CHECK_REFUSED(quantum::read_game(""), "empty");
    CHECK_REFUSED(quantum::read_game("quantum-chess 3"), "version '3'");
    const auto read = [](const std::string& lines) { return quantum::read_game("quantum-chess 1\n" + lines); };
    CHECK_REFUSED(read("piece A: y=x^"), "line 2: the equation 'y=x^', position 5");
    CHECK_REFUSED(read("piece A flies: y=x"), "'flies'");
    CHECK_REFUSED(read("piece A: y=x"), "unit");
    CHECK_REFUSED(read("piece U unit: y=x\npiece u: y=1"), "two pieces");
    CHECK_REFUSED(read("setup u2/U3"), "line 2: the position 'u2/U3': rank 2");
    CHECK_REFUSED(read("setup uz/U1"), "no piece 'z'");
    CHECK_REFUSED(read("setup uu/U1"), "each side has one");
    CHECK_REFUSED(read("\nmoves b2a3 b2a3"), "line 3: 'b2a3'");
    CHECK_REFUSED(read("time-rule\ntime-rule"), "twice");
    quantum::Variant variant = quantum::standard_variant();
    variant.pieces[1].equation = equation([](auto x) { return 2 * x; });
    CHECK_REFUSED(game_text(Game(Rules(variant))), "function");
}
