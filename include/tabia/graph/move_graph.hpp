// The move graph: a vertex for each free cell, in reading order, and an arc for each move of a lone
// piece. It has no loops and no double arcs. Moves may be one-way, so it is directed, and it knows
// whether it is symmetric. Every solver that needs a graph works on this one type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tabia/board/any_board.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/graph/rays.hpp>
#include <tabia/piece/piece.hpp>
#include <utility>
#include <vector>

namespace tabia {

using Vertex = std::uint32_t;

inline constexpr std::uint64_t most_graph_cells = 1 << 22;
inline constexpr std::uint64_t most_graph_arcs = 1 << 27;

namespace detail {

/// Lists of vertices, end to end in one array.
class AdjacencyLists {
public:
    std::size_t size() const { return starts_.size() - 1; }
    std::size_t total() const { return entries_.size(); }
    double bytes() const { return sizeof(Vertex) * static_cast<double>(starts_.size() + entries_.size()); }
    std::span<const Vertex> operator[](std::size_t list) const {
        return std::span(entries_).subspan(starts_[list], starts_[list + 1] - starts_[list]);
    }

    /// Appends a list, which it sorts and rids of repeats.
    void push_back(std::vector<Vertex>& list) {
        std::ranges::sort(list);
        entries_.insert(entries_.end(), list.begin(), std::unique(list.begin(), list.end()));
        if (total() > most_graph_arcs) fail<TooLarge>("the graph has more than ", most_graph_arcs, " arcs");
        starts_.push_back(static_cast<std::uint32_t>(total()));
    }

    /// The list that holds the entry at this place of the array, and the entry.
    std::pair<Vertex, Vertex> entry(std::size_t place) const {
        return {static_cast<Vertex>(std::ranges::upper_bound(starts_, place) - starts_.begin() - 1), entries_[place]};
    }

    /// For each vertex below `vertices`, the lists that hold it.
    AdjacencyLists transposed(std::size_t vertices, const Budget& budget) const {
        Pulse pulse(budget, 1 << 18);
        AdjacencyLists reverse;
        reverse.starts_.assign(vertices + 2, 0);
        reverse.entries_.resize(total());
        for (const Vertex entry : entries_) ++reverse.starts_[entry + 2];
        for (std::size_t list = 2; list < reverse.starts_.size(); ++list)
            reverse.starts_[list] += reverse.starts_[list - 1];
        for (Vertex list = 0; list < size(); ++list) {
            pulse(std::ssize((*this)[list]) + 1);
            for (const Vertex entry : (*this)[list]) reverse.entries_[reverse.starts_[entry + 1]++] = list;
        }
        reverse.starts_.pop_back();
        return reverse;
    }

    friend bool operator==(const AdjacencyLists&, const AdjacencyLists&) = default;

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<Vertex> entries_;
};

/// A board and the moves of a piece on it.
struct BoardAndMoves {
    AnyBoard board;
    std::vector<Move> moves;

    template <Board B, Piece P>
    BoardAndMoves(const B& any_board, const P& piece)
        : board(any_board), moves(moves_of(piece, board.shape(), board.is_hexagonal())) {}

