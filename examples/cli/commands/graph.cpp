#include <tabia/graph/move_graph.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace {

Answer run(const Request& request) {
    const detail::Budget budget(request.control);
    const auto describe = [&] {
        const MoveGraph graph({request.board(), request.piece()}, budget);
        Answer answer;
        answer.json = {{"vertices", graph.size()}, {"edges", graph.edge_count()}, {"symmetric", graph.is_symmetric()}};
        answer.summary = detail::text(graph.size(), " vertices, ", graph.edge_count(), " edges",
                                      graph.is_symmetric() ? "" : ", some of them one-way");
        return answer;
    };
    return detail::unless_stopped(
        describe, [](const std::string& reason) { return Answer(Result<Count>::stopped(reason, "graph")); });
}

const Registered command{{.name = "graph",
                          .summary = "The move graph of a piece on a board",
                          .words = piece_words(),
                          .examples = {"knight 8", "queen 4x6:torus --json", "rook 3 --walls b2"},
                          .run = run}};

}  // namespace
}  // namespace tabia::cli
