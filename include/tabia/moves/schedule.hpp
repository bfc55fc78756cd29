// The plan of a sweep that counts the cycles of a circuit: in what order the vertices go, and where on the
// frontier each waits its turn. The frontier is the vertices not yet done that have a neighbour done.
//
// If a mirror keeps every slice of the board, vertices go in mirror pairs. After each pair a state and its
// image have equally many completions, so they are kept as one, which halves the work.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tabia/engine/sweep.hpp>
#include <tabia/graph/order.hpp>
#include <tabia/moves/circuit.hpp>
#include <tabia/moves/frame.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::touring {

inline constexpr std::size_t widest_frontier = 63;

struct Schedule {
    VertexOrder order{};
    Permutation mirror{};  ///< Empty if there is none.
    std::size_t width = 0;
    Vertex lead = 0;  ///< How many vertices go before the first cell.
};

/// The reversal of every other axis, if it is a symmetry of the question.
inline Permutation mirror_across(const MoveFrame& frame, int axis, const Budget& budget) {
    const MoveGraph& graph = frame.graph;
    const auto reversed = [&](Cell cell) {
        for (int other = 0; other < cell.dimensions(); ++other)
            if (other != axis) cell[other] = graph.shape()[other] - 1 - cell[other];
        return cell;
    };
    auto image = origin_of(graph) != nullptr ? as_symmetry(graph, reversed, budget) : std::nullopt;
    return image && frame.is_kept_by(*image) ? *std::move(image) : Permutation{};
}

/// Slice by slice, and within a slice always the pair that brings the fewest vertices to the frontier.
inline VertexOrder paired_order(const MoveGraph& graph, VertexOrder by_slices, int axis, const Permutation& mirror,
                                const Budget& budget) {
    std::vector<bool> touched(graph.size());
    const auto newcomers = [&](Vertex vertex) {
        std::vector<Vertex> met{vertex, mirror[vertex]};
        for (const Vertex member : {vertex, mirror[vertex]})
            std::ranges::copy(graph.neighbours(member), std::back_inserter(met));
        std::erase_if(met, [&](Vertex other) { return touched[other]; });
        std::ranges::sort(met);
        met.erase(std::unique(met.begin(), met.end()), met.end());
        return met;
    };
    for (auto next = by_slices.begin(); next != by_slices.end();) {
        budget.check();
        const auto slice_end = std::find_if(
            next, by_slices.end(), [&](Vertex vertex) { return graph.cell(vertex)[axis] != graph.cell(*next)[axis]; });
        const Vertex chosen = *std::ranges::min_element(next, slice_end, {}, [&](Vertex vertex) {
            return std::ssize(newcomers(vertex)) - (mirror[vertex] == vertex ? 1 : 2);
        });
        for (const Vertex other : newcomers(chosen)) touched[other] = true;
        next = std::stable_partition(next, slice_end,
                                     [&](Vertex vertex) { return vertex == chosen || vertex == mirror[chosen]; });
    }
    return by_slices;
}

/// The cheapest of several orders of the cells. With `axis`, only those that go slice by slice along it.
inline Schedule schedule_of_cells(const MoveFrame& frame, const Budget& budget,
                                  std::optional<int> axis = std::nullopt) {
    const MoveGraph& graph = frame.graph;
    const std::vector<VertexOrder> orders = candidate_orders(graph, budget);
    Schedule best;
    double least_cost = 0;
    const auto consider = [&](const VertexOrder& order, const Permutation& mirror) {
        budget.check();
        const auto widths = frontier_widths(graph, order, budget);
        double cost = 0;
        for (const std::size_t width : widths)
            cost += std::pow(3.0, std::min(static_cast<double>(width), 200.0)) / (mirror.empty() ? 1 : 2);
        if (best.order.empty() || cost < least_cost)
            std::tie(best, least_cost) = std::pair(Schedule{order, mirror, std::ranges::max(widths)}, cost);
        return std::ranges::max(widths);
    };
    for (int candidate = 0; candidate < std::ssize(orders); ++candidate) {
        if (axis.value_or(candidate) != candidate || consider(orders[candidate], {}) > widest_frontier ||
            candidate == graph.shape().dimensions() || graph.size() > 4 * widest_frontier * graph.shape()[candidate])
            continue;
        const auto mirror = mirror_across(frame, candidate, budget);
        if (!mirror.empty()) consider(paired_order(graph, orders[candidate], candidate, mirror, budget), mirror);
    }
    return best;
}

/// After each vertex, how many are waiting.
inline std::vector<std::size_t> widths_of(const Circuit& circuit, const VertexOrder& order) {
    std::vector<std::size_t> widths;
    std::vector<bool> touched(order.size());
    std::size_t waiting = 0;
    for (const Vertex vertex : order) {
        waiting -= touched[vertex] ? 1 : 0;
        touched[vertex] = true;
        for (const Vertex other : circuit.neighbours[vertex]) {
            waiting += touched[other] ? 0 : 1;
            touched[other] = true;
        }
        widths.push_back(waiting);
    }
    return widths;
}

/// What the transition needs to know to do one vertex. Sets of slots are bit masks.
struct Stage {
    /// A waiting vertex with fewer than two neighbours beyond the frontier, which may run out of edges.
    struct Risk {
        unsigned slot;
        bool has_one_beyond;
        bool is_optional;
        std::uint64_t neighbours;
    };
    /// A cycle that closes here is the tour of a prefix if it has used up just these slots.
    struct Finish {
        std::size_t prefix;
        std::uint64_t slots;
    };