    /// Whether the piece moves exactly as `other` does, whatever it is called.
    template <Piece P>
    bool moves_as(const P& other) const {
        return moves == moves_of(other, board.shape());
    }
};

/// What a graph's file calls its vertices.
struct VertexNames {
    std::vector<std::string> names{};
    std::map<std::string, Vertex, std::less<>> vertices{};
    bool solutions_start_with_size = false;  ///< As PACE's do.
};

/// Refuses a graph that is plainly too large, before any of it is built.
inline void require_graph_fits(const BoardAndMoves& source) {
    const Shape& shape = source.board.shape();
    const std::uint64_t cells = volume(shape);
    if (cells > most_graph_cells)
        fail<TooLarge>("a ", shape, " board has ", cells, " cells: a move graph takes at most ", most_graph_cells);
    // Scattered cells give the mean degree; the exact test comes as the graph is built.
    constexpr std::uint64_t samples = 64;
    std::uint64_t arcs = 0;
    for (std::uint64_t sample = 0; sample < samples && cells * cells > most_graph_arcs; ++sample) {
        const Cell cell = cell_at(shape, (sample + 1) * 2654435761 % cells);
        if (!is_free(source.board, cell)) continue;
        for (const Move& move : source.moves)
            follow(source.board, cell, move,
                   [&](const Cell&) { return ++arcs * cells / samples <= 4 * most_graph_arcs; });
    }
    // A ride round a torus is met from both ends, hence the factor.
    const bool wraps = source.board.grid() == nullptr || source.board.grid()->base().edges() != Edges::flat;
    if (arcs * cells / samples > (wraps ? 2 : 1) * most_graph_arcs)
        fail<TooLarge>("the move graph on a ", shape, " board would have more than ", most_graph_arcs, " arcs");
}

}  // namespace detail

class MoveGraph {
public:
    /// The graph with these arcs. Its "cells" have one coordinate, the vertex. Loops and repeats are dropped.
    MoveGraph(std::size_t vertices, std::vector<std::pair<Vertex, Vertex>> arcs) {
        if (vertices > most_graph_cells)
            detail::fail<TooLarge>("a graph of ", vertices, " vertices: the most is ", most_graph_cells);
        shape_ = {static_cast<int>(vertices)};
        for (const auto& [from, to] : arcs)
            if (std::max(from, to) >= vertices)
                detail::fail("the arc from ", from, " to ", to, " leaves a graph of ", vertices, " vertices");
        std::ranges::sort(arcs);
        auto arc = arcs.begin();
        for (Vertex vertex = 0; vertex < vertices; ++vertex) {
            std::vector<Vertex> targets;
            for (; arc != arcs.end() && arc->first == vertex; ++arc)
                if (arc->second != vertex) targets.push_back(arc->second);
            targets_.push_back(targets);
            place_of_.push_back(vertex);
        }
        vertex_at_ = place_of_;
        detail::within_memory("the graph", [&](const detail::Budget& budget) { find_sources(budget); });
    }

    MoveGraph(std::shared_ptr<const detail::VertexNames> names, std::vector<std::pair<Vertex, Vertex>> arcs)
        : MoveGraph(names->names.size(), std::move(arcs)) {
        names_ = std::move(names);
    }

    MoveGraph(detail::BoardAndMoves origin, const detail::Budget& budget) : shape_(origin.board.shape()) {
        detail::require_graph_fits(origin);
        detail::Pulse pulse(budget);
        const detail::Charge for_cells(budget, 3.0 * sizeof(Vertex) * static_cast<double>(detail::volume(shape_)));
        detail::for_each_cell(shape_, [&](const Cell& cell) {
            pulse();
            const bool free = origin.board.terrain(cell) == Terrain::free;
            if (free) place_of_.push_back(static_cast<std::uint32_t>(vertex_at_.size()));
            vertex_at_.push_back(free ? static_cast<Vertex>(size() - 1) : no_vertex);
        });
        std::vector<Vertex> targets;
        for (Vertex vertex = 0; vertex < size(); ++vertex) {
            targets.clear();
            const Cell start = cell(vertex);
            for (const Move& move : origin.moves)
                detail::follow(origin.board, start, move, [&](const Cell& target) {
                    targets.push_back(vertex_at_[detail::index_of(shape_, target)]);
                    return true;
                });
            targets_.push_back(targets);
            pulse(std::ssize(targets) + std::ssize(origin.moves));
            budget.require_memory(3.0 * sizeof(Vertex) *
                                  static_cast<double>(arc_count()));  // Growth, and the reversed arcs.
        }
        origin_ = std::move(origin);
        find_sources(budget);
    }

    std::size_t size() const { return place_of_.size(); }
    std::size_t arc_count() const { return targets_.total(); }
    /// A move and its reverse are one edge.
    std::size_t edge_count() const { return (is_symmetric() ? targets_ : neighbours_).total() / 2; }
    bool is_symmetric() const { return symmetric_; }

