// Retrograde analysis of Moser's game, for all the defender's cells at once.
//
// Let W_d(S) be the cells where attackers on S, to move, capture within d moves, and L_d(S) those from
// which every move of the defender leads into W_d. W_1 is what S attacks, L_d is one set-wise fill, and
// W_(d+1)(S) adds L_d(S') for each move from S to S'. Only the new cells of L_d are pushed back, and only
// to set-ups that do not attack them anyway. The teams that captures leave are solved in step.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <optional>
#include <tabia/engine/threads.hpp>
#include <tabia/pursuit/analysis.hpp>
#include <tabia/pursuit/level.hpp>
#include <tabia/pursuit/reach.hpp>
#include <tabia/pursuit/rules.hpp>

namespace tabia::detail::chase {

template <std::size_t Words>
class Retrograde final : public Analysis {
    using Set = Bits<Words>;
    using Table = Level<Words>;
    using Images = typename Halves<Words>::Images;
    using Reader = typename Ranking<Words>::Reader;

public:
    Retrograde(const Field& field, const std::vector<std::size_t>& team, bool may_pass, std::shared_ptr<Budget> budget)
        : budget_(std::move(budget)),
          halves_(ray_symmetries(field, *budget_)),
          all_(Set::first(field.size())),
          may_pass_(may_pass) {
        double least_bytes = sizeof(Set) / static_cast<double>(halves_.order);
        for (const std::size_t count : team) {
            double setups = 0;
            for (std::size_t left = 0; left <= count; ++left) setups += rough_binomial(field.size(), left);
            least_bytes *= setups;
        }
        budget_->require_memory(least_bytes);
        for (const Rays& rays : field.rays) pieces_.emplace_back(rays, team.size() == 1, *budget_);
        for (std::size_t kind = 0; kind < team.size(); ++kind) {
            is_always_sure_ &= pieces_[kind].is_always_sure();
            for (Vertex cell = 0; cell < field.size(); ++cell)
                alone_.push_back({Set::of(std::array{cell}), pieces_[kind].sure(cell), {}});
        }
        // The sub-teams are numbered in a mixed radix, so each comes after those that it can shrink to.
        std::size_t teams = 1;
        for (const std::size_t count : team) radix_.push_back(std::exchange(teams, teams * (count + 1)));
        for (std::size_t number = 0; number < teams; ++number) {
            std::vector<std::size_t> counts;
            for (std::size_t kind = 0; kind < team.size(); ++kind)
                counts.push_back(number / radix_[kind] % (team[kind] + 1));
            levels_.emplace_back(halves_, counts, *budget_);
        }
    }

    bool deepen() override {
        if (depth_ > 0 && !found_losses_) return false;
        if (depth_ == Table::deepest) throw Stopped{text("the game lasts more than ", depth_, " moves")};
        for (std::size_t level = 0; depth_ > 0 && level < levels_.size(); ++level)
            for_each_block(level, &Retrograde::push_back_losses);
        ++depth_;
        found_losses_ = false;
        for (std::size_t level = 0; level < levels_.size(); ++level) for_each_block(level, &Retrograde::find_losses);
        if (!winner_ && least_winner_ != nobody) {
            const Placing placing = Reader(levels_.back().ranking)[least_winner_];
            winner_.emplace();
            for (const std::size_t kind : levels_.back().kinds) winner_->push_back(man(kind, placing[winner_->size()]));
            std::ranges::sort(*winner_);
        }
        return true;
    }

    int depth() const override { return depth_; }
    std::optional<Men> winner() const override { return winner_; }

    bool wins_everywhere(const Men& setup) const override {
        const auto [level, image, index] = look_up(setup);
        Set cells = level->won[index];
        for (const char16_t code : setup) cells.insert((*image)[vertex_of(code)]);
        return (all_ - cells).empty();
    }

    std::optional<int> lost_in(const State& state) const override {
        const auto [level, image, index] = look_up(state.men);
        return level->lost_in(index, (*image)[state.defender]);
    }

private:
    static constexpr std::uint64_t nobody = ~std::uint64_t{0};

    /// The cells of a set-up, and those that at least one and at least two of its pieces surely attack.
    struct Cover {
        Set occupied, once, twice;
    };

    /// What a thread needs for a run of blocks.
    struct Worker {
        Reader reader;
        Pulse pulse;
        std::array<Cover, largest_combination + 1> tails{};  ///< Of the set-up in hand, from each place on.
        Updates<Words> updates{};
        Images images{};
        std::vector<Set> lost_before{};
        std::vector<std::uint32_t> tags{};
        std::vector<Set> cells{};
    };

