#include <tabia/core/random.hpp>

#include "support/command.hpp"

using namespace tabia::testing;

TEST_CASE("a count killed twenty times at random moments is still exact") {
    const Scratch folder;
    const std::string words = "queens 18 --threads 1 --checkpoint " + folder / "q";
    tabia::detail::Random random(15);
    // On a busy machine twenty runs may be too short to save any work.
    for (int kill = 0; kill < 20 || (kill < 500 && contents_of(folder / "q").find("done ") == std::string::npos);
         ++kill) {
        // An interrupt makes it save, and the kill follows so closely that it may land in the writing.
        const std::string grace = std::to_string(0.0001 + 0.06 * random.fraction() * (kill % 4));
        // Without --foreground, timeout kills itself too, and the next run may start while this one holds the lock.
        const Ran ran = shell("timeout --foreground -s " + std::string(kill % 5 == 0 ? "KILL" : "TERM") + " -k " +
                              grace + " " + std::to_string(0.02 + 0.15 * random.fraction()) + " tabia " + words);
        CHECK_MESSAGE(ran.error.find("tabia:") == std::string::npos, ran.error);
    }
    CHECK_MENTIONS(contents_of(folder / "q"), "done ");
    CHECK_EQ(run("queens 18 --checkpoint " + folder / "q").out, "666090624\n");
}

TEST_CASE("checkpoints of version 1 resume") {
    const Scratch folder;
    for (const auto& [file, words, total] :
         {std::tuple("queens-checkpoint-1.txt", "queens 16", "14772512\n"),
          {"domination-checkpoint-1.txt", "dominate queen 10 --pieces 7 --count", "5177820\n"}}) {
        const std::string saved = contents_of(std::string(TABIA_FIXTURES "/") + file);
        REQUIRE_NE(saved.find("done "), std::string::npos);
        CHECK_EQ(run(words + (" --checkpoint " + folder.write(file, saved))).out, total);
    }
}

TEST_CASE("shards merge, and a wrong set of them is refused") {
    const Scratch folder;
    int files = 0;
    const auto shard = [&](const std::string& words, const std::string& part) {
        return " " + folder.write(std::to_string(++files), run(words + " --json --shard " + part).out);
    };
    const std::string first = shard("queens 13", "1/2");
    const std::string second = shard("queens 13", "2/2");
    CHECK_EQ(run("merge" + second + first).out, "73712\n");
    CHECK_EQ(run("verify -", run("merge --json" + first + second).out).status, 0);
    CHECK_MENTIONS(complaint("merge" + first), "shard 2 of 2 is missing");
    CHECK_MENTIONS(complaint("merge" + first + first + second), "twice");
    CHECK_MENTIONS(complaint("merge" + first + shard("queens 12", "2/2")), "different counts");
    CHECK_MENTIONS(complaint("merge" + first + shard("queens 13", "2/3")), "different counts");
    CHECK_EQ(
        answer("merge" + shard("dominate queen 8 --count", "1/2") + shard("dominate queen 8 --count", "2/2"))["count"],
        "4860");
}

TEST_CASE("what cannot be split says so") {
    for (const char* words :
         {"queens 8 --orbits --shard 1/2", "queens 8 --find --checkpoint unused", "place king 8 --by-size --shard 1/2",
          "place king 8 --pieces any --count --method sweep --shard 1/2"})
        CHECK_MENTIONS(complaint(words), "checkpoint, shard or device");
    CHECK_MENTIONS(complaint("queens 8 --shard 3/2"), "from 1 to 2");
    const Ran on_gpu = run("queens 12 --device cuda");
    CHECK((on_gpu.out == "14200\n" || (on_gpu.status == 2 && on_gpu.error.find("CUDA") != std::string::npos)));
}

#ifdef TABIA_HAS_MPI
TEST_CASE("three MPI ranks count, are killed, and resume") {
    const Scratch folder;
    const std::string ranks = "timeout 100 mpirun --allow-run-as-root --oversubscribe --mca btl self,vader -n 3 ";
    CHECK_EQ(shell(ranks + "tabia-mpi queens 17 --threads 1").out, "95815104\n");
    CHECK_EQ(nlohmann::json::parse(shell(ranks + "tabia-mpi dominate queen 8 --count --json").out)["count"], "4860");
    const std::string words = "tabia-mpi queens 18 --threads 1 --checkpoint " + folder / "q";
    // Rank 0 is killed as soon as it has saved some work, and mpirun then ends the others.
    const std::string killer =
        "(until grep -qs done " + folder / "q" + " || ! kill -0 $$; do sleep 0.05; done; kill -9 $$) & exec ";
    CHECK_NE(shell(ranks + "sh -c '" + killer + words + " --simd scalar'").status, 0);
    CHECK_MENTIONS(contents_of(folder / "q"), "done ");
    CHECK_EQ(shell(ranks + words).out, "666090624\n");
}
#endif
