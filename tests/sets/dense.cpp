// The dense sweep beside the hashed one, which small counts keep to. Naming its split forces the dense one.
#include <tabia/domination.hpp>
#include <tabia/engine.hpp>
#include <tabia/moves.hpp>
#include <tabia/placement.hpp>
#include <tabia/tour.hpp>

#include "support/laws.hpp"
#include "support/random_boards.hpp"
#include "support/scratch.hpp"

using namespace tabia;
using namespace tabia::testing;

namespace {

/// Whether the dense sweep served, as it does not where the frontier is irregular.
template <class Problem>
bool dense_agrees(const Problem& problem, Random& random) {
    const Simd simd = std::array{Simd::scalar, Simd::avx2, Simd::avx512, Simd::neon}[random.below(4)];
    try {
        const Result<Count> dense =
            count(problem, {.simd = is_available(simd) ? simd : Simd::automatic, .split = "residues"});
        CHECK_EQ(dense.value(), count(problem).value());
        return true;
    } catch (const Error&) {
        return false;
    }
}

PartialBoard<Grid> board_with_holes(Random& random, int longest, Edges edges) {
    const Shape shape{4 + random.below(longest - 3), 4 + random.below(longest - 3)};
    Cells holes;
    for (int left = random.below(3) * random.below(3); left > 0; --left)
        holes.push_back({random.below(shape[0]), random.below(shape[1])});
    return Grid(shape, edges).with_holes(holes);
}

struct MultipleOfThree {
    using State = std::uint8_t;

    static State start() { return 0; }
    static std::optional<State> next(State sum, const Cell& cell, bool has_piece) {
        return static_cast<State>((sum + (has_piece ? cell[1] : 0)) % 3);
    }
    static bool accepts(State sum) { return sum == 0; }
    static std::string name() { return "multiple of three"; }
};

}  // namespace

TEST_CASE("the dense sweep of sets agrees with the hashed one") {
    int served = 0;
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const char* const piece = std::array{"wazir", "king", "ferz", "betza:fWbF", "knight"}[seed % 5];
        const auto board =
            board_with_holes(random, seed % 5 == 4 ? 5 : 8, seed % 7 == 0 ? Edges::cylinder : Edges::flat);
        const std::array rules{rule::attacks(exactly(0)), rule::cover(at_least(1)), rule::attacks(at_most(1))};
        const CellSets problem =
            cell_sets(board, parse_piece(piece)).where(rules[random.below(3)]).by(SetMethod::sweep);
        served += dense_agrees(seed % 4 == 0 ? problem.where(MultipleOfThree{}) : problem, random) ? 1 : 0;
    }
    CHECK_GE(served, 40);
}

TEST_CASE("the dense sweep of planar routes agrees with the hashed one") {
    int served = 0;
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const auto board = board_with_holes(random, seed % 4 == 3 ? 5 : 7, Edges::flat);
        const AnyPiece piece = parse_piece(seed % 4 == 3 ? "wazir+step:1,1+step:-1,-1" : "wazir");
        const MoveGraph graph = move_graph(board, piece);
        const auto cell = [&] { return graph.cell(static_cast<Vertex>(random.below(graph.size()))); };
        const Paths all = paths(board, piece);
        for (const Paths& some : {all, all.directed(), all.from(cell()), all.from(cell()).to(cell())})
            served += dense_agrees(some, random) ? 1 : 0;
        const auto [from, to] = graph.arc(random.below(graph.arc_count()));
        const PieceMoves move{{graph.cell(from), graph.cell(to)}};
        for (const Cycles& some : {cycles(board, piece).through(move), cycles(board, piece).avoiding(move)})
            served += dense_agrees(some, random) ? 1 : 0;
        for (const Tours& some :
             {closed_tours(board, piece), open_tours(board, piece), open_tours(board, piece).from(cell())})
            served += dense_agrees(some, random) ? 1 : 0;
    }
    CHECK_GE(served, 450);
}

TEST_CASE("rows that differ only beside a phase do not share its states") {
    const Tours tours = closed_tours(square(10), wazir);
    const Control dense{.split = "residues"};
    for (int column = 0; column < 9; ++column)
        for (const PieceMove& move : {PieceMove{{0, column}, {1, column}}, PieceMove{{1, column}, {1, column + 1}}})
            CHECK_EQ(count(tours.through({move}), dense).value() + count(tours.avoiding({move}), dense).value(),
                     467260456608);
    for (int seed = 0; seed < 20; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Cells holes{{random.below(12), random.below(12)}, {random.below(12), random.below(12)}};
        const Placements kings =
            placements(square(12).with_holes(holes), seed % 2 == 0 ? AnyPiece(king) : AnyPiece(wazir));
        CHECK_EQ(count(kings, dense).value(), frequencies(kings).value().solutions);
    }
}

TEST_CASE("long counts go to the dense sweep, and give published values") {
    // OEIS A003763, A140517 and A007764.
    CHECK_EQ(count(closed_tours(square(12), wazir)).value(), Count("1076226888605605706"));
    CHECK_EQ(count(cycles(square(11), wazir)).value(), Count("988808811046283595068099"));
    CHECK_EQ(count(paths(square(11), wazir).from(Cell{0, 0}).to(Cell{10, 10})).value(),
             Count("1568758030464750013214100"));

    const Placements squares = placements(square(18), wazir);
    const Polynomial by_size = count_by_size(squares).value();
    CHECK_EQ(detail::sum_of(by_size), count(squares).value());
    CHECK((by_size.size() == 163 && by_size[162] == 2 && by_size[1] == 324));
    CHECK_EQ(by_size[3], count(squares.of_size(3).by(SetMethod::search)).value());
    const Polynomial by_length = count_by_size(cycles(square(10), wazir)).value();
    CHECK((by_length[4] == 81 && by_length[100] == 467260456608));
}

TEST_CASE("the residues of a count are shards, resume from a checkpoint, and are forecast") {
    const Placements kings = placements(square(20), king);
    const Count whole = count(kings).value();
    Count sum = 0;
    Count modulus = 0;
    for (const std::uint64_t part : {1, 2, 3}) {
        const Result<Count> shard = count(kings, {.shard = Shard{part, 3}});
        sum += shard.value();
        modulus = Count(shard.split()->modulus);
    }
    CHECK_EQ(sum % modulus, whole);

    const Scratch folder;
    for (int run = 0; run < 2; ++run) CHECK_EQ(count(kings, {.checkpoint = folder / "kings"}).value(), whole);
    CHECK_MENTIONS(contents_of(folder / "kings"), "split residues");

    const Estimate forecast = estimate(kings).value();
    CHECK(forecast.count == doctest::Approx(whole.convert_to<double>()).epsilon(1e-3));
    CHECK_GT(forecast.bytes, 0);
}
