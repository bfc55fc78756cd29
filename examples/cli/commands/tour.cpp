#include <tabia/io/text.hpp>
#include <tabia/tour.hpp>

#include "../moves.hpp"
#include "../sets.hpp"

namespace tabia::cli {
namespace for_tour {

/// One problem, or with `--colour each` two: the corners' colour and then the other.
std::vector<Tours> problems_of(const Request& request) {
    request.refuse({"--steps"}, "a finite board");
    const auto tours_of = [&](const auto&... arena) {
        return request.has("--open") ? open_tours(arena...) : closed_tours(arena...);
    };
    std::vector<Tours> problems;
    if (request.keyword("--colour") == "each") {
        request.refuse({"--graph", "--complement"}, "--colour each");
        for (const Colour colour : {Colour::corner, Colour::other})
            problems.push_back(tours_of(request.board("BOARD", colour), request.piece()));
    } else if (request.is_on_graph()) {
        problems.push_back(tours_of(request.graph()));
    } else {
        const AnyPiece piece = request.piece();
        problems.push_back(tours_of(request.board(), piece));
    }
    if (problems.size() > 1)
        request.refuse({"--from", "--to", "--through", "--avoid", "--weights", "--count", "--orbits", "--list",
                        "--sample", "--frequencies", "--formula", "--by-length", "--estimate"},
                       "--colour each: ask for corner or other");
    for (Tours& problem : problems) {
        using enum TourMethod;
        problem = problem.by(request.choice("--method", {automatic, construction, merging, search, sweep, subsets}));
        if (request.has("--from")) problem = problem.from(request.cell("--from", arena_of(problem).shape()));
        if (request.has("--to")) problem = problem.to(request.cell("--to", arena_of(problem).shape()));
        problem = fixed_as_asked(with_moves_as_asked(problem, request), request);
    }
    return problems;
}

/// Gives the answer its tours: streamed as JSON, and for people drawn, or named if they cannot be.
void show(Answer& answer, const Request& request, std::vector<Tour> found, bool may_draw) {
    if (request.has_vertex_names()) {
        Cells cells;
        for (const Cell& cell : found[0]) cells.push_back(cell);
        answer.json["tours"] = Json::array({request.json_of(cells)});
        answer.details = [names = request.names_of(found[0].shape(), cells)](std::ostream& out) {
            out << names << '\n';
        };
        return;
    }
    const auto tours = std::make_shared<const std::vector<Tour>>(std::move(found));
    answer.long_values["tours"] = [tours](std::ostream& out) {
        for (const Tour& tour : *tours) {
            std::string text = &tour == tours->data() ? "[[" : ",[";
            for (const Cell& cell : tour) {
                for (int axis = 0; axis < cell.dimensions(); ++axis)
                    text.append(axis == 0 ? "[" : ",").append(std::to_string(cell[axis]));
                out << std::exchange(text, ",") << ']';
            }
            out << ']';
        }
        out << ']';
    };
    constexpr std::uint64_t most_numbered_cells = 10'000;
    if (may_draw && !request.has("--graph") &&
        (request.format != "text" || detail::volume(tours->front().shape()) <= most_numbered_cells)) {
        answer.figure = [tours, board = request.board(), closed = !request.has("--open")] {
            [[maybe_unused]] const detail::Layers refuses_a_huge_board(board.shape());
            Figure figure(board);
            for (const Tour& tour : *tours) figure.trace(tour, closed);
            return figure;
        };
        return;
    }
    answer.details = [tours](std::ostream& out) {
        for (const Tour& tour : *tours) {
            const char* separator = "";
            for (const Cell& cell : tour) out << std::exchange(separator, ",") << cell_name(tour.shape(), cell);
            out << '\n';
        }
    };
}

/// Tours need nothing but the request to be shown.
struct Stage {};

void show(Answer& answer, const Request& request, Stage /*stage*/, const Tour& tour) {
    show(answer, request, std::vector{tour}, !request.is_listing());
}

Answer find_each(const Request& request, const std::vector<Tours>& problems) {
    Answer answer;
    std::vector<Tour> tours;
    for (const Tours& problem : problems) {
        Result<Tour> result = find(problem, request.control());
        answer = Answer(static_cast<const Outcome&>(result));
        if (result.is_solved()) {
            tours.push_back(std::move(result).value());
            continue;
        }
        if (problems.size() > 1) {
            answer.json["colour"] = tours.empty() ? "corner" : "other";
            answer.json["reason"] = (tours.empty() ? "the corners' colour: " : "the other colour: ") + result.reason();
        }
        if (result.status() == Status::none && result.method() != "search" && result.method() != "sweep")
            if (const auto obstacle = find_obstacle(problem, request.control()); obstacle.is_solved())
                answer.json["obstacle"] = {{"kind", name(obstacle.value().kind)},
                                           {"cells", request.json_of(obstacle.value().cells)}};
        return answer;
    }
    show(answer, request, std::move(tours), true);
    return answer;
}

Answer counts_by_length(const Request& request, const Tours& problem) {
    request.refuse(
        {"--find", "--orbits", "--list", "--sample", "--frequencies", "--formula", "--complement", "--estimate"},
        "--by-length");
    const auto counts = count_by_length(problem, request.control());
    Answer answer(static_cast<const Outcome&>(counts));
    for (std::size_t length = 0; counts.is_solved() && length < counts.value().size(); ++length) {
        answer.json["by_length"].push_back(counts.value()[length].str());
        if (length > 0) answer.summary += detail::text(length > 1 ? "\n" : "", length, ' ', counts.value()[length]);
    }
    if (request.format == "bfile" && counts.is_solved())
        answer.formatted = [terms = answer.summary](std::ostream& out) { out << terms << '\n'; };
    return answer;
}

/// As Eggleton and Eid have it, the one-way tour stands for the open one, and the two-way tour for the closed.
std::optional<InfiniteTours> infinite_problem_of(const Request& request) {
    const auto board = infinite_board_of(request);
    if (!board) return std::nullopt;
    request.refuse({"--walls",     "--holes",     "--graph",      "--from",    "--colour",      "--method",
                    "--count",     "--orbits",    "--list",       "--sample",  "--frequencies", "--formula",
                    "--by-length", "--symmetric", "--complement", "--to",      "--through",     "--avoid",
                    "--weights",   "--maximize",  "--minimize",   "--estimate"},
                   "an infinite board");
    return request.has("--open") ? one_way_tours(*board, request.piece()) : two_way_tours(*board, request.piece());
}

Answer stretch_of(const Request& request, const InfiniteTours& problem) {
    const int steps = request.has("--steps") ? request.number("--steps", 1, 1'000'000) : 144;
    const auto tour = find(problem, request.control());
    Answer answer(static_cast<const Outcome&>(tour));
    if (!tour.is_solved()) return answer;
    const int first = problem.two_way ? -steps : 0;
    answer.json["first_step"] = first;
    // The cells are worked out again for each use, which is quicker than keeping them.
    const auto cells = std::views::iota(first, steps) |
                       std::views::transform([route = tour.value()](int step) { return route[step]; });
    answer.long_values["tours"] = [cells](std::ostream& out) {
        for (const char* opening = "[[["; const Cell& cell : cells)
            out << std::exchange(opening, ",[") << cell[0] << ',' << cell[1] << ']';
        out << "]]";
    };
    Cell least = cells.front();
    Cell most = least;
    for (const Cell& cell : cells)
        for (const int axis : {0, 1}) {
            least[axis] = std::min(least[axis], cell[axis]);
            most[axis] = std::max(most[axis], cell[axis]);
        }
    const Step shift{-least[0], -least[1]};
    const Shape window{most[0] - least[0] + 1, most[1] - least[1] + 1};
    answer.summary =
        detail::text("steps ", first, " to ", steps - 1, "; the top left cell is ", -shift[0], ':', -shift[1]);
    if (request.format == "text" && std::cmp_greater(steps - first, most_printed_cells)) {
        answer.details = [cells](std::ostream& out) {
            for (const char* separator = ""; const Cell& cell : cells) out << std::exchange(separator, ",") << cell;
            out << '\n';
        };
        return answer;
    }
    answer.figure = [=, is_text = request.format == "text"] {
        Figure figure{Grid(window)};
        Cells& path = figure.paths.emplace_back().cells;
        for (const Cell& cell : cells) {
            if (is_text) figure.labels[cell + shift] = std::to_string(first + std::ssize(path));
            path.push_back(cell + shift);
        }
        return figure;
    };
    return answer;
}

Answer run(const Request& request) {
    if (request.format == "bfile" && !request.n && !request.has("--by-length"))
        detail::fail("--format bfile goes with --n or --by-length");
    if (request.has("--formula") && !request.has("--by-length"))
        return answer_formula(request, [](const Request& member) {
            if (infinite_board_of(member)) member.refuse({"--formula"}, "an infinite board");
            return problems_of(member)[0];
        });
    if (const auto infinite = infinite_problem_of(request)) return stretch_of(request, *infinite);
    const std::vector<Tours> problems = problems_of(request);
    if (request.has("--by-length")) return counts_by_length(request, problems[0]);
    const Tours& problem = problems[0];
    if (question_of(problem).weights)
        return answer_optimum(
            request, Stage{}, in_weight, [&](const Control& control) { return optimize(problem, control); },
            [&](const Optimum<Tour>& /*optimum*/) { return problem; });
    return verb_of(request) == Verb::find ? find_each(request, problems) : answer_verb(request, Stage{}, problem);
}

Check check_obstacle(const Request& request, const Tours& problem, const Json& saved) {
    using enum Obstacle::Kind;
    for (const auto kind : {few_cells, few_moves, disconnected, colours, cut_set, theorem})
        if (saved.is_object() && saved.value("kind", Json()) == name(kind))
            return {verify(problem, Obstacle{kind, request.cells_in(saved.value("cells", Json()))}),
                    kind == theorem ? "the hypotheses of a theorem that rules out this tour"
                                    : "the obstacle rules out a tour",
                    {"status", "obstacle", "colour"},
                    kind == theorem ? "the theorem itself" : ""};
    detail::fail("the saved obstacle is of no known kind");
}

Check check(const Request& request, const Json& answer) {
    const auto infinite = infinite_problem_of(request);
    const std::vector<Tours> problems = infinite ? std::vector<Tours>() : problems_of(request);
    const Json status = answer.value("status", Json());
    if (status == "none" && !infinite && answer.contains("obstacle"))
        return check_obstacle(request, answer.value("colour", Json()) == "other" ? problems.back() : problems[0],
                              answer["obstacle"]);
    if (status == "none") return {};
    if (status == "stopped" && !request.has("--weights"))
        return {{answer.contains("tours") ? "the answer is stopped, yet it shows a tour" : ""}};
    if (!answer.contains("tours") && answer.contains("by_length")) return {};
    if (!answer.contains("tours")) return without_witness(answer);

    const auto tours = answer.find("tours");
    const std::size_t expected = infinite ? 1 : problems.size();
    if (!tours->is_array() || tours->size() != expected)
        return {detail::faulty("the answer should hold ", expected == 1 ? "one tour" : "two tours")};
    if (infinite)
        return {verify(*infinite, cells_from(tours->front())),
                "the moves are legal and no cell repeats",
                {"tours"},
                "that the tour goes on to fill the board"};
    for (std::size_t at = 0; at < expected; ++at) {
        const Shape& shape = arena_of(problems[at]).shape();
        const Cells cells = request.cells_in((*tours)[at]);
        for (const Cell& cell : cells)
            if (!detail::contains(shape, cell)) return {detail::faulty(cell, " is off the board")};
        const Verdict verdict = cells.empty() ? Verdict{"the tour is empty"} : verify(problems[at], Tour(shape, cells));
        if (!verdict) return {verdict};
    }
    Check check{{}, "every cell is visited once, by legal moves", {"tours"}};
    if (!request.has("--weights")) return check;
    const Tour tour(arena_of(problems[0]).shape(), request.cells_in(tours->front()));
    return with_optimum(check, answer, request.has("--minimize") ? "upper" : "lower", value_of(problems[0], tour), true,
                        "that no tour is better");
}

const Registered command{
    {.name = "tour",
     .summary = "A tour that visits every cell once: closed, unless told otherwise",
     .words = piece_words() + graph_word() +
              std::vector<Word>{
                  {"--open", "", "Any path through every cell; on an infinite board, one-way and not two-way"},
                  {"--from", "CELL", "Start here"},
                  {"--to", "CELL", "With --open, end here"},
                  {"--by-length", "", "Count the tours of the first column, the first two, and so on, in one sweep"},
                  {"--steps", "N", "Show so many steps on plane, half-plane, quarter-plane, strip:5 or half-strip:5"},
                  {"--method", "NAME", "auto, construction, merging, search, sweep or subsets"}} +
              move_words() + verb_words(),
     .examples = {"knight 8", "knight 5 --open --from a1 --count", "bishop 5x6 --colour each",
                  "leaper:1,2,3 6x6x6 --colour corner", "knight 3x40 --by-length", "knight plane --open --steps 324"},
     .run = run,
     .check = check,
     .formats = {"bfile"},
     .draws = true}};

}  // namespace for_tour
}  // namespace tabia::cli
