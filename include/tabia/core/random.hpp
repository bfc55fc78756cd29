// Seeded random numbers that are the same with every compiler, which the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>

namespace tabia::detail {

/// Spreads every bit of a word over all of it (the finalizer of Steele, Lea and Flood's SplitMix).
constexpr std::uint64_t scrambled(std::uint64_t word) {
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_(scrambled(seed)) {}

    constexpr std::uint64_t word() { return scrambled(state_ += 0x9e3779b97f4a7c15); }

    /// From 0 to `bound` - 1.
    template <class Integer>
    constexpr Integer below(Integer bound) {
        return static_cast<Integer>(
            __extension__ static_cast<unsigned __int128>(word()) * static_cast<std::uint64_t>(bound) >> 64);
    }

    /// In [0, 1).
    constexpr double fraction() { return static_cast<double>(word() >> 11) * 0x1p-53; }

    template <class Range>
    void shuffle(Range& items) {
        for (std::size_t left = std::size(items); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
    }

private:
    std::uint64_t state_;
};

}  // namespace tabia::detail
