// Largest placements in polynomial time. Rooks and bishops are a matching of
// their two kinds of line. In a bipartite graph, by König's theorem, a largest independent set is the
// complement of a vertex cover that a largest matching yields.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/graph/lines.hpp>
#include <tabia/graph/matching.hpp>
#include <tabia/method/set_task.hpp>
#include <vector>

namespace tabia::detail {

inline std::vector<Vertex> largest_on_lines(const TwoLines& structure, const std::vector<bool>& is_open,
                                            const Budget& budget) {
    const Charge for_crossings(budget, 4.0 * sizeof(Vertex) * static_cast<double>(is_open.size()));
    std::vector<std::vector<Vertex>> crossed(structure.lines);
    for (Vertex vertex = 0; vertex < is_open.size(); ++vertex)
        if (is_open[vertex]) crossed[structure.through[vertex][0]].push_back(structure.through[vertex][1]);
    AdjacencyLists choices;
    for (std::vector<Vertex>& lines : crossed) choices.push_back(lines);
    const BipartiteMatching matching(choices, structure.lines, budget);
    std::vector<bool> is_used(structure.lines);  // On a torus two lines may cross twice.
    std::vector<Vertex> chosen;
    for (Vertex vertex = 0; vertex < is_open.size(); ++vertex)
        if (const auto [one, other] = structure.through[vertex];
            is_open[vertex] && matching.right_of(one) == other && !is_used[one]) {
            chosen.push_back(vertex);
            is_used[one] = true;
        }
    return chosen;
}

/// Which side each open vertex is on, or nothing if there is an odd cycle among them.
inline std::optional<std::vector<int>> two_sides(const MoveGraph& graph, const std::vector<bool>& is_open,
                                                 const Budget& budget) {
    Pulse pulse(budget, 1 << 16);
    std::vector<int> side(graph.size(), -1);
    for (const Vertex start : identity_permutation(graph.size())) {
        if (!is_open[start] || side[start] >= 0) continue;
        side[start] = 0;
        for (std::vector<Vertex> waiting{start}; !waiting.empty();) {
            const Vertex vertex = waiting.back();
            waiting.pop_back();
            pulse(std::ssize(graph.neighbours(vertex)) + 1);
            for (const Vertex other : graph.neighbours(vertex)) {
                if (side[other] == side[vertex]) return std::nullopt;
                if (!is_open[other] || side[other] >= 0) continue;
                side[other] = 1 - side[vertex];
                waiting.push_back(other);
            }
        }
    }
    return side;
}

/// The vertices of side 0 that alternating paths reach from its unmatched ones, and those of side 1 that they do not.
inline std::vector<Vertex> largest_in_bipartite(const MoveGraph& graph, const std::vector<int>& side,
                                                const Budget& budget) {
    const Charge for_choices = charge_for(graph, budget);
    Pulse pulse(budget, 1 << 16);
    AdjacencyLists choices;
    std::vector<Vertex> opposite;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        pulse(std::ssize(graph.neighbours(vertex)) + 1);
        opposite.clear();
        for (const Vertex other : graph.neighbours(vertex))
            if (side[vertex] == 0 && side[other] == 1) opposite.push_back(other);
        choices.push_back(opposite);
    }
    const BipartiteMatching matching(choices, graph.size(), budget);
    std::vector<Vertex> chosen;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        const Vertex mate = matching.left_of(vertex);
        if (side[vertex] == 0
                ? matching.is_reached(vertex)
                : side[vertex] == 1 && (mate == BipartiteMatching::unmatched || !matching.is_reached(mate)))
            chosen.push_back(vertex);
    }
    return chosen;
}

class MatchingMethod {
public:
    static constexpr SetMethod kind = SetMethod::matching;

    explicit MatchingMethod(SetTask& task) : task_(&task) {}

    SetReply optimum(const Ask& ask) {
        if (!task_->asks_placement(ask) || task_->has_symmetry()) return std::nullopt;
        const MoveGraph& graph = task_->graph();
        const SetRules& rules = task_->rules();
        const Budget& budget = *task_->budget;
        std::vector<bool> is_open = rules.allowed.empty() ? std::vector(graph.size(), true) : rules.allowed;
        for (const Vertex piece : rules.given) {
            if (!is_open[piece]) return Found<Cells>{};
            is_open[piece] = false;
            for (const Vertex other : graph.neighbours(piece)) is_open[other] = false;
        }
        std::vector<Vertex> chosen;
        if (const auto lines = two_lines(graph, budget))
            chosen = largest_on_lines(*lines, is_open, budget);
        else if (const auto side = two_sides(graph, is_open, budget))
            chosen = largest_in_bipartite(graph, *side, budget);
        else
            return std::nullopt;
        chosen.insert(chosen.end(), rules.given.begin(), rules.given.end());
        return as_largest(task_->solution_of(std::move(chosen)));
    }

    SetReply find(const Ask& ask) {
        SetReply largest = optimum(ask);
        return largest && largest->solution ? thinned(std::move(largest), ask.goal.sizes, *task_) : largest;
    }

private:
    SetTask* task_;
};

}  // namespace tabia::detail
