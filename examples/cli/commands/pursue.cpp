#include <iomanip>
#include <tabia/backend/json.hpp>
#include <tabia/piece/parse.hpp>
#include <tabia/pursuit.hpp>

#include "games.hpp"

namespace tabia::cli {
namespace for_pursue {

Pursuit moving_as_asked(const Pursuit& game, const Request& request) {
    return request.has("--complement") ? game.complemented() : game;
}

/// A game as the words describe it, and how to draw it.
struct Question {
    explicit Question(const Request& request)
        : board(request.board()),
          names(piece_names(request.text("ATTACKER"))),
          game(moving_as_asked(game_of(request), request)) {
        for (std::size_t member = 0; member < names.size(); ++member)
            if (member == 0 || game.team()[member] == std::ssize(letters)) letters.push_back(letters_of(names)[member]);
        defender = detail::lower_case(request.letter("DEFENDER"));
        if (request.has("--pieces")) game = game.of_size(request.number("--pieces", 1, Pursuit::most_attackers));
        if (request.has("--setup")) game = game.from(request.cells("--setup", game.shape()));
    }

    Pursuit game_of(const Request& request) const {
        std::vector<AnyPiece> team;
        for (const std::string& name : names) team.push_back(request.piece_named(name));
        return team.size() == 1 ? pursuit(board, team[0], request.piece("DEFENDER"))
                                : pursuit(board, team, request.piece("DEFENDER"));
    }

    Figure figure(const PursuitPosition& position) const {
        Figure figure(board);
        if (position.defender != Cell{}) figure.pieces[position.defender] = defender;
        for (std::size_t index = 0; index < position.attackers.size(); ++index)
            figure.pieces[position.attackers[index]] = letters[position.kinds.empty() ? 0 : position.kinds[index]];
        return figure;
    }

