// A list of methods, from which each question gets the cheapest that serves it.
//
// A method is a class made from the task. It has a member for each verb that it may serve, which gives nothing if it
// does not serve this question. The list is in order of price as far as that is known beforehand. A method whose price
// shows only as it runs, as a sweep's does, keeps asking `is_beaten` whether a later one would be cheaper than the work
// that it still expects. The later ones answer through `is_cheaper_than`, and spend on finding out no more than a part
// of that work. Prices are counted, never timed, so the choice is the same in every run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/engine/cnf.hpp>
#include <tabia/method/names.hpp>
#include <tabia/model/goal.hpp>
#include <tabia/sweep/solution_diagram.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace tabia::detail {

enum class SetVerb { find, optimum, count, count_by_size, list, orbits };

struct Ask {
    SetVerb verb = SetVerb::find;
    Goal goal{};
    Measure measure = Measure::most;  ///< Of an optimum.
    std::function<bool(double work)> is_beaten{};
};

/// The reply to `find` and `optimum`. Without a solution, it says that there is none.
template <class Solution>
struct Found {
    std::optional<Solution> solution{};
    std::int64_t merit = 0;
};

/// A method that can tell the best size, but has no witness for it, replies with this.
struct OptimalSize {
    bool exists = false;
    int size = 0;
};

/// A search for one solution improves its bounds as it goes, so it is preferred to a sweep of more work than this.
inline constexpr double longest_sweep_for_one = 2e12;

/// What every task has, whatever its solutions are.
template <class S>
struct TaskBase {
    using Solution = S;

    Budget* budget;
    std::string* method;  ///< The one that is running.
    SetMethod forced = SetMethod::automatic;
    SatSolver sat{};
    std::vector<Permutation> fixing{};  ///< Symmetries of the variables, beside the question's, that solutions keep.
    std::string obstacle{};             ///< Why the last method gave nothing.

    // What is known of the optimum so far.
    Found<S> best{};
    std::optional<std::int64_t> most_merit{};

    void offer(S solution, std::int64_t merit) {
        if (!best.solution || merit > best.merit) best = {std::move(solution), merit};
    }
    void cap(std::int64_t merit) { most_merit = std::min(merit, most_merit.value_or(merit)); }
    bool is_settled() const { return best.solution && best.merit == most_merit; }
};

/// Each method has `kind`: its name, or `automatic` for the SAT solver.
template <class Task, class... Methods>
class Solver {
public:
    using Solution = typename Task::Solution;
    using Visitor = std::function<void(const Solution&)>;

    template <class Question>
    Solver(const Question& question, Budget& budget, std::string& method, std::vector<Permutation> fixing = {})
        : task_(question, budget, method), methods_(task_for<Methods>()...) {
        task_.fixing = std::move(fixing);
    }
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;

    Task& task() { return task_; }

    std::optional<Solution> find(const Goal& goal) {
        const Ask ask = asking(SetVerb::find, goal);
        return required(first_reply<Found<Solution>>(
                            [&](auto& method) -> decltype(method.find(ask)) { return method.find(ask); }))
            .solution;
    }

    Found<Solution> optimum(Measure measure, const Goal& goal = {}) {
        const Ask ask = asking(SetVerb::optimum, goal, measure);
        task_.best = {};
        task_.most_merit.reset();
        const auto reply = [&] {
            return first_reply<Found<Solution>>([&](auto& method) -> decltype(with_witness(ask, method.optimum(ask))) {
                return with_witness(ask, method.optimum(ask));
            });
        };
        auto found = reply();
        // A method that only counts leaves the optimum to the others.
        if (!found && (task_.forced == SetMethod::rows || task_.forced == SetMethod::lines)) found = unforced(reply);
        return required(std::move(found));
    }

    Count count(const Goal& goal) {
        const Ask ask = asking(SetVerb::count, goal);
        return required(
            first_reply<Count>([&](auto& method) -> decltype(method.count(ask)) { return method.count(ask); }));
    }

    Polynomial count_by_size(const Goal& goal) {
        const Ask ask = asking(SetVerb::count_by_size, goal);
        return required(first_reply<Polynomial>(
            [&](auto& method) -> decltype(method.count_by_size(ask)) { return method.count_by_size(ask); }));
    }

    void for_each(const Goal& goal, const Visitor& visit) {
        const Ask ask = asking(SetVerb::list, goal);
        required(first_reply<bool>([&](auto& method) -> decltype(method.for_each(ask, visit), std::optional<bool>()) {
            return method.for_each(ask, visit) ? std::optional(true) : std::nullopt;
        }));
    }