    std::optional<unsigned> slot{};  ///< That of the vertex, if it was waiting. A neighbour may get it next.
    std::uint64_t ahead = 0;         ///< Its neighbours that are not done.
    std::uint64_t required = 0;
    std::uint64_t waiting = 0;
    bool is_optional = false;
    /// If some vertices are optional and a cycle may close here: the slots that it must have used up.
    std::optional<std::uint64_t> to_visit{};
    std::vector<Risk> risks{};
    std::vector<Finish> finishes{};
    std::vector<unsigned> mirrored{};  ///< The image of each slot, if the vertices done are symmetric.
};

/// Gives the stages in turn. `prefixes` are rising numbers of vertices: the tours of the first so many, with the
/// apex if there is one, are to be counted. A circuit with optional vertices has no prefixes.
class Stager {
public:
    Stager(const Circuit& circuit, const Schedule& schedule, std::vector<Vertex> prefixes)
        : circuit_(circuit),
          schedule_(schedule),
          prefixes_(std::move(prefixes)),
          places_(circuit.size()),
          slots_(circuit.size(), nowhere) {
        for (Vertex place = 0; place < circuit.size(); ++place) places_[schedule.order[place]] = place;
        for (Vertex& prefix : prefixes_) prefix += schedule.lead;
    }

    Stage next() {
        const Vertex vertex = schedule_.order[done_++];
        Stage stage{.is_optional = vertex < circuit_.optional};
        if (slots_[vertex] != nowhere) {
            stage.slot = std::exchange(slots_[vertex], nowhere);
            pool_.give_back(*stage.slot);
            std::erase(waiting_, vertex);
        }
        for (const Vertex other : circuit_.neighbours[vertex]) {
            if (places_[other] < done_) continue;
            if (slots_[other] == nowhere) slots_[waiting_.emplace_back(other)] = pool_.take();
            stage.ahead |= bit(other);
        }
        bool may_close = true;
        for (const auto& [from, to] : circuit_.required) {
            if (from == vertex || to == vertex)
                stage.required |= places_[from ^ to ^ vertex] < done_ ? 0 : bit(from ^ to ^ vertex) | lacking(from, to);
            may_close = may_close && std::min(places_[from], places_[to]) < done_;
        }
        for (const Vertex other : waiting_) stage.waiting |= bit(other);
        if (may_close) prefixes_.empty() ? add_visits(stage) : add_finishes(stage);
        // A vertex that runs out of edges may lie beyond the end of a shorter prefix.
        if (prefixes_.size() <= 1) add_risks(stage);
        if (schedule_.mirror.empty()) return stage;
        const Vertex image = schedule_.mirror[vertex];
        unpaired_ += image == vertex ? 0 : places_[image] < done_ ? -1 : 1;
        if (unpaired_ > 0) return stage;
        stage.mirrored = identity_permutation(pool_.width());
        for (const Vertex other : waiting_) stage.mirrored[slots_[other]] = slots_[schedule_.mirror[other]];
        return stage;
    }

private:
    std::uint64_t bit(Vertex vertex) const {
        return slots_[vertex] == nowhere ? 0 : std::uint64_t{1} << slots_[vertex];
    }

    /// A required edge that the circuit does not have is a slot that no choice uses.
    std::uint64_t lacking(Vertex from, Vertex to) const {
        return std::ranges::binary_search(circuit_.neighbours[from], to) ? 0 : std::uint64_t{1} << widest_frontier;
    }

    void add_visits(Stage& stage) const {
        std::uint64_t slots = 0;
        for (Vertex vertex = circuit_.optional; vertex < circuit_.size(); ++vertex) {
            if (places_[vertex] >= done_ && slots_[vertex] == nowhere) return;
            slots |= bit(vertex);
        }
        stage.to_visit = slots;
    }

    void add_finishes(Stage& stage) const {
        const Vertex apexes = circuit_.size() - prefixes_.back();
        auto prefix = std::ranges::lower_bound(prefixes_, std::min(done_, prefixes_.back()));
        for (; prefix != prefixes_.end() && *prefix <= done_ + waiting_.size(); ++prefix) {
            std::uint64_t slots = 0;
            for (const Vertex other : waiting_)
                if (places_[other] < *prefix || places_[other] >= prefixes_.back()) slots |= bit(other);
            if (done_ + static_cast<Vertex>(std::popcount(slots)) == *prefix + apexes)
                stage.finishes.push_back({static_cast<std::size_t>(prefix - prefixes_.begin()), slots});
        }
    }

    void add_risks(Stage& stage) const {
        for (const Vertex vertex : waiting_) {
            int beyond = 0;
            std::uint64_t neighbours = 0;
            // Backwards, since the apex meets at once two vertices that are far ahead.
            const auto others = circuit_.neighbours[vertex];
            for (auto other = others.rbegin(); other != others.rend() && beyond < 2; ++other) {
                neighbours |= bit(*other);
                beyond += places_[*other] >= done_ && slots_[*other] == nowhere ? 1 : 0;
            }
            if (beyond < 2)
                stage.risks.push_back({slots_[vertex], beyond == 1, vertex < circuit_.optional, neighbours});
        }
    }

    const Circuit& circuit_;
    const Schedule& schedule_;
    std::vector<Vertex> prefixes_;
    std::vector<Vertex> places_;
    std::vector<unsigned> slots_;
    std::vector<Vertex> waiting_;
    SlotPool pool_;
    Vertex done_ = 0;
    int unpaired_ = 0;
};

}  // namespace tabia::detail::touring
