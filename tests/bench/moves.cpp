// Paths, cycles and matchings. The peer `tdzdd`, on one thread, is a command that counts the family {}: cycles-6x7 of
// the knight, paths-8x8 of the king from corner to corner, or matchings-9x9 of the knight.
#include <tabia/moves.hpp>
#include <tabia/piece.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    bench::Suite suite(argc, argv);
    const auto time_count = [&](const std::string& name, const auto& problem, const char* expected) {
        bench::Suite::time("count/" + name, [=] { return count(problem, {.threads = 1}).value() == Count(expected); });
        suite.time_peer("tdzdd", name);
        suite.ratio("tdzdd/" + name, "count/" + name);
    };
    time_count("cycles-6x7", cycles(rectangle(6, 7), knight), "175883898156");
    time_count("paths-8x8", paths(square(8), king).from("a8").to("h1"), "50819542770311581606906543");
    time_count("matchings-9x9", subgraphs(square(9), knight).with_degrees(at_most(1)), "51516890628947512147926356");
    for (const auto& [side, moves] : {std::pair(7, 24), {8, 35}})
        bench::Suite::time(side < 8 ? "uncrossed/7" : "long/uncrossed/8",
                           [problem = paths(square(side), knight).uncrossed(), published = moves] {
                               return maximize(problem, {.threads = 1}).value() == published;
                           });
    return suite.run();
}
