// Running numbered tasks on threads. Workers draw from one counter, since subtrees are very uneven.
#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <system_error>
#include <tabia/core/budget.hpp>
#include <thread>
#include <vector>

namespace tabia::detail {

/// The threads of one run. They are started at the first need, and sleep between its batches.
class Crew {
public:
    using Work = std::function<void(unsigned)>;

    Crew() = default;
    Crew(const Crew&) = delete;
    Crew& operator=(const Crew&) = delete;
    ~Crew() {
        {
            const std::scoped_lock lock(mutex_);
            is_dismissed_ = true;
        }
        has_work_.notify_all();
        for (std::thread& helper : helpers_) helper.join();
    }

    /// The caller is thread 0. `work` must not throw.
    void run(unsigned threads, const Work& work) {
        start_helpers(threads - 1);
        std::unique_lock lock(mutex_);
        work_ = &work;
        busy_ = wanted_ = std::min<std::size_t>(threads - 1, helpers_.size());
        ++batch_;
        lock.unlock();
        has_work_.notify_all();
        work(0);
        lock.lock();
        is_idle_.wait(lock, [&] { return busy_ == 0; });
    }

private:
    void start_helpers(std::size_t helpers) {
        try {
            while (can_start_more_ && helpers_.size() < helpers)
                helpers_.emplace_back([this, thread = helpers_.size() + 1, done = batch_] { serve(thread, done); });
        } catch (const std::system_error&) {
            can_start_more_ = false;
        }
    }

    void serve(std::size_t thread, std::uint64_t done) {
        std::unique_lock lock(mutex_);
        while (true) {
            has_work_.wait(lock, [&] { return is_dismissed_ || (batch_ != done && thread <= wanted_); });
            if (is_dismissed_) return;
            done = batch_;
            lock.unlock();
            (*work_)(static_cast<unsigned>(thread));
            lock.lock();
            if (--busy_ == 0) is_idle_.notify_one();
        }
    }

    std::vector<std::thread> helpers_;
    bool can_start_more_ = true;
    std::mutex mutex_;
    std::condition_variable has_work_;
    std::condition_variable is_idle_;
    const Work* work_ = nullptr;
    std::uint64_t batch_ = 0;
    std::size_t wanted_ = 0;
    std::size_t busy_ = 0;
    bool is_dismissed_ = false;
};

/// Runs `work(0)` to `work(threads - 1)` at once; or fewer of them, if the system will not start so many threads. The
/// first exception abandons the budget, so that the others end too, and is thrown again here. Calls must not nest.
inline void on_threads(Budget& budget, unsigned threads, const Crew::Work& work) {
    if (threads == 1) work(0);
    if (threads <= 1) return;
    if (!budget.crew) budget.crew = std::make_shared<Crew>();
    std::exception_ptr failure;
    std::mutex failing;
    budget.crew->run(threads, [&](unsigned thread) {
        try {
            work(thread);
        } catch (...) {
            const std::scoped_lock lock(failing);
            if (!failure) failure = std::current_exception();
            budget.abandon(true);
        }
    });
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
