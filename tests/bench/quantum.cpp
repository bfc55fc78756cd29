// Quantum Chess: perft, whose last ply is counted without being played, and the opponent's search.
#include <tabia/quantum.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    bench::Suite suite(argc, argv);
    const quantum::Game game;
    benchmark::RegisterBenchmark("perft/4", [&](benchmark::State& state) {
        constexpr std::int64_t leaves = 6'145'119;
        while (state.KeepRunning())
            if (perft(game.rules(), game.position(), 4, {.threads = 1}).value() != leaves)
                state.SkipWithError("wrong answer");
        state.SetItemsProcessed(leaves * state.iterations());
    })->Unit(benchmark::kMillisecond);
    bench::Suite::time("search/6", [&] { return best_move(game, 6).is_solved(); });
    return suite.run();
}
