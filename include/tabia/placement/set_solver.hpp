// The general methods for a set of pieces, and the verbs in terms of them. Each family derives a solver
// that first tries whatever its own theory offers. Nothing is virtual, so a program compiles only the verbs that it
// calls.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <tabia/algebra/line_sweep.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/placement/encoding.hpp>
#include <tabia/placement/piece_sets.hpp>
#include <tabia/placement/selection_solver.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

inline SetRules rules_of(const SetQuestion& question, const Budget& budget) {
    const MoveGraph& graph = question.arena.graph(budget);
    SetRules rules{.independent = question.independent,
                   .covering = !question.dominating ? Covering::none
                               : question.total     ? Covering::open
                                                    : Covering::closed,
                   .connected = question.connected,
                   .given = vertices_of(graph, question.given)};
    if (question.within) {
        rules.allowed.resize(graph.size());
        for (const Cell& cell : *question.within)
            if (const auto vertex = graph.vertex(cell)) rules.allowed[*vertex] = true;
    }
    rules.fixing = named_symmetries(graph, question.symmetries, budget);
    return rules;
}

/// The rigid motions that keep board, piece and constraints.
inline PermutationGroup symmetries(const MoveGraph& graph, const SetRules& rules, const Budget& budget) {
    std::vector<Vertex> barred;
    for (Vertex vertex = 0; vertex < rules.allowed.size(); ++vertex)
        if (!rules.allowed[vertex] && std::ranges::count(rules.given, vertex) == 0) barred.push_back(vertex);
    return normalizer(stabilizer(stabilizer(symmetries(graph, budget), rules.given), barred), rules.fixing, budget);
}

/// The side, if the board is a flat square with nothing on it and the piece moves as this one does.
inline std::optional<int> plain_square_for(const SetQuestion& question, const ChessPiece& piece) {
    const PartialBoard<Grid>* const board = question.arena.grid();
    if (board == nullptr || !board->is_whole() || board->base() != square(board->shape()[0]) ||
        !question.given.empty() || question.within)
        return std::nullopt;
    return question.arena.origin()->moves_as(piece) ? std::optional(board->shape()[0]) : std::nullopt;
}

inline SizeRange stated_sizes(const SetQuestion& question) {
    return question.size ? SizeRange{*question.size, *question.size} : SizeRange{};
}

template <class Family>
class SetSolver {
public:
    using Visitor = std::function<void(const Cells&)>;

    /// `fixing` narrows the question to the solutions that these symmetries fix.
    SetSolver(const SetQuestion& question, Budget& budget, std::string& method, std::vector<Permutation> fixing = {})
        : question_(&question), budget_(&budget), method_(&method), fixing_(std::move(fixing)) {}
    SetSolver(const SetSolver&) = delete;
    SetSolver& operator=(const SetSolver&) = delete;

    std::optional<Cells> optimum() {
        if (question_->sat) return optimum_by_sat();
        return as_cells(general().optimum());
    }

    std::optional<Cells> find(SizeRange sizes) {
        if (question_->sat) return as_cells(by_sat(sizes));
        if (question_->method == SetMethod::sweep)
            fail<Unsupported>("the sweep finds an optimum, but not a solution of a stated size");
        return as_cells(general().find(sizes));
    }

    Count count(SizeRange sizes) {
        const bool by_size = sizes.most != SizeRange::endless;
        if (const auto counts = on_lines(sizes, by_size))
            return by_size ? coefficient(*counts, sizes.most) : sum_of(*counts);
        return general().count(sizes);
    }

    Polynomial count_by_size() {
        const auto counts = on_lines({}, true);
        return counts ? *counts : general().count_by_size({});
    }

    void for_each(SizeRange sizes, const Visitor& visit) {
        general().for_each(sizes, [&](const std::vector<Vertex>& vertices) { visit(*as_cells(vertices)); });
    }

    /// `count_all()` counts the solutions themselves, by the family's best method.
    template <class CountAll>
    OrbitCount count_orbits(SizeRange sizes, CountAll count_all) {
        return burnside(
            symmetries(graph(), rules(), *budget_),
            [&](const Permutation& motion) {
                std::string unreported;
                return std::ranges::is_sorted(motion)
                           ? count_all()
                           : SetSolver(*question_, *budget_, unreported, {motion}).count_fixed(sizes);
            },
            *budget_);
    }

