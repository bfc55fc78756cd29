// Brute force over the subsets of a small graph, and a tally of the methods that answer.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <map>
#include <set>
#include <string>
#include <tabia/graph.hpp>

namespace tabia::testing {

inline Cells subset_of(const MoveGraph& graph, std::uint64_t members) {
    Cells cells;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
        if ((members >> vertex & 1) != 0) cells.push_back(graph.cell(vertex));
    return cells;
}

template <class Problem>
std::set<Cells> brute_force(const Problem& problem, const MoveGraph& graph) {
    std::set<Cells> solutions;
    for (std::uint64_t members = 0; members >> graph.size() == 0; ++members)
        if (const Cells cells = subset_of(graph, members); verify(problem, cells)) solutions.insert(cells);
    return solutions;
}

inline Cells moved(const MoveGraph& graph, const Permutation& motion, Cells cells) {
    for (Cell& cell : cells) cell = graph.cell(motion[*graph.vertex(cell)]);
    std::ranges::sort(cells);
    return cells;
}

/// A forced method may refuse a question. So that one which refused them all would not pass, this counts its answers.
class Answered {
public:
    void attempt(const std::string& method, const std::string& verb, const std::function<void()>& check) {
        try {
            check();
            ++answers_[method + ' ' + verb];
        } catch (const Unsupported& error) {
            CHECK_MESSAGE((method != "auto" && method != "search"), error.what());
        }
    }

    void require(int least, std::initializer_list<const char*> uses) {
        for (const char* const use : uses) {
            CAPTURE(std::string(use));
            CHECK_GE(answers_[use], least);
        }
    }

private:
    std::map<std::string, int> answers_;
};

}  // namespace tabia::testing
