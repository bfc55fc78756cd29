// The number of spanning forests with one tree in each component. By Kirchhoff's theorem it is the determinant of the
// Laplacian, less a row and a column for each component. That matrix is factored as L D L^T modulo several numbers,
// within the envelope of its band, and the Chinese remainder theorem joins the residues. For n vertices and a band of
// width b, each 50 bits of the answer cost n b^2 / 2 products.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <tabia/core/count.hpp>
#include <tabia/core/disjoint_sets.hpp>
#include <tabia/engine/threads.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/graph/symmetry.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

/// Arithmetic modulo a number below 2^50, so that 2^28 products add up within 128 bits.
struct Residues {
    static constexpr int bits = 50;

    std::uint64_t modulus;

    std::uint64_t reduced(Uint128 number) const { return static_cast<std::uint64_t>(number % modulus); }
    std::uint64_t product(std::uint64_t one, std::uint64_t other) const { return reduced(Uint128{one} * other); }
    std::uint64_t difference(std::uint64_t one, std::uint64_t other) const {
        return one >= other ? one - other : one + modulus - other;
    }

    /// By Fermat's theorem, and then checked: so the modulus need not be proved prime.
    std::optional<std::uint64_t> inverse(std::uint64_t number) const {
        std::uint64_t power = 1;
        std::uint64_t square = number;
        for (std::uint64_t exponent = modulus - 2; exponent != 0; exponent /= 2, square = product(square, square))
            if (exponent % 2 != 0) power = product(power, square);
        return product(power, number) == 1 ? std::optional(power) : std::nullopt;
    }
};

class ReducedLaplacian {
public:
    /// The rows go in this order. Each neighbour must be listed from both ends.
    ReducedLaplacian(const AdjacencyLists& neighbours, const VertexOrder& order) : neighbours_(neighbours) {
        DisjointSets components(order.size());
        for (const Vertex vertex : order)
            for (const Vertex other : neighbours[vertex]) components.unite(vertex, other);
        rows_.assign(order.size(), no_row);
        for (const Vertex vertex : order) {
            if (components.root(vertex) == vertex) continue;
            std::size_t first = rows_[vertex] = static_cast<Vertex>(vertices_.size());
            for (const Vertex other : neighbours[vertex]) first = std::min<std::size_t>(first, rows_[other]);
            vertices_.push_back(vertex);
            firsts_.push_back(first);
            starts_.push_back(starts_.back() + vertices_.size() - first);
        }
    }

    /// Each tree gives every vertex but its root one edge towards the root.
    double most_bits() const {
        double bits = 1;
        for (const Vertex vertex : vertices_) bits += std::log2(static_cast<double>(neighbours_[vertex].size()));
        return bits;
    }

    /// Nothing if some pivot has no inverse.
    std::optional<std::uint64_t> determinant(Residues ring, Budget& budget) const {
        std::pmr::vector<std::uint64_t> factor(&budget);  // L, and on its diagonal the inverse of D.
        resize_polled(factor, starts_.back(), 0, budget);
        Pulse pulse(budget, 1 << 20);
        std::uint64_t determinant = 1;
        std::vector<std::uint64_t> scaled(vertices_.size());  // The present row of L D.
        for (std::size_t row = 0; row < vertices_.size(); ++row) {
            std::fill_n(&scaled[firsts_[row]], row - firsts_[row], 0);
            for (const Vertex other : neighbours_[vertices_[row]])
                if (rows_[other] < row) scaled[rows_[other]] = ring.modulus - 1;
            scaled[row] = neighbours_[vertices_[row]].size();
            for (std::size_t column = firsts_[row]; column <= row; ++column) {
                const std::size_t first = std::max(firsts_[row], firsts_[column]);
                Uint128 sum = 0;
                const std::uint64_t* const above = &factor[place(column, first)];
                for (std::size_t at = first; at < column; ++at) sum += Uint128{scaled[at]} * above[at - first];
                scaled[column] = ring.difference(scaled[column], ring.reduced(sum));
                factor[place(row, column)] = ring.product(scaled[column], factor[place(column, column)]);
                pulse(static_cast<std::int64_t>(column - first) + 50);
            }
            const auto inverse = ring.inverse(scaled[row]);
            if (!inverse) return std::nullopt;
            factor[place(row, row)] = *inverse;
            determinant = ring.product(determinant, scaled[row]);
        }
        return determinant;
    }

private:
    static constexpr Vertex no_row = ~Vertex{0};

    std::size_t place(std::size_t row, std::size_t column) const { return starts_[row] + column - firsts_[row]; }

    const AdjacencyLists& neighbours_;
    std::vector<Vertex> rows_;            ///< Of each vertex.
    std::vector<Vertex> vertices_;        ///< Of each row.
    std::vector<std::size_t> firsts_;     ///< The first column that each row keeps.
    std::vector<std::size_t> starts_{0};  ///< Where it is kept.
};

/// A modulus that divides a pivot is of no use. So the moduli are taken as they come, and not from a `PrimeBasis`.
inline Count spanning_forests(const AdjacencyLists& neighbours, const VertexOrder& order, Budget& budget) {
    const Charge charge(budget, (48.0 + 8 * budget.threads()) * static_cast<double>(order.size()));
    const ReducedLaplacian laplacian(neighbours, order);
    const double bits = laplacian.most_bits();
    Count count = 0;
    Count modulus = 1;
    for (Residues next{(std::uint64_t{1} << Residues::bits) + 1}; static_cast<double>(msb(modulus)) < bits;) {
        budget.report(static_cast<double>(msb(modulus)) / bits);
        std::vector<Residues> rings;
        while (rings.size() < budget.threads() && static_cast<double>(rings.size() * Residues::bits) < bits)
            if (next.modulus -= 2; next.inverse(2)) rings.push_back(next);
        std::vector<std::optional<std::uint64_t>> residues(rings.size());
        for_each_task(budget, rings.size(), [&](std::uint64_t task, unsigned) {
            residues[task] = laplacian.determinant(rings[task], budget);
        });
        for (std::size_t task = 0; task < rings.size(); ++task) {
            const Residues ring = rings[task];
            const auto residue_of = [&](const Count& number) {
                return static_cast<std::uint64_t>(number % ring.modulus);
            };
            const auto inverse = ring.inverse(residue_of(modulus));
            if (!residues[task] || !inverse) continue;
            count += modulus * ring.product(ring.difference(*residues[task], residue_of(count)), *inverse);
            modulus *= ring.modulus;
        }
    }
    return count;
}

}  // namespace tabia::detail
