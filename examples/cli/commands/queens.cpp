#include <tabia/queens.hpp>

#include "../counting.hpp"

namespace tabia::cli {
namespace for_queens {

Queens problem_of(const Request& request) {
    using enum QueensMethod;
    const auto [board, given] = request.setup();
    const Queens problem =
        n_queens(request.grid_of(board))
            .given(given)
            .by(request.choice("--method", {automatic, formula, quasigroup, local, hopfield, search}));
    return fixed_as_asked(problem, request);
}

/// A solution may have a hundred million queens, so it is printed straight from its columns.
void show(Answer& answer, const Queens& problem, Permutation solution) {
    constexpr int largest_drawn = 200;
    const auto columns = std::make_shared<const Permutation>(std::move(solution));
    answer.long_values["cells"] = [columns](std::ostream& out) {
        out << '[';
        for (std::size_t row = 0; row < columns->size(); ++row)
            out << (row == 0 ? "[" : ",[") << row << ',' << (*columns)[row] << ']';
        out << ']';
    };
    answer.details = [columns, problem](std::ostream& out) {
        const Shape shape = problem.board().shape();
        for (int row = 0; row < problem.size(); ++row)
            out << (row > 0 ? "," : "") << cell_name(shape, {row, static_cast<int>((*columns)[row])});
        if (problem.edges() == Edges::reflect) {
            out << "  Klarner's pairs:";
            for (int i = 1; const std::uint32_t number : klarner_numbers(*columns))
                out << " (" << i++ << ',' << number << ')';
        }
        out << '\n';
    };
    if (problem.size() <= largest_drawn)
        answer.figure = [columns, problem] { return Figure(problem.board()).place(cells_of(*columns), 'Q'); };
}

Answer run(const Request& request) {
    const Queens problem = problem_of(request);
    const Verb verb = verb_of(
        request, request.has("--method") && problem.method() != QueensMethod::automatic ? Verb::find : Verb::count);
    if (verb == Verb::count) return count_answer(request, problem);
    if (verb == Verb::orbits) return Answer(count_orbits(problem, request.control()));
    if (verb == Verb::find) {
        auto found = find(problem, request.control());
        Answer answer(found);
        if (found.is_solved()) show(answer, problem, std::move(found).value());
        return answer;
    }
    const auto emit = [&](const Permutation& columns) {
        Answer line;
        show(line, problem, columns);
        request.emit(line);
    };
    return Answer(static_cast<const Outcome&>(for_each(problem, emit, request.control())));
}

Check check(const Request& request, const Json& answer) {
    const Queens problem = problem_of(request);
    if (!answer.contains("cells")) return without_witness(answer);
    Cells cells = cells_from(answer["cells"]);
    std::ranges::sort(cells);
    Permutation columns;
    for (const Cell& cell : cells) {
        if (cell.dimensions() != 2 || cell[0] != std::ssize(columns))
            return {detail::faulty("row ", std::min<std::int64_t>(cell[0], std::ssize(columns)),
                                   " does not hold exactly one queen")};
        columns.push_back(cell[1]);
    }
    return {verify(problem, columns), "the queens fill the board and none attacks another", {"cells"}};
}

const Registered command{
    {.name = "queens",
     .summary = "n queens on n x n, none attacking another; counts unless told otherwise",
     .words = board_words() +
              std::vector<Word>{
                  {"--given", "CELLS", "Queens that every solution includes"},
                  {"--method", "NAME", "How to find one: auto, formula, quasigroup, local, hopfield or search"}} +
              verb_words(),
     .examples = {"16", "12 --orbits", "6 --list", "13:torus", "1000000 --find --method local", "8 --given a8 --find",
                  "n --n 1..12 --format bfile"},
     .run = run,
     .check = check,
     .draws = true}};

}  // namespace for_queens
}  // namespace tabia::cli
