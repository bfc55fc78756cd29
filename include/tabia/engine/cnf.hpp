// Formulas in conjunctive normal form, for handing a question to a SAT solver.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <ostream>
#include <span>
#include <tabia/core/budget.hpp>
#include <tabia/core/result.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// Sinz's sequential counter, with implications both ways. Entry j of the result is true just if at least j of the
/// literals are. Its size is the number of literals times `levels`.
template <class Formula>
std::vector<int> counter_outputs(Formula& cnf, std::span<const int> counted, int levels) {
    const int truth = cnf.new_variable();
    cnf.add({truth});
    std::vector<int> reached(levels + 1, -truth);
    reached[0] = truth;
    for (int seen = 1; const int literal : counted) {
        for (int level = std::min(levels, seen++); level > 0; --level) {
            const int now = cnf.new_variable();
            cnf.add({-reached[level], now});
            cnf.add({-reached[level - 1], -literal, now});
            cnf.add({-now, reached[level], literal});
            cnf.add({-now, reached[level - 1]});
            reached[level] = now;
        }
    }
    return reached;
}

}  // namespace detail

/// As in DIMACS, variables count from 1 and a literal is a variable or its negative.
class Cnf {
public:
    static constexpr std::size_t most_literals = 1 << 26;

    explicit Cnf(int variables = 0) : variables_(variables) {}

    int variables() const { return variables_; }
    std::size_t clauses() const { return clauses_; }
    /// All clauses, each ended by 0.
    const std::vector<int>& literals() const { return literals_; }

    int new_variable() { return ++variables_; }

    void add(const std::vector<int>& clause) {
        if (literals_.size() > most_literals)
            detail::fail<TooLarge>("the formula has more than ", most_literals, " literals");
        for (const int literal : clause)
            if (literal == 0 || literal > variables_ || literal < -variables_)
                detail::fail("the formula has no literal ", literal);
        literals_.insert(literals_.end(), clause.begin(), clause.end());
        literals_.push_back(0);
        ++clauses_;
    }

    /// Between `least` and `most` of the literals are true.
    void add_count(std::span<const int> counted, int least, int most) {
        const auto size = static_cast<int>(counted.size());
        if (least > std::min(most, size) || most < 0) return add({});
        const int levels = most < size ? most + 1 : least;
        if (levels <= 0) return;
        const std::vector<int> reached = detail::counter_outputs(*this, counted, levels);
        if (least > 0) add({reached[least]});
        if (most < size) add({-reached[most + 1]});
    }

    /// In DIMACS form.
    friend std::ostream& operator<<(std::ostream& out, const Cnf& cnf) {
        out << "p cnf " << cnf.variables_ << ' ' << cnf.clauses_ << '\n';
        for (const int literal : cnf.literals_) out << literal << (literal == 0 ? '\n' : ' ');
        return out;
    }

private:
    int variables_;
    std::size_t clauses_ = 0;
    std::vector<int> literals_;
};

namespace detail {

/// Builds a formula within a budget.
class CnfBuilder {
public:
    CnfBuilder(int variables, const Budget& budget) : cnf_(variables), budget_(&budget), pulse_(budget, 1 << 16) {}

    int new_variable() { return cnf_.new_variable(); }
    void add(const std::vector<int>& clause) {
        pulse_(std::ssize(clause) + 1);
        const std::vector<int>& literals = cnf_.literals();
        // While the list grows, its old copy and one twice as long are both there.
        if (literals.size() + clause.size() >= literals.capacity())
            budget_->require_memory(3.0 * sizeof(int) * static_cast<double>(literals.size() + clause.size()));
        cnf_.add(clause);
    }

    Cnf finished() && { return std::move(cnf_); }

private:
    Cnf cnf_;
    const Budget* budget_;
    Pulse pulse_;
};

}  // namespace detail

/// Gives the value of each variable, the first at index 0; or `none`; or `stopped`. See `backend/cadical.hpp`.
using SatSolver = std::function<Result<std::vector<bool>>(const Cnf&, const Control&)>;

}  // namespace tabia