    /// What a stopped `optimum` had reached.
    Bounds<Cells> bounds() const {
        if (!general_) return {};
        Bounds<Cells> bounds{.best = as_cells(sat_best_ ? sat_best_ : general_->best())};
        (Family::wants_greatest ? bounds.upper : bounds.lower) = general_->bound();
        if (bounds.best) (Family::wants_greatest ? bounds.lower : bounds.upper) = std::ssize(*bounds.best);
        return bounds;
    }

protected:
    const MoveGraph& graph() const { return question_->arena.graph(*budget_); }

    const SetRules& rules() {
        if (!rules_) {
            rules_ = rules_of(*question_, *budget_);
            rules_->fixing.insert(rules_->fixing.end(), fixing_.begin(), fixing_.end());
        }
        return *rules_;
    }

    /// Whether a method may be used; if so it is named as the one in use.
    bool tries(SetMethod method) {
        if (question_->sat || (question_->method != SetMethod::automatic && question_->method != method)) return false;
        *method_ = name(method);
        return true;
    }

    /// A method that only counts leaves the optimum to the others.
    template <class Solver>
    std::optional<Cells> unforced() const {
        SetQuestion question = *question_;
        question.method = SetMethod::automatic;
        return Solver(question, *budget_, *method_).optimum();
    }

    std::optional<Cells> as_cells(std::optional<std::vector<Vertex>> vertices) const {
        if (!vertices) return std::nullopt;
        std::ranges::sort(*vertices);
        return cells_of(graph(), *vertices);
    }

    /// The fallback after every special method, so a forced one that comes here did not apply.
    SelectionSolver<Family>& general() {
        const SetMethod forced = question_->method;
        if (question_->sat) fail<Unsupported>("a SAT solver finds and optimizes, but does not count or list");
        if (forced != SetMethod::automatic && forced != SetMethod::sweep && forced != SetMethod::search)
            fail<Unsupported>("the method '", name(forced), "' does not apply to this question",
                              budget_->wants_splitting() ? ", or takes no checkpoint, shard or device" : "");
        return selection_solver();
    }

    std::optional<Polynomial> on_lines(SizeRange sizes, bool by_size) {
        if (budget_->wants_splitting() || question_->total || question_->connected || !tries(SetMethod::lines))
            return std::nullopt;
        const auto lines = two_lines(graph(), *budget_);
        if (!lines) return std::nullopt;
        return count_on_lines(*lines,
                              {question_->independent, question_->dominating, rules().given, rules().allowed,
                               rules().fixing, std::size_t{1} + sizes.most, by_size},
                              *budget_);
    }

    const SetQuestion* question_;
    Budget* budget_;
    std::string* method_;

private:
    /// Only the general methods know symmetric solutions, so they serve Burnside's lemma whatever was forced.
    Count count_fixed(SizeRange sizes) {
        const SetMethod forced = question_->method;
        const bool is_general = forced == SetMethod::automatic || forced == SetMethod::lines ||
                                forced == SetMethod::sweep || forced == SetMethod::search;
        return is_general ? count(sizes) : selection_solver().count(sizes);
    }

    SelectionSolver<Family>& selection_solver() {
        if (general_) return *general_;
        const auto group = [this] { return symmetries(graph(), rules(), *budget_); };
        const SetMethod forced = question_->method;
        *method_ = forced == SetMethod::sweep ? "sweep" : "search";
        return general_.emplace(make_selection(graph(), rules(), *budget_), group,
                                forced == SetMethod::sweep    ? SelectionMethod::sweep
                                : forced == SetMethod::search ? SelectionMethod::search
                                                              : SelectionMethod::either,
                                *budget_, *method_);
    }

    std::optional<std::vector<Vertex>> by_sat(SizeRange sizes) {
        *method_ = "sat";
        return solve_by_sat(graph(), rules(), sizes, question_->sat, *budget_);
    }

