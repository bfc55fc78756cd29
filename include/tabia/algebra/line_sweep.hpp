// Rook theory by one sweep. Take the lines as vertices and the cells as edges. Non-attacking rooks or
// bishops are then a matching, and dominating ones are edges whose ends touch every edge. Placements
// fixed by a symmetry are the same things in the quotient graph, whose edges are orbits of cells.
//
// Lines are eliminated one at a time; the state says which of the others are used, and which must
// still be. Lines with the same remaining neighbours are interchangeable, so only their numbers matter.
// That makes the sweep polynomial on Ferrers boards and their quotients, and exponential only in how
// irregular a board is.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/engine/sweep.hpp>
#include <tabia/graph/lines.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Which sets of cells are counted.
struct LineQuestion {
    bool independent = true;
    bool dominating = false;
    std::vector<Vertex> given{};
    std::vector<bool> allowed{};  ///< Empty means every cell.
    std::vector<Permutation> fixing{};
    std::size_t most_terms = all_terms;
    bool by_size = true;                             ///< If not, the polynomial is the total alone.
    std::function<bool(double work)> is_too_dear{};  ///< If there is one, it is told the work that is still expected.
};

class LineSweep {
public:
    static constexpr std::size_t most_lines = 126;

    /// Each entry is an orbit of cells between two lines: its size, or 0 if it may not be chosen.
    using Edges = std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>>;

    LineSweep(const Edges& edges, const std::set<std::uint32_t>& used, const LineQuestion& question)
        : question_(&question) {
        std::map<std::uint32_t, std::uint32_t> number;
        for (const auto& [ends, sizes] : edges)
            for (const std::uint32_t line : {ends.first, ends.second}) number.emplace(line, number.size());
        kind_.assign(number.size(), std::vector<std::size_t>(number.size()));
        for (auto [ends, sizes] : edges) {
            std::ranges::sort(sizes);
            const auto kind = static_cast<std::size_t>(std::ranges::find(kinds_, sizes) - kinds_.begin());
            if (kind == kinds_.size()) kinds_.push_back(sizes);
            kind_[number[ends.first]][number[ends.second]] = kind_[number[ends.second]][number[ends.first]] = kind;
        }
        for (const auto& [line, index] : number) {
            left_.push_back(index);
            if (used.contains(line)) touched_ |= bit(index);
        }
    }

    std::optional<Polynomial> run(Budget& budget) {
        Sweep<4, CountsBySize> sweep({.most_terms = question_->by_size ? question_->most_terms : 1}, budget,
                                     State{touched_, 0}.key());
        while (!left_.empty()) {
            eliminate(take_next_line(), sweep);
            const auto steps = static_cast<double>(left_.size() * left_.size()) / 4;
            const auto work = static_cast<double>(sweep.states() * (80 + 2 * sweep.semiring().words())) * steps;
            if (question_->is_too_dear && question_->is_too_dear(work)) return std::nullopt;
        }
        Polynomial counts;
        sweep.for_each(
            [&](const Bits<4>& /*key*/, const std::uint64_t* value) { counts = sweep.semiring().read(value); });
        return without_top_zeros(counts);
    }

private:
    static Uint128 bit(std::uint32_t line) { return Uint128{1} << line; }

    /// While a line is being eliminated, it is in neither set only if it is to stay empty.
    struct State {
        Uint128 used;
        Uint128 needed;

        static State of(const Bits<4>& key) {
            return {Uint128{key.words[0]} << 64 | key.words[1], Uint128{key.words[2]} << 64 | key.words[3]};
        }
        Bits<4> key() const {
            const auto word = [](Uint128 set) { return static_cast<std::uint64_t>(set); };
            return {{word(used >> 64), word(used), word(needed >> 64), word(needed)}};
        }
    };

    /// Interchangeable lines, as the sets of their first 0, 1, 2, ... members.
    using Twins = std::vector<Uint128>;

    static Bits<4> canonical(State state, const std::vector<Twins>& classes) {
        const auto size = [](Uint128 set) {
            return bit_count(static_cast<std::uint64_t>(set)) + bit_count(static_cast<std::uint64_t>(set >> 64));
        };
        for (const Twins& twins : classes) {
            const int used = size(state.used & twins.back());
            const int needed = size(state.needed & twins.back());
            state = {(state.used & ~twins.back()) | twins[used],
                     (state.needed & ~twins.back()) | (twins[used + needed] ^ twins[used])};
        }
        return state.key();
    }

