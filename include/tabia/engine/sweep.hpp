// The frontier sweep. A problem is decided one cell at a time, and partial solutions that look the
// same from the cells still to come are merged into one state. The caller gives the states and their
// transitions; a semiring says what is kept with each; this file does the hashing, threads and memory.
//
// The cost is the number of states summed over the layers. A layer is cut into parts by hash, so that
// threads need no locks, and each part of the old layer is freed as soon as it is read.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory_resource>
#include <span>
#include <tabia/core/bits.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/engine/semirings.hpp>
#include <tabia/engine/threads.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// An open hash table whose entries are a key and then a value. The key's first word is stored
/// inverted, so that zeros mean an empty entry; that word may therefore not be all ones.
template <std::size_t Words>
class StateTable {
public:
    using Key = Bits<Words>;

    StateTable(std::size_t value_words, std::size_t expected, std::uint64_t salt, std::pmr::memory_resource* memory)
        : stride_(Words + value_words), capacity_(expected + expected / 2 + 4), salt_(salt), entries_(memory) {}

    static std::uint64_t hash(const Key& key, std::uint64_t salt) {
        for (const std::uint64_t word : key.words) salt = scrambled(salt + word);
        return salt;
    }

    std::size_t size() const { return size_; }

    /// The memory is taken at the first need, when some of the old layer's may be free again.
    void open() { entries_.resize(capacity_ * stride_); }
    void close() { std::pmr::vector<std::uint64_t>(entries_.get_allocator()).swap(entries_); }
    void prefetch(std::uint64_t hashed) const { __builtin_prefetch(&entries_[home(hashed) * stride_], 1); }

    /// The value of a key, all zeros if the key is new.
    std::uint64_t* value(const Key& key, std::uint64_t hashed) {
        if (size_ * 8 >= capacity_ * 7 - 7) [[unlikely]]
            grow();
        for (std::size_t at = home(hashed);; at = at + 1 == capacity_ ? 0 : at + 1) {
            std::uint64_t* const entry = &entries_[at * stride_];
            if (entry[0] == 0) {
                std::ranges::copy(key.words, entry);
                entry[0] = ~entry[0];
                ++size_;
            } else if (key_of(entry) != key) {
                continue;
            }
            return entry + Words;
        }
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::size_t at = 0; at < entries_.size(); at += stride_)
            if (entries_[at] != 0) visit(key_of(&entries_[at]), &entries_[at + Words]);
    }

private:
    static Key key_of(const std::uint64_t* entry) {
        Key key;
        std::copy_n(entry, Words, key.words.begin());
        key.words[0] = ~key.words[0];
        return key;
    }
    std::size_t home(std::uint64_t hashed) const { return static_cast<std::size_t>(Uint128{hashed} * capacity_ >> 64); }

    [[gnu::noinline]] void grow() {
        StateTable larger(stride_ - Words, capacity_, salt_, entries_.get_allocator().resource());
        larger.open();
        for_each([&](const Key& key, const std::uint64_t* kept) {
            std::copy_n(kept, stride_ - Words, larger.value(key, hash(key, salt_)));
        });
        entries_.swap(larger.entries_);
        capacity_ = larger.capacity_;
    }

    std::size_t stride_;
    std::size_t capacity_;
    std::size_t size_ = 0;
    std::uint64_t salt_;
    std::pmr::vector<std::uint64_t> entries_;
};

/// A key has `64 Words - 1` usable bits, or more exactly its first word is never all ones.
template <std::size_t Words, class Semiring>
class Sweep {
    using Table = StateTable<Words>;

public:
    using Key = Bits<Words>;

    Sweep(Semiring semiring, Budget& budget, const Key& start = {}) : semiring_(semiring), budget_(&budget) {
        Table& table = parts_.emplace_back(semiring.words(), 1, salt_, &budget);
        table.open();
        semiring.set_unit(table.value(start, Table::hash(start, salt_)));
    }

    std::size_t states() const { return states_; }
    const Semiring& semiring() const { return semiring_; }

