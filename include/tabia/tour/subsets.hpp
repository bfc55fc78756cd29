// Counting tours of a small graph, however dense, by the recurrence of Bellman, Held and Karp: the paths
// through a set that end at v are the paths through the set without v that end a move before v.
// It takes 2^n n^2 steps, and keeps the sets of two sizes at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <tabia/core/count.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/moves/frame.hpp>
#include <vector>

namespace tabia::detail::touring {

/// 30! is below 2^128.
inline constexpr std::size_t most_subset_vertices = 30;

/// The sets of one size are numbered in rising order as binary numbers: by the sum of C(member, its rank).
class SubsetNumbers {
public:
    SubsetNumbers() {
        for (std::size_t n = 0; n < binomials_.size(); ++n) {
            binomials_[n][0] = 1;
            for (std::size_t k = 1; k <= n; ++k) binomials_[n][k] = binomials_[n - 1][k - 1] + binomials_[n - 1][k];
        }
    }
    std::size_t binomial(unsigned n, unsigned k) const { return binomials_[n][k]; }
    std::uint32_t set_at(std::size_t number, unsigned size) const {
        std::uint32_t set = 0;
        for (unsigned member = most_subset_vertices; size > 0; --member)
            if (binomial(member, size) <= number) {
                number -= binomial(member, size--);
                set |= 1U << member;
            }
        return set;
    }
    /// Gosper's next set of the same size.
    static std::uint32_t after(std::uint32_t set) {
        const std::uint32_t carried = set + (set & -set);
        return carried | (set ^ carried) >> 2 >> std::countr_zero(set);
    }

private:
    std::array<std::array<std::size_t, most_subset_vertices + 1>, most_subset_vertices + 1> binomials_{};
};

/// The graph needs three vertices or more, and no move may be forced.
inline Count counted_by_subsets(const MoveFrame& frame, Budget& budget) {
    const MoveGraph& graph = frame.graph;
    const MoveQuestion& question = frame.question;
    const auto is_way = [&](Vertex from, Vertex to) {
        return graph.attacks(from, to) && !frame.is_avoided({from, to});
    };
    if (graph.size() > most_subset_vertices)
        fail<TooLarge>("counting by subsets takes at most ", most_subset_vertices, " cells, not ", graph.size());
    // Paths leave from a root, which is in no set. Without one they start anywhere.
    const auto size = static_cast<Vertex>(graph.size());
    const Vertex root = !question.starts.empty() ? *graph.vertex(question.starts[0]) : question.is_closed() ? 0 : size;
    const unsigned members = root < size ? size - 1 : size;
    const auto vertex_of = [&](unsigned member) { return member < root ? member : member + 1; };
    std::array<std::uint32_t, most_subset_vertices> sources{};
    std::pmr::vector<Uint128> paths(&budget);  // For each set, an entry for each member as the end.
    for (unsigned to = 0; to < members; ++to) {
        paths.push_back(root == size || is_way(root, vertex_of(to)) ? 1 : 0);
        for (unsigned from = 0; from < members; ++from)
            sources[to] |= is_way(vertex_of(from), vertex_of(to)) ? 1U << from : 0;
    }

    const SubsetNumbers numbers;
    budget.require_memory(2.0 * sizeof(Uint128) * members *
                          static_cast<double>(numbers.binomial(members - 1, members / 2)));
    for (unsigned k = 2; k <= members; ++k) {
        budget.report(static_cast<double>(k) / members);
        constexpr std::size_t batch = 4096;
        const std::size_t sets = numbers.binomial(members, k);
        std::pmr::vector<Uint128> longer(&budget);
        resize_polled(longer, sets * k, 0, budget);
        for_each_task(budget, (sets + batch - 1) / batch, [&](std::uint64_t task, unsigned /*thread*/) {
            std::uint32_t set = numbers.set_at(task * batch, k);
            for (std::size_t number = task * batch; number < std::min(sets, (task + 1) * batch); ++number) {
                std::array<unsigned, most_subset_vertices> member{};
                std::size_t without = 0;  // The number of the set without its first member, then its second...
                for (std::uint32_t rank = 0, left = set; rank < k; ++rank, left &= left - 1) {
                    member[rank] = static_cast<unsigned>(std::countr_zero(left));
                    without += rank > 0 ? numbers.binomial(member[rank], rank) : 0;
                }
                for (unsigned end = 0; end < k; ++end) {
                    if (end > 0) without += numbers.binomial(member[end - 1], end) - numbers.binomial(member[end], end);
                    Uint128 sum = 0;
                    for (unsigned rank = 0; rank + 1 < k; ++rank)
                        sum += paths[without * (k - 1) + rank] &
                               -Uint128{sources[member[end]] >> member[rank < end ? rank : rank + 1] & 1};
                    longer[number * k + end] = sum;
                }
                set = SubsetNumbers::after(set);
            }
        });
        paths.swap(longer);
    }

    Count total = 0;
    for (unsigned end = 0; end < members; ++end)
        if (question.is_closed() ? is_way(vertex_of(end), root) : frame.may_end[vertex_of(end)] != 0)
            total += paths[end];
    const bool met_both_ways =
        graph.is_symmetric() && (question.is_closed() || (root == size && question.ends.empty()));
    return met_both_ways ? Count(total / 2) : total;
}

}  // namespace tabia::detail::touring
