// The definitions of the verbs for mixtures and colourings.
#pragma once

#include <string>
#include <tabia/kinds/optimum.hpp>
#include <tabia/kinds/verify.hpp>
#include <tabia/method/verbs.hpp>
#include <utility>

namespace tabia::detail {

/// The question with its optimum stated. If it has no solution, any number will do that its rules allow.
inline KindQuestion at_optimum(const KindQuestion& question, Budget& budget, std::string& method) {
    if (!question.is_optimum()) return question;
    KindOptimizer optimizer(question, budget, method);
    optimizer.run();
    const Bounds<CellsByKind> bounds = optimizer.bounds();
    return settled(question, static_cast<int>(bounds.best ? *bounds.lower : question.named_kinds()));
}

/// Runs `ask(stated question, budget, method)`, which gives a value, as a verb.
template <class Run>
auto ask_kinds(const KindQuestion& question, const Control& control, Run ask) {
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        auto value = ask(at_optimum(question, budget, method), budget, method);
        return budget.solved(std::move(value), method);
    });
}

TABIA_ENTRY Optimum<CellsByKind> optimize_kinds(const KindQuestion& question, const Control& control) {
    Budget budget(control);
    std::string method = "search";
    KindOptimizer optimizer(question, budget, method);
    return unless_stopped(
        [&] {
            optimizer.run();
            Bounds<CellsByKind> bounds = optimizer.bounds();
            return bounds.best ? Optimum<CellsByKind>::solved(*bounds.lower, *std::move(bounds.best), method)
                               : Optimum<CellsByKind>::none(no_such_set, method);
        },
        [&](const std::string& reason) { return optimum_so_far(reason, method, optimizer.bounds()); });
}

TABIA_ENTRY Result<CellsByKind> find_kinds(const KindQuestion& question, const Control& control) {
    if (question.is_optimum()) return witness_of(optimize_kinds(question, control));
    return found_or_none(
        ask_kinds(question, control,
                  [](const KindQuestion& stated, Budget& budget, std::string& method) -> std::optional<CellsByKind> {
                      if (!is_plain_colouring(stated)) return KindSolver(stated, budget, method).find({});
                      Colourer colourer = colourer_for(stated, budget, method);
                      if (!colourer.decide(*stated.colours)) return std::nullopt;
                      return classes_of(stated.arena().graph(budget), colourer.best(), *stated.colours);
                  }));
}

TABIA_ENTRY Result<Count> count_kinds(const KindQuestion& question, const Control& control) {
    std::string method = "search";
    return count_in_tasks(control, method, [&](Budget& budget) {
        const KindQuestion stated = at_optimum(question, budget, method);
        if (!is_plain_colouring(stated) || budget.wants_splitting() || stated.method == SetMethod::recurrence)
            return KindSolver(stated, budget, method).count({});
        if (stated.method == SetMethod::automatic && stated.colours <= 16)
            if (auto count = count_by_recurrence<KindTask>(stated, false, budget)) {
                method = name(SetMethod::recurrence);
                return *std::move(count);
            }
        return sum_of(colourer_for(stated, budget, method).count(stated.colours));
    });
}

TABIA_ENTRY Result<OrbitCount> count_orbits_of_kinds(const KindQuestion& question, const Control& control) {
    return ask_kinds(question, control, [](const KindQuestion& stated, Budget& budget, std::string& method) {
        if (!is_plain_colouring(stated)) return KindSolver(stated, budget, method).count_orbits({});
        const MoveGraph& graph = stated.arena().graph(budget);
        const auto count_fixed = [&](const Permutation& motion) {
            std::string unreported;
            std::string& running = std::ranges::is_sorted(motion) ? method : unreported;
            return sum_of(colourer_for(stated, budget, running, {motion}).count(stated.colours));
        };
        return burnside(
            normalizer(symmetries(graph, budget), named_symmetries(graph, stated.symmetries, budget), budget),
            count_fixed, budget);
    });
}

