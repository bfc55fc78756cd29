// A GPU's warp of 32 lanes, on one CPU thread. Each lane runs alone up to its next vote or meeting, so code that
// reads another lane's write too early goes wrong here as it could there.
#pragma once

#include <ucontext.h>

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

namespace tabia::testing {

class PretendWarp {
public:
    static constexpr unsigned width = 32;

    static unsigned lane() { return lane_; }
    static unsigned votes(bool vote) { return or_of_all(vote ? 1U << lane_ : 0); }
    static unsigned count(unsigned bits) { return static_cast<unsigned>(std::popcount(bits)); }
    static unsigned first(unsigned bits) { return static_cast<unsigned>(std::countr_zero(bits)); }
    static void meet() { or_of_all(0); }
    static std::uint32_t claim(std::uint32_t* counter, std::uint32_t amount) {
        return or_of_all(lane_ == 0 ? std::exchange(*counter, *counter + amount) : 0);
    }

    /// False if some lanes ended while others waited for them.
    static bool run(std::function<void()> kernel) {
        constexpr std::size_t stack_bytes = 1 << 16;
        std::vector<char> stacks(width * stack_bytes);
        kernel_ = std::move(kernel);
        for (unsigned lane = 0; lane < width; ++lane) {
            getcontext(&lanes_[lane]);
            lanes_[lane].uc_stack = {.ss_sp = &stacks[lane * stack_bytes], .ss_flags = 0, .ss_size = stack_bytes};
            lanes_[lane].uc_link = &scheduler_;
            makecontext(&lanes_[lane], [] { kernel_(); }, 0);
        }
        unsigned flip = 0;  // The lanes go up in one round and down in the next.
        do {
            agreed_ = std::exchange(offered_, 0);
            waiting_ = 0;
            flip ^= width - 1;
            for (unsigned turn = 0; turn < width; ++turn) swapcontext(&scheduler_, &lanes_[lane_ = turn ^ flip]);
        } while (waiting_ == width);
        return waiting_ == 0;
    }

private:
    static unsigned or_of_all(unsigned bits) {
        offered_ |= bits;
        ++waiting_;
        swapcontext(&lanes_[lane_], &scheduler_);
        return agreed_;
    }

    static inline std::function<void()> kernel_;
    static inline std::array<ucontext_t, width> lanes_{};
    static inline ucontext_t scheduler_{};
    static inline unsigned lane_ = 0;
    static inline unsigned waiting_ = 0;
    static inline unsigned offered_ = 0;
    static inline unsigned agreed_ = 0;
};

}  // namespace tabia::testing
