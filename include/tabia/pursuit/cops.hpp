// The cop number, by retrograde analysis on each component, since the components' numbers add up.
//
// For each multiset of k cops, a row of bits holds the robbers that they catch. The cops' joint move has
// about degree^k forms, so it is taken back one cop at a time: a stage has
// a row for each multiset of cops that have moved and each of cops that have not.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <tabia/engine/threads.hpp>
#include <tabia/pursuit/combinations.hpp>
#include <tabia/pursuit/cops_game.hpp>
#include <tabia/pursuit/field.hpp>
#include <vector>

namespace tabia {
namespace detail::chase {

using Cops = std::vector<Vertex>;

class CopTable {
    using Rows = std::pmr::vector<std::uint64_t>;

public:
    /// `options` has each vertex itself and then its targets.
    CopTable(const std::vector<std::vector<Vertex>>& options, std::size_t cops, Budget& budget)
        : options_(options),
          cops_(cops),
          size_(options.size()),
          words_((size_ + 63) / 64),
          choose_(size_ + cops),
          budget_(budget),
          rounds_(&budget) {
        if (cops > largest_combination) throw Stopped{text("a component takes at most ", largest_combination, " cops")};
        const auto rough = [&](std::size_t some) { return rough_binomial(size_ + some - 1, some); };
        budget.require_memory(2.0 * static_cast<double>(size_) * rough(cops) +
                              16.0 * static_cast<double>(words_) * rough(cops / 2) * rough(cops - cops / 2));
        resize_polled(rounds_, multisets(cops) * size_, never, budget);
    }

    /// The start from which the cops are quickest, if any wins.
    std::optional<Cops> solve() {
        Rows caught(&budget_);
        resize_polled(caught, multisets(cops_) * words_, 0, budget_);
        for (std::uint16_t round = 0;; ++round) {
            if (round == never) throw Stopped{text("the game lasts more than ", round, " rounds")};
            std::atomic<bool> grew{false};
            std::pmr::vector<char> wins(multisets(cops_), &budget_);
            for_each_multiset(cops_, [&](std::uint64_t rank, const Cops& cops) {
                const auto row = std::span(caught).subspan(rank * words_, words_);
                for (const Vertex cop : cops) row[cop / 64] |= std::uint64_t{1} << cop % 64;
                const std::size_t count = record(row, &rounds_[rank * size_], round, grew);
                wins[rank] = static_cast<char>(count == size_);
                keep_cornered(row, &rounds_[rank * size_]);
            });
            if (const auto winner = std::ranges::find(wins, 1); winner != wins.end())
                return multiset(cops_, winner - wins.begin());
            if (!grew) return std::nullopt;
            for (std::size_t moved = cops_; moved-- > 0;) caught = take_back(caught, moved);
        }
    }

    /// With the cops to move.
    int rounds(const Cops& cops, Vertex robber) const { return rounds_[rank_of(cops) * size_ + robber]; }

    /// A move after which every reply of the robber is caught sooner.
    Cops best_move(const Cops& cops, Vertex robber) const {
        const int limit = rounds(cops, robber);
        std::vector<std::size_t> choice(cops_);
        Pulse pulse(budget_);
        for (Cops next = cops;; pulse()) {
            const std::uint16_t* const row = &rounds_[rank_of(next) * size_];
            if (std::ranges::all_of(options_[robber], [&](Vertex to) { return row[to] < limit; })) return next;
            for (std::size_t cop = 0; cop < cops_; ++cop) {
                choice[cop] = (choice[cop] + 1) % options_[cops[cop]].size();
                next[cop] = options_[cops[cop]][choice[cop]];
                if (choice[cop] != 0) break;
            }
        }
    }

private:
    static constexpr std::uint16_t never = 0xffff;

    std::uint64_t multisets(std::size_t cops) const { return choose_(size_ + cops - 1, cops); }