    /// Of the set-up just read, which mostly differs from the one before in its first piece alone.
    Cover cover_of(const Table& level, const Placing& placing, Worker& worker) const {
        std::size_t place = std::min(worker.reader.changed(), level.kinds.size());
        Cover cover = worker.tails[place];
        while (place-- > 0) {
            const Cover& alone = alone_[level.kinds[place] * halves_.cells + placing[place]];
            cover = {cover.occupied | alone.occupied, cover.once | alone.once, cover.twice | (cover.once & alone.once)};
            worker.tails[place] = cover;
        }
        return cover;
    }

    Set attacked_by(const Table& level, const Placing& placing, const Set& occupied) const {
        Set attacked;
        for (std::size_t kind = 0, place = 0; kind < level.team.size(); ++kind) {
            Set like;
            for (const std::size_t end = place + level.team[kind]; place < end; ++place) like.insert(placing[place]);
            attacked |= pieces_[kind].attacked(like, occupied);
        }
        return attacked;
    }

    void for_each_block(std::size_t level, void (Retrograde::*work)(std::size_t, std::uint64_t, Worker&)) {
        constexpr std::uint64_t run = Words == 1 ? 16 : 2;
        const std::uint64_t blocks = levels_[level].logs.size();
        for_each_task(*budget_, (blocks + run - 1) / run, [&](std::uint64_t task, unsigned) {
            Worker worker{Reader(levels_[level].ranking), Pulse(*budget_)};
            for (std::uint64_t block = task * run; block < std::min(blocks, (task + 1) * run); ++block)
                (this->*work)(level, block, worker);
            worker.updates.flush();
            if (level + 1 == levels_.size())
                budget_->report(static_cast<double>(task * run) / static_cast<double>(blocks));
        });
    }

    /// From W to L, for the set-ups whose W has grown.
    [[gnu::flatten]] void find_losses(std::size_t number, std::uint64_t block, Worker& worker) {
        Table& level = levels_[number];
        const auto changed = std::span(level.changed).subspan(block * Table::block_size / 64, Table::block_size / 64);
        if (std::ranges::all_of(changed, [](std::uint64_t word) { return word == 0; })) return;
        auto& log = level.logs[block];
        worker.lost_before.assign(std::min<std::uint64_t>(Table::block_size, level.ranking.size()), {});
        for (std::size_t entry = 0; entry < log.tags.size(); ++entry)
            worker.lost_before[log.tags[entry] % Table::block_size] |= log.cells[entry];
        worker.tags.resize(worker.lost_before.size());
        worker.cells.resize(worker.lost_before.size());
        std::size_t found = 0;
        for (std::uint32_t word = 0; word < changed.size(); ++word) {
            if (word + 2 >= changed.size() || changed[word + 2] != 0) level.prefetch(block * changed.size() + word + 2);
            for (std::uint64_t left = std::exchange(changed[word], 0); left != 0; left &= left - 1) {
                worker.pulse();
                const std::uint32_t place = 64 * word + std::countr_zero(left);
                const Set lost = losses(number, block * Table::block_size + place, worker) - worker.lost_before[place];
                worker.tags[found] = depth_ * Table::block_size + place;
                worker.cells[found] = lost;
                found += lost.empty() ? 0 : 1;
            }
        }
        if (found == 0) return;
        found_losses_ = true;
        log.tags.reserve(log.tags.size() + found);
        log.cells.reserve(log.cells.size() + found);
        log.tags.insert(log.tags.end(), worker.tags.begin(), worker.tags.begin() + found);
        log.cells.insert(log.cells.end(), worker.cells.begin(), worker.cells.begin() + found);
    }

    Set losses(std::size_t number, std::uint64_t index, Worker& worker) {
        Table& level = levels_[number];
        const Placing& placing = worker.reader[index];
        const Cover cover = cover_of(level, placing, worker);
        if (level.team.size() > 1 && cover.occupied.size() != std::ssize(level.kinds)) return {};
        if (depth_ == 1) level.won[index] = is_always_sure_ ? cover.once : attacked_by(level, placing, cover.occupied);
        const Set won = level.won[index];
        if (number + 1 < levels_.size()) {
            if (depth_ > 1) spoil_captures(number, placing, won - cover.occupied - cover.once, worker);
        } else if ((all_ - won - cover.occupied).empty()) {
            for (auto least = least_winner_.load();
                 index < least && !least_winner_.compare_exchange_weak(least, index);) {
            }
        }
        // A defender whom two pieces attack could have been taken before the last move.
        return pieces_.back().trapped(all_ - cover.occupied - cover.twice, all_ - won, cover.occupied);
    }

