// Union-find, whose roots do not depend on the order of the unions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace tabia::detail {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0U); }

    std::uint32_t root(std::uint32_t member) {
        while (parent_[member] != member) member = parent_[member] = parent_[parent_[member]];
        return member;
    }
    /// The least member of a set is its root.
    void unite(std::uint32_t one, std::uint32_t other) {
        const auto [least, greatest] = std::minmax({root(one), root(other)});
        parent_[greatest] = least;
    }

private:
    std::vector<std::uint32_t> parent_;
};

}  // namespace tabia::detail
