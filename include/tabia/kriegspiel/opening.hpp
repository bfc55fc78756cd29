// Ferguson's play on the 8x8 board (Mate with the Two Bishops in Kriegspiel, 1995).
//
// From his position 1, in the centre, there is no sure mate. White walks to position 2, and there either
// waits a round or, with a small chance, dashes for the edge and position 3, from which a sweep finds the
// king. Whenever the referee says anything, the solver's table takes over from his lost diagrams.
#pragma once

#include <algorithm>
#include <map>
#include <string_view>
#include <tabia/kriegspiel/games.hpp>
#include <tabia/kriegspiel/verbs.hpp>

namespace tabia {
namespace detail::krieg {

inline std::vector<PieceMove> chessboard_line(std::string_view words) {
    std::vector<PieceMove> line;
    for (const std::string_view word : tokens(words)) line.push_back(parse_move({8, 8}, word));
    return line;
}

inline std::vector<PieceMove> approach_line() { return chessboard_line("d5-c4 d4-d5 e5-d4 d5-c5"); }
inline std::vector<PieceMove> waiting_line() { return chessboard_line("c5-d5 d5-c5"); }
inline std::vector<PieceMove> dashing_line() { return chessboard_line("c5-b4 d4-c3 c4-b3"); }

inline void require_chance(double epsilon) {
    if (!(epsilon > 0 && epsilon <= 1)) fail("epsilon is a chance above 0 and at most 1, not ", epsilon);
}

/// For each square of the belief, the chance that White fails if he plays this line and Black plays best.
/// `at_end` gives that chance after a quiet line; after any other answer the table must have a sure mate.
template <class AtEnd>
std::map<Cell, double> risks_of(const KriegspielTable& table, const Kriegspiel& position,
                                std::span<const PieceMove> line, AtEnd at_end) {
    std::map<Cell, double> risks;
    if (line.empty()) {
        for (const Cell& black : position.belief()) risks[black] = at_end(position, black);
        return risks;
    }
    const auto quiet = after(position, line[0], Announcement::quiet);
    const auto later = quiet ? risks_of(table, *quiet, line.subspan(1), at_end) : risks;
    for (const Cell& black : position.belief()) {
        const Ruling ruling = referee(position, black, line[0]);
        double& risk = risks[black];
        if (ruling.loses_piece || ruling.said == Announcement::stalemate)
            risk = 1;
        else if (ruling.said == Announcement::quiet)
            for (const Cell& reply : ruling.replies) risk = std::max(risk, later.at(reply));
        else if (ruling.said != Announcement::mate)
            risk = table.moves_to_mate(*after(position, line[0], ruling.said)) ? 0 : 1;
    }
    return risks;
}

}  // namespace detail::krieg

/// His positions 1, 2 and 3, with the black king anywhere.
inline Kriegspiel ferguson_position(int number) {
    if (number < 1 || number > 3) detail::fail("Ferguson's positions are 1, 2 and 3, not ", number);
    return kriegspiel(square(8), std::array{"Kd4 Bd5 Be5", "Kc5 Bc4 Bd4", "Kb4 Bb3 Bc3"}[number - 1]);
}

/// His sweep from position 3, as an opening for `KriegspielTable::strategy`.
inline std::vector<PieceMove> ferguson_sweep() {
    return detail::krieg::chessboard_line("b4-c4 c4-d3 d3-e3 e3-f3 f3-g2 g2-f3 f3-g4 g4-f5 f5-g6");
}

/// His randomized play from position 1. `table` is that of two bishops on 8x8.
inline WhitePolicy ferguson_opening(const KriegspielTable& table, double epsilon, std::uint64_t seed) {
    namespace krieg = detail::krieg;
    krieg::require_chance(epsilon);
    return [table, epsilon, random = detail::Random(seed),
            line = krieg::approach_line()](const Kriegspiel& position) mutable {
        if (const auto sure = table.best_try(position)) return *sure;
        if (line.empty()) line = random.fraction() < epsilon ? krieg::dashing_line() : krieg::waiting_line();
        const PieceMove move = line.front();
        line.erase(line.begin());
        return move;
    };
}

/// The chance that this play fails against Black's best reply, when Black sees all but White's dice.
/// It is the least solution of Bellman's equation for Black's square in position 2, found by iteration.
inline double ferguson_opening_risk(const KriegspielTable& table, double epsilon) {
    namespace krieg = detail::krieg;
    krieg::require_chance(epsilon);
    const Kriegspiel critical = ferguson_position(2);
    const auto dash = krieg::risks_of(
        table, critical, krieg::dashing_line(),
        [&](const Kriegspiel& position, const Cell&) { return table.moves_to_mate(position) ? 0.0 : 1.0; });
    std::map<Cell, double> risks;
    const auto next_round = [&](const Kriegspiel&, const Cell& black) { return risks[black]; };
    for (bool rose = true; std::exchange(rose, false);)
        for (const auto& [black, wait] : krieg::risks_of(table, critical, krieg::waiting_line(), next_round)) {
            const double risk = epsilon * dash.at(black) + (1 - epsilon) * wait;
            rose |= risk > risks[black];
            risks[black] = std::max(risks[black], risk);
        }
    double worst = 0;
    for (const auto& [black, risk] : krieg::risks_of(table, ferguson_position(1), krieg::approach_line(), next_round))
        worst = std::max(worst, risk);
    return worst;
}

}  // namespace tabia