    /// Asks for one better than the best until the solver refutes it.
    std::optional<Cells> optimum_by_sat() {
        selection_solver().survey();
        sat_best_ = general_->best();
        if (!sat_best_) sat_best_ = by_sat({});
        while (sat_best_) {
            const auto size = static_cast<int>(sat_best_->size());
            auto better = by_sat(Family::wants_greatest ? SizeRange{size + 1} : SizeRange{0, size - 1});
            if (!better) break;
            sat_best_ = std::move(better);
        }
        return as_cells(sat_best_);
    }

    std::vector<Permutation> fixing_;
    std::optional<SetRules> rules_;
    std::optional<SelectionSolver<Family>> general_;
    std::optional<std::vector<Vertex>> sat_best_;
};

/// Runs `ask(solver)`, which gives a value, as a verb.
template <class Solver, class Question, class Ask>
auto ask_solver(const Question& question, const Control& control, Ask ask) {
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        Solver solver(question, budget, method);
        auto value = ask(solver);
        return budget.solved(std::move(value), method);
    });
}

inline constexpr const char* no_such_set = "every possibility has been ruled out";

template <class Solver>
Optimum<Cells> optimize_set(const SetQuestion& question, const Control& control) {
    if (question.size) fail("a problem of a stated size has no optimum: use find");
    Budget budget(control);
    std::string method = "search";
    Solver solver(question, budget, method);
    return unless_stopped(
        [&] {
            auto best = solver.optimum();
            if (!best) return Optimum<Cells>::none(no_such_set, method);
            const auto size = std::ssize(*best);
            return Optimum<Cells>::solved(size, *std::move(best), method);
        },
        [&](const std::string& reason) { return optimum_so_far(reason, method, solver.bounds()); });
}

template <class Solution>
Result<Solution> found_or_none(const Result<std::optional<Solution>>& found) {
    if (!found.is_solved()) return Result<Solution>::stopped(found.reason(), found.method());
    return found.value() ? Result<Solution>::solved(*found.value(), found.method())
                         : Result<Solution>::none(no_such_set, found.method());
}

template <class Solution>
Result<Solution> witness_of(const Optimum<Solution>& optimum) {
    if (optimum.is_solved()) return Result<Solution>::solved(optimum.witness(), optimum.method());
    return (optimum.status() == Status::none ? Result<Solution>::none : Result<Solution>::stopped)(optimum.reason(),
                                                                                                   optimum.method());
}

template <class Solver>
Result<Cells> find_set(const SetQuestion& question, const Control& control) {
    if (question.extreme) return witness_of(optimize_set<Solver>(question, control));
    return found_or_none(
        ask_solver<Solver>(question, control, [&](Solver& solver) { return solver.find(stated_sizes(question)); }));
}

/// A count that may be split into tasks. `ask(solver)` gives it.
template <class Solver, class Question, class Ask>
Result<Count> count_by(const Question& question, const Control& control, Ask ask) {
    std::string method = "search";
    return count_in_tasks(control, method, [&](Budget& budget) {
        Solver solver(question, budget, method);
        return ask(solver);
    });
}

template <class Solver>
Result<Polynomial> count_sets_by_size(const SetQuestion& question, const Control& control) {
    if (question.size || question.extreme) fail("counting by size takes every size, so none may be stated");
    return ask_solver<Solver>(question, control, [](Solver& solver) { return solver.count_by_size(); });
}

/// Runs `list(solver, counted)`, where `counted` passes a solution on to `visit`, and returns how many there were.
template <class Solver, class Question, class Solution, class List>
Result<Count> list_by(const Question& question, const std::function<void(const Solution&)>& visit,
                      const Control& control, List list) {
    return ask_solver<Solver>(question, control, [&](Solver& solver) {
        std::uint64_t listed = 0;
        list(solver, [&](const Solution& solution) {
            ++listed;
            visit(solution);
        });
        return Count(listed);
    });
}

/// The size of an optimum. If there is none it is 0, of which there is no solution either.
template <class Solver>
int optimal_size(Solver& solver) {
    const auto best = solver.optimum();
    return best ? static_cast<int>(best->size()) : 0;
}

/// The sizes that a problem asks about.
template <class Problem, class Solver>
SizeRange sizes_asked(const Problem& problem, Solver& solver) {
    if (!question_of(problem).extreme) return stated_sizes(question_of(problem));
    const int size = extreme_size(problem, solver);
    return {size, size};
}

}  // namespace tabia::detail
