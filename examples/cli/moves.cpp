#include "moves.hpp"

#include <tabia/io/lines.hpp>
#include <tabia/rule/objective.hpp>

namespace tabia::cli {
namespace {

Cell cell_on(const detail::Ground& ground, const Request& request, std::string_view word) {
    if (request.has_vertex_names()) return request.graph().cell(request.graph().vertex_named(word));
    return ground.cell_named(word.find(':') != word.npos ? request.evaluated(word, ":") : std::string(word));
}

/// The dash that joins two cells. A minus sign follows a colon or a dash, or is part of an expression in n.
std::size_t joining_dash(std::string_view word) {
    const auto colons = std::ranges::count(word, ':');
    for (std::size_t at = word.find('-', 1); at != word.npos; at = word.find('-', at + 1))
        if (word[at - 1] != ':' && word[at - 1] != 'n' && 2 * std::ranges::count(word.substr(0, at), ':') == colons)
            return at;
    return colons == 0 ? word.find('-', 1) : word.npos;
}

}  // namespace

std::optional<InfiniteBoard> infinite_board_of(const Request& request) {
    if (!request.has("BOARD") || request.text("BOARD").starts_with('@')) return std::nullopt;
    return parse_infinite_board(request.board_word());
}

Cells cells_on(const detail::Ground& ground, const Request& request, const std::string& option) {
    const std::string listed = request.text(option);
    Cells cells;
    for (const std::string_view word : detail::tokens(listed, ", \t\r\n"))
        cells.push_back(cell_on(ground, request, word));
    return cells;
}

std::vector<Word> move_words() {
    return {
        {"--through", "MOVES", "Moves that every solution makes, such as a1-b3,c2-e3", ','},
        {"--avoid", "MOVES", "Moves that none makes", ','},
        {"--weights", "FILE", "Lines such as 'a1-b3 5'. A move that is not listed weighs as its reverse does, or 0"},
        {"--maximize", "weight", "Only the heaviest solutions of the size that is asked for"},
        {"--minimize", "weight", "Only the lightest"}};
}

PieceMoves moves_on(const detail::Ground& ground, const Request& request, std::string_view words) {
    Cells ends;
    for (const std::string_view word : detail::tokens(words, ", \t\r\n")) {
        const std::size_t dash = ends.size() % 2 == 0 ? joining_dash(word) : word.npos;
        ends.push_back(cell_on(ground, request, word.substr(0, dash)));
        if (dash != word.npos) ends.push_back(cell_on(ground, request, word.substr(dash + 1)));
    }
    if (ends.size() % 2 != 0)
        detail::fail("the move from ", ground.name_of(ends.back()), " has no second cell: write a move like a1-b3");
    PieceMoves moves;
    for (std::size_t at = 0; at < ends.size(); at += 2) moves.push_back({ends[at], ends[at + 1]});
    return moves;
}

MoveWeights weights_on(const detail::Ground& ground, const Request& request) {
    if (request.has("--maximize")) request.refuse({"--minimize"}, "--maximize");
    const std::string option = request.has("--maximize") ? "--maximize" : "--minimize";
    if (request.has(option) && request.keyword(option) != "weight")
        detail::fail(option, " is here followed by weight, not ", detail::in_quotes(request.text(option)));
    if (request.has(option) != request.has("--weights"))
        detail::fail("--weights FILE and --maximize weight, or --minimize weight, go together");
    if (!request.has(option)) return {};
    const std::string path = request.text("--weights");
    const auto weights = std::make_shared<std::map<PieceMove, std::int64_t>>();
    detail::for_each_line(request.file(path), [&](const detail::TextLine& line) {
        const std::string_view words = detail::trimmed(line.text.substr(0, line.text.find('#')));
        if (words.empty()) return;
        try {
            const std::size_t last = words.find_last_of(", \t") + 1;
            const PieceMoves moves = moves_on(ground, request, words.substr(0, last));
            if (moves.size() != 1) detail::fail("write one move and its weight, like a1-b3 5");
            const auto [from, to] = moves[0];
            if (!ground.is_free(from) || !ground.is_free(to) ||
                !(ground.has_move(from, to) || ground.has_move(to, from)))
                detail::fail(ground.name_of(moves[0]), " is not a move");
            const auto weight =
                detail::whole_number<std::int64_t>(words.substr(last), "a weight", -greatest_weight, greatest_weight);
            if (!weights->emplace(moves[0], weight).second) detail::fail(ground.name_of(moves[0]), " is listed twice");
        } catch (const InvalidInput& error) {
            detail::fail(path, ", line ", line.number, ": ", error.what());
        }
    });
    if (weights->empty()) detail::fail(path, " lists no weights");
    return [weights](const PieceMove& move) -> std::int64_t {
        for (const PieceMove& listed : {move, PieceMove{move.to, move.from}})
            if (const auto found = weights->find(listed); found != weights->end()) return found->second;
        return 0;
    };
}

Canvas::Canvas(const detail::Ground& ground, const Request& request, const Cells& shown) : shift{0, 0} {
    if (ground.infinite() == nullptr) {
        figure = Figure(request.board());
        shift = Step::zero(figure.board.shape().dimensions());
        return;
    }
    Shape sides{1, 1};
    for (int axis = 0; axis < 2 && !shown.empty(); ++axis) {
        const auto [least, most] = std::ranges::minmax(shown, {}, [&](const Cell& cell) { return cell[axis]; });
        shift[axis] = -least[axis];
        sides[axis] = most[axis] - least[axis] + 1;
    }
    figure = Figure(Grid(sides));
    figure.title = detail::text("the top left cell is ", -shift[0], ':', -shift[1]);
}

}  // namespace tabia::cli
