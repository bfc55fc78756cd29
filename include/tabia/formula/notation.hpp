// A formula as text, as LaTeX, and as input for Sage or PARI/GP.
#pragma once

#include <algorithm>
#include <ostream>
#include <string>
#include <tabia/formula/closed_form.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class FormulaWriter {
public:
    FormulaWriter(const Formula& formula, Notation notation, const Budget& budget)
        : formula_(&formula),
          notation_(notation),
          series_(series_of(formula, budget)),
          closed_(quasi_polynomial_of(formula, budget).value_or(QuasiPolynomial{})) {}

    void write(std::ostream& out) const {
        if (notation_ == Notation::text) return write_text(out);
        if (notation_ == Notation::latex) return write_latex(out);
        write_program(out);
    }

private:
    using Terms = std::vector<std::pair<Count, std::string>>;

    void write_text(std::ostream& out) const {
        out << "a(n) = " << recurrence() << " for n >= " << formula_->holds_from() << '\n' << standing() << '\n';
        if (!formula_->first_terms.empty()) out << "first terms, from a(1): " << list(formula_->first_terms) << '\n';
        out << "generating function: " << generating_function() << '\n';
        for (std::size_t remainder = 0; remainder < period(); ++remainder) {
            out << "a(n) = " << polynomial(remainder, "n") << " for n >= " << closed_.holds_from;
            out << (period() > 1 ? text(" with n = ", remainder, " mod ", period()) : "") << '\n';
        }
    }

    void write_latex(std::ostream& out) const {
        out << "% " << standing() << '\n';
        out << "\\[ a(n) = " << recurrence() << " \\qquad (n \\ge " << formula_->holds_from() << ") \\]\n";
        out << "\\[ \\sum_{n \\ge 1} a(n) x^n = " << generating_function() << " \\]\n";
        for (std::size_t remainder = 0; remainder < period(); ++remainder) {
            out << "\\[ a(n) = " << polynomial(remainder, "n") << " \\qquad (n \\ge " << closed_.holds_from;
            out << (period() > 1 ? text(",\\ n \\equiv ", remainder, " \\bmod ", period()) : "") << ") \\]\n";
        }
    }

    /// Both systems start with x as a variable, and differ here only in their comments.
    void write_program(std::ostream& out) const {
        const char* const comment = notation_ == Notation::sage ? "# " : "\\\\ ";
        out << comment << standing() << '\n';
        out << "recurrence = [" << list(formula_->recurrence) << "];\n";
        out << "first_terms = [" << list(formula_->first_terms) << "];\n";
        out << "gf = " << generating_function() << ";\n";
        if (period() == 0) return;
        out << comment << "a(x) for x >= " << closed_.holds_from << ", by the remainder of x mod " << period() << '\n';
        for (std::size_t remainder = 0; remainder < period(); ++remainder)
            out << (remainder == 0 ? "polynomials = [" : ", ") << polynomial(remainder, "x");
        out << "];\n";
    }

    std::size_t period() const { return closed_.by_remainder.size(); }

    std::string standing() const {
        return formula_->is_proved ? "proved"
                                   : text("fitted, not proved: ", formula_->spare_terms, " spare terms confirm it");
    }

    static std::string list(const std::vector<Count>& numbers) {
        std::string written;
        for (const Count& number : numbers) written += text(written.empty() ? "" : ", ", number);
        return written;
    }

    std::string sum(const Terms& terms) const {
        const char* const times = notation_ == Notation::sage || notation_ == Notation::pari ? "*" : " ";
        std::string written;
        for (const auto& [factor, name] : terms) {
            if (factor == 0) continue;
            written += written.empty() ? (factor < 0 ? "-" : "") : (factor < 0 ? " - " : " + ");
            if (abs(factor) != 1 || name.empty()) written += Count(abs(factor)).str() + (name.empty() ? "" : times);
            written += name;
        }
        return written.empty() ? "0" : written;
    }

    Terms terms_of(const Polynomial& coefficients, const std::string& variable) const {
        Terms terms;
        for (const Count& factor : coefficients)
            terms.emplace_back(factor, terms.empty()                  ? ""
                                       : terms.size() == 1            ? variable
                                       : notation_ == Notation::latex ? text(variable, "^{", terms.size(), '}')
                                                                      : text(variable, '^', terms.size()));
        return terms;
    }

    std::string fraction(const std::string& above, const std::string& below) const {
        const auto bracketed = [](const std::string& part) {
            return part.find(' ') == std::string::npos ? part : text('(', part, ')');
        };
        if (below == "1") return above;
        return notation_ == Notation::latex ? text("\\frac{", above, "}{", below, '}')
                                            : text(bracketed(above), " / ", bracketed(below));
    }

    std::string recurrence() const {
        Terms terms;
        for (const Count& factor : formula_->recurrence)
            terms.emplace_back(factor, text("a(n-", terms.size() + 1, ')'));
        return sum(terms);
    }

    std::string generating_function() const {
        return fraction(sum(terms_of(series_.numerator, "x")), sum(terms_of(series_.denominator, "x")));
    }

    std::string polynomial(std::size_t remainder, const std::string& variable) const {
        Terms terms = terms_of(closed_.by_remainder[remainder].numerator, variable);
        std::ranges::reverse(terms);
        return fraction(sum(terms), closed_.by_remainder[remainder].denominator.str());
    }

    const Formula* formula_;
    Notation notation_;
    RationalSeries series_;
    QuasiPolynomial closed_;
};

}  // namespace tabia::detail
