// A `Control` while it runs. Solvers poll the budget and take their memory from it; when it is spent
// it throws `Stopped`, which the verb catches and turns into a stopped result.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <tabia/core/control.hpp>
#include <tabia/core/error.hpp>
#include <tabia/core/result.hpp>
#include <tabia/core/system.hpp>
#include <thread>
#include <type_traits>
#include <utility>

namespace tabia::detail {

/// Unwinds a search. It never leaves the library.
struct Stopped {
    std::string reason;
};

inline std::string size_text(double bytes) {
    constexpr double mebibyte = 1 << 20;
    return bytes < 0x1p36 ? text(bytes / mebibyte, " MiB") : text(bytes / mebibyte / 1024, " GiB");
}

inline std::uint64_t default_memory_limit() {
    static const std::uint64_t limit = system::available_memory() / 5 * 4;
    return limit;
}

inline Stopped memory_limit_reached(std::uint64_t limit, double needed) {
    return {text("the memory limit of ", size_text(static_cast<double>(limit)), " was reached: at least ",
                 size_text(needed), " are needed")};
}

/// Whether a verb can honour a checkpoint, a shard and a device.
enum class Splitting { refused, allowed };

class Crew;

/// As a memory resource it charges `std::pmr` containers to the memory limit, so it must outlive them.
class Budget : public std::pmr::memory_resource {
    using Clock = std::chrono::steady_clock;

public:
    explicit Budget(Control control = {}, Splitting splitting = Splitting::refused)
        : control_(std::move(control)),
          memory_limit_(control_.memory_limit.value_or(default_memory_limit())),
          simd_(chosen_simd(control_.simd)) {
        if (control_.threads > most_threads) fail<TooLarge>(control_.threads, " threads: the most is ", most_threads);
        if (control_.time_limit && !(control_.time_limit->count() >= 0)) fail("a time limit is zero or more seconds");
        if (const auto& shard = control_.shard; shard && (shard->index < 1 || shard->index > shard->of))
            fail("there is no shard ", shard->index, " of ", shard->of, ": shards are numbered from 1");
        if (splitting == Splitting::refused) refuse_splitting("this question");
    }

    const Control& control() const { return control_; }
    unsigned threads() const {
        return control_.threads != 0 ? control_.threads : std::max(1U, std::thread::hardware_concurrency());
    }
    Simd simd() const { return simd_; }
    Seconds elapsed() const { return Clock::now() - start_; }

    /// What is left, for a run inside this one. It reports no progress and is not split.
    Control remainder() const {
        Control rest{.threads = threads(),
                     .stop = control_.stop,
                     .memory_limit = memory_left(),
                     .seed = control_.seed,
                     .simd = simd_};
        if (control_.time_limit) rest.time_limit = std::max(Seconds(0), *control_.time_limit - elapsed());
        return rest;
    }
    Control share_for_one_thread() const {
        Control share = remainder();
        *share.memory_limit /= std::exchange(share.threads, 1);
        return share;
    }

    bool wants_splitting() const {
        return !control_.checkpoint.empty() || control_.shard || control_.device || !control_.split.empty();
    }
    /// How the run's count was cut into tasks. Nothing until the tasks are handed to their device.
    const std::optional<Split>& split() const { return split_; }
    void set_split(Split split) { split_ = std::move(split); }
    /// A count of orbits notes its group here, for `solved` to report.
    void note_group_order(std::size_t order) const { group_order_ = order; }
    template <class Value>
    Result<Value> solved(Value value, const std::string& method) const {
        auto result = Result<Value>::solved(std::move(value), method);
        record_group_order(result, group_order_);
        return result;
    }
    void refuse_splitting(const std::string& subject) const {
        if (wants_splitting())
            fail<Unsupported>(subject,
                              " is not a count that splits into tasks, so it takes no checkpoint, shard or device");
    }

    /// Throws `Stopped` if the run must end. It reads the clock; hot loops use a `Pulse`.
    void check() const {
        if (control_.stop.stop_requested()) throw Stopped{"interrupted"};
        if (control_.time_limit && elapsed() >= *control_.time_limit) throw Stopped{"the time limit was reached"};
        if (abandoned_.load(std::memory_order_relaxed)) throw Stopped{"another thread stopped"};
    }
    /// While set, `check` throws in every thread, so that one thread's failure ends the others.
    void abandon(bool abandoned) { abandoned_.store(abandoned, std::memory_order_relaxed); }

    std::uint64_t memory_left() const { return memory_limit_ - std::min(memory_limit_, memory_used_->load()); }
    /// Throws `Stopped`, naming the need, unless so many more bytes are within the limit.
    void require_memory(double bytes) const {
        if (bytes > static_cast<double>(memory_left()))
            out_of_memory(static_cast<double>(memory_used_->load()) + bytes);
    }

    /// Tells the caller how far the present phase is. `at_start` is what an earlier run had done.
    void report(double fraction, double at_start = 0) {
        if (!control_.progress) return;
        const std::unique_lock lock(reporting_, std::try_to_lock);
        if (!lock) return;
        const Seconds now = elapsed();
        if (fraction < last_fraction_) phase_start_ = last_report_;
        last_fraction_ = fraction;
        if (now - last_report_ < Seconds(0.1)) return;
        last_report_ = now;
        Progress progress{.fraction = fraction, .elapsed = now};
        if (fraction > at_start) progress.remaining = (now - phase_start_) * (1 - fraction) / (fraction - at_start);
        control_.progress(progress);
    }

