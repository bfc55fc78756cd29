// Who attacks whom, as literals. Without blocking that is the move graph. With it, an attack needs some ray on which
// the cells between are empty; and where rays do not meet, each holds just one attacked piece if it holds any.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <tabia/graph/arena.hpp>
#include <tabia/model/model.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class Sight {
public:
    Sight(const Arena& moves, bool is_blocking, Circuit& circuit, const Budget& budget)
        : graph_(&moves.graph(budget)), circuit_(&circuit) {
        if (is_blocking && has_long_moves(moves)) trace(*moves.origin(), budget);
    }

    static bool has_long_moves(const Arena& moves) {
        return moves.origin() != nullptr &&
               std::ranges::any_of(moves.origin()->moves, [](const Move& move) { return move.range > 1; });
    }

    const MoveGraph& graph() const { return *graph_; }
    bool can_be_blocked() const { return !rays_.empty(); }

    /// A piece on `from` would attack `to`.
    Literal reaches(Vertex from, Vertex to) const {
        if (!graph_->attacks(from, to)) return never;
        if (!can_be_blocked()) return always;
        Literals ways;
        for (const Ray& ray : rays_[from])
            if (const auto found = std::ranges::find(ray, to); found != ray.end())
                ways.push_back(circuit_->none_of(literals_of(std::span(ray.begin(), found))));
        return circuit_->any_of(ways);
    }
    Literal joins(Vertex one, Vertex other) const {
        return circuit_->any_of({reaches(one, other), reaches(other, one)});
    }

    /// As many of these are true as a piece here would attack others.
    Literals victims(Vertex vertex) const {
        if (!can_be_blocked()) return literals_of(graph_->targets(vertex));
        if (are_apart(rays_[vertex], graph_->targets(vertex).size())) return one_for_each(rays_[vertex]);
        Literals terms;
        for (const Vertex target : graph_->targets(vertex))
            terms.push_back(circuit_->all_of({Literal::of(target), reaches(vertex, target)}));
        return terms;
    }

    /// As many of these are true as there are pieces that attack this cell.
    Literals attackers(Vertex vertex) const {
        if (!can_be_blocked()) return literals_of(graph_->sources(vertex));
        if (const auto rays = rays_into(vertex); rays && are_apart(*rays, graph_->sources(vertex).size()))
            return one_for_each(*rays);
        Literals terms;
        for (const Vertex source : graph_->sources(vertex))
            terms.push_back(circuit_->all_of({Literal::of(source), reaches(source, vertex)}));
        return terms;
    }

    /// Whether a piece that blocks an attack always takes it over, so that blocking breaks no chain of attacks.
    bool passes_attacks_on() const {
        for (Vertex vertex = 0; vertex < rays_.size(); ++vertex)
            if (!rays_into(vertex)) return false;
        return true;
    }

private:
    using Ray = std::vector<Vertex>;  ///< Nearest first.

    void trace(const BoardAndMoves& origin, const Budget& budget) {
        charge_ = Charge(budget, 16.0 * static_cast<double>(graph_->arc_count()));
        rays_.resize(graph_->size());
        for (Vertex from = 0; from < graph_->size(); ++from) {
            budget.check();
            for (const Move& move : origin.moves) {
                Ray ray;
                follow(origin.board, graph_->cell(from), move, [&](const Cell& cell) {
                    if (const Vertex to = *graph_->vertex(cell); std::ranges::count(ray, to) == 0) ray.push_back(to);
                    return true;
                });
                if (!ray.empty()) rays_[from].push_back(std::move(ray));
            }
        }
    }

    static bool are_apart(const std::vector<Ray>& rays, std::size_t cells) {
        for (const Ray& ray : rays) cells -= ray.size();
        return cells == 0;
    }

    Literals one_for_each(const std::vector<Ray>& rays) const {
        Literals terms;
        for (const Ray& ray : rays) terms.push_back(circuit_->any_of(literals_of(ray)));
        return terms;
    }

    /// The longest ways into a cell, read outwards; or nothing, if some cell of one could not itself attack along it.
    std::optional<std::vector<Ray>> rays_into(Vertex vertex) const {
        std::set<Ray> ways;
        for (const Vertex source : graph_->sources(vertex))
            for (const Ray& ray : rays_[source])
                if (const auto found = std::ranges::find(ray, vertex); found != ray.end()) {
                    Ray way(std::make_reverse_iterator(found), ray.rend());
                    way.push_back(source);
                    ways.insert(std::move(way));
                }
        std::set<Ray> longest = ways;
        for (Ray way : ways) {
            way.pop_back();
            if (!way.empty() && !ways.contains(way)) return std::nullopt;
            longest.erase(way);
        }
        return std::vector(longest.begin(), longest.end());
    }

    const MoveGraph* graph_;
    Circuit* circuit_;
    std::vector<std::vector<Ray>> rays_;  ///< From each vertex. Empty if nothing can be blocked.
    Charge charge_;
};

}  // namespace tabia::detail
