// The table of an ending, built a move at a time from the mates, and the values that are read from it.
// A round reads only the sets of earlier rounds, so the threads do not affect it.
#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>
#include <tabia/engine/threads.hpp>
#include <tabia/kriegspiel/antichains.hpp>
#include <tabia/kriegspiel/position.hpp>

namespace tabia::detail::krieg {

inline constexpr int largest_side = 16;

/// Limits that make the search quicker. Its wins are then still wins, but its lengths only upper bounds.
struct Restriction {
    int widest = largest_side;                                        ///< How far apart two pieces may be.
    std::size_t most_sets = std::numeric_limits<std::size_t>::max();  ///< In each antichain: the largest stay.
};

struct BestTry {
    Try move;
    int moves;
};

class Analysis {
public:
    virtual ~Analysis() = default;

    /// Solves one more move. False if nothing new was won.
    virtual bool deepen() = 0;
    /// Every mate of up to so many moves is known.
    virtual int depth() const = 0;
    virtual std::optional<BestTry> best_try(const Kriegspiel& position) const = 0;
    /// Once nothing new is won: a position with the longest mate.
    virtual std::optional<Kriegspiel> longest() const = 0;
};

template <std::size_t Words>
class Antichains final : public Analysis {
    using Set = Bits<Words>;
    using Won = WonSet<Words>;
    using View = typename Squares<Words>::View;

public:
    Antichains(const Scene& scene, const Restriction& restriction, std::shared_ptr<Budget> budget)
        : budget_(std::move(budget)),
          most_sets_(restriction.most_sets),
          squares_(scene),
          placements_(squares_, restriction.widest, *budget_),
          known_(budget_.get()),
          newest_(placements_.size(), budget_.get()) {
        known_.reserve(placements_.size());
        View view;
        Pulse pulse(*budget_);
        for (std::size_t number = 0; number < placements_.size(); ++number, pulse()) {
            squares_.look(placements_[number], view);
            auto& maximal = known_.emplace_back(*budget_).maximal;
            for (std::uint16_t group = 0; group < static_cast<std::uint16_t>(view.group_count); ++group)
                maximal.push_back({view.groups[group] - squares_.neighbours(view.exits), 0, group});
        }
    }

    bool deepen() override {
        if (round_ == std::numeric_limits<std::uint16_t>::max()) throw Stopped{"the mate is too long to count"};
        constexpr std::size_t run = 128;
        const std::size_t tasks = (known_.size() + run - 1) / run;
        std::vector<std::vector<Growth>> growths(tasks);
        std::vector<std::unique_ptr<Worker>> workers(budget_->threads());
        for_each_task(*budget_, tasks, [&](std::uint64_t task, unsigned thread) {
            if (!workers[thread])
                workers[thread] = std::make_unique<Worker>(Worker{{squares_, placements_, known_, *budget_}});
            for (std::size_t number = task * run; number < std::min(known_.size(), (task + 1) * run); ++number)
                grow(number, *workers[thread], growths[task]);
            budget_->report(static_cast<double>(task) / static_cast<double>(tasks));
        });
        if (std::ranges::all_of(growths, [](const auto& some) { return some.empty(); })) return false;
        ++round_;
        for_each_task(*budget_, tasks, [&](std::uint64_t task, unsigned) {
            for (Growth& growth : std::exchange(growths[task], {})) {
                known_[growth.number].maximal.swap(growth.maximal);
                newest_[growth.number] = round_;
            }
        });
        return true;
    }

    int depth() const override { return round_ + 1; }

    std::optional<BestTry> best_try(const Kriegspiel& position) const override {
        const BestTry best = best_of(squares_.placement_of(scene_of(position)), squares_.set_of(believed_in(position)));
        return best.moves == never ? std::nullopt : std::optional(best);
    }

    /// The last round may have won beliefs that Black cannot be forced into. Otherwise the longest is one
    /// that he enters from a set of the round before.
    std::optional<Kriegspiel> longest() const override {
        BeliefFormer<Words> former(squares_, placements_, known_, *budget_);
        View view;
        std::optional<Kriegspiel> found;
        const auto consider = [&](std::size_t number, const Set& belief, int moves) {
            budget_->check();
            if (found || belief.empty() || best_of(placements_[number], belief).moves != moves) return;
            Points points;
            belief.for_each([&](unsigned square) { points.push_back(squares_.point(square)); });
            found.emplace(squares_.scene_with(placements_[number]), points);
        };
        for (std::size_t number = 0; number < known_.size() && !found; ++number) {
            if (!former.prepare(placements_[number], newest_, round_)) continue;
            squares_.look(placements_[number], view);
            Refusals refusals = known_[number].refusals;
            former.form(view.safe, refusals, [&](const Set& belief) { consider(number, belief, round_ + 1); });
        }
        for (std::size_t number = 0; number < known_.size() && !found; ++number) {
            squares_.look(placements_[number], view);
            for (const Won& won : known_[number].maximal)
                if (won.moves == round_) consider(number, squares_.neighbours(won.squares) & view.safe, round_);
        }
        return found;
    }

private:
    static constexpr int never = 1 << 20;

    /// The new antichains of a placement, which wait for the end of the round.
    struct Growth {
        std::size_t number;
        std::pmr::vector<Won> maximal;
    };

    struct Worker {
        BeliefFormer<Words> former;
        View view{};
        std::array<std::vector<Won>, most_groups> antichains{};
        std::vector<Won> outgrown{};
    };

