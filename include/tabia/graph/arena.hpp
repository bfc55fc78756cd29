// What a problem is played on: a board and a piece, or a bare graph. The graph of a board is built
// only when a method asks for it, so a construction on a huge board never pays for one.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <tabia/board/names.hpp>
#include <tabia/graph/move_graph.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

class Arena {
public:
    template <Board B, Piece P>
    Arena(const B& board, const P& piece) : shared_(std::make_shared<Shared>()) {
        shared_->origin.emplace(board, piece);
    }
    explicit Arena(MoveGraph graph) : shared_(std::make_shared<Shared>()) {
        if (origin_of(graph) != nullptr) shared_->origin = *origin_of(graph);
        shared_->graph = std::move(graph);
    }

    /// Null for a bare graph.
    const BoardAndMoves* origin() const { return shared_->origin ? &*shared_->origin : nullptr; }
    /// Null unless the board is one of the library's grids.
    const PartialBoard<Grid>* grid() const { return origin() != nullptr ? origin()->board.grid() : nullptr; }
    const Shape& shape() const { return origin() != nullptr ? origin()->board.shape() : shared_->graph->shape(); }

    const MoveGraph& graph(const Budget& budget) const {
        const std::scoped_lock lock(shared_->building);
        if (!shared_->graph) shared_->charge = charge_for(shared_->graph.emplace(*shared_->origin, budget), budget);
        return *shared_->graph;
    }

    // The rest reads the board itself, not the graph that the solvers search, and is what verifiers use.

    bool is_free(const Cell& cell) const {
        return origin() != nullptr ? detail::is_free(origin()->board, cell) : contains(shape(), cell);
    }
    std::string name_of(const Cell& cell) const {
        return origin() == nullptr && is_free(cell) ? shared_->graph->name(cell[0]) : cell_name(shape(), cell);
    }

    std::string names_of(const Cells& cells) const {
        std::string names;
        for (const Cell& cell : cells) names += (names.empty() ? "" : ",") + name_of(cell);
        return names;
    }

    /// Calls `visit` with each cell that a lone piece on `cell` attacks, perhaps more than once.
    /// Returning false ends the present ride.
    template <class Visit>
    void for_each_attacked(const Cell& cell, Visit visit) const {
        if (origin() == nullptr)
            for (const Vertex target : shared_->graph->targets(static_cast<Vertex>(cell[0])))
                visit(Cell{static_cast<int>(target)});
        else
            for (const Move& move : origin()->moves) follow(origin()->board, cell, move, visit);
    }

    /// The listed cells, which must be free. `role` says what they are, for the error.
    Cells free_cells(const CellList& list, const std::string& role) const {
        Cells cells = list.on(shape());
        for (const Cell& cell : cells)
            if (!is_free(cell)) fail(role, " ", name_of(cell), " is on a wall or a hole");
        return cells;
    }

private:
    struct Shared {
        std::optional<BoardAndMoves> origin;
        std::optional<MoveGraph> graph;
        Charge charge;  ///< To the run that built the graph.
        std::mutex building;
    };
    std::shared_ptr<Shared> shared_;
};

inline Cells cells_of(const MoveGraph& graph, std::span<const Vertex> vertices) {
    Cells cells;
    cells.reserve(vertices.size());
    for (const Vertex vertex : vertices) cells.push_back(graph.cell(vertex));
    return cells;
}

/// The cells must be free.
inline std::vector<Vertex> vertices_of(const MoveGraph& graph, const Cells& cells) {
    std::vector<Vertex> vertices;
    vertices.reserve(cells.size());
    for (const Cell& cell : cells) vertices.push_back(graph.vertex(cell).value());
    return vertices;
}

}  // namespace tabia::detail
