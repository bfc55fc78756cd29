// Burnside's lemma: the number of orbits of a finite group is the mean number of objects that its
// elements fix. Conjugate elements fix equally many, so one of each class is enough.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <set>
#include <span>
#include <tabia/core/count.hpp>
#include <tabia/graph/symmetry.hpp>
#include <vector>

namespace tabia {

struct ConjugacyClass {
    Permutation representative;
    std::size_t size = 0;
};

namespace detail {

/// First `inner`, then `outer`.
inline Permutation composed(const Permutation& outer, Permutation inner) {
    for (std::uint32_t& image : inner) image = outer[image];
    return inner;
}

inline Permutation inverted(const Permutation& permutation) {
    Permutation inverse(permutation.size());
    for (std::uint32_t point = 0; point < permutation.size(); ++point) inverse[permutation[point]] = point;
    return inverse;
}

/// A few points whose images tell the elements apart.
inline std::vector<std::uint32_t> base_of(const PermutationGroup& group) {
    std::vector<std::uint32_t> base;
    for (const Permutation& element : group) {
        if (std::ranges::any_of(base, [&](std::uint32_t point) { return element[point] != point; })) continue;
        for (std::uint32_t point = 0; point < element.size(); ++point)
            if (element[point] != point) {
                base.push_back(point);
                break;
            }
    }
    return base;
}

/// The elements that keep the objects fixed by `symmetry` among themselves: its cyclic group's normalizer.
inline PermutationGroup normalizer(PermutationGroup group, const Permutation& symmetry) {
    std::vector<Permutation> powers{symmetry};
    while (!std::ranges::is_sorted(powers.back())) powers.push_back(composed(symmetry, powers.back()));
    std::erase_if(group, [&](const Permutation& element) {
        const Permutation product = composed(element, symmetry);
        return std::ranges::none_of(powers,
                                    [&](const Permutation& power) { return composed(power, element) == product; });
    });
    return group;
}

/// The orbits of the group that the permutations generate, in order of their least points.
inline std::vector<std::vector<std::uint32_t>> point_orbits(std::size_t points,
                                                            std::span<const Permutation> generators) {
    std::vector<std::vector<std::uint32_t>> orbits;
    std::vector<bool> seen(points);
    for (std::uint32_t first = 0; first < points; ++first) {
        if (seen[first]) continue;
        seen[first] = true;
        std::vector<std::uint32_t>& orbit = orbits.emplace_back(1, first);
        for (std::size_t at = 0; at < orbit.size(); ++at)
            for (const Permutation& generator : generators)
                if (const std::uint32_t image = generator[orbit[at]]; !seen[image]) {
                    seen[image] = true;
                    orbit.push_back(image);
                }
    }
    return orbits;
}

}  // namespace detail

/// In order of their least elements, so the identity's class is the first.
inline std::vector<ConjugacyClass> conjugacy_classes(const PermutationGroup& group) {
    const std::vector<std::uint32_t> base = detail::base_of(group);
    // h g h^-1 is known by what it does to the base, for which only h^-1 of the base is needed.
    std::vector<Permutation> preimages;
    for (const Permutation& element : group) {
        Permutation& preimage = preimages.emplace_back();
        for (const std::uint32_t point : base)
            preimage.push_back(static_cast<std::uint32_t>(std::ranges::find(element, point) - element.begin()));
    }
    std::vector<ConjugacyClass> classes;
    std::set<Permutation> seen;
    for (const Permutation& element : group) {
        const std::size_t before = seen.size();
        if (seen.contains(detail::composed(element, base))) continue;
        for (std::size_t other = 0; other < group.size(); ++other)
            seen.insert(detail::composed(group[other], detail::composed(element, preimages[other])));
        classes.push_back({element, seen.size() - before});
    }
    return classes;
}

/// `fixed_by(g)` counts the objects that g fixes. The group must map the objects to themselves.
template <std::invocable<const Permutation&> FixedBy>
OrbitCount burnside(const PermutationGroup& group, FixedBy fixed_by) {
    if (group.empty() || !std::ranges::is_sorted(group.front())) detail::fail("a group must list the identity first");
    OrbitCount counts{.solutions = fixed_by(group.front())};
    if (counts.solutions == 0) return counts;
    Count fixed = 0;
    for (const auto& [representative, size] : conjugacy_classes(group))
        fixed += representative == group.front() ? counts.solutions : Count(Count(fixed_by(representative)) * size);
    if (fixed % group.size() != 0)
        detail::fail(
            "the fixed counts add up to no multiple of the group's order, so the group does not act on these objects");
    counts.orbits = fixed / group.size();
    return counts;
}

}  // namespace tabia
