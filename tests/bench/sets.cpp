// Placements and domination. Each peer is a command that solves the board of side {} on one thread:
// `cliquer` for all largest sets of queens, `unidom` for the fewest queens, `highs` for the fewest knights.
#include <tabia/domination.hpp>
#include <tabia/placement.hpp>
#include <tabia/queens.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    using bench::Suite;
    Suite suite(argc, argv);
    const Control alone{.threads = 1};

    Suite::time("queens/17", [&] { return count(n_queens(17), alone).value() == 95815104; });
    Suite::time("place-queens/17",
                [&] { return count(placements(square(17), queen).largest(), alone).value() == 95815104; });
    suite.ratio("place-queens/17", "queens/17");
    Suite::time("list-largest/13", [&] {
        return for_each(
                   placements(square(13), queen).largest().by(SetMethod::search), [](const Cells&) {}, alone)
                   .value() == 73712;
    });
    suite.time_peer("cliquer", "13");
    suite.ratio("cliquer/13", "list-largest/13");
    Suite::time("all-kings/16", [&] {
        return count(placements(square(16), king), alone).value() == Count("44222017282082621251230960522832336");
    });
    Suite::time("all-knights/12", [&] {
        return count(placements(square(12), knight), alone).value() == Count("375615195988659173454092");
    });
    Suite::time("queens/15", [&] { return count(n_queens(15), alone).value() == 2279184; });
    Suite::time("one-wall/14", [&] {
        return count(add_walls(placements(square(14), queen).of_size(15), 1), alone).value() == 3118664;
    });
    suite.ratio("one-wall/14", "queens/15");

    for (const int n : {12, 13, 14}) {
        const std::string side = std::to_string(n);
        Suite::time("fewest-queens/" + side,
                    [=] { return minimize(dominating_sets(square(n), queen), alone).value() == n - 6; });
        suite.time_peer("unidom", side);
        suite.ratio("unidom/" + side, "fewest-queens/" + side);
        Suite::time("fewest-knights/" + side,
                    [=] { return minimize(dominating_sets(square(n), knight), alone).value() == 4 * n - 24; });
        suite.time_peer("highs", side);
        suite.ratio("highs/" + side, "fewest-knights/" + side);
    }
    for (const unsigned threads : {1, 2})
        Suite::time("fewest-queens-15/" + std::to_string(threads),
                    [=] { return minimize(dominating_sets(square(15), queen), {.threads = threads}).value() == 9; });
    suite.ratio("fewest-queens-15/1", "fewest-queens-15/2");
    return suite.run();
}
