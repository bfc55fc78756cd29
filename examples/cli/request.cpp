// Reading the words of a request.
#include <fstream>
#include <iostream>
#include <tabia/board/hexagonal.hpp>
#include <tabia/board/twisted.hpp>
#include <tabia/graph/complement.hpp>
#include <tabia/io/read_board.hpp>
#include <tabia/io/read_graph.hpp>
#include <tabia/piece/parse.hpp>

#include "arithmetic.hpp"
#include "command.hpp"
#include "destination.hpp"
#include "output.hpp"

namespace tabia::cli {
namespace {

/// Replaces an expression in n by its value. Any other word is left for its own reader to judge.
std::string evaluated(std::string_view word, const Request& request) {
    if (!Arithmetic::is_expression(word)) return std::string(word);
    if (!request.n) detail::fail(detail::in_quotes(word), " needs the values of n, such as --n 4..12");
    request.has_used_n = true;
    return std::to_string(Arithmetic(word, *request.n).value());
}

/// The same for each part between the separators.
std::string evaluated(std::string_view word, std::string_view separators, const Request& request) {
    std::string written;
    for (std::size_t at = 0, end = 0; at <= word.size(); at = end + 1) {
        end = std::min(word.find_first_of(separators, at), word.size());
        written.append(evaluated(detail::trimmed(word.substr(at, end - at)), request)).append(word.substr(end, 1));
    }
    return written;
}

template <class Base>
detail::AnyBoard narrowed(PartialBoard<Base> board, const Request& request, std::optional<Colour> colour) {
    board =
        board.with_walls(request.cells("--walls", board.shape())).with_holes(request.cells("--holes", board.shape()));
    return detail::AnyBoard(colour ? board.only(*colour) : board);
}

/// Takes `:torus` or the like off the end of a board's word.
std::string take_edge_rule(std::string& word) {
    for (const char* rule : {"cylinder", "torus", "reflect", "moebius", "klein"})
        if (detail::lower_case(word).ends_with(detail::text(':', rule))) {
            word.resize(word.rfind(':'));
            return rule;
        }
    return "";
}

detail::AnyBoard board_with_rule(const PartialBoard<Grid>& flat, const std::string& rule, const Request& request,
                                 std::optional<Colour> colour) {
    const Shape shape = flat.shape();
    const auto on = [&](const auto& base) {
        return narrowed(base.with_walls(flat.walls()).with_holes(flat.holes()), request, colour);
    };
    for (const Edges edges : {Edges::cylinder, Edges::torus, Edges::reflect})
        if (rule == name(edges)) return on(Grid(shape, edges));
    if (rule.empty()) return on(flat.base());
    if (shape.dimensions() != 2) detail::fail("a board with :", rule, " has two sides, not ", shape);
    return on((rule == "klein" ? klein : moebius)(shape[0], shape[1]));
}

}  // namespace

std::map<std::string, Command>& commands() {
    static std::map<std::string, Command> all;
    return all;
}

void Request::refuse(std::initializer_list<const char*> names, const std::string& subject) const {
    for (const char* name : names)
        if (has(name)) detail::fail(name, " does not go with ", subject);
}

std::string Request::text(const std::string& name) const {
    if (!has(name)) detail::fail("tabia ", command, " needs ", name, "; see tabia ", command, " --help");
    return std::string(detail::trimmed(words.at(name)));
}

std::string Request::keyword(const std::string& name, const std::string& otherwise) const {
    return has(name) ? detail::lower_case(text(name)) : otherwise;
}

int Request::number(const std::string& name, int least, int most) const {
    return detail::whole_number(evaluated(detail::lower_case(text(name)), *this), name, least, most);
}

std::string Request::board_word(const std::string& name) const {
    const std::string word = evaluated(detail::lower_case(text(name)), "x:", *this);
    if (word.find_first_of("./") != std::string::npos && std::ranges::count_if(word, detail::is_lower) > 2)
        detail::fail("the board ", detail::in_quotes(text(name)),
                     " is not a size such as 5x6; a file's name has @ before it");
    return word;
}

AnyPiece Request::piece(const std::string& name) const {
    // A plus sign before a word joins two pieces, and any other is arithmetic. An equation takes all the rest.
    const std::string word = text(name);
    const std::size_t equation = std::min(detail::lower_case(word).find("equation"), word.size());
    std::string written;
    for (std::size_t start = 0, end = 1; start < equation; ++end) {
        const std::string_view rest = detail::trimmed(std::string_view(word).substr(std::min(end + 1, word.size())));
        const bool joins = end < equation && word[end] == '+' && rest.size() > 1 && detail::is_letter(rest[0]) &&
                           detail::is_letter(rest[1]);
        if (end < equation && !joins) continue;
        const std::string part = word.substr(start, end - start);
        written += (detail::lower_case(part).find("betza") == std::string::npos ? evaluated(part, ":,", *this) : part) +
                   (joins ? "+" : "");
        start = end + 1;
    }
    return parse_piece(written + word.substr(equation));
}

Figure::Letter Request::letter(const std::string& name) const {
    const std::map<std::string, char> letters{
        {"king", 'K'}, {"queen", 'Q'}, {"rook", 'R'}, {"bishop", 'B'}, {"knight", 'N'}};
    const auto found = letters.find(keyword(name));
    return found != letters.end() ? found->second : 'O';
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
            return narrowed(PartialBoard(parts[0] == "hexagon" ? hexagon(side) : triangle(side)), *this, colour);
        }
        const std::string rule = take_edge_rule(word);
        if (!is_file) {
            const Grid grid = parse_grid(word);
            if (grid.edges() != Edges::flat)
                detail::fail("the board ", detail::in_quotes(text(name)), " has two rules for its edges");
            return board_with_rule(grid, rule, *this, colour);
        }
        const auto [flat, pieces] = read_board(file(word), Edges::flat, reading(word));
        for (const auto& [cell, letter] : pieces) given.push_back(cell);
        return board_with_rule(flat, rule, *this, colour);
    }();
    std::ranges::copy(cells("--given", board.shape()), std::back_inserter(given));
    return {board, given};
}

