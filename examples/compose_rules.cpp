// A question made of the library's rules: kings that guard a board, each beside at most one other, with no more than
// two in any row or column.
#include <iostream>
#include <tabia/io.hpp>
#include <tabia/sets.hpp>

int main() {
    using namespace tabia;
    const auto board = rectangle(5, 6).with_walls({"c3"});
    const CellSets guards = cell_sets(board, king)
                                .where(rule::cover(at_least(1)))
                                .where(rule::attacks(at_most(1)))
                                .where(rule::each_line(rook, at_most(2)));

    const Optimum<Cells> fewest = minimize(guards);
    std::cout << count(guards).value() << " sets, of which " << count(guards.minimal()).value() << " are minimal\n"
              << count(guards.smallest()).value() << " have the fewest kings, " << fewest.value() << ":\n";
    write_text(std::cout, Figure(board).place(fewest.witness(), 'K'));
    return verify(guards, fewest.witness()) ? 0 : 1;
}