    /// The run's threads, which `on_threads` starts.
    std::shared_ptr<Crew> crew;

private:
    friend class Charge;

    [[noreturn]] void out_of_memory(double needed) const { throw memory_limit_reached(memory_limit_, needed); }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const std::uint64_t used = *memory_used_ += bytes;
        try {
            if (used > memory_limit_) out_of_memory(static_cast<double>(used));
            return std::pmr::new_delete_resource()->allocate(bytes, alignment);
        } catch (...) {
            *memory_used_ -= bytes;
            throw;
        }
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
        *memory_used_ -= bytes;
    }
    bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    Control control_;
    std::uint64_t memory_limit_;
    Simd simd_;
    Clock::time_point start_ = Clock::now();
    std::atomic<bool> abandoned_{false};
    /// Shared, since a `Charge` may outlive the run.
    std::shared_ptr<std::atomic<std::uint64_t>> memory_used_ = std::make_shared<std::atomic<std::uint64_t>>(0);
    std::optional<Split> split_;
    mutable std::size_t group_order_ = 0;
    std::mutex reporting_;
    Seconds last_report_{};
    Seconds phase_start_{};
    double last_fraction_ = 0;
};

/// The budget of a verb whose result keeps a table, and with it the budget that the table was allocated from. The
/// threads end with the verb all the same.
class SharedBudget : public std::shared_ptr<Budget> {
public:
    explicit SharedBudget(const Control& control) : shared_ptr(std::make_shared<Budget>(control)) {}
    SharedBudget(const SharedBudget&) = delete;
    SharedBudget& operator=(const SharedBudget&) = delete;
    ~SharedBudget() { get()->crew.reset(); }
};

/// Memory in ordinary containers, which counts towards a budget's limit for as long as this object lives.
class Charge {
public:
    Charge() = default;
    /// Throws `Stopped` unless so many more bytes are within the limit.
    Charge(const Budget& budget, double bytes) : account_(budget.memory_used_) {
        budget.require_memory(bytes);
        *account_ += bytes_ = static_cast<std::uint64_t>(bytes);
    }
    Charge(Charge&& other) noexcept = default;
    Charge& operator=(Charge&& other) noexcept {
        std::swap(account_, other.account_);
        std::swap(bytes_, other.bytes_);
        return *this;
    }
    ~Charge() {
        if (account_) *account_ -= bytes_;
    }

private:
    std::shared_ptr<std::atomic<std::uint64_t>> account_;
    std::uint64_t bytes_ = 0;
};

/// Checks the budget once in every `period` units of work. Each thread has its own.
class Pulse {
public:
    explicit Pulse(const Budget& budget, std::int64_t period = 4096) : budget_(&budget), period_(period) {}

    void operator()(std::int64_t work = 1) {
        if ((left_ -= work) > 0) [[likely]]
            return;
        left_ = period_;
        budget_->check();
    }

private:
    const Budget* budget_;
    std::int64_t period_;
    std::int64_t left_ = 0;
};

/// `resize` for a table so large that just filling it takes seconds.
template <class Vector>
void resize_polled(Vector& table, std::size_t size, const typename Vector::value_type& value, const Budget& budget) {
    constexpr std::size_t stride = (std::size_t{1} << 24) / sizeof(value);
    table.reserve(size);
    while (table.size() < size) {
        if (!table.empty()) budget.check();
        table.resize(std::min(size, table.size() + stride), value);
    }
}

/// The body of a verb: `solve()`, or `on_stop(reason)` if the budget or the machine's memory runs out.
template <class Solve, class OnStop>
auto unless_stopped(Solve solve, OnStop on_stop) -> decltype(solve()) {
    try {
        return solve();
    } catch (Stopped& stopped) {
        return on_stop(std::move(stopped.reason));
    } catch (const std::bad_alloc&) {
        return on_stop("the machine's memory ran out");
    }
}

/// The same for a verb with nothing to show when stopped. `solve` may change `method` as it goes.
template <class Solve>
auto guarded(const std::string& method, Solve solve) {
    return unless_stopped(solve,
                          [&](std::string reason) { return decltype(solve())::stopped(std::move(reason), method); });
}

/// The value of a run inside this one, which is stopped if that was.
template <class Value>
Value finished(Result<Value> inner) {
    if (inner.status() == Status::stopped) throw Stopped{inner.reason()};
    return std::move(inner).value();
}

/// The body of a function that takes no `Control`, and so has no way to say `stopped`: `solve(budget)`, or `TooLarge`.
template <class Solve>
auto within_memory(const char* subject, Solve solve) {
    Budget budget;
    using Value = decltype(solve(budget));
    return unless_stopped(
        [&] { return solve(budget); },
        [&](const std::string& reason) -> Value { fail<TooLarge>(subject, " does not fit: ", reason); });
}

/// Calls a visitor of `for_each` or `for_each_orbit`, which may return nothing, or false to end the listing.
template <class Visitor, class... Shown>
void show(Visitor& visit, const Shown&... shown) {
    if constexpr (std::is_void_v<std::invoke_result_t<Visitor&, const Shown&...>>)
        visit(shown...);
    else if (!visit(shown...))
        throw Stopped{"the visitor asked to stop"};
}

}  // namespace tabia::detail
