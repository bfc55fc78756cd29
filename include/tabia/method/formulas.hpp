// Rooks and bishops on a whole square board, for which there are theorems.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/algebra/bishops.hpp>
#include <tabia/algebra/dominating_bishops.hpp>
#include <tabia/method/set_task.hpp>
#include <vector>

namespace tabia::detail {

inline std::optional<int> side_for_formula(const SetTask& task, const ChessPiece& piece) {
    const auto n = plain_square_for(task.question(), piece);
    return n && n <= longest_formula_side && task.fixing.empty() ? n : std::nullopt;
}

inline Cells main_diagonal(int n) {
    Cells cells;
    for (int row = 0; row < n; ++row) cells.push_back({row, row});
    return cells;
}

class PlacementFormulas {
public:
    static constexpr SetMethod kind = SetMethod::formula;

    explicit PlacementFormulas(SetTask& task) : task_(&task) {}

    SetReply optimum(const Ask& ask) {
        if (const auto n = side(ask, rook)) return as_largest(main_diagonal(*n));
        if (const auto n = side(ask, bishop); n > 1) return as_largest(most_bishops(std::vector<bool>(*n)));
        return std::nullopt;
    }

    SetReply find(const Ask& ask) { return thinned(optimum(ask), ask.goal.sizes, *task_); }

    std::optional<Count> count(const Ask& ask) {
        const SizeRange sizes = ask.goal.sizes;
        if (task_->budget->wants_splitting()) return std::nullopt;
        if (const auto fixed = count_full_rooks(ask)) return fixed;
        if (const auto n = side(ask, rook)) {
            const Polynomial counts = ferrers_counts(std::vector(*n, *n), std::size_t{1} + sizes.most, *task_->budget);
            return sizes.is_one_size() ? coefficient(counts, sizes.most) : sum_of(counts);
        }
        const auto n = side(ask, bishop);
        if (!n) return std::nullopt;
        if (n > 1 && sizes.least == 2 * *n - 2) return most_bishops_orbits(*n).solutions;
        const Polynomial corner = bishops_on(*n, Colour::corner, sizes.most + 1);
        const Polynomial other = bishops_on(*n, Colour::other, sizes.most + 1);
        if (!sizes.is_one_size()) return Count(sum_of(corner) * sum_of(other));
        Count total = 0;
        for (std::size_t k = 0; k < corner.size(); ++k) {
            task_->budget->check();
            total += corner[k] * coefficient(other, sizes.most - k);
        }
        return total;
    }

    std::optional<Polynomial> count_by_size(const Ask& ask) {
        if (const auto n = side(ask, rook)) return ferrers_counts(std::vector(*n, *n), all_terms, *task_->budget);
        const auto n = side(ask, bishop);
        if (!n) return std::nullopt;
        return product(bishops_on(*n, Colour::corner, all_terms), bishops_on(*n, Colour::other, all_terms), all_terms,
                       *task_->budget);
    }

    std::optional<OrbitCount> count_orbits(const Ask& ask) {
        constexpr std::size_t motions_of_square = 8;
        const auto rooks = side(ask, rook);
        const auto bishops = side(ask, bishop);
        const int size = ask.goal.sizes.least;
        if (size != rooks && !(bishops > 1 && size == 2 * *bishops - 2)) return std::nullopt;
        task_->budget->note_group_order(rooks == 1 ? 1 : motions_of_square);
        return rooks ? rook_orbits(*rooks) : most_bishops_orbits(*bishops);
    }

private:
    std::optional<int> side(const Ask& ask, const ChessPiece& piece) const {
        return task_->asks_placement(ask) && !task_->has_symmetry() ? side_for_formula(*task_, piece) : std::nullopt;
    }

    Polynomial bishops_on(int n, Colour colour, std::size_t terms) const {
        return ferrers_counts(diagonal_lengths(n, colour), terms, *task_->budget);
    }

    /// n rooks, perhaps fixed by one motion.
    std::optional<Count> count_full_rooks(const Ask& ask) const {
        constexpr std::array motions{SquareMotion::half_turn, SquareMotion::clockwise, SquareMotion::diagonal};
        const std::vector<Symmetry>& asked = task_->question().symmetries;
        const auto n = task_->asks_placement(ask) ? side_for_formula(*task_, rook) : std::nullopt;
        if (ask.goal.sizes.least != n || asked.size() > 1 || std::ranges::count(asked, Symmetry::mirror) > 0)
            return std::nullopt;
        return rook_placements_fixed_by(
            asked.empty() ? SquareMotion::identity : motions[static_cast<std::size_t>(asked[0])], *n);
    }

    SetTask* task_;
};

class DominationFormulas {
public:
    static constexpr SetMethod kind = SetMethod::formula;

    explicit DominationFormulas(SetTask& task) : task_(&task) {}

    SetReply optimum(const Ask& ask) {
        if (const auto n = side(ask, bishop)) return Found<Cells>{dominating_bishops(*n, *n, *task_->budget), -*n};
        if (const auto n = side(ask, rook)) return Found<Cells>{main_diagonal(*n), -*n};
        return std::nullopt;
    }

    SetReply find(const Ask& ask) {
        const auto n = side(ask, bishop);
        if (!n) return std::nullopt;
        const int bishops = std::max(*n, ask.goal.sizes.least);
        if (ask.goal.sizes.most < n) return Found<Cells>{};
        if (bishops <= std::max(*n, 2 * *n - 2)) return Found<Cells>{dominating_bishops(*n, bishops, *task_->budget)};
        return task_->classic()->independent ? SetReply(Found<Cells>{}) : std::nullopt;
    }

private:
    std::optional<int> side(const Ask& ask, const ChessPiece& piece) const {
        const bool applies = task_->asks_domination(ask) && !task_->classic()->defended && !task_->classic()->connected;
        return applies && !task_->has_symmetry() ? side_for_formula(*task_, piece) : std::nullopt;
    }

    SetTask* task_;
};

}  // namespace tabia::detail
