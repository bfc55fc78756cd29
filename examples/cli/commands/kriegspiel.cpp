#include <tabia/backend/json.hpp>
#include <tabia/kriegspiel.hpp>

#include "../output.hpp"
#include "games.hpp"

namespace tabia::cli {
namespace for_kriegspiel {

Grid grid_in(const Request& request) {
    const auto board = grid_of(request.board());
    if (!board)
        detail::fail<Unsupported>(
            "Kriegspiel is played on a flat rectangle of squares, whose ranks, files and diagonals the referee "
            "announces");
    if (!board->is_whole()) detail::fail("Kriegspiel is played on a whole rectangle, with no walls or holes");
    return board->base();
}

Announce rule_of(const Request& request) {
    return request.choice("--announce", {Announce::check, Announce::direction});
}

Kriegspiel position_of(const Request& request) {
    const Grid board = grid_in(request);
    std::optional<CellList> black;
    if (request.has("--black")) black = parse_cells(board.shape(), request.text("--black"));
    return kriegspiel(board, request.text("--white"), black).announcing(rule_of(request));
}

Figure figure_of(const Kriegspiel& position) {
    Figure figure((Grid(position.shape())));
    for (const auto& [letter, cell] : position.white()) figure.pieces[cell] = letter;
    figure.marks = position.belief();
    return figure;
}

Answer longest_mate(const Request& request) {
    request.refuse({"--white", "--black", "--quick", "--tree", "--strategy", "--play"}, "--longest");
    std::string letters;
    for (const std::string& piece : piece_names(request.text("--longest"))) {
        letters += letters_of({piece})[0];
        if (letters.find_first_not_of("KQRBN") != std::string::npos)
            detail::fail("--longest takes king, queen, rook, bishop and knight, not ", detail::in_quotes(piece));
    }
    const auto longest = maximize(KriegspielEnding(grid_in(request), letters, rule_of(request)), request.control());
    Answer answer(longest);
    if (!longest.is_solved()) return answer;
    const Kriegspiel& position = longest.witness();
    std::string white;
    for (const auto& [letter, cell] : position.white())
        white += detail::text(white.empty() ? "" : ",", letter, cell_name(position.shape(), cell));
    const std::string black = names_of(position.shape(), position.belief());
    answer.json["white"] = white;
    answer.json["black"] = black;
    answer.summary = detail::text("the longest sure mate takes ", counted(longest.value(), "move"), ", from --white ",
                                  white, " --black ", black);
    answer.figure = [position] { return figure_of(position); };
    return answer;
}

/// The answer so far, and the strategy if there is one.
std::pair<Answer, std::optional<KriegspielStrategy>> search(const Request& request, const Kriegspiel& position) {
    if (!request.has("--quick")) {
        const auto shortest = minimize(position, request.control());
        return {Answer(shortest), shortest.bounds().best};
    }
    const auto found = find(position, request.control());
    Answer answer(found);
    if (!found.is_solved()) return {answer, std::nullopt};
    answer.set_bounds({}, found.value().moves);
    return {answer, found.value()};
}

Answer solve_position(const Request& request, const Kriegspiel& position) {
    auto [answer, strategy] = search(request, position);
    answer.figure = [position] { return figure_of(position); };
    if (!strategy) return answer;
    answer.summary =
        detail::text("a sure mate in ", request.has("--quick") ? "at most " : "", counted(strategy->moves, "move"),
                     ", starting with ", try_name(position, strategy->nodes[0].move));
    answer.json["best"] = move_name(position.shape(), strategy->nodes[0].move);
    if (request.format == "json") answer.json["strategy"] = std::move(tabia::to_json(position, *strategy)["strategy"]);
    if (request.has("--tree"))
        answer.details = [position, tree = *std::move(strategy)](std::ostream& out) {
            write_variations(out, position, tree);
        };
    return answer;
}

std::string game_text(const Shape& shape, const std::vector<KriegspielTurn>& line) {
    std::string text;
    for (const auto& [move, said, black] : line)
        text += detail::text("\n  king on ", cell_name(shape, black), ": ", move_name(shape, move), ' ', name(said));
    return text;
}

Answer judge_strategy(const Request& request, const Kriegspiel& position) {
    request.refuse({"--quick", "--play"}, "--strategy");
    const KriegspielStrategy strategy =
        strategy_from_json(position, parse_json(request.file(request.text("--strategy"))));
    const auto replay = verify(position, strategy, request.control());
    Answer answer(replay);
    if (!replay.is_solved()) return answer;
    const KriegspielVerdict& verdict = replay.value();
    answer.found_fault = !verdict;
    answer.summary =
        verdict ? "the strategy surely mates, in at most " + counted(verdict.moves, "move") + "; its longest game:"
                : "the strategy fails " + verdict.fault;
    answer.summary += game_text(position.shape(), verdict.line);
    if (verdict)
        answer.set_bounds({}, verdict.moves);
    else
        answer.json["fault"] = verdict.fault;
    for (const auto& [move, said, black] : verdict.line)
        answer.json["line"].push_back({{"black", cell_name(position.shape(), black)},
                                       {"try", move_name(position.shape(), move)},
                                       {"said", name(said)}});
    if (verdict && request.has("--tree"))
        answer.details = [position, strategy](std::ostream& out) { write_variations(out, position, strategy); };
    return answer;
}

Answer play_white(const Request& request, Kriegspiel position) {
    detail::Random random(request.limits.seed);
    Cell black = position.belief()[random.below(position.belief().size())];
    const BlackPolicy defence = evasive_king(random.word());
    std::optional<Result<KriegspielTable>> table;
    const auto hint = [&]() -> std::string {
        if (!table) table = solve(KriegspielEnding(position), request.control());
        clear_progress();
        if (!table->is_solved()) return "there is no hint: " + table->reason();
        const auto best = table->value().best_try(position);
        return best ? detail::text(try_name(position, *best), " mates in ", *table->value().moves_to_mate(position))
                    : "there is no sure mate";
    };
    for (int moves = 0;;) {
        request.draw(figure_of(position));
        PieceMove move;
        const bool answered = ask(request, "your try (Kc4, hint or quit)", [&](const std::string& line) {
            if (line == "hint")
                *request.out << hint() << '\n';
            else
                move = parse_try(position, line);
            return line != "hint";
        });
        const std::string where = "; the king was on " + cell_name(position.shape(), black);
        if (!answered) return said("the game is left unfinished" + where);
        const Ruling ruling = referee(position, black, move);
        moves += ruling.said == Announcement::no ? 0 : 1;
        if (ruling.said == Announcement::mate || ruling.said == Announcement::stalemate)
            return said(name(ruling.said) + " after " + counted(moves, "move") + where);
        if (ruling.loses_piece) return said("Black takes a piece" + where);
        *request.out << "the referee says: " << name(ruling.said) << '\n';
        position = *after(position, move, ruling.said);
        if (ruling.said != Announcement::no) black = defence(position.white(), ruling.replies);
    }
}

Answer play_black(const Request& request, Kriegspiel position) {
    const auto [answer, strategy] = search(request, position);
    if (!strategy) return answer;
    const Shape shape = position.shape();
    Cell black;
    const auto choose = [&](const Cells& choices) {
        Figure figure = figure_of(position);
        figure.marks = choices;
        if (black != Cell{}) figure.pieces[black] = 'k';
        request.draw(figure);
        return ask(request, "your square (a marked one, or quit)", [&](const std::string& line) {
            const Cell cell = parse_cell(
                shape, line.size() > 2 && line[0] == 'k' && detail::is_lower(line[1]) ? line.substr(1) : line);
            if (std::ranges::count(choices, cell) == 0) detail::fail("the king cannot go to ", cell_name(shape, cell));
            black = cell;
            return true;
        });
    };
    bool plays_on = choose(position.belief());
    for (std::size_t node = 0, moves = 0; plays_on;) {
        const PieceMove move = strategy->nodes[node].move;
        const Ruling ruling = referee(position, black, move);
        *request.out << "White tries " << try_name(position, move) << ": " << name(ruling.said) << '\n';
        moves += ruling.said == Announcement::no ? 0 : 1;
        if (ruling.said == Announcement::mate)
            return said("mate after " + counted(static_cast<std::int64_t>(moves), "move"));
        position = *after(position, move, ruling.said);
        node = strategy->nodes[node].next.at(ruling.said);
        plays_on = ruling.said == Announcement::no || choose(ruling.replies);
    }
    return said("the game is left unfinished");
}

Answer run(const Request& request) {
    if (request.has("--longest")) return longest_mate(request);
    const Kriegspiel position = position_of(request);
    if (request.has("--tree") && request.format != "text")
        detail::fail("--tree is for people, so it goes with no other format");
    if (request.has("--strategy")) return judge_strategy(request, position);
    if (!request.has("--play")) return solve_position(request, position);
    request.refuse({"--tree"}, "--play");
    const std::string side = request.keyword("--play");
    if (side != "white" && side != "black") detail::fail("--play is white or black, not ", detail::in_quotes(side));
    require_terminal_play(request);
    return side == "white" ? play_white(request, position) : play_black(request, position);
}

Check check(const Request& request, const Json& answer) {
    if (!answer.contains("strategy") && !request.has("--strategy")) return {};
    const Kriegspiel position = position_of(request);
    const Json document =
        request.has("--strategy") ? parse_json(request.file(request.text("--strategy"))) : answer["strategy"];
    const KriegspielVerdict verdict =
        finished(verify(position, strategy_from_json(position, document), request.control()));
    Check result{verdict,
                 "the strategy mates against every start and defence, in the stated number of moves",
                 {"value", "upper", "best"},
                 answer.contains("value") ? "that no strategy is quicker" : ""};
    if (!request.has("--strategy")) result.keys.emplace_back("strategy");
    if (verdict && answer.value("value", answer.value("upper", Json())) != verdict.moves)
        result.verdict =
            detail::faulty("the strategy needs ", counted(verdict.moves, "move"), ", which is not the stated number");
    if (verdict && answer.contains("best") && answer["best"] != move_name(position.shape(), verdict.line[0].move))
        result.verdict = detail::faulty("the strategy does not start with the stated best try");
    return result;
}

const Registered command{
    {.name = "kriegspiel",
     .summary = "A sure mate of a king whom White cannot see",
     .words = {{"BOARD", "", "8 or 6x9: a flat rectangle"},
               {"--white", "MEN", "The king and one or two pieces, such as Kb4,Bb3,Bc3"},
               {"--black", "CELLS", "Where the black king may be. Default: anywhere"},
               {"--announce", "RULE", "What the referee says of a check: check (the default) or direction"},
               {"--quick", "", "A restricted search, which gives an upper bound"},
               {"--tree", "", "Print the strategy as a tree of variations"},
               {"--strategy", "FILE", "Play this strategy, in JSON, against every start and defence"},
               {"--longest", "PIECES", "The longest sure mate of an ending, such as king,rook"},
               {"--play", "SIDE", "Play white against a hidden king, or black against the solver"}},
     .examples = {"8 --white Kb4,Bb3,Bc3", "5 --white Kb2,Ra1 --tree", "12 --white Kb4,Bb3,Bc3 --quick",
                  "8 --longest king,queen --announce direction", "8 --white Kb2,Ra1 --play white"},
     .run = run,
     .check = check,
     .draws = true}};

}  // namespace for_kriegspiel
}  // namespace tabia::cli
