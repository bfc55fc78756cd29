// Equations in x and y, read from text.
//
//     equation   = conditions, {"or", conditions}
//     conditions = relation, {"and", relation}
//     relation   = sum, ("=" | "!=" | "<" | "<=" | ">" | ">="), sum
//     sum        = product, {("+" | "-"), product}
//     product    = signed, {("*" | "/"), signed | power}        2x and xy are products
//     signed     = ("+" | "-"), signed | power
//     power      = (number | "x" | "y" | "(", sum, ")"), ["^", signed]
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tabia/core/words.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::equations {

inline constexpr std::size_t longest_text = 256;
inline constexpr int deepest_nesting = 24;

enum class Operation { number, x, y, add, subtract, multiply, divide, power };

struct Term {
    Operation operation = Operation::number;
    std::int64_t number = 0;
};

/// Holds where the sign of `difference`, which is in postfix order, is one of those allowed.
struct Relation {
    std::vector<Term> difference{};
    bool below = false;
    bool equal = false;
    bool above = false;
};

/// Holds where all the relations of any one list do.
using Formula = std::vector<std::vector<Relation>>;

class Parser {
public:
    explicit Parser(std::string_view words) : given_(words), text_(lower_case(words)) {
        if (words.size() > longest_text)
            fail<TooLarge>("an equation has at most ", longest_text, " characters, not ", words.size());
    }

    Formula formula() {
        Formula cases;
        do {
            cases.emplace_back();
            do cases.back().push_back(relation());
            while (accept("and"));
        } while (accept("or"));
        if (next() != '\0' || at_ < text_.size()) refuse("expected an operator, 'and', 'or' or the end");
        return cases;
    }

private:
    [[noreturn]] void refuse(const std::string& rule) const {
        fail("the equation ", in_quotes(given_), ", position ", at_ + 1, ": ", rule);
    }
    char next() {
        at_ = std::min(text_.find_first_not_of(blanks, at_), text_.size());
        return text_[at_];
    }
    bool accept(std::string_view word) {
        next();
        const bool found = text_.compare(at_, word.size(), word) == 0;
        at_ += found ? word.size() : 0;
        return found;
    }
    void emit(Operation operation, std::int64_t number = 0) { terms_.push_back({operation, number}); }

    Relation relation() {
        sum();
        Relation read;
        if (accept("!=")) {
            read.below = read.above = true;
        } else {
            read.below = accept("<");
            read.above = !read.below && accept(">");
            read.equal = accept("=");
        }
        if (!read.below && !read.equal && !read.above) refuse("expected an operator, or one of = != < <= > >=");
        sum();
        emit(Operation::subtract);
        read.difference = std::exchange(terms_, {});
        return read;
    }

    void sum() {
        for (product(); next() == '+' || next() == '-';) {
            const bool adds = text_[at_++] == '+';
            product();
            emit(adds ? Operation::add : Operation::subtract);
        }
    }

    void product() {
        for (signed_power(); std::string_view("*/xy(").find(next()) != std::string_view::npos;) {
            const bool divides = !accept("*") && accept("/");
            signed_power();
            emit(divides ? Operation::divide : Operation::multiply);
        }
    }

    void signed_power() {
        if (++depth_ > deepest_nesting) refuse(text("it is nested more than ", deepest_nesting, " deep"));
        if (next() == '+' || next() == '-') {
            emit(Operation::number, text_[at_++] == '+' ? 1 : -1);
            signed_power();
            emit(Operation::multiply);
        } else if (atom(); accept("^")) {
            signed_power();
            emit(Operation::power);
        }
        --depth_;
    }

    void atom() {
        if (accept("x")) return emit(Operation::x);
        if (accept("y")) return emit(Operation::y);
        if (accept("(")) {
            sum();
            if (!accept(")")) refuse("expected an operator or ')'");
            return;
        }
        const std::size_t end = std::min(text_.find_first_not_of("0123456789", at_), text_.size());
        if (end == at_) refuse("expected a whole number, x, y or '('");
        const auto number = to_number(std::string_view(text_).substr(at_, end - at_));
        if (!number) refuse("the number is too large");
        emit(Operation::number, *number);
        at_ = end;
    }

    std::string_view given_;
    std::string text_;
    std::size_t at_ = 0;
    int depth_ = 0;
    std::vector<Term> terms_;
};

}  // namespace tabia::detail::equations