PartialBoard<Grid> Request::grid_of(const detail::AnyBoard& board) const {
    if (detail::volume(board.shape()) == 0) return Grid(board.shape());
    if (board.grid() == nullptr)
        detail::fail<Unsupported>("tabia ", command,
                                  " needs squares whose edges have no twist; tabia place takes any board");
    return *board.grid();
}

detail::AnyBoard Request::board(const std::string& name, std::optional<Colour> colour) const {
    const auto [board, given] = setup(name, colour);
    if (!given.empty())
        detail::fail("the board shows a piece on ", cell_name(board.shape(), given[0]), ", and tabia ", command,
                     " takes no given pieces");
    return board;
}

const MoveGraph& Request::graph() const {
    if (graph_ && graph_n_ == n) return *graph_;
    if (has("--graph"))
        refuse({"PIECE", "BOARD", "--walls", "--holes", "--colour"},
               "--graph, which stands in for the piece and the board");
    MoveGraph moves = has("--graph") ? read_graph(file(text("--graph")), reading(text("--graph")))
                                     : move_graph(setup().board, piece());
    if (has("--complement")) {
        refuse({"--add-walls"}, "--complement");
        moves = complement(moves);
    }
    if (has("--automorphisms")) moves = with_all_automorphisms(moves);
    graph_ = std::make_shared<const MoveGraph>(std::move(moves));
    graph_n_ = n;
    return *graph_;
}

ReadOptions Request::reading(const std::string& path) const {
    const auto tell = [this, path](const std::string& note) {
        if (may_read_files && noted_files_.insert(path).second) remark("tabia: " + path + ": " + note);
    };
    return {.note = tell,
            .piece = command == "queens" || command == "play" ? 'Q' : letter(),
            .tour = command == "tour",
            .vertex_names = has("--vertex-names")};
}

Cells Request::cells(const std::string& name, const Shape& shape) const {
    const std::string listed = has(name) ? text(name) : "";
    Cells named;
    for (const std::string_view word : detail::tokens(listed, ", \t\r\n"))
        named.push_back(has_vertex_names()            ? graph().cell(graph().vertex_named(word))
                        : word.find(':') != word.npos ? parse_cell(shape, evaluated(word, ":", *this))
                                                      : parse_cell(shape, word));
    return named;
}

Cell Request::cell(const std::string& name, const Shape& shape) const {
    const Cells listed = cells(name, shape);
    if (listed.size() != 1) detail::fail(name, " is one cell, not ", detail::in_quotes(text(name)));
    return listed[0];
}

const std::string& Request::file(const std::string& path) const {
    constexpr std::size_t largest = std::size_t{1} << 28;
    if (const auto known = files.find(path); known != files.end()) return known->second;
    if (!may_read_files) detail::fail("the saved question does not hold the file ", detail::in_quotes(path));
    for (const auto& [option, written] : written_files())
        if (path != "-" && are_one_file(path, written))
            detail::fail(option, " would overwrite ", path, ", which this run reads");
    std::ifstream named;
    if (path != "-") named.open(path, std::ios::binary);
    std::istream& in = path == "-" ? std::cin : named;
    std::string contents;
    for (std::array<char, 1 << 16> block{}; in.read(block.data(), block.size()).gcount() > 0;) {
        contents.append(block.data(), in.gcount());
        if (contents.size() > largest) detail::fail<TooLarge>(path, " is larger than ", largest >> 20, " MiB");
    }
    if (!in.eof()) detail::fail<SystemFailure>("cannot read ", path, ": ", std::generic_category().message(errno));
    return files[path] = std::move(contents);
}

