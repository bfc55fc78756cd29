// This folder also runs under ThreadSanitizer, and for ARM under emulation.
#include <atomic>
#include <tabia/engine/tally.hpp>

#include "support/laws.hpp"

using namespace tabia;
using namespace std::chrono_literals;

namespace {

/// Task t counts t 2^70.
detail::Job triangle_job(
    std::uint64_t tasks, const std::function<void(std::uint64_t)>& on_task = [](std::uint64_t) {}) {
    return {1, tasks, [on_task]() -> detail::Worker {
                return [on_task](std::uint64_t task, Count& sum) {
                    on_task(task);
                    sum += Count(task) << 70;
                };
            }};
}

Result<Count> total(const detail::Job& job, const Control& control) {
    detail::Budget budget(control, detail::Splitting::allowed);
    return detail::guarded("test", [&] { return Result<Count>::solved(total_of(job, budget), "test"); });
}

}  // namespace

TEST_CASE("every task of a job runs once, on any number of threads") {
    for (const std::uint64_t tasks : {0, 1, 2, 360, 5000})
        for (const unsigned threads : {1, 2, 8})
            CHECK_EQ(total(triangle_job(tasks), {.threads = threads}).value(), Count(tasks * (tasks - 1) / 2) << 70);
}

TEST_CASE("a stopped job has no value") {
    StopSource source;
    const auto stopped = total(triangle_job(1ULL << 50, [&](std::uint64_t) { source.request_stop(); }),
                               {.threads = 4, .stop = source.get_token()});
    CHECK_EQ(stopped.status(), Status::stopped);
    CHECK_THROWS_AS((void)stopped.value(), NoValue);
    CHECK_MENTIONS(total(triangle_job(1ULL << 50), {.time_limit = 10ms}).reason(), "time limit");
}

TEST_CASE("one thread's exception ends the others and reaches the caller") {
    std::atomic<int> started{0};
    const auto job = triangle_job(1ULL << 50, [&](std::uint64_t) {
        if (++started == 100) throw std::logic_error("broken");
    });
    CHECK_THROWS_AS((void)total(job, {.threads = 4}), std::logic_error);
}

TEST_CASE("progress rises and forecasts") {
    std::vector<Progress> reports;
    StopSource source;
    const auto keep = [&](const Progress& progress) {
        reports.push_back(progress);
        if (reports.size() == 2) source.request_stop();
    };
    (void)total(triangle_job(1ULL << 40), {.threads = 3, .stop = source.get_token(), .progress = keep});
    REQUIRE_GE(reports.size(), 2);
    CHECK_LT(reports[0].fraction, reports[1].fraction);
    CHECK_GT(reports[1].remaining.value().count(), 1);
}

TEST_CASE("containers are charged to the memory limit") {
    detail::Budget budget({.memory_limit = 1000});
    std::pmr::vector<char> bytes(600, &budget);
    CHECK_EQ(budget.memory_left(), 400);
    CHECK_THROWS_AS(bytes.resize(601), detail::Stopped);
    CHECK_EQ(budget.memory_left(), 400);
}

TEST_CASE("a charge lasts as long as its object, which may outlive the budget") {
    detail::Charge kept;
    const detail::Budget budget({.memory_limit = 1000});
    kept = detail::Charge(budget, 600);
    CHECK_THROWS_AS(detail::Charge(budget, 401), detail::Stopped);
    kept = detail::Charge(budget, 100);
    CHECK_EQ(budget.memory_left(), 900);
}

TEST_CASE("the threads of a run serve all its batches") {
    detail::Budget budget({.threads = 3});
    std::atomic<int> newcomers{0};
    std::atomic<int> calls{0};
    for (unsigned batch = 0; batch < 60; ++batch)
        on_threads(budget, 1 + batch % 3, [&](unsigned thread) {
            thread_local bool has_served = false;
            newcomers += thread > 0 && !std::exchange(has_served, true) ? 1 : 0;
            ++calls;
        });
    CHECK_EQ(calls, 120);
    CHECK_EQ(newcomers, 2);
}

TEST_CASE("a standard stop token serves, where there is one") {
#ifdef __cpp_lib_jthread
    std::stop_source source;
#else
    StopSource source;
#endif
    const Control control{.stop = source.get_token()};
    CHECK_FALSE(control.stop.stop_requested());
    source.request_stop();
    CHECK_EQ(total(triangle_job(1000), control).reason(), "interrupted");
}
