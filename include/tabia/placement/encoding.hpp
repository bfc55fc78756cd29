// The rules of a set of pieces as a formula. Variable v + 1 says that vertex v holds a piece.
#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <ostream>
#include <tabia/engine/cnf.hpp>
#include <tabia/graph/lines.hpp>
#include <tabia/placement/selection.hpp>
#include <vector>

namespace tabia::detail {

inline int piece_on(Vertex vertex) { return static_cast<int>(vertex) + 1; }

/// Calls `visit` with each clause over the pieces alone: all of the rules but size and connection.
template <class Visit>
void for_each_clause(const MoveGraph& graph, const SetRules& rules, Visit visit) {
    for (const Vertex vertex : rules.given) visit({piece_on(vertex)});
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (!rules.allowed.empty() && !rules.allowed[vertex] && std::ranges::count(rules.given, vertex) == 0)
            visit({-piece_on(vertex)});
        for (const Permutation& motion : rules.fixing)
            if (motion[vertex] != vertex) visit({-piece_on(vertex), piece_on(motion[vertex])});
        for (const Vertex other : graph.neighbours(vertex))
            if (rules.independent && other > vertex) visit({-piece_on(vertex), -piece_on(other)});
        if (rules.covering == Covering::none) continue;
        std::vector<int> coverers;
        if (rules.covering == Covering::closed) coverers.push_back(piece_on(vertex));
        std::ranges::transform(graph.sources(vertex), std::back_inserter(coverers), piece_on);
        visit(coverers);
    }
}

/// At most one piece is a root, and every piece is reached from a root in fewer steps than there are pieces.
inline void encode_connection(const MoveGraph& graph, int most_pieces, CnfBuilder& cnf) {
    std::vector<int> reached(graph.size());
    for (int steps = 0; steps < std::max(1, most_pieces); ++steps) {
        const std::vector<int> before = reached;
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            reached[vertex] = cnf.new_variable();
            cnf.add({-reached[vertex], piece_on(vertex)});
            std::vector<int> reasons{-reached[vertex], before[vertex]};
            for (const Vertex other : graph.neighbours(vertex)) reasons.push_back(before[other]);
            if (steps > 0) cnf.add(reasons);
        }
        if (steps == 0) cnf.add_count(reached, 0, 1);
    }
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) cnf.add({-piece_on(vertex), reached[vertex]});
}

inline Cnf encode(const MoveGraph& graph, const SetRules& rules, SizeRange sizes, const Budget& budget) {
    const auto cells = static_cast<int>(graph.size());
    CnfBuilder cnf(cells, budget);
    for_each_clause(graph, rules, [&](const std::vector<int>& clause) { cnf.add(clause); });
    std::vector<int> pieces(cells);
    std::iota(pieces.begin(), pieces.end(), 1);
    cnf.add_count(pieces, sizes.least, sizes.most);
    if (rules.connected) encode_connection(graph, std::min(cells, sizes.most), cnf);
    // Implied, but a solver would need the pigeonhole principle to see it: the pieces take as many lines.
    const bool counts_lines = rules.independent && sizes.least > 0;
    for (const LineFamily& family : counts_lines ? line_families(graph, budget) : std::vector<LineFamily>{}) {
        std::vector<std::vector<int>> lines(family.lines);
        std::vector<int> used;
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            lines[family.line_of[vertex]].push_back(piece_on(vertex));
        for (std::vector<int>& line : lines) {
            line.push_back(-used.emplace_back(cnf.new_variable()));
            cnf.add(line);
        }
        cnf.add_count(used, sizes.least, SizeRange::endless);
    }
    return std::move(cnf).finished();
}

inline std::optional<std::vector<Vertex>> solve_by_sat(const MoveGraph& graph, const SetRules& rules, SizeRange sizes,
                                                       const SatSolver& solver, const Budget& budget) {
    const Cnf cnf = encode(graph, rules, sizes, budget);
    const Charge for_formula(budget, sizeof(int) * static_cast<double>(cnf.literals().size()));
    const auto values = solver(cnf, budget.remainder());
    if (values.status() == Status::stopped) throw Stopped{values.reason()};
    if (values.status() == Status::none) return std::nullopt;
    std::vector<Vertex> vertices;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if (values.value().at(vertex)) vertices.push_back(vertex);
    return vertices;
}

/// The same rules as an integer program, in the LP format of CPLEX. Variable x(v + 1) is vertex v.
inline void write_program(std::ostream& out, const MoveGraph& graph, const SetRules& rules, SizeRange sizes,
                          bool wants_greatest) {
    if (rules.connected) fail<Unsupported>("the LP form cannot keep a set connected; the CNF form can");
    if (graph.size() == 0) fail("a board with no free cell has no LP form");
    const auto write_all = [&](const char* sign) {
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            out << (vertex % 16 == 15 ? "\n " : " ") << sign << 'x' << piece_on(vertex);
    };
    out << (wants_greatest ? "Maximize" : "Minimize") << "\n pieces:";
    write_all("+ ");
    out << "\nSubject To\n size:";
    write_all("+ ");
    out << (sizes.least == sizes.most ? " = " : " >= ") << sizes.least << '\n';
    for_each_clause(graph, rules, [&](const std::vector<int>& clause) {
        for (int written = 0; const int literal : clause)
            out << (++written % 16 == 0 ? "\n " : " ") << (literal > 0 ? "+ x" : "- x") << std::abs(literal);
        out << (clause.empty() ? " 0 x1" : "")
            << " >= " << 1 - std::ranges::count_if(clause, [](int literal) { return literal < 0; }) << '\n';
    });
    out << "Binary\n";
    write_all("");
    out << "\nEnd\n";
}

}  // namespace tabia::detail
