// One tour, or a reason why there is none. In order: the theorems and constructions for rectangles, the
// obstacles that take one pass, the heuristic, cut sets, and then heuristic and exact search by turns.
#pragma once

#include <optional>
#include <string>
#include <tabia/core/result.hpp>
#include <tabia/moves/path_ends.hpp>
#include <tabia/tour/construction.hpp>
#include <tabia/tour/cuts.hpp>
#include <tabia/tour/hamilton.hpp>
#include <tabia/tour/verbs.hpp>
#include <utility>

namespace tabia {
namespace detail::touring {

/// On a long strip backtracking repeats itself endlessly, and a sweep settles at once whether there is a tour.
inline bool sweep_finds_none(const Tours& problem, const Reduction& reduction, Budget& budget) {
    constexpr std::size_t narrow = 11;
    constexpr std::size_t longest = 20'000;  // The counts have digits in proportion to the length.
    if (reduction.circuit().size() > longest) return false;
    const Schedule schedule = schedule_of(problem, reduction, budget);
    const auto vertices = static_cast<Vertex>(reduction.copies() * reduction.graph().size());
    return schedule.width <= narrow && swept(reduction.circuit(), schedule, {{vertices}}, budget)[0] == 0;
}

inline Result<Tour> searched(const Tours& problem, Budget& budget, std::string& method) {
    const auto blocked = [](const Obstacle& obstacle) {
        return Result<Tour>::none(obstacle.reason, std::string(name(obstacle.kind)));
    };
    const auto exhausted = [](const char* how) {
        return Result<Tour>::none(text("an exhaustive ", how, " found no tour"), how);
    };
    const MoveGraph& graph = arena_of(problem).graph(budget);
    named_symmetries(graph, problem.symmetries(), budget);
    ObstacleSearch obstacles(problem, graph, budget);
    if (const auto obstacle = obstacles.plain()) return blocked(*obstacle);
    if (graph.size() <= 2) {
        const auto tours = tiny_tours(problem, graph);
        return tours.empty() ? exhausted("search") : Result<Tour>::solved(tours[0], "search");
    }

    constexpr int turn_of_the_sweep = 3;
    constexpr int last_turn_of_merging_alone = 8;
    const Reduction reduction(problem, graph, budget);
    CycleFinder finder(reduction.circuit(), budget, budget.control().seed, problem.method());
    for (int turn = 0;; ++turn) {
        const Ending ending = finder.take_turn();
        method = name(finder.method());
        if (ending == Ending::found) return Result<Tour>::solved(reduction.tour(finder.links()), method);
        if (const auto obstacle = turn == 0 ? obstacles.cut_set() : std::nullopt) return blocked(*obstacle);
        if (ending == Ending::exhausted) return exhausted("search");
        if (problem.method() == TourMethod::merging && turn == last_turn_of_merging_alone)
            throw Stopped{"merging cycles gave up, which proves nothing"};
        if (problem.method() == TourMethod::automatic && turn == turn_of_the_sweep &&
            sweep_finds_none(problem, reduction, budget))
            return exhausted("sweep");
    }
}

}  // namespace detail::touring

TABIA_ENTRY Result<Tour> find(const Tours& problem, const Control& control) {
    using namespace detail::touring;
    if (const auto& general = question_of(problem).general)
        return detail::result_for(problem, general->find(general_question(problem), control));
    const TourMethod chosen = problem.method();
    if (chosen == TourMethod::sweep || chosen == TourMethod::subsets)
        detail::fail<Unsupported>("the method ", name(chosen), " counts: find by construction, merging or search");
    detail::Budget budget(control);
    std::string method = "construction";
    return detail::guarded(method, [&] {
        if (chosen == TourMethod::automatic || chosen == TourMethod::construction) {
            if (std::string theorem = theorem_against(problem); !theorem.empty())
                return Result<Tour>::none(std::move(theorem), "theorem");
            if (auto tour = constructed(problem, budget)) return Result<Tour>::solved(*std::move(tour), method);
            if (chosen == TourMethod::construction)
                detail::fail<Unsupported>(
                    "there is no construction of this tour: they are for a whole rectangle and a piece with the "
                    "moves of the knight or the wazir, or of the bishop on one colour, with no given end or move");
        }
        method = "merging";
        return searched(problem, budget, method);
    });
}

TABIA_ENTRY Result<Obstacle> find_obstacle(const Tours& problem, const Control& control) {
    using namespace detail::touring;
    const detail::Budget budget(control);
    return detail::guarded("cut set", [&] {
        const bool cites = problem.method() == TourMethod::automatic || problem.method() == TourMethod::construction;
        if (std::string theorem = cites ? theorem_against(problem) : ""; !theorem.empty())
            return Result<Obstacle>::solved({.reason = std::move(theorem)}, "theorem");
        ObstacleSearch obstacles(problem, arena_of(problem).graph(budget), budget);
        auto obstacle = obstacles.plain();
        if (!obstacle) obstacle = obstacles.cut_set();
        if (!obstacle) throw detail::Stopped{"no short proof was found"};
        return Result<Obstacle>::solved(*obstacle, std::string(name(obstacle->kind)));
    });
}

}  // namespace tabia
