// CaDiCaL as a `SatSolver`: `minimize(dominating_sets(square(9), queen).by(cadical()))`. Link `tabia::cadical`.
#pragma once

#include <cadical.hpp>
#include <fstream>
#include <string>
#include <tabia/core/budget.hpp>
#include <tabia/engine/cnf.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// CaDiCaL allocates for itself, so the memory limit is held against the growth of the whole process.
class CadicalWatch final : public CaDiCaL::Terminator {
public:
    explicit CadicalWatch(const Control& control) : budget_(control) {}

    bool terminate() override {
        return unless_stopped(
            [&] {
                budget_.check();
                if (calls_++ % 256 == 0) budget_.require_memory(resident_bytes() - resident_at_start_);
                return false;
            },
            [&](const std::string& why) {
                reason = why;
                return true;
            });
    }

    std::string reason;

private:
    static double resident_bytes() {
        double pages = 0;
        std::ifstream("/proc/self/statm") >> pages >> pages;
        return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
    }

    Budget budget_;
    double resident_at_start_ = resident_bytes();
    unsigned calls_ = 0;
};

}  // namespace detail

/// Given a path, each `none` leaves there a DRAT proof in text form, and in `path + ".cnf"` the formula
/// that it refutes. Of several refutations in one run the last is kept, which for an optimum is the one that proves it.
inline SatSolver cadical(const std::string& proof_path = "") {
    return [proof_path](const Cnf& cnf, const Control& control) {
        using Answer = Result<std::vector<bool>>;
        constexpr int satisfiable = 10;
        constexpr int unsatisfiable = 20;
        const std::string draft = proof_path + ".new";
        const auto require = [&](bool worked) {
            if (!worked) detail::fail<SystemFailure>("cannot write the proof ", proof_path);
        };

        detail::CadicalWatch watch(control);
        CaDiCaL::Solver solver;
        solver.set("quiet", 1);
        solver.set("binary", 0);
        solver.set("seed", static_cast<int>(control.seed % 2'000'000'000));
        if (!proof_path.empty()) require(solver.trace_proof(draft.c_str()));
        solver.connect_terminator(&watch);
        solver.reserve(cnf.variables());
        for (const int literal : cnf.literals()) solver.add(literal);
        const int outcome = watch.terminate() ? 0 : solver.solve();

        if (!proof_path.empty()) {
            solver.close_proof_trace();
            if (outcome == unsatisfiable)
                require((std::ofstream(proof_path + ".cnf") << cnf << std::flush) &&
                        std::rename(draft.c_str(), proof_path.c_str()) == 0);
            else
                std::remove(draft.c_str());
        }
        if (outcome == unsatisfiable) return Answer::none("the formula is unsatisfiable", "sat");
        if (outcome != satisfiable) return Answer::stopped(watch.reason, "sat");
        std::vector<bool> values;
        for (int variable = 1; variable <= cnf.variables(); ++variable) values.push_back(solver.val(variable) > 0);
        return Answer::solved(std::move(values), "sat");
    };
}

}  // namespace tabia
