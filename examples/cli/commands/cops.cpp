#include <tabia/backend/json.hpp>
#include <tabia/pursuit.hpp>

#include "games.hpp"

namespace tabia::cli {
namespace for_cops {

CopsAndRobbers game_of(const Request& request) {
    return request.is_on_graph() ? cops_and_robbers(request.graph())
                                 : cops_and_robbers(request.board(), request.piece());
}

Answer run(const Request& request) {
    const CopsAndRobbers game = game_of(request);
    const auto fewest = minimize(game, request.control());
    Answer answer(fewest);
    if (!fewest.is_solved()) return answer;
    const CopStrategy& strategy = fewest.witness();
    answer.json["cells"] = request.json_of(strategy.start);
    answer.json["rounds"] = strategy.rounds;
    if (request.format == "json") answer.json["strategy"] = tabia::to_json(game, strategy);
    answer.summary =
        detail::text(counted(fewest.value(), "cop"), " on ", request.names_of(arena_of(game).shape(), strategy.start),
                     ": a capture within ", counted(strategy.rounds, "round"));
    if (!request.has("--graph"))
        answer.figure = [&request, start = strategy.start] {
            return Figure(request.board()).place(start, request.letter());
        };
    return answer;
}

Check check(const Request& request, const Json& answer) {
    if (!answer.contains("strategy")) return {};
    const CopsAndRobbers game = game_of(request);
    const CopStrategy strategy = strategy_from_json(game, answer);
    const bool agrees = answer.value("value", Json()) == strategy.start.size() &&
                        answer.value("rounds", Json()) == strategy.rounds &&
                        request.cells_in(answer.value("cells", Json())) == strategy.start;
    return {agrees ? verify(game, strategy) : detail::faulty("the stated cops or rounds are not those of the strategy"),
            "the strategy catches every robber, in the stated number of rounds",
            {"strategy", "value", "rounds", "cells"},
            "that fewer cops fail, and that no strategy is quicker"};
}

const Registered command{{.name = "cops",
                          .summary = "The cop number of a move graph, and a strategy",
                          .words = piece_words() + graph_word(),
                          .examples = {"knight 7", "wazir 5:torus", "queen n --n 1..9", "--graph petersen.g6"},
                          .run = run,
                          .check = check,
                          .draws = true}};

}  // namespace for_cops
}  // namespace tabia::cli
