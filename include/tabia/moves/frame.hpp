// A question about moves, fitted to its graph. The variables are the arcs, where a move differs from its reverse, and
// otherwise the edges. They are numbered in order of their first end and then their second, which splits rely on.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tabia/graph/symmetry.hpp>
#include <tabia/model/circuit.hpp>
#include <tabia/moves/question.hpp>
#include <tabia/rule/objective.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class MoveFrame {
public:
    /// The question must outlive the frame.
    MoveFrame(const MoveQuestion& asked, const Budget& budget)
        : question(asked),
          window_(asked.ground.window(asked.starts, asked.wishes.size.value_or(0))),
          graph(window_.arena.graph(budget)),
          is_oriented(asked.is_route() && (asked.directed || !graph.is_symmetric())),
          may_start(marks_of(asked.starts)),
          may_end(marks_of(asked.ends)),
          forced(arcs_of(asked.forced)),
          avoided(arcs_of(asked.avoided)),
          is_impossible(std::ranges::any_of(asked.forced, [&](const PieceMove& move) { return !arc_of(move); })) {}

    Cell cell(Vertex vertex) const { return window_.outer(graph.cell(vertex)); }
    std::optional<Vertex> vertex(const Cell& cell) const { return graph.vertex(window_.inner(cell)); }
    PieceMove move(const Arc& arc) const { return {cell(arc.from), cell(arc.to)}; }

    /// An arc as a variable has it.
    Arc normal(Arc arc) const { return is_oriented || arc.from < arc.to ? arc : Arc{arc.to, arc.from}; }
    bool is_avoided(const Arc& arc) const { return std::ranges::binary_search(avoided, normal(arc)); }

    bool has_ends(Vertex first, Vertex last) const { return may_start[first] != 0 && may_end[last] != 0; }

    void avoid_images(const PermutationGroup& group) {
        std::set<Arc> images;
        for (const Permutation& image : group)
            for (const auto [from, to] : avoided) images.insert(normal({image[from], image[to]}));
        avoided.assign(images.begin(), images.end());
    }

    /// Where each vertex may go, less the avoided moves.
    AdjacencyLists ways(const Budget& budget) const {
        budget.require_memory(4.0 * sizeof(Vertex) * static_cast<double>(graph.arc_count() + graph.size()));
        Pulse pulse(budget, 1 << 16);
        AdjacencyLists lists;
        std::vector<Vertex> list;
        for (Vertex from = 0; from < graph.size(); ++from) {
            const auto others = is_oriented ? graph.targets(from) : graph.neighbours(from);
            list.assign(others.begin(), others.end());
            std::erase_if(list, [&](Vertex to) { return is_avoided({from, to}); });
            lists.push_back(list);
            pulse(std::ssize(others) + 1);
        }
        return lists;
    }

    /// One for each variable, the avoided ones too.
    std::vector<Arc> arcs(const Budget& budget) const {
        budget.require_memory(2.0 * sizeof(Arc) * static_cast<double>(graph.arc_count()));
        std::vector<Arc> all;
        for (Vertex from = 0; from < graph.size(); ++from)
            for (const Vertex to : is_oriented ? graph.targets(from) : graph.neighbours(from))
                if (is_oriented || from < to) all.push_back({from, to});
        return all;
    }

    /// What it adds to the merit.
    std::int64_t gain_of(const Arc& arc) const {
        const std::int64_t weight = question.weights(move(arc));
        if (weight < -greatest_weight || weight > greatest_weight)
            fail<TooLarge>("the weight of ", question.ground.name_of(move(arc)), " is beyond ", greatest_weight,
                           " in magnitude");
        return question.wants_least ? -weight : weight;
    }

    /// Whether a symmetry of the graph keeps the ends, and the forced and avoided moves.
    bool is_kept_by(const Permutation& image) const {
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex)
            if (may_start[vertex] != may_start[image[vertex]] || may_end[vertex] != may_end[image[vertex]])
                return false;
        const auto keeps = [&](const std::vector<Arc>& list) {
            return std::ranges::all_of(list, [&](const Arc& arc) {
                return std::ranges::binary_search(list, normal({image[arc.from], image[arc.to]}));
            });
        };
        return keeps(forced) && keeps(avoided);
    }

    /// Of the ways to write a route, the one that sorts first, unless its start is given.
    Cells written(std::vector<Vertex> route) const {
        if (question.is_closed()) {
            const Vertex first = question.starts.empty() ? std::ranges::min(route) : *vertex(question.starts[0]);
            std::ranges::rotate(route, std::ranges::find(route, first));
            if (!is_oriented && route.back() < route[1]) std::reverse(route.begin() + 1, route.end());
        } else if (!is_oriented && has_ends(route.back(), route.front()) &&
                   (route.back() < route.front() || !has_ends(route.front(), route.back()))) {
            std::ranges::reverse(route);
        }
        Cells cells;
        cells.reserve(route.size());
        for (const Vertex member : route) cells.push_back(cell(member));
        return cells;
    }

    /// The solution that is made of these arcs.
    Cells solution_of(std::vector<Arc> chosen) const {
        if (question.is_route()) return written(traced(chosen));
        std::ranges::sort(chosen);
        Cells cells;
        for (const auto [from, to] : chosen) cells.insert(cells.end(), {cell(from), cell(to)});
        return cells;
    }

    const MoveQuestion& question;

private:
    Window window_;

public:
    const MoveGraph& graph;
    bool is_oriented;
    std::vector<char> may_start;  ///< For each vertex.
    std::vector<char> may_end;
    std::vector<Arc> forced;  ///< Sorted.
    std::vector<Arc> avoided;
    bool is_impossible;  ///< A forced move is beyond the window.

private:
    std::vector<char> marks_of(const Cells& cells) const {
        std::vector<char> marks(graph.size(), cells.empty() || question.is_closed() ? 1 : 0);
        for (const Cell& one : cells)
            if (const auto found = vertex(one)) marks[*found] = 1;
        return marks;
    }

    std::optional<Arc> arc_of(const PieceMove& move) const {
        const auto from = vertex(move.from);
        const auto to = vertex(move.to);
        return from && to ? std::optional(normal({*from, *to})) : std::nullopt;
    }
    std::vector<Arc> arcs_of(const PieceMoves& moves) const {
        std::vector<Arc> list;
        for (const PieceMove& one : moves)
            if (const auto arc = arc_of(one)) list.push_back(*arc);
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
        return list;
    }

    /// Only the tour of a single cell has no arc.
    std::vector<Vertex> traced(const std::vector<Arc>& chosen) const {
        if (chosen.empty()) return {0};
        std::multimap<Vertex, Vertex> onward;
        std::map<Vertex, int> arrivals;
        for (const auto [from, to] : chosen) {
            onward.emplace(from, to);
            if (!is_oriented) onward.emplace(to, from);
            arrivals[from] += is_oriented ? 0 : 1;
            ++arrivals[to];
        }
        std::vector<Vertex> route{
            std::ranges::min_element(arrivals, {}, [](const auto& entry) { return entry.second; })->first};
        while (route.size() < arrivals.size()) {
            auto next = onward.lower_bound(route.back());
            if (route.size() > 1 && next->second == route[route.size() - 2]) ++next;
            route.push_back(next->second);
        }
        return route;
    }
};

}  // namespace tabia::detail
