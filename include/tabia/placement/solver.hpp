// Chooses the method for a placement from its structure. Theory comes first, where the board and the
// moves are those of a theorem; then the row kernel, matching and the sweep over lines; then the general methods.
#pragma once

#include <algorithm>
#include <optional>
#include <set>
#include <tabia/algebra/bishops.hpp>
#include <tabia/placement/independent.hpp>
#include <tabia/placement/matching.hpp>
#include <tabia/placement/rows.hpp>
#include <tabia/placement/set_solver.hpp>
#include <tabia/queens/cube.hpp>
#include <tabia/queens/find.hpp>

namespace tabia::detail {

class PlacementSolver final : public SetSolver<IndependentSets> {
public:
    using SetSolver::SetSolver;

    std::optional<Cells> optimum() {
        if (auto cells = largest_by_theory()) return cells;
        if (question_->method == SetMethod::lines || question_->method == SetMethod::rows)
            return unforced<PlacementSolver>();
        return SetSolver::optimum();
    }

    std::optional<Cells> find(SizeRange sizes) {
        if (const auto problem = as_queens(sizes)) return one_solution(*problem);
        if (is_full_cube(sizes) && tries(SetMethod::rows)) return first_listed(sizes);
        if (question_->symmetries.empty() && !question_->sat) {
            auto cells = largest_by_theory();
            if (cells && std::ssize(*cells) < sizes.least) return std::nullopt;
            if (!cells && question_->method == SetMethod::automatic) {
                general().survey(sizes.least);
                *method_ = "local search and a bound";
                if (general().bound() < sizes.least) return std::nullopt;
                cells = as_cells(general().best());
            }
            if (cells && std::ssize(*cells) >= sizes.least && std::ssize(question_->given) <= sizes.most)
                return thinned(*cells, sizes.most);
        }
        if (question_->method == SetMethod::rows && rows(sizes)) return first_listed(sizes);
        return SetSolver::find(sizes);
    }

    Count count(SizeRange sizes) {
        if (const auto total = budget_->wants_splitting() ? std::nullopt : count_by_formula(sizes)) return *total;
        if (const auto problem = as_queens(sizes);
            problem && problem->size() <= Queens::most_counted && tries(SetMethod::rows))
            return total_of(queens_job(*problem, *budget_), *budget_);
        if (is_full_cube(sizes) && !budget_->wants_splitting() && tries(SetMethod::rows))
            return all_listed(sizes).size();
        // The sweep over lines is polynomial where the row kernel is not.
        const bool prefers_lines =
            question_->method == SetMethod::automatic && !budget_->wants_splitting() && two_lines(graph(), *budget_);
        if (auto shaped = prefers_lines ? std::nullopt : rows(sizes)) {
            std::vector<RowSeed> seeds = shaped->seeds(symmetries(graph(), rules(), *budget_));
            return total_of(row_job(std::move(shaped->problem), std::move(seeds), *budget_), *budget_);
        }
        return SetSolver::count(sizes);
    }

    Polynomial count_by_size() {
        const auto counts = polynomial_by_formula(all_terms);
        return counts ? *counts : SetSolver::count_by_size();
    }

    void for_each(SizeRange sizes, const Visitor& visit) {
        if (is_full_cube(sizes) && tries(SetMethod::rows))
            return CubeStacking(*question_->arena.grid(), question_->given, *budget_).for_each(visit);
        const auto shaped = rows(sizes);
        if (!shaped) return SetSolver::for_each(sizes, visit);
        if (!shaped->start) return;
        RowSearch(shaped->problem, *budget_).for_each(*shaped->start, [&](const Permutation& columns) {
            std::vector<Vertex> vertices;
            for (const std::uint32_t column : columns)
                vertices.push_back(shaped->vertex_at[vertices.size() * columns.size() + column]);
            visit(*as_cells(vertices));
        });
    }

    OrbitCount count_orbits(SizeRange sizes) {
        budget_->note_group_order(question_->arena.shape()[0] > 1 ? 8 : 1);  // That of the two formulas.
        if (const auto n = side_for_formula(rook); n && sizes.least == n && question_->symmetries.empty())
            return rook_orbits(*n);
        if (const auto n = side_for_formula(bishop);
            n > 1 && sizes.least == 2 * *n - 2 && question_->symmetries.empty())
            return most_bishops_orbits(*n);
        if (!is_full_cube(sizes) || !tries(SetMethod::rows))
            return SetSolver::count_orbits(sizes, [&] { return count(sizes); });
        const std::vector<Cells> solutions = all_listed(sizes);
        return burnside(
            symmetries(graph(), rules(), *budget_),
            [&](const Permutation& motion) {
                return std::ranges::count_if(solutions, [&](const Cells& cells) {
                    return as_cells(composed(motion, vertices_of(graph(), cells))) == cells;
                });
            },
            *budget_);
    }

private:
    std::optional<int> side_for_formula(const ChessPiece& piece) {
        const auto n = plain_square_for(*question_, piece);
        return n && n <= longest_formula_side && tries(SetMethod::formula) ? n : std::nullopt;
    }

    std::optional<Polynomial> polynomial_by_formula(std::size_t terms) {
        if (!question_->symmetries.empty()) return std::nullopt;
        if (const auto n = side_for_formula(rook)) return ferrers_counts(std::vector(*n, *n), terms, *budget_);
        const auto n = side_for_formula(bishop);
        if (!n) return std::nullopt;
        return product(ferrers_counts(diagonal_lengths(*n, Colour::corner), terms, *budget_),
                       ferrers_counts(diagonal_lengths(*n, Colour::other), terms, *budget_), terms, *budget_);
    }