    /// Nothing if a listing is cheaper, or if it would take more than so much work. Its marks are the cells.
    std::optional<SolutionDiagram> diagram(const Goal& goal, bool has_marks, double most_work) {
        Ask ask = asking(SetVerb::list, goal);
        ask.is_beaten = [most_work, rivals = ask.is_beaten](double work) { return work > most_work || rivals(work); };
        return first_reply<SolutionDiagram>(
            [&](auto& method) -> decltype(method.diagram(ask, has_marks)) { return method.diagram(ask, has_marks); });
    }

    /// By Burnside's lemma, unless a method knows better.
    OrbitCount count_orbits(const Goal& goal) {
        const Ask ask = asking(SetVerb::orbits, goal);
        const auto known = first_reply<OrbitCount>(
            [&](auto& method) -> decltype(method.count_orbits(ask)) { return method.count_orbits(ask); });
        if (known) return *known;
        const auto count_fixed = [&](const Permutation& motion) {
            if (std::ranges::is_sorted(motion)) return count(goal);
            std::string unreported;
            Solver fixed(task_.question(), *task_.budget, unreported, {motion});
            // Of the special methods, only the sweep over lines knows symmetric solutions.
            if (task_.forced != SetMethod::sweep && task_.forced != SetMethod::search &&
                task_.forced != SetMethod::lines)
                fixed.task_.forced = SetMethod::automatic;
            // Where the search was best for all the solutions, it is quick for the symmetric ones.
            if (*task_.method == name(SetMethod::search)) fixed.task_.forced = SetMethod::search;
            return fixed.count(goal);
        };
        return burnside(task_.group(), count_fixed, *task_.budget);
    }

private:
    template <class Method>
    Task& task_for() {
        return task_;
    }

    template <class Method>
    bool may_use(const Method& /*method*/) const {
        if (task_.sat || Method::kind == SetMethod::automatic) return task_.sat && Method::kind == SetMethod::automatic;
        return task_.forced == SetMethod::automatic || task_.forced == Method::kind;
    }

    /// Even a rival that may not run is asked once, since it notes the bounds that a stopped optimum reports.
    Ask asking(SetVerb verb, const Goal& goal, Measure measure = Measure::most) {
        const Ask plain{verb, goal, measure};
        const auto is_cheaper = [this, plain](auto& method, double work) {
            if constexpr (requires { method.is_cheaper_than(plain, work); })
                return (this->may_use(method) || work == 0) && method.is_cheaper_than(plain, work) &&
                       this->may_use(method);
            else
                return false;
        };
        return {verb, goal, measure, [this, is_cheaper](double work) {
                    return std::apply([&](auto&... method) { return (is_cheaper(method, work) || ...); }, methods_);
                }};
    }

    template <class Reply, class Call>
    std::optional<Reply> first_reply(Call call) {
        std::optional<Reply> reply;
        const auto tries = [&]<class Method>(Method& method) {
            if constexpr (std::invocable<Call&, Method&>) {
                if (!may_use(method)) return false;
                *task_.method = task_.sat ? "sat" : name(Method::kind);
                reply = call(method);
            }
            return reply.has_value();
        };
        task_.obstacle.clear();
        std::apply([&](auto&... method) { (tries(method) || ...); }, methods_);
        return reply;
    }

    template <class Reply>
    Reply required(std::optional<Reply> reply) const {
        if (reply) return *std::move(reply);
        if (task_.sat) fail<Unsupported>("a SAT solver finds and optimizes, but does not count or list");
        fail<Unsupported>("the method '", name(task_.forced), "' does not apply to this question",
                          task_.budget->wants_splitting() ? ", or takes no checkpoint, shard or device" : "",
                          task_.obstacle.empty() ? "" : ": ", task_.obstacle);
    }

    template <class Run>
    auto unforced(Run run) {
        const SetMethod forced = std::exchange(task_.forced, SetMethod::automatic);
        auto reply = run();
        task_.forced = forced;
        return reply;
    }

    static std::optional<Found<Solution>> with_witness(const Ask& /*ask*/, std::optional<Found<Solution>> reply) {
        return reply;
    }
    std::optional<Found<Solution>> with_witness(const Ask& ask, std::optional<OptimalSize> reply) {
        if (!reply) return std::nullopt;
        if (!reply->exists) return Found<Solution>{};
        const std::string prover = *task_.method;
        task_.cap(ask.measure == Measure::most ? reply->size : -reply->size);
        Found<Solution> found{unforced([&] { return find(Goal::of_size(reply->size)); }), *task_.most_merit};
        *task_.method = prover;
        return found;
    }

    Task task_;
    std::tuple<Methods...> methods_;
};

}  // namespace tabia::detail
