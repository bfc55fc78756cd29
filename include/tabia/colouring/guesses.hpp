// Ways to colour a graph that may fail though a colouring exists.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <tabia/colouring/graph.hpp>
#include <tabia/core/random.hpp>
#include <vector>

namespace tabia::detail {

/// Each vertex in turn takes the first colour that it can.
inline Colours first_fit(const ColourGraph& graph, const Vertices& order, const Budget& budget) {
    Colours colours(graph.size(), uncoloured);
    std::vector<std::size_t> barred_for(graph.size() + 1, graph.size());
    Pulse pulse(budget, 1 << 16);
    for (const Vertex vertex : order) {
        pulse(std::ssize(graph.neighbours[vertex]));
        for (const Vertex other : graph.neighbours[vertex])
            if (colours[other] != uncoloured) barred_for[colours[other]] = vertex;
        for (colours[vertex] = 0; barred_for[colours[vertex]] == vertex;) ++colours[vertex];
    }
    return colours;
}

/// In the graph's own order, or breadth first, which needs two colours if two suffice.
inline Colours greedy_colouring(const ColourGraph& graph, const Budget& budget) {
    Vertices order{0};
    std::vector<bool> is_reached(graph.size());
    is_reached[0] = true;
    for (std::size_t done = 0; done < order.size(); ++done)
        for (const Vertex other : graph.neighbours[order[done]])
            if (!is_reached[other]) {
                is_reached[other] = true;
                order.push_back(other);
            }
    return std::min(first_fit(graph, order, budget), first_fit(graph, identity_permutation(graph.size()), budget),
                    [](const Colours& one, const Colours& other) { return colours_in(one) < colours_in(other); });
}

/// The colour of a cell is a linear form in its coordinates, modulo the number of colours. That is Pólya's way with
/// queens.
inline std::optional<Colours> linear_colouring(const ColourGraph& graph, const MoveGraph& board, int count,
                                               const Budget& budget) {
    constexpr std::int64_t most_work = 1 << 22;
    std::vector<std::int64_t> form(board.shape().dimensions());
    const auto colour_of = [&](Vertex vertex) {
        const Cell cell = board.cell(graph.members[vertex][0]);
        std::int64_t sum = 0;
        for (int axis = 0; axis < cell.dimensions(); ++axis) sum += form[axis] * cell[axis];
        return static_cast<int>(sum % count);
    };
    std::int64_t work = 0;
    for (Pulse pulse(budget, 1 << 12); work < most_work;) {
        Colours colours;
        for (Vertex vertex = 0; vertex == colours.size(); ++vertex) {
            if (vertex == graph.size()) return colours;
            pulse();
            work += std::ssize(graph.neighbours[vertex]) / 8 + 8;
            const int colour = colour_of(vertex);
            if (std::ranges::none_of(graph.neighbours[vertex],
                                     [&](Vertex other) { return other < vertex && colours[other] == colour; }))
                colours.push_back(colour);
        }
        std::size_t axis = 0;
        while (axis < form.size() && ++form[axis] == count) form[axis++] = 0;
        if (axis == form.size()) break;
    }
    return std::nullopt;
}

/// The tabu search of Hertz and de Werra, with the tenure of Galinier and Hao. It starts from a colouring that has too
/// many colours, and recolours vertices that clash.
inline std::optional<Colours> tabu_colouring(const ColourGraph& graph, Colours colours, int count, double work,
                                             Random& random, const Budget& budget) {
    const std::size_t slots = graph.size() * count;
    if (count < 2 || static_cast<double>(slots) > work) return std::nullopt;
    const Charge charge(budget, 12.0 * static_cast<double>(slots));
    const auto slot = [&](Vertex vertex, int colour) { return std::size_t{vertex} * count + colour; };
    std::vector<int> clashes(slots);
    std::vector<std::int64_t> barred_until(slots);
    for (int& colour : colours)
        if (colour >= count) colour = random.below(count);
    std::int64_t total = 0;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        for (const Vertex other : graph.neighbours[vertex]) ++clashes[slot(vertex, colours[other])];
        total += clashes[slot(vertex, colours[vertex])];
    }
    total /= 2;
    Pulse pulse(budget, 1 << 16);
    for (std::int64_t step = 1, fewest = total; total > 0 && work > 0; ++step) {
        pulse(std::ssize(colours));
        int best_change = std::numeric_limits<int>::max(), ties = 0, clashing = 0, new_colour = 0;
        Vertex moved = 0;
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            const int now = clashes[slot(vertex, colours[vertex])];
            if (now == 0) continue;
            ++clashing;
            for (int colour = 0; colour < count; ++colour) {
                const int change = clashes[slot(vertex, colour)] - now;
                if (change > best_change || colour == colours[vertex]) continue;
                if (barred_until[slot(vertex, colour)] > step && total + change >= fewest) continue;
                if (std::exchange(best_change, change) != change) ties = 0;
                if (random.below(++ties) != 0) continue;
                moved = vertex;
                new_colour = colour;
            }
        }
        work -= static_cast<double>(graph.size() + 2 * clashing * count + 2 * graph.neighbours[moved].size());
        if (ties == 0) continue;
        const int old_colour = std::exchange(colours[moved], new_colour);
        for (const Vertex other : graph.neighbours[moved]) {
            --clashes[slot(other, old_colour)];
            ++clashes[slot(other, new_colour)];
        }
        barred_until[slot(moved, old_colour)] = step + 1 + random.below(10) + clashing * 6 / 10;
        fewest = std::min(fewest, total += best_change);
    }
    return total == 0 ? std::optional(std::move(colours)) : std::nullopt;
}

}  // namespace tabia::detail
