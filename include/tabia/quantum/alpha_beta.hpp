// An opponent for any game of two players who move in turn: alpha-beta search with iterative deepening, a
// transposition table, and captures followed past the horizon. A win or loss that it announces is forced.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory_resource>
#include <optional>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/core/result.hpp>
#include <utility>
#include <vector>

namespace tabia {

inline constexpr int deepest_search = 64;

/// Everything is from the side to move. `moves` replaces the contents of the list, and leaves it empty when the
/// game is over: that is a loss if `is_lost`, and otherwise a draw. `estimate` is below 2^24 in size. `gain` is 0
/// for a quiet move, and higher for a likelier capture. Positions with equal keys have the same future.
template <class G>
concept TwoPlayerGame =
    std::regular<typename G::Move> && requires(const G& game, const typename G::Position& position,
                                               typename G::Move move, std::vector<typename G::Move>& list) {
        game.moves(position, list);
        { game.after(position, move) } -> std::same_as<typename G::Position>;
        { game.is_lost(position) } -> std::same_as<bool>;
        { game.estimate(position) } -> std::same_as<int>;
        { game.gain(position, move) } -> std::same_as<int>;
        { game.key(position) } -> std::same_as<std::uint64_t>;
    };

template <class GameMove>
struct MoveChoice {
    GameMove move{};
    int depth = 0;  ///< Every line was searched for so many plies.
    int score = 0;  ///< On the scale of `estimate`, unless the end is forced.
    /// Plies to the end if one side can force it: odd if the mover wins, even if the mover loses.
    std::optional<int> forced_end{};
    std::uint64_t positions = 0;
};

namespace detail {

template <TwoPlayerGame G>
class AlphaBeta {
    using Position = typename G::Position;
    using GameMove = typename G::Move;

public:
    AlphaBeta(const G& game, int depth, Budget& budget)
        : game_(game), budget_(budget), pulse_(budget, 1024), table_(1, &budget), plies_(depth + capture_plies + 1) {}

    /// Searches the moves in order, and brings the best to the front.
    MoveChoice<GameMove> choose(const Position& position, std::vector<GameMove>& moves, int depth) {
        grow_table();
        int best = -won;
        for (auto move = moves.begin(); move != moves.end(); ++move)
            if (const int score = score_of(game_.after(position, *move), depth, 0, best, won, move == moves.begin());
                score > best) {
                best = score;
                std::rotate(moves.begin(), move, move + 1);
            }
        return {moves[0], depth, best, is_forced(best) ? std::optional(won - std::abs(best)) : std::nullopt,
                positions_};
    }

private:
    static constexpr int won = 1 << 26;  ///< Less the plies to the end, so that a quick win scores more.
    static constexpr int capture_plies = 6;
    static constexpr std::uint64_t most_entries = 1 << 22;

    struct Entry {
        std::uint64_t key = 0;
        int score = 0;
        GameMove move{};
        std::int8_t depth = 0;  ///< 0 if empty.
        bool is_lower_bound = false;
        bool is_upper_bound = false;
    };
    struct Ply {
        std::vector<GameMove> moves;
        std::vector<int> promise;
        GameMove killer{};  ///< The last quiet move that refuted a line here.
    };

    static bool is_forced(int score) { return std::abs(score) > won / 2; }
    /// The table counts plies to the end from its own position, and the search from the root.
    static int delayed(int score, int plies) {
        return !is_forced(score) ? score : score > 0 ? score - plies : score + plies;
    }

    /// Makes room for a search several times as large as all before it.
    void grow_table() {
        const std::uint64_t room = std::bit_floor(budget_.memory_left() / 2 / sizeof(Entry));
        const std::uint64_t size = std::min({room, std::bit_ceil(4 * positions_ + 64), most_entries});
        if (size <= table_.size()) return;
        std::pmr::vector<Entry> known(size, &budget_);
        table_.swap(known);
        for (const Entry& entry : known)
            if (entry.depth > 0) entry_for(entry.key) = entry;
    }
    Entry& entry_for(std::uint64_t key) { return table_[scrambled(key) & (table_.size() - 1)]; }

