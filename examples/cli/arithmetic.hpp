// Arithmetic on n: whole numbers, n, + - * / and brackets. `2n` and `2(n+1)` are products, and / rounds down.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <tabia/core/words.hpp>

namespace tabia::cli {

class Arithmetic {
public:
    /// Whether the word is meant as such an expression, and is no plain number.
    static bool is_expression(std::string_view word) {
        return word.find_first_not_of("0123456789n+-*/() ") == std::string_view::npos &&
               word.find('n') != std::string_view::npos;
    }

    Arithmetic(std::string_view word, int n) : word_(word), rest_(word), n_(n) {}

    std::int64_t value() {
        constexpr std::size_t longest = 200;
        if (word_.size() > longest) detail::fail<TooLarge>("an expression in n has at most ", longest, " characters");
        const std::int64_t total = sum();
        if (!detail::trimmed(rest_).empty()) refuse("is not an expression such as 2n-1 or (n+1)/2");
        return total;
    }

private:
    [[noreturn]] void refuse(const char* fault) const { detail::fail(detail::in_quotes(word_), " ", fault); }

    bool takes(char sign) {
        rest_ = detail::trimmed(rest_);
        if (!rest_.starts_with(sign)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    std::int64_t bounded(std::int64_t number) const {
        if (std::abs(number) > INT32_MAX) refuse("is too large");
        return number;
    }

    std::int64_t sum() {
        for (std::int64_t total = product();;) {
            if (takes('+'))
                total = bounded(total + product());
            else if (takes('-'))
                total = bounded(total - product());
            else
                return total;
        }
    }

    std::int64_t product() {
        for (std::int64_t total = factor();;) {
            if (takes('/')) {
                const std::int64_t divisor = factor();
                if (divisor == 0) refuse("divides by zero");
                total = total / divisor - (total % divisor != 0 && (total < 0) != (divisor < 0) ? 1 : 0);
            } else if (takes('*') || rest_.starts_with('n') || rest_.starts_with('(')) {
                total = bounded(total * factor());
            } else {
                return total;
            }
        }
    }

    std::int64_t factor() {
        if (takes('-')) return -factor();
        if (takes('n')) return n_;
        if (takes('(')) {
            const std::int64_t inner = sum();
            if (!takes(')')) refuse("has a bracket that is not closed");
            return inner;
        }
        const std::string_view digits = rest_.substr(0, rest_.find_first_not_of("0123456789"));
        if (digits.empty()) refuse("lacks a number");
        rest_.remove_prefix(digits.size());
        return bounded(detail::to_number(digits).value_or(INT64_MAX));
    }

    std::string_view word_;
    std::string_view rest_;
    int n_;
};

}  // namespace tabia::cli