    /// Tells each team of one more that a defender who takes its extra piece on one of these cells is lost.
    [[gnu::noinline]] void spoil_captures(std::size_t number, const Placing& placing, const Set& cells,
                                          Worker& worker) {
        const Table& level = levels_[number];
        halves_.find_images(std::span(placing).first(level.team[0]), worker.images);
        for (std::size_t kind = 0, place = 0; kind < level.team.size(); place += level.team[kind++]) {
            if (level.team[kind] == levels_.back().team[kind]) continue;
            Placing larger = placing;
            std::copy(placing.begin() + place, placing.begin() + level.kinds.size(), larger.begin() + place + 1);
            cells.for_each([&](Vertex cell) {
                larger[place] = cell;
                Set taken;
                taken.insert(cell);
                push(levels_[number + radix_[kind]], larger, kind == 0 ? cell : halves_.nowhere(), taken, worker);
            });
        }
    }

    /// From L to W, by taking back each move of the attackers. A move across the defender needs no
    /// special case, since he is then attacked in the earlier set-up.
    [[gnu::flatten]] void push_back_losses(std::size_t number, std::uint64_t block, Worker& worker) {
        Table& level = levels_[number];
        const auto& log = level.logs[block];
        const auto newest = std::ranges::lower_bound(log.tags, depth_ * Table::block_size);
        for (std::size_t entry = newest - log.tags.begin(); entry < log.tags.size(); ++entry) {
            worker.pulse(16);
            Placing placing = worker.reader[block * Table::block_size + log.tags[entry] % Table::block_size];
            const Cover cover = cover_of(level, placing, worker);
            halves_.find_images(std::span(placing).first(level.team[0]), worker.images);
            if (may_pass_) push(level, placing, halves_.nowhere(), log.cells[entry], worker);
            for (std::size_t place = 0; place < level.kinds.size(); ++place) {
                const Reach<Words>& piece = pieces_[level.kinds[place]];
                const Vertex to = placing[place];
                const Set wanted = log.cells[entry] - (cover.once - piece.sure(to));
                if (wanted.empty()) continue;
                const bool is_keyed = place < level.team[0];
                const Set* const keys = &halves_.keys[to * halves_.order];
                for (std::size_t g = 0, end = is_keyed ? halves_.order : 0; g < end; ++g) worker.images[g] -= keys[g];
                for (const auto& [from, between] : piece.origins(to)) {
                    Set cells = wanted - piece.sure(from);
                    cells.erase(from);
                    if (cells.empty() || cover.occupied.contains(from) || !(between & cover.occupied).empty()) continue;
                    placing[place] = from;
                    push(level, placing, is_keyed ? from : halves_.nowhere(), cells, worker);
                }
                placing[place] = to;
                for (std::size_t g = 0, end = is_keyed ? halves_.order : 0; g < end; ++g) worker.images[g] |= keys[g];
            }
        }
    }

    /// Adds cells to W of a set-up, whose first kind is that of `worker.images` and perhaps one piece more.
    void push(Table& level, const Placing& placing, Vertex more, const Set& cells, Worker& worker) {
        level.ranking.locate(worker.images, more, placing, [&](const Permutation& image, auto index) {
            Set mapped;
            cells.for_each([&](Vertex cell) { mapped.insert(image[cell]); });
            worker.updates.add(level, index, mapped);
        });
    }

    std::tuple<const Table*, const Permutation*, std::uint64_t> look_up(const Men& men) const {
        std::size_t number = 0;
        Placing placing{};
        for (std::size_t place = 0; place < men.size(); ++place) {
            number += radix_[kind_of(men[place])];
            placing[place] = vertex_of(men[place]);
        }
        const Table& level = levels_[number];
        Images images;
        halves_.find_images(std::span(placing).first(level.team[0]), images);
        std::tuple<const Table*, const Permutation*, std::uint64_t> found;
        level.ranking.locate(images, halves_.nowhere(), placing,
                             [&](const Permutation& image, auto index) { found = {&level, &image, index}; });
        return found;
    }

    std::shared_ptr<Budget> budget_;  // First, since the tables give their memory back to it.
    Halves<Words> halves_;
    Set all_;
    bool may_pass_;
    std::vector<Reach<Words>> pieces_;
    std::vector<Cover> alone_;  // By kind and cell.
    bool is_always_sure_ = true;
    std::vector<std::size_t> radix_;
    std::deque<Table> levels_;
    int depth_ = 0;
    std::atomic<bool> found_losses_{false};
    std::atomic<std::uint64_t> least_winner_{nobody};
    std::optional<Men> winner_;
};

/// `team` is how many there are of each kind.
inline std::shared_ptr<Analysis> analysis_of(const Field& field, const std::vector<std::size_t>& team, bool may_pass,
                                             const std::shared_ptr<Budget>& budget) {
    return with_words<1, 2, 4, 16>(field.size(), [&]<std::size_t Words>(Bits<Words>) -> std::shared_ptr<Analysis> {
        return std::make_shared<Retrograde<Words>>(field, team, may_pass, budget);
    });
}

}  // namespace tabia::detail::chase
