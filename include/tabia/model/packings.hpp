// Bounds on the size of a solution. A packing is a family of capacities that share no variable, such as the rows of a
// board for a rook. No solution is larger than their sum and the number of variables that they leave out.
#pragma once

#include <algorithm>
#include <tabia/model/model.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct Packing {
    std::vector<Capacity> groups{};
    Variables loose{};

    int bound() const {
        auto total = static_cast<int>(loose.size());
        for (const Capacity& group : groups) total += group.most;
        return total;
    }
};

/// Greedy cliques of the conflicts, on the variables that are not yet taken.
inline std::vector<Capacity> cliques_of(const Model& model, std::vector<bool> is_taken, const Budget& budget) {
    Pulse pulse(budget, 1 << 16);
    std::vector<Capacity> cliques;
    for (Variable first = 0; first < model.variables(); ++first) {
        if (is_taken[first] || model.conflicts[first].empty()) continue;
        Variables& clique = cliques.emplace_back(Capacity{{first}}).members;
        for (const Variable next : model.conflicts[first]) {
            pulse(std::ssize(clique));
            if (!is_taken[next] && std::ranges::all_of(clique, [&](Variable member) {
                    return std::ranges::binary_search(model.conflicts[next], member);
                }))
                clique.push_back(next);
        }
        for (const Variable member : clique) is_taken[member] = true;
    }
    return cliques;
}

/// The tightest few, the best first. There is always one. Rules list their capacities a family at a time, so a packing
/// ends where the next capacity meets it. With a quota, they are packings of its members alone.
inline std::vector<Packing> packings_of(const Model& model, const Budget& budget, const Quota* quota = nullptr) {
    constexpr std::size_t most_packings = 4;
    constexpr double worst_ratio = 1.3;
    std::vector<Packing> packings;
    Packing packing;
    std::vector<bool> is_outside(model.variables(), quota != nullptr);
    for (const Variable member : quota != nullptr ? quota->members : Variables{}) is_outside[member] = false;
    std::vector<bool> is_taken = is_outside;
    const auto finish = [&] {
        budget.check();
        for (Variable variable = 0; variable < model.variables(); ++variable)
            if (!is_taken[variable]) packing.loose.push_back(variable);
        is_taken = is_outside;
        const auto place = std::ranges::upper_bound(packings, packing.bound(), {}, &Packing::bound);
        packings.insert(place, std::exchange(packing, {}));
        if (packings.size() > most_packings) packings.pop_back();
    };
    const auto pack = [&](const std::vector<Capacity>& capacities) {
        for (auto [members, most] : capacities) {
            std::erase_if(members, [&](Variable member) -> bool { return is_outside[member]; });
            if (members.empty() || (quota != nullptr && members == quota->members && most >= quota->least)) continue;
            if (std::ranges::any_of(members, [&](Variable member) -> bool { return is_taken[member]; })) finish();
            for (const Variable member : members) is_taken[member] = true;
            packing.groups.push_back({members, std::min(most, static_cast<int>(members.size()))});
        }
        finish();
    };
    pack(model.capacities);
    if (const auto cliques = cliques_of(model, is_outside, budget); !cliques.empty()) {
        const auto is_same = [&](const Packing& known) {
            return std::ranges::equal(known.groups, cliques, {}, &Capacity::members, &Capacity::members);
        };
        if (std::ranges::none_of(packings, is_same)) pack(cliques);
    }
    while (packings.back().bound() > worst_ratio * packings[0].bound()) packings.pop_back();
    return packings;
}

}  // namespace tabia::detail
