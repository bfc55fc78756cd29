// Zhao's simulation (section 2.4): placing queens by hand on a board with walls.
#include <iostream>
#include <set>
#include <tabia/algebra/stars.hpp>
#include <tabia/core/random.hpp>
#include <tabia/placement.hpp>

#include "../command.hpp"

namespace tabia::cli {
namespace for_play {

constexpr int largest_side = 40;

constexpr const char* help =
    "d4           place a queen, or remove the one that is there\n"
    "wall d4 e5   add or remove walls       random 2   add walls at random\n"
    "att          how many queens attack each cell\n"
    "oc           how many queens stand in each cell's row and column\n"
    "hint         a cell that leads to the most queens\n"
    "solve        add as many queens as fit\n"
    "size 9       start again on another board\n"
    "undo, help, quit\n";

class Simulation {
public:
    Simulation(const Request& request, const Setup& setup, const std::string& edge_rule)
        : request_(&request), out_(request.out), random_(request.limits.seed), now_{flattened(setup.board), edge_rule} {
        for (const Cell& cell : setup.given) toggle_queen(cell);
    }

    /// False at `quit`. A refused line changes nothing.
    bool obey(const std::string& line) {
        const auto words = detail::tokens(line, " \t\r,");
        if (words.empty()) return true;
        if (words[0] == "quit" || words[0] == "exit") return false;
        const State before = now_;
        try {
            if (act(words[0], std::span(words).subspan(1))) {
                history_.push_back(before);
                show();
            }
        } catch (const InvalidInput& error) {
            now_ = before;
            *out_ << "no: " << error.what() << '\n';
        }
        return true;
    }

    void show(const std::map<Cell, int>& numbers = {}) const {
        Figure figure(board());
        if (numbers.empty()) figure.place(now_.queens, 'Q');
        for (const auto& [cell, number] : numbers) {
            const bool is_queen = std::ranges::count(now_.queens, cell) > 0;
            figure.labels[cell] = detail::text(is_queen                                   ? "Q"
                                               : now_.flat.terrain(cell) == Terrain::wall ? "#"
                                                                                          : "",
                                               number);
        }
        request_->draw(figure);
        *out_ << "queens: " << now_.queens.size() << ", walls: " << now_.flat.walls().size() << '\n';
    }

    void add_random_walls(int walls) {
        Cells open;
        detail::for_each_cell(shape(), [&](const Cell& cell) {
            if (now_.flat.terrain(cell) == Terrain::free && std::ranges::count(now_.queens, cell) == 0)
                open.push_back(cell);
        });
        if (walls > std::ssize(open)) detail::fail("there are only ", open.size(), " empty cells");
        random_.shuffle(open);
        open.resize(walls);
        now_.flat = now_.flat.with_walls(open);
    }

private:
    struct State {
        PartialBoard<Grid> flat;
        std::string edge_rule;
        Cells queens{};
    };

    /// The walls and holes without the edges, so that walls can be taken away again.
    static PartialBoard<Grid> flattened(const detail::AnyBoard& board) {
        if (board.is_hexagonal())
            detail::fail<Unsupported>(
                "play counts queens by the rows and columns of squares, which hexagons do not have");
        if (board.shape().dimensions() != 2 || std::ranges::max(board.shape()) > largest_side)
            detail::fail<TooLarge>("play takes a plane board with sides of at most ", largest_side);
        std::map<Terrain, Cells> cells;
        detail::for_each_cell(board.shape(), [&](const Cell& cell) { cells[board.terrain(cell)].push_back(cell); });
        return Grid(board.shape()).with_walls(cells[Terrain::wall]).with_holes(cells[Terrain::hole]);
    }

    Shape shape() const { return now_.flat.shape(); }
    detail::AnyBoard board() const { return with_edge_rule(now_.flat, now_.edge_rule); }

