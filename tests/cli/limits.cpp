// Every command, on a question far too large, under a small limit of time or of memory.
#include <map>
#include <set>
#include <sstream>

#include "support/command.hpp"

using namespace tabia::testing;

namespace {

/// A new command must be entered here. TOUR stands for the saved answer of a million cells.
const std::multimap<std::string, std::string> large_questions{
    {"colour", "queen 40"},
    {"colour", "knight 12 --polynomial"},
    {"colour", "king 1500 --count"},
    {"cops", "knight 20:torus"},
    {"cycles", "knight 9 --count"},
    {"cycles", "queen 40 --uncrossed --length max"},
    {"distances", "knight 600"},
    {"distances", "knight plane --from 0:0 --to 900000000:5"},
    {"dominate", "queen 30"},
    {"dominate", "queen 64 --connected --pieces 50 --format cnf"},
    {"dominate", "queen 250 --format lp"},
#ifdef TABIA_HAS_CADICAL
    {"dominate", "queen 64 --connected --method sat"},
#endif
    {"graph", "king 2000 --format dot"},
    {"kriegspiel", "14 --white Kb4,Bb3,Nc3"},
    {"mate", "16 --white king,bishop,knight"},
    {"merge", "TOUR TOUR"},
    {"mix", "30 queen=max queen=max --peace others"},
    {"mix", "60 queen=20 rook=any knight=max --blocking --peace own --count"},
    {"paths", "knight 1500 --length max"},
    {"paths", "king plane --from 0:0 --length 300 --induced --count"},
    {"place", "king 60:torus --orbits"},
    {"place", "knight 2000"},
    {"place", "rook 20000 --by-size"},
    {"place", "queen 16 --pieces 20 --add-walls 4 --count"},
    {"pursue", "king queen 10"},
    {"quantum moves", "queen 2000"},
    {"quantum perft", "12"},
    {"queens", "28"},
    {"queens", "200000000 --find"},
    {"sets", "queen 30 --attacks ..1 --pieces max"},
    {"sets", "king 24 --connected --count"},
    {"sets", "queen 100 --collinear 2 --count"},
    {"sets", "queen 60 --irredundant --blocking --maximal"},
    {"sets", "knight 300 --clique --count"},
    {"subgraphs", "king 300 --connected --acyclic --count"},
    {"subgraphs", "queen 30 --degree 1.. --minimal --count"},
    {"tour", "knight 10 --count"},
    {"tour", "knight 12000 --json"},
    {"tour", "knight strip:1000 --steps 1000000"},
    {"unattacked", "queen 30 --pieces 30"},
    {"verify", "TOUR"},
    {"walks", "king 200 --length 1000000"},
};

/// Their limits are for each move, and they wait for the player.
const std::set<std::string> games{"play", "quantum play"};

std::set<std::string> commands_under(const std::string& prefix) {
    const std::string help = tabia::detail::lower_case(run(prefix + " --help").out);
    const std::size_t list = help.find("subcommands:\n");
    if (list == std::string::npos) return {prefix};
    std::set<std::string> names;
    std::istringstream lines(help.substr(list + 13));
    for (std::string line; std::getline(lines, line) && line.starts_with("  ");)
        if (line[2] != ' ')
            names.merge(commands_under(prefix + (prefix.empty() ? "" : " ") + line.substr(2, line.find(' ', 2) - 2)));
    return names;
}

}  // namespace

TEST_CASE("every command keeps to its limits") {
    const Scratch folder;
    REQUIRE_EQ(run("tour knight 1000 --json --output " + folder / "TOUR").status, 0);
    std::set<std::string> tried = games;
    for (const auto& [command, question] : large_questions) {
        tried.insert(command);
        const std::string words = command + " " + question;
        CAPTURE(words);
        // The limit on processor time kills a run that goes on working, however busy the machine is.
        const Ran ran = shell("cd " + folder / "." + "; ulimit -t 3; tabia " + words +
                              " --threads 1 --time-limit 0.1 --output out");
        const bool has_ended_in_time = ran.status == 3 || ran.status == 0 || (command == "merge" && ran.status == 2);
        CHECK_MESSAGE(has_ended_in_time, ran.error);

        const Ran cramped = shell("cd " + folder / "." + "; env time -qo peak -f %M tabia " + words +
                                  " --threads 2 --time-limit 1 --memory-limit 20M --output out");
        CHECK_MESSAGE((cramped.status == 3 || cramped.status == 0), cramped.error);
        constexpr int allowance = 32;
        CHECK_LE(std::stoi(contents_of(folder / "peak")), (20 + allowance) * 1024);
    }
    CHECK(commands_under("") == tried);
    CHECK_EQ(folder.entries(), 3);
}

TEST_CASE("a run falls back to one thread if no other can start") {
    // Each new thread would want a stack of the whole address space.
    const std::string cramped = "ulimit -s 1000000; ulimit -v 900000; tabia ";
    CHECK_EQ(shell(cramped + "queens 13 --threads 4").out, "73712\n");
    CHECK_EQ(shell(cramped + "tour knight 6 --count --threads 4").out, "9862\n");
    CHECK_EQ(shell(cramped + "queens 26 --time-limit 0.1").status, 3);
}

TEST_CASE("a run that waits on a pipe ends at its limit too") {
    const Scratch folder;
    const std::string pipe = folder / "pipe";
    REQUIRE_EQ(shell("mkfifo " + pipe).status, 0);
    const Ran reading = shell("timeout 60 tabia verify --json --time-limit 0.1 " + pipe);
    CHECK_EQ(reading.status, 3);
    CHECK_EQ(nlohmann::json::parse(reading.out)["status"], "stopped");
    CHECK_EQ(shell("timeout --preserve-status -k 60 -s INT 1 tabia queens 6 --output " + pipe).status, 3);
}
