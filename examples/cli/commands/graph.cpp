#include <tabia/graph/arena.hpp>
#include <tabia/io/write_graph.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace for_graph {

Answer run(const Request& request) {
    const detail::Budget budget(request.control());
    const auto describe = [&] {
        const detail::Arena arena =
            request.is_on_graph() ? detail::Arena(request.graph()) : detail::Arena(request.board(), request.piece());
        const MoveGraph& graph = arena.graph(budget);
        Answer answer;
        for (const GraphFormat format :
             {GraphFormat::dimacs, GraphFormat::graph6, GraphFormat::dot, GraphFormat::edges})
            if (request.format == name(format))
                answer.formatted = [arena, &graph, format](std::ostream& out) { write_graph(out, graph, format); };
        answer.json = {{"vertices", graph.size()}, {"edges", graph.edge_count()}, {"symmetric", graph.is_symmetric()}};
        answer.summary = detail::text(graph.size(), graph.size() == 1 ? " vertex, " : " vertices, ",
                                      counted(static_cast<std::int64_t>(graph.edge_count()), "edge"),
                                      graph.is_symmetric() ? "" : ", some of them one-way");
        return answer;
    };
    return detail::unless_stopped(
        describe, [](const std::string& reason) { return Answer(Result<Count>::stopped(reason, "graph")); });
}

Check check(const Request& request, const Json& saved) {
    if (saved["status"] != "solved") return {};
    const Answer found = run(request);
    if (found.status == Status::stopped) throw detail::Stopped{found.json["reason"]};
    const std::vector<std::string> keys{"vertices", "edges", "symmetric"};
    for (const std::string& key : keys)
        if (saved.contains(key) && saved[key] != found.json[key])
            return {
                detail::faulty("for '", key, "' the graph has ", found.json[key].dump(), ", not ", saved[key].dump())};
    return {{}, "the numbers of vertices and edges, by building the graph again", keys};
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
