// `dominate`, and its opposite, `unattacked`.
#include <tabia/domination.hpp>

#include "../sets.hpp"

namespace tabia::cli {
namespace for_dominate {

DominatingSets domination_of(const Request& request) {
    DominatingSets problem = set_problem(request, [](const auto&... subject) { return dominating_sets(subject...); });
    if (request.has("--independent")) problem = problem.independent();
    if (request.has("--total")) problem = problem.total();
    if (request.has("--connected")) problem = problem.connected();
    if (request.has("--within")) {
        const Shape shape = question_of(problem).arena.shape();
        const std::string word = request.keyword("--within");
        if (word == "diagonal" || word == "border") request.refuse({"--graph"}, "--within " + word);
        const detail::BoardAndMoves* const origin = question_of(problem).arena.origin();
        if ((word == "diagonal" || word == "border") && origin->board.is_hexagonal())
            detail::fail<Unsupported>("--within ", word, " is for a box of squares; on hexagons, list the cells");
        problem = problem.within(word == "diagonal" ? diagonal_of(shape)
                                 : word == "border" ? border_of(shape)
                                                    : request.cells("--within", shape));
    }
    bool is_smallest = false;
    const auto pieces = pieces_of(request, "min", is_smallest);
    return pieces ? problem.of_size(*pieces) : is_smallest ? problem.smallest() : problem;
}

Answer dominate(const Request& request) {
    const DominatingSets problem = domination_of(request);
    const detail::SetQuestion& question = question_of(problem);
    if (const auto program = as_program(request, question)) return *program;
    if (!question.extreme) return answer_verb(request, question.arena, problem);
    return answer_optimum(
        request, question.arena, "piece", [&](const Control& control) { return minimize(problem, control); },
        [&](int pieces) { return problem.of_size(pieces); });
}

Check check_domination(const Request& request, const Json& answer) {
    const DominatingSets problem = domination_of(request);
    if (!answer.contains("cells")) return without_witness(answer);
    const Cells cells = request.cells_in(answer["cells"]);
    return with_optimum({verify(problem, cells), "the pieces stand as asked, and dominate the board", {"cells"}},
                        answer, "upper", std::ssize(cells), question_of(problem).extreme, "that no smaller set exists");
}

MostUnattacked sparing_of(const Request& request) {
    return set_problem(request, [&](const auto&... subject) {
        return most_unattacked(subject..., request.number("--pieces", 0, longest_side));
    });
}

Answer unattacked(const Request& request) {
    const MostUnattacked problem = sparing_of(request);
    Answer answer = answer_optimum(
        request, question_of(problem).arena, "unattacked cell",
        [&](const Control& control) { return maximize(problem, control); },
        [&](int) -> const MostUnattacked& { return problem; });
    if (answer.figure)
        answer.figure = [problem, pieces_alone = answer.figure] {
            Figure figure = pieces_alone();
            Cells pieces;
            for (const auto& [cell, letter] : figure.pieces) pieces.push_back(cell);
            figure.marks = unattacked_cells(problem, pieces);
            return figure;
        };
    return answer;
}

Check check_unattacked(const Request& request, const Json& answer) {
    const MostUnattacked problem = sparing_of(request);
    if (!answer.contains("cells")) return without_witness(answer);
    const Cells cells = request.cells_in(answer["cells"]);
    if (const Verdict verdict = verify(problem, cells); !verdict) return {verdict};
    const auto spared = std::ssize(unattacked_cells(problem, cells));
    return with_optimum(
        {{}, "the pieces stand as asked, and leave " + counted(spared, "cell") + " unattacked", {"cells"}}, answer,
        "lower", spared, true, "that no placement leaves more");
}

const Registered dominate_command{
    {.name = "dominate",
     .summary = "Pieces that occupy or attack every cell",
     .words = piece_words() +
              std::vector<Word>{{"--pieces", "K|min|any", "How many pieces. Default: min"},
                                {"--independent", "", "No piece attacks another"},
                                {"--total", "", "Occupied cells must be attacked too"},
                                {"--connected", "", "Attacks link all the pieces"},
                                {"--within", "CELLS|diagonal|border", "Where pieces may stand"}} +
              set_words() + method_words(),
     .examples = {"queen 11", "knight 8 --orbits", "king 6:cylinder --by-size", "queen 12 --within diagonal",
                  "queen 40 --time-limit 5"},
     .run = dominate,
     .check = check_domination,
     .formats = {"cnf", "lp"},
     .draws = true}};

const Registered unattacked_command{
    {.name = "unattacked",
     .summary = "The most empty cells that K pieces can leave unattacked",
     .words = piece_words() + std::vector<Word>{{"--pieces", "K", "How many pieces"}} + set_words(),
     .examples = {"queen 8 --pieces 8", "queen 8 --pieces 8 --orbits"},
     .run = unattacked,
     .check = check_unattacked,
     .draws = true}};

}  // namespace for_dominate
}  // namespace tabia::cli
