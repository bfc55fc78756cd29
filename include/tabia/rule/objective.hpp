// What a set of pieces may be the best by, beside its size.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <tabia/graph/boost.hpp>
#include <utility>

namespace tabia {

inline constexpr std::int64_t greatest_weight = 1'000'000'000;

class Objective {
public:
    /// The free cells that are occupied or attacked.
    static Objective covered() { return Objective(nullptr); }

    /// The sum of the weights of the occupied cells. Each is at most `greatest_weight` in magnitude.
    static Objective weight(std::function<std::int64_t(const Cell&)> weight_of) {
        if (!weight_of) detail::fail("the function that gives the weights is empty");
        return Objective(std::move(weight_of));
    }

    /// The same from a property map of a graph's vertices.
    template <Graph G, class WeightMap>
        requires std::integral<typename boost::property_traits<WeightMap>::value_type>
    static Objective weight(const G& graph, const WeightMap& weights) {
        using boost::get;
        const auto listed = std::make_shared<std::map<Cell, std::int64_t>>();
        for (auto [at, end] = vertices(graph); at != end; ++at) {
            Cell cell{static_cast<int>(listed->size())};
            if constexpr (std::same_as<G, MoveGraph>) cell = graph.cell(*at);
            const auto value = get(weights, *at);
            listed->emplace(cell, std::cmp_greater(+value, greatest_weight) ? greatest_weight + 1
                                                                            : static_cast<std::int64_t>(value));
        }
        return weight([listed](const Cell& cell) {
            if (!listed->contains(cell))
                detail::fail("the weights are those of another graph, which has no vertex ", cell);
            return listed->at(cell);
        });
    }

    /// Empty for `covered`.
    friend const std::function<std::int64_t(const Cell&)>& weights_of(const Objective& objective) {
        return objective.weight_of_;
    }

private:
    explicit Objective(std::function<std::int64_t(const Cell&)> weight_of) : weight_of_(std::move(weight_of)) {}

    std::function<std::int64_t(const Cell&)> weight_of_;
};

}  // namespace tabia
