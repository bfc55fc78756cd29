// The numbers that a rule allows: `at_most(1)`, `exactly(0) | exactly(2)`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <ostream>
#include <string_view>
#include <tabia/core/words.hpp>
#include <utility>
#include <vector>

namespace tabia {

class CountRange {
public:
    /// From `least` to `most`, both included.
    CountRange(int least, int most) : runs_{{least, most}} {
        if (std::min(least, most) < 0)
            detail::fail("a count is never negative, so a range cannot have ", std::min(least, most));
        if (most < least) detail::fail("the range ", least, "..", most, " runs backwards");
    }

    bool contains(std::ptrdiff_t count) const {
        return std::ranges::any_of(runs_, [&](const auto& run) { return run.first <= count && count <= run.second; });
    }
    /// The greatest number in it, which is the greatest `int` if it has no end.
    int most() const { return runs_.back().second; }

    friend CountRange operator|(CountRange some, const CountRange& more) {
        auto all = std::exchange(some.runs_, {});
        all.insert(all.end(), more.runs_.begin(), more.runs_.end());
        std::ranges::sort(all);
        for (const auto& [least, most] : all) {
            if (some.runs_.empty() || least - 1 > some.most()) some.runs_.emplace_back(least, most);
            some.runs_.back().second = std::max(some.most(), most);
        }
        return some;
    }
    friend bool operator==(const CountRange&, const CountRange&) = default;

    /// As `parse_range` reads it.
    friend std::ostream& operator<<(std::ostream& out, const CountRange& range) {
        for (const auto& [least, most] : range.runs_) {
            out << (least == range.runs_[0].first ? "" : ",") << least << (least == most ? "" : "..");
            if (least != most && most != std::numeric_limits<int>::max()) out << most;
        }
        return out;
    }

private:
    std::vector<std::pair<int, int>> runs_;  ///< In order, with gaps between them.
};

inline CountRange exactly(int count) { return {count, count}; }
inline CountRange at_least(int count) { return {count, std::numeric_limits<int>::max()}; }
inline CountRange at_most(int count) { return {0, count}; }

/// `2`, `1..3`, `1..`, `..2`, or several of these joined by commas.
inline CountRange parse_range(std::string_view word) {
    const auto run = [&](std::string_view part) -> CountRange {
        const std::size_t dots = part.find("..");
        const auto end = [&](std::string_view digits, int otherwise) {
            if (detail::trimmed(digits).empty() && dots != part.npos && detail::trimmed(part) != "..") return otherwise;
            const auto number = detail::to_number<int>(detail::trimmed(digits));
            if (!number)
                detail::fail(detail::in_quotes(word), " is not a range: write one like 2, 1..3, 1.., ..2 or 0,2");
            return *number;
        };
        const int least = end(part.substr(0, dots), 0);
        return {least, dots == part.npos ? least : end(part.substr(dots + 2), std::numeric_limits<int>::max())};
    };
    const auto parts = detail::split(word, ',');
    CountRange range = run(parts.empty() ? "" : parts[0]);
    for (const std::string_view part : parts) range = range | run(part);
    return range;
}

}  // namespace tabia
