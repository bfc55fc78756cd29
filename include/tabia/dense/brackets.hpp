// The phases of a count of paths or cycles whose frontier is planar. The edges that the frontier cuts stand in a line,
// and the pieces of route behind it cannot cross. So a state is a word with a letter for each edge: unused, an opening
// or a closing bracket, or the loose end of a piece that starts at an end of the path.
//
// A step may change a bracket far away, so no edge is left wholly alone. But which edges are used is left alone, and
// that is the column. Its letters stay in the key, pushed together, and their number is its sort.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <optional>
#include <tabia/dense/cuts.hpp>
#include <tabia/dense/phase.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// A graph in the order of its sweep, with a guess at how it is drawn.
struct PlanarRoutes {
    static constexpr std::size_t most_onward = 8;

    struct Edge {
        std::uint32_t to = 0;    ///< A later vertex.
        std::int64_t place = 0;  ///< Along the frontier.
        bool is_required = false;
    };
    struct Junction {
        std::array<bool, 3> may_have{};  ///< So many edges of the route.
        std::vector<Edge> onward{};
    };

    std::vector<Junction> junctions;
    bool is_closed = false;
};

struct BracketPhase {
    enum Letter : unsigned { unused, opening, closing, loose };

    /// The edges that come into a vertex give way to those that go on from it.
    struct Step {
        unsigned first = 0;
        unsigned incoming = 0;
        unsigned onward = 0;
        unsigned required = 0;  ///< A bit for each of the latter.
        std::array<bool, 3> may_have{};

        friend auto operator<=>(const Step&, const Step&) = default;
    };
    struct Stretch {
        unsigned first = 0;
        unsigned size = 0;

        friend auto operator<=>(const Stretch&, const Stretch&) = default;
    };

    static constexpr unsigned most_edges = 60;
    /// The only state of a route that is complete.
    static constexpr DenseKey complete = DenseKey{1} << 127;

    DenseKey enter(DenseKey core, Column used) const {
        DenseKey letters = core >> 2 * old_column.first;
        core &= ~(mask(old_column.size) << 2 * old_column.first);
        for (; used != 0; used &= used - 1, letters >>= 2)
            core |= (letters & 3) << 2 * (old_column.first + std::countr_zero(used));
        return core;
    }

    DenseExit leave(DenseKey key) const {
        DenseExit exit{key & ~(mask(next_column.size) << 2 * next_column.first), 0, 0};
        for (unsigned edge = 0; edge < next_column.size; ++edge)
            if (const Letter letter = at(key, next_column.first + edge); letter != unused) {
                exit.column |= Column{1} << edge;
                exit.core |= word(letter, next_column.first + exit.sort++);
            }
        return exit;
    }

    void advance(std::size_t number, DenseKey key, std::vector<DenseMove>& moves) const {
        const Step& step = steps[number];
        const auto offer = [&](DenseKey next, unsigned chosen, std::uint32_t edges) {
            if ((step.required & ~chosen) == 0 && (next == complete || !ends_sweep || number + 1 < steps.size()))
                moves.push_back({next, edges});
        };
        if (key == complete) return step.may_have[0] ? offer(key, 0, 0) : void();

        std::array<Letter, 2> ends{};
        unsigned arriving = 0;
        for (unsigned edge = step.first; edge < step.first + step.incoming; ++edge)
            if (at(key, edge) != unused) {
                if (arriving == 2) return;
                ends[arriving++] = at(key, edge);
            }
        const DenseKey rest = (key & mask(step.first)) | key >> 2 * (step.first + step.incoming)
                                                                    << 2 * (step.first + step.onward);
        if (arriving == 2) {
            if (const auto next = step.may_have[2] ? joined(rest, ends[0], ends[1], step.first) : std::nullopt)
                offer(*next, 0, 0);
            return;
        }
        const bool may_end = step.may_have[1] && loose_ends(key) < 2;
        if (arriving == 0 && step.may_have[0]) offer(rest, 0, 0);
        if (arriving == 1 && step.may_have[1] && ends[0] == loose && rest == 0) offer(complete, 0, 0);
        if (arriving == 1 && may_end && ends[0] != loose) offer(with_mate(rest, ends[0], step.first, loose), 0, 0);
        for (unsigned one = 0; one < step.onward; ++one) {
            if (arriving == 0 ? may_end : step.may_have[2])
                offer(rest | word(arriving == 0 ? loose : ends[0], step.first + one), 1U << one, 1);
            for (unsigned other = one + 1; arriving == 0 && step.may_have[2] && other < step.onward; ++other)
                offer(rest | word(opening, step.first + one) | word(closing, step.first + other),
                      1U << one | 1U << other, 2);
        }
    }

    friend auto operator<=>(const BracketPhase&, const BracketPhase&) = default;

    std::vector<Step> steps{};
    Stretch old_column{};
    Stretch own_column{};  ///< No step reads it, but phases with different columns must not share their states.
    Stretch next_column{};
    bool is_closed = false;
    bool ends_sweep = false;

private:
    static DenseKey mask(unsigned letters) { return (DenseKey{1} << 2 * letters) - 1; }
    static DenseKey word(Letter letter, unsigned edge) { return DenseKey{letter} << 2 * edge; }
    static Letter at(DenseKey key, unsigned edge) { return static_cast<Letter>(key >> 2 * edge & 3); }

