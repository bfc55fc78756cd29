#include <iostream>
#include <tabia/engine/whole_file.hpp>
#include <tabia/io/text.hpp>
#include <tabia/piece/parse.hpp>
#include <tabia/quantum.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace for_quantum {

using quantum::Game;
using quantum::Standing;

std::vector<Word> game_words() {
    return {{"--game", "FILE", "A variant, or a saved game"},
            {"--position", "TEXT", "Start from here, such as '4u3/8/8/8/8/2O1U3 w 5'"},
            {"--king-unit", "", "The unit steps diagonally even between two pieces, as a king does: the default"},
            {"--blocked-unit", "", "The unit's diagonal step needs a free path, like any other move"},
            {"--time-rule", "", "x is sideways on a player's odd moves, and up and down on the even ones"}};
}

Game game_of(const Request& request) {
    const Game saved = request.has("--game") ? quantum::read_game(request.file(request.text("--game"))) : Game();
    quantum::Variant variant = saved.rules().variant();
    if (request.has("--time-rule")) variant.time_rule = true;
    if (request.has("--king-unit")) request.refuse({"--blocked-unit"}, "--king-unit");
    for (quantum::PieceKind& piece : variant.pieces)
        if (piece.is_unit && (request.has("--king-unit") || request.has("--blocked-unit")))
            piece.leaps = request.has("--king-unit");
    if (request.has("--move-limit")) variant.move_limit = request.number("--move-limit");
    if (request.has("--position")) variant.setup = request.text("--position");
    Game game{quantum::Rules(std::move(variant))};
    if (!request.has("--position"))
        for (const quantum::Move move : saved.played()) game.play(move);
    return game;
}

/// Pieces are labels, since K and P here are no king and no pawn.
Figure figure_of(const Game& game) {
    const Shape& shape = game.rules().shape();
    Figure figure{Grid(shape)};
    detail::for_each_cell(shape, [&](const Cell& cell) {
        if (const char letter = game.position()[detail::index_of(shape, cell)]; letter != 0)
            figure.labels[cell] = letter;
    });
    return figure;
}

Answer perft(const Request& request) {
    const Game game = game_of(request);
    return Answer(quantum::perft(game.rules(), game.position(), request.number("PLIES"), request.control()));
}

Answer diagram(const Request& request) {
    const std::string word = request.text("PIECE");
    const Game game = game_of(request);
    const Grid board = request.has("BOARD") ? parse_grid(request.board_word()) : Grid(game.rules().shape());
    Cell start = Cell::zero(board.shape().dimensions());
    for (int axis = 0; axis < start.dimensions(); ++axis) start[axis] = board.shape()[axis] / 2;
    if (request.has("--from")) start = parse_cell(board.shape(), request.text("--from"));

    Cells targets;
    const bool is_letter = word.size() == 1;
    if (is_letter) {
        if (request.has("BOARD")) detail::fail("a piece of the game moves on the game's board, so it takes no BOARD");
        targets = game.rules().lone_moves(word[0], start, request.has("--move") ? request.number("--move", 1) : 3);
    } else {
        for (const char* option : {"--game", "--position", "--king-unit", "--blocked-unit", "--time-rule", "--move"})
            if (request.has(option)) detail::fail(option, " goes with the letter of a piece of the game");
        [[maybe_unused]] const detail::Layers refuses_a_huge_board(board.shape());
        const bool is_bare_equation = word.find_first_of("=<>") < word.find(':');
        const AnyPiece piece = is_bare_equation ? AnyPiece(equation(word)) : parse_piece(word);
        for (const Move& move : detail::moves_of(piece, board.shape()))
            detail::follow(board, start, move, [&](const Cell& cell) {
                targets.push_back(cell);
                return true;
            });
        targets = CellList(targets).on(board.shape());
    }
    Answer answer;
    answer.json = {{"from", to_json(start)}, {"cells", to_json(targets)}};
    answer.summary =
        detail::text(targets.size(), targets.size() == 1 ? " move from " : " moves from ",
                     cell_name(board.shape(), start), targets.empty() ? "" : ": ", names_of(board.shape(), targets));
    answer.figure = [=] {
        Figure figure(board);
        figure.labels[start] = is_letter ? word : "O";
        figure.marks = targets;
        return figure;
    };
    return answer;
}

/// A game at the terminal.
class Session {
public:
    explicit Session(const Request& request)
        : request_(request),
          talk_(request.format == "text" && !request.has("--output") ? *request.out : std::cerr),
          game_(game_of(request)),
          side_(request.keyword("--side", "white")),
          depth_(request.has("--depth")      ? request.number("--depth", 1, deepest_search)
                 : request.limits.time_limit ? deepest_search
                                             : 5) {
        if (side_ != "white" && side_ != "black" && side_ != "both" && side_ != "none")
            detail::fail("--side is one of white, black, both, none, not ", detail::in_quotes(side_));
    }

    /// Until the user leaves, or in self-play until the game ends.
    const Game& play() {
        if (side_ != "none") talk_ << help;
        for (bool changed = true;;) {
            for (; game_.standing() == Standing::in_play && !is_users_turn(); changed = true) {
                talk_ << game_.position().move_number() << ". " << mover() << " plays ";
                game_.play(suggestion());
            }
            if (side_ == "none") return game_;
            if (changed) show_position();
            talk_.flush();
            std::string line;
            if (!std::getline(std::cin, line, '\n') || detail::lower_case(detail::trimmed(line)) == "quit")
                return game_;
            try {
                changed = obey(detail::trimmed(line));
            } catch (const Error& error) {
                talk_ << error.what() << '\n';
                changed = false;
            }
        }
    }

private:
    static constexpr const char* help =
        "Type a move such as b2c3, or: hint, undo, pieces, board, save FILE, load FILE, help, quit.\n";

