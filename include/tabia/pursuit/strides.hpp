// Moving a whole set of cells. A leap is a masked shift of the set. So is a ride whose cells are evenly
// spaced in the numbering, repeated by doubling (Kogge and Stone). When the board fits in one word,
// the directions go through vector lanes together.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <tabia/core/bits.hpp>
#include <tabia/core/simd.hpp>
#include <vector>

namespace tabia::detail::chase {

/// Adds `by` to every member, modulo the capacity, which is a power of two.
template <std::size_t Words>
Bits<Words> rotated(const Bits<Words>& set, unsigned by) {
    if constexpr (Words == 1) {
        return {{std::rotl(set.words[0], static_cast<int>(by))}};
    } else {
        Bits<Words> result;
        for (std::size_t word = 0; word < Words; ++word)
            result.words[word] = set.words[(word - by / 64) % Words] << by % 64 |
                                 set.words[(word - by / 64 - 1) % Words] >> 1 >> (63 - by % 64);
        return result;
    }
}

#if defined(__x86_64__)
/// Eight directions on a board of one word.
struct EightStrides {
    std::array<std::uint64_t, 8> by{};
    std::array<std::uint64_t, 8> starts{};
    std::array<std::uint64_t, 8> rides{};  ///< The starts again for a ride, and nothing for a leap.
    int doublings = 0;

    [[gnu::target("avx2")]] std::uint64_t fill_by_fours(std::uint64_t from, std::uint64_t occupied) const {
        using Lanes [[gnu::vector_size(32)]] = std::uint64_t;
        return fill<Lanes>(from, occupied);
    }
    [[gnu::target("avx512f")]] std::uint64_t fill_at_once(std::uint64_t from, std::uint64_t occupied) const {
        using Lanes [[gnu::vector_size(64)]] = std::uint64_t;
        return fill<Lanes>(from, occupied);
    }

    template <class Lanes>
    [[gnu::always_inline]] std::uint64_t fill(std::uint64_t from, std::uint64_t occupied) const {
        constexpr std::size_t lanes = sizeof(Lanes) / sizeof(std::uint64_t);
        Lanes reached{};
#pragma GCC unroll 2
        for (std::size_t first = 0; first < 8; first += lanes) {
            Lanes step, moving, open;
            std::memcpy(&step, &by[first], sizeof step);
            std::memcpy(&moving, &starts[first], sizeof moving);
            std::memcpy(&open, &rides[first], sizeof open);
            moving &= from;
            open &= ~occupied;
            Lanes stride = step;
            for (int doubling = 0; doubling < doublings; ++doubling, stride = (stride + stride) & 63) {
                moving |= open & (moving << stride | moving >> (-stride & 63));
                open &= open << stride | open >> (-stride & 63);
            }
            reached |= moving << step | moving >> (-step & 63);
        }
        std::uint64_t all = 0;
#pragma GCC unroll 8
        for (std::size_t lane = 0; lane < lanes; ++lane) all |= reached[lane];
        return all;
    }
};
#endif

template <std::size_t Words>
class Strides {
public:
    using Set = Bits<Words>;

    explicit Strides(Simd simd) : simd_(simd) {}

    /// A step of `by` from any of `starts`, which may be repeated up to 2^doublings times.
    void add(unsigned by, const Set& starts, int doublings) {
#if defined(__x86_64__)
        const std::size_t lane = strides_.size() % 8;
        if (lane == 0) eights_.emplace_back();
        EightStrides& eight = eights_.back();
        eight.by[lane] = by % 64;
        eight.starts[lane] = starts.words[0];
        eight.rides[lane] = doublings > 0 ? starts.words[0] : 0;
        eight.doublings = std::max(eight.doublings, doublings);
#endif
        strides_.push_back({by, doublings, starts});
    }

    /// Where pieces on `from` can go, the first occupied cell of each ride included.
    Set fill(const Set& from, const Set& occupied) const {
        Set reached;
#if defined(__x86_64__)
        if (Words == 1 && simd_ != Simd::scalar) {
            for (const EightStrides& eight : eights_)
                reached.words[0] |= simd_ == Simd::avx512 ? eight.fill_at_once(from.words[0], occupied.words[0])
                                                          : eight.fill_by_fours(from.words[0], occupied.words[0]);
            return reached;
        }
#endif
        for (const auto& [by, doublings, starts] : strides_) {
            Set moving = from & starts;
            Set open = starts - occupied;
            for (int doubling = 0; doubling < doublings; ++doubling) {
                moving |= open & rotated(moving, by << doubling);
                open &= rotated(open, by << doubling);
            }
            reached |= rotated(moving, by);
        }
        return reached;
    }

private:
    struct Stride {
        unsigned by;
        int doublings;
        Set starts;
    };

    Simd simd_;
    std::vector<Stride> strides_;
#if defined(__x86_64__)
    std::vector<EightStrides> eights_;
#endif
};

}  // namespace tabia::detail::chase