std::vector<Request::WrittenFile> Request::written_files() const {
    std::vector<WrittenFile> written;
    for (const auto& [option, ending] : {std::pair("--checkpoint", ""),
                                         {"--checkpoint", ".lock"},
                                         {"--proof", ""},
                                         {"--proof", ".cnf"},
                                         {"--output", ""}})
        if (has(option)) written.push_back({option, words.at(option) + ending});
    return written;
}

Control Request::control() const {
    Control left = limits;
    if (left.time_limit && started)
        left.time_limit =
            std::max<Seconds>(Seconds(0), *left.time_limit - (std::chrono::steady_clock::now() - *started));
    return left;
}

void Request::remark(const std::string& remarked) const {
    clear_progress();
    if (!is_silent) std::cerr << remarked + "\n";
}

std::vector<Word> operator+(std::vector<Word> some, const std::vector<Word>& more) {
    some.insert(some.end(), more.begin(), more.end());
    return some;
}

std::vector<Word> board_words() {
    return {{"BOARD", "",
             "8, 5x6, 6x6x6 or @FILE, then perhaps :torus, :cylinder, :reflect, :moebius or :klein; hexagon:4 or "
             "triangle:7"},
            {"--walls", "CELLS", "Cells that cannot be stood on and stop riders, such as d5,e4 or 3:3,4:4"},
            {"--holes", "CELLS", "Cells that cannot be stood on and stop nothing"},
            {"--colour", "WHICH", "Keep to one colour: corner or other; for a tour, also each in turn"}};
}

std::vector<Word> piece_words() {
    return std::vector<Word>{{"PIECE", "",
                              "queen, knight, amazon, ..., leaper:1,2,3, rider:1,2, step:-1,0, ride:-1,0, betza:WF, "
                              "equation:y=x^2+1, or "
                              "several joined by +"}} +
           board_words();
}

std::vector<Word> graph_word() {
    return {{"--graph", "FILE", "In place of PIECE and BOARD: DIMACS, PACE, TSPLIB, nauty's forms, or an edge list"},
            {"--vertex-names", "", "The vertices are just those that the graph's file names, and keep their names"},
            {"--automorphisms", "", "Count the graph's orbits under all its automorphisms"},
            {"--complement", "", "Two cells are a move apart just where they were not"}};
}

std::vector<Word> verb_words() {
    return {{"--find", "", "One solution"},
            {"--count", "", "How many solutions"},
            {"--orbits", "", "How many, and how many up to symmetry"},
            {"--list", "", "Every solution, as it is found"},
            {"--symmetric", "MOTION",
             "Only solutions fixed by half-turn, quarter-turn or diagonal. Given twice, both hold", true},
            {"--checkpoint", "FILE", "Keep a count's progress in this file, and resume from it"},
            {"--shard", "I/M", "Do only part I of M of a count; tabia merge adds the parts"},
            {"--split", "NAME", "How a count is cut into tasks: classic, or classic-fma to finish old shards"},
            {"--estimate", "", "Forecast a count and its time from a few seconds' sample"},
            {"--device", "NAME", "Where a count runs: cpu or cuda"}};
}

Verb verb_of(const Request& request, Verb usual) {
    const std::map<std::string, Verb> verbs{{"--find", Verb::find},
                                            {"--count", Verb::count},
                                            {"--orbits", Verb::orbits},
                                            {"--by-size", Verb::by_size},
                                            {"--list", Verb::list}};
    std::string chosen;
    for (const auto& [flag, verb] : verbs) {
        if (!request.has(flag) || (verb == Verb::count && request.has("--orbits")))
            continue;  // Orbits come with the count.
        if (!chosen.empty()) detail::fail(chosen, " and ", flag, " ask for different answers: give one");
        chosen = flag;
    }
    const Verb verb = !chosen.empty() ? verbs.at(chosen) : request.has("--estimate") ? Verb::count : usual;
    if (request.has("--estimate") && verb != Verb::count)
        detail::fail("--estimate forecasts a count, so it does not go with ", chosen);
    return verb;
}

Shard parse_shard(const std::string& word) {
    const auto parts = detail::split(word, '/');
    if (parts.size() != 2) detail::fail("--shard is written I/M, such as 3/7, not ", detail::in_quotes(word));
    const auto of = detail::whole_number<std::uint64_t>(parts[1], "the M of --shard I/M", 1, 1'000'000'000);
    return {detail::whole_number<std::uint64_t>(parts[0], "the I of --shard I/M", 1, of), of};
}

std::vector<Symmetry> symmetries_of(const Request& request) {
    std::vector<Symmetry> symmetries;
    if (!request.has("--symmetric")) return symmetries;
    for (const std::string_view word : detail::split(request.words.at("--symmetric"), ',')) {
        Request one;
        one.words["--symmetric"] = word;
        symmetries.push_back(
            one.choice("--symmetric", {Symmetry::half_turn, Symmetry::quarter_turn, Symmetry::diagonal}));
    }
    return symmetries;
}

}  // namespace tabia::cli
