// Checking a set of pieces against its question, from the definitions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/rule/attacks.hpp>
#include <tabia/sets/verbs.hpp>

namespace tabia::detail {

inline bool is_allowed(const SetQuestion& question, const Cell& cell) {
    return !question.within || std::ranges::binary_search(*question.within, cell) ||
           std::ranges::binary_search(question.given, cell);
}

inline Verdict check_rules(const SetQuestion& question, Cells pieces) {
    const Position position{&question.arena, std::move(pieces), question.is_blocking};
    for (const auto& rule : question.rules)
        if (Verdict verdict = rule->check(position); !verdict) return verdict;
    return {};
}

/// Some of `changeable` whose pieces can be added or taken away with the rules still kept; or none.
inline Cells harmless_change(const SetQuestion& question, const Cells& pieces, const Cells& changeable) {
    const auto is_harmless = [&](const Cells& change) {
        Cells changed;
        std::ranges::set_symmetric_difference(pieces, change, std::back_inserter(changed));
        return static_cast<bool>(check_rules(question, std::move(changed)));
    };
    for (const Cell& cell : changeable)
        if (is_harmless({cell})) return {cell};
    for (unsigned subset = 1; std::ssize(changeable) <= most_verified_changes && subset >> changeable.size() == 0;
         ++subset) {
        Cells change;
        for (std::size_t member = 0; member < changeable.size(); ++member)
            if ((subset >> member & 1) != 0) change.push_back(changeable[member]);
        if (is_harmless(change)) return change;
    }
    return {};
}

inline Verdict check_extremes(const SetQuestion& question, const Cells& pieces) {
    if (const Cells spare = question.minimal ? harmless_change(question, pieces, pieces) : Cells{}; !spare.empty())
        return faulty("the set is not minimal: the rules still hold without ", question.arena.names_of(spare));
    if (!question.maximal) return {};
    Cells empty;
    if (volume(question.arena.shape()) > most_graph_cells)
        fail<TooLarge>("checking a maximal set takes a board of at most ", most_graph_cells, " cells");
    for_each_cell(question.arena.shape(), [&](const Cell& cell) {
        if (question.arena.is_free(cell) && is_allowed(question, cell) && !std::ranges::binary_search(pieces, cell))
            empty.push_back(cell);
    });
    if (const Cells room = harmless_change(question, pieces, empty); !room.empty())
        return faulty("the set is not maximal: the rules still hold with ", question.arena.names_of(room), " added");
    return {};
}

TABIA_ENTRY Verdict verify_set(const SetQuestion& question, const Cells& cells) {
    const Arena& arena = question.arena;
    for (const Cell& cell : cells)
        if (!arena.is_free(cell))
            return faulty("the piece on ", arena.name_of(cell), " is off the board, on a wall or in a hole");
    Cells pieces = cells;
    std::ranges::sort(pieces);
    const auto has_piece = [&](const Cell& cell) { return std::ranges::binary_search(pieces, cell); };
    if (const auto twice = std::ranges::adjacent_find(pieces); twice != pieces.end())
        return faulty("there are two pieces on ", arena.name_of(*twice));
    if (const auto size = question.wishes.size; size && std::ssize(cells) != size)
        return faulty("there are ", cells.size(), " pieces, not ", *size);
    for (const Cell& cell : question.given)
        if (!has_piece(cell)) return faulty("the given piece on ", arena.name_of(cell), " is missing");
    for (const Cell& cell : cells) {
        if (!is_allowed(question, cell))
            return faulty("the piece on ", arena.name_of(cell), " is outside the allowed cells");
        for (const Symmetry symmetry : question.symmetries)
            if (!has_piece(named_motion(arena.origin()->board, symmetry)(cell)))
                return faulty("the ", name(symmetry), " takes the piece on ", arena.name_of(cell), " to an empty cell");
    }
    if (Verdict verdict = check_rules(question, pieces); !verdict) return verdict;
    return check_extremes(question, pieces);
}

TABIA_ENTRY std::int64_t value_of_set(const SetQuestion& question, const Cells& cells) {
    const Position position{&question.arena, question.arena.free_cells(cells, "the piece"), question.is_blocking};
    if (!question.objective) return std::ssize(position.pieces);
    std::int64_t value = 0;
    if (const auto& weight_of = weights_of(*question.objective)) {
        for (const Cell& piece : position.pieces) value += weight_of(piece);
        return value;
    }
    std::vector<bool> is_covered = attacked_cells(position);
    for (const Cell& piece : position.pieces) is_covered[index_of(question.arena.shape(), piece)] = true;
    return std::ranges::count(is_covered, true);
}

}  // namespace tabia::detail
