// Kriegspiel: whole tables on 8x8, and Ferguson's position 3 on larger boards.
#include <tabia/kriegspiel.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    bench::Suite suite(argc, argv);
    for (const auto& [letters, longest] : std::map<std::string, int>{{"KQ", 21}, {"KR", 37}, {"KBB", 43}, {"KBN", 89}})
        bench::Suite::time("table/" + letters, [men = letters, moves = longest] {
            return maximize(KriegspielEnding(square(8), men), {.threads = 1}).value() == moves;
        });
    const auto edge = [](int side) { return kriegspiel(square(side), "Kb4,Bb3,Bc3"); };
    bench::Suite::time("exact/9", [&] { return minimize(edge(9), {.threads = 1}).value() == 39; });
    bench::Suite::time("quick/12", [&] { return find(edge(12), {.threads = 1}).value().moves <= 70; });
    bench::Suite::time("long-one-thread/10", [&] { return minimize(edge(10), {.threads = 1}).value() == 49; });
    bench::Suite::time("long-two-threads/10", [&] { return minimize(edge(10), {.threads = 2}).value() == 49; });
    suite.ratio("long-one-thread/10", "long-two-threads/10");
    return suite.run();
}
