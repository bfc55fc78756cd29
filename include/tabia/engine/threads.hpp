// Running numbered tasks on threads. Workers draw from one counter, since subtrees are very uneven.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <tabia/core/budget.hpp>
#include <thread>
#include <vector>

namespace tabia::detail {

/// Runs `work(0)` to `work(threads - 1)` at once. The first exception abandons the budget, so that
/// the others end too, and is thrown again here.
inline void on_threads(Budget& budget, unsigned threads, const std::function<void(unsigned)>& work) {
    if (threads == 0) return;
    std::exception_ptr failure;
    std::mutex failing;
    const auto record_failure = [&](const std::exception_ptr& thrown) {
        const std::scoped_lock lock(failing);
        if (!failure) failure = thrown;
        budget.abandon(true);
    };
    const auto guarded_work = [&](unsigned thread) {
        try {
            work(thread);
        } catch (...) {
            record_failure(std::current_exception());
        }
    };
    {
        std::vector<std::jthread> others;
        try {
            for (unsigned thread = 1; thread < threads; ++thread) others.emplace_back(guarded_work, thread);
        } catch (const std::system_error& error) {
            record_failure(
                std::make_exception_ptr(Stopped{text("could not start ", threads, " threads: ", error.what())}));
        }
        guarded_work(0);
    }
    if (!failure) return;
    budget.abandon(false);
    std::rethrow_exception(failure);
}

/// Calls `work(task, thread)` for each task below `tasks`, in rising order of starting.
/// `thread` is below `budget.threads()`, to index what each thread owns.
inline void for_each_task(Budget& budget, std::uint64_t tasks,
                          const std::function<void(std::uint64_t, unsigned)>& work) {
    std::atomic<std::uint64_t> next{0};
    on_threads(budget, static_cast<unsigned>(std::min<std::uint64_t>(budget.threads(), tasks)), [&](unsigned thread) {
        for (std::uint64_t task = next++; task < tasks; task = next++) {
            budget.check();
            work(task, thread);
        }
    });
}

}  // namespace tabia::detail
