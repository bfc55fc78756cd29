// The verbs of the search for peaceable armies, on all threads. Each thread walks the top of the tree, and takes the
// next subtree that no other has.
#pragma once

#include <atomic>
#include <mutex>
#include <numeric>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/army/walk.hpp>
#include <tabia/engine/threads.hpp>
#include <utility>

namespace tabia::detail {

class ArmySearch {
    using Posts = std::vector<ArmyWalk::Post>;

public:
    /// The lines must outlive the search. `motions` may be empty.
    ArmySearch(const ArmyLines& lines, ArmySizes sizes, const PermutationGroup& motions, Budget& budget)
        : lines_(&lines), sizes_(std::move(sizes)), budget_(&budget) {
        constexpr std::size_t most_entries = 1 << 22;
        constexpr std::size_t largest_group = 1 << 15;
        std::vector<decltype(ArmyMotion::owners)> renamings;
        decltype(ArmyMotion::owners) owners{};
        std::iota(owners.begin(), owners.end(), std::uint8_t{0});
        const auto end = owners.begin() + std::ssize(sizes_);
        do {
            if (std::equal(owners.begin(), end, sizes_.begin(),
                           [&](std::uint8_t owner, const auto& size) { return sizes_[owner] == size; }))
                renamings.push_back(owners);
        } while (std::next_permutation(owners.begin(), end));
        if (motions.size() * lines.cells_of.size() <= most_entries &&
            motions.size() * renamings.size() <= largest_group)
            on_lines_ = lines.acting_on_lines(motions, budget);
        if (on_lines_.empty()) on_lines_.push_back(identity_permutation(lines.cells_of.size()));
        charge_ = charge_for(on_lines_, budget);
        for (const Permutation& motion : on_lines_)
            for (const auto& renaming : renamings) group_.push_back({&motion, renaming});
    }

    ArmySearch(const ArmySearch&) = delete;
    ArmySearch& operator=(const ArmySearch&) = delete;

    /// About how much work it is to walk the whole tree.
    double price(bool uses_symmetry) const {
        const auto node = static_cast<double>(100 + lines_->cells_of.size() * sizes_.size());
        return node * (1 + ArmyWalk(*lines_, sizes_, false, *budget_).estimated_nodes()) /
               static_cast<double>(uses_symmetry ? group_.size() : 1);
    }

    /// The earliest subtree with a solution wins, so the answer does not depend on the threads.
    std::optional<Armies> find() {
        std::atomic<std::uint64_t> winner{~std::uint64_t{0}};
        std::optional<Armies> found;
        std::mutex recording;
        on_all_threads(false, winner,
                       [&](const Territory& territory, const Posts&, std::uint64_t, std::uint64_t subtree) {
                           const std::scoped_lock lock(recording);
                           if (subtree > winner) return;
                           winner = subtree;
                           found.emplace();
                           for (std::size_t army = 0; army < sizes_.size(); ++army) {
                               found->push_back(members_of(territory.open_to(army)));
                               found->back().resize(sizes_[army].value_or(0));
                           }
                       });
        return found;
    }

    Count count() {
        Count total = 0;
        std::mutex adding;
        const std::atomic<std::uint64_t> no_winner{~std::uint64_t{0}};
        on_all_threads(true, no_winner,
                       [&](const Territory& territory, const Posts& posts, std::uint64_t weight, std::uint64_t) {
                           Count ways = weight;
                           for (std::size_t army = 0; army < sizes_.size() && ways != 0; ++army)
                               ways *= placements(territory.open_to(army), army, posts);
                           const std::scoped_lock lock(adding);
                           total += ways;
                       });
        return total;
    }

