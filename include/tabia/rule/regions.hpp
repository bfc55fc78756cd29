// The rules that count the pieces in fixed sets of cells: a region, the lines of a rider, and all straight lines.
#pragma once

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <tabia/rule/bound_rule.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Each of some sets of free cells holds so many pieces.
class RegionCounts final : public BoundRule {
public:
    /// Each region is sorted. `noun` is what messages call one.
    RegionCounts(std::vector<Cells> regions, CountRange range, const char* noun)
        : regions_(std::move(regions)), range_(std::move(range)), noun_(noun) {}

    Verdict check(const Position& position) const override {
        for (const Cells& region : regions_) {
            const auto count =
                std::ranges::count_if(region, [&](const Cell& cell) { return position.has_piece(cell); });
            if (range_.contains(count)) continue;
            if (region.empty()) return faulty("a region with no free cell holds no piece, not ", range_);
            return faulty("the ", noun_, " from ", position.name_of(region.front()), " to ",
                          position.name_of(region.back()), " holds ", count, " of the pieces, not ", range_);
        }
        return {};
    }

    void lower(Lowering& lowering) const override {
        for (const Cells& region : regions_) lowering.require_count(vertices_of(lowering.graph(), region), range_);
    }

    void identify(Fingerprint& hash, const Budget& /*budget*/) const override {
        hash.add(text("regions ", range_), std::set(regions_.begin(), regions_.end()));
    }

private:
    std::vector<Cells> regions_;
    CountRange range_;
    const char* noun_;
};

/// The lines along which a piece rides without limit, one direction after another. A line goes on over holes, and
/// round the board until it repeats itself.
inline std::vector<Cells> lines_of_rider(const AnyBoard& board, const std::vector<Move>& moves) {
    const Shape& shape = board.shape();
    if (volume(shape) > most_graph_cells)
        fail<TooLarge>("a rule on lines takes a board of at most ", most_graph_cells, " cells");
    std::vector<Cells> lines;
    std::set<std::pair<Cell, Step>> travelled;
    const auto extend = [&](Heading heading, Cells& line) {
        while (travelled.emplace(heading.cell, heading.step).second) {
            if (is_free(board, heading.cell)) line.push_back(heading.cell);
            const auto next = board.step(heading.cell, heading.step);
            if (!next || (contains(shape, next->cell) && board.terrain(next->cell) == Terrain::wall)) return;
            heading = *next;
        }
    };
    for (const Move& move : moves) {
        // The way back from the first cell is taken once. The lines of the opposite move are then passed over.
        const Move back{-move.step, unlimited};
        if (move.range != unlimited || (move.step < back.step && std::ranges::binary_search(moves, back))) continue;
        travelled.clear();
        std::set<Cells> known;
        for_each_cell(shape, [&](const Cell& cell) {
            if (!is_free(board, cell) || travelled.contains({cell, move.step})) return;
            Cells line;
            for (const Step& step : {move.step, back.step}) extend({cell, step}, line);
            std::ranges::sort(line);
            line.erase(std::unique(line.begin(), line.end()), line.end());
            if (known.insert(line).second) lines.push_back(std::move(line));
        });
    }
    return lines;
}

/// Whether a step can leave by one edge and come in by another.
inline bool has_seam(const AnyBoard& board) {
    if (board.grid() != nullptr)
        return board.grid()->base().wraps(0) || board.grid()->base().wraps(board.shape().dimensions() - 1);
    bool has_one = false;
    for_each_cell(board.shape(), [&](const Cell& cell) {
        for (int axis = 0; axis < cell.dimensions(); ++axis) {
            Step step = Step::zero(cell.dimensions());
            step[axis] = 1;
            const auto next = cell[axis] + 1 == board.shape()[axis] ? board.step(cell, step) : std::nullopt;
            has_one |= next && contains(board.shape(), next->cell);
        }
    });
    return has_one;
}

class Collinear final : public BoundRule {
public:
    explicit Collinear(int most) : most_(most) {}

    Verdict check(const Position& position) const override {
        const Cells& pieces = position.pieces;
        if (most_ == 0 && !pieces.empty()) return faulty("a line meets the piece on ", position.name_of(pieces[0]));
        for (std::size_t first = 0; first < pieces.size(); ++first) {
            std::map<Step, int> further;
            for (std::size_t other = first + 1; other < pieces.size(); ++other)
                if (++further[direction(pieces[first], pieces[other])] >= most_)
                    return faulty("the line through ", position.name_of(pieces[first]), " and ",
                                  position.name_of(pieces[other]), " meets more than ", most_, " of the pieces");
        }
        return {};
    }

    void lower(Lowering& lowering) const override {
        const MoveGraph& graph = lowering.graph();
        Variables all(graph.size());
        std::iota(all.begin(), all.end(), 0U);
        if (most_ < 2) return lowering.require_count(all, at_most(most_));
        std::map<Step, std::vector<Variables>> lines;
        lowering.for_each_vertex([&](Vertex first) {
            std::map<Step, Variables> further;
            for (Vertex other = first + 1; other < graph.size(); ++other)
                further.try_emplace(direction(graph.cell(first), graph.cell(other)), 1, first)
                    .first->second.push_back(other);
            for (auto& [step, line] : further)
                if (std::ssize(line) > most_ && !has_earlier(graph, first, step))
                    lines[step].push_back(std::move(line));
        });
        for (const auto& [step, parallel] : lines)
            for (const Variables& line : parallel) lowering.require_count(line, at_most(most_));
    }

    void identify(Fingerprint& hash, const Budget& /*budget*/) const override { hash.add("collinear", most_); }

private:
    /// The shortest whole step from one cell towards another.
    static Step direction(const Cell& from, const Cell& to) {
        Step step;
        int divisor = 0;
        for (int axis = 0; axis < from.dimensions(); ++axis) {
            step.push_back(to[axis] - from[axis]);
            divisor = std::gcd(divisor, step[axis]);
        }
        for (int& length : step) length /= std::max(divisor, 1);
        return step;
    }

    static bool has_earlier(const MoveGraph& graph, Vertex vertex, const Step& step) {
        for (Cell cell = graph.cell(vertex) + -step; contains(graph.shape(), cell); cell = cell + -step)
            if (graph.vertex(cell)) return true;
        return false;
    }

    int most_;
};

}  // namespace tabia::detail
