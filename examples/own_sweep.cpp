// A sweep of one's own: ways to fill some cells of a board so that no 2x2 block is full.
#include <cstdint>
#include <iostream>
#include <optional>
#include <tabia/sets.hpp>

struct NoFullBlock {
    using State = std::uint64_t;  ///< The last cells that were read, with the newest in the lowest bit.

    int columns = 0;

    static State start() { return 0; }

    std::optional<State> next(State recent, const tabia::Cell& cell, bool has_piece) const {
        const State left_and_above = State{1} | State{3} << (columns - 1);
        if (has_piece && cell[1] > 0 && (recent & left_and_above) == left_and_above) return std::nullopt;
        return (recent << 1 | (has_piece ? 1 : 0)) % (State{2} << columns);
    }
};

int main() {
    using namespace tabia;
    const auto fillings = [](int n) { return cell_sets(square(n), wazir).where(NoFullBlock{n}); };
    std::cout << count(fillings(8)).value() << " on 8x8\n"
              << count(fillings(6).where(rule::connected())).value() << " connected ones on 6x6\n"
              << "the largest on 8x8 has " << maximize(fillings(8)).value() << " cells\n";
    return check_laws(fillings(3)) ? 0 : 1;
}
