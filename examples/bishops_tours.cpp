// DeMaio's closed monochromatic bishops' tours: one bishop for each colour.
#include <iostream>
#include <tabia/io/text.hpp>
#include <tabia/tour.hpp>

int main() {
    using namespace tabia;

    for (const Grid& board : {square(3), rectangle(5, 6)})
        for (const Colour colour : {Colour::corner, Colour::other}) {
            const Tours problem = closed_tours(board.only(colour), bishop);
            std::cout << board << (colour == Colour::corner ? ", the corners' colour: " : ", the other colour: ");
            const auto tour = find(problem);
            if (!tour.is_solved()) {
                std::cout << tour.reason() << '\n';
                continue;
            }
            Figure figure(board);
            figure.paths.push_back({cells_of(tour.value()), true});
            std::cout << "one of " << count(problem).value() << '\n' << draw(figure);
        }
}
