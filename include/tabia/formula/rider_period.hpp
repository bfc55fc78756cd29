// A bound on the period of the count of k riders on a square board. The placements are the lattice points inside a cube
// of 2k dimensions that avoid the hyperplanes of attack, so the count is a quasi-polynomial of degree 2k, whose period
// divides the denominator of the vertices of that arrangement (Chaiken, Hanusa and Zaslavsky, "A q-queens problem, I").
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <set>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/piece/piece.hpp>
#include <vector>

namespace tabia::detail {

class RiderPeriod {
public:
    /// Nothing unless every move is a ride by a short step that skips no cell, and the vertices are few enough to find.
    static std::optional<std::int64_t> of(const std::vector<Move>& moves, int pieces, const Budget& budget) {
        constexpr int most_systems = 3'000'000;
        constexpr int longest = 8;
        std::set<std::pair<int, int>> slopes;
        for (const auto& [step, range] : moves) {
            if (range != unlimited || std::gcd(step[0], step[1]) != 1 ||
                std::max(std::abs(step[0]), std::abs(step[1])) > longest)
                return std::nullopt;
            slopes.insert(std::max(std::pair(step[0], step[1]), std::pair(-step[0], -step[1])));
        }
        if (pieces > most_pieces) return std::nullopt;
        RiderPeriod search(slopes, pieces, budget);
        if (binomial(search.planes_.size(), search.unknowns_) > most_systems) return std::nullopt;
        search.meet({}, 0);
        return search.period_ <= longest_period ? std::optional(search.period_) : std::nullopt;
    }

private:
    static constexpr int most_pieces = 4;
    static constexpr std::int64_t longest_period = 1 << 20;
    static constexpr std::size_t right_side = 2 * std::size_t{most_pieces};

    using Equation = std::array<std::int64_t, right_side + 1>;

    RiderPeriod(const std::set<std::pair<int, int>>& slopes, std::size_t pieces, const Budget& budget)
        : unknowns_(2 * pieces), pulse_(budget) {
        for (std::size_t unknown = 0; unknown < unknowns_; ++unknown)
            for (const int side : {0, 1}) {
                planes_.emplace_back()[unknown] = 1;
                planes_.back()[right_side] = side;
            }
        for (std::size_t other = 0; other < unknowns_; other += 2)
            for (std::size_t one = 0; one < other; one += 2)
                for (const auto& [down, across] : slopes) {
                    Equation& attack = planes_.emplace_back();
                    attack[one] = across;
                    attack[one + 1] = -down;
                    attack[other] = -across;
                    attack[other + 1] = down;
                }
    }

    static std::size_t pivot_of(const Equation& equation) {
        return std::ranges::find_if(equation, [](std::int64_t entry) { return entry != 0; }) - equation.begin();
    }

    static void eliminate(Equation& equation, const Equation& by) {
        const std::size_t pivot = pivot_of(by);
        const std::int64_t factor = equation[pivot];
        if (factor == 0) return;
        std::int64_t divisor = 0;
        for (std::size_t at = 0; at < equation.size(); ++at)
            divisor = std::gcd(divisor, equation[at] = equation[at] * by[pivot] - by[at] * factor);
        for (std::int64_t& entry : equation) entry /= std::max<std::int64_t>(divisor, 1);
    }

    /// The system is in reduced echelon form. It is extended by the planes from the first on.
    void meet(const std::vector<Equation>& system, std::size_t first) {
        if (system.size() == unknowns_) return note_vertex(system);
        for (std::size_t plane = first; plane + unknowns_ <= planes_.size() + system.size(); ++plane) {
            pulse_();
            Equation added = planes_[plane];
            for (const Equation& known : system) eliminate(added, known);
            if (pivot_of(added) >= right_side) continue;
            std::vector<Equation> larger = system;
            for (Equation& known : larger) eliminate(known, added);
            larger.push_back(added);
            meet(larger, plane + 1);
        }
    }

    void note_vertex(const std::vector<Equation>& system) {
        std::int64_t denominator = 1;
        for (const Equation& equation : system) {
            const std::int64_t below = equation[pivot_of(equation)];
            const std::int64_t above = below < 0 ? -equation[right_side] : equation[right_side];
            if (above < 0 || above > std::abs(below)) return;
            denominator = std::lcm(denominator, below / std::gcd(above, below));
        }
        if (period_ <= longest_period) period_ = std::lcm(period_, denominator);
    }

    std::size_t unknowns_;
    Pulse pulse_;
    std::vector<Equation> planes_;
    std::int64_t period_ = 1;
};

}  // namespace tabia::detail
