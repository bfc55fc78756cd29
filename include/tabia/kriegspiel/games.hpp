// Playing a game out: a policy for White, who sees only his belief, against one for the black king,
// who sees everything. Either may draw random numbers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tabia/core/budget.hpp>
#include <tabia/core/random.hpp>
#include <tabia/core/result.hpp>
#include <tabia/kriegspiel/position.hpp>

namespace tabia {

/// White's next try. A policy may remember the game so far, so each game takes a copy of its own.
using WhitePolicy = std::function<PieceMove(const Kriegspiel&)>;
/// One of Black's legal replies, given where White's men now stand, the king first.
using BlackPolicy = std::function<Cell(const std::vector<WhiteMan>& white, const Cells& replies)>;

inline BlackPolicy random_king(std::uint64_t seed) {
    return [random = detail::Random(seed)](const std::vector<WhiteMan>&, const Cells& replies) mutable {
        return replies[random.below(replies.size())];
    };
}

namespace detail::krieg {

/// Takes the reply of the greatest `merit(white, square)`, and draws lots among equals.
template <class Merit>
BlackPolicy greedy_king(std::uint64_t seed, Merit merit) {
    return [merit, random = Random(seed)](const std::vector<WhiteMan>& white, Cells replies) mutable {
        random.shuffle(replies);
        return std::ranges::max(replies, {}, [&](const Cell& cell) { return merit(white, point_of(cell)); });
    };
}

}  // namespace detail::krieg

/// He keeps as far from the white king as he can, so as not to be met.
inline BlackPolicy evasive_king(std::uint64_t seed) {
    return detail::krieg::greedy_king(seed, [](const std::vector<WhiteMan>& white, detail::krieg::Point square) {
        return distance(square, detail::krieg::point_of(white[0].cell));
    });
}

/// He keeps as near to White's pieces as he can, so as to hinder them.
inline BlackPolicy hindering_king(std::uint64_t seed) {
    return detail::krieg::greedy_king(seed, [](const std::vector<WhiteMan>& white, detail::krieg::Point square) {
        return -distance(square, detail::krieg::point_of(white[1].cell)) -
               distance(square, detail::krieg::point_of(white.back().cell));
    });
}

enum class KriegspielEnd { mate, stalemate, capture };

struct PlayedGame {
    KriegspielEnd end = KriegspielEnd::mate;
    std::int64_t moves = 0;  ///< White's legal moves.
    std::int64_t refusals = 0;
};

/// Black captures whenever he can. A game may be endless, so give `control` a time limit unless White is known to
/// finish.
inline Result<PlayedGame> play(Kriegspiel position, Cell black, WhitePolicy white, BlackPolicy defence,
                               const Control& control = {}) {
    if (!std::ranges::binary_search(believed_in(position), black_square(scene_of(position), black)))
        detail::fail("the black king's square ", cell_name(position.shape(), black), " is not in White's belief");
    const detail::Budget budget(control);
    return detail::guarded("referee", [&] {
        for (PlayedGame game;;) {
            budget.check();
            const PieceMove move = white(position);
            const Ruling ruling = referee(position, black, move);
            ++(ruling.said == Announcement::no ? game.refusals : game.moves);
            if (ruling.loses_piece) game.end = KriegspielEnd::capture;
            if (ruling.said == Announcement::stalemate) game.end = KriegspielEnd::stalemate;
            if (game.end != KriegspielEnd::mate || ruling.said == Announcement::mate)
                return Result<PlayedGame>::solved(game, "referee");
            position = *after(position, move, ruling.said);
            if (ruling.said == Announcement::no) continue;
            black = defence(position.white(), ruling.replies);
            if (std::ranges::count(ruling.replies, black) == 0)
                detail::fail("Black's policy gave the illegal move to ", cell_name(position.shape(), black));
        }
    });
}

/// The quadrant, with a1 as its corner. Its far edges lie beyond the reach of any game.
inline constexpr Grid quadrant = square(1'000'000);

/// Ferguson's method for two bishops on a board of any size. It mates with probability one.
/// It starts from Kc1, Bb1 and Bb2, on a board of at least 8x8. On `quadrant`, list the belief.
TABIA_ENTRY WhitePolicy ferguson_method(std::uint64_t seed);

}  // namespace tabia
