// Formulas, and the counts that do not meet each solution: clusters, and the recurrences of strips.
#include <sstream>
#include <tabia/tabia.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"

using namespace tabia;
using namespace tabia::testing;
using namespace std::chrono_literals;

namespace {

std::string written(const Formula& found, Notation notation = Notation::text) {
    std::ostringstream out;
    write_formula(out, found, notation);
    return out.str();
}

/// The formula, once it is seen to give the counts of the sweep, also far beyond the terms that it came from.
template <class Family>
Formula checked_formula(const Family& family, std::initializer_list<int> members) {
    Formula found = formula(family).value();
    for (const int n : members) {
        CAPTURE(n);
        CHECK_EQ(term_of(found, n).value(), count(family(n).by(SetMethod::sweep)).value());
    }
    return found;
}

}  // namespace

TEST_CASE("clusters give published counts") {
    const auto placed = [](const Grid& board, const ChessPiece& piece, int pieces) {
        return count(placements(board, piece).of_size(pieces).by(SetMethod::clusters)).value();
    };
    CHECK_EQ(placed(square(8), knight, 6), 20'202'298);  // OEIS A178499
    CHECK_EQ(placed(square(8), queen, 5), 46'736);       // A108792
    const Count n = 300;
    // Landau's formula for three queens, on a board of even side: A047659.
    CHECK_EQ(placed(square(300), queen, 3),
             Count(n * (n - 2) * (n - 2) * (2 * n * n * n - 12 * n * n + 23 * n - 10) / 12));
    const Count m = 1'000'000;
    CHECK_EQ(placed(torus(1'000'000, 1'000'000), king, 2), Count(m * m * (m * m - 9) / 2));
}

TEST_CASE("clusters agree with the search on random boards") {
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto board = seed % 3 == 0 ? PartialBoard<Grid>(Grid({3 + random.below(6), 3 + random.below(6)},
                                                                   seed % 2 == 0 ? Edges::flat : Edges::torus))
                                         : random_board(random, 36);
        const char* const piece = random_piece_name(random);
        if (board.shape().dimensions() > 2 && std::string(piece).starts_with("betza")) continue;
        const Placements problem =
            placements(board, parse_piece(piece)).of_size(1 + random.below(seed % 3 == 0 ? 4 : 5));
        CHECK_EQ(count(problem.by(SetMethod::clusters)).value(), count(problem.by(SetMethod::search)).value());
    }
}

TEST_CASE("the recurrence of a strip is proved, and agrees with the sweep") {
    for (int seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const AnyPiece piece = parse_piece(std::array{"king", "wazir", "ferz", "betza:fWbF", "bishop"}[seed % 5]);
        const int rows = 1 + random.below(3);
        const AnyRule law =
            std::array{rule::attacks(exactly(0)), rule::cover(at_least(1)), rule::attacks(at_most(1))}[seed % 3];
        const Cells holes = seed % 4 == 0 ? Cells{{random.below(rows), 0}} : Cells{};
        const auto family = [&](int n) { return cell_sets(rectangle(rows, n).with_holes(holes), piece).where(law); };
        CHECK(checked_formula(family, {1, 2, 7, 150, 151}).is_proved);
        CHECK_EQ(count(family(131).by(SetMethod::recurrence)).value(), count(family(131).by(SetMethod::sweep)).value());
    }
    CHECK(checked_formula([](int n) { return cycles(rectangle(3, n), wazir); }, {1, 5, 120}).is_proved);
    CHECK(checked_formula([](int n) { return colourings(rectangle(3, n), wazir).with_colours(3); }, {1, 5, 120})
              .is_proved);
}

TEST_CASE("closed knight's tours of 3 x 2n have a recurrence of order 21") {
    const Formula found = formula([](int n) { return closed_tours(rectangle(3, 2 * n), knight); }).value();
    CHECK((found.is_proved && found.recurrence.size() == 21));
    CHECK((found.recurrence[0] == 6 && found.recurrence[1] == 64));  // Elkies and Knuth: A070030.
    CHECK_EQ(term_of(found, 7).value(), 1536);
    CHECK_EQ(term_of(found, 1500).value(), count(closed_tours(rectangle(3, 3000), knight)).value());
}

TEST_CASE("a long strip is counted from its recurrence") {
    constexpr int length = 100'000;
    const Result<Count> kings = count(placements(rectangle(2, length), king));
    CHECK_EQ(kings.method(), "recurrence");
    CHECK(kings.value() == ((Count(1) << (length + 2)) - 1) / 3);  // A Jacobsthal number.
}

TEST_CASE("a few leapers have a polynomial, and a few riders a quasi-polynomial") {
    const Formula knights = checked_formula([](int n) { return placements(square(n), knight).of_size(3); }, {2, 5, 9});
    CHECK(knights.is_proved);
    CHECK_MENTIONS(written(knights),
                   "a(n) = (n^6 - 27 n^4 + 72 n^3 + 170 n^2 - 984 n + 1080) / 6 for n >= 4");  // A172134

    const Formula queens = formula([](int n) { return placements(square(n), queen).of_size(3); }).value();
    CHECK(queens.is_proved);
    CHECK_MENTIONS(written(queens), "n = 1 mod 2");
    CHECK_EQ(term_of(queens, 101).value(), count(placements(square(101), queen).of_size(3)).value());
}

TEST_CASE("a formula without a theorem is marked as fitted, and none at all is stopped") {
    const Formula fitted = formula([](int n) { return placements(torus(n, n), queen).of_size(2); }).value();
    CHECK((!fitted.is_proved && fitted.spare_terms >= 12));
    CHECK_MENTIONS(written(fitted), "fitted, not proved");
    CHECK_EQ(formula([](int n) { return n_queens(n); }, {.time_limit = 200ms}).status(), Status::stopped);
}

TEST_CASE("the notations of a formula") {
    const Formula fibonacci = formula([](int n) { return placements(rectangle(1, n), king); }).value();
    CHECK_MENTIONS(written(fibonacci), "a(n) = a(n-1) + a(n-2) for n >= 3");
    CHECK_MENTIONS(written(fibonacci, Notation::latex), "\\frac{2 x + x^{2}}{1 - x - x^{2}}");
    CHECK_MENTIONS(written(fibonacci, Notation::pari), "gf = (2*x + x^2) / (1 - x - x^2);");
    CHECK_REFUSED(term_of(fibonacci, 0), "from 1");
}
