// What SAT and LP solvers print: the competition's form or MiniSat's, and the solution files of CBC and HiGHS.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tabia/io/lines.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// The true variables, if this is a solver's output. Variable i is the i-th free cell.
inline std::optional<std::vector<std::int64_t>> solver_variables(std::string_view contents) {
    std::optional<std::vector<std::int64_t>> chosen;
    bool is_minisat = false;
    bool has_ended = false;
    for_each_line(contents, [&](const TextLine& line) {
        const std::string lowered = lower_case(line.text);
        const auto words = tokens(lowered);
        if (words.empty()) return;
        if (words.back() == "unsatisfiable" || words[0] == "unsat" || words[0] == "infeasible" ||
            words.back() == "infeasible" || lowered.starts_with("integer infeasible"))
            fail("line ", line.number, ": the solver says that there is no solution, so there is none to check");
        const bool has_literals = words[0] == "v" || is_minisat;
        is_minisat |= trimmed(lowered) == "sat";
        if (!chosen && (has_literals || lowered.find("- objective value") != std::string::npos ||
                        trimmed(lowered) == "model status"))
            chosen.emplace();
        for (std::size_t at = 0; at < words.size() && words[0] != "c"; ++at) {
            if (has_literals && words[at] != "v") {
                const auto literal = to_number(words[at]);
                if (!literal) fail("line ", line.number, ": ", in_quotes(words[at]), " is not a literal");
                if (std::exchange(has_ended, literal == 0))
                    fail("line ", line.number, " starts a second model; a file holds one");
                if (literal > 0) chosen->push_back(*literal);
            } else if (chosen && words[at][0] == 'x' && at + 1 < words.size() && to_real(words[at + 1]) > 0.5) {
                chosen->push_back(to_number(words[at].substr(1)).value_or(0));
            }
        }
    });
    return chosen;
}

}  // namespace tabia::detail
