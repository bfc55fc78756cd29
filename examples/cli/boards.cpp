// Reading the board of a request: its size or file, its edges, walls, holes and colour.
#include <tabia/board/hexagonal.hpp>
#include <tabia/board/twisted.hpp>
#include <tabia/io/read_board.hpp>

#include "command.hpp"

namespace tabia::cli {
namespace {

template <class Base>
PartialBoard<Base> narrowed(PartialBoard<Base> board, const Request& request, std::optional<Colour> colour) {
    board =
        board.with_walls(request.cells("--walls", board.shape())).with_holes(request.cells("--holes", board.shape()));
    return colour ? board.only(*colour) : board;
}

}  // namespace

std::string take_edge_rule(std::string& word) {
    for (const char* rule : {"cylinder", "torus", "reflect", "moebius", "klein"})
        if (detail::lower_case(word).ends_with(detail::text(':', rule))) {
            word.resize(word.rfind(':'));
            return rule;
        }
    return "";
}

detail::AnyBoard with_edge_rule(const PartialBoard<Grid>& flat, const std::string& rule) {
    if (flat.base().edges() != Edges::flat)
        detail::fail("the board '", flat.base(), ':', rule, "' has two rules for its edges");
    const Shape shape = flat.shape();
    const auto on = [&](const auto& base) {
        const auto board = base.with_walls(flat.walls()).with_holes(flat.holes());
        return detail::AnyBoard(flat.colour() ? board.only(*flat.colour()) : board);
    };
    for (const Edges edges : {Edges::cylinder, Edges::torus, Edges::reflect})
        if (rule == name(edges)) return on(Grid(shape, edges));
    if (rule.empty()) return on(flat.base());
    if (shape.dimensions() != 2) detail::fail("a board with :", rule, " has two sides, not ", shape);
    return on((rule == "klein" ? klein : moebius)(shape[0], shape[1]));
}

std::optional<PartialBoard<Grid>> grid_of(const detail::AnyBoard& board) {
    if (detail::volume(board.shape()) == 0) return Grid(board.shape());
    return board.grid() != nullptr ? std::optional(*board.grid()) : std::nullopt;
}

std::vector<Word> board_words() {
    return {{"BOARD", "",
             "8, 5x6, 6x6x6 or @FILE, then perhaps :torus, :cylinder, :reflect, :moebius or :klein; hexagon:4 or "
             "triangle:7"},
            {"--walls", "CELLS", "Cells that cannot be stood on and stop riders, such as d5,e4 or 3:3,4:4"},
            {"--holes", "CELLS", "Cells that cannot be stood on and stop nothing"},
            {"--colour", "WHICH", "Keep to one colour: corner or other; for a tour, also each in turn"}};
}

std::string Request::board_word(const std::string& name) const {
    const std::string word = evaluated(detail::lower_case(text(name)), "x:");
    if (word.find_first_of("./") != std::string::npos && std::ranges::count_if(word, detail::is_lower) > 2)
        detail::fail("the board ", detail::in_quotes(text(name)),
                     " is not a size such as 5x6; a file's name has @ before it");
    return word;
}

Setup Request::setup(const std::string& name, std::optional<Colour> colour) const {
    refuse({"--vertex-names", "--automorphisms"}, "a board: it is for --graph");
    if (!colour && has("--colour") && (command != "tour" || keyword("--colour") != "each")) {
        if (keyword("--colour") != "corner" && keyword("--colour") != "other")
            detail::fail("--colour is one of corner, other", command == "tour" ? ", each" : "", ", not ",
                         detail::in_quotes(text("--colour")));
        colour = keyword("--colour") == "corner" ? Colour::corner : Colour::other;
    }
    Cells given;
    const detail::AnyBoard board = [&] {
        const bool is_file = text(name).starts_with('@');
        std::string word = is_file ? text(name).substr(1) : board_word(name);
        if (!is_file && (word.starts_with("hexagon") || word.starts_with("triangle"))) {
            const auto parts = detail::split(word, ':');
            if (parts.size() != 2 || (parts[0] != "hexagon" && parts[0] != "triangle"))
                detail::fail("a board of hexagons is written hexagon:N or triangle:N, not ", detail::in_quotes(word));
            const int side =
                detail::whole_number(parts[1], "the side of " + detail::in_quotes(word), 0, longest_side / 2);
            return detail::AnyBoard(
                narrowed(PartialBoard(parts[0] == "hexagon" ? hexagon(side) : triangle(side)), *this, colour));
        }
        const std::string rule = take_edge_rule(word);
        if (!is_file) return with_edge_rule(narrowed(PartialBoard(parse_grid(word)), *this, colour), rule);
        const auto [flat, pieces] = read_board(file(word), Edges::flat, reading(word));
        for (const auto& [cell, letter] : pieces) given.push_back(cell);
        return with_edge_rule(narrowed(flat, *this, colour), rule);
    }();
    std::ranges::copy(cells("--given", board.shape()), std::back_inserter(given));
    return {board, given};
}

detail::AnyBoard Request::board(const std::string& name, std::optional<Colour> colour) const {
    const auto [board, given] = setup(name, colour);
    if (!given.empty())
        detail::fail("the board shows a piece on ", cell_name(board.shape(), given[0]), ", and tabia ", command,
                     " takes no given pieces");
    return board;
}

}  // namespace tabia::cli