    detail::AnyBoard board;
    std::vector<std::string> names;
    Pursuit game;
    std::vector<Figure::Letter> letters;  // By kind.
    Figure::Letter defender = 'o';
};

void show_game(const Request& request, const Question& question, PursuitPosition position,
               const std::vector<PieceMove>& line) {
    request.draw(question.figure(position));
    for (std::size_t ply = 0; ply < line.size(); ++ply) {
        position = after(position, line[ply]);
        *request.out << '\n'
                     << ply / 2 + 1 << (ply % 2 == 0 ? ". " : "... ") << move_name(question.game.shape(), line[ply])
                     << '\n';
        request.draw(question.figure(position));
    }
}

void add_capture(const Request& request, const Question& question, const Capture& capture, Answer& answer) {
    const Shape shape = question.game.shape();
    answer.json["cells"] = to_json(capture.cells);
    answer.json["moves"] = capture.moves;
    answer.summary =
        detail::text(counted(std::ssize(capture.cells), "attacker"), " on ", names_of(shape, capture.cells),
                     ": a capture within ", counted(capture.moves, "move"));
    answer.figure = [question, cells = capture.cells] { return question.figure({cells, {}, question.game.team()}); };
    if (request.has("--show")) {
        const auto replay = verify(question.game, capture.policy, request.control());
        if (!replay.is_solved()) {
            answer.summary += "\nthe game cannot be shown: " + replay.reason();
        } else {
            answer.json["defender"] = to_json(replay.value().start.defender);
            answer.json["line"] = line_json(shape, replay.value().line);
            answer.figure = [question, verdict = replay.value()] {
                Figure figure = question.figure(verdict.start);
                trace_line(figure, verdict.line);
                return figure;
            };
            if (request.format == "text") answer.figure = {};
            answer.details = [&request, question, verdict = replay.value()](std::ostream&) {
                show_game(request, question, verdict.start, verdict.line);
            };
        }
    }
    if (request.format != "json") return;
    Control control = request.control();
    if (!request.has("--strategy"))
        control.memory_limit = std::min<std::uint64_t>(1 << 24, control.memory_limit.value_or(1 << 24));
    if (const auto strategy = strategy_of(question.game, capture.policy, control); strategy.is_solved())
        answer.json["strategy"] = tabia::to_json(question.game, strategy.value());
    else
        answer.json["strategy_left_out"] =
            request.has("--strategy") ? strategy.reason() : "it is large: ask with --strategy";
}

Answer solve_game(const Request& request, const Question& question) {
    if (!question.game.team().empty()) {
        const auto result = find(question.game, request.control());
        Answer answer(result);
        if (result.is_solved()) add_capture(request, question, result.value(), answer);
        return answer;
    }
    const auto fewest = minimize(question.game, request.control());
    Answer answer(fewest);
    if (fewest.bounds().best) add_capture(request, question, *fewest.bounds().best, answer);
    return answer;
}

Answer solve_position(const Request& request, const Question& question) {
    const Pursuit& game = question.game;
    if (game.setup().empty()) detail::fail("--at needs the attackers' cells too, with --setup");
    const PursuitPosition position{game.setup(), request.cell("--at", game.shape()), game.team()};
    const std::string turn = request.keyword("--turn", "attackers");
    if (turn != "attackers" && turn != "defender")
        detail::fail("--turn is attackers or defender, not ", detail::in_quotes(turn));
    const PursuitSide side = turn == "attackers" ? PursuitSide::attackers : PursuitSide::defender;
    legal_moves(game, position, side);  // Refuses an impossible position before the table is built.
    const auto table = solve(game, request.control());
    Answer answer(table);
    if (!table.is_solved()) return answer;
    const auto best = table.value().best_move(position, side);
    const auto moves = side == PursuitSide::attackers ? table.value().moves_to_capture(position)
                       : best                         ? table.value().moves_to_capture(after(position, *best))
                                                      : 1;
    if (moves) {
        answer.json["moves"] = *moves;
        answer.summary = "a capture within " + counted(*moves, "move") + "\n";
    } else {
        answer.status = Status::none;
        answer.json["reason"] = "the defender escapes";
    }
    if (best) answer.json["best"] = move_name(game.shape(), *best);
    answer.summary += best ? "best move: " + move_name(game.shape(), *best) : "the side to move has no move";
    answer.figure = [question, position] { return question.figure(position); };
    return answer;
}

/// The user's move, or nothing if he quits.
std::optional<PieceMove> ask_move(const Request& request, const Question& question, const PursuitTable& table,
                                  const PursuitPosition& position, PursuitSide side) {
    const Shape& shape = question.game.shape();
    request.draw(question.figure(position));
    PieceMove move;
    const bool answered = ask(request, "your move (d4-e5, hint or quit)", [&](const std::string& line) {
        if (line == "hint") {
            *request.out << move_name(shape, *table.best_move(position, side)) << '\n';
            return false;
        }
        const bool is_short = side == PursuitSide::defender && line.find_first_of("- ") == std::string::npos;
        move = is_short ? PieceMove{position.defender, parse_cell(shape, line)} : parse_move(shape, line);
        if (std::ranges::count(legal_moves(question.game, position, side), move) == 0)
            detail::fail(move_name(shape, move), " is not a legal move");
        return true;
    });
    return answered ? std::optional(move) : std::nullopt;
}

Answer play(const Request& request, Question question) {
    require_terminal_play(request);
    const std::string role = request.keyword("--play");
    if (role != "attackers" && role != "defender")
        detail::fail("--play is attackers or defender, not ", detail::in_quotes(role));
    const PursuitSide user = role == "attackers" ? PursuitSide::attackers : PursuitSide::defender;
    Pursuit& game = question.game;
    if (game.team().empty()) {
        const auto fewest = minimize(game, request.control());
        if (!fewest.is_solved()) return Answer(fewest);
        game = game.from(fewest.witness().cells);
    }
    const auto solved = solve(game, request.control());
    if (!solved.is_solved()) return Answer(solved);
    const PursuitTable& table = solved.value();
    if (game.setup().empty() && !table.capture()) detail::fail("no set-up of this team wins: choose one with --setup");
    PursuitPosition position{game.setup().empty() ? table.capture()->cells : game.setup(), {}, game.team()};
    position.defender = *table.defence().place(position);
    const auto place = [&](const std::string& word) {
        position.defender = parse_cell(game.shape(), word);
        legal_moves(game, position, user);
        return true;
    };
    if (request.has("--at")) {
        place(request.text("--at"));
    } else if (user == PursuitSide::defender) {
        request.draw(question.figure({position.attackers, {}, position.kinds}));
        if (!ask(request, "your cell", place)) return said("the game is left unfinished");
    }
    for (int moves = 1;; ++moves)
        for (const PursuitSide side : {PursuitSide::attackers, PursuitSide::defender}) {
            auto move = table.best_move(position, side);
            if (!move)
                return said(side == PursuitSide::defender ? "the defender cannot move, and has lost"
                                                          : "the attackers cannot move, and have lost");
            if (side == user)
                move = ask_move(request, question, table, position, side);
            else
                *request.out << "the solver plays " << move_name(game.shape(), *move) << '\n';
            if (!move) return said("the game is left unfinished");
            if (move->to == position.defender) return said("the defender is captured after " + counted(moves, "move"));
            position = after(position, *move);
        }
}

std::string entry_text(const Optimum<Capture>& fewest) {
    if (fewest.is_solved()) return detail::text(fewest.value(), " (", fewest.witness().moves, ")");
    if (fewest.status() == Status::none) return "none";
    return detail::text(*fewest.bounds().lower, "..",
                        fewest.bounds().upper ? std::to_string(*fewest.bounds().upper) : "");
}

constexpr std::array table_pieces{"king", "queen", "knight", "rook", "bishop"};

Answer moser_table(const Request& request) {
    request.refuse({"ATTACKER", "--pieces", "--setup", "--at", "--turn", "--show", "--play", "--strategy"}, "--table");
    const auto board = request.board("--table");
    if (field_of(pursuit(board, king, king)).size() < 2) detail::fail("a pursuit needs at least two free cells");
    const auto print = [&](const std::string& text) {
        if (request.format != "text" || request.n) return;
        *request.out << std::setw(text == "\n" ? 0 : 10) << text << std::flush;
    };
    print("against");
    for (const char* defender : table_pieces) print(defender);
    Answer answer;
    for (const std::string attacker : table_pieces) {
        print("\n");
        print(attacker + "s");
        for (const char* defender : table_pieces) {
            Control control = request.control();
            if (request.format == "text") control.progress = {};  // The bar would overwrite the row.
            const Pursuit game = pursuit(board, parse_piece(attacker), parse_piece(defender));
            const auto fewest = minimize(moving_as_asked(game, request), control);
            print(entry_text(fewest));
            Json& entry = answer.json["table"][attacker][defender] = Answer(fewest).json;
            entry["status"] = name(fewest.status());
            if (fewest.bounds().best) entry["cells"] = to_json(fewest.bounds().best->cells);
            if (fewest.is_solved()) entry["moves"] = fewest.witness().moves;
            if (fewest.status() != Status::stopped) continue;
            answer.status = Status::stopped;
            answer.json["reason"] = fewest.reason();
        }
    }
    print("\n");
    answer.summary = "The fewest attackers, and in brackets their moves to the capture.";
    return answer;
}

Answer run(const Request& request) {
    if (request.has("--table")) return moser_table(request);
    const Question question(request);
    if (request.has("--turn") && !request.has("--at")) detail::fail("--turn goes with --at");
    if (request.has("--strategy") && request.format != "json") detail::fail("--strategy goes with --json");
    if (request.has("--play")) {
        request.refuse({"--show", "--turn"}, "--play");
        return play(request, question);
    }
    if (!request.has("--at")) return solve_game(request, question);
    request.refuse({"--show", "--strategy"}, "--at");
    return solve_position(request, question);
}

Verdict check_line(const Pursuit& game, const Cells& setup, const Json& answer) {
    PursuitPosition position{setup, cells_from(Json::array({answer.value("defender", Json())}))[0], game.team()};
    for (std::size_t ply = 0; ply < answer["line"].size(); ++ply) {
        const PieceMove move = parse_move(game.shape(), answer["line"].at(ply).get<std::string>());
        const PursuitSide side = ply % 2 == 0 ? PursuitSide::attackers : PursuitSide::defender;
        if (std::ranges::count(legal_moves(game, position, side), move) == 0)
            return detail::faulty("the move ", move_name(game.shape(), move), " of the line is illegal");
        position = after(position, move);
    }
    return {};
}

Check check(const Request& request, const Json& answer) {
    if (!answer.contains("strategy")) return {};
    const Pursuit game = Question(request).game;
    const PursuitStrategy strategy = strategy_from_json(game, answer);
    const PursuitVerdict verdict = finished(verify(game, strategy, request.control()));
    Check result{
        verdict,
        "the strategy captures against every defence, in the stated number of moves",
        {"strategy", "cells", "value", "upper", "moves"},
        game.team().empty() ? "that fewer attackers fail, and that no play is quicker" : "that no play is quicker"};
    if (answer.contains("line")) {
        result.keys.insert(result.keys.end(), {"line", "defender"});
        result.unchecked += "; that the line, which is legal, is the longest game";
    }
    const Json size = strategy.setup.size();
    if (!verdict)
        result.verdict.fault +=
            detail::text(", with the defender starting on ", cell_name(game.shape(), verdict.start.defender),
                         verdict.line.empty() ? "" : ": ", line_text(game.shape(), verdict.line));
    else if (cells_from(answer.value("cells", Json())) != strategy.setup ||
             answer.value("value", answer.value("upper", size)) != size)
        result.verdict = detail::faulty("the strategy starts from ", names_of(game.shape(), strategy.setup),
                                        ", which is not the stated set-up");
    else if (answer.value("moves", Json()) != verdict.moves)
        result.verdict =
            detail::faulty("the strategy needs ", counted(verdict.moves, "move"), ", which is not the stated number");
    else if (answer.contains("line"))
        result.verdict = check_line(game, strategy.setup, answer);
    return result;
}

const Registered command{
    {.name = "pursue",
     .summary = "Moser's game: the fewest attackers that always capture one defender",
     .words =
         std::vector<Word>{{"ATTACKER", "", "A piece, or a mixed team joined by commas: king,rook"},
                           {"DEFENDER", "", "A piece"}} +
         board_words() +
         std::vector<Word>{{"--complement", "", "Each piece leaps to just those cells that it did not reach"},
                           {"--pieces", "K", "Whether so many attackers are enough"},
                           {"--setup", "CELLS", "Whether the attackers win from these cells"},
                           {"--at", "CELL", "With --setup: the defender's cell. Gives the value and the best move"},
                           {"--turn", "SIDE", "With --at: attackers (the default) or defender"},
                           {"--show", "", "Show the longest game, move by move"},
                           {"--play", "SIDE", "Play the attackers or the defender against the solver"},
                           {"--strategy", "", "With --json: include the strategy, however large"},
                           {"--table", "BOARD", "All 25 cases of king, queen, knight, rook and bishop"}},
     .examples = {"knight rook 8", "king,rook knight 6x9 --show", "bishop king 8 --setup d4,e4,d5,e5",
                  "queen king 8 --play defender", "--table 6"},
     .run = run,
     .check = check,
     .draws = true}};

}  // namespace for_pursue
}  // namespace tabia::cli
