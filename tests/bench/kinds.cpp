// Mixtures and colourings. The peers `cadical` and `cp-sat` are commands that prove, on one thread, how large two
// peaceable armies of queens can be on the board of side {}.
#include <tabia/kinds.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    using bench::Suite;
    Suite suite(argc, argv);
    const Control alone{.threads = 1};

    for (const auto& known : {std::pair(9, 12), {10, 14}, {11, 17}, {12, 21}}) {
        const std::string side = std::to_string(known.first);
        Suite::time("armies/" + side, [=] {
            const Mixtures white = mixtures(square(known.first)).with(queen, Amount::most());
            return maximize(white.with(queen, Amount::most()).at_peace(Peace::others), alone).value() == known.second;
        });
        if (known.first > 10) continue;
        for (const std::string peer : {"cadical", "cp-sat"}) {
            suite.time_peer(peer, side);
            suite.ratio(detail::text(peer, '/', side), "armies/" + side);
        }
    }
    Suite::time("crowded-board", [&] {
        const Mixtures riders = mixtures(square(8)).with(queen, 8).with(rook, 8).with(bishop, 14);
        return maximize(riders.with(knight, Amount::most()).at_peace(Peace::own), alone).value() == 21;
    });
    for (const auto& known : {std::pair(8, 9), {9, 10}, {10, 11}, {12, 12}})
        Suite::time("queen-colours/" + std::to_string(known.first),
                    [=] { return minimize(colourings(square(known.first), queen), alone).value() == known.second; });
    Suite::time("grid-polynomial/8",
                [&] { return chromatic_polynomial(colourings(square(8), wazir), alone).value().size() == 65; });
    return suite.run();
}
