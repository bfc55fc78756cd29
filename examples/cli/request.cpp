// Reading the words of a request.
#include <fstream>
#include <iostream>
#include <tabia/io/read_board.hpp>
#include <tabia/io/read_graph.hpp>
#include <tabia/piece/parse.hpp>

#include "command.hpp"
#include "destination.hpp"
#include "output.hpp"

namespace tabia::cli {
namespace {

/// Replaces `n`, `2n`, `n+1` or `2n-2` by its value. Any other word is left for its own reader to judge.
std::string evaluated(std::string_view word, const Request& request) {
    const std::size_t letter = word.find('n');
    if (letter == std::string_view::npos) return std::string(word);
    const std::string_view rest = word.substr(letter + 1);
    const auto factor = letter == 0 ? 1 : detail::to_number<int>(word.substr(0, letter));
    const auto offset = rest.empty() ? 0 : detail::to_number<int>(rest.substr(rest[0] == '+' ? 1 : 0));
    if (!factor || !offset || (!rest.empty() && detail::is_digit(rest[0]))) return std::string(word);
    if (!request.n) detail::fail(detail::in_quotes(word), " needs the values of n, such as --n 4..12");
    request.has_used_n = true;
    return std::to_string(std::int64_t{*factor} * *request.n + *offset);
}

/// The word may end in an edge rule, as in `@maze.txt:torus`.
Setup setup_in_file(const Request& request, std::string path) {
    Edges edges = Edges::flat;
    for (const Edges rule : {Edges::cylinder, Edges::torus, Edges::reflect})
        if (detail::lower_case(path).ends_with(detail::text(':', name(rule)))) edges = rule;
    if (edges != Edges::flat) path.resize(path.rfind(':'));
    const auto [board, pieces] = read_board(request.file(path), edges, request.reading(path));
    Setup setup{board, {}};
    for (const auto& [cell, letter] : pieces) setup.given.push_back(cell);
    return setup;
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
    const std::string word = detail::lower_case(text(name));
    if (word.find_first_of("./") != std::string::npos && std::ranges::count_if(word, detail::is_lower) > 2)
        detail::fail("the board ", detail::in_quotes(text(name)),
                     " is not a size such as 5x6; a file's name has @ before it");
    std::string written;
    for (std::size_t at = 0, end = 0; at <= word.size(); at = end + 1) {
        end = std::min(word.find_first_of("x:", at), word.size());
        written += evaluated(detail::trimmed(std::string_view(word).substr(at, end - at)), *this) + word.substr(end, 1);
    }
    return written;
}

AnyPiece Request::piece(const std::string& name) const { return parse_piece(text(name)); }

Figure::Letter Request::letter(const std::string& name) const {
    const std::map<std::string, char> letters{
        {"king", 'K'}, {"queen", 'Q'}, {"rook", 'R'}, {"bishop", 'B'}, {"knight", 'N'}};
    const auto found = letters.find(keyword(name));
    return found != letters.end() ? found->second : 'O';
}

Setup Request::setup(const std::string& name) const {
    refuse({"--vertex-names"}, "a board: it is for --graph");
    Setup setup = text(name).starts_with('@') ? setup_in_file(*this, text(name).substr(1))
                                              : Setup{parse_grid(board_word(name)), {}};
    const Shape shape = setup.board.shape();
    if (has("--walls")) setup.board = setup.board.with_walls(parse_cells(shape, text("--walls")));
    if (has("--holes")) setup.board = setup.board.with_holes(parse_cells(shape, text("--holes")));
    if (has("--given")) std::ranges::copy(parse_cells(shape, text("--given")), std::back_inserter(setup.given));
    return setup;
}

PartialBoard<Grid> Request::board(const std::string& name) const {
    const auto [board, given] = setup(name);
    if (!given.empty())
        detail::fail("the board shows a piece on ", cell_name(board.shape(), given[0]), ", and tabia ", command,
                     " takes no given pieces");
    return board;
}

const MoveGraph& Request::graph() const {
    refuse({"PIECE", "BOARD", "--walls", "--holes"}, "--graph, which stands in for the piece and the board");
    if (!graph_)
        graph_ = std::make_shared<const MoveGraph>(read_graph(file(text("--graph")), reading(text("--graph"))));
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
    if (!has_vertex_names()) return parse_cells(shape, listed);
    Cells named;
    for (const std::string_view word : detail::tokens(listed, ", \t\r\n"))
        named.push_back(graph().cell(graph().vertex_named(word)));
    return named;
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
    return {{"BOARD", "", "8, 5x6 or 6x6x6, then perhaps :torus, :cylinder or :reflect; or @FILE"},
            {"--walls", "CELLS", "Cells that cannot be stood on and stop riders, such as d5,e4 or 3:3,4:4"},
            {"--holes", "CELLS", "Cells that cannot be stood on and stop nothing"}};
}

std::vector<Word> piece_words() {
    return std::vector<Word>{{"PIECE", "",
                              "queen, knight, amazon, ..., leaper:1,2,3, rider:1,2, betza:WF, equation:y=x^2+1, or "
                              "several joined by +"}} +
           board_words();
}

std::vector<Word> graph_word() {
    return {{"--graph", "FILE", "In place of PIECE and BOARD: DIMACS, PACE, TSPLIB, nauty's forms, or an edge list"},
            {"--vertex-names", "", "The vertices are just those that the graph's file names, and keep their names"}};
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
