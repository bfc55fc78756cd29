// Engel's Quantum Chess: one writes equations, and then plays the game. A variant is the equations, the board
// with its set-up, and whether the time rule holds.
#pragma once

#include <string>
#include <tabia/piece/equation.hpp>
#include <vector>

namespace tabia::quantum {

struct PieceKind {
    char letter;  ///< In upper case.
    EquationPiece equation;
    bool is_unit = false;  ///< Capturing it wins.
    bool leaps = false;    ///< It needs no free path.
    /// The least x > 0 with no y that could fit on the board also gives a move: x, and as y all the way to the border.
    bool to_border = false;
    /// On a player's first move, x must be sideways.
    bool opens_sideways = false;
};

struct Variant {
    std::vector<PieceKind> pieces{};
    /// A position as `Rules::parse_position` reads it. It gives the board its size.
    std::string setup{};
    /// x is sideways on a player's odd moves, and up and down on the even ones.
    bool time_rule = false;
    /// The game is drawn when each side has made so many moves. 0 sets no limit.
    int move_limit = 0;
};

/// Engel's six pieces on 6 by 8. The set-up is tabia's own, since the figure that showed his is lost.
/// The unit moves just as a king does. Clear its `leaps`, and a diagonal step needs a free path like any other move.
inline Variant standard_variant() {
    return {.pieces = {{.letter = 'U', .equation = equation("x<=1 and y<=1"), .is_unit = true, .leaps = true},
                       {.letter = 'O', .equation = equation("xy=0 or x^2+y^2=25")},
                       {.letter = 'C', .equation = equation("y=1 and x>0"), .opens_sideways = true},
                       {.letter = 'L', .equation = equation("y=x-1")},
                       {.letter = 'P', .equation = equation("y=x^2+1"), .to_border = true},
                       {.letter = 'K', .equation = equation("y=x^3+1"), .to_border = true}},
            .setup = "kploulpk/1cccccc1/8/8/1CCCCCC1/KPLOULPK w 1"};
}

}  // namespace tabia::quantum