    /// Whether the position changed.
    bool act(std::string_view verb, std::span<const std::string_view> rest) {
        const auto argument = [&] {
            if (rest.size() != 1) detail::fail(verb, " takes one word after it; try help");
            return rest[0];
        };
        if (verb == "help") {
            *out_ << help;
        } else if (verb == "att" || verb == "oc") {
            show_numbers(verb == "att");
        } else if (verb == "hint") {
            const Cells best = best_extension();
            const auto next = std::ranges::find_if(
                best, [&](const Cell& cell) { return std::ranges::count(now_.queens, cell) == 0; });
            *out_ << (next == best.end() ? "no queen can be added"
                                         : detail::text("try ", cell_name(shape(), *next), ", which leads to ",
                                                        best.size(), " queens"))
                  << '\n';
        } else if (verb == "undo") {
            if (history_.empty()) detail::fail("there is nothing to undo");
            now_ = history_.back();
            history_.pop_back();
            show();
        } else {
            if (verb == "solve") {
                now_.queens = best_extension();
            } else if (verb == "size") {
                std::string word(argument());
                const std::string edge_rule = take_edge_rule(word);
                now_ = {flattened(with_edge_rule(parse_grid(word), edge_rule)), edge_rule};
            } else if (verb == "random") {
                add_random_walls(
                    detail::whole_number(argument(), "the number of walls", 0, largest_side * largest_side));
            } else {
                if (verb != "wall") toggle_queen(parse_cell(shape(), verb));
                for (const std::string_view name : rest)
                    verb == "wall" ? toggle_wall(parse_cell(shape(), name)) : toggle_queen(parse_cell(shape(), name));
            }
            return true;
        }
        return false;
    }

    void require_unattacked(const Cell& cell) const {
        for (const Cell& attacker : now_.queens)
            if (attack_numbers(board(), queen, {attacker}).contains(cell))
                detail::fail("the queen on ", cell_name(shape(), attacker), " attacks ", cell_name(shape(), cell));
    }

    void toggle_queen(const Cell& cell) {
        if (std::erase(now_.queens, cell) > 0) return;
        if (now_.flat.terrain(cell) != Terrain::free) detail::fail(cell_name(shape(), cell), " is a wall or a hole");
        require_unattacked(cell);
        now_.queens.push_back(cell);
    }

    void toggle_wall(const Cell& cell) {
        if (std::ranges::count(now_.queens, cell) > 0) detail::fail("a queen stands on ", cell_name(shape(), cell));
        Cells walls = now_.flat.walls();
        const bool removes = std::erase(walls, cell) > 0;
        if (!removes) walls.push_back(cell);
        now_.flat = now_.flat.base().with_holes(now_.flat.holes()).with_walls(walls);
        const auto attacked = attack_numbers(board(), queen, now_.queens);
        for (const Cell& standing : now_.queens)
            if (attacked.contains(standing)) require_unattacked(standing);
    }

    void show_numbers(bool attacks) const {
        std::map<Cell, int> numbers = attack_numbers(board(), queen, now_.queens);
        const PointLattice lattice(shape());
        const detail::AnyBoard surface = board();
        detail::for_each_cell(shape(), [&](const Cell& cell) {
            // Across a twisted seam the row goes on as another.
            const auto beyond = surface.step(cell, {0, shape()[1]});
            const Cells star = lattice.star({cell, beyond ? beyond->cell : cell});
            numbers[cell] = attacks ? numbers[cell] : occupation_number(star, now_.queens);
        });
        show(numbers);
    }

    Cells best_extension() const {
        Control control = request_->control();
        control.time_limit = control.time_limit.value_or(Seconds(5));
        const Optimum<Cells> most = maximize(placements(board(), queen).given(now_.queens), control);
        if (!most.is_solved()) *out_ << "(the best found in the time; more may fit)\n";
        return most.bounds().best.value_or(now_.queens);
    }

    const Request* request_;
    std::ostream* out_;
    detail::Random random_;
    State now_;
    std::vector<State> history_;
};

Answer run(const Request& request) {
    request.refuse({"--json", "--format", "--output", "--n"}, "play, which is a conversation");
    request.refuse({"--colour"}, "play");
    Request with_board = request;
    with_board.words.emplace("BOARD", "8");
    std::string word = with_board.text("BOARD");
    Simulation simulation(request, with_board.setup(), take_edge_rule(word));
    if (request.has("--random-walls")) simulation.add_random_walls(request.number("--random-walls"));
    *request.out << help;
    simulation.show();
    for (std::string line; (*request.out << "> " << std::flush) && std::getline(std::cin, line) &&
                           simulation.obey(detail::lower_case(line));) {
    }
    *request.out << '\n';
    return {};
}

const Registered command{
    {.name = "play",
     .summary = "Place queens by hand on a board with walls",
     .words = board_words() + std::vector<Word>{{"--random-walls", "W", "Start with so many walls, placed by --seed"}},
     .examples = {"8 --walls d5", "10 --random-walls 3 --seed 7"},
     .run = run,
     .is_interactive = true}};

}  // namespace for_play
}  // namespace tabia::cli
