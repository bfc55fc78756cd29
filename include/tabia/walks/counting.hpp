// Walks are counted by powers of the adjacency matrix, applied to a vector a move at a time. They are listed by
// backtracking that never meets a dead end, since it knows from which cells each number of moves can finish.
#pragma once

#include <algorithm>
#include <functional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/walks/walks.hpp>
#include <vector>

namespace tabia::detail {

class WalkTable {
public:
    /// The question must outlive the table.
    WalkTable(const WalkQuestion& question, Budget& budget)
        : question_(question), budget_(budget), window_(window_of(question)), graph_(window_.arena.graph(budget)) {}

    /// Calls `visit(cell, count)` for each cell on which some walks end.
    void count_by_end(const std::function<void(const Cell&, const Count&)>& visit) const {
        constexpr std::size_t batch = 4096;
        Charge charge(budget_, 2.0 * sizeof(Count) * static_cast<double>(graph_.size()));
        const std::vector<bool> starts = marks_of(question_.starts);
        std::vector<Count> counts(starts.size());
        std::vector<Count> next(starts.size());
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) counts[vertex] = starts[vertex] ? 1 : 0;
        for (int move = 0; move < question_.moves; ++move) {
            budget_.report(static_cast<double>(move) / question_.moves);
            if (std::ranges::all_of(counts, [](const Count& count) { return count == 0; })) return;
            if (move % 16 == 0) charge = {}, charge = Charge(budget_, 3 * bytes_of(counts));
            for_each_task(budget_, (graph_.size() + batch - 1) / batch, [&](std::uint64_t task, unsigned /*thread*/) {
                Pulse pulse(budget_);
                for (std::size_t to = task * batch; to < std::min(graph_.size(), (task + 1) * batch); ++to) {
                    next[to] = 0;
                    for (const Vertex from : graph_.sources(static_cast<Vertex>(to)))
                        if (pulse(); counts[from] != 0) next[to] += counts[from];
                }
            });
            counts.swap(next);
        }
        const std::vector<bool> ends = marks_of(question_.ends);
        Pulse pulse(budget_);
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex)
            if (pulse(); ends[vertex] && counts[vertex] != 0) visit(window_.outer(graph_.cell(vertex)), counts[vertex]);
    }

    /// Until `visit` returns false.
    void for_each(const std::function<bool(const Cells&)>& visit) const {
        const auto cells = static_cast<std::size_t>(question_.moves) + 1;
        const Charge charge(budget_, static_cast<double>(cells) * (static_cast<double>(graph_.size()) / 8 + 160));
        Pulse pulse(budget_, 1 << 16);
        // Entry k has the vertices that may be k moves from the end.
        std::vector<std::vector<bool>> finishes{marks_of(question_.ends)};
        while (finishes.size() < cells) {
            std::vector<bool> before(graph_.size());
            for (Vertex from = 0; from < graph_.size(); ++from)
                before[from] = std::ranges::any_of(graph_.targets(from), [&](Vertex to) -> bool {
                    pulse();
                    return finishes.back()[to];
                });
            finishes.push_back(std::move(before));
            pulse(std::ssize(finishes.back()) + 1);
        }
        std::vector<Vertex> starts;
        for (Vertex vertex = 0; const bool may_start : marks_of(question_.starts))
            if (++vertex; may_start) starts.push_back(vertex - 1);
        Cells walk;
        for (std::vector<std::span<const Vertex>> untried{starts}; !untried.empty(); pulse()) {
            if (untried.back().empty()) {
                untried.pop_back();
                continue;
            }
            const Vertex next = untried.back().front();
            untried.back() = untried.back().subspan(1);
            if (!finishes[cells - untried.size()][next]) continue;
            walk.resize(untried.size());
            walk.back() = window_.outer(graph_.cell(next));
            if (walk.size() < cells)
                untried.push_back(graph_.targets(next));
            else if (!visit(walk))
                return;
        }
    }

private:
    static Window window_of(const WalkQuestion& question) {
        if (question.ground.infinite() != nullptr && question.starts.empty())
            fail("on an infinite board, walks need a start");
        return question.ground.window(question.starts, question.moves);
    }

    std::vector<bool> marks_of(const Cells& cells) const {
        std::vector<bool> marks(graph_.size(), cells.empty());
        for (const Cell& cell : cells)
            if (const auto vertex = graph_.vertex(window_.inner(cell))) marks[*vertex] = true;
        return marks;
    }

    const WalkQuestion& question_;
    Budget& budget_;
    Window window_;
    const MoveGraph& graph_;
};

}  // namespace tabia::detail
