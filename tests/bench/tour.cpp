// Building, finding and counting tours. Peers, each on one thread: `tourney`, a command that builds a closed
// knight's tour of side {}, and `tdzdd`, one that counts the closed knight's tours of the board {}, such as 6x8.
#include <tabia/tour.hpp>

#include "bench.hpp"

int main(int argc, char** argv) {
    using namespace tabia;
    bench::Suite suite(argc, argv);
    const auto time_find = [](const std::string& name, const PartialBoard<Grid>& board, const ChessPiece& piece) {
        bench::Suite::time(name, [=] { return find(closed_tours(board, piece), {.threads = 1}).is_solved(); });
    };
    const auto time_count = [](const std::string& name, const Grid& board, unsigned threads, const Count& published) {
        bench::Suite::time(
            name, [=] { return count(closed_tours(board, knight), {.threads = threads}).value() == published; });
    };

    time_find("build/4000", square(4000), knight);
    suite.time_peer("tourney", "4000");
    suite.ratio("tourney/4000", "build/4000");
    time_find("build/10000", square(10'000), knight);
    time_find("bishop/4000", square(4000).only(Colour::corner), bishop);
    time_find("merge/zebra/1000", square(1000), zebra);
    time_find("merge/leaper-1-2-3/40", box(40, 40, 40).only(Colour::corner), leaper(1, 2, 3));

    time_count("count/6x8", rectangle(6, 8), 1, 55'488'142);
    suite.time_peer("tdzdd", "6x8");
    suite.ratio("tdzdd/6x8", "count/6x8");
    time_count("count/7x8", rectangle(7, 8), 2, 34'524'432'316);
    time_count("long/count/8x8", square(8), 2, 13'267'364'410'532);
    return suite.run();
}
