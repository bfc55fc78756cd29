// Every resource of a run, in one place: `count(n_queens(20), {.threads = 4, .time_limit = 60s})`.
// Counts, and the solution that a seed gives, do not depend on the threads or the instruction set.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tabia/core/simd.hpp>
#include <tabia/core/stop.hpp>

namespace tabia {

using Seconds = std::chrono::duration<double>;

struct Progress {
    double fraction = 0;  ///< From 0 to 1, of the present phase.
    Seconds elapsed{};
    std::optional<Seconds> remaining{};  ///< A forecast from the pace so far.
};

/// One part of a count that is shared between runs. `index` goes from 1 to `of`.
struct Shard {
    std::uint64_t index = 1;
    std::uint64_t of = 1;
};

namespace detail {
class Executor;
}

/// Where the tasks of a count run, if not on this machine's threads. The back ends make these.
using Device = std::shared_ptr<detail::Executor>;

inline constexpr unsigned most_threads = 1024;

struct Control {
    unsigned threads = 0;  ///< 0 means all.
    StopToken stop{};
    std::optional<Seconds> time_limit{};
    /// In bytes. The default is four fifths of what the process may have.
    std::optional<std::uint64_t> memory_limit{};
    /// Called some ten times a second, from any thread but never from two at once.
    std::function<void(const Progress&)> progress{};
    std::uint64_t seed = 0;
    Simd simd = Simd::automatic;

    // These four are for `count`. Any other verb, and a method that cannot be split, refuses them.
    std::string checkpoint{};  ///< A file in which finished work is kept, and from which the count resumes.
    std::optional<Shard> shard{};
    Device device{};
    /// The name of the way to cut the count into tasks. By default it is the checkpoint's, or else the newest.
    std::string split{};
};

}  // namespace tabia
