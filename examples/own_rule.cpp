// Counts Costas arrays, by the rule in costas.hpp, after testing the rule on a small board.
#include <iostream>
#include <tabia/placement.hpp>

#include "costas.hpp"

int main() {
    using namespace tabia;
    const auto arrays = [](int n) { return placements(square(n), rook).of_size(n).where(Costas{}); };
    if (const Verdict laws = check_laws(arrays(6)); !laws) {
        std::cout << laws.fault << '\n';
        return 1;
    }
    for (int n = 1; n <= 9; ++n) {
        const OrbitCount counts = count_orbits(arrays(n)).value();
        std::cout << n << ": " << counts.solutions << ", or " << counts.orbits << " up to symmetry\n";
    }
    return 0;
}
