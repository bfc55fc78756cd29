// What the verbs return. Solved, proved impossible and stopped are kept apart, and a result that is
// not solved gives no exact value.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tabia/core/error.hpp>
#include <utility>

namespace tabia {

enum class Status {
    solved,
    none,    ///< Proved to have no solution. A count of zero is `solved`.
    stopped  ///< A limit, a stop request or the end of a heuristic's patience came first.
};

constexpr std::string_view name(Status status) {
    return std::array{"solved", "none", "stopped"}[static_cast<std::size_t>(status)];
}

/// How a count was cut into tasks. Its shards add up only if their fingerprints are equal.
struct Split {
    std::string name{};
    std::uint64_t fingerprint = 0;
    std::string modulus{};  ///< In decimal. If there is one, the counts of shards add up modulo it.
};

class Outcome;

namespace detail {
inline void record_split(Outcome& outcome, Split split);
inline void record_group_order(Outcome& outcome, std::size_t order);
}  // namespace detail

/// How a run ended.
class Outcome {
public:
    Status status() const { return status_; }
    bool is_solved() const { return status_ == Status::solved; }
    /// The method that ran.
    const std::string& method() const { return method_; }
    /// Why there is no solution, or what stopped the run. Empty when solved.
    const std::string& reason() const { return reason_; }
    /// Present for a count with a checkpoint, a shard or a device, once its tasks have been made.
    const std::optional<Split>& split() const { return split_; }
    /// For a count of orbits, the order of the group that was used; otherwise 0.
    std::size_t group_order() const { return group_order_; }

protected:
    Outcome(Status status, std::string method, std::string reason)
        : status_(status), method_(std::move(method)), reason_(std::move(reason)) {}

    void require_solved() const {
        if (status_ == Status::none) detail::fail<NoValue>("there is no solution: ", reason_);
        if (status_ == Status::stopped) detail::fail<NoValue>("the run stopped without an exact answer: ", reason_);
    }

private:
    friend void detail::record_split(Outcome& outcome, Split split);
    friend void detail::record_group_order(Outcome& outcome, std::size_t order);

    Status status_;
    std::string method_;
    std::string reason_;
    std::optional<Split> split_;
    std::size_t group_order_ = 0;
};

inline void detail::record_split(Outcome& outcome, Split split) { outcome.split_ = std::move(split); }
inline void detail::record_group_order(Outcome& outcome, std::size_t order) { outcome.group_order_ = order; }

template <class Value>
class [[nodiscard]] Result : public Outcome {
public:
    static Result solved(Value value, std::string method) {
        Result result(Status::solved, std::move(method), {});
        result.value_.emplace(std::move(value));
        return result;
    }
    static Result none(std::string reason, std::string method) {
        return {Status::none, std::move(method), std::move(reason)};
    }
    static Result stopped(std::string reason, std::string method) {
        return {Status::stopped, std::move(method), std::move(reason)};
    }

    /// Throws `NoValue` unless solved.
    const Value& value() const& {
        require_solved();
        return *value_;
    }
    Value value() && {
        require_solved();
        return *std::move(value_);
    }

private:
    // It takes no optional: moving an empty one draws false warnings from g++ 12 in users' builds.
    Result(Status status, std::string method, std::string reason)
        : Outcome(status, std::move(method), std::move(reason)) {}

    std::optional<Value> value_;
};

/// What is proved of an optimum, and the best solution seen.
template <class Witness>
struct Bounds {
    std::optional<std::int64_t> lower{};
    std::optional<std::int64_t> upper{};
    std::optional<Witness> best{};
};

/// The answer of `minimize` and `maximize`.
template <class Witness>
class [[nodiscard]] Optimum : public Outcome {
public:
    static Optimum solved(std::int64_t value, Witness witness, std::string method) {
        return {Status::solved, std::move(method), {}, {value, value, std::move(witness)}};
    }
    static Optimum none(std::string reason, std::string method) {
        return {Status::none, std::move(method), std::move(reason)};
    }
    static Optimum stopped(std::string reason, std::string method, Bounds<Witness> bounds = {}) {
        return {Status::stopped, std::move(method), std::move(reason), std::move(bounds)};
    }

    /// The optimum. Throws `NoValue` unless solved.
    std::int64_t value() const {
        require_solved();
        return *bounds_.lower;
    }
    /// A solution that reaches it. Throws `NoValue` unless solved.
    const Witness& witness() const& {
        require_solved();
        return *bounds_.best;
    }
    Witness witness() && {
        require_solved();
        return *std::move(bounds_.best);
    }
    const Bounds<Witness>& bounds() const { return bounds_; }

private:
    Optimum(Status status, std::string method, std::string reason)
        : Outcome(status, std::move(method), std::move(reason)) {}
    Optimum(Status status, std::string method, std::string reason, Bounds<Witness> bounds)
        : Outcome(status, std::move(method), std::move(reason)), bounds_(std::move(bounds)) {}

    Bounds<Witness> bounds_;
};

/// The answer of `verify`: true, or false with the first fault found.
struct [[nodiscard]] Verdict {
    std::string fault{};

    explicit operator bool() const { return fault.empty(); }
};

namespace detail {

/// The optimum of a run that was stopped. If its bounds have met, its best witness is the answer all the same.
template <class Witness>
Optimum<Witness> optimum_so_far(std::string reason, std::string method, Bounds<Witness> bounds) {
    if (bounds.best && bounds.lower && bounds.lower == bounds.upper)
        return Optimum<Witness>::solved(*bounds.lower, *std::move(bounds.best), "a witness and a bound");
    return Optimum<Witness>::stopped(std::move(reason), std::move(method), std::move(bounds));
}

template <class... Parts>
Verdict faulty(const Parts&... fault) {
    return {text(fault...)};
}

}  // namespace detail
}  // namespace tabia
