// The generating function of a formula, and its quasi-polynomial, which it has if every root of its recurrence is a
// root of unity.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <tabia/algebra/series.hpp>
#include <tabia/formula/verbs.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Term n is a(n), and term 0 is 0.
inline RationalSeries series_of(const Formula& formula, const Budget& budget) {
    if (formula.first_terms.size() < formula.recurrence.size())
        fail("a recurrence of order ", formula.recurrence.size(), " needs as many first terms");
    Polynomial denominator{1};
    for (const Count& factor : formula.recurrence) denominator.emplace_back(-factor);
    std::vector<Count> terms{0};
    terms.insert(terms.end(), formula.first_terms.begin(), formula.first_terms.end());
    return RationalSeries::continuing(terms, std::move(denominator), budget);
}

struct RationalPolynomial {
    Polynomial numerator{};
    Count denominator = 1;

    friend bool operator==(const RationalPolynomial&, const RationalPolynomial&) = default;
};

/// The quotient, if the division is exact. The divisor's constant term is 1.
inline std::optional<Polynomial> exact_quotient(const Polynomial& dividend, const Polynomial& divisor,
                                                const Budget& budget) {
    if (divisor.size() > dividend.size()) return std::nullopt;
    Polynomial quotient = without_top_zeros(RationalSeries{dividend, divisor}.terms(dividend.size(), budget));
    return quotient.size() + divisor.size() == dividend.size() + 1 ? std::optional(std::move(quotient)) : std::nullopt;
}

/// The polynomial that takes these values at `first`, `first + stride` and so on, by Newton's forward differences.
inline RationalPolynomial polynomial_through(std::vector<Count> values, std::size_t first, std::size_t stride,
                                             const Budget& budget) {
    RationalPolynomial result;
    Polynomial falling{1};
    for (std::size_t order = 0; order < values.size(); ++order) {
        const std::size_t factor = order == 0 ? 1 : order * stride;
        result.denominator *= factor;
        result.numerator.resize(falling.size());
        for (std::size_t power = 0; power < falling.size(); ++power)
            result.numerator[power] = result.numerator[power] * factor + values[order] * falling[power];
        falling = product(falling, {-Count(first + order * stride), 1}, all_terms, budget);
        for (std::size_t at = values.size() - 1; at > order; --at) values[at] -= values[at - 1];
    }
    Count divisor = result.denominator;
    for (const Count& entry : result.numerator) divisor = gcd(divisor, entry);
    for (Count& entry : result.numerator) entry /= divisor;
    return {without_top_zeros(result.numerator), result.denominator / divisor};
}

struct QuasiPolynomial {
    std::size_t holds_from = 1;
    std::vector<RationalPolynomial> by_remainder{};  ///< Of n, on division by the period.
};

/// Nothing if there is none, or if its period is above 1000.
inline std::optional<QuasiPolynomial> quasi_polynomial_of(const Formula& formula, const Budget& budget) {
    constexpr std::size_t longest_period = 1000;
    const RationalSeries series = series_of(formula, budget);
    if (abs(series.denominator.back()) != 1) return std::nullopt;
    Polynomial rest = series.denominator;
    std::vector<Polynomial> cyclotomic(1);
    std::size_t period = 1;
    std::size_t values = 1;
    // The m-th cyclotomic polynomial has a degree of at least m / 5 in this range.
    for (std::size_t order = 1; rest.size() > 1 && order <= std::min(longest_period, 5 * rest.size()); ++order) {
        Polynomial factor(order + 1);
        factor.front() = 1;
        factor.back() = -1;
        for (std::size_t divisor = 1; divisor < order; ++divisor)
            if (order % divisor == 0) factor = exact_quotient(factor, cyclotomic[divisor], budget).value();
        for (std::size_t times = 1; const auto quotient = exact_quotient(rest, factor, budget); ++times) {
            rest = *quotient;
            values = std::max(values, times);
            period = std::lcm(period, order);
        }
        if (period > longest_period) return std::nullopt;
        cyclotomic.push_back(std::move(factor));
    }
    if (rest.size() > 1) return std::nullopt;

    QuasiPolynomial result{formula.holds_from() - formula.recurrence.size(), std::vector<RationalPolynomial>(period)};
    const std::vector<Count> terms = series.terms(result.holds_from + period * values, budget);
    for (std::size_t first = result.holds_from; first < result.holds_from + period; ++first) {
        std::vector<Count> own;
        for (std::size_t n = first; n < terms.size(); n += period) own.push_back(terms[n]);
        result.by_remainder[first % period] = polynomial_through(std::move(own), first, period, budget);
    }
    return result;
}

}  // namespace tabia::detail
