// Retrograde analysis of beliefs.
//
// A subset of a winning belief wins, so only the maximal ones matter. For each placement and each
// announcement we keep the antichain of sets that are won with Black to move. A belief with White to move
// is won by a try if it is the union of one such set for each announcement, and of a set of refusing
// squares that is itself already won. Those beliefs are far more numerous, so they are not kept: each
// gives at once the squares from which Black must enter it. Only unions with a new member are formed.
#pragma once

#include <algorithm>
#include <array>
#include <memory_resource>
#include <span>
#include <tabia/kriegspiel/placements.hpp>
#include <vector>

namespace tabia::detail::krieg {

/// A set of squares that is won with Black to move.
template <std::size_t Words>
struct WonSet {
    Bits<Words> squares;
    std::uint16_t moves;  ///< White's moves still needed.
    std::uint16_t group;  ///< Of the placement's view.
};

/// For each step of the king, the subsets of the squares that refuse it which are won: a bit for each of up to 32.
using Refusals = std::array<std::uint32_t, 8>;

/// What is known of a stored placement.
template <std::size_t Words>
struct Knowledge {
    explicit Knowledge(Budget& budget) : maximal(&budget), outgrown(&budget) {}

    std::pmr::vector<WonSet<Words>> maximal;   ///< In order of group.
    std::pmr::vector<WonSet<Words>> outgrown;  ///< They are smaller, but won sooner.
    Refusals refusals{1, 1, 1, 1, 1, 1, 1, 1};
};

/// Forms the beliefs that are newly won at one placement. Each thread has its own.
template <std::size_t Words>
class BeliefFormer {
public:
    using Set = Bits<Words>;
    using Image = typename Placements<Words>::Image;

    BeliefFormer(const Squares<Words>& squares, const Placements<Words>& placements,
                 std::span<const Knowledge<Words>> known, const Budget& budget)
        : squares_(squares), placements_(placements), known_(known), pulse_(budget, 1 << 16) {}

    /// Lists the tries from a placement. False if none leads to a set of `moves` moves, which are the new ones.
    bool prepare(const Placement& white, std::span<const std::uint16_t> newest, std::uint16_t moves) {
        moves_ = moves;
        tries_.clear();
        steps_.clear();
        bool has_news = false;
        squares_.for_each_try(white, [&](std::size_t man, Square to) {
            Placement next = white;
            next[man] = to;
            const auto image = placements_.find(next);
            if (!image) return;
            const bool is_fresh = newest[image->number] == moves;
            if (man == 0) steps_.push_back({*image, to, is_fresh});
            if (man > 0 && is_fresh) tries_.push_back(*image);
            has_news |= is_fresh;
        });
        return has_news;
    }

    /// Calls `visit` with each belief, and brings `refusals` to their fixed point.
    template <class Visit>
    void form(const Set& safe, Refusals& refusals, Visit visit) {
        open_steps_.clear();
        for (std::size_t index = 0; index < steps_.size(); ++index) {
            Step& step = steps_[index];
            (squares_.near(step.to) & safe).for_each([&](unsigned square) {
                step.refusing[step.count++] = static_cast<Square>(square);
            });
            step.used = refusals[index];
            if ((step.used >> ((1U << step.count) - 1) & 1) == 0) open_steps_.push_back(index);
        }
        const auto found = [&](const Set& belief) {
            pulse_();
            for (const std::size_t index : open_steps_) note_refusal(steps_[index], belief, refusals[index]);
            visit(belief);
        };
        for (const Image& image : tries_) {
            load(image, safe, true);
            unite(found);
        }
        for (bool again = true; std::exchange(again, false);)
            for (std::size_t index = 0; index < steps_.size(); ++index) {
                Step& step = steps_[index];
                if (!step.is_fresh && step.used == refusals[index]) continue;
                load(step.image, safe, std::exchange(step.is_fresh, false));
                load_refusals(step, refusals[index]);
                unite(found);
                again = true;
            }
    }

private:
    /// A try of the king: only those can be refused, since any other square on a piece's way is attacked.
    struct Step {
        Image image;
        Square to;
        bool is_fresh;
        std::array<Square, 5> refusing{};
        unsigned count = 0;
        std::uint32_t used = 0;  // The subsets that have been united with the others.
    };

    /// The sets among which one is chosen.
    struct Choice {
        std::vector<Set> old_sets;
        std::vector<Set> new_sets;
        bool is_refusal = false;
    };

    static void note_refusal(const Step& step, const Set& belief, std::uint32_t& won) {
        unsigned subset = 0;
        for (unsigned place = 0; place < step.count; ++place)
            subset |= (belief.contains(step.refusing[place]) ? 1U : 0U) << place;
        if ((won >> subset & 1) != 0) return;
        for (unsigned part = subset; part != 0; part = (part - 1) & subset) won |= 1U << part;
    }

