// The exact search for Hamiltonian cycles. It takes or drops one edge at a time and draws the consequences:
// a vertex with two edges taken drops the rest, one with only two left takes both, and the edge that would
// close a path too early is dropped. It branches where there is least choice, and keeps its own stack.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <tabia/core/random.hpp>
#include <tabia/tour/reduction.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

enum class Ending { found, exhausted, paused };

inline constexpr std::int64_t endless = std::numeric_limits<std::int64_t>::max();

class EdgeSearch {
public:
    enum class Fate : std::uint8_t { open, taken, dropped };

    /// Draws the consequences of the required edges and of the degrees.
    EdgeSearch(const Circuit& circuit, const Budget& budget)
        : circuit_(circuit),
          pulse_(budget, 1 << 16),
          fates_(circuit.neighbours.total(), Fate::open),
          taken_(circuit.size()),
          mates_(identity_permutation(circuit.size())),
          unsettled_(mates_) {
        for (Vertex vertex = 0, arcs = 0; vertex < circuit.size(); arcs += open_[vertex++]) {
            first_arc_.push_back(arcs);
            open_.push_back(static_cast<Vertex>(circuit.neighbours[vertex].size()));
        }
        for (const auto& [from, to] : circuit.required) pending_.push_back({from, to, Fate::taken});
        alive_ = settle();
    }

    /// False once it is known that there is no further cycle.
    bool is_alive() const { return alive_; }
    Fate fate(Vertex vertex, std::size_t neighbour) const { return fates_[first_arc_[vertex] + neighbour]; }

    /// Goes on to the next cycle, for at most so much work. `random` breaks ties.
    Ending next(Random& random, std::int64_t work = endless) {
        if (std::exchange(at_cycle_, false)) backtrack();
        for (; alive_; work -= circuit_.size()) {
            if (edges_taken_ == circuit_.size()) {
                at_cycle_ = true;
                return Ending::found;
            }
            if (work <= 0) return Ending::paused;
            pulse_(circuit_.size());
            choices_.push_back(trail_.size());
            pending_.push_back(likeliest_edge(random));
            if (!settle()) backtrack();
        }
        return Ending::exhausted;
    }

    /// Undoes every choice. What was refuted before the first of them stays refuted.
    void restart() {
        if (!choices_.empty()) undo_to(choices_.front());
        choices_.clear();
    }

    Links links() const {
        Links links(circuit_.size(), {nowhere, nowhere});
        for (const Change& change : trail_)
            if (const auto [from, to, fate] = change.edge; fate == Fate::taken) {
                links[from] = {to, links[from][0]};
                links[to] = {from, links[to][0]};
            }
        return links;
    }

private:
    struct Decision {
        Vertex from;
        Vertex to;
        Fate fate;
    };
    struct Change {
        Decision edge;
        Vertex far_from;  ///< The far ends of the two paths that a taken edge joined.
        Vertex far_to;
    };

    /// Null if there is no such edge.
    Fate* fate_of(Vertex from, Vertex to) {
        const auto neighbours = circuit_.neighbours[from];
        const auto at = std::ranges::lower_bound(neighbours, to);
        return at == neighbours.end() || *at != to ? nullptr : &fates_[first_arc_[from] + (at - neighbours.begin())];
    }

    bool apply(const Decision& edge) {
        const auto [from, to, fate] = edge;
        Fate* const known = fate_of(from, to);
        if (known == nullptr) return fate == Fate::dropped;
        if (*known != Fate::open) return *known == fate;
        const Vertex far_from = mates_[from];
        const Vertex far_to = mates_[to];
        if (fate == Fate::taken) {
            if (taken_[from] == 2 || taken_[to] == 2 || (far_from == to && edges_taken_ + 1 < circuit_.size()))
                return false;
            mates_[far_from] = far_to;
            mates_[far_to] = far_from;
            if (++edges_taken_ + 1 < circuit_.size() && taken_[from] + taken_[to] > 0)
                pending_.push_back({far_from, far_to, Fate::dropped});
        }
        *known = *fate_of(to, from) = fate;
        trail_.push_back({edge, far_from, far_to});
        for (const Vertex end : {from, to}) {
            --open_[end];
            taken_[end] += fate == Fate::taken ? 1 : 0;
            unsettled_.push_back(end);
        }
        for (const Permutation& image : circuit_.symmetries) pending_.push_back({image[from], image[to], fate});
        return true;
    }

