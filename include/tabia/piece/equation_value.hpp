// Whether an equation holds at a point, in exact fractions. Machine words are tried first, and where they would
// overflow, long integers. A relation is false where it divides by zero or has an exponent that is not whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tabia/core/count.hpp>
#include <tabia/piece/equation_text.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace tabia::detail::equations {

class Evaluator {
public:
    static constexpr std::size_t most_bits = 1 << 14;
    /// About a second. The work is counted, so what is refused does not depend on the machine.
    static constexpr std::int64_t most_work = 400'000'000;

    bool holds(const Formula& formula, int x, int y) {
        return std::ranges::any_of(formula, [&](const std::vector<Relation>& relations) {
            return std::ranges::all_of(relations, [&](const Relation& relation) {
                overflowed_ = false;
                auto sign = sign_of(relation.difference, x, y, short_stack_);
                if (overflowed_) sign = sign_of(relation.difference, x, y, long_stack_);
                return sign && (*sign < 0 ? relation.below : *sign > 0 ? relation.above : relation.equal);
            });
        });
    }

private:
    /// Not in lowest terms, and `under` may be negative.
    template <class Integer>
    struct Fraction {
        Integer over;
        Integer under;
    };

    void spend(std::size_t work) {
        if ((work_ += static_cast<std::int64_t>(work)) > most_work)
            fail<TooLarge>("the equation takes too long to solve on a board of this size");
    }

    // A machine word that overflows becomes 1, which keeps the rest of the run harmless.
    std::int64_t checked(bool overflows, std::int64_t value) {
        if (!overflows && value != INT64_MIN) return value;
        overflowed_ = true;
        return 1;
    }
    std::int64_t plus(std::int64_t left, std::int64_t right) {
        const bool overflows = __builtin_add_overflow(left, right, &left);
        return checked(overflows, left);
    }
    std::int64_t times(std::int64_t left, std::int64_t right) {
        const bool overflows = __builtin_mul_overflow(left, right, &left);
        return checked(overflows, left);
    }
    static Count plus(const Count& left, const Count& right) { return left + right; }
    Count times(const Count& left, const Count& right) {
        const std::size_t left_words = left.backend().size();
        const std::size_t right_words = right.backend().size();
        if (64 * (left_words + right_words) > most_bits)
            fail<TooLarge>("on a board of this size the equation has values of more than ", most_bits, " bits");
        spend(8 + left_words * right_words / 2);
        return left * right;
    }

    /// False where the result is undefined.
    template <class Integer>
    bool apply(Operation operation, Fraction<Integer>& left, Fraction<Integer> right) {
        if (operation == Operation::power) return raise(left, right);
        if (operation == Operation::subtract) right.over = -right.over;
        if (operation == Operation::divide) std::swap(right.over, right.under);
        const bool adds = operation == Operation::add || operation == Operation::subtract;
        left.over =
            adds ? plus(times(left.over, right.under), times(right.over, left.under)) : times(left.over, right.over);
        left.under = times(left.under, right.under);
        return left.under != 0;
    }

    template <class Integer>
    bool raise(Fraction<Integer>& base, const Fraction<Integer>& exponent) {
        if (exponent.over % exponent.under != 0) return false;
        Integer left = exponent.over / exponent.under;
        if (left < 0) {
            std::swap(base.over, base.under);
            left = -left;
        }
        Fraction<Integer> square = std::exchange(base, {1, 1});
        for (; left != 0; spend(std::is_integral_v<Integer> ? 2 : 200)) {
            if (left % 2 != 0) apply(Operation::multiply, base, square);
            if ((left /= 2) != 0) apply(Operation::multiply, square, square);
        }
        return base.under != 0;
    }

    template <class Integer>
    std::optional<int> sign_of(const std::vector<Term>& terms, int x, int y, std::vector<Fraction<Integer>>& stack) {
        spend(terms.size());
        stack.clear();
        for (const auto& [operation, number] : terms) {
            if (operation <= Operation::y) {
                stack.push_back({operation == Operation::x ? x : operation == Operation::y ? y : number, 1});
                continue;
            }
            if (!apply(operation, stack[stack.size() - 2], std::move(stack.back()))) return std::nullopt;
            stack.pop_back();
        }
        return stack[0].over == 0 ? 0 : (stack[0].over > 0) == (stack[0].under > 0) ? 1 : -1;
    }

    std::vector<Fraction<std::int64_t>> short_stack_;
    std::vector<Fraction<Count>> long_stack_;
    bool overflowed_ = false;
    std::int64_t work_ = 0;
};

}  // namespace tabia::detail::equations