    /// Adding i to the i-th least member makes a multiset a set.
    std::uint64_t rank_of(std::span<const Vertex> cops) const {
        std::uint64_t rank = 0;
        for (std::size_t cop = 0; cop < cops.size(); ++cop) {
            std::size_t place = 0;
            for (std::size_t other = 0; other < cops.size(); ++other)
                place += cops[other] < cops[cop] || (cops[other] == cops[cop] && other < cop) ? 1 : 0;
            rank += choose_(cops[cop] + place, place + 1);
        }
        return rank;
    }
    static void read(Combination& set, std::uint64_t rank, Cops& cops) {
        set.seek(rank);
        for (Vertex place = 0; place < set.size(); ++place) cops[place] = set[place] - place;
    }
    Cops multiset(std::size_t size, std::uint64_t rank) const {
        Combination set(choose_, size);
        Cops cops(size);
        read(set, rank, cops);
        return cops;
    }

    template <class Visit>
    void for_each_multiset(std::size_t size, Visit visit) const {
        constexpr std::uint64_t run = 1024;
        for_each_task(budget_, (multisets(size) + run - 1) / run, [&](std::uint64_t task, unsigned) {
            Combination set(choose_, size);
            Cops cops(size);
            Pulse pulse(budget_, 16);
            for (std::uint64_t rank = task * run; rank < std::min(multisets(size), (task + 1) * run); ++rank) {
                pulse();
                read(set, rank, cops);
                visit(rank, cops);
            }
        });
    }

    std::size_t record(std::span<const std::uint64_t> row, std::uint16_t* rounds, std::uint16_t round,
                       std::atomic<bool>& grew) const {
        std::size_t count = 0;
        for (Vertex robber = 0; robber < size_; ++robber) {
            if (rounds[robber] == never && (row[robber / 64] >> robber % 64 & 1) != 0) {
                rounds[robber] = round;
                if (!grew) grew = true;
            }
            count += rounds[robber] != never ? 1 : 0;
        }
        return count;
    }

    /// Makes the row that of the robbers who, with the move, are caught whatever they do.
    void keep_cornered(std::span<std::uint64_t> row, const std::uint16_t* rounds) const {
        std::ranges::fill(row, 0);
        for (Vertex robber = 0; robber < size_; ++robber)
            if (rounds[robber] == 0 ||
                std::ranges::all_of(options_[robber], [&](Vertex to) { return rounds[to] != never; }))
                row[robber / 64] |= std::uint64_t{1} << robber % 64;
    }

    /// The stage with `moved` cops moved, from that with one more. The greatest of the waiting cops
    /// moves next, so the rows of the others lie together in both stages.
    Rows take_back(const Rows& later, std::size_t moved) const {
        const std::size_t waiting = cops_ - moved;
        const std::uint64_t width = multisets(waiting) * words_;
        const std::uint64_t later_width = multisets(waiting - 1) * words_;
        Rows stage(&budget_);
        resize_polled(stage, multisets(moved) * width, 0, budget_);
        for_each_task(budget_, (size_ + 15) / 16, [&](std::uint64_t task, unsigned) {
            Combination set(choose_, moved);
            Cops cops(moved + 1);
            Pulse pulse(budget_, 1 << 16);
            for (std::uint64_t rank = 0; rank < multisets(moved); ++rank) {
                read(set, rank, cops);
                for (std::size_t cop = 16 * task; cop < std::min(size_, 16 * task + 16); ++cop) {
                    std::uint64_t* const rows = &stage[rank * width + choose_(cop + waiting - 1, waiting) * words_];
                    const std::uint64_t length = choose_(cop + waiting - 1, waiting - 1) * words_;
                    for (const Vertex to : options_[cop]) {
                        cops.back() = to;
                        const std::uint64_t* const source = &later[rank_of(cops) * later_width];
                        for (std::uint64_t word = 0; word < length; ++word) rows[word] |= source[word];
                        pulse(static_cast<std::int64_t>(length));
                    }
                }
            }
        });
        return stage;
    }

