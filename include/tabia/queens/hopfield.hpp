// Freeman's Hopfield network (Zhao, section 1.3.2). Each cell is a unit that is on or off. Every two
// units inhibit each other with weight -2, and by -2 more if they share a line; each gets the input
// 2n + 3. With k units on and a attacking pairs the energy is (k - n - 2)^2 + 2a, less a constant, and
// its least value is taken exactly at the solutions.
//
// Left to descend, the network nearly always rests in a false minimum. So units are updated with noise,
// as in a Boltzmann machine.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/core/result.hpp>
#include <tabia/graph/symmetry.hpp>
#include <vector>

namespace tabia {

class HopfieldNetwork {
public:
    static constexpr int largest_side = 1000;

    explicit HopfieldNetwork(int n) : n_(n) {
        if (n < 1) detail::fail("a network needs a side of at least 1");
        if (n > largest_side)
            detail::fail<TooLarge>("a Hopfield network takes a side of at most ", largest_side, ", not ", n);
    }

    static int weight(const Cell& one, const Cell& other) {
        const int down = std::abs(one[0] - other[0]);
        const int across = std::abs(one[1] - other[1]);
        return one == other ? 0 : down == 0 || across == 0 || down == across ? -4 : -2;
    }
    int input() const { return 2 * n_ + 3; }

    /// Of the state in which just these units are on.
    std::int64_t energy(const Cells& on) const {
        std::int64_t coupling = 0;
        for (const Cell& one : on)
            for (const Cell& other : on) coupling += weight(one, other);
        return -coupling / 2 - input() * std::ssize(on);
    }

    /// Runs from the empty board until the state is a solution. After `updates` it gives up, as `stopped`.
    Result<Permutation> settle(const Control& control = {}, std::uint64_t updates = 2'000'000'000) const {
        const detail::Budget budget(control);
        return detail::guarded("hopfield",
                               [&] { return Result<Permutation>::solved(run(budget, updates), "hopfield"); });
    }

private:
    Permutation run(const detail::Budget& budget, std::uint64_t updates) const {
        // Larger boards have more near-solutions to wander among, and need to be kept cooler.
        const double temperature = 1 / (1 + 0.5 * std::log(n_));
        constexpr int strongest = 15;
        std::array<std::uint64_t, 2 * strongest + 1> firing{};
        for (int field = -strongest; field <= strongest; ++field)
            firing[field + strongest] = static_cast<std::uint64_t>(0x1p62 / (1 + std::exp(-field / temperature)));

        detail::Random random(budget.control().seed);
        detail::Pulse pulse(budget, 1 << 18);
        std::vector<std::uint8_t> on(n_ * n_);
        std::vector<int> on_line(6 * n_);
        int units_on = 0;
        int attacks = 0;
        while (units_on != n_ || attacks != 0) {
            if (updates-- == 0) throw detail::Stopped{"the network did not settle"};
            pulse();
            const int row = random.below(n_);
            const int column = random.below(n_);
            const std::array lines{row, n_ + column, 2 * n_ + row + column, 5 * n_ + row - column};
            const int was = on[row * n_ + column];
            const int attackers =
                on_line[lines[0]] + on_line[lines[1]] + on_line[lines[2]] + on_line[lines[3]] - 4 * was;
            const int field = input() - 2 * (units_on - was) - 2 * attackers;  // The weighted sum over all other units.
            const int change =
                (random.word() >> 2 < firing[std::clamp(field, -strongest, strongest) + strongest] ? 1 : 0) - was;
            if (change == 0) continue;
            on[row * n_ + column] = static_cast<std::uint8_t>(was + change);
            for (const int line : lines) on_line[line] += change;
            units_on += change;
            attacks += change * attackers;
        }
        Permutation columns;
        for (int unit = 0; unit < n_ * n_; ++unit)
            if (on[unit] != 0) columns.push_back(unit % n_);
        return columns;
    }

    int n_;
};

}  // namespace tabia