    /// The score of the move that leads to `next`. A later move is seldom better, which a narrow window shows cheaply.
    int score_of(const Position& next, int depth, int ply, int alpha, int beta, bool is_first) {
        if (!is_first && beta > alpha + 1)
            if (const int score = -search(next, depth - 1, ply + 1, -alpha - 1, -alpha);
                score <= alpha || score >= beta)
                return score;
        return -search(next, depth - 1, ply + 1, -beta, -alpha);
    }

    int search(const Position& position, int depth, int ply, int alpha, int beta) {
        pulse_();
        ++positions_;
        if (game_.is_lost(position)) return ply - won;
        const std::uint64_t key = game_.key(position);
        Entry& entry = entry_for(key);
        const bool is_known = depth > 0 && entry.depth > 0 && entry.key == key;
        if (const int score = delayed(entry.score, ply); is_known && entry.depth >= depth &&
                                                         (entry.is_lower_bound || score <= alpha) &&
                                                         (entry.is_upper_bound || score >= beta))
            return score;

        // Past the horizon the mover may decline to capture, so no loss is claimed there that is not forced.
        int best = depth > 0 ? -won : game_.estimate(position);
        if (best >= beta || depth == -capture_plies) return best;
        auto& [moves, promise, killer] = plies_[ply];
        game_.moves(position, moves);
        if (moves.empty()) return 0;
        promise.clear();
        for (const GameMove& move : moves)
            promise.push_back(is_known && move == entry.move
                                  ? won
                                  : 2 * game_.gain(position, move) + (depth > 0 && move == killer ? 1 : 0));

        GameMove best_move = moves[0];
        for (std::size_t at = 0; at < moves.size() && best < beta; ++at) {
            if (at == 0 || promise[at - 1] > 0) {
                const auto likeliest = std::max_element(promise.begin() + at, promise.end());
                std::swap(moves[at], moves[likeliest - promise.begin()]);
                std::swap(promise[at], *likeliest);
            }
            // Captures abound in some games, so only the likeliest are followed: three, then two, then one.
            if (depth <= 0 && (promise[at] == 0 || static_cast<int>(at) > std::max(0, 2 + depth))) break;
            const int score =
                score_of(game_.after(position, moves[at]), depth, ply, std::max(alpha, best), beta, at == 0);
            if (score <= best) continue;
            best = score;
            best_move = moves[at];
            if (best >= beta && promise[at] == 0) killer = best_move;
        }
        if (depth > 0)
            entry = {key, delayed(best, -ply), best_move, static_cast<std::int8_t>(depth), best > alpha, best < beta};
        return best;
    }

    const G& game_;
    Budget& budget_;
    Pulse pulse_;
    std::pmr::vector<Entry> table_;
    std::vector<Ply> plies_;
    std::uint64_t positions_ = 0;
};

}  // namespace detail

/// Searches 1, 2, ... plies deep, up to `depth`, on the calling thread. At a limit it answers with the deepest search
/// that it finished, and is `stopped` only if there is none. It is `none` if the game is over. The seed breaks ties.
template <TwoPlayerGame G>
Result<MoveChoice<typename G::Move>> best_move(const G& game, const typename G::Position& position, int depth,
                                               const Control& control = {}) {
    using Chosen = Result<MoveChoice<typename G::Move>>;
    if (depth < 1 || depth > deepest_search)
        detail::fail("a search goes from 1 to ", deepest_search, " plies deep, not ", depth);
    detail::Budget budget(control);
    std::vector<typename G::Move> moves;
    game.moves(position, moves);
    if (moves.empty()) return Chosen::none("the game is over", "alpha-beta");
    detail::Random(control.seed).shuffle(moves);
    MoveChoice<typename G::Move> choice;
    return detail::unless_stopped(
        [&] {
            detail::AlphaBeta<G> search(game, depth, budget);
            while (choice.depth < depth && choice.forced_end.value_or(depth + 1) > choice.depth) {
                choice = search.choose(position, moves, choice.depth + 1);
                budget.report(static_cast<double>(choice.depth) / depth);
            }
            return Chosen::solved(choice, "alpha-beta");
        },
        [&](std::string reason) {
            return choice.depth > 0 ? Chosen::solved(choice, "alpha-beta")
                                    : Chosen::stopped(std::move(reason), "alpha-beta");
        });
}

}  // namespace tabia
