// Files are written whole or not at all. Failures come from pipes and size limits in the test's own folder.
#include "support/command.hpp"
#include "support/drat.hpp"

using namespace tabia::testing;

namespace {

Ran in_folder(const Scratch& folder, const std::string& command) {
    return shell("cd " + folder / "." + "; " + command);
}

}  // namespace

TEST_CASE("a run that is refused, stopped, interrupted or out of room leaves the output file as it was") {
    const Scratch folder;
    const std::string path = folder.write("o", "precious");
    for (const auto& [command, status, message] :
         {std::tuple("tabia queens 40", 2, "at most 32"),
          {"tabia queens 3 --find --format svg", 0, "none"},
          {"tabia queens 26 --time-limit 0.05", 3, "o is left as it was"},
          {"tabia queens 26 --list --time-limit 0.05", 3, "o is left as it was"},
          {"tabia queens n --n 26..27 --time-limit 0.05", 3, "o is left as it was"},
          {"tabia dominate queen 250 --format lp --time-limit 0.5", 3, "o is left as it was"},
          {"timeout --preserve-status -s INT 1 tabia queens 26", 3, "interrupted"},
          {"ulimit -f 8; tabia queens 10 --list", 2, "cannot write o: File too large"},
          {"tabia queens 8 --checkpoint ./o", 2, "would both write"},
          {"tabia verify o", 2, "would overwrite"}}) {
        INFO(std::string(command));
        const Ran ran = in_folder(folder, command + std::string(" --output o"));
        CHECK_EQ(ran.status, status);
        CHECK_MENTIONS(ran.error, message);
        CHECK_EQ(contents_of(path), "precious");
        CHECK_EQ(folder.entries(), 1);
    }
    // What a stopped run has found is not lost either.
    CHECK_MENTIONS(in_folder(folder, "tabia dominate queen 30 --time-limit 0.3 --output o").out, "stopped: ");
    CHECK_EQ(in_folder(folder, "tabia dominate queen 30 --time-limit 0.3 --output new").status, 3);
    CHECK_MENTIONS(contents_of(folder / "new"), "stopped: ");
}

TEST_CASE("the output keeps its links and permissions, and a pipe or a descriptor is written to") {
    const Scratch folder;
    CHECK_EQ(in_folder(folder,
                       "echo old >o; chmod 640 o; ln -s o link; tabia queens 6 --output link; test -L link && cat o && "
                       "stat -c %a o")
                 .out,
             "4\n640\n");
    CHECK_EQ(
        in_folder(folder, "mkfifo pipe; cat pipe & tabia queens 8 --output pipe; wait; test -p pipe && echo kept").out,
        "92\nkept\n");
    CHECK_MENTIONS(in_folder(folder, "head -c 1 pipe & tabia queens 13 --list --output pipe").error,
                   "cannot write pipe: Broken pipe");
    CHECK_MENTIONS(in_folder(folder, "tabia queens 8 --checkpoint pipe").error, "regular files");
    CHECK_MENTIONS(in_folder(folder, "tabia queens 8 --output .").error, "name of a file");
    CHECK_EQ(in_folder(folder, "tabia queens 3 --list --output o; cat o").out, "");
}

TEST_CASE("a series grows by whole terms") {
    const Scratch folder;
    folder.write("o", "old");
    CHECK_EQ(in_folder(folder, "tabia queens n --n 4..30 --format bfile --time-limit 1 --output o").status, 3);
    CHECK(contents_of(folder / "o").starts_with("4 2\n5 10\n6 4\n"));
    CHECK_EQ(in_folder(folder, "ulimit -f 1; tabia place rook n --n 1..99 --count --format bfile --output o").status,
             2);
    const std::string terms = contents_of(folder / "o");
    CHECK((terms.starts_with("1 1\n2 2\n3 6\n") && terms.ends_with("000\n")));
}

TEST_CASE("a checkpoint that cannot be written is an error, and the last good one is kept") {
    const Scratch folder;
    CHECK_EQ(in_folder(folder, "tabia queens 9 --time-limit 0 --checkpoint q").status, 3);
    const std::string good = contents_of(folder / "q");
    CHECK_MENTIONS(in_folder(folder, "(ulimit -f 0; tabia queens 9 --checkpoint q) 2>&1 | cat").out, "File too large");
    CHECK_EQ(contents_of(folder / "q"), good);
    CHECK_EQ(in_folder(folder, "tabia queens 9 --checkpoint q").out, "352\n");
    CHECK_EQ(folder.entries(), 1);
}

#ifdef TABIA_HAS_CADICAL
TEST_CASE("a proof is whole, checks, and is never that of another run") {
    const Scratch folder;
    const auto is_proved = [&](const char* proof, const char* formula) {
        return DratChecker::refutes(contents_of(folder / proof), contents_of(folder / formula));
    };
    CHECK_EQ(in_folder(folder, "tabia dominate queen 5 --method sat --proof p").status, 0);
    CHECK(is_proved("p", "p.cnf"));
    CHECK_EQ(in_folder(folder, "tabia dominate queen 5 --pieces 3 --method sat --proof p").status, 0);
    CHECK_EQ(folder.entries(), 0);

    const Ran full = in_folder(folder, "ulimit -f 100; tabia dominate queen 9 --pieces 4 --method sat --proof p");
    CHECK_EQ(full.status, 2);
    CHECK_MENTIONS(full.error, "File too large");
    CHECK_EQ(folder.entries(), 0);
    CHECK_MENTIONS(in_folder(folder, "tabia dominate queen 5 --method sat --proof p --output p.cnf").error,
                   "would both write");

    CHECK_EQ(
        in_folder(folder,
                  "mkfifo pipe; cat pipe >read & tabia place knight 4 --method sat --proof pipe; wait; test -p pipe")
            .status,
        0);
    CHECK(is_proved("read", "pipe.cnf"));
}
#endif