    static bool covers(const std::vector<Set>& sets, const Set& set) {
        return std::ranges::any_of(sets, [&](const Set& other) { return (set - other).empty(); });
    }

    /// Keeps the maximal sets.
    static void thin(std::vector<Set>& sets) {
        std::size_t kept = 0;
        for (std::size_t index = 0; index < sets.size(); ++index) {
            const Set set = sets[index];
            const auto end = sets.begin() + kept;
            if (std::any_of(sets.begin(), end, [&](const Set& other) { return (set - other).empty(); })) continue;
            kept = std::remove_if(sets.begin(), end, [&](const Set& other) { return (other - set).empty(); }) -
                   sets.begin();
            sets[kept++] = set;
        }
        sets.resize(kept);
    }

    Choice& add_choice(bool is_refusal) {
        Choice& choice = choices_[choice_count_++];
        choice.old_sets.clear();
        choice.new_sets.clear();
        choice.is_refusal = is_refusal;
        return choice;
    }

    /// The sets of the next placement, cut down to where the king can be now. Many then coincide.
    void load(const Image& image, const Set& safe, bool has_news) {
        symmetry_ = image.symmetry;
        choice_count_ = 0;
        const Set possible = placements_.to_stored(safe, symmetry_);
        for (const WonSet<Words>& won : known_[image.number].maximal) {
            if (won.group == choice_count_) add_choice(false);
            Choice& choice = choices_[won.group];
            (has_news && won.moves == moves_ ? choice.new_sets : choice.old_sets).push_back(won.squares & possible);
        }
        for (Choice& choice : std::span(choices_).first(choice_count_)) {
            std::erase_if(choice.new_sets, [&](const Set& set) { return covers(choice.old_sets, set); });
            thin(choice.new_sets);
        }
    }

    void load_refusals(Step& step, std::uint32_t won) {
        // Bit s of lacking[i] says that subset s lacks square i.
        constexpr std::array<std::uint32_t, 5> lacking{0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff};
        std::uint32_t maximal = won;
        for (unsigned place = 0; place < step.count; ++place) maximal &= ~(won >> (1U << place) & lacking[place]);
        Choice& choice = add_choice(true);
        for (; maximal != 0; maximal &= maximal - 1) {
            const int subset = std::countr_zero(maximal);
            Set& set = ((step.used >> subset & 1) != 0 ? choice.old_sets : choice.new_sets).emplace_back();
            for (unsigned place = 0; place < step.count; ++place)
                if ((subset >> place & 1) != 0) set.insert(step.refusing[place]);
        }
        step.used = won;
    }

    template <class Visit>
    void unite(Visit& visit) {
        const auto choices = std::span(choices_).first(choice_count_);
        const auto with_news =
            std::ranges::count_if(choices, [](const Choice& choice) { return !choice.new_sets.empty(); });
        if (with_news == 0) return;
        for (std::size_t index = 0; index < choices.size(); ++index) {
            Choice& choice = choices[index];
            if (!choice.new_sets.empty()) last_with_news_ = index;
            if (with_news == 1 && !choice.new_sets.empty()) choice.old_sets.clear();
            if (choice.is_refusal) continue;
            std::erase_if(choice.old_sets, [&](const Set& set) { return covers(choice.new_sets, set); });
            thin(choice.old_sets);
            if (symmetry_ == 0) continue;
            for (Set& set : choice.old_sets) set = placements_.from_stored(set, symmetry_);
            for (Set& set : choice.new_sets) set = placements_.from_stored(set, symmetry_);
        }
        choose(0, {}, false, visit);
    }

    template <class Visit>
    void choose(std::size_t index, const Set& so_far, bool is_new, Visit& visit) {
        const auto go_on = [&](const Set& set, bool now_new) {
            if (index + 1 == choice_count_)
                visit(so_far | set);
            else
                choose(index + 1, so_far | set, now_new, visit);
        };
        for (const Set& set : choices_[index].new_sets) go_on(set, true);
        if (is_new || index < last_with_news_)
            for (const Set& set : choices_[index].old_sets) go_on(set, is_new);
    }

    const Squares<Words>& squares_;
    const Placements<Words>& placements_;
    std::span<const Knowledge<Words>> known_;
    Pulse pulse_;
    std::uint16_t moves_ = 0;
    std::vector<Image> tries_;
    std::vector<Step> steps_;
    std::vector<std::size_t> open_steps_;
    std::array<Choice, most_groups + 1> choices_;
    std::size_t choice_count_ = 0;
    std::size_t last_with_news_ = 0;
    std::uint32_t symmetry_ = 0;
};

}  // namespace tabia::detail::krieg
