// What holds for every problem, whatever its family.
#pragma once

#include <doctest/doctest.h>

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <tabia/core.hpp>

namespace tabia::testing {

/// The solutions, once the laws that every problem has are checked.
template <Problem P>
std::set<typename P::Solution> lawful_solutions(const P& problem) {
    CHECK_EQ(check_laws(problem).fault, "");
    std::set<typename P::Solution> solutions;
    CHECK(for_each(problem, [&](const typename P::Solution& solution) { solutions.insert(solution); }).is_solved());
    return solutions;
}

/// `count_orbits` agrees with sorting the solutions into orbits. `images(solution)` gives one orbit, as a set.
template <class Problem, class Images>
void check_orbits(const Problem& problem, const std::set<typename Problem::Solution>& solutions, Images images) {
    std::set<typename Problem::Solution> least;
    std::size_t sizes = 0;
    for (const auto& solution : solutions)
        if (const auto orbit = images(solution); least.insert(*orbit.begin()).second) sizes += orbit.size();
    const OrbitCount counts = count_orbits(problem).value();
    CHECK_EQ(counts.solutions, sizes);
    CHECK_EQ(counts.orbits, least.size());
}

/// The message of the `InvalidInput` that an action throws, or nothing.
inline std::string refusal(const std::function<void()>& action) {
    try {
        action();
    } catch (const InvalidInput& error) {
        return error.what();
    }
    return "";
}

}  // namespace tabia::testing

#define CHECK_MENTIONS(text, part) CHECK_EQ(std::string(text).c_str(), doctest::Contains(part))
#define CHECK_REFUSED(expression, part) CHECK_MENTIONS(tabia::testing::refusal([&] { (void)(expression); }), part)
