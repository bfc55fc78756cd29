// The table of one team: a set of cells for each set-up. A bit on an empty cell says that the attackers,
// to move, win against a defender there. A bit on an attacker says that the defender loses by taking it.
#pragma once

#include <atomic>
#include <memory_resource>
#include <optional>
#include <tabia/pursuit/ranking.hpp>
#include <vector>

namespace tabia::detail::chase {

/// An array that is not cleared, so that the threads that fill it share the cost of its pages.
template <class Item>
class RawArray {
public:
    RawArray(std::size_t size, Budget& budget)
        : budget_(budget), bytes_(size * sizeof(Item)), items_(static_cast<Item*>(budget.allocate(bytes_, page))) {
        system::prefer_huge_pages(items_, bytes_ / page * page);
    }
    RawArray(const RawArray&) = delete;
    RawArray& operator=(const RawArray&) = delete;
    ~RawArray() { budget_.deallocate(items_, bytes_, page); }

    Item& operator[](std::size_t index) const { return items_[index]; }

private:
    static constexpr std::size_t page = 4096;

    Budget& budget_;
    std::size_t bytes_;
    Item* items_;
};

template <std::size_t Words>
struct Level {
    using Set = Bits<Words>;

    static constexpr std::uint32_t block_size = 4096;
    static constexpr int deepest = (1 << 20) - 2;

    /// For a block of set-ups, the cells on which the defender, to move, was newly found lost at each depth.
    /// Few set-ups ever have any, so this takes far less room than a depth for each position.
    struct Log {
        explicit Log(Budget& budget) : tags(&budget), cells(&budget) {}

        std::pmr::vector<std::uint32_t> tags;  ///< depth * block_size + place in the block, rising.
        std::pmr::vector<Set> cells;
    };

    Level(const Halves<Words>& halves, const std::vector<std::size_t>& counts, Budget& budget)
        : team(counts), ranking(halves, counts, budget), won(ranking.size(), budget), changed(&budget), logs(&budget) {
        for (std::size_t kind = 0; kind < team.size(); ++kind) kinds.insert(kinds.end(), team[kind], kind);
        const std::uint64_t blocks = (ranking.size() + block_size - 1) / block_size;
        changed.assign(ranking.size() / 64, ~std::uint64_t{0});
        changed.push_back((std::uint64_t{1} << ranking.size() % 64) - 1);
        changed.resize(blocks * block_size / 64);
        logs.reserve(blocks);
        while (logs.size() < blocks) logs.emplace_back(budget);
    }

    /// Starts to fetch the sets to which one word of `changed` belongs.
    void prefetch(std::uint64_t word) const {
        if (64 * (word + 1) > ranking.size()) return;
        for (std::size_t place = 0; place < 64; place += 8) __builtin_prefetch(&won[64 * word + place]);
    }

    std::optional<int> lost_in(std::uint64_t index, Vertex defender) const {
        const Log& log = logs[index / block_size];
        for (auto at = log.tags.begin(); at != log.tags.end();) {
            const std::uint32_t depth = *at / block_size;
            const auto tag = static_cast<std::uint32_t>(depth * block_size + index % block_size);
            at = std::lower_bound(at, log.tags.end(), tag);
            if (at != log.tags.end() && *at == tag && log.cells[at - log.tags.begin()].contains(defender)) return depth;
            at = std::lower_bound(at, log.tags.end(), (depth + 1) * block_size);
        }
        return std::nullopt;
    }

    std::vector<std::size_t> team;   ///< How many of each kind.
    std::vector<std::size_t> kinds;  ///< Of each place in a `Placing`.
    Ranking<Words> ranking;
    RawArray<Set> won;
    std::pmr::vector<std::uint64_t> changed;  ///< A bit for each set-up; at first all are set.
    std::pmr::vector<Log> logs;
};

/// Adds cells to set-ups, from any thread. Each update waits in a ring while its word is fetched.
template <std::size_t Words>
class Updates {
public:
    using Set = Bits<Words>;

    void add(Level<Words>& level, std::uint64_t index, const Set& cells) {
        __builtin_prefetch(&level.won[index]);
        __builtin_prefetch(&level.changed[index / 64]);
        Update& slot = ring_[next_++ % ring_.size()];
        apply(slot);
        slot = {&level, index, cells};
    }

    void flush() {
        for (const Update& update : ring_) apply(update);
    }

private:
    struct Update {
        Level<Words>* level = nullptr;
        std::uint64_t index = 0;
        Set cells{};
    };

    static bool adds(std::uint64_t& word, std::uint64_t bits) {
        const std::atomic_ref shared(word);
        if ((bits & ~shared.load(std::memory_order_relaxed)) == 0) return false;
        shared.fetch_or(bits, std::memory_order_relaxed);
        return true;
    }

    static void apply(const Update& update) {
        const auto& [level, index, cells] = update;
        for (std::size_t word = 0; level != nullptr && word < Words; ++word)
            if (adds(level->won[index].words[word], cells.words[word]))
                adds(level->changed[index / 64], std::uint64_t{1} << index % 64);
    }

    std::array<Update, 32> ring_{};
    std::size_t next_ = 0;
};

}  // namespace tabia::detail::chase