    bool examine(Vertex vertex) {
        const Vertex left = taken_[vertex] + open_[vertex];
        if (open_[vertex] == 0 || (taken_[vertex] < 2 && left != 2)) return left >= 2;
        const auto neighbours = circuit_.neighbours[vertex];
        for (std::size_t at = 0; at < neighbours.size(); ++at)
            if (fate(vertex, at) == Fate::open)
                pending_.push_back({vertex, neighbours[at], taken_[vertex] == 2 ? Fate::dropped : Fate::taken});
        return true;
    }

    bool settle() {
        const auto popped = [](auto& stack) {
            const auto top = stack.back();
            stack.pop_back();
            return top;
        };
        bool sound = true;
        for (; sound && !(pending_.empty() && unsettled_.empty()); pulse_())
            sound = pending_.empty() ? examine(popped(unsettled_)) : apply(popped(pending_));
        pending_.clear();
        unsettled_.clear();
        return sound;
    }

    void undo_to(std::size_t changes) {
        for (; trail_.size() > changes; trail_.pop_back()) {
            const auto [edge, far_from, far_to] = trail_.back();
            *fate_of(edge.from, edge.to) = *fate_of(edge.to, edge.from) = Fate::open;
            ++open_[edge.from];
            ++open_[edge.to];
            if (edge.fate != Fate::taken) continue;
            --taken_[edge.from];
            --taken_[edge.to];
            --edges_taken_;
            mates_[far_from] = edge.from;
            mates_[far_to] = edge.to;
        }
    }

    /// Drops the edge that was last taken by choice.
    void backtrack() {
        for (; !choices_.empty(); choices_.pop_back()) {
            const Decision choice = trail_[choices_.back()].edge;
            undo_to(choices_.back());
            pending_.push_back({choice.from, choice.to, Fate::dropped});
            if (settle()) return choices_.pop_back();
        }
        alive_ = false;
    }

    /// From the path end with the fewest edges to its neighbour with the fewest, as in Warnsdorff's rule.
    Decision likeliest_edge(Random& random) const {
        const auto choices_at = [&](Vertex vertex) { return open_[vertex] * (taken_[vertex] == 0 ? 2 : 1); };
        Vertex from = nowhere;
        for (Vertex vertex = 0; vertex < circuit_.size(); ++vertex)
            if (open_[vertex] > 0 && (from == nowhere || choices_at(vertex) < choices_at(from))) from = vertex;
        const auto neighbours = circuit_.neighbours[from];
        std::pair best{std::numeric_limits<double>::max(), nowhere};
        for (std::size_t at = 0; at < neighbours.size(); ++at)
            if (const Vertex to = neighbours[at]; fate(from, at) == Fate::open)
                best = std::min(best, {open_[to] + taken_[to] + 2 * random.fraction(), to});
        return {from, best.second, Fate::taken};
    }

    const Circuit& circuit_;
    Pulse pulse_;
    std::vector<Vertex> first_arc_;
    std::vector<Fate> fates_;
    std::vector<Vertex> open_;   ///< How many edges of each vertex are undecided.
    std::vector<Vertex> taken_;  ///< How many are taken.
    std::vector<Vertex> mates_;  ///< For the end of a path, its other end.
    std::vector<Vertex> unsettled_;
    std::vector<Decision> pending_;
    std::vector<Change> trail_;
    std::vector<std::size_t> choices_;  ///< Where in the trail the edges taken by choice are.
    Vertex edges_taken_ = 0;
    bool alive_ = true;
    bool at_cycle_ = false;
};

}  // namespace tabia::detail::touring