    [[gnu::flatten]] void grow(std::size_t number, Worker& worker, std::vector<Growth>& growths) {
        if (!worker.former.prepare(placements_[number], newest_, round_)) return;
        Knowledge<Words>& known = known_[number];
        const View& view = worker.view;
        squares_.look(placements_[number], worker.view);
        const auto antichains = std::span(worker.antichains).first(view.group_count);
        for (auto& antichain : antichains) antichain.clear();
        for (const Won& won : known.maximal) antichains[won.group].push_back(won);
        worker.outgrown.clear();
        bool grew = false;
        worker.former.form(view.safe, known.refusals, [&](const Set& belief) {
            const Set can_avoid = squares_.neighbours(view.exits - belief);
            for (std::uint16_t group = 0; group < static_cast<std::uint16_t>(antichains.size()); ++group) {
                const Set forced = view.groups[group] - can_avoid;
                std::vector<Won>& antichain = antichains[group];
                const auto larger =
                    std::ranges::find_if(antichain, [&](const Won& won) { return (forced - won.squares).empty(); });
                if (larger == antichain.end())
                    grew |= add({forced, static_cast<std::uint16_t>(round_ + 1), group}, antichain, worker.outgrown);
                else if (larger != antichain.begin())
                    std::iter_swap(larger, antichain.begin());  // The next belief is likely to be much the same.
            }
        });
        if (!grew) return;
        keep(worker, known, growths.emplace_back(Growth{number, std::pmr::vector<Won>(budget_.get())}).maximal);
    }

    [[gnu::noinline]] bool add(const Won& won, std::vector<Won>& antichain, std::vector<Won>& outgrown) const {
        const auto retire = [&](const Won& other) {
            if (other.moves < won.moves) outgrown.push_back(other);
            return true;
        };
        std::erase_if(antichain,
                      [&](const Won& other) { return (other.squares - won.squares).empty() && retire(other); });
        if (antichain.size() < most_sets_) {
            antichain.push_back(won);
            return true;
        }
        Won& smallest = *std::ranges::min_element(antichain, {}, [](const Won& other) { return other.squares.size(); });
        if (smallest.squares.size() >= won.squares.size()) return false;
        retire(smallest);
        smallest = won;
        return true;
    }

    [[gnu::noinline]] static void keep(const Worker& worker, Knowledge<Words>& known, std::pmr::vector<Won>& maximal) {
        const auto antichains = std::span(worker.antichains).first(worker.view.group_count);
        std::size_t size = 0;
        for (const auto& antichain : antichains) size += antichain.size();
        maximal.reserve(size);
        for (const auto& antichain : antichains)
            for (const Won& won : antichain) maximal.push_back(won);
        // These are most of the table, so they grow by less than the usual doubling.
        const std::size_t needed = known.outgrown.size() + worker.outgrown.size();
        if (needed > known.outgrown.capacity()) known.outgrown.reserve(needed + needed / 4);
        for (const Won& won : worker.outgrown) known.outgrown.push_back(won);
    }

    /// White's further moves, when Black is to move from one of these squares.
    int moves_after(const Placement& white, const Set& squares) const {
        const auto image = placements_.find(white);
        if (!image) return never;
        const Set stored = placements_.to_stored(squares, image->symmetry);
        View view;
        squares_.look(placements_[image->number], view);
        if (!(stored & view.stalemates).empty()) return never;
        std::array<int, most_groups> least{};
        std::fill_n(least.begin(), view.group_count, never);
        for (const auto* sets : {&known_[image->number].maximal, &known_[image->number].outgrown})
            for (const Won& won : *sets)
                if (((stored & view.groups[won.group]) - won.squares).empty())
                    least[won.group] = std::min<int>(least[won.group], won.moves);
        return std::ranges::max(least);
    }

    BestTry best_of(const Placement& white, const Set& belief) const {
        BestTry best{{}, never};
        squares_.for_each_try(white, [&](std::size_t man, Square to) {
            const Set refusing = man == 0 ? belief & squares_.near(to) : Set{};
            if (refusing == belief) return;
            Placement next = white;
            next[man] = to;
            int moves = 1 + moves_after(next, belief - refusing);
            if (moves < best.moves && !refusing.empty()) moves = std::max(moves, best_of(white, refusing).moves);
            if (moves < best.moves) best = {{man, squares_.point(to)}, moves};
        });
        return best;
    }

    std::shared_ptr<Budget> budget_;  // First, since the tables give their memory back to it.
    std::size_t most_sets_;
    Squares<Words> squares_;
    Placements<Words> placements_;
    std::pmr::vector<Knowledge<Words>> known_;
    std::pmr::vector<std::uint16_t> newest_;  // The last round in which each placement gained a set.
    std::uint16_t round_ = 0;
};

inline void require_solvable_size(const Scene& scene) {
    if (std::max(scene.rows, scene.columns) > largest_side)
        fail<TooLarge>("the Kriegspiel solver takes boards up to ", largest_side, "x", largest_side, ", not ",
                       shape_of(scene));
}

inline std::shared_ptr<Analysis> analysis_of(const Scene& scene, const Restriction& restriction,
                                             const std::shared_ptr<Budget>& budget) {
    return with_words<1, 2, 4>(scene.rows * scene.columns,
                               [&]<std::size_t Words>(Bits<Words>) -> std::shared_ptr<Analysis> {
                                   return std::make_shared<Antichains<Words>>(scene, restriction, budget);
                               });
}

}  // namespace tabia::detail::krieg
