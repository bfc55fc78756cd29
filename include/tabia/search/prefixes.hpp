// The split named `prefix`. A task decides the first variables in their own order, until a fixed allowance is spent: a
// false one costs 1, and a true one 4. The tasks are numbered in lexicographic order, false before true. They depend
// on nothing but the number of variables and of shards, so no change to the rules' lowering or the search can move
// them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/search/walker.hpp>
#include <vector>

namespace tabia::detail {

class Prefixes {
public:
    /// The allowance is the least that gives so many tasks, or that decides every variable.
    Prefixes(std::size_t variables, std::uint64_t fewest) : longest_(std::min(variables, most_decided)) {
        tasks_.emplace_back(longest_ + 1, 1);
        while (size() < fewest && allowance() < cost_of_true * longest_) {
            std::vector<std::uint64_t> row{1};
            for (std::size_t left = 1; left <= longest_; ++left)
                row.push_back(tasks_.back()[left - 1] + tasks_[after_true(tasks_.size())][left - 1]);
            tasks_.push_back(std::move(row));
        }
    }

    std::uint64_t size() const { return tasks_.back().back(); }

    Decisions operator[](std::uint64_t task) const {
        Decisions decisions;
        for (std::size_t left = allowance(); left > 0 && decisions.size() < longest_;) {
            const auto variable = static_cast<Variable>(decisions.size());
            const std::uint64_t if_false = tasks_[left - 1][longest_ - variable - 1];
            const bool value = task >= if_false;
            decisions.push_back(value ? true_bit(variable) : false_bit(variable));
            task -= value ? if_false : 0;
            left = value ? after_true(left) : left - 1;
        }
        return decisions;
    }

private:
    static constexpr std::size_t cost_of_true = 4;
    static constexpr std::size_t most_decided = 256;

    static std::size_t after_true(std::size_t allowance) { return allowance - std::min(allowance, cost_of_true); }
    std::size_t allowance() const { return tasks_.size() - 1; }

    std::size_t longest_;
    std::vector<std::vector<std::uint64_t>> tasks_;  ///< By the allowance that is left, and the variables.
};

}  // namespace tabia::detail
