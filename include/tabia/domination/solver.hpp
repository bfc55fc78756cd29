// Chooses the method for a dominating set: theory for rooks and bishops, then the general methods.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <tabia/domination/bishops.hpp>
#include <tabia/domination/covering.hpp>
#include <tabia/domination/local_search.hpp>
#include <tabia/placement/set_solver.hpp>
#include <tabia/queens/problem.hpp>

namespace tabia::detail {

/// What the solver of selections needs to know about this family. Here smaller is better.
struct CoveringSets {
    static constexpr bool wants_greatest = false;

    static std::unique_ptr<SelectionSearch> search(const Selection& selection, Budget& budget) {
        return make_search<CoveringTree>(selection, selection.widest_set(), budget);
    }

    /// Each element costs at least its share of the cheapest item that covers it.
    static int bound(const Selection& selection, const Budget& budget) {
        Pulse pulse(budget, 1 << 16);
        StrictDouble total = 0;
        for (std::size_t element = 0; element < selection.elements(); ++element) {
            pulse(std::ssize(selection.coverers[element]));
            const auto share = [&](Item item) {
                return StrictDouble(selection.size_of(item)) / static_cast<double>(selection.covers[item].size());
            };
            total += share(std::ranges::min(selection.coverers[element], {}, share));
        }
        return static_cast<int>(std::ceil((total - 1e-6).value()));
    }

    static void improve(const Selection& selection, int target, double work, const Budget& budget,
                        const std::function<void(const Items&)>& improved) {
        CoverLocalSearch(selection, budget, work).run(target, improved);
    }
};

class DominationSolver final : public SetSolver<CoveringSets> {
public:
    using SetSolver::SetSolver;

    std::optional<Cells> optimum() {
        if (const auto n = side_for_formula(bishop)) return dominating_bishops(*n, *n, *budget_);
        if (const auto n = side_for_formula(rook)) return tabia::cells_of(identity_permutation(*n));
        if (question_->method == SetMethod::lines) return unforced<DominationSolver>();
        return SetSolver::optimum();
    }

    std::optional<Cells> find(SizeRange sizes) {
        if (const auto n = side_for_formula(bishop)) {
            const int bishops = std::max(*n, sizes.least);
            if (sizes.most < n) return std::nullopt;
            if (bishops <= std::max(*n, 2 * *n - 2)) return dominating_bishops(*n, bishops, *budget_);
            if (question_->independent) return std::nullopt;
        }
        if (question_->method == SetMethod::automatic && !question_->sat) {
            for (const double work : {0.0, 3e7}) {
                general().survey(sizes.most, work);
                *method_ = "local search and a bound";
                if (general().bound() > sizes.most) return std::nullopt;
                auto best = general().best();
                if (!best || std::ssize(*best) > sizes.most) continue;
                if (pad(*best, sizes.least)) return as_cells(best);
                break;
            }
        }
        return SetSolver::find(sizes);
    }

    OrbitCount count_orbits(SizeRange sizes) {
        return SetSolver::count_orbits(sizes, [&] { return count(sizes); });
    }

private:
    std::optional<int> side_for_formula(const ChessPiece& piece) {
        const auto n = plain_square_for(*question_, piece);
        return n && n <= longest_formula_side && !question_->total && !question_->connected &&
                       question_->symmetries.empty() && tries(SetMethod::formula)
                   ? n
                   : std::nullopt;
    }

    /// More pieces keep a set dominating, and connected too, since each is beside one that covers it.
    bool pad(std::vector<Vertex>& vertices, int size) {
        if (!question_->independent && question_->symmetries.empty()) {
            std::vector<bool> is_taken(graph().size());
            for (const Vertex vertex : vertices) is_taken[vertex] = true;
            for (Vertex vertex = 0; vertex < graph().size() && std::ssize(vertices) < size; ++vertex)
                if (!is_taken[vertex] && (rules().allowed.empty() || rules().allowed[vertex]))
                    vertices.push_back(vertex);
        }
        return std::ssize(vertices) >= size;
    }
};

}  // namespace tabia::detail