    /// The one that brings the fewest new lines into the state, and of those the one with the fewest cells.
    std::uint32_t take_next_line() {
        const auto neighbours = [&](std::uint32_t line) {
            std::pair counts(0, 0);
            for (const std::uint32_t other : left_)
                if (kind_[line][other] != 0)
                    counts = {counts.first + ((touched_ & bit(other)) == 0 ? 1 : 0), counts.second + 1};
            return counts;
        };
        const std::uint32_t line = std::ranges::min(left_, {}, neighbours);
        std::erase(left_, line);
        for (const std::uint32_t other : left_) touched_ |= kind_[line][other] != 0 ? bit(other) : 0;
        return line;
    }

    /// For each line that is left, the first one that could change places with it.
    std::vector<std::uint32_t> first_twins() const {
        std::vector<std::uint32_t> first(kind_.size());
        for (const std::uint32_t line : left_)
            first[line] = *std::ranges::find_if(left_, [&](std::uint32_t twin) {
                return kind_[twin][twin] == kind_[line][line] && std::ranges::all_of(left_, [&](std::uint32_t other) {
                           return other == line || other == twin || kind_[line][other] == kind_[twin][other];
                       });
            });
        return first;
    }

    void eliminate(std::uint32_t line, Sweep<4, CountsBySize>& sweep) {
        const Uint128 own = bit(line);
        const bool dominating = question_->dominating;
        if (dominating)  // Decide now whether the line will hold a piece.
            sweep.advance(2, 0, [&](const Bits<4>& key, const std::uint64_t*, auto emit) {
                const State state = State::of(key);
                emit(key);
                if (((state.used | state.needed) & own) == 0) emit(State{state.used, state.needed | own}.key());
            });

        const std::vector<std::uint32_t> first = first_twins();
        std::vector<Twins> classes;
        std::vector<std::uint32_t> others = left_;
        others.push_back(line);
        for (const std::uint32_t other : others) {
            const std::vector<std::uint32_t>& sizes = kinds_[std::exchange(kind_[line][other], 0)];
            for (std::size_t orbit = 0; orbit < sizes.size(); ++orbit) {
                classes = orbit + 1 == sizes.size() ? twin_classes(line, first) : std::vector<Twins>{};
                decide(own, bit(other), sizes[orbit], classes, sweep);
            }
        }
        classes = twin_classes(line, first);
        sweep.advance(1, 0, [&](const Bits<4>& key, const std::uint64_t*, auto emit) {
            if (const State state = State::of(key); (state.needed & own) == 0)
                emit(canonical({state.used & ~own, state.needed}, classes));
        });
    }

    std::vector<Twins> twin_classes(std::uint32_t line, const std::vector<std::uint32_t>& first) const {
        std::map<std::pair<std::uint32_t, std::size_t>, Twins> by_role;
        for (const std::uint32_t other : left_) {
            Twins& twins = by_role.try_emplace({first[other], kind_[line][other]}, 1, 0).first->second;
            twins.push_back(twins.back() | bit(other));
        }
        std::vector<Twins> classes;
        for (auto& [role, twins] : by_role)
            if (twins.size() > 2) classes.push_back(std::move(twins));
        return classes;
    }

    /// Chooses or passes over one orbit of cells between the line in hand and another.
    void decide(Uint128 own, Uint128 other, std::uint32_t size, const std::vector<Twins>& classes,
                Sweep<4, CountsBySize>& sweep) const {
        const std::uint32_t degree = question_->by_size ? size : 0;
        sweep.advance(2, degree, [&](const Bits<4>& key, const std::uint64_t*, auto emit) {
            const auto [used, needed] = State::of(key);
            if (question_->dominating && ((used | needed) & own) == 0) {
                if (other != own) emit(canonical({used, needed | (other & ~used)}, classes));
                return;
            }
            emit(canonical({used, needed}, classes));
            const Uint128 both = own | other;
            if (size != 0 && (!question_->independent || (used & both) == 0))
                emit(canonical({used | both, needed & ~both}, classes), {degree});
        });
    }

