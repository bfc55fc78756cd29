#include <tabia/pursuit.hpp>

#include "games.hpp"

namespace tabia::cli {
namespace for_mate {

/// White's men, the king first.
std::vector<std::string> white_men(const Request& request) {
    std::vector<std::string> names = piece_names(request.text("--white"));
    if (detail::lower_case(names[0]) != "king") detail::fail("--white lists the king first, as in king,bishop,knight");
    return names;
}

Ending ending_of(const Request& request) {
    request.refuse({"--complement"}, "mate: check and mate rest on the kings' own moves, which it would take away");
    const std::vector<std::string> names = white_men(request);
    std::vector<AnyPiece> pieces;
    for (std::size_t man = 1; man < names.size(); ++man) pieces.push_back(request.piece_named(names[man]));
    return ending(request.board(), pieces);
}

EndingPosition given_position(const Request& request, const Shape& shape) {
    if (!request.has("--at")) detail::fail("tabia mate needs --at beside --black");
    return {request.cells("--at", shape), request.cell("--black", shape)};
}

void add_line(const Request& request, const Shape& shape, const MatingLine& line, Answer& answer) {
    answer.json["cells"] = to_json(line.start.white);
    answer.json["black"] = to_json(line.start.black);
    answer.json["line"] = line_json(shape, line.moves);
    answer.details = [text = line_text(shape, line.moves)](std::ostream& out) { out << text << '\n'; };
    answer.figure = [&request, start = line.start, moves = line.moves] {
        Figure figure(request.board());
        for (std::size_t man = 0; man < start.white.size(); ++man)
            figure.pieces[start.white[man]] = letters_of(white_men(request))[man];
        if (request.format != "text") trace_line(figure, moves);
        return figure.place({start.black}, 'k');
    };
}

Answer solve_position(const Request& request, const Ending& game) {
    const EndingPosition position = given_position(request, game.shape());
    legal_moves(game, position, ChessSide::white);  // Refuses an impossible position before the table is built.
    const auto table = solve(game, request.control());
    if (!table.is_solved()) return Answer(table);
    const auto line = table.value().line_from(position);
    if (!line) return Answer(Result<int>::none("White cannot force a mate from here", table.method()));
    Answer answer(table);
    answer.set_value(*table.value().moves_to_mate(position));
    answer.json["best"] = move_name(game.shape(), line->moves[0]);
    answer.summary = detail::text("mate in ", answer.json["value"], ", by ", move_name(game.shape(), line->moves[0]));
    add_line(request, game.shape(), *line, answer);
    return answer;
}

Answer run(const Request& request) {
    const Ending game = ending_of(request);
    if (request.has("--at") || request.has("--black")) return solve_position(request, game);
    const auto longest = maximize(game, request.control());
    Answer answer(longest);
    if (!longest.is_solved()) return answer;
    answer.summary = "the longest mate takes " + counted(longest.value(), "move");
    add_line(request, game.shape(), longest.witness(), answer);
    return answer;
}

Check check(const Request& request, const Json& answer) {
    if (!answer.contains("line")) return {};
    const Ending game = ending_of(request);
    MatingLine line{
        {cells_from(answer.value("cells", Json())), cells_from(Json::array({answer.value("black", Json())}))[0]}};
    for (const Json& move : answer["line"])
        line.moves.push_back(parse_move(game.shape(), move.is_string() ? move.get<std::string>() : ""));
    Check result{
        verify(game, line),
        "the line is legal, and mates in the stated number of moves",
        {"line", "cells", "black", "value", "best"},
        request.has("--at") ? "that both sides play best" : "that both sides play best, and that no mate is longer"};
    if (result.verdict && answer.value("value", Json()) != (line.moves.size() + 1) / 2)
        result.verdict =
            detail::faulty("the line has ", (line.moves.size() + 1) / 2, " moves, which is not the stated number");
    if (result.verdict && answer.contains("best") && answer["best"] != answer["line"][0])
        result.verdict = detail::faulty("the line does not start with the stated best move");
    if (request.has("--at") && line.start != given_position(request, game.shape()))
        result.verdict = detail::faulty("the line does not start from the position that was asked about");
    return result;
}

const Registered command{
    {.name = "mate",
     .summary = "The longest forced mate of a lone king, or the mate from a position",
     .words =
         board_words() + std::vector<Word>{{"--white", "PIECES", "The king and one or two pieces: king,bishop,knight"},
                                           {"--at", "CELLS", "Where they stand, in that order, with White to move"},
                                           {"--black", "CELL", "With --at: the black king"},
                                           {"--complement", "", "Refused, since the kings must move as kings"}},
     .examples = {"8 --white king,bishop,knight", "6x9 --white king,amazon",
                  "8 --white king,rook --at e1,a1 --black e8"},
     .run = run,
     .check = check,
     .draws = true}};

}  // namespace for_mate
}  // namespace tabia::cli
