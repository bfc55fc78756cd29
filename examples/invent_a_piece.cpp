// Engel's idea: write an equation, and see what its piece can do. This one leaps to the points of a circle.
#include <iostream>
#include <tabia/io/text.hpp>
#include <tabia/piece.hpp>
#include <tabia/tour.hpp>

int main() {
    using namespace tabia;

    const EquationPiece circle = equation("x^2 + y^2 = 25");
    for (const Step& leap : circle.solutions(7, 7)) std::cout << '(' << leap << ") ";
    std::cout << "are its leaps.\n7x7: " << find(closed_tours(square(7), circle)).reason() << "\n8x8:\n";

    Figure figure(square(8));
    figure.paths.push_back({cells_of(find(closed_tours(square(8), circle)).value()), true});
    std::cout << draw(figure);

    const EquationPiece parabola = equation([](auto x) { return x * x + 1; });
    std::cout << "y = x^2 + 1 has " << count(closed_tours(square(4), parabola)).value() << " closed tours of 4x4.\n";
}
