// Timing whole runs with Google Benchmark, beside other people's programs, and printing the ratios.
//
// A peer is given as a shell command: `--peer 'NAME=COMMAND'`. Each benchmark says which names it knows.
// Add `--benchmark_repetitions=3` to keep the best of three, and `--benchmark_filter=REGEX` to run some.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iomanip>
#include <iostream>
#include <map>
#include <stdexcept>
#include <string>
#include <tuple>
#include <vector>

namespace bench {

class Suite : benchmark::ConsoleReporter {
public:
    Suite(int argc, char** argv) : ConsoleReporter(OO_None) {
        benchmark::Initialize(&argc, argv);
        for (int index = 1; index < argc; index += 2) {
            const std::string peer = index + 1 < argc ? argv[index + 1] : "";
            if (std::string(argv[index]) != "--peer" || peer.find('=') == std::string::npos)
                throw std::invalid_argument("expected --peer NAME=COMMAND");
            peers_[peer.substr(0, peer.find('='))] = peer.substr(peer.find('=') + 1);
        }
    }

    /// `run` returns whether its answer was right.
    static void time(const std::string& name, const std::function<bool()>& run) {
        benchmark::RegisterBenchmark(name.c_str(),
                                     [run](benchmark::State& state) {
                                         while (state.KeepRunning())
                                             if (!run()) state.SkipWithError("wrong answer, or the command failed");
                                     })
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    }

    /// Times the peer, if it was given, as `NAME/n`, with each `{}` of its command replaced by n.
    void time_peer(const std::string& name, const std::string& n) const {
        if (!peers_.contains(name)) return;
        std::string command = peers_.at(name);
        for (auto at = command.find("{}"); at != std::string::npos; at = command.find("{}")) command.replace(at, 2, n);
        time(name + "/" + n, [command] { return std::system(("(" + command + ") >/dev/null").c_str()) == 0; });
    }

    /// Prints at the end how many times longer `slower` took than `faster`, if both ran.
    void ratio(const std::string& slower, const std::string& faster) { ratios_.emplace_back(slower, faster); }

    int run() {
        benchmark::RunSpecifiedBenchmarks(this);
        for (const auto& [slower, faster] : ratios_)
            if (seconds_.contains(slower) && seconds_.contains(faster))
                std::cout << slower << " : " << faster << " = " << std::fixed << std::setprecision(2)
                          << seconds_[slower] / seconds_[faster] << '\n';
        return failed_ ? 1 : 0;
    }

private:
    void ReportRuns(const std::vector<Run>& runs) override {
        ConsoleReporter::ReportRuns(runs);
        for (const Run& run : runs) {
            if (run.run_type != Run::RT_Iteration) continue;
            const double seconds = run.real_accumulated_time / static_cast<double>(run.iterations);
            failed_ |= !(seconds > 0);
            double& best = seconds_.try_emplace(run.run_name.function_name, seconds).first->second;
            best = std::min(best, seconds);
        }
    }

    std::map<std::string, std::string> peers_;
    std::map<std::string, double> seconds_;
    std::vector<std::pair<std::string, std::string>> ratios_;
    bool failed_ = false;
};

}  // namespace bench