    const std::vector<std::vector<Vertex>>& options_;
    std::size_t cops_;
    std::size_t size_;
    std::size_t words_;
    Binomials choose_;
    Budget& budget_;
    std::pmr::vector<std::uint16_t> rounds_;
};

/// The cops of one component: where they start, and their move in each position that can arise.
struct Patrol {
    Cops start;
    int rounds = 0;
    std::map<std::pair<Cops, Vertex>, Cops> moves{};
};

inline Patrol patrol_of(const CopTable& table, const Cops& start, const std::vector<std::vector<Vertex>>& options,
                        const Budget& budget) {
    Patrol patrol{start};
    std::vector<std::pair<Cops, Vertex>> open;
    for (Vertex robber = 0; robber < options.size(); ++robber) {
        patrol.rounds = std::max(patrol.rounds, table.rounds(start, robber));
        open.emplace_back(start, robber);
    }
    while (!open.empty()) {
        const auto [cops, robber] = std::move(open.back());
        open.pop_back();
        if (table.rounds(cops, robber) <= 1 || patrol.moves.contains({cops, robber})) continue;
        const Cops& next = patrol.moves[{cops, robber}] = table.best_move(cops, robber);
        for (const Vertex to : options[robber]) open.emplace_back(next, to);
        budget.require_memory(400.0 * static_cast<double>(patrol.moves.size()));
        budget.check();
    }
    return patrol;
}

/// Raises `needed` by one for each number of cops that is tried after the first.
inline Patrol smallest_patrol(const MoveGraph& graph, const std::vector<Vertex>& part, std::int64_t& needed,
                              Budget& budget) {
    std::vector<std::vector<Vertex>> options;
    for (const Vertex vertex : part) {
        options.push_back({static_cast<Vertex>(options.size())});
        for (const Vertex to : graph.targets(vertex))
            options.back().push_back(static_cast<Vertex>(std::ranges::lower_bound(part, to) - part.begin()));
    }
    for (std::size_t cops = 1;; ++cops, ++needed) {
        CopTable table(options, cops, budget);
        if (const auto start = table.solve()) return patrol_of(table, *start, options, budget);
    }
}

}  // namespace detail::chase

TABIA_ENTRY Optimum<CopStrategy> minimize(const CopsAndRobbers& game, const Control& control) {
    namespace chase = detail::chase;
    detail::Budget budget(control);
    Bounds<CopStrategy> bounds;
    const auto solve = [&] {
        const MoveGraph& graph = arena_of(game).graph(budget);
        if (graph.size() > CopsAndRobbers::most_vertices)
            detail::fail<TooLarge>("cops and robbers takes at most ", CopsAndRobbers::most_vertices, " vertices, not ",
                                   graph.size());
        const auto parts = chase::components(graph.size(), [&](const auto& join) {
            for (Vertex from = 0; from < graph.size(); ++from)
                for (const Vertex to : graph.targets(from)) join(from, to);
        });
        bounds.lower = std::ssize(parts);
        CopStrategy strategy;
        std::vector<chase::Patrol> patrols;
        for (const auto& part : parts) {
            patrols.push_back(chase::smallest_patrol(graph, part, *bounds.lower, budget));
            strategy.rounds = std::max(strategy.rounds, patrols.back().rounds);
            for (const Vertex cop : patrols.back().start) strategy.start.push_back(graph.cell(part[cop]));
        }
        // The cops of the other components stay where they are.
        for (std::size_t part = 0, first = 0; part < parts.size(); first += patrols[part++].start.size()) {
            const auto all_cops = [&](const chase::Cops& cops) {
                Cells cells = strategy.start;
                for (std::size_t cop = 0; cop < cops.size(); ++cop)
                    cells[first + cop] = graph.cell(parts[part][cops[cop]]);
                return cells;
            };
            budget.require_memory(static_cast<double>((strategy.moves.size() + patrols[part].moves.size()) *
                                                      (2 * strategy.start.size() + 4) * sizeof(Cell)));
            for (const auto& [position, next] : patrols[part].moves)
                strategy.moves[{all_cops(position.first), graph.cell(parts[part][position.second])}] = all_cops(next);
        }
        return Optimum<CopStrategy>::solved(*bounds.lower, std::move(strategy), "retrograde");
    };
    return detail::unless_stopped(solve, [&](std::string reason) {
        return Optimum<CopStrategy>::stopped(std::move(reason), "retrograde", bounds);
    });
}

}  // namespace tabia
