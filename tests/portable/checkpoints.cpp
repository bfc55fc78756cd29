#include <tabia/engine/checkpoint.hpp>
#include <tabia/engine/estimate.hpp>
#include <tabia/queens.hpp>

#include "support/laws.hpp"
#include "support/scratch.hpp"

using namespace tabia;

TEST_CASE("shards add up") {
    Count sum = 0;
    for (std::uint64_t index = 1; index <= 3; ++index) sum += count(n_queens(11), {.shard = Shard{index, 3}}).value();
    CHECK_EQ(sum, 2680);
    CHECK_REFUSED(count(n_queens(8), {.shard = Shard{0, 3}}), "numbered from 1");
    CHECK_REFUSED(count_orbits(n_queens(8), {.shard = Shard{1, 3}}), "takes no checkpoint, shard or device");
}

TEST_CASE("a count stopped again and again resumes, with any threads and lanes") {
    const testing::Scratch folder;
    for (unsigned run = 0;; ++run) {
        const auto result = count(n_queens(12), {.threads = 1 + run % 3,
                                                 .time_limit = Seconds(0.0005 * run),
                                                 .simd = run % 2 == 0 ? Simd::scalar : Simd::automatic,
                                                 .checkpoint = folder / "q"});
        if (!result.is_solved()) continue;
        CHECK_GT(run, 0);
        CHECK_EQ(result.value(), 14200);
        break;
    }
}

TEST_CASE("a damaged, foreign or busy checkpoint is refused and left as it is") {
    const testing::Scratch folder;
    REQUIRE(count(n_queens(9), {.checkpoint = folder / "q"}).is_solved());
    const std::string good = testing::contents_of(folder / "q");
    const auto refusal_of = [&](const std::string& contents, int n) {
        const std::string message =
            testing::refusal([&] { (void)count(n_queens(n), {.checkpoint = folder.write("q", contents)}); });
        return testing::contents_of(folder / "q") == contents ? message : "";
    };
    CHECK_MENTIONS(refusal_of(good, 10), "another problem");
    CHECK_MENTIONS(refusal_of("my thesis", 9), "not a tabia checkpoint");
    CHECK_MENTIONS(refusal_of("tabia-checkpoint 3\n", 9), "version");
    for (std::size_t at = good.find("split"); at + 1 < good.size(); at += 3) {
        CHECK_MENTIONS(refusal_of(good.substr(0, at), 9), "damaged");
        CHECK_MENTIONS(refusal_of(good.substr(0, at) + (good[at] == '1' ? '2' : '1') + good.substr(at + 1), 9),
                       "damaged");
    }
    const detail::CheckpointFile other_run(folder.write("q", good));
    CHECK_THROWS_WITH_AS((void)count(n_queens(9), {.checkpoint = folder / "q"}), doctest::Contains("in use"),
                         SystemFailure);
}

TEST_CASE("a checkpoint spares the files beside it") {
    const testing::Scratch folder;
    for (const char* name : {"q.new", "q.lock", ".tabia-draft-0"}) folder.write(name, "mine");
    CHECK_EQ(count(n_queens(9), {.checkpoint = folder / "q"}).value(), 352);
    for (const char* name : {"q.new", "q.lock", ".tabia-draft-0"})
        CHECK_EQ(testing::contents_of(folder / name), "mine");
    CHECK_EQ(folder.entries(), 4);
}

TEST_CASE("a file is written whole or not at all, and grows in the same way") {
    const testing::Scratch folder;
    const std::string path = folder.write("file", "old");
    detail::WholeFile(path).write("half");
    CHECK_EQ(testing::contents_of(path), "old");
    {
        detail::WholeFile file(path);
        for (const char* term : {"1\n", "2\n"}) {
            file.write(term);
            file.publish();
        }
        file.write("half");
    }
    CHECK_EQ(testing::contents_of(path), "1\n2\n");
    CHECK_EQ(folder.entries(), 1);
    CHECK_THROWS_WITH_AS(detail::write_whole_file(folder / "no/file", ""), doctest::Contains("No such"), SystemFailure);
}

TEST_CASE("an estimate that samples every task is exact") {
    const Estimate forecast = estimate(n_queens(11), {.threads = 2}, Seconds(1000)).value();
    CHECK_EQ(forecast.count, doctest::Approx(2680));
    CHECK_EQ(forecast.count_error, 0);
    CHECK_EQ(forecast.sampled, forecast.tasks);
}
