// How well `auto` chooses. For each question it prints the time of `auto` on one thread, that of the best forced
// method, and their ratio. A forced method is stopped once it is no quicker than `auto`. An argument keeps only the
// questions whose name holds it.
#include <chrono>
#include <iomanip>
#include <iostream>
#include <tabia/board.hpp>
#include <tabia/domination.hpp>
#include <tabia/placement.hpp>

namespace choice {

using namespace tabia;

enum class Verb { find, count, by_size, orbits };

struct Question {
    std::string name;
    Verb verb;
    std::function<CellSets()> make;  ///< Afresh for each run, since a problem keeps its graph.
};

std::vector<Question> questions() {
    using enum Verb;
    using namespace rule;
    const auto place = [](auto board, ChessPiece piece) { return placements(board, piece); };
    const auto cover = [](auto board, ChessPiece piece) { return dominating_sets(board, piece); };
    const auto sets = [](auto board, ChessPiece piece, const AnyRule& rule) {
        return cell_sets(board, piece).where(rule);
    };
    return {
        {"fewest wazirs 4x1000", find, [=] { return cover(rectangle(4, 1000), wazir).smallest(); }},
        {"fewest knights 4x300", find, [=] { return cover(rectangle(4, 300), knight).smallest(); }},
        {"fewest wazirs 13", find, [=] { return cover(square(13), wazir).smallest(); }},
        {"fewest independent wazirs 14", find, [=] { return cover(square(14), wazir).independent().smallest(); }},
        {"fewest total wazirs 10", find, [=] { return cover(square(10), wazir).total().smallest(); }},
        {"fewest connected kings 8", find, [=] { return cover(square(8), king).connected().smallest(); }},
        {"fewest connected queens 8", find, [=] { return cover(square(8), queen).connected().smallest(); }},
        {"fewest kings 66", find, [=] { return cover(square(66), king).smallest(); }},
        {"fewest rooks 14x15", find, [=] { return cover(rectangle(14, 15), rook).smallest(); }},
        {"fewest bishops 9x12", find, [=] { return cover(rectangle(9, 12), bishop).smallest(); }},
        {"fewest queens 13", find, [=] { return cover(square(13), queen).smallest(); }},
        {"fewest knights 13", find, [=] { return cover(square(13), knight).smallest(); }},
        {"fewest wazirs torus 9", find, [=] { return cover(torus(9, 9), wazir).smallest(); }},
        {"fewest wazirs hexagon 7", find, [=] { return cover(hexagon(7), wazir).smallest(); }},
        {"smallest sets of knights 10", count, [=] { return cover(square(10), knight).smallest(); }},
        {"smallest sets of queens 10", orbits, [=] { return cover(square(10), queen).smallest(); }},
        {"smallest sets of kings 13", count, [=] { return cover(square(13), king).smallest(); }},
        {"dominating wazirs 12", count, [=] { return cover(square(12), wazir); }},
        {"dominating queens 6", by_size, [=] { return cover(square(6), queen); }},
        {"dominating bishops 9", by_size, [=] { return cover(square(9), bishop); }},
        {"connected dominating kings 9", count, [=] { return cover(square(9), king).connected(); }},
        {"most knights 316", find, [=] { return place(square(316), knight).largest(); }},
        {"most kings torus 11", find, [=] { return place(torus(11, 11), king).largest(); }},
        {"most nightriders 9", find, [=] { return place(square(9), nightrider).largest(); }},
        {"most queens 5x5x5", find, [=] { return place(box(5, 5, 5), queen).largest(); }},
        {"largest sets of kings 4x1000", count, [=] { return place(rectangle(4, 1000), king).largest(); }},
        {"largest sets of kings 14", orbits, [=] { return place(square(14), king).largest(); }},
        {"queens 16", count, [=] { return place(square(16), queen).of_size(16); }},
        {"all queens 11", by_size, [=] { return place(square(11), queen); }},
        {"all knights 12", count, [=] { return place(square(12), knight); }},
        {"4 knights 16", count, [=] { return place(square(16), knight).of_size(4); }},
        {"5 queens 14", count, [=] { return place(square(14), queen).of_size(5); }},
        {"rook-kings 15", count, [=] { return place(square(15), rook | king).of_size(15); }},
        {"rooks with holes 14", by_size, [=] { return place(square(14).with_holes(diagonal_of({14, 14})), rook); }},
        {"minimal queens 7", count, [=] { return cover(square(7), queen).minimal(); }},
        {"minimal kings 8", count, [=] { return cover(square(8), king).minimal(); }},
        {"minimal knights 6", count, [=] { return cover(square(6), knight).minimal(); }},
        {"maximal queens 11", count, [=] { return place(square(11), queen).maximal(); }},
        {"irredundant queens 7", count, [=] { return sets(square(7), queen, irredundant()); }},
        {"irredundant kings 8", count, [=] { return sets(square(8), king, irredundant()); }},
        {"most irredundant kings 8", find, [=] { return sets(square(8), king, irredundant()).largest(); }},
        {"two queens a line 8", count,
         [=] { return sets(square(8), queen, each_line(queen, at_most(2))).of_size(16); }},
        {"no three in line 10", count, [=] { return sets(square(10), queen, collinear(2)).of_size(20); }},
        {"most queens attacking one 9", find, [=] { return sets(square(9), queen, attacks(at_most(1))).largest(); }},
        {"most kings attacking one 12", find, [=] { return sets(square(12), king, attacks(at_most(1))).largest(); }},
        {"most blocking queens attacking two 7", find,
         [=] { return sets(square(7), queen, attacks(exactly(2))).blocking().largest(); }},
        {"connected rooks 6", count, [=] { return sets(square(6), rook, connected()); }},
        {"largest tree of wazirs 9", find,
         [=] { return sets(square(9), wazir, connected()).where(acyclic()).largest(); }},
        {"cliques of knights 20", count, [=] { return sets(square(20), knight, clique()); }},
        {"fewest kings covering twice 8", find,
         [=] { return sets(square(8), king, rule::cover(at_least(2))).smallest(); }},
        {"3 queens covering most 20", find,
         [=] { return place(square(20), queen).of_size(3).maximizing(Objective::covered()); }},
        {"6 kings covering most 8", count,
         [=] { return cell_sets(square(8), king).of_size(6).maximizing(Objective::covered()); }}};
}

struct Run {
    double seconds = 0;
    std::string method;  ///< Empty if it was refused or stopped.
};

Run run(const Question& question, SetMethod method, double limit) {
    const auto start = std::chrono::steady_clock::now();
    const Control control{.threads = 1, .time_limit = Seconds(limit)};
    const auto ended = [&](const Outcome& outcome) {
        return Run{Seconds(std::chrono::steady_clock::now() - start).count(),
                   outcome.status() == Status::stopped ? "" : outcome.method()};
    };
    try {
        const CellSets problem = question.make().by(method);
        if (question.verb == Verb::find) return ended(find(problem, control));
        if (question.verb == Verb::count) return ended(count(problem, control));
        return question.verb == Verb::orbits ? ended(count_orbits(problem, control))
                                             : ended(count_by_size(problem, control));
    } catch (const Unsupported&) {
        return {};
    }
}

}  // namespace choice

int main(int argc, char** argv) {
    using namespace choice;
    using enum SetMethod;
    constexpr double longest = 20;
    constexpr double negligible = 0.1;
    double worst = 1;
    std::cout << std::fixed << std::setprecision(2);
    for (const Question& question : questions()) {
        if (argc > 1 && question.name.find(argv[1]) == std::string::npos) continue;
        const Run chosen = run(question, automatic, longest);
        Run best = chosen;
        for (const SetMethod method : {formula, rows, lines, matching, sweep, search, clusters})
            if (const Run forced = run(question, method, best.seconds);
                !forced.method.empty() && forced.seconds < best.seconds)
                best = forced;
        if (chosen.seconds > negligible) worst = std::max(worst, chosen.seconds / best.seconds);
        std::cout << question.name << ": " << chosen.seconds << " s by "
                  << (chosen.method.empty() ? "none" : chosen.method) << ", best " << best.seconds << " s by "
                  << best.method << ", ratio " << chosen.seconds / best.seconds << '\n'
                  << std::flush;
    }
    std::cout << "worst ratio above " << negligible << " s: " << worst << '\n';
}
