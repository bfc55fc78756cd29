// The search for a formula: by a theorem if one applies, and otherwise by fitting ever more terms.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <tabia/formula/notation.hpp>
#include <tabia/formula/proofs.hpp>
#include <tabia/kinds/task.hpp>
#include <tabia/moves/task.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

inline std::optional<Formula> formula_through(const std::vector<Count>& terms, std::size_t most_complexity,
                                              const Budget& budget) {
    const std::optional<RationalSeries> series = shortest_series(terms, most_complexity, budget);
    if (!series) return std::nullopt;
    Formula formula{.first_terms = series->terms(series->complexity(), budget)};
    for (std::size_t back = 1; back < series->denominator.size(); ++back)
        formula.recurrence.emplace_back(-series->denominator[back]);
    return formula;
}

/// Twice the complexity determines a recurrence. A fit needs a quarter as many terms again, and at least twelve.
inline std::optional<Formula> fit(const std::vector<Count>& terms, const Budget& budget) {
    constexpr std::size_t fewest_spare = 12;
    if (terms.size() < fewest_spare) return std::nullopt;
    auto formula = formula_through(terms, std::min((terms.size() - fewest_spare) / 2, 2 * terms.size() / 5), budget);
    if (formula) formula->spare_terms = terms.size() - 2 * formula->first_terms.size();
    return formula;
}

/// No theorem applies to a family whose far members cannot be made.
inline std::optional<Proof> proof_by(const std::function<std::optional<Proof>(Budget&)>& theorem, Budget& budget) {
    try {
        return theorem(budget);
    } catch (const SweepAbandoned&) {
        return std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

inline Result<Formula> formula_by(const std::function<std::optional<Proof>(Budget&)>& theorem, const TermCounter& count,
                                  const Control& control) {
    constexpr std::size_t most_terms = 2000;
    constexpr Seconds longest_term{60};  // Without a time limit, so that a family with no formula comes to an end.
    Budget budget(control);
    std::string method = "fit";
    return guarded(method, [&] {
        const std::optional<Proof> proof = proof_by(theorem, budget);
        std::vector<Count> terms;
        std::optional<Formula> fitted;
        while (proof ? terms.size() < proof->counted_terms : !fitted) {
            if (terms.size() == most_terms) throw Stopped{text("no recurrence fits the first ", most_terms, " terms")};
            Control limits = budget.remainder();
            if (!limits.time_limit) limits.time_limit = longest_term;
            const Result<Count> term = count(static_cast<int>(terms.size()) + 1, limits);
            if (!term.is_solved() && fitted) return budget.solved(*fitted, method);
            if (!term.is_solved())
                throw Stopped{
                    text("no recurrence fits the first ", terms.size(), " terms, and at the next ", term.reason())};
            terms.push_back(term.value());
            fitted = fit(terms, budget);
        }
        if (!proof) return budget.solved(*fitted, method);
        terms = proof->continued(std::move(terms));
        Formula formula = formula_through(terms, terms.size() / 2, budget).value();
        formula.is_proved = true;
        return budget.solved(std::move(formula), proof->method);
    });
}

TABIA_ENTRY Result<Formula> fitted_formula(const TermCounter& count, const Control& control) {
    return formula_by([](Budget& /*budget*/) { return std::nullopt; }, count, control);
}

TABIA_ENTRY Result<Formula> formula_of(const Family<SetQuestion>& family, const TermCounter& count,
                                       const Control& control) {
    const auto theorem = [&](Budget& budget) {
        auto proof = few_pieces_proof(family, budget);
        return proof ? proof : strip_proof<SetTask>(family, budget);
    };
    return formula_by(theorem, count, control);
}

TABIA_ENTRY Result<Formula> formula_of(const Family<KindQuestion>& family, const TermCounter& count,
                                       const Control& control) {
    return formula_by([&](Budget& budget) { return strip_proof<KindTask>(family, budget); }, count, control);
}

TABIA_ENTRY Result<Formula> formula_of(const Family<MoveQuestion>& family, const TermCounter& count,
                                       const Control& control) {
    return formula_by([&](Budget& budget) { return strip_proof<MoveTask>(family, budget); }, count, control);
}

}  // namespace detail

TABIA_ENTRY Result<Count> term_of(const Formula& formula, std::uint64_t n, const Control& control) {
    if (n == 0) detail::fail("the terms of a formula are numbered from 1");
    const detail::Budget budget(control);
    return detail::guarded(
        "recurrence", [&] { return budget.solved(detail::series_of(formula, budget).term(n, budget), "recurrence"); });
}

TABIA_ENTRY void write_formula(std::ostream& out, const Formula& formula, Notation notation) {
    detail::within_memory("the formula", [&](const detail::Budget& budget) {
        detail::FormulaWriter(formula, notation, budget).write(out);
    });
}

}  // namespace tabia