    const LineQuestion* question_;
    std::vector<std::vector<std::uint32_t>> kinds_{{}};  ///< The different bundles of edges; the first is none.
    std::vector<std::vector<std::size_t>> kind_;         ///< Between each two lines.
    std::vector<std::uint32_t> left_;
    Uint128 touched_ = 0;
};

/// The answer by size, or nothing if a component has too many lines for the sweep or is too dear.
inline std::optional<Polynomial> count_on_lines(const TwoLines& structure, const LineQuestion& question,
                                                Budget& budget) {
    // A symmetry carries lines to lines. Which goes to which shows on any two cells of a line;
    // a line of one cell goes to whichever line of its image is left over.
    constexpr double bytes_per_cell = 256;  // Mostly for the maps of edges below.
    const Charge for_cells(budget, bytes_per_cell * static_cast<double>(structure.through.size()));
    std::vector<std::vector<Vertex>> cells_on(structure.lines);
    for (Vertex vertex = 0; vertex < structure.through.size(); ++vertex)
        for (const std::uint32_t line : structure.through[vertex]) cells_on[line].push_back(vertex);
    Pulse pulse(budget, 1 << 12);
    DisjointSets line_orbits(structure.lines);
    for (const Permutation& motion : question.fixing)
        for (std::uint32_t line = 0; line < structure.lines; ++line) {
            pulse(std::ssize(cells_on[line]));
            const auto is_image = [&](std::uint32_t image) {
                return cells_on[image].size() == cells_on[line].size() &&
                       std::ranges::all_of(cells_on[line], [&](Vertex cell) {
                           return std::ranges::count(structure.through[motion[cell]], image) > 0;
                       });
            };
            const auto& candidates = structure.through[motion[cells_on[line][0]]];
            if (std::ranges::none_of(candidates, is_image)) return std::nullopt;
            line_orbits.unite(line, *std::ranges::find_if(candidates, is_image));
        }

    LineSweep::Edges edges;
    std::set<std::uint32_t> used;
    std::size_t given = 0;
    const std::set<Vertex> given_cells(question.given.begin(), question.given.end());
    for (const std::vector<Vertex>& orbit : point_orbits(structure.through.size(), question.fixing)) {
        pulse();
        std::set<std::uint32_t> lines;
        for (const Vertex cell : orbit) lines.insert(structure.through[cell].begin(), structure.through[cell].end());
        const bool fits = !question.independent || lines.size() == 2 * orbit.size();
        const auto is_given = [&](Vertex cell) { return given_cells.contains(cell); };
        const bool allowed = std::ranges::all_of(
            orbit, [&](Vertex cell) { return question.allowed.empty() || question.allowed[cell] || is_given(cell); });
        const auto [one, other] = std::minmax(
            {line_orbits.root(structure.through[orbit[0]][0]), line_orbits.root(structure.through[orbit[0]][1])});
        if (std::ranges::any_of(orbit, is_given)) {
            if (!fits || !allowed || (question.independent && (used.contains(one) || used.contains(other))))
                return Polynomial{};
            used.insert({one, other});
            given += orbit.size();
        } else {
            edges[{one, other}].push_back(fits && allowed ? static_cast<std::uint32_t>(orbit.size()) : 0);
        }
    }

    DisjointSets connected(structure.lines);
    for (const auto& [ends, sizes] : edges) connected.unite(ends.first, ends.second);
    std::map<std::uint32_t, LineSweep::Edges> components;
    std::map<std::uint32_t, std::set<std::uint32_t>> lines_of;
    for (const auto& [ends, sizes] : edges) {
        components[connected.root(ends.first)][ends] = sizes;
        std::set<std::uint32_t>& lines = lines_of[connected.root(ends.first)];
        lines.insert({ends.first, ends.second});
        if (lines.size() > LineSweep::most_lines) return std::nullopt;
    }
    Polynomial counts = monomial(question.by_size ? given : 0);
    for (const auto& [root, component] : components) {
        const auto part = LineSweep(component, used, question).run(budget);
        if (!part) return std::nullopt;
        counts = product(counts, *part, question.most_terms, budget);
    }
    return counts;
}

}  // namespace tabia::detail
