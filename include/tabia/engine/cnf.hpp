// Formulas in conjunctive normal form, for handing a question to a SAT solver.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <ostream>
#include <span>
#include <tabia/core/control.hpp>
#include <tabia/core/result.hpp>
#include <vector>

namespace tabia {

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

    /// Between `least` and `most` of the literals are true. This is Sinz's sequential counter, with
    /// implications both ways; its size is the number of literals times the bound.
    void add_count(std::span<const int> counted, int least, int most) {
        const auto size = static_cast<int>(counted.size());
        if (least > std::min(most, size) || most < 0) return add({});
        const int levels = most < size ? most + 1 : least;
        if (levels <= 0) return;
        const int truth = new_variable();
        add({truth});
        std::vector<int> reached(levels + 1, -truth);  // Entry j: at least j of the literals so far are true.
        reached[0] = truth;
        for (int seen = 1; const int literal : counted) {
            for (int level = std::min(levels, seen++); level > 0; --level) {
                const int now = new_variable();
                add({-reached[level], now});
                add({-reached[level - 1], -literal, now});
                add({-now, reached[level], literal});
                add({-now, reached[level - 1]});
                reached[level] = now;
            }
        }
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

/// Gives the value of each variable, the first at index 0; or `none`; or `stopped`. See `backend/cadical.hpp`.
using SatSolver = std::function<Result<std::vector<bool>>(const Cnf&, const Control&)>;

}  // namespace tabia