    std::optional<Count> count_by_formula(SizeRange sizes) {
        if (const auto n = side_for_formula(rook); n && sizes.least == n && question_->symmetries.size() <= 1) {
            constexpr std::array motions{SquareMotion::half_turn, SquareMotion::clockwise, SquareMotion::diagonal};
            return rook_placements_fixed_by(question_->symmetries.empty()
                                                ? SquareMotion::identity
                                                : motions[static_cast<std::size_t>(question_->symmetries[0])],
                                            *n);
        }
        if (const auto n = side_for_formula(bishop); n && question_->symmetries.empty()) {
            if (n > 1 && sizes.least == 2 * *n - 2) return most_bishops_orbits(*n).solutions;
            const Polynomial corner = ferrers_counts(diagonal_lengths(*n, Colour::corner), sizes.most + 1, *budget_);
            const Polynomial other = ferrers_counts(diagonal_lengths(*n, Colour::other), sizes.most + 1, *budget_);
            if (sizes.least != sizes.most) return Count(sum_of(corner) * sum_of(other));
            Count total = 0;
            for (std::size_t k = 0; k < corner.size(); ++k) {
                budget_->check();
                total += corner[k] * coefficient(other, sizes.most - k);
            }
            return total;
        }
        const auto counts = polynomial_by_formula(std::size_t{1} + sizes.most);
        if (!counts) return std::nullopt;
        return sizes.least == sizes.most ? coefficient(*counts, sizes.most) : sum_of(*counts);
    }

    /// Queens on a board with no walls and all sides equal.
    bool has_queens_in(int dimensions) const {
        const PartialBoard<Grid>* const board = question_->arena.grid();
        return board != nullptr && board->walls().empty() &&
               std::ranges::count(board->shape(), board->shape()[0]) == dimensions &&
               board->shape().dimensions() == dimensions && question_->arena.origin()->moves_as(queen);
    }

    std::optional<Queens> as_queens(SizeRange sizes) {
        if (!has_queens_in(2) || sizes.least != question_->arena.shape()[0] || !tries(SetMethod::rows))
            return std::nullopt;
        if (!question_->symmetries.empty() && question_->arena.grid()->base().edges() == Edges::reflect)
            return std::nullopt;
        Queens problem = n_queens(*question_->arena.grid()).given(question_->given);
        for (const Symmetry symmetry : question_->symmetries) problem = problem.fixed_by(symmetry);
        return problem;
    }

    std::optional<Cells> one_solution(const Queens& problem) {
        budget_->require_memory(2.0 * sizeof(Cell) * problem.size());
        const auto found = find_queens(problem, *budget_, *method_);
        if (!found.is_solved()) return std::nullopt;
        Cells cells;
        cells.reserve(found.value().size());
        for (Pulse pulse(*budget_, 1 << 16); const std::uint32_t column : found.value()) {
            pulse();
            cells.push_back({static_cast<int>(cells.size()), static_cast<int>(column)});
        }
        return cells;
    }

    bool is_full_cube(SizeRange sizes) const {
        const int n = question_->arena.shape()[0];
        return has_queens_in(3) && n <= CubeStacking::largest_side && sizes.least == n * n &&
               question_->arena.grid()->base().edges() == Edges::flat && question_->symmetries.empty();
    }

    std::optional<PlacementRows> rows(SizeRange sizes) {
        if (!question_->symmetries.empty() || sizes.least != sizes.most || !tries(SetMethod::rows)) return std::nullopt;
        return as_rows(graph(), rules().given, sizes.least, *budget_);
    }

    std::vector<Cells> all_listed(SizeRange sizes) {
        std::vector<Cells> solutions;
        for_each(sizes, [&](const Cells& cells) { solutions.push_back(cells); });
        return solutions;
    }

    std::optional<Cells> first_listed(SizeRange sizes) {
        try {
            for_each(sizes, [](const Cells& cells) { throw cells; });  // It ends the listing.
        } catch (const Cells& first) {
            return first;
        }
        return std::nullopt;
    }

    /// Takes away pieces, but not given ones, until there are few enough.
    Cells thinned(Cells cells, int most) const {
        std::ranges::stable_partition(
            cells, [&](const Cell& cell) { return std::ranges::binary_search(question_->given, cell); });
        cells.resize(std::min<std::size_t>(cells.size(), most));
        std::ranges::sort(cells);
        return cells;
    }

    /// A largest placement, if some method that needs no bound-proving search gives one.
    std::optional<Cells> largest_by_theory() {
        const int n = question_->arena.shape()[0];
        if (const auto problem = as_queens({n, n}))
            if (auto cells = one_solution(*problem)) return cells;
        if (n >= 11 && is_full_cube({n * n, n * n}) && tries(SetMethod::rows))
            if (auto cells = first_listed({n * n, n * n})) return cells;
        if (!question_->symmetries.empty()) return std::nullopt;
        if (side_for_formula(rook)) return tabia::cells_of(identity_permutation(n));
        if (side_for_formula(bishop) > 1) return most_bishops(std::vector<bool>(n));
        SetQuestion given_alone = *question_;
        given_alone.size.reset();
        if (!tries(SetMethod::matching) || !verify_pieces(given_alone, question_->given)) return std::nullopt;
        return as_cells(largest_by_matching(graph(), rules().given, *budget_));
    }
};

}  // namespace tabia::detail
