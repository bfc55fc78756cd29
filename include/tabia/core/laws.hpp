// What a problem is, and the laws that hold for every one.
#pragma once

#include <concepts>
#include <set>
#include <tabia/core/control.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/result.hpp>

namespace tabia {

/// What has solutions that can be found, counted, listed and checked.
template <class P>
concept Problem = requires(const P& problem, const typename P::Solution& solution, const Control& control,
                           void (*visit)(const typename P::Solution&)) {
    { find(problem, control) } -> std::same_as<Result<typename P::Solution>>;
    { count(problem, control) } -> std::same_as<Result<Count>>;
    { for_each(problem, visit, control) } -> std::same_as<Result<Count>>;
    { verify(problem, solution) } -> std::same_as<Verdict>;
};

namespace detail {

/// Lists the solutions into a set, and checks each.
template <Problem P>
Verdict list_checked(const P& problem, const Control& control, std::set<typename P::Solution>& solutions) {
    Verdict verdict;
    const auto listed = for_each(
        problem,
        [&](const typename P::Solution& solution) {
            if (const Verdict own = verify(problem, solution); !own)
                verdict = faulty("a listed solution is wrong: ", own.fault);
            if (!solutions.insert(solution).second) verdict = faulty("a solution is listed twice");
            return static_cast<bool>(verdict);
        },
        control);
    if (verdict && listed.value() != solutions.size()) return faulty("the listing miscounts its own solutions");
    return verdict;
}

}  // namespace detail

/// Nothing is listed twice, each solution passes `verify`, `find` agrees with the list, and `count` is its length on
/// one thread and on several. A type of problem may have laws of its own too. Throws `NoValue` if a run is stopped.
template <Problem P>
Verdict check_laws(const P& problem, Control control = {}) {
    std::set<typename P::Solution> solutions;
    if (Verdict verdict = detail::list_checked(problem, control, solutions); !verdict) return verdict;
    if constexpr (requires { check_own_laws(problem, solutions, control); })
        if (Verdict verdict = check_own_laws(problem, solutions, control); !verdict) return verdict;
    const auto found = find(problem, control);
    if (found.status() == Status::none ? !solutions.empty() : !verify(problem, found.value()) || solutions.empty())
        return detail::faulty("find does not agree with the list");
    for (const unsigned threads : {1, 3}) {
        control.threads = threads;
        if (const auto counted = count(problem, control); counted.value() != solutions.size())
            return detail::faulty("the ", counted.method(), " counts ", counted.value(), " solutions, but ",
                                  solutions.size(), " are listed");
    }
    return {};
}

}  // namespace tabia