    std::string mover() const { return game_.position().to_move() == quantum::Side::white ? "White" : "Black"; }
    bool is_users_turn() const { return side_ == "both" || side_ == detail::lower_case(mover()); }

    void show_position() const {
        write_text(talk_, figure_of(game_), request_.in_colour ? TextStyle::terminal : TextStyle::plain);
        if (game_.standing() != Standing::in_play) {
            talk_ << name(game_.standing()) << '\n' << std::flush;
            return;
        }
        const int number = game_.position().move_number();
        talk_ << number << ". " << mover() << " to move";
        if (game_.rules().variant().time_rule) talk_ << (number % 2 == 1 ? ", x sideways" : ", x up and down");
        int from = -1;
        for (const quantum::Move move : game_.moves()) {
            if (std::exchange(from, move.from) != move.from) talk_ << "\n  " << game_.position()[move.from] << ':';
            talk_ << ' ' << game_.rules().text(move);
        }
        talk_ << '\n' << std::flush;
    }

    /// Searches, and says what it found.
    quantum::Move suggestion() const {
        Control control = request_.control();
        control.progress = {};
        control.seed += game_.played().size();
        auto found = best_move(game_, depth_, control);
        if (found.status() == Status::stopped) found = best_move(game_, 1, {.seed = control.seed});  // It must move.
        const auto& choice = found.value();
        talk_ << game_.rules().text(choice.move);
        if (const auto end = choice.forced_end; end && *end > 1)
            talk_ << " (a forced " << (*end % 2 == 1 ? "win" : "loss") << " within " << *end << " plies)";
        talk_ << '\n' << std::flush;
        return choice.move;
    }

    /// Whether the position should be shown again.
    bool obey(std::string_view line) {
        const std::string order = detail::lower_case(line.substr(0, line.find_first_of(detail::blanks)));
        const std::string path(detail::trimmed(line.substr(order.size())));
        if ((order == "save" || order == "load") && path.empty()) detail::fail(order, " needs the name of a file");
        if (order == "undo") {
            Game earlier = game_;
            do earlier.undo();
            while (side_ != "both" && (earlier.position().to_move() == quantum::Side::white) != (side_ == "white"));
            game_ = std::move(earlier);
        } else if (order == "load") {
            game_ = quantum::read_game(Request().file(path));
        } else if (order == "save") {
            detail::write_whole_file(path, game_text(game_));
            talk_ << "saved in " << path << '\n';
        } else if (order == "hint") {
            suggestion();
        } else if (order == "pieces") {
            for (const auto& piece : game_.rules().variant().pieces)
                talk_ << piece.letter << ": " << piece.equation.text() << (piece.is_unit ? ", the unit" : "")
                      << (piece.to_border ? ", and to the border\n" : "\n");
        } else if (order == "help") {
            talk_ << help;
        } else if (!order.empty() && order != "board") {
            game_.play(line);
            return true;
        }
        return order == "undo" || order == "load" || order == "board";
    }

    const Request& request_;
    std::ostream& talk_;
    Game game_;
    std::string side_;
    int depth_;
};

Answer play(const Request& request) {
    const Game game = Session(request).play();
    Answer answer;
    answer.summary = name(game.standing());
    answer.json = {
        {"standing", answer.summary}, {"position", game.rules().text(game.position())}, {"game", game_text(game)}};
    answer.figure = [game] { return figure_of(game); };
    return answer;
}

Check check_game(const Request& /*request*/, const Json& answer) {
    if (!answer.value("game", Json()).is_string()) return {{"the answer holds no game"}};
    try {
        const Game game = quantum::read_game(answer["game"].get<std::string>());
        if (answer.value("standing", Json()) != name(game.standing()) ||
            answer.value("position", Json()) != game.rules().text(game.position()))
            return {
                detail::faulty("the moves lead to ", game.rules().text(game.position()), ", ", name(game.standing()))};
    } catch (const InvalidInput& error) {
        return {{error.what()}};
    }
    return {{}, "every move is legal, and the game stands as stated", {"game", "standing", "position"}};
}

const Registered moves_command{
    {.name = "quantum moves",
     .summary = "Engel's Quantum Chess: a diagram of a piece's moves",
     .words =
         std::vector<Word>{{"PIECE", "", "An equation such as y=x^2+1, any other piece, or a letter of the game"},
                           {"BOARD", "", "Default: the game's"},
                           {"--from", "CELL", "Default: the middle"},
                           {"--move", "N", "For a piece of the game, the number of the player's move. Default: 3"}} +
         game_words(),
     .examples = {"P --from c3", "'x^2+y^2=25' 11", "C --time-rule --move 2"},
     .run = diagram,
     .draws = true}};

const Registered perft_command{{.name = "quantum perft",
                                .summary = "Engel's Quantum Chess: how many sequences of moves there are",
                                .words = std::vector<Word>{{"PLIES", "", "Their length"}} + game_words(),
                                .examples = {"4", "n --n 1..5 --time-rule"},
                                .run = perft}};

const Registered play_command{
    {.name = "quantum play",
     .summary = "Engel's Quantum Chess: play it in the terminal",
     .words = game_words() +
              std::vector<Word>{
                  {"--side", "WHICH", "Yours: white (the default), black, both, or none for self-play"},
                  {"--depth", "PLIES", "How far the opponent looks: 5, or as far as --time-limit allows a move"},
                  {"--move-limit", "N", "A draw after so many moves each"}},
     .examples = {"", "--side black --time-limit 2", "--side none --depth 3 --time-rule", "--game variant.txt"},
     .run = play,
     .check = check_game,
     .draws = true,
     .is_interactive = true}};

}  // namespace for_quantum
}  // namespace tabia::cli
