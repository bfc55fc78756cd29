// Numbers keys from 0, in the order in which they first come.
#pragma once

#include <bit>
#include <cstdint>
#include <tabia/core/bits.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/random.hpp>
#include <vector>

namespace tabia::detail {

inline std::uint64_t hash_of(Uint128 key) {
    return scrambled(static_cast<std::uint64_t>(key) + 0x9e3779b97f4a7c15 * static_cast<std::uint64_t>(key >> 64));
}

template <std::size_t Words>
std::uint64_t hash_of(const Bits<Words>& key) {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : key.words) hash = scrambled(hash + word);
    return hash;
}

template <class Key>
class NumberedKeys {
public:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    explicit NumberedKeys(std::size_t expected = 0) : slots_(std::bit_ceil(2 * expected + 8), absent) {
        keys_.reserve(expected);
    }

    const std::vector<Key>& keys() const { return keys_; }
    std::size_t size() const { return keys_.size(); }

    std::uint32_t find(const Key& key) const { return slots_[slot_of(key)]; }

    std::uint32_t add(const Key& key) {
        std::uint32_t& slot = slots_[slot_of(key)];
        if (slot != absent) return slot;
        const auto number = slot = static_cast<std::uint32_t>(size());
        keys_.push_back(key);
        if (2 * size() > slots_.size()) grow();
        return number;
    }

private:
    std::size_t slot_of(const Key& key) const {
        for (std::size_t slot = hash_of(key);; ++slot)
            if (const std::uint32_t number = slots_[slot &= slots_.size() - 1];
                number == absent || keys_[number] == key)
                return slot;
    }

    void grow() {
        slots_.assign(2 * slots_.size(), absent);
        for (std::uint32_t number = 0; number < size(); ++number) slots_[slot_of(keys_[number])] = number;
    }

    std::vector<std::uint32_t> slots_;
    std::vector<Key> keys_;
};

}  // namespace tabia::detail
