// Ferguson's mate with two bishops in Kriegspiel: his sweep, his randomized opening, and his method for any board.
#include <iostream>
#include <tabia/kriegspiel.hpp>

int main() {
    using namespace tabia;
    const KriegspielTable table = solve(KriegspielEnding(square(8), "KBB")).value();

    const Kriegspiel edge = ferguson_position(3);
    const KriegspielStrategy sweep = *table.strategy(edge, ferguson_sweep());
    std::cout << "From position 3 the best play mates in " << *table.moves_to_mate(edge)
              << ", and play that starts with his sweep in " << verify(edge, sweep).value().moves << ".\n";

    if (!table.moves_to_mate(ferguson_position(1))) std::cout << "Position 1 has no sure mate.\n";
    for (const double epsilon : {0.1, 0.001})
        std::cout << "With epsilon = " << epsilon << " his opening fails with probability "
                  << ferguson_opening_risk(table, epsilon) << ".\n";

    const Kriegspiel large = kriegspiel(square(20), "Kc1,Bb1,Bb2");
    const PlayedGame game = play(large, parse_cell(large.shape(), "k12"), ferguson_method(1), evasive_king(1)).value();
    std::cout << "On 20x20 his method " << (game.end == KriegspielEnd::mate ? "mates" : "fails") << " after "
              << game.moves << " moves.\n";
}
