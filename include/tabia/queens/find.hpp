// One solution of n queens: by a construction if one fits, else by local search, else by the exact search.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <tabia/core/result.hpp>
#include <tabia/queens/completion.hpp>
#include <tabia/queens/constructions.hpp>
#include <tabia/queens/local_search.hpp>
#include <tabia/queens/verify.hpp>

namespace tabia::detail {

/// A reason that needs no search why there is no solution, or nothing.
inline std::string plain_obstacle(const Queens& problem) {
    const int n = problem.size();
    if (polya_forbids(problem))
        return text("by Polya's theorem, wrapped diagonals need n coprime to 6, and ", n, " is not");
    if (n == 2 || n == 3) return "the boards of side 2 and 3 are the two that have no solution";
    if (n > 1 && problem.symmetry() == Symmetry::diagonal)
        return "a queen off the diagonal attacks its own image, and only one can stand on it";
    if (n > 1 && problem.symmetry() == Symmetry::mirror)
        return "a queen off the middle column shares a row with its own image, and only one can stand on that column";
    if (n % 4 >= 2 && problem.symmetry() == Symmetry::quarter_turn)
        return "a quarter turn takes queens four at a time, with at most one in the centre";
    std::set<std::pair<int, std::size_t>> lines;
    for (const Cell& cell : problem.given()) {
        const auto [one, other] = Diagonals(problem).through(cell[0], cell[1]);
        for (const auto& line : {std::pair<int, std::size_t>{0, cell[0]}, {1, cell[1]}, {2, one}, {2, other}})
            if (!lines.insert(line).second)
                return text("the given queen on ", cell_name(problem.board().shape(), cell), " is attacked by another");
    }
    return "";
}

template <class Range>
Permutation collected(Range columns, const Budget& budget) {
    budget.require_memory(4.0 * static_cast<double>(columns.size()));
    Permutation all;
    all.reserve(columns.size());
    Pulse pulse(budget, 1 << 20);
    for (const std::uint32_t column : columns) {
        pulse();
        all.push_back(column);
    }
    return all;
}

inline std::optional<Permutation> by_local_search(const Queens& problem, const Budget& budget, int starts) {
    LocalQueens search(problem, problem.given(), budget);
    return search.solve(starts) ? std::optional(std::move(search).take_solution()) : std::nullopt;
}

inline void require_method_suits(const Queens& problem) {
    const QueensMethod method = problem.method();
    if (method == QueensMethod::automatic || method == QueensMethod::search) return;
    const bool suits = method == QueensMethod::local
                           ? !problem.symmetry()
                           : is_unconstrained(problem) && (problem.edges() == Edges::flat ||
                                                           (wraps(problem) && method != QueensMethod::hopfield));
    if (!suits)
        fail<Unsupported>("the method '", name(method),
                          "' cannot honour this board's edges, holes, given queens or symmetry");
    if (method == QueensMethod::quasigroup) quasigroup_queens(problem.size());  // It refuses other n, with the reason.
}

/// Sets `method` to each that it tries. The Hopfield network, which runs only when asked for, is left to the caller.
inline Result<Permutation> find_queens(const Queens& problem, const Budget& budget, std::string& method) {
    using Found = Result<Permutation>;
    const int n = problem.size();
    if (const std::string obstacle = plain_obstacle(problem); !obstacle.empty())
        return Found::none(obstacle, "theorem");
    const auto tries = [&](QueensMethod one, bool suits) {
        method = name(one);
        return problem.method() == one || (problem.method() == QueensMethod::automatic && suits);
    };
    if (tries(QueensMethod::quasigroup, false)) return Found::solved(collected(quasigroup_queens(n), budget), method);
    if (tries(QueensMethod::formula, problem.edges() != Edges::reflect)) {
        Permutation columns = collected(formula_queens(n), budget);
        // These linear solutions may slide round the board: under a given queen, or to be symmetric about the centre.
        if (n % 2 != 0 && n % 3 != 0 && (problem.symmetry() || !problem.given().empty())) {
            const Cell anchor = problem.symmetry() ? Cell{n / 2, n / 2} : problem.given()[0];
            const std::uint32_t shift = anchor[1] + n - columns[anchor[0]];
            for (std::uint32_t& column : columns) column = (column + shift) % n;
        }
        if (is_unconstrained(problem) || verify(problem, columns, budget))
            return Found::solved(std::move(columns), method);
    }
    if (tries(QueensMethod::local, !problem.symmetry() && !wraps(problem))) {
        const bool is_forced = problem.method() == QueensMethod::local;
        if (auto columns = by_local_search(problem, budget, is_forced ? 1000 : 10))
            return Found::solved(*std::move(columns), method);
        if (is_forced) return Found::stopped("the local search gave up", method);
    }
    method = name(QueensMethod::search);
    auto columns = Completion(problem, budget).solve();
    return columns ? Found::solved(*std::move(columns), method) : Found::none("the search is exhausted", method);
}

}  // namespace tabia::detail
