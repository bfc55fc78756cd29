// The definitions of the exports, which placements and dominating sets share.
#pragma once

#include <ostream>
#include <tabia/placement/set_solver.hpp>

namespace tabia::detail {

TABIA_ENTRY Cnf encode(const SetQuestion& question, const Budget& budget) {
    if (question.extreme) fail("a formula asks whether a solution exists, so it needs a stated size, or any");
    return encode(question.arena.graph(budget), rules_of(question, budget), stated_sizes(question), budget);
}

TABIA_ENTRY void write_program(std::ostream& out, const SetQuestion& question, const Budget& budget) {
    write_program(out, question.arena.graph(budget), rules_of(question, budget), stated_sizes(question),
                  !question.dominating);
}

}  // namespace tabia::detail
