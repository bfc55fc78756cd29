// The ways to add walls to a board, numbered, so that each can be a task of its own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <tabia/algebra/burnside.hpp>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/selection/selection.hpp>
#include <vector>

namespace tabia::detail {

class WallSets {
public:
    /// Sets of `walls` cells, or of any number, that avoid the given pieces and that `rules.fixing` keeps.
    /// Of sets that `group` maps to each other only the least is used.
    WallSets(std::size_t cells, const SetRules& rules, std::optional<int> walls, PermutationGroup group,
             const Budget& budget)
        : walls_(walls), group_(std::move(group)), group_charge_(charge_for(group_, budget)) {
        std::size_t largest = 1;
        for (const std::vector<Vertex>& orbit : point_orbits(cells, rules.fixing))
            if (std::ranges::find_first_of(orbit, rules.given) == orbit.end()) {
                orbits_.push_back(orbit);
                largest = std::max(largest, orbit.size());
            }
        fewest_ = walls ? (*walls + largest - 1) / largest : 0;
        const std::size_t most = std::min<std::size_t>(orbits_.size(), walls.value_or(SizeRange::endless));
        if (static_cast<double>(most) * static_cast<double>(orbits_.size()) > 1e7) {
            size_ = too_many;
            return;
        }
        table_charge_ = Charge(budget, 8.0 * static_cast<double>((orbits_.size() + 1) * (most + 12)));
        choose_.assign(orbits_.size() + 1, std::vector<std::uint64_t>(most + 1));
        for (std::size_t n = 0; n <= orbits_.size(); ++n)
            for (std::size_t k = 0; k <= std::min(n, most); ++k)
                choose_[n][k] = k == 0 ? 1 : std::min(too_many, choose_[n - 1][k - 1] + choose_[n - 1][k]);
        for (std::size_t k = fewest_; k <= most; ++k) size_ = std::min(too_many, size_ + choose_.back()[k]);
    }

    /// About how many sets are used.
    double effort() const { return static_cast<double>(size_) / static_cast<double>(group_.size()); }
    std::uint64_t size() const {
        if (size_ == too_many) throw Stopped{"there are too many ways to place the walls to try each"};
        return size_;
    }

    struct Entry {
        std::vector<Vertex> walls{};
        std::size_t weight = 0;  ///< How many sets it stands for; 0 if it is not used.
    };

    Entry operator[](std::uint64_t number) const {
        std::size_t left = fewest_;
        for (; number >= choose_.back()[left]; ++left) number -= choose_.back()[left];
        Entry entry;
        for (std::size_t orbit = orbits_.size(); left > 0;)
            if (choose_[--orbit][left] <= number) {
                number -= choose_[orbit][left--];
                entry.walls.insert(entry.walls.end(), orbits_[orbit].begin(), orbits_[orbit].end());
            }
        if (walls_ && std::ssize(entry.walls) != walls_) return {};
        std::ranges::sort(entry.walls);
        std::size_t stabilizer = 0;
        for (const Permutation& motion : group_) {
            const std::vector<Vertex> image = image_of(entry.walls, motion);
            if (image < entry.walls) return {};
            stabilizer += image == entry.walls ? 1 : 0;
        }
        entry.weight = group_.size() / stabilizer;
        return entry;
    }

    static std::vector<Vertex> image_of(const std::vector<Vertex>& walls, const Permutation& motion) {
        std::vector<Vertex> image = composed(motion, walls);
        std::ranges::sort(image);
        return image;
    }

private:
    static constexpr std::uint64_t too_many = std::uint64_t{1} << 62;

    std::optional<int> walls_;
    PermutationGroup group_;
    Charge group_charge_;
    Charge table_charge_;
    std::vector<std::vector<Vertex>> orbits_;
    std::vector<std::vector<std::uint64_t>> choose_;
    std::size_t fewest_ = 0;
    std::uint64_t size_ = 0;
};

}  // namespace tabia::detail
