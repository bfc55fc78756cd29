// What a search along paths and cycles knows of its graph before it starts.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <tabia/moves/crossings.hpp>
#include <tabia/moves/frame.hpp>
#include <vector>

namespace tabia::detail {

class RouteMap {
public:
    /// A move that may be made. It is an entry of `ways`, whose value is the vertex that it leads to.
    using Way = const Vertex*;

    static constexpr int out_of_reach = SizeRange::endless;

    RouteMap(const MoveFrame& fitted, const Budget& budget)
        : frame(fitted),
          ways(fitted.ways(budget)),
          ways_back(ways.transposed(ways.size(), budget)),
          is_two_way(ways == ways_back),
          to_end(ways.size(), out_of_reach),
          charge_(budget, 2 * ways.bytes() + 16.0 * static_cast<double>(ways.size())) {
        colour_and_bound(budget);
        std::vector<Vertex> ends;
        for (Vertex vertex = 0; vertex < ways.size() && !frame.question.is_closed(); ++vertex)
            if (frame.may_end[vertex] != 0) ends.push_back(vertex);
        const auto is_like_first = [&](Vertex end) { return colours[end] == colours[ends[0]]; };
        if (is_bipartite && !ends.empty() && std::ranges::all_of(ends, is_like_first)) end_colour = colours[ends[0]];
        Pulse pulse(budget, 1 << 16);
        spread_back(ends, out_of_reach, to_end, [&](Vertex /*vertex*/) { return pulse(), true; });
        if (frame.question.uncrossed) find_crossings(budget);
    }

    /// Writes how many moves lead to the nearest of `reached`, up to `radius`, and adds the vertices to that list.
    template <class MayUse>
    void spread_back(std::vector<Vertex>& reached, int radius, std::vector<int>& distances, MayUse may_use) const {
        for (const Vertex vertex : reached) distances[vertex] = 0;
        for (std::size_t at = 0; at < reached.size() && distances[reached[at]] < radius; ++at)
            for (const Vertex before : ways_back[reached[at]])
                if (may_use(before) && distances[before] == out_of_reach) {
                    distances[before] = distances[reached[at]] + 1;
                    reached.push_back(before);
                }
    }

    /// For uncrossed routes.
    std::uint32_t segment_of(Way way) const { return segments_[way - ways[0].data()]; }

    const MoveFrame& frame;
    AdjacencyLists ways;
    AdjacencyLists ways_back;
    bool is_two_way;
    std::vector<int> to_end;  ///< For paths: the fewest moves to a cell where one may end.
    bool is_bipartite = true;
    std::vector<char> colours;
    std::optional<char> end_colour;                     ///< If the graph is bipartite, and all paths end on one colour.
    int longest = 0;                                    ///< No route has more moves.
    std::vector<std::vector<std::uint32_t>> crossings;  ///< Of each segment.

private:
    /// A route keeps to one component, passes only through cells with two neighbours, and may have to alternate
    /// colours.
    void colour_and_bound(const Budget& budget) {
        const MoveGraph& graph = frame.graph;
        Pulse pulse(budget, 1 << 16);
        constexpr char unmet = 2;
        colours.assign(graph.size(), unmet);
        for (Vertex first = 0; first < graph.size(); ++first) {
            if (colours[first] != unmet) continue;
            colours[first] = 0;
            bool alternates = true;
            std::array<int, 2> cells{};
            std::array<int, 2> inner{};
            for (std::vector<Vertex> waiting{first}; !waiting.empty();) {
                const Vertex vertex = waiting.back();
                waiting.pop_back();
                pulse(std::ssize(graph.neighbours(vertex)) + 1);
                ++cells[colours[vertex] & 1];
                inner[colours[vertex] & 1] += graph.neighbours(vertex).size() > 1 ? 1 : 0;
                for (const Vertex next : graph.neighbours(vertex)) {
                    if (colours[next] == unmet) colours[waiting.emplace_back(next)] = colours[vertex] == 0 ? 1 : 0;
                    alternates = alternates && colours[next] != colours[vertex];
                }
            }
            const int most = frame.question.is_closed() ? inner[0] + inner[1]
                                                        : std::min(cells[0] + cells[1] - 1, inner[0] + inner[1] + 1);
            const int by_colours = 2 * std::ranges::min(frame.question.is_closed() ? inner : cells);
            longest = std::max(longest, alternates ? std::min(most, by_colours) : most);
            is_bipartite = is_bipartite && alternates;
        }
    }

    void find_crossings(const Budget& budget) {
        const std::vector<Arc> arcs = frame.arcs(budget);
        crossings = crossings_of(frame.graph, arcs, budget);
        for (Vertex from = 0; from < ways.size(); ++from)
            for (const Vertex to : ways[from])
                segments_.push_back(static_cast<std::uint32_t>(
                    std::ranges::lower_bound(arcs, frame.normal({from, to})) - arcs.begin()));
        double bytes = ways.bytes();
        for (const auto& list : crossings) bytes += 4.0 * static_cast<double>(list.capacity() + 10);
        for_crossings_ = Charge(budget, bytes);
    }

    std::vector<std::uint32_t> segments_;
    Charge charge_;
    Charge for_crossings_;
};

}  // namespace tabia::detail
