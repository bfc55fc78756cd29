#include <tabia/queens.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace {

Queens problem_of(const Request& request) {
    const auto [board, given] = request.setup();
    const Queens problem = n_queens(board).given(given);
    const auto symmetry = symmetry_of(request);
    return symmetry ? problem.fixed_by(*symmetry) : problem;
}

Answer run(const Request& request) {
    const Queens problem = problem_of(request);
    const Verb verb = verb_of(request, Verb::count);
    if (verb == Verb::count) return Answer(count(problem, request.control));
    if (verb == Verb::orbits) return Answer(count_orbits(problem, request.control));
    const auto emit = [&](const Permutation& columns) {
        Answer line;
        line.json["cells"] = to_json(cells_of(columns));
        line.summary = names_of(problem.board().shape(), cells_of(columns));
        request.emit(line);
    };
    return Answer(static_cast<const Outcome&>(for_each(problem, emit, request.control)));
}

const Registered command{
    {.name = "queens",
     .summary = "n queens on n x n, none attacking another; counts unless told otherwise",
     .words =
         board_words() + std::vector<Word>{{"--given", "CELLS", "Queens that every solution includes"}} + verb_words(),
     .examples = {"16", "12 --orbits", "6 --list", "13:torus", "n --n 1..12 --format bfile"},
     .run = run}};

}  // namespace
}  // namespace tabia::cli
