// The tables of the five papers, computed afresh at sizes that take a moment. Raise a bound to go further.
// docs/papers.md says where they differ from the printed ones.
#include <iomanip>
#include <iostream>
#include <string>
#include <tabia/tabia.hpp>

namespace {

using namespace tabia;

/// One line: a name, and `term(n)` for each n from `first` to `last`.
void series(const std::string& name, int first, int last, auto term) {
    std::cout << "  " << name << ", n = " << first << ".." << last << ':';
    for (int n = first; n <= last; ++n) std::cout << ' ' << term(n);
    std::cout << '\n' << std::flush;
}

void zhao_queens() {
    std::cout << "Zhao, chapter 1\n";
    series("Table 1.1.1, queens", 4, 14, [](int n) { return count(n_queens(n)).value(); });
    series("Table 1.4.1, reflecting queens up to the mirror", 4, 12,
           [](int n) { return count_orbits(n_queens(reflecting(n, n))).value().orbits; });
    series("Table 1.4.2, toroidal queens", 5, 17, [](int n) { return count(n_queens(torus(n, n))).value(); });
    series("1.4.3, fewest dominating queens", 1, 11,
           [](int n) { return minimize(dominating_sets(square(n), queen)).value(); });
    series("1.4.3, most cells that n queens spare", 4, 8,
           [](int n) { return maximize(most_unattacked(square(n), queen, n)).value(); });
}

void zhao_partial_boards() {
    const auto extra_queen = [](int n) { return placements(square(n), queen).of_size(n + 1); };
    std::cout << "Zhao, chapter 2\n";
    series("2.1, fewest walls for n + 1 queens", 5, 9,
           [&](int n) { return minimize(add_walls(extra_queen(n))).value(); });
    std::cout << "  2.4.1, ways to place 9 queens on 8x8, by the cell of the one wall:\n";
    for (const auto& [walls, ways] : count_by_walls(add_walls(extra_queen(8), 1)).value())
        std::cout << std::setw(4) << ways << (walls[0][1] == 7 ? "\n" : "");
}

void zhao_other_pieces() {
    std::cout << "Zhao, chapter 3\n";
    series("Table 3.1.2, rooks", 2, 12, [](int n) { return rook_orbits(n).solutions; });
    series("Table 3.1.2, rooks up to symmetry", 2, 12, [](int n) { return rook_orbits(n).orbits; });
    series("Table 3.2.1, dominating bishops up to symmetry", 2, 16, [](int n) {
        return count_orbits(dominating_sets(square(n), bishop).independent().of_size(n)).value().orbits;
    });
    series("3.3.1, fewest dominating knights", 1, 9,
           [](int n) { return minimize(dominating_sets(square(n), knight)).value(); });
}

void demaio() {
    std::cout << "DeMaio: closed bishops' tours, on the corners' colour / on the other\n";
    for (int rows = 2; rows <= 5; ++rows)
        series(std::to_string(rows) + " x n", rows, 7, [rows](int n) {
            const auto tours = [&](Colour colour) {
                return count(closed_tours(rectangle(rows, n).only(colour), bishop)).value().str();
            };
            return tours(Colour::corner) + '/' + tours(Colour::other);
        });
}

void moser(int side) {
    const auto names = {"king", "queen", "knight", "rook", "bishop"};
    std::cout << "Moser: fewest attackers (rows) against one defender (columns), on " << square(side) << '\n';
    std::cout << std::setw(8) << "";
    for (const char* defender : names) std::cout << std::setw(8) << defender;
    for (const char* attacker : names) {
        std::cout << '\n' << std::setw(8) << attacker;
        for (const char* defender : names)
            std::cout << std::setw(8)
                      << minimize(pursuit(square(side), parse_piece(attacker), parse_piece(defender))).value();
    }
    std::cout << '\n';
}

void ferguson() {
    std::cout << "Ferguson: moves to a sure mate\n";
    series("Kb4 Bb3 Bc3 on n x n", 4, 6, [](int n) { return minimize(kriegspiel(square(n), "Kb4,Bb3,Bc3")).value(); });
}

void engel() {
    const quantum::Game game;
    std::cout << "Engel: ways to open, from tabia's own set-up\n";
    series("n plies", 1, 4, [&](int n) { return quantum::perft(game.rules(), game.position(), n).value(); });
}

}  // namespace

int main() {
    zhao_queens();
    zhao_partial_boards();
    zhao_other_pieces();
    demaio();
    moser(6);  // His own table is for 8, where eight kings against a queen need 6 GB.
    ferguson();
    engel();
}
