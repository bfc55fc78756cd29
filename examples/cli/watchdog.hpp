// The last defence of --time-limit and Ctrl-C. The solvers poll their budget, and stop with what they have. This ends
// the program if it goes on for long after that: reading, checking, printing, or waiting on a pipe.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <string>
#include <tabia/core/control.hpp>
#include <thread>

namespace tabia::cli {

class Watchdog {
public:
    /// SIGINT and SIGTERM become a stop request. `last_words(reason)` is called just before the program is ended.
    /// A run with a checkpoint to save is ended only by a second signal.
    Watchdog(const Control& limits, std::function<void(const std::string&)> last_words);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    StopToken stop_token() const { return stop_.get_token(); }

private:
    void watch(const Control& limits);
    /// False if the run ends meanwhile.
    bool sleep_one_tick();

    std::function<void(const std::string&)> last_words_;
    StopSource stop_;
    std::mutex mutex_;
    std::condition_variable ended_;
    bool has_ended_ = false;
    std::thread thread_;
};

/// Exits with status 3, leaving no draft of a file behind.
[[noreturn]] void exit_stopped(const std::string& reason);

}  // namespace tabia::cli
