// A user's program that calls the whole public API of release 0.1, but for the MPI and CUDA devices.
// Never change it: every later release must compile it and pass it. A release that adds names adds a file.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/bipartite.hpp>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <tabia/backend/cadical.hpp>
#include <tabia/backend/json.hpp>
#include <tabia/tabia.hpp>

using namespace tabia;

namespace {

void expect(bool holds, int line = __builtin_LINE()) {
    if (holds) return;
    std::cerr << __FILE__ << ':' << line << ": release 0.1 promised otherwise\n";
    std::exit(1);
}

template <class Exception, class Action>
bool throws(Action action) {
    try {
        (void)action();
    } catch (const Error& error) {
        return dynamic_cast<const Exception*>(&error) != nullptr;
    }
    return false;
}

struct Corridor {
    Shape shape() const { return {1, 4}; }
    Terrain terrain(const Cell& /*cell*/) const { return Terrain::free; }
    std::optional<Heading> step(const Cell& cell, const Step& step) const {
        const Cell next = cell + step;
        return next[0] == 0 && next[1] >= 0 && next[1] < 4 ? std::optional(Heading{next, step}) : std::nullopt;
    }
};

struct Shuffler {
    std::vector<Move> moves(const Shape& /*shape*/) const { return {{.step = {0, 1}, .range = 1}, {{0, -1}, 1}}; }
};

/// Take one or two; whoever cannot has lost.
struct Nim {
    using Move = int;
    using Position = int;
    void moves(int heap, std::vector<int>& list) const {
        list.clear();
        for (int taken = 1; taken <= std::min(heap, 2); ++taken) list.push_back(taken);
    }
    int after(int heap, int taken) const { return heap - taken; }
    bool is_lost(int heap) const { return heap == 0; }
    int estimate(int /*heap*/) const { return 0; }
    int gain(int /*heap*/, int /*taken*/) const { return 0; }
    std::uint64_t key(int heap) const { return heap; }
};

using BoostGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
static_assert(Board<Corridor> && Piece<Shuffler> && Graph<BoostGraph> && TwoPlayerGame<Nim>);

BoostGraph pentagon() {
    BoostGraph graph(5);
    for (int corner = 0; corner < 5; ++corner) add_edge(corner, (corner + 1) % 5, graph);
    return graph;
}

template <class Problem>
void expect_solutions(const Problem& problem, int solutions, int orbits) {
    using Solution = typename Problem::Solution;
    const Result<Solution> found = find(problem, {.seed = 1});
    expect(found.is_solved() && verify(problem, found.value()));
    expect(count(problem, {.threads = 1}).value() == solutions);
    expect(count_orbits(problem).value() == OrbitCount{.solutions = solutions, .orbits = orbits});
    expect(for_each(problem, [](const Solution&) {}).value() == solutions);
    expect(for_each(problem, [](const Solution&) { return false; }, Control{}).status() == Status::stopped);
}

void results_and_control() {
    expect(!version.empty() && most_dimensions >= 8 && most_threads >= 1024 && longest_side >= 1'000'000'000);
    expect(longest_step >= 1'000'000 && most_graph_cells > 0 && most_graph_arcs > 0 && most_drawn_cells > 0);
    const Control control{.threads = 2,
                          .stop = std::stop_token(),
                          .time_limit = Seconds(100),
                          .memory_limit = 1 << 30,
                          .progress =
                              [](const Progress& now) {
                                  expect(now.fraction <= 1 && now.elapsed.count() >= 0 && now.remaining != Seconds(-1));
                              },
                          .seed = 3,
                          .simd = Simd::scalar,
                          .checkpoint = "",
                          .shard = Shard{.index = 1, .of = 1},
                          .device = Device()};
    expect(count(n_queens(6), control).value() == 4);
    for (const Simd simd : {Simd::automatic, Simd::avx512, Simd::avx2, Simd::neon, Simd::scalar})
        expect(!name(simd).empty() && (!is_available(simd) || count(n_queens(5), {.simd = simd}).value() == 10));
    const Outcome none = find(n_queens(3));
    expect(none.status() == Status::none && name(none.status()) == "none" && !none.reason().empty() &&
           !none.method().empty());
    expect(Result<int>::solved(1, "mine").status() == Status::solved && !Result<int>::none("why", "mine").is_solved());
    expect(throws<NoValue>([] { return Result<int>::stopped("why", "mine").value(); }));
    expect(Optimum<int>::solved(2, 7, "mine").witness() == 7 && !Optimum<int>::none("why", "mine").bounds().best);
    expect(Optimum<int>::stopped("why", "mine", Bounds<int>{.lower = 1, .upper = 2, .best = 3}).bounds().upper == 2);
    expect(Verdict{} && !Verdict{.fault = "why"});
    expect(throws<InvalidInput>([] { return parse_grid("x"); }) &&
           throws<TooLarge>([] { return count(n_queens(1000)); }));
    expect(throws<Unsupported>([] { return find(n_queens(8), {.shard = Shard{1, 2}}); }));
    expect(throws<SystemFailure>([] { return count(n_queens(8), {.checkpoint = "/dev/null/file"}); }));
    const Estimate forecast = estimate(n_queens(8), {}, Seconds(100)).value();
    expect(forecast.count > 91 && forecast.count_error < 1 && forecast.time >= forecast.time_error &&
           forecast.sampled == forecast.tasks);
}

void boards_and_pieces() {
    Cell cell = Cell::zero(1);
    cell.push_back(2);
    expect(cell == Cell{0, 2} && cell < Cell{1, 0} && cell.dimensions() == 2 && *(cell.end() - 1) == 2 &&
           *cell.begin() == 0);
    expect(parse_grid("3x4") == rectangle(3, 4) && box(2, 2) == square(2) && torus(3, 3) == Grid({3, 3}, Edges::torus));
    expect(cylinder(3, 4).edges() == Edges::cylinder && cylinder(3, 4).wraps(1) && square(3).edges() == Edges::flat);
    expect(reflecting(4, 4).edges() == Edges::reflect && name(Edges::torus) == "torus" &&
           square(3).motions().size() == 8);
    const PartialBoard<Grid> board = square(4).with_walls({"a1"}).with_holes({{0, 0}}).only(Colour::corner);
    expect(board.base() == square(4) && board.walls() == Cells{{3, 0}} && board.holes().size() == 1 &&
           !board.is_whole());
    expect(board.terrain({3, 0}) == Terrain::wall && board.terrain({0, 1}) == Terrain::hole &&
           board.colour() == Colour::corner);
    expect(board.step({1, 1}, {1, 1})->cell == Cell{2, 2} && board.motions().size() == 8 &&
           colour_of({0, 1}) == Colour::other);
    expect(cell_name(board.shape(), parse_cell({4, 4}, "B2")) == "b2" && parse_cells({4, 4}, "a1,0:1").size() == 2);
    expect(CellList{"a1"}.on({2, 2}) == Cells{{1, 0}} && Motion({3, 3})(cell) == cell &&
           name(Symmetry::diagonal) == "diagonal");
    expect(Motion({3, 3}, Symmetry::half_turn)(cell) == Cell{2, 0});
    expect(parse_infinite_board("strip:5") == strip(5) && half_strip(3).rows() == 3 && half_strip(3).is_strip());
    expect(plane.kind() == InfiniteBoard::Kind::plane && half_plane.contains({0, -1}) &&
           !quarter_plane.contains({0, -1}));

    for (const ChessPiece& piece : {king, queen, rook, bishop, knight, wazir, ferz, camel, zebra, giraffe, nightrider,
                                    amazon, princess, empress, semiqueen})
        expect(!piece.moves({8, 8}).empty());
    const auto edges_of = [](const auto& piece) { return move_graph(square(5), piece).edge_count(); };
    expect(edges_of(leaper(1, 2)) == 48 && edges_of(rider(Step{1, 2}).up_to(1)) == 48 &&
           edges_of(leaper(Step{1})) == 40);
    expect(edges_of(betza("WF")) == edges_of(wazir | ferz) && edges_of(one_way({0, 1}, unlimited)) == 50 &&
           edges_of(rider(1)) == 100);
    expect(edges_of(parse_piece("knight")) == 48 && edges_of(AnyPiece(Shuffler{}) | ChessPiece()) == 20);
    const EquationPiece curve = equation("xy=2");
    expect(curve.text() == "xy=2" && curve.solutions(3, 3).size() == 2 && edges_of(curve) == 48);
    expect(edges_of(equation([](auto x, auto y) { return x * y == 2; })) == 48 &&
           edges_of(equation([](auto x) { return x; })) == edges_of(bishop));
    expect(maximize(placements(PartialBoard(Corridor{}).with_walls({"a1"}), Shuffler{})).value() == 2);
}

void graphs() {
    const MoveGraph path(3, {{0, 1}, {1, 0}, {1, 2}});
    expect(path.size() == 3 && path.arc_count() == 3 && path.edge_count() == 2 && !path.is_symmetric() &&
           path.attacks(1, 2));
    expect(path.targets(1).size() == 2 && path.sources(1).size() == 1 && path.neighbours(2)[0] == 1 &&
           path.arc(2).second == 2);
    expect(path.shape() == Shape{3} && path.vertex(path.cell(2)) == Vertex{2} &&
           move_graph(pentagon()).edge_count() == 5);
    const Arc arc = *edges(path).first;
    expect(arc == Arc{.from = 0, .to = 1} && source(arc, path) == *vertices(path).first &&
           target(arc, path) == vertex(1, path));
    expect(*out_edges(0, path).first == *in_edges(1, path).first && *adjacent_vertices(0, path).first == 1 &&
           edge(0, 1, path).second);
    expect(num_vertices(path) == num_edges(path) && out_degree(1, path) + in_degree(1, path) == degree(1, path));
    expect(get(boost::vertex_index, path, 2) == get(boost::vertex_index, path)[2] &&
           boost::is_bipartite(move_graph(square(4), knight)));
    const PermutationGroup group = symmetry_group(move_graph(square(3), king));
    const std::vector<ConjugacyClass> classes = conjugacy_classes(group);
    expect(classes.size() == 5 && classes[0].size == 1 && classes[0].representative == group[0]);
    expect(burnside(group, [](const Permutation&) { return 1; }).orbits == 1);
}

void algebra() {
    expect(rook_polynomial(square(2), {}).value() == Polynomial{1, 4, 2} &&
           ferrers_rook_polynomial({2, 2}) == Polynomial{1, 4, 2});
    expect(bishop_polynomial(2)[2] == 4 && bishop_polynomial(2, Colour::corner)[1] == 2 &&
           longest_formula_side >= 20'000);
    expect(most_bishops({true, false, true}).size() == 4 && most_bishops_orbits(4).solutions == 16 &&
           dominating_bishops(4, 5).size() == 5);
    using enum SquareMotion;
    expect(square_motions ==
           std::array{identity, half_turn, clockwise, anticlockwise, diagonal, antidiagonal, upside_down, mirror});
    expect(clockwise * clockwise == half_turn && image(mirror, 3, {0, 0}) == Cell{0, 2} && name(identity) == "e");
    expect(square_subgroups().size() == 10 && rook_placements_fixed_by(diagonal, 4) == 10 &&
           rook_orbits(4).orbits == 7);
    const auto reflect = [](int r, int s) { return (2 * s - r + 5) % 5; };
    expect(PGroupoid(5, reflect).order() == 5 && PQuasigroup(5, reflect)(0, 1) == 2 &&
           reflection_quasigroup(5).cells_holding(0).size() == 5);
    const PointLattice lattice(Shape{2, 2});
    const Cells star = lattice.star({{0, 0}});
    expect(PointLattice(lattice.forbidden_sets()).is_open(star) && lattice.interior(star) == star &&
           lattice.open_sets(star).size() == 4);
    expect(lattice.diagonalization(star).size() == 2 && PointLattice::counit({}) == 1 &&
           occupation_number(star, {{0, 1}}) == 1);
    expect(attack_numbers(square(3), rook, {{0, 0}, {2, 2}}).at({0, 2}) == 2);
    const IncidenceAlgebra<> chain(3, std::less_equal<>());
    const IncidenceAlgebra<>::Function twos = chain.function([](std::size_t, std::size_t) { return 2; });
    expect(chain.product(chain.zeta(), chain.moebius()) == chain.unit() &&
           chain.sum(chain.zeta(), chain.zeta()) == twos);
}

void queens() {
    expect_solutions(n_queens(6), 4, 1);
    expect(count(n_queens(torus(5, 5)).fixed_by(Symmetry::quarter_turn)).value() == 2);
    const Queens problem = n_queens(square(8).with_holes({"h1"})).given({"a8"}).by(QueensMethod::search);
    expect(problem.size() == 8 && problem.edges() == Edges::flat && problem.board().holes().size() == 1 &&
           !problem.symmetry());
    expect(cells_of(find(problem).value())[0] == problem.given()[0] && name(problem.method()) == "search" &&
           Queens::most_counted >= 32);
    for (const auto method : {QueensMethod::automatic, QueensMethod::formula, QueensMethod::quasigroup,
                              QueensMethod::local, QueensMethod::hopfield})
        expect(find(Queens(square(11)).by(method)).is_solved());
    expect(std::ranges::size(formula_queens(8)) == 8 && quasigroup_queens(5, 0)[0] == 0 &&
           klarner_numbers({1, 0})[0] == 4);
    const HopfieldNetwork network(5);
    expect(network.weight({0, 0}, {1, 1}) == -4 && network.input() == 13 &&
           network.energy(cells_of(network.settle({}, 10'000'000).value())) < 0);
}

void placements_and_domination() {
    const Placements queens = placements(square(6), queen);
    expect_solutions(queens.largest(), 4, 1);
    expect(count_by_size(placements(pentagon())).value() == Polynomial{1, 5, 5} &&
           maximize(queens.by(cadical())).witness().size() == 6);
    for (const auto method : {SetMethod::automatic, SetMethod::formula, SetMethod::rows, SetMethod::lines,
                              SetMethod::sweep, SetMethod::search})
        expect(count(placements(square(4), rook).of_size(4).by(method)).value() == 24 && !name(method).empty());
    expect(maximize(placements(square(4), rook).given({"a1"}).by(SetMethod::matching)).value() == 4);
    expect(count(queens.of_size(6).fixed_by(Symmetry::half_turn)).value() == 4 &&
           to_cnf(queens.of_size(6)).variables() >= 36);

    const WalledPlacements walled = add_walls(queens.of_size(7), 1);
    const WalledPlacement built = extra_queen_with_one_wall(6);
    expect_solutions(walled, 16, 2);
    expect(verify(walled, {.pieces = built.pieces, .walls = built.walls}) &&
           count_by_walls(walled).value().at(built.walls) > 0);
    expect(maximize(add_walls(queens, 1)).value() == 7 && minimize(add_walls(queens.of_size(7)).fewest()).value() == 1);

    const DominatingSets guards = dominating_sets(square(4), queen);
    expect_solutions(guards.smallest(), 12, 3);
    expect(minimize(guards.independent()).value() == 3 &&
           minimize(guards.total().connected().by(SetMethod::search)).value() == 2);
    expect(minimize(guards.within(diagonal_of({4, 4}))).value() == 2 && border_of({4, 4}).size() == 12);
    expect(find(guards.given({"a1"}).fixed_by(Symmetry::diagonal)).is_solved() &&
           count_by_size(dominating_sets(pentagon())).value()[2] == 5);
    const MostUnattacked sparing = most_unattacked(square(5), queen, 5);
    expect_solutions(sparing, 8, 1);
    expect(unattacked_cells(sparing, maximize(sparing).witness()).size() == 3 &&
           maximize(most_unattacked(pentagon(), 1)).value() == 2);

    Cnf cnf(1);
    cnf.add({-1, cnf.new_variable()});
    cnf.add_count(std::vector{1, 2}, 1, 1);
    const SatSolver solver = cadical("");
    expect(solver(cnf, {}).value()[1] && cnf.clauses() < cnf.literals().size() &&
           !solver(to_cnf(guards.of_size(1)), {}).is_solved());
}

void tours() {
    expect_solutions(open_tours(rectangle(3, 4), knight), 8, 3);
    expect(count(closed_tours(pentagon())).value() == 1 && count(open_tours(pentagon()).from(Cell{0})).value() == 2);
    const Tours problem =
        closed_tours(square(4), wazir).from("a1").fixed_by(Symmetry::half_turn).by(TourMethod::search);
    const Tour tour = find(problem).value();
    expect(problem.is_closed() && problem.start() == *tour.begin() && problem.symmetry() &&
           name(problem.method()) == "search");
    expect(tour == Tour(tour.shape(), cells_of(tour)) && tour.size() == 16 && std::ranges::distance(tour) == 16);
    for (const auto method : {TourMethod::automatic, TourMethod::sweep, TourMethod::subsets})
        expect(count(closed_tours(square(4), wazir).by(method)).value() == 6);
    for (const auto method : {TourMethod::construction, TourMethod::merging})
        expect(find(closed_tours(square(8), knight).by(method)).is_solved());
    expect(count_by_length(closed_tours(rectangle(4, 4), wazir)).value()[4] == 6);
    const Tours odd = closed_tours(square(5), knight).by(TourMethod::search);
    const Obstacle proof = find_obstacle(odd).value();
    expect(verify(odd, proof) && !proof.cells.empty() && !proof.reason.empty() && !name(proof.kind).empty());
    using enum Obstacle::Kind;
    for (const auto kind : {few_cells, few_moves, disconnected, colours, cut_set, theorem})
        expect(!verify(closed_tours(square(6), knight), Obstacle{.kind = kind}));
    const InfiniteTours endless = two_way_tours(plane, knight);
    const InfiniteTour route = find(endless).value();
    expect(route.is_two_way() && route.board() == endless.board && route.forward()[1] == route[1] &&
           route.backward()[0] == route[-1]);
    expect(verify(endless, {route[0], route[1]}) && route.steps_to_fill(1) >= 5 &&
           !find(one_way_tours(strip(5), knight)).is_solved());
}

void pursuits() {
    const Pursuit game = pursuit(square(4), queen, king);
    const Capture capture = minimize(game).witness();
    const Pursuit one = game.of_size(1).from(capture.cells);
    expect(capture.moves == 3 && find(one).value().moves == 3 && one.setup() == capture.cells &&
           one.team().size() == 1);
    const PursuitStrategy strategy = strategy_of(game, capture.policy).value();
    const PursuitVerdict verdict =
        verify(game, strategy_from_json(game, parse_json(to_json(game, strategy).dump()))).value();
    expect(verdict && verdict.moves == 3 && verdict.positions > 0 && strategy.setup == verdict.start.attackers &&
           strategy.moves.size() > 1);
    const PursuitTable table = solve(one).value();
    const PieceMove best = *table.best_move(verdict.start, PursuitSide::attackers);
    expect(table.capture() && table.moves_to_capture(verdict.start) == 3 &&
           parse_move(game.shape(), move_name(game.shape(), best)) == best);
    expect(!legal_moves(game, after(verdict.start, verdict.line[0]), PursuitSide::defender).empty() &&
           !verify(one, table.defence()).value());
    const AttackPolicy resign{.setup = capture.cells,
                              .move = [](const PursuitPosition&, PolicyMemory&) { return std::optional<PieceMove>(); }};
    const DefencePolicy hide{.place = [](const PursuitPosition&) { return Cell{3, 3}; }, .move = table.defence().move};
    expect(!verify(game, resign, {}).value() && verify(one, hide, {}).is_solved() && strategy_format >= 1);
    const PursuitPosition mixed{.attackers = {{0, 0}, {0, 1}}, .defender = {2, 2}, .kinds = {0, 1}};
    expect(solve(pursuit(square(3), {king, rook}, king)).value().moves_to_capture(mixed).has_value());

    const CopsAndRobbers patrol = cops_and_robbers(pentagon());
    const CopStrategy cops = minimize(patrol).witness();
    expect(cops.start.size() == 2 && cops.rounds == 1 && cops.moves.empty() &&
           verify(patrol, strategy_from_json(patrol, to_json(patrol, cops))));
    expect(minimize(cops_and_robbers(square(3), king)).value() == 1);

    const Ending rook_ending = ending(square(4), {rook});
    const MatingLine line = maximize(rook_ending).witness();
    const MateTable mates = solve(rook_ending).value();
    const EndingPosition start{.white = line.start.white, .black = line.start.black};
    expect(verify(rook_ending, line) && rook_ending.men() == 2 && rook_ending.shape() == Shape{4, 4} &&
           mates.moves_to_mate(start) == 7);
    expect(mates.longest()->moves.size() == mates.line_from(start)->moves.size());
    expect(
        !legal_moves(rook_ending, after(start, *mates.best_move(start, ChessSide::white)), ChessSide::black).empty());
}

void kriegspiels() {
    const Kriegspiel position = kriegspiel(square(4), "Kb2,Ra1");
    const KriegspielStrategy strategy = minimize(position).witness();
    const KriegspielVerdict verdict =
        verify(position, strategy_from_json(position, to_json(position, strategy))).value();
    const KriegspielTurn first = verdict.line[0];
    expect(verdict && verdict.moves == 5 && strategy.moves == 5 && first.move == strategy.nodes[0].move &&
           find(position).value().moves >= 5);
    const Ruling ruling = referee(position, first.black, parse_try(position, try_name(position, first.move)));
    expect(ruling.said == first.said && !ruling.loses_piece && ruling.replies.size() <= 8 &&
           strategy.nodes[0].next.contains(first.said));
    expect(after(position, first.move, answers_to(position, first.move)[0])->shape() == Shape{4, 4});
    const Kriegspiel told =
        Kriegspiel(square(4), {WhiteMan{.letter = 'K', .cell = {2, 1}}, {'R', {3, 0}}}, CellList{"d4"})
            .announcing(Announce::direction);
    expect(name(told.rule()) == "direction" && told.belief().size() == 1 && told.white()[1].letter == 'R');
    using enum Announcement;
    for (const auto said : {quiet, rank | file, long_diagonal, short_diagonal, by_knight, check, no, mate, stalemate})
        expect(parse_announcement(name(said)) == said);
    const KriegspielTable table = solve(KriegspielEnding(square(4), "KR", Announce::check)).value();
    expect(table.moves_to_mate(position) == table.strategy(position, {first.move})->moves &&
           maximize(KriegspielEnding(position)).value() >= 5);
    const WhitePolicy white = [&](const Kriegspiel& now) { return *table.best_try(now); };
    for (const BlackPolicy& black : {random_king(1), evasive_king(1), hindering_king(1)}) {
        const PlayedGame game = play(position, first.black, white, black, {}).value();
        expect(game.end == KriegspielEnd::mate && game.moves <= 5 && game.refusals >= 0);
    }
    expect(KriegspielEnd::stalemate != KriegspielEnd::capture && ferguson_position(3).white().size() == 3 &&
           ferguson_sweep().size() == 9);
    expect(ferguson_method(1)(kriegspiel(quadrant, "Kc1,Bb1,Bb2", CellList{"e7"})).from.dimensions() == 2);
    expect(throws<InvalidInput>([&] { return ferguson_opening(table, 2, 1); }) &&
           throws<InvalidInput>([&] { return ferguson_opening_risk(table, 0.1); }));
    std::ostringstream tree;
    write_variations(tree, position, strategy);
    expect(!tree.str().empty());
}

void quantum_chess() {
    const MoveChoice<int> choice = best_move(Nim{}, 4, deepest_search, {}).value();
    expect(choice.move == 1 && choice.forced_end == 3 && choice.depth > 0 && choice.score > 0 && choice.positions > 0);
    const quantum::PieceKind unit{.letter = 'U',
                                  .equation = equation("x<=1 and y<=1"),
                                  .is_unit = true,
                                  .leaps = true,
                                  .to_border = false,
                                  .opens_sideways = false};
    const quantum::Rules small(
        quantum::Variant{.pieces = {unit}, .setup = "u2/3/2U w 1", .time_rule = false, .move_limit = 9});
    expect(small.shape() == Shape{3, 3} && small.variant().move_limit == 9 &&
           small.lone_moves('U', {1, 1}, 1).size() == 8);
    const quantum::Rules rules(quantum::standard_variant());
    const quantum::Position start = rules.parse_position(rules.text(rules.start()));
    const quantum::Move move = rules.parse_move(start, "b2c3");
    expect(start.to_move() == quantum::Side::white && start.move_number() == 1 && start[move.from] == 'C' &&
           start[move.to] == 0 && !start.is_lost());
    expect(rules.moves(start).size() == rules.count_moves(start) && perft(rules, start, 1).value() == 48 &&
           quantum::most_squares >= 128);
    expect(rules.key(rules.after(start, move)) != rules.key(start) && rules.balance(start) == 0 &&
           rules.worth('C', 0) > 0);
    quantum::Game game(rules);
    game.play(rules.text(move));
    game.play(quantum::best_move(game, 1).value().move);
    game.undo();
    expect(quantum::read_game(game_text(game)).position() == game.position() &&
           std::ssize(game.played()) == game.occurrences(start));
    expect(game.standing() == quantum::Standing::in_play && game.moves() == game.rules().moves(game.position()));
    using enum quantum::Standing;
    for (const auto standing : {white_won, black_won, no_move, repetition, move_limit})
        expect(name(standing) != name(in_play));
}

void files_and_figures() {
    const BoardWithPieces position = read_board("Q.#\n._.\n", Edges::flat);
    expect(to_fen(position) == "Q1#/1_1" && position.pieces.at({0, 0}) == 'Q' &&
           read_cells(position.board, "a1").size() == 1);
    for (const auto format : {GraphFormat::dimacs, GraphFormat::graph6, GraphFormat::dot, GraphFormat::edges}) {
        std::ostringstream file;
        write_graph(file, move_graph(pentagon()), format);
        expect(name(format) == "dot" || read_graph(file.str()).edge_count() == 5);
    }
    Figure figure(position.board);
    figure.place({{0, 0}}, Figure::Letter{'Q'}).trace(Cells{{0, 0}, {0, 1}}, false).title = "A title";
    figure.added_walls = figure.marks = {{1, 0}};
    figure.labels[{1, 2}] = "7";
    figure.heat[{1, 2}] = 7;
    figure.paths.push_back(Figure::Path{.cells = {{1, 0}, {1, 2}}, .closed = true});
    std::ostringstream out;
    write_text(out, figure, TextStyle::plain);
    expect(out.str() == draw(figure) && figure.board.shape() == Shape{2, 3} && figure.pieces.size() == 1);
    write_text(out, figure, TextStyle::terminal);
    write_svg(out, figure);
    write_tikz(out, figure);
    out << square(3) << Cell{1, 2} << Step{1, 2} << Shape{1, 2} << Cnf(0);
    expect(out.str().ends_with("\\end{tikzpicture}\n3x31:21,21x2p cnf 0 0\n"));
}

}  // namespace

int main() {
    results_and_control();
    boards_and_pieces();
    graphs();
    algebra();
    queens();
    placements_and_domination();
    tours();
    pursuits();
    kriegspiels();
    quantum_chess();
    files_and_figures();
}
