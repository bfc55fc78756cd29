#include <tabia/queens.hpp>

int main() { return tabia::count(tabia::n_queens(12)).value() == 14200 ? 0 : 1; }