    static int loose_ends(DenseKey key) {
        const auto in = [](std::uint64_t half) { return std::popcount(half & half >> 1 & 0x5555555555555555); };
        return in(static_cast<std::uint64_t>(key)) + in(static_cast<std::uint64_t>(key >> 64));
    }

    /// A bracket has been taken out just before this edge. Its mate becomes another letter.
    static DenseKey with_mate(DenseKey key, Letter bracket, unsigned edge, Letter changed) {
        const int way = bracket == opening ? 1 : -1;
        edge -= bracket == opening ? 1 : 0;
        for (int depth = 1; depth > 0;) {
            const Letter letter = at(key, edge += way);
            depth += letter == bracket ? 1 : letter == opening || letter == closing ? -1 : 0;
        }
        return key ^ word(at(key, edge), edge) ^ word(changed, edge);
    }

    /// Two ends meet, of which `one` came first in the word.
    std::optional<DenseKey> joined(DenseKey rest, Letter one, Letter other, unsigned edge) const {
        const bool closes = one == opening && other == closing;
        if (closes || (one == loose && other == loose))
            return rest == 0 && closes == is_closed ? std::optional(complete) : std::nullopt;
        if (one == loose || other == loose) return with_mate(rest, one == loose ? other : one, edge, loose);
        return one == other ? with_mate(rest, one, edge, one) : rest;
    }
};

/// Empty unless the edges that come into each vertex are side by side on the frontier. If they are, the graph can be
/// drawn as the word has it, whatever the places were.
inline DenseCourse course_of(PlanarRoutes routes, const Budget& budget) {
    std::vector<FieldUse> edges;
    std::vector<std::int64_t> places;
    std::vector<Fields> frontiers{{}};  // Before each step.
    std::vector<BracketPhase::Step> steps;
    for (auto& [may_have, onward] : routes.junctions) {
        budget.check();
        budget.require_memory(512.0 * static_cast<double>(steps.size()));
        const auto vertex = static_cast<std::uint32_t>(steps.size());
        Fields frontier = frontiers.back();
        const auto comes_in = [&](std::uint32_t edge) { return edges[edge].steps[1] == vertex; };
        std::ranges::sort(onward, {}, &PlanarRoutes::Edge::place);
        auto first = std::ranges::find_if(frontier, comes_in);
        if (first == frontier.end() && !onward.empty())
            first = std::ranges::find_if(
                frontier, [&, place = onward[0].place](std::uint32_t edge) { return places[edge] > place; });
        const auto last = std::find_if_not(first, frontier.end(), comes_in);
        if (std::any_of(last, frontier.end(), comes_in) || onward.size() > PlanarRoutes::most_onward) return {};
        BracketPhase::Step& step = steps.emplace_back(
            BracketPhase::Step{static_cast<unsigned>(first - frontier.begin()), static_cast<unsigned>(last - first),
                               static_cast<unsigned>(onward.size()), 0, may_have});
        frontier.erase(first, last);
        for (unsigned edge = 0; edge < onward.size(); ++edge) {
            step.required |= onward[edge].is_required ? 1U << edge : 0;
            frontier.insert(frontier.begin() + step.first + edge, static_cast<std::uint32_t>(edges.size()));
            edges.push_back({2, {vertex, onward[edge].to}});
            places.push_back(onward[edge].place);
        }
        if (frontier.size() > BracketPhase::most_edges) return {};
        frontiers.push_back(std::move(frontier));
    }

    const auto place_in = [&](std::size_t step, std::uint32_t edge) {
        return static_cast<unsigned>(std::ranges::find(frontiers[step], edge) - frontiers[step].begin());
    };
    // A column is the longest stretch of its edges that are side by side when the phase begins and when it ends.
    const auto stretch_of = [&](const PhaseCut& cut) {
        BracketPhase::Stretch best;
        const Fields& before = frontiers[cut.begin];
        for (unsigned edge = 0, size = 0; edge < before.size(); ++edge) {
            const bool goes_on = size > 0 && place_in(cut.end, before[edge]) == place_in(cut.end, before[edge - 1]) + 1;
            size = !std::ranges::binary_search(cut.column, before[edge]) ? 0 : goes_on ? size + 1 : 1;
            if (size > best.size) best = {edge + 1 - size, size};
        }
        return best;
    };
    const std::vector<PhaseCut> cuts = PhaseCutter(edges, steps.size()).cuts(budget);
    DenseCourse course;
    std::map<BracketPhase, std::uint32_t> numbers;
    BracketPhase::Stretch old_column;
    for (std::size_t number = 0; number < cuts.size(); ++number) {
        const PhaseCut& cut = cuts[number];
        const bool is_last = number + 1 == cuts.size();
        BracketPhase phase{{steps.begin() + static_cast<std::ptrdiff_t>(cut.begin),
                            steps.begin() + static_cast<std::ptrdiff_t>(cut.end)},
                           old_column,
                           stretch_of(cut),
                           is_last ? BracketPhase::Stretch{} : stretch_of(cuts[number + 1]),
                           routes.is_closed,
                           is_last};
        old_column = phase.own_column;
        if (old_column.size > 0) old_column.first = place_in(cut.end, frontiers[cut.begin][old_column.first]);
        const auto [entry, is_new] = numbers.try_emplace(phase, numbers.size());
        course.sequence.push_back(entry->second);
        if (is_new) course.phases.push_back(dense_phase(std::move(phase)));
    }
    return course;
}

}  // namespace tabia::detail
