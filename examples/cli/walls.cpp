#include "walls.hpp"

#include "rules.hpp"
#include "sets.hpp"

namespace tabia::cli {
namespace for_walls {

Placements problem_of(const Request& request) {
    for (const Word& word : rule_words())
        if (request.has(word.name) && word.name != "--independent")
            detail::fail<Unsupported>("walls are added to non-attacking pieces with no other rule, so not with ",
                                      word.name);
    const Placements problem = set_problem(request, [](const auto&... subject) { return placements(subject...); });
    const std::string pieces = pieces_word(request, "max");
    if (pieces == "max") return problem.largest();
    return pieces == "any" ? problem : problem.of_size(request.number("--pieces", 0, longest_side));
}

std::optional<int> walls_of(const Request& request) {
    const std::string word = request.keyword("--add-walls");
    return word == "any" || word == "fewest" ? std::nullopt
                                             : std::optional(request.number("--add-walls", 0, longest_side));
}

WalledPlacements walled_problem_of(const Request& request) {
    const Placements problem = problem_of(request);
    return request.keyword("--add-walls") == "fewest" ? add_walls(problem).fewest()
                                                      : add_walls(problem, walls_of(request));
}

Answer wall_map(const Request& request, const detail::Arena& arena, const WalledPlacements& problem) {
    request.refuse(
        {"--find", "--orbits", "--by-size", "--list", "--sample", "--frequencies", "--formula", "--estimate"},
        "--wall-map");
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

}  // namespace for_walls

Answer place_with_walls(const Request& request) {
    using namespace for_walls;
    if (request.has("--formula") && !request.has("--wall-map")) return answer_formula(request, walled_problem_of);
    const Placements problem = problem_of(request);
    const detail::SetQuestion& question = question_of(problem);
    if (request.format == "cnf" || request.format == "lp")
        detail::fail<Unsupported>("--add-walls has no ", request.format, " form");
    const bool wants_fewest = request.keyword("--add-walls") == "fewest";
    const WalledPlacements walled = walled_problem_of(request);
    if (request.has("--wall-map")) return wall_map(request, question.arena, walled);
    if (!wants_fewest && !question.wishes.extreme) return answer_verb(request, question.arena, walled);
    return answer_optimum(
        request, question.arena, counting(wants_fewest ? "wall" : "piece"),
        [&](const Control& control) { return wants_fewest ? minimize(walled, control) : maximize(walled, control); },
        [&](const Optimum<WalledPlacement>& optimum) {
            const int value = optimum.is_solved() ? static_cast<int>(optimum.value()) : 0;
            return wants_fewest ? add_walls(problem, value) : add_walls(problem.of_size(value), walls_of(request));
        });
}

Check check_with_walls(const Request& request, const Json& answer) {
    using namespace for_walls;
    const Placements problem = problem_of(request);
    if (!answer.contains("cells")) return without_witness(answer);
    const WalledPlacement shown{request.cells_in(answer["cells"]), cells_from(answer.value("walls", Json::array()))};
    const Check check{verify(add_walls(problem, walls_of(request)), shown),
                      "the pieces stand as asked, and none attacks another",
                      {"cells", "walls"}};
    if (request.keyword("--add-walls") == "fewest")
        return with_optimum(check, answer, "upper", std::ssize(shown.walls), true, "that no fewer walls will do");
    return with_optimum(check, answer, "lower", std::ssize(shown.pieces), question_of(problem).wishes.is_optimum(),
                        "that no more pieces fit");
}

}  // namespace tabia::cli
