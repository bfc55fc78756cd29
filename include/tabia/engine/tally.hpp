// Running a job as a `Control` asks: its shard, resumed from its checkpoint, on its device.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <optional>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <tabia/engine/checkpoint.hpp>
#include <tabia/engine/job.hpp>
#include <vector>

namespace tabia::detail {

/// How many tasks a job should have at least. The more their lengths vary, the more a shard needs to come out even.
inline std::uint64_t fewest_tasks(const Budget& budget, std::uint64_t per_shard = 4096) {
    const auto& shard = budget.control().shard;
    return shard ? per_shard * std::min<std::uint64_t>(shard->of, 1U << 30) : 0;
}

/// The books of one run of a job.
class Tally final : public TurnSource {
public:
    Tally(const Job& job, Budget& budget) : budget_(&budget) {
        const Control& control = budget.control();
        const Shard shard = control.shard.value_or(Shard{});
        const auto boundary = [&](std::uint64_t index) {
            return static_cast<std::uint64_t>(Uint128{job.tasks()} * index / shard.of);
        };
        record_ = {.fingerprint = job.fingerprint(),
                   .tasks = job.tasks(),
                   .share = {boundary(shard.index - 1), boundary(shard.index)}};
        if (!control.checkpoint.empty() && !(control.device && control.device->is_follower()))
            resume(control.checkpoint);

        std::uint64_t end = record_.share.end;
        for (auto done = record_.done.rbegin(); done != record_.done.rend(); end = done++->begin) {
            if (done->end < end) waiting_.push_back({done->end, end});
            finished_ += done->size();
        }
        if (record_.share.begin < end) waiting_.push_back({record_.share.begin, end});
        fraction_at_start_ = fraction();
    }

    std::optional<Turns> take(std::uint64_t wanted) override {
        const std::scoped_lock lock(mutex_);
        if (waiting_.empty()) return std::nullopt;
        Turns& next = waiting_.back();
        const Turns taken{next.begin, next.begin + std::min(wanted, next.size())};
        next.begin = taken.end;
        if (next.size() == 0) waiting_.pop_back();
        return taken;
    }

    void finish(Turns turns, const Count& sum) override {
        const std::scoped_lock lock(mutex_);
        record_.sum += sum;
        finished_ += turns.size();
        auto& done = record_.done;
        auto at = done.insert(std::ranges::upper_bound(done, turns.begin, {}, &Turns::begin), turns);
        if (at != done.begin() && (at - 1)->end == at->begin) --at;
        while (at + 1 != done.end() && at->end == (at + 1)->begin) {
            at->end = (at + 1)->end;
            done.erase(at + 1);
        }
        budget_->report(fraction(), fraction_at_start_);
        if (budget_->elapsed() - last_save_ >= save_period) save();
    }

    void save() {
        if (file_) file_->write(record_);
        last_save_ = budget_->elapsed();
    }

    std::optional<Count> total() override {
        const std::scoped_lock lock(mutex_);
        return finished_ == record_.share.size() ? std::optional(record_.sum) : std::nullopt;
    }

private:
    static constexpr Seconds save_period{2};

    void resume(const std::string& path) {
        if (const auto saved = file_.emplace(path).read()) {
            if (saved->fingerprint != record_.fingerprint || saved->tasks != record_.tasks ||
                saved->share != record_.share)
                fail(path, " is the checkpoint of another problem, method or shard; it is left as it is");
            record_ = *saved;
        }
        save();  // A file that cannot be written is better found now.
    }

    double fraction() const {
        return static_cast<double>(finished_) / static_cast<double>(std::max<std::uint64_t>(1, record_.share.size()));
    }

    Budget* budget_;
    std::mutex mutex_;
    JobRecord record_;
    std::vector<Turns> waiting_;  ///< The earliest is last.
    std::uint64_t finished_ = 0;
    double fraction_at_start_ = 0;
    std::optional<CheckpointFile> file_;
    Seconds last_save_{};
};

/// The sum of the job's tasks, or of one shard's. A verb that allows splitting calls this exactly once.
inline Count total_of(const Job& job, Budget& budget) {
    Tally tally(job, budget);
    ThreadExecutor threads;
    try {
        (budget.control().device ? *budget.control().device : threads).run(job, tally, budget);
    } catch (const Stopped&) {
        tally.save();
        throw;
    }
    tally.save();
    if (!tally.total()) throw Stopped{"some tasks were left undone"};
    return *tally.total();
}

}  // namespace tabia::detail
