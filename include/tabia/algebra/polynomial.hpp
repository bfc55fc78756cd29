// Polynomials that count: coefficient k is the number of solutions of size k.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <vector>

namespace tabia {

/// The last coefficient is not zero, so the zero polynomial is empty.
using Polynomial = std::vector<Count>;

namespace detail {

inline constexpr std::size_t all_terms = std::numeric_limits<std::uint32_t>::max();

inline Polynomial without_top_zeros(Polynomial polynomial) {
    while (!polynomial.empty() && polynomial.back() == 0) polynomial.pop_back();
    return polynomial;
}

inline double bytes_of(const Polynomial& polynomial) {
    std::size_t bytes = 0;
    for (const Count& term : polynomial) bytes += sizeof(Count) + (term == 0 ? 0 : msb(abs(term)) / 8);
    return static_cast<double>(bytes);
}

inline Polynomial product(const Polynomial& one, const Polynomial& other, std::size_t most_terms,
                          const Budget& budget) {
    budget.require_memory(3 * (bytes_of(one) + bytes_of(other)));
    Polynomial result(std::min(most_terms, one.size() + other.size()));
    Pulse pulse(budget, 64);
    for (std::size_t i = 0; i < one.size(); ++i)
        for (std::size_t j = 0; j < other.size() && i + j < result.size() && one[i] != 0; ++j) {
            pulse();
            result[i + j] += one[i] * other[j];
        }
    return without_top_zeros(std::move(result));
}

inline Polynomial monomial(std::size_t degree) {
    Polynomial power(degree + 1);
    power.back() = 1;
    return power;
}

inline Count coefficient(const Polynomial& polynomial, std::size_t degree) {
    return degree < polynomial.size() ? polynomial[degree] : 0;
}

inline Count sum_of(const Polynomial& polynomial) {
    Count sum = 0;
    for (const Count& term : polynomial) sum += term;
    return sum;
}

/// n (n - 1) ... (n - k + 1).
inline Count falling_factorial(std::uint64_t n, std::uint64_t k) {
    Count value = k <= n ? 1 : 0;
    for (std::uint64_t factor = 0; factor < k && k <= n; ++factor) value *= n - factor;
    return value;
}

inline Count binomial(std::uint64_t n, std::uint64_t k) {
    return k > n ? 0 : Count(falling_factorial(n, k) / falling_factorial(k, k));
}

}  // namespace detail
}  // namespace tabia