    /// The vertices that this one attacks, in order.
    std::span<const Vertex> targets(Vertex vertex) const { return targets_[vertex]; }
    /// Those that attack it.
    std::span<const Vertex> sources(Vertex vertex) const { return (is_symmetric() ? targets_ : sources_)[vertex]; }
    /// Both together.
    std::span<const Vertex> neighbours(Vertex vertex) const {
        return (is_symmetric() ? targets_ : neighbours_)[vertex];
    }
    bool attacks(Vertex from, Vertex to) const { return std::ranges::binary_search(targets(from), to); }
    /// The arcs, numbered in order of source and then of target.
    std::pair<Vertex, Vertex> arc(std::size_t number) const { return targets_.entry(number); }

    const Shape& shape() const { return shape_; }
    Cell cell(Vertex vertex) const { return detail::cell_at(shape_, place_of_[vertex]); }
    /// Nothing for a wall, a hole or a cell off the board.
    std::optional<Vertex> vertex(const Cell& cell) const {
        const Vertex found = detail::contains(shape_, cell) ? vertex_at_[detail::index_of(shape_, cell)] : no_vertex;
        return found == no_vertex ? std::nullopt : std::optional(found);
    }

    /// The name of its cell, or else the one that the graph's file gave it.
    std::string name(Vertex vertex) const { return names_ ? names_->names[vertex] : cell_name(shape_, cell(vertex)); }
    /// Throws unless there is such a vertex.
    Vertex vertex_named(std::string_view word) const {
        if (!names_) {
            if (const auto found = vertex(parse_cell(shape_, word))) return *found;
        } else if (const auto found = names_->vertices.find(word); found != names_->vertices.end()) {
            return found->second;
        }
        detail::fail("the graph has no vertex ", detail::in_quotes(word));
    }

    /// Null unless the vertices have kept the names of a file.
    friend const detail::VertexNames* vertex_names_of(const MoveGraph& graph) { return graph.names_.get(); }
    /// Generators of the group that stands for the rigid motions of a graph without a board.
    friend const std::vector<std::vector<Vertex>>& generators_of(const MoveGraph& graph) { return graph.generators_; }
    friend void set_generators(MoveGraph& graph, std::vector<std::vector<Vertex>> generators) {
        graph.generators_ = std::move(generators);
    }
    /// For the solvers: the board and moves behind the graph, if it came from any.
    friend const detail::BoardAndMoves* origin_of(const MoveGraph& graph) {
        return graph.origin_ ? &*graph.origin_ : nullptr;
    }
    friend detail::Charge charge_for(const MoveGraph& graph, const detail::Budget& budget) {
        return {budget, graph.targets_.bytes() + graph.sources_.bytes() + graph.neighbours_.bytes() +
                            sizeof(Vertex) * static_cast<double>(graph.place_of_.size() + graph.vertex_at_.size())};
    }

private:
    static constexpr Vertex no_vertex = std::numeric_limits<Vertex>::max();

    void find_sources(const detail::Budget& budget) {
        detail::AdjacencyLists reversed = targets_.transposed(size(), budget);
        symmetric_ = reversed == targets_;
        if (symmetric_) return;
        sources_ = std::move(reversed);
        budget.require_memory(4 * targets_.bytes());
        detail::Pulse pulse(budget, 1 << 16);
        for (Vertex vertex = 0; vertex < size(); ++vertex) {
            pulse(std::ssize(targets_[vertex]) + 1);
            std::vector<Vertex> both;
            std::ranges::set_union(targets_[vertex], sources_[vertex], std::back_inserter(both));
            neighbours_.push_back(both);
        }
    }

    Shape shape_;
    std::vector<std::uint32_t> place_of_;
    std::vector<Vertex> vertex_at_;
    detail::AdjacencyLists targets_;
    detail::AdjacencyLists sources_;
    detail::AdjacencyLists neighbours_;
    bool symmetric_ = true;
    std::optional<detail::BoardAndMoves> origin_;
    std::shared_ptr<const detail::VertexNames> names_;
    std::vector<std::vector<Vertex>> generators_;
};

template <Board B, Piece P>
MoveGraph move_graph(const B& board, const P& piece) {
    return detail::within_memory("the move graph",
                                 [&](const detail::Budget& budget) { return MoveGraph({board, piece}, budget); });
}

}  // namespace tabia