TABIA_ENTRY Result<Count> list_kinds(const KindQuestion& question, const KindVisitor& visit, const Control& control) {
    return ask_kinds(question, control, [&](const KindQuestion& stated, Budget& budget, std::string& method) {
        std::uint64_t listed = 0;
        KindSolver(stated, budget, method).for_each({}, [&](const CellsByKind& solution) {
            ++listed;
            visit(solution);
        });
        return Count(listed);
    });
}

TABIA_ENTRY Result<OrbitCount> list_orbits_of_kinds(const KindQuestion& question,
                                                    const OrbitVisitor<CellsByKind>& visit, const Control& control) {
    return ask_kinds(question, control, [&](const KindQuestion& stated, Budget& budget, std::string& method) {
        KindSolver solver(stated, budget, method);
        PermutationGroup group = solver.task().group();
        for (Permutation& motion : group) motion = solver.task().lifted(motion);
        return orbits_of(solver, {}, std::move(group), visit);
    });
}

TABIA_ENTRY Result<std::vector<CellsByKind>> sample_kinds(const KindQuestion& question, std::size_t size,
                                                          const Control& control) {
    require_sample_size(size);
    Budget budget(control);
    std::string method = "search";
    return guarded(method, [&] {
        const KindQuestion stated = at_optimum(question, budget, method);
        KindSolver solver(stated, budget, method);
        return sample_or_none(sample_of(solver, {}, size, whole_family(solver, {})), method);
    });
}

TABIA_ENTRY Result<Frequencies> frequencies_of_kinds(const KindQuestion& question, const Control& control) {
    return ask_kinds(question, control, [](const KindQuestion& stated, Budget& budget, std::string& method) {
        KindSolver solver(stated, budget, method);
        return frequencies_of(solver, {});
    });
}

TABIA_ENTRY Result<Polynomial> polynomial_of_colourings(const KindQuestion& question, const Control& control) {
    if (question.colours) fail("the chromatic polynomial takes every number of colours, so none may be stated");
    if (!is_plain_colouring(question)) fail<Unsupported>("the chromatic polynomial takes no rules and no SAT solver");
    return ask_kinds(settled(question, 0), control,
                     [](const KindQuestion& stated, Budget& budget, std::string& method) {
                         return colourer_for(stated, budget, method).count(std::nullopt);
                     });
}

TABIA_ENTRY Cnf encode(const KindQuestion& question, const Budget& budget) {
    if (question.is_optimum()) fail("a formula asks whether a solution exists, so it needs stated numbers");
    Budget own(budget.remainder());
    std::string unreported;
    return encode(KindTask(question, own, unreported).model(), {}, own);
}

/// The program seeks the most pieces of a kind whose amount is `most()`, or else the most pieces.
TABIA_ENTRY void write_program(std::ostream& out, const KindQuestion& question, const Budget& budget) {
    if (question.is_colouring && !question.colours) fail("a program needs a stated number of colours");
    Budget own(budget.remainder());
    std::string unreported;
    KindTask task(question, own, unreported);
    Model model = task.model();
    const auto cells = static_cast<int>(task.graph().size());
    Variables first;
    for (std::uint32_t kind = 0; kind < question.amounts.size(); ++kind) {
        if (!question.amounts[kind].is_most()) continue;
        if (model.score.weights.empty()) {
            model.score.weights.resize(model.variables());
            for (const Variable piece : first = task.pieces_of(kind)) model.score.weights[piece] = 1;
            continue;
        }
        // Two kinds are equal in number if the pieces of one and the gaps of the other are as many as the cells.
        Literals terms = literals_of(first);
        for (const Variable piece : task.pieces_of(kind)) terms.push_back(!Literal::of(piece));
        model.require(model.circuit.count_in(table_of(exactly(cells), terms.size()), terms));
    }
    write_program(out, model, {}, question.is_optimum() ? Measure::score : Measure::most, false, own);
}

}  // namespace tabia::detail
