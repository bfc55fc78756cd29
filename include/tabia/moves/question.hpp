// A question about a set of moves, as a plain value; and what a user may add to one.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/graph/ground.hpp>
#include <tabia/method/wishes.hpp>
#include <tabia/rule/range.hpp>
#include <tabia/rule/rule.hpp>
#include <utility>
#include <vector>

namespace tabia {

/// A condition on the moves of a solution. `holds` gets those of a path, cycle or tour in the order in which the
/// solution is written. A rule may also have these, all const, since threads share it:
///   bool prune(const PieceMoves& some): false if no solution has all these moves, which are in no order;
///   bool is_kept_by(const CellMotion&): without it, the rule is taken to have no symmetry;
///   std::string name(): for messages, and to tell one count's checkpoint from another's.
template <class R>
concept MoveRule = std::copy_constructible<R> && requires(const R& rule, const PieceMoves& moves) {
    { rule.holds(moves) } -> std::convertible_to<bool>;
};

/// The weight of each move, at most `greatest_weight` in magnitude. Where a move and its reverse are one, it is asked
/// for the one whose `from` comes first in reading order.
using MoveWeights = std::function<std::int64_t(const PieceMove&)>;

namespace detail {

/// A user's rule, with its type erased. What it does not have is empty.
struct CustomMoveRule {
    std::string name{};
    std::function<bool(const PieceMoves&)> holds{};
    std::function<bool(const PieceMoves&)> prune{};
    std::function<bool(const CellMotion&)> is_kept_by{};
};

template <MoveRule R>
CustomMoveRule erased_move_rule(R given) {
    const auto rule = std::make_shared<const R>(std::move(given));
    CustomMoveRule erased{.holds = [rule](const PieceMoves& moves) -> bool { return rule->holds(moves); }};
    if constexpr (requires { &R::name; }) erased.name = rule->name();
    if constexpr (requires { &R::prune; })
        erased.prune = [rule](const PieceMoves& some) -> bool { return rule->prune(some); };
    if constexpr (requires { &R::is_kept_by; } || requires(CellMotion motion) { rule->is_kept_by(motion); })
        erased.is_kept_by = [rule](const CellMotion& motion) -> bool { return rule->is_kept_by(motion); };
    return erased;
}

struct MoveQuestion;

TABIA_ENTRY Result<Cells> find_moves(const MoveQuestion& question, const Control& control);
TABIA_ENTRY Optimum<Cells> optimize_moves(const MoveQuestion& question, const Control& control);
TABIA_ENTRY Result<Count> count_moves(const MoveQuestion& question, const Control& control);
TABIA_ENTRY Result<OrbitCount> count_orbits_of_moves(const MoveQuestion& question, const Control& control);
TABIA_ENTRY Result<Polynomial> count_moves_by_size(const MoveQuestion& question, const Control& control);
TABIA_ENTRY Result<Count> list_moves(const MoveQuestion& question, const std::function<void(const Cells&)>& visit,
                                     const Control& control);

/// Tours reach the general methods only through this, so that a header-only program whose tours have no rule and no
/// weights generates no code for them.
struct GeneralVerbs {
    decltype(&find_moves) find;
    decltype(&count_moves) count;
    decltype(&count_orbits_of_moves) count_orbits;
    decltype(&list_moves) list;
};

/// Paths and cycles are both called routes.
enum class MoveForm { path, cycle, subgraph };

struct MoveQuestion {
    Ground ground;
    MoveForm form = MoveForm::path;

    // For routes.
    bool is_tour = false;
    bool directed = false;
    bool induced = false;
    bool uncrossed = false;
    Cells starts{};  ///< Sorted; none means any. A closed tour is only written from its start.
    Cells ends{};

    // For subgraphs.
    std::vector<CountRange> degrees{};
    bool connected = false;
    bool acyclic = false;
    bool minimal = false;
    bool maximal = false;

    PieceMoves avoided{};
    std::vector<CustomMoveRule> rules{};

    // These choose among the solutions, after `minimal` and `maximal`.
    PieceMoves forced{};
    std::vector<Symmetry> symmetries{};
    MoveWeights weights{};
    bool wants_least = false;  ///< Of the weight.
    Wishes wishes{};

    std::optional<GeneralVerbs> general{};  ///< Present if there is a rule or weights.

    bool is_route() const { return form != MoveForm::subgraph; }
    bool is_closed() const { return form == MoveForm::cycle; }

    bool allows_degree(std::int64_t degree) const {
        return std::ranges::all_of(degrees, [&](const CountRange& range) { return range.contains(degree); });
    }

    /// Inside the library every solution is a list of cells: those of a route in order, or the ends of each edge.
    PieceMoves moves_in(const Cells& cells) const {
        PieceMoves moves;
        for (std::size_t at = 1; at < cells.size(); at += is_route() ? 1 : 2)
            moves.push_back({cells[at - 1], cells[at]});
        if (is_closed() && cells.size() > 1) moves.push_back({cells.back(), cells.front()});
        return moves;
    }

    void require_finitely_many() const {
        if (ground.infinite() != nullptr && (starts.empty() || !wishes.size))
            fail("on an infinite board, paths need a start and a stated length");
    }
};

}  // namespace detail
}  // namespace tabia
