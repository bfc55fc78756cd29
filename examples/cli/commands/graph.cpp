#include <tabia/io/write_graph.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace for_graph {

Answer run(const Request& request) {
    const detail::Budget budget(request.control);
    const auto describe = [&] {
        const MoveGraph graph =
            request.has("--graph") ? request.graph() : MoveGraph({request.board(), request.piece()}, budget);
        Answer answer;
        for (const GraphFormat format :
             {GraphFormat::dimacs, GraphFormat::graph6, GraphFormat::dot, GraphFormat::edges})
            if (request.format == name(format))
                answer.formatted = [graph, format](std::ostream& out) { write_graph(out, graph, format); };
        answer.json = {{"vertices", graph.size()}, {"edges", graph.edge_count()}, {"symmetric", graph.is_symmetric()}};
        answer.summary = detail::text(graph.size(), " vertices, ", graph.edge_count(), " edges",
                                      graph.is_symmetric() ? "" : ", some of them one-way");
        return answer;
    };
    return detail::unless_stopped(
        describe, [](const std::string& reason) { return Answer(Result<Count>::stopped(reason, "graph")); });
}

Check check(const Request& request, const Json& saved) {
    const Json found = run(request).json;
    for (const char* key : {"vertices", "edges"})
        if (found.contains(key) && saved.contains(key) && saved[key] != found[key])
            return {detail::faulty("the graph has ", found[key].dump(), ' ', key, ", not ", saved[key].dump()), "", ""};
    return {{},
            found.contains("edges") && saved.contains("edges")
                ? "the numbers of vertices and edges, by building the graph again"
                : "",
            ""};
}

const Registered command{{.name = "graph",
                          .summary = "The move graph of a piece on a board",
                          .words = piece_words() + graph_word(),
                          .examples = {"knight 8", "queen 4x6:torus --json", "rook 3 --walls b2 --format dimacs"},
                          .run = run,
                          .check = check,
                          .formats = {"dimacs", "graph6", "dot", "edges"}}};

}  // namespace for_graph
}  // namespace tabia::cli
