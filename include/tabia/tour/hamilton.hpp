// One Hamiltonian cycle, or a proof that there is none: the heuristic and the exact search take turns,
// each turn twice as long as the last. Turns are measured in work, not time, so a seed fixes the answer.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tabia/algebra/burnside.hpp>
#include <tabia/tour/merging.hpp>
#include <tabia/tour/search.hpp>
#include <vector>

namespace tabia::detail::touring {

class CycleFinder {
public:
    CycleFinder(const Circuit& circuit, const Budget& budget, std::uint64_t seed,
                TourMethod method = TourMethod::automatic)
        : circuit_(circuit),
          budget_(budget),
          allowed_(method),
          random_(seed),
          search_(circuit, budget),
          work_(32 * static_cast<std::int64_t>(circuit.neighbours.total()) + 20'000) {
        if (search_.is_alive() && method != TourMethod::search && circuit.symmetries.empty())
            merger_.emplace(circuit, search_, budget, seed);
    }

    Ending take_turn() {
        if (!search_.is_alive()) return Ending::exhausted;
        work_ = std::min(2 * work_, endless / 4);
        method_ = TourMethod::merging;
        if (merger_ && merger_->run(work_)) {
            links_ = merger_->links();
            return Ending::found;
        }
        if (allowed_ != TourMethod::search && !merger_ && merge_in_quotient()) return Ending::found;
        if (allowed_ == TourMethod::merging) return Ending::paused;
        method_ = TourMethod::search;
        // Short runs escape a bad early choice, and the long one is what ends in a proof.
        // A choice costs a pass over the vertices, so on a large graph only a quick refutation can be hoped for.
        constexpr int short_runs = 8;
        const bool can_finish = !merger_ || work_ / circuit_.size() > circuit_.size() / 8;
        for (int run = 0; run <= (can_finish ? short_runs : 0); ++run) {
            search_.restart();
            const Ending ending = search_.next(random_, run < short_runs ? work_ / short_runs : 4 * work_);
            if (ending == Ending::found) links_ = search_.links();
            if (ending != Ending::paused) return ending;
        }
        return Ending::paused;
    }

    /// The cycle, once found, and which method found it.
    const Links& links() const { return links_; }
    TourMethod method() const { return method_; }

private:
    /// A cycle through the orbits of a rotation lifts to symmetric cycles, and often to a single one.
    bool merge_in_quotient() {
        const auto orbits = point_orbits(circuit_.size(), circuit_.symmetries);
        if (circuit_.symmetries.size() != 1 || orbits.size() < 3 || !circuit_.required.empty() ||
            std::ranges::any_of(orbits, [&](const auto& orbit) { return orbit.size() != orbits[0].size(); }))
            return false;
        std::vector<Vertex> orbit_of(circuit_.size());
        for (Vertex orbit = 0; orbit < orbits.size(); ++orbit)
            for (const Vertex vertex : orbits[orbit]) orbit_of[vertex] = orbit;
        Circuit quotient;
        for (Vertex orbit = 0; orbit < orbits.size(); ++orbit) {
            std::vector<Vertex> list;
            for (const Vertex to : circuit_.neighbours[orbits[orbit][0]])
                if (orbit_of[to] != orbit) list.push_back(orbit_of[to]);
            quotient.neighbours.push_back(list);
        }
        const EdgeSearch forced(quotient, budget_);
        for (int attempt = 0; attempt < 4 && forced.is_alive(); ++attempt) {
            CycleMerger merger(quotient, forced, budget_, random_.word());
            if (!merger.run(work_)) return false;
            links_.assign(circuit_.size(), {nowhere, nowhere});
            const auto cycle = traced(merger.links(), 0, merger.links()[0][0]);
            for (std::size_t at = 0; at < cycle.size(); ++at) {
                const Vertex first = orbits[cycle[at]][0];
                const auto neighbours = circuit_.neighbours[first];
                Vertex to = *std::ranges::find(neighbours, cycle[(at + 1) % cycle.size()],
                                               [&](Vertex vertex) { return orbit_of[vertex]; });
                for (Vertex from = first; links_[from][0] == nowhere; from = circuit_.symmetries[0][from]) {
                    links_[from][0] = to;
                    links_[to][1] = from;
                    to = circuit_.symmetries[0][to];
                }
            }
            if (traced(links_, 0, links_[0][0]).size() == circuit_.size()) return true;
        }
        return false;
    }

    const Circuit& circuit_;
    const Budget& budget_;
    TourMethod allowed_;
    TourMethod method_ = TourMethod::search;
    Random random_;
    EdgeSearch search_;
    std::optional<CycleMerger> merger_;
    std::int64_t work_;
    Links links_;
};

}  // namespace tabia::detail::touring
