// What a question says of the size of its solutions, and of how to find them.
#pragma once

#include <optional>
#include <tabia/engine/cnf.hpp>
#include <tabia/method/names.hpp>
#include <tabia/model/goal.hpp>

namespace tabia::detail {

struct Wishes {
    std::optional<int> size{};
    std::optional<Measure> extreme{};  ///< Only the largest, or the smallest.
    bool has_score = false;            ///< Of those, only the best by the model's score.
    SetMethod method = SetMethod::automatic;
    SatSolver sat{};

    bool is_optimum() const { return extreme || has_score; }
    Goal stated() const { return size ? Goal::of_size(*size) : Goal{}; }
};

}  // namespace tabia::detail
