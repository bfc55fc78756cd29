// Turns a position into the tables that the join reads.
//
// The open rows are cut into an upper and a lower half, and each half is filled from its outer edge
// towards the cut. All that a half-filled board must remember is which rays are in use. A ray holds
// a bit of that state only from the first row that can mark it to the last that can test it, so the
// bits are handed out as a compiler hands out registers, and one word of 32 usually does.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <tabia/rows/problem.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr unsigned most_joined_rows = 18;
inline constexpr unsigned most_half_rows = most_joined_rows / 2;
inline constexpr unsigned most_state_words = 4;

using RayBits = std::array<std::uint32_t, most_state_words>;

/// One row of a half. A piece may go in column c of a state that misses `tests[c]`; the state then
/// loses `ended` and gains `marks[c]`. Columns are numbered among the open ones.
struct RowStep {
    unsigned row = 0;
    std::uint32_t columns = 0;
    RayBits ended{};
    std::array<RayBits, most_joined_rows> tests{};
    std::array<RayBits, most_joined_rows> marks{};
};

struct HalfPlan {
    unsigned rows = 0;
    std::array<RowStep, most_half_rows> steps{};
};

/// Two filled halves make a solution if their columns are complementary and their states disjoint.
struct JoinPlan {
    unsigned columns = 0;
    unsigned words = 1;
    std::array<HalfPlan, 2> halves{};
};

class JoinPlanner {
public:
    /// Needs 2 to `most_joined_rows` open rows. False if the rays need more bits than a state has.
    bool plan(const RowProblem& problem, const RowPosition& position, JoinPlan& plan) {
        position_ = &position;
        plan = {.columns = size_of(position.open_rows)};
        unsigned number = 0;
        for (auto left = position.open_columns; left != 0; left &= left - 1) column_number_[lowest(left)] = number++;
        lay_out_rows(plan);

        // Rays that cross the cut come first, since both halves must give them the same bit.
        RayBits crossing{};
        std::array<std::array<RayBits, most_half_rows>, 2> taken{};
        for (auto& spans : inner_) spans.clear();
        for (const Ray& ray : problem.rays()) {
            std::array spans{span_of(plan.halves[0], ray.sources, ray.targets),
                             span_of(plan.halves[1], ray.targets, ray.sources)};
            if (spans[0].first < plan.halves[0].rows && spans[1].first < plan.halves[1].rows) {
                const auto bit = take_bit(crossing, plan);
                if (!bit) return false;
                for (unsigned side = 0; side < 2; ++side) {
                    spans[side].last = plan.halves[side].rows;
                    assign(*bit, spans[side], plan.halves[side], taken[side]);
                }
            } else {
                for (unsigned side = 0; side < 2; ++side)
                    if (spans[side].first < spans[side].last) inner_[side].push_back(spans[side]);
            }
        }
        // Intervals coloured in order of their ends use the fewest colours.
        for (unsigned side = 0; side < 2; ++side)
            for (unsigned last = plan.halves[side].rows - 1; last > 0; --last)
                for (const Span& span : inner_[side]) {
                    if (span.last != last) continue;
                    const auto bit = take_bit(taken[side][last - 1], plan);
                    if (!bit) return false;
                    assign(*bit, span, plan.halves[side], taken[side]);
                }
        return true;
    }

private:
    /// A ray as one half sees it: first marked at step `first`, last tested at step `last`.
    struct Span {
        const Squares* markers;
        const Squares* testers;
        unsigned first;
        unsigned last;
    };

    void lay_out_rows(JoinPlan& plan) const {
        plan.halves[0].rows = plan.columns / 2;
        plan.halves[1].rows = plan.columns - plan.halves[0].rows;
        auto rows = position_->open_rows;
        for (unsigned index = 0; index < plan.columns; ++index, rows &= rows - 1) {
            RowStep& step = index < plan.halves[0].rows ? plan.halves[0].steps[index]
                                                        : plan.halves[1].steps[plan.columns - 1 - index];
            step.row = lowest(rows);
            for (auto left = position_->free[step.row]; left != 0; left &= left - 1)
                step.columns |= 1U << column_number_[lowest(left)];
        }
    }

    Span span_of(const HalfPlan& half, const Squares& markers, const Squares& testers) const {
        Span span{&markers, &testers, half.rows, 0};
        for (unsigned step = 0; step < half.rows; ++step) {
            const unsigned row = half.steps[step].row;
            if ((markers[row] & position_->free[row]) != 0) span.first = std::min(span.first, step);
            if ((testers[row] & position_->free[row]) != 0) span.last = step;
        }
        return span;
    }

    static std::optional<unsigned> take_bit(RayBits& taken, JoinPlan& plan) {
        for (unsigned word = 0; word < most_state_words; ++word) {
            if (~taken[word] == 0) continue;
            const unsigned bit = lowest(~taken[word]);
            taken[word] |= 1U << bit;
            plan.words = std::max(plan.words, word + 1);
            return 32 * word + bit;
        }
        return std::nullopt;
    }

    void assign(unsigned bit, const Span& span, HalfPlan& half, std::array<RayBits, most_half_rows>& taken) const {
        const unsigned word = bit / 32;
        const std::uint32_t mask = 1U << bit % 32;
        for (unsigned index = span.first; index <= span.last && index < half.rows; ++index) {
            RowStep& step = half.steps[index];
            const std::uint32_t free = position_->free[step.row];
            if (index > span.first)
                for (auto left = (*span.testers)[step.row] & free; left != 0; left &= left - 1)
                    step.tests[column_number_[lowest(left)]][word] |= mask;
            if (index == span.last) {
                step.ended[word] |= mask;
                break;
            }
            taken[index][word] |= mask;
            for (auto left = (*span.markers)[step.row] & free; left != 0; left &= left - 1)
                step.marks[column_number_[lowest(left)]][word] |= mask;
        }
    }

    const RowPosition* position_ = nullptr;
    std::array<unsigned, most_rows> column_number_{};
    std::array<std::vector<Span>, 2> inner_;
};

}  // namespace tabia::detail
