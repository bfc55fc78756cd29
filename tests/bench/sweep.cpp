// The dense sweep. The peers `hamiltonian`, `cycles` and `paths` are commands that count those on the grid of side {},
// on one thread. `release` is a tabia command of version 0.1.0 with `--threads 1`, and {} for the question.
#include <cstdint>
#include <tabia/domination.hpp>
#include <tabia/moves.hpp>
#include <tabia/placement.hpp>
#include <tabia/tour.hpp>

#include "bench.hpp"

namespace {

/// Independent sets of the grid, by a program that knows nothing else. A row's states are in Fibonacci order, so those
/// that begin alike are a run. It goes halfway, modulo one number near 2^62 at a time.
class HardSquares {
public:
    explicit HardSquares(int side) : side_(side) {
        while (std::ssize(states_) <= side) states_.push_back(states_.back() + states_.end()[-2]);
    }

    std::uint64_t count(std::uint64_t modulus) const {
        std::vector<std::uint64_t> row(states_[side_], 1);
        for (int done = 1; done < side_ / 2; ++done) next_row(row.data(), side_, modulus);
        const std::vector<std::uint64_t> before = row;
        next_row(row.data(), side_, modulus);
        tabia::detail::Uint128 sum = 0;
        for (std::size_t state = 0; state < row.size(); ++state) {
            sum += tabia::detail::Uint128{row[state]} * before[state];
            if (state % 8 == 0) sum %= modulus;
        }
        return static_cast<std::uint64_t>(sum % modulus);
    }

private:
    static std::uint64_t plus(std::uint64_t one, std::uint64_t other, std::uint64_t modulus) {
        return std::min(one + other, one + other - modulus);
    }

    /// The runs begin 00, 010 and 10.
    static void mix(std::uint64_t* row, std::size_t first, std::size_t second, std::uint64_t modulus) {
        std::uint64_t* const last = row + first + second;
        for (std::size_t state = 0; state < second; ++state)
            last[state] =
                plus(std::exchange(row[state], plus(row[state], last[state], modulus)), row[first + state], modulus);
        for (std::size_t state = second; state < first; ++state)
            last[state] = std::exchange(row[state], plus(row[state], last[state], modulus));
    }

    static constexpr std::size_t states_of(int cells) {
        return cells <= 0 ? 1 : states_of(cells - 1) + states_of(cells - 2);
    }

    template <int Cells>
    [[gnu::flatten]] static void unrolled(std::uint64_t* row, std::uint64_t modulus) {
        if constexpr (Cells > 0) {
            mix(row, states_of(Cells - 2), Cells > 1 ? states_of(Cells - 3) : 0, modulus);
            unrolled<Cells - 1>(row, modulus);
            unrolled<Cells - 2>(row + states_of(Cells - 1), modulus);
        }
    }

    void next_row(std::uint64_t* row, int cells, std::uint64_t modulus) const {
        if (cells <= 7) return cells == 7 ? unrolled<7>(row, modulus) : unrolled<6>(row, modulus);
        mix(row, states_[cells - 2], states_[cells - 3], modulus);
        next_row(row, cells - 1, modulus);
        next_row(row + states_[cells - 1], cells - 2, modulus);
    }

    int side_;
    std::vector<std::size_t> states_{1, 2};
};

}  // namespace

int main(int argc, char** argv) {
    using namespace tabia;
    using bench::Suite;
    Suite suite(argc, argv);
    static const Control alone{.threads = 1};
    const auto time = [&](const std::string& name, const auto& problem) {
        Suite::time(name, [=] { return count(problem, alone).value() > 0; });
    };

    for (const int side : {16, 18}) {
        const std::string size = std::to_string(side);
        time("our-hamiltonian/" + size, closed_tours(square(side), wazir));
        time("our-cycles/" + size, cycles(square(side), wazir));
        time("our-paths/" + size, paths(square(side), wazir).from(Cell{0, 0}).to(Cell{side - 1, side - 1}));
        for (const char* peer : {"hamiltonian", "cycles", "paths"}) {
            suite.time_peer(peer, size);
            suite.ratio(detail::text(peer, '/', side), detail::text("our-", peer, '/', side));
        }
    }

    static Count independent;
    for (const int side : {28, 32}) {
        Suite::time(detail::text("independent/", side),
                    [=] { return (independent = count(placements(square(side), wazir), alone).value()) > 0; });
        Suite::time(detail::text("independent-specialist/", side), [=] {
            bool agrees = independent > 0;
            for (std::uint64_t done = 0; agrees && 62 * done <= msb(independent); ++done) {
                const std::uint64_t modulus = (std::uint64_t{1} << 62) - 2 * done - 1;
                agrees = HardSquares(side).count(modulus) == independent % modulus;
            }
            return agrees;
        });
        suite.ratio(detail::text("independent/", side), detail::text("independent-specialist/", side));
    }

    const auto beside_release = [&](const std::string& question) {
        suite.time_peer("release", question);
        suite.ratio("release/" + question, question);
        return question;
    };
    time(beside_release("dominate wazir 16 --pieces any --count"), dominating_sets(square(16), wazir));
    time(beside_release("dominate king 18 --pieces any --count"), dominating_sets(square(18), king));
    Suite::time(beside_release("dominate king 14 --by-size"),
                [] { return count_by_size(dominating_sets(square(14), king), alone).value().size() == 197; });
    time(beside_release("place king 26 --pieces any --count"), placements(square(26), king));
    time(beside_release("place knight 14 --pieces any --count"), placements(square(14), knight));
    time(beside_release("tour knight 7x8 --count"), closed_tours(rectangle(7, 8), knight));
    return suite.run();
}
