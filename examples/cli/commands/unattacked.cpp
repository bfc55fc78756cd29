#include <tabia/domination.hpp>

#include "../sets.hpp"

namespace tabia::cli {
namespace for_unattacked {

MostUnattacked sparing_of(const Request& request) {
    return set_problem(request, [&](const auto&... subject) {
        return most_unattacked(subject..., request.number("--pieces", 0, longest_side));
    });
}

Answer unattacked(const Request& request) {
    const MostUnattacked problem = sparing_of(request);
    Answer answer = answer_optimum(
        request, question_of(problem).arena, counting("unattacked cell"),
        [&](const Control& control) { return maximize(problem, control); },
        [&](const Optimum<Cells>&) -> const MostUnattacked& { return problem; });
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

const Registered unattacked_command{
    {.name = "unattacked",
     .summary = "The most empty cells that K pieces can leave unattacked",
     .words = piece_words() + std::vector<Word>{{"--pieces", "K", "How many pieces"}} + set_words(),
     .examples = {"queen 8 --pieces 8", "queen 8 --pieces 8 --orbits"},
     .run = unattacked,
     .check = check_unattacked,
     .draws = true}};

}  // namespace for_unattacked
}  // namespace tabia::cli
