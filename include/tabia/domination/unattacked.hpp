// k pieces that leave the most empty cells unattacked (Zhao, section 1.4.3). The pieces may attack each
// other.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <tabia/domination/dominating_sets.hpp>
#include <vector>

namespace tabia {

/// Its solutions are the placements that reach the maximum.
class MostUnattacked : public detail::PieceSets<MostUnattacked> {
public:
    explicit MostUnattacked(detail::Arena arena) : PieceSets({.arena = std::move(arena), .wishes = {.size = 1}}) {}
};

template <Board B, Piece P>
MostUnattacked most_unattacked(const B& board, const P& piece, int pieces) {
    return MostUnattacked({board, piece}).of_size(pieces);
}

template <Graph G>
MostUnattacked most_unattacked(const G& graph, int pieces) {
    return MostUnattacked(detail::Arena(move_graph(graph))).of_size(pieces);
}

/// The empty cells that these pieces leave unattacked.
TABIA_ENTRY Cells unattacked_cells(const MostUnattacked& problem, const Cells& pieces);

/// The value is the number of unattacked cells, and the witness the pieces.
TABIA_ENTRY Optimum<Cells> maximize(const MostUnattacked& problem, const Control& control = {});

TABIA_ENTRY Result<Cells> find(const MostUnattacked& problem, const Control& control = {});

TABIA_ENTRY Result<Count> count(const MostUnattacked& problem, const Control& control = {});

TABIA_ENTRY Result<OrbitCount> count_orbits(const MostUnattacked& problem, const Control& control = {});

namespace detail {
TABIA_ENTRY Result<Count> listed(const MostUnattacked& problem, const std::function<void(const Cells&)>& visit,
                                 const Control& control);
}

template <std::invocable<const Cells&> Visitor>
Result<Count> for_each(const MostUnattacked& problem, Visitor visit, const Control& control = {}) {
    return detail::listed(problem, [&](const Cells& solution) { detail::show(visit, solution); }, control);
}

namespace detail {
TABIA_ENTRY Result<OrbitCount> listed_orbits(const MostUnattacked& problem, const OrbitVisitor<Cells>& visit,
                                             const Control& control);
}

template <std::invocable<const Cells&, std::size_t> Visitor>
Result<OrbitCount> for_each_orbit(const MostUnattacked& problem, Visitor visit, const Control& control = {}) {
    return detail::listed_orbits(
        problem, [&](const Cells& solution, std::size_t size) { detail::show(visit, solution, size); }, control);
}

TABIA_ENTRY Result<std::vector<Cells>> sample(const MostUnattacked& problem, std::size_t size,
                                              const Control& control = {});

TABIA_ENTRY Result<Frequencies> frequencies(const MostUnattacked& problem, const Control& control = {});

/// Checks that the pieces are placed as asked. `unattacked_cells` says how many they spare.
inline Verdict verify(const MostUnattacked& problem, const Cells& cells) {
    return detail::verify_set(question_of(problem), cells);
}

}  // namespace tabia
