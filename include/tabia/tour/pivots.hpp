// The split named `pivot`. A few vertices of the circuit are pivots, and a task chooses the two edges of each. Those of
// the greatest degree are taken, and of these the nearest to the middle by number, where a sweep has the most states.
//
// A task's number has a digit for each pivot, the first the lowest, and pairs of edges are in lexicographic order. So
// the tasks depend only on the circuit and on how many are wanted.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <tabia/moves/circuit.hpp>
#include <tuple>
#include <vector>

namespace tabia::detail::touring {

class Pivots {
public:
    /// Sweeps that are run apart cannot merge their states, so there are few tasks.
    static constexpr std::uint64_t fewest = 16;
    static constexpr std::uint64_t per_shard = 4;

    /// The pivots are among the first so many vertices. The circuit must outlive this.
    Pivots(const Circuit& circuit, Vertex candidates, std::uint64_t wanted) : circuit_(&circuit) {
        Permutation order = identity_permutation(candidates);
        std::ranges::sort(order, {}, [&](Vertex vertex) {
            return std::tuple(-std::ssize(circuit.neighbours[vertex]), std::abs(2 * std::int64_t{vertex} - candidates),
                              vertex);
        });
        for (const Vertex vertex : order) {
            if (tasks_ >= wanted || pairs_at(vertex) < 2 || pairs_at(vertex) > most_tasks / tasks_) break;
            pivots_.push_back(vertex);
            tasks_ *= pairs_at(vertex);
        }
    }

    std::uint64_t tasks() const { return tasks_; }

    Circuit circuit_of(std::uint64_t task) const {
        Circuit part{.required = circuit_->required, .symmetries = circuit_->symmetries};
        std::map<Vertex, std::array<Vertex, 2>> chosen;
        for (const Vertex pivot : pivots_) {
            const auto others = circuit_->neighbours[pivot];
            std::size_t first = 0;
            std::uint64_t pair = task % pairs_at(pivot);
            for (; pair >= others.size() - first - 1; ++first) pair -= others.size() - first - 1;
            chosen[pivot] = {others[first], others[first + 1 + pair]};
            for (const Vertex other : chosen[pivot]) part.required.emplace_back(pivot, other);
            task /= pairs_at(pivot);
        }
        const auto shuns = [&](Vertex one, Vertex other) {
            return chosen.contains(one) && std::ranges::count(chosen.at(one), other) == 0;
        };
        for (Vertex vertex = 0; vertex < circuit_->size(); ++vertex) {
            std::vector<Vertex> list(circuit_->neighbours[vertex].begin(), circuit_->neighbours[vertex].end());
            std::erase_if(list, [&](Vertex other) { return shuns(vertex, other) || shuns(other, vertex); });
            part.neighbours.push_back(list);
        }
        return part;
    }

private:
    static constexpr std::uint64_t most_tasks = std::uint64_t{1} << 62;

    std::uint64_t pairs_at(Vertex vertex) const {
        const std::uint64_t degree = circuit_->neighbours[vertex].size();
        return degree * (degree - 1) / 2;
    }

    const Circuit* circuit_;
    std::vector<Vertex> pivots_;
    std::uint64_t tasks_ = 1;
};

}  // namespace tabia::detail::touring
