// A checker of DRAT proofs in text form, after the definition of Wetzler, Heule and Hunt. It goes forwards and checks
// every lemma, which is slow and simple.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace tabia::testing {

class DratChecker {
public:
    /// Whether the proof refutes the formula, which is in DIMACS form.
    static bool refutes(const std::string& proof, const std::string& formula) {
        DratChecker checker;
        std::istringstream clauses(formula.substr(formula.find('\n') + 1));
        for (std::string line; std::getline(clauses, line);) checker.add(literals_of(line));
        std::istringstream steps(proof);
        for (std::string line; std::getline(steps, line);) {
            if (line.starts_with('d')) {
                checker.remove(literals_of(line.substr(1)));
                continue;
            }
            const Clause lemma = literals_of(line);
            if (!checker.propagates_to_conflict(lemma) && !checker.is_resolution_tautology(lemma)) return false;
            checker.add(lemma);
        }
        return checker.propagates_to_conflict({});
    }

private:
    using Clause = std::vector<int>;

    static Clause literals_of(const std::string& line) {
        std::istringstream words(line);
        Clause clause;
        for (int literal = 0; words >> literal && literal != 0;) clause.push_back(literal);
        return clause;
    }

    static Clause normal(const Clause& clause) {
        const std::set<int> literals(clause.begin(), clause.end());
        return {literals.begin(), literals.end()};
    }

    void add(const Clause& clause) {
        const auto [entry, is_new] = copies_.try_emplace(normal(clause), 0);
        ++entry->second;
        if (!is_new) return;
        for (const int literal : entry->first) holding_[literal].push_back(&*entry);
        if (entry->first.size() <= 1) short_.push_back(&*entry);
    }

    void remove(const Clause& clause) {
        if (const auto entry = copies_.find(normal(clause)); entry != copies_.end() && entry->second > 0)
            --entry->second;
    }

    /// Whether unit propagation refutes the clause's negation.
    bool propagates_to_conflict(const Clause& clause) {
        std::set<int> truths;
        std::vector<const Entry*> waiting = short_;
        const auto assume = [&](int literal) {
            if (truths.insert(literal).second)
                waiting.insert(waiting.end(), holding_[-literal].begin(), holding_[-literal].end());
        };
        for (const int literal : clause) {
            if (truths.contains(literal)) return true;
            assume(-literal);
        }
        for (std::size_t done = 0; done < waiting.size();) {
            const Entry* const entry = waiting[done++];
            if (entry->second == 0) continue;
            Clause open;
            for (const int literal : entry->first)
                if (!truths.contains(-literal)) open.push_back(literal);
            if (open.empty()) return true;
            if (open.size() == 1) assume(open[0]);
        }
        return false;
    }

    /// On the lemma's first literal.
    bool is_resolution_tautology(const Clause& lemma) {
        return !lemma.empty() && std::ranges::all_of(std::vector(holding_[-lemma[0]]), [&](const Entry* other) {
            Clause resolvent = other->first;
            std::erase(resolvent, -lemma[0]);
            resolvent.insert(resolvent.end(), lemma.begin(), lemma.end());
            return other->second == 0 || propagates_to_conflict(resolvent);
        });
    }

    using Entry = std::map<Clause, int>::value_type;

    std::map<Clause, int> copies_;
    std::map<int, std::vector<const Entry*>> holding_;
    std::vector<const Entry*> short_;
};

}  // namespace tabia::testing
