// The trapped knight. The plane is numbered in a square spiral, and a knight starts on 1 and always moves to the least
// number that it has not visited, until it has visited all eight.
#include <algorithm>
#include <iostream>
#include <optional>
#include <set>
#include <tabia/moves.hpp>
#include <tabia/piece.hpp>
#include <tabia/walks.hpp>

namespace {

/// Ring r ends at its bottom right corner, on (2r + 1)^2.
int spiral_number(const tabia::Cell& cell) {
    const int row = cell[0];
    const int column = cell[1];
    const int ring = std::max(std::abs(row), std::abs(column));
    const int before_end = row == ring       ? ring - column
                           : column == -ring ? 3 * ring - row
                           : row == -ring    ? 5 * ring + column
                                             : 7 * ring + row;
    return (2 * ring + 1) * (2 * ring + 1) - before_end;
}

}  // namespace

int main() {
    using namespace tabia;

    Cells path;
    std::set<Cell> visited;
    for (std::optional<Cell> next = Cell{0, 0}; next;) {
        visited.insert(path.emplace_back(*next));
        next.reset();
        for (const Move& move : knight.moves({8, 8})) {
            const Cell target = path.back() + move.step;
            if (!visited.contains(target) && (!next || spiral_number(target) < spiral_number(*next))) next = target;
        }
    }
    const auto way_back = measure(distances(plane, knight).from(path.back()).to(path.front())).value();
    std::cout << "trapped on " << spiral_number(path.back()) << " after " << path.size() << " cells, "
              << way_back.value.value() << " moves from its start\n";
    return verify(paths(plane, knight), path) ? 0 : 1;
}
