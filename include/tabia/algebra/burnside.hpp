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

/// The elements that keep among themselves the objects that all the generators fix: the normalizer of their group.
inline PermutationGroup normalizer(PermutationGroup group, const std::vector<Permutation>& generators,
                                   const Budget& budget) {
    if (generators.empty()) return group;
    const PermutationGroup generated = generated_group(generators, generators[0].size(), budget);
    std::erase_if(group, [&](const Permutation& element) {
        budget.check();
        return std::ranges::any_of(generators, [&](const Permutation& generator) {
            const Permutation product = composed(element, generator);
            return std::ranges::none_of(generated,
                                        [&](const Permutation& other) { return composed(other, element) == product; });
        });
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

inline std::vector<ConjugacyClass> conjugacy_classes(const PermutationGroup& group, const Budget& budget) {
    const std::vector<std::uint32_t> base = base_of(group);
    // h g h^-1 is known by what it does to the base, for which only h^-1 of the base is needed.
    std::vector<Permutation> preimages;
    for (const Permutation& element : group) {
        budget.check();
        Permutation& preimage = preimages.emplace_back();
        for (const std::uint32_t point : base)
            preimage.push_back(static_cast<std::uint32_t>(std::ranges::find(element, point) - element.begin()));
    }
    std::vector<ConjugacyClass> classes;
    std::set<Permutation> seen;
    for (const Permutation& element : group) {
        const std::size_t before = seen.size();
        if (seen.contains(composed(element, base))) continue;
        budget.check();
        for (std::size_t other = 0; other < group.size(); ++other)
            seen.insert(composed(group[other], composed(element, preimages[other])));
        classes.push_back({element, seen.size() - before});
    }
    return classes;
}

template <std::invocable<const Permutation&> FixedBy>
OrbitCount burnside(const PermutationGroup& group, FixedBy fixed_by, const Budget& budget) {
    if (group.empty() || !std::ranges::is_sorted(group.front())) fail("a group must list the identity first");
    const Charge for_group = charge_for(group, budget);
    OrbitCount counts{.solutions = fixed_by(group.front())};
    budget.note_group_order(group.size());
    if (counts.solutions == 0) return counts;
    Count fixed = 0;
    for (const auto& [representative, size] : conjugacy_classes(group, budget))
        fixed += representative == group.front() ? counts.solutions : Count(Count(fixed_by(representative)) * size);
    if (fixed % group.size() != 0)
        fail("the fixed counts add up to no multiple of the group's order, so the group does not act on these objects");
    counts.orbits = fixed / group.size();
    return counts;
}

}  // namespace detail

/// In order of their least elements, so the identity's class is the first.
inline std::vector<ConjugacyClass> conjugacy_classes(const PermutationGroup& group) {
    return detail::conjugacy_classes(group, detail::Budget());
}

/// `fixed_by(g)` counts the objects that g fixes. The group must map the objects to themselves.
template <std::invocable<const Permutation&> FixedBy>
OrbitCount burnside(const PermutationGroup& group, FixedBy fixed_by) {
    return detail::within_memory(
        "the group", [&](const detail::Budget& budget) { return detail::burnside(group, fixed_by, budget); });
}

}  // namespace tabia
