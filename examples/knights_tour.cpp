// A knight's tour: drawn, built on a large board, proved impossible, and counted.
#include <iostream>
#include <tabia/io/text.hpp>
#include <tabia/tour.hpp>

int main() {
    using namespace tabia;

    Figure figure(square(8));
    figure.paths.push_back({cells_of(find(closed_tours(square(8), knight).from("a1")).value()), true});
    std::cout << draw(figure);

    const Tours large = closed_tours(square(1000), knight);
    const Tour tour = find(large).value();
    std::cout << "1000x1000: " << tour.size() << " cells, " << (verify(large, tour) ? "verified" : "faulty") << '\n';

    std::cout << "8x8 without a1 and h8: " << find(closed_tours(square(8).with_holes({"a1", "h8"}), knight)).reason()
              << '\n';

    const auto counts = count_by_length(closed_tours(rectangle(3, 20), knight)).value();
    for (int length = 10; length <= 20; length += 2)
        std::cout << "3x" << length << ": " << counts[length] << " tours\n";
}
