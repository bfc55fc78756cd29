// A question about sets of pieces, as a plain value.
#pragma once

#include <memory>
#include <optional>
#include <tabia/graph/arena.hpp>
#include <tabia/method/wishes.hpp>
#include <tabia/rule/objective.hpp>
#include <tabia/rule/rule.hpp>
#include <vector>

namespace tabia::detail {

struct SetQuestion {
    Arena arena;

    // These make the family.
    std::vector<std::shared_ptr<const BoundRule>> rules{};
    std::optional<Cells> within{};  ///< Given pieces are exempt.
    bool is_blocking = false;

    bool minimal = false;
    bool maximal = false;

    // These choose among the members that are left.
    Cells given{};
    std::vector<Symmetry> symmetries{};
    std::optional<Objective> objective{};
    bool wants_least = false;  ///< Of the objective.
    Wishes wishes{};

    bool trusts_users = true;  ///< If not, users' rules are taken by their definitions alone.
};

}  // namespace tabia::detail
