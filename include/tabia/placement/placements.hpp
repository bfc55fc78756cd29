// Non-attacking pieces on any board, or the independent sets of any graph:
//
//     count(placements(square(8).with_walls({"d5"}), queen).of_size(9)).value()
//
// Unless narrowed, the problem is all placements of every size, the empty one too.
#pragma once

#include <tabia/sets/verbs.hpp>
#include <utility>

namespace tabia {

class Placements : public detail::RuledSets<Placements> {
public:
    static constexpr auto methods = detail::MethodList::placements;

    explicit Placements(const detail::Arena& arena) : RuledSets({arena, {bound(rule::attacks(exactly(0)), arena)}}) {}

    /// Only those with as many pieces as fit.
    [[nodiscard]] Placements largest() const { return with_size(std::nullopt, detail::Measure::most); }
};

template <Board B, Piece P>
Placements placements(const B& board, const P& piece) {
    return Placements({board, piece});
}

template <Graph G>
Placements placements(const G& graph) {
    return Placements(detail::Arena(move_graph(graph)));
}

}  // namespace tabia