    void for_each(const std::function<void(const Armies&)>& visit) {
        const auto at_peace = [&](const Territory& territory, const Posts& posts, std::uint64_t) {
            Armies open;
            for (std::size_t army = 0; army < sizes_.size(); ++army) {
                if (placements(territory.open_to(army), army, posts) == 0) return true;
                open.push_back(members_of(territory.open_to(army)));
            }
            Armies chosen(sizes_.size());
            choose(open, posts, 0, 0, chosen, visit);
            return true;
        };
        ArmyWalk(*lines_, sizes_, true, *budget_).run({}, {[](std::uint64_t) { return true; }, at_peace});
    }

private:
    static Variables members_of(const std::vector<Word>& set) {
        Variables members;
        for (std::uint32_t word = 0; word < set.size(); ++word)
            for_each_bit(set[word], 64 * word, [&](Vertex cell) { members.push_back(cell); });
        return members;
    }

    /// No subtree from the winner's on is walked any further.
    void on_all_threads(bool meets_once, const std::atomic<std::uint64_t>& winner,
                        const std::function<void(const Territory&, const Posts&, std::uint64_t weight,
                                                 std::uint64_t subtree)>& at_peace) {
        std::atomic<std::uint64_t> next{0};
        on_threads(*budget_, budget_->threads(), [&](unsigned /*thread*/) {
            std::uint64_t own = next++;
            bool has_begun = false;
            const auto is_wanted = [&] { return own < winner.load(std::memory_order_relaxed); };
            const auto takes = [&](std::uint64_t subtree) -> std::optional<bool> {
                if (has_begun) own = next++;
                has_begun = subtree == own;
                return is_wanted() ? std::optional(has_begun) : std::nullopt;
            };
            const auto report = [&](const Territory& territory, const Posts& posts, std::uint64_t weight) {
                at_peace(territory, posts, weight, own);
                return is_wanted();
            };
            ArmyWalk(*lines_, sizes_, meets_once, *budget_).run(group_, {takes, report, is_wanted});
        });
    }

    /// The ways to stand an army on these cells with a piece at each of its posts, by inclusion and exclusion.
    Count placements(std::vector<Word> open, std::size_t army, std::span<const ArmyWalk::Post> posts) const {
        int cells = 0;
        for (const Word word : open) cells += bit_count(word);
        if (cells < sizes_[army].value_or(0)) return 0;
        while (!posts.empty() && posts[0].army != army) posts = posts.subspan(1);
        if (posts.empty()) return sizes_[army] ? binomial(cells, *sizes_[army]) : Count(Count(1) << cells);
        if (count_in(lines_->masks[posts[0].line], open.data()) == 0) return 0;
        budget_->check();
        const Count all = placements(open, army, posts.subspan(1));
        for (const auto [mask, word] : lines_->masks[posts[0].line]) open[word] &= ~mask;
        return all == 0 ? all : Count(all - placements(std::move(open), army, posts.subspan(1)));
    }

    /// Goes on choosing pieces of one army, from its open cell number `first`, and then those of the later armies.
    void choose(const Armies& open, const Posts& posts, std::size_t army, std::size_t first, Armies& chosen,
                const std::function<void(const Armies&)>& visit) const {
        budget_->check();
        if (army == sizes_.size()) return visit(chosen);
        const auto is_held = [&](const ArmyWalk::Post& post) {
            return post.army != army ||
                   std::ranges::find_first_of(chosen[army], lines_->cells_of[post.line]) != chosen[army].end();
        };
        const auto lacking = sizes_[army].value_or(0) - std::ssize(chosen[army]);
        if (lacking <= 0 && std::ranges::all_of(posts, is_held)) choose(open, posts, army + 1, 0, chosen, visit);
        if (sizes_[army] && lacking == 0) return;
        for (std::size_t next = first; next + std::max<std::ptrdiff_t>(lacking, 1) <= open[army].size(); ++next) {
            chosen[army].push_back(open[army][next]);
            choose(open, posts, army, next + 1, chosen, visit);
            chosen[army].pop_back();
        }
    }

    const ArmyLines* lines_;
    ArmySizes sizes_;
    Budget* budget_;
    PermutationGroup on_lines_;
    Charge charge_;
    std::vector<ArmyMotion> group_;
};

}  // namespace tabia::detail
