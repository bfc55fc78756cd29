#include <tabia/placement.hpp>

#include "../most_queens.hpp"
#include "../sets.hpp"

namespace tabia::cli {
namespace for_place {

Placements problem_of(const Request& request) {
    const Placements problem = set_problem(request, [](const auto&... subject) { return placements(subject...); });
    bool is_largest = false;
    const auto pieces = pieces_of(request, "max", is_largest);
    return pieces ? problem.of_size(*pieces) : is_largest ? problem.largest() : problem;
}

std::optional<int> walls_of(const Request& request) {
    const std::string word = request.keyword("--add-walls");
    return word == "any" || word == "fewest" ? std::nullopt
                                             : std::optional(request.number("--add-walls", 0, longest_side));
}

Answer wall_map(const Request& request, const detail::Arena& arena, const WalledPlacements& problem) {
    request.refuse({"--find", "--orbits", "--by-size", "--list", "--estimate"}, "--wall-map");
    const auto counts = count_by_walls(problem, request.control());
    Answer answer(counts);
    if (!counts.is_solved()) return answer;
    Json& map = answer.json["wall_map"] = Json::array();
    for (const auto& [walls, count] : counts.value())
        map.push_back({{"walls", to_json(walls)}, {"count", count.str()}});
    if (walls_of(request) != 1) {
        answer.details = [counts, arena](std::ostream& out) {
            for (const auto& [walls, count] : counts.value())
                out << names_of(arena.shape(), walls) << ' ' << count << '\n';
        };
    }
    // With several walls, a cell shows the solutions that have one of them there.
    answer.figure = [counts, arena] {
        std::map<Cell, Count> totals;
        for (const auto& [walls, count] : counts.value())
            for (const Cell& wall : walls) totals[wall] += count;
        Figure figure(arena.origin()->board);
        for (const auto& [cell, total] : totals) {
            figure.heat[cell] = total.convert_to<double>();
            figure.labels[cell] = total.str();
        }
        return figure;
    };
    return answer;
}

Answer run(const Request& request) {
    const Placements problem = problem_of(request);
    const detail::SetQuestion& question = question_of(problem);
    if (const auto program = as_program(request, question)) return *program;
    if (!request.has("--add-walls")) {
        if (request.has("--wall-map")) detail::fail("--wall-map needs --add-walls 1, or 2 for pairs of cells");
        if (!question.extreme) return answer_verb(request, question.arena, problem);
        return answer_optimum(
            request, question.arena, "piece", [&](const Control& control) { return maximize(problem, control); },
            [&](int pieces) { return problem.of_size(pieces); });
    }
    const bool wants_fewest = request.keyword("--add-walls") == "fewest";
    const WalledPlacements walled = wants_fewest ? add_walls(problem).fewest() : add_walls(problem, walls_of(request));
    if (request.has("--wall-map")) return wall_map(request, question.arena, walled);
    if (!wants_fewest && !question.extreme) return answer_verb(request, question.arena, walled);
    return answer_optimum(
        request, question.arena, wants_fewest ? "wall" : "piece",
        [&](const Control& control) { return wants_fewest ? minimize(walled, control) : maximize(walled, control); },
        [&](int value) {
            return wants_fewest ? add_walls(problem, value) : add_walls(problem.of_size(value), walls_of(request));
        });
}

Check check(const Request& request, const Json& answer) {
    const Placements problem = problem_of(request);
    if (!answer.contains("cells")) return without_witness(answer);
    const WalledPlacement shown{request.cells_in(answer["cells"]), cells_from(answer.value("walls", Json::array()))};
    if (!request.has("--add-walls") && !shown.walls.empty())
        return {{"the answer adds walls, and the question allows none"}};
    const Check check{request.has("--add-walls") ? verify(add_walls(problem, walls_of(request)), shown)
                                                 : verify(problem, shown.pieces),
                      "the pieces stand as asked, and none attacks another",
                      {"cells", "walls"}};
    if (request.keyword("--add-walls") == "fewest")
        return with_optimum(check, answer, "upper", std::ssize(shown.walls), true, "that no fewer walls will do");
    return with_optimum(check, answer, "lower", std::ssize(shown.pieces), question_of(problem).extreme,
                        "that no more pieces fit");
}

const Registered command{
    {.name = "place",
     .summary = "Non-attacking pieces",
     .words = piece_words() +
              std::vector<Word>{{"--pieces", "K|max|any", "How many pieces. Default: max"},
                                {"--add-walls", "W|fewest|any", "The search also places walls"},
                                {"--wall-map", "", "With --add-walls, how many solutions each choice of walls gives"}} +
              set_words() + method_words(),
     .examples = {"knight 8", "bishop 8 --by-size", "rook 12 --orbits", "queen 8 --walls d5 --pieces 9 --count",
                  "queen 8 --pieces 9 --add-walls 1 --wall-map", "queen 4x4x4"},
     .run = run,
     .check = check,
     .formats = {"cnf", "lp"},
     .draws = true}};

}  // namespace for_place

Optimum<Cells> most_queens(const PartialBoard<Grid>& board, const Cells& given, const Control& control) {
    return maximize(placements(board, queen).given(given), control);
}

}  // namespace tabia::cli