    /// Calls `visit(key, value)` for each state of the layer. `semiring().read(value)` makes sense of the value.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Table& part : parts_) part.for_each(visit);
    }

    /// Makes the next layer. `transition(key, value, emit)`, which several threads may call at once, calls
    /// `emit(next_key, label)` at most `branching` times, with labels of size at most `most_size`.
    template <class Transition>
    void advance(std::uint32_t branching, std::uint32_t most_size, const Transition& transition) {
        advance_by(branching, most_size, [&](const Table& part, std::uint64_t salt, Mailboxes mailboxes) {
            Uint128 mass = 0;
            part.for_each([&](const Key& key, const std::uint64_t* value) {
                transition(key, value, [&](const Key& next_key, SweepLabel label = {}) {
                    const std::uint64_t hashed = Table::hash(next_key, salt);
                    mailboxes[hashed & (mailboxes.size() - 1)].push_back({next_key, hashed, value, label});
                    mass += Uint128{semiring_.mass(value)} + (semiring_.limbs > 1 ? 1 : 0);
                });
            });
            return mass;
        });
    }

private:
    struct Arrival {
        Key key;
        std::uint64_t hashed;
        const std::uint64_t* value;
        SweepLabel label;
    };
    /// One for each part of the next layer.
    using Mailboxes = std::span<std::pmr::vector<Arrival>>;

    /// All that does not depend on the transition, so that it is compiled once. `send` posts the successors of one
    /// part, and returns their mass.
    void advance_by(std::uint32_t branching, std::uint32_t most_size,
                    const std::function<Uint128(const Table&, std::uint64_t salt, Mailboxes)>& send) {
        const Semiring next = semiring_.widened(mass_, branching, most_size);
        const std::uint64_t salt = scrambled(salt_ + 1);  // With the same hash, keys would arrive in clumps.
        const std::size_t part_count = std::clamp<std::size_t>(std::bit_floor(states_ >> 13), 1, 512);
        std::vector<Table> parts;
        for (std::size_t part = 0; part < part_count; ++part)
            parts.emplace_back(next.words(), states_ / part_count, salt, budget_);

        const std::size_t lanes = std::min<std::size_t>(budget_->threads(), parts_.size());
        std::pmr::vector<std::pmr::vector<Arrival>> arrivals(lanes * part_count, budget_);
        std::vector<Uint128> masses(lanes);
        for (std::size_t first = 0; first < parts_.size(); first += lanes) {
            const std::size_t sources = std::min(lanes, parts_.size() - first);
            for_each_task(*budget_, sources, [&](std::uint64_t lane, unsigned /*thread*/) {
                masses[lane] +=
                    send(parts_[first + lane], salt, Mailboxes(arrivals).subspan(lane * part_count, part_count));
            });
            for_each_task(*budget_, part_count, [&](std::uint64_t part, unsigned /*thread*/) {
                for (std::size_t lane = 0; lane < sources; ++lane)
                    receive(arrivals[lane * part_count + part], parts[part], next);
            });
            for (std::size_t lane = 0; lane < sources; ++lane) parts_[first + lane].close();
        }

        mass_ = 0;
        for (const Uint128 mass : masses) mass_ += mass;
        if (next.limbs > semiring_.limbs) mass_ = (mass_ >> 64) + 1;
        semiring_ = next;
        salt_ = salt;
        parts_ = std::move(parts);
        states_ = 0;
        for (const Table& part : parts_) states_ += part.size();
    }

    void receive(std::pmr::vector<Arrival>& arrivals, Table& table, const Semiring& next) const {
        constexpr std::size_t lookahead = 12;
        if (arrivals.empty()) return;
        table.open();
        for (std::size_t index = 0; index < std::min(lookahead, arrivals.size()); ++index)
            table.prefetch(arrivals[index].hashed);
        for (std::size_t index = 0; index < arrivals.size(); ++index) {
            if (index + lookahead < arrivals.size()) table.prefetch(arrivals[index + lookahead].hashed);
            const Arrival& arrival = arrivals[index];
            next.add(table.value(arrival.key, arrival.hashed), arrival.value, semiring_, arrival.label);
        }
        arrivals.clear();
    }

    Semiring semiring_;
    Budget* budget_;
    std::vector<Table> parts_;
    std::size_t states_ = 1;
    std::uint64_t salt_ = 0;
    Uint128 mass_ = 1;
};

/// Gives out the bits or fields of a key, always the lowest that is free.
class SlotPool {
public:
    unsigned take() {
        const auto free = static_cast<unsigned>(std::ranges::find(taken_, 0) - taken_.begin());
        if (free == taken_.size()) taken_.push_back(0);
        taken_[free] = 1;
        return free;
    }
    void give_back(unsigned slot) { taken_[slot] = 0; }
    /// The most that were ever in use at once.
    std::size_t width() const { return taken_.size(); }

private:
    std::vector<char> taken_;
};

}  // namespace tabia::detail
