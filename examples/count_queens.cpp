// Counts n queens, in all and up to symmetry.
#include <iostream>
#include <tabia/queens.hpp>

int main() {
    for (int n = 1; n <= 14; ++n) {
        const auto [solutions, orbits] = tabia::count_orbits(tabia::n_queens(n)).value();
        std::cout << n << ": " << solutions << " solutions, " << orbits << " up to symmetry\n";
    }
}
