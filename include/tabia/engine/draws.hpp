// Exactly uniform samples, from counts alone. Each draw is a rank among the solutions. The family is split until a part
// is small enough to list, and only the parts that hold a rank are split further.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <tabia/core/budget.hpp>
#include <tabia/core/count.hpp>
#include <tabia/core/random.hpp>
#include <utility>
#include <vector>

namespace tabia {

inline constexpr std::size_t most_samples = 10'000'000;

namespace detail {

inline void require_sample_size(std::size_t size) {
    if (size == 0) fail("a sample has at least one solution");
    if (size > most_samples) fail<TooLarge>("a sample of ", size, " solutions: the most is ", most_samples);
}

/// Unlike `Random::below`, it has no bias at all. The bound is positive.
inline Count uniform_below(const Count& bound, Random& random) {
    const std::size_t bits = msb(bound) + 1;
    while (true) {
        Count number = random.word() >> (63 - (bits - 1) % 64);
        for (std::size_t word = 0; word < (bits - 1) / 64; ++word) number = number << 64 | random.word();
        if (number < bound) return number;
    }
}

/// A part of a family: the solutions that have all of some items and none of others.
struct Narrowing {
    std::vector<std::uint32_t> taken{};
    std::vector<std::uint32_t> barred{};
};

template <class Solution>
struct Subtrees {
    /// Decided in this order. If there are none, the whole family is listed.
    std::vector<std::uint32_t> items{};
    std::function<Count(const Narrowing&)> count{};
    std::function<void(const Narrowing&, const std::function<void(const Solution&)>&)> list{};
};

template <class Solution>
class Draws {
public:
    Draws(const Subtrees<Solution>& family, const Budget& budget) : family_(&family), budget_(&budget) {}

    /// Empty if there is no solution.
    std::vector<Solution> sample(std::size_t size) && {
        const Count total = family_->count({});
        if (total == 0) return {};
        const Charge charge(*budget_, static_cast<double>(size * (sizeof(Draw) + 2 * sizeof(Solution))));
        Random random(budget_->control().seed);
        std::vector<Draw> draws;
        for (Pulse pulse(*budget_); draws.size() < size; pulse())
            draws.emplace_back(uniform_below(total, random), draws.size());
        std::ranges::sort(draws);
        drawn_.resize(size);
        for (waiting_.push_back({{}, 0, total, draws}); !waiting_.empty();) {
            Part part = std::move(waiting_.back());
            waiting_.pop_back();
            if (is_worth_splitting(part))
                split(std::move(part));
            else
                pick_from(part);
        }
        std::vector<Solution> solutions;
        for (std::optional<Solution>& solution : drawn_) solutions.push_back(std::move(solution).value());
        return solutions;
    }

private:
    using Draw = std::pair<Count, std::size_t>;  ///< A rank, and its place in the sample.

    struct Part {
        Narrowing narrowing;
        Count first_rank;
        Count size;
        std::span<const Draw> draws;
    };

    static std::size_t depth_of(const Part& part) { return part.narrowing.taken.size() + part.narrowing.barred.size(); }

    bool is_worth_splitting(const Part& part) const {
        constexpr std::size_t listed_for_each_draw = 2000;
        constexpr std::size_t small_family = 1'000'000;
        return depth_of(part) < family_->items.size() && part.size > listed_for_each_draw * part.draws.size() &&
               (depth_of(part) > 0 || part.size > small_family);
    }

    void split(Part without) {
        budget_->check();
        const std::uint32_t item = family_->items[depth_of(without)];
        Part with = without;
        with.narrowing.taken.push_back(item);
        with.size = family_->count(with.narrowing);
        without.narrowing.barred.push_back(item);
        without.first_rank += with.size;
        without.size -= with.size;
        const auto end = std::ranges::lower_bound(with.draws, Draw(without.first_rank, 0));
        with.draws = with.draws.first(end - with.draws.begin());
        without.draws = without.draws.subspan(with.draws.size());
        for (Part* part : {&without, &with})
            if (!part->draws.empty()) waiting_.push_back(std::move(*part));
    }

    void pick_from(const Part& part) {
        struct AllPicked {};
        Count rank = part.first_rank;
        auto draw = part.draws.begin();
        try {
            family_->list(part.narrowing, [&](const Solution& solution) {
                for (; draw->first == rank; ++draw) {
                    drawn_[draw->second] = solution;
                    if (draw + 1 == part.draws.end()) throw AllPicked{};
                }
                ++rank;
            });
        } catch (const AllPicked&) {
            return;
        }
    }

    const Subtrees<Solution>* family_;
    const Budget* budget_;
    std::vector<Part> waiting_;
    std::vector<std::optional<Solution>> drawn_;
};

template <class Solution>
Result<std::vector<Solution>> sample_or_none(std::vector<Solution> solutions, const std::string& method) {
    using Sample = Result<std::vector<Solution>>;
    return solutions.empty() ? Sample::none("there is no solution to draw", method)
                             : Sample::solved(std::move(solutions), method);
}

}  // namespace detail
}  // namespace tabia
