#include "watchdog.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <tabia/engine/whole_file.hpp>

#include "heap.hpp"
#include "output.hpp"

namespace tabia::cli {
namespace {

constexpr Seconds tick{0.01};

std::atomic<bool> was_signalled{false};

void note_signal(int signal) {
    std::signal(signal, note_signal);  // Some systems forget a handler once it has run.
    was_signalled = true;
}

}  // namespace

Watchdog::Watchdog(const Control& limits, std::function<void(const std::string&)> last_words)
    : last_words_(std::move(last_words)) {
    try {
        thread_ = std::thread([this, limits] { watch(limits); });
    } catch (const std::system_error&) {
        return;  // The solvers still keep their limits, and a signal ends the program at once.
    }
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
}

Watchdog::~Watchdog() {
    {
        const std::scoped_lock lock(mutex_);
        has_ended_ = true;
    }
    ended_.notify_one();
    if (thread_.joinable()) thread_.join();
}

bool Watchdog::sleep_one_tick() {
    std::unique_lock lock(mutex_);
    return !ended_.wait_for(lock, tick, [&] { return has_ended_; });
}

void Watchdog::watch(const Control& limits) {
    const auto start = std::chrono::steady_clock::now();
    const bool has_checkpoint = !limits.checkpoint.empty();
    const auto is_overdue = [&] {
        return !has_checkpoint && limits.time_limit && std::chrono::steady_clock::now() - start >= *limits.time_limit;
    };
    while (!was_signalled && !is_overdue())
        if (!sleep_one_tick()) return;
    const std::string reason = was_signalled ? "interrupted" : "the time limit was reached";
    if (was_signalled) stop_.request_stop();

    // Giving back memory takes time too. Ticks are counted, so that a process that was suspended still gets its grace.
    const double gibibytes = static_cast<double>(heap_in_use()) / (1 << 30);
    for (Seconds grace(0.75 + 0.25 * gibibytes); grace > Seconds(0); grace -= tick)
        if (!sleep_one_tick()) return;
    // Supervisors often send two signals at once, so only a later one counts as the second.
    for (was_signalled = false; has_checkpoint && !was_signalled;)
        if (!sleep_one_tick()) return;
    last_words_(reason);
    exit_stopped(reason);
}

void exit_stopped(const std::string& reason) {
    detail::WholeFile::remove_all_drafts();
    clear_progress();
    std::fprintf(stderr, "tabia: stopped: %s\n", reason.c_str());
    std::_Exit(3);
}

}  // namespace tabia::cli
