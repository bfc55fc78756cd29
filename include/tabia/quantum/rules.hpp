// The rules of one variant, with the equations solved once into a table of routes for each piece and square.
// There is no check: a unit may be left under attack, and the game ends when one is captured.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <tabia/board/names.hpp>
#include <tabia/quantum/position.hpp>
#include <tabia/quantum/routes.hpp>
#include <tabia/quantum/setup.hpp>
#include <utility>
#include <vector>

namespace tabia::quantum {

class Rules {
    using Squares = detail::Uint128;

public:
    explicit Rules(Variant variant = standard_variant())
        : variant_(std::move(variant)), shape_(detail::engel::parse_setup(variant_.setup).shape) {
        if (variant_.move_limit < 0 || variant_.move_limit > detail::engel::most_game_moves)
            detail::fail("a move limit goes from 0 to ", detail::engel::most_game_moves, ", not ", variant_.move_limit);
        for (const PieceKind& piece : variant_.pieces) add(piece);
        if (std::ranges::none_of(variant_.pieces, &PieceKind::is_unit))
            detail::fail("no piece is marked as the unit, whose capture wins");
        start_ = parse_position(variant_.setup);
    }

    const Variant& variant() const { return variant_; }
    const Shape& shape() const { return shape_; }
    const Position& start() const { return start_; }

    /// Replaces the contents of `list` by the legal moves, in order. A lost position has none.
    void moves(const Position& position, std::vector<Move>& list) const {
        list.clear();
        // Every route is written, and only the legal ones are kept, which takes no branch.
        std::array<Move, most_squares> batch{};
        std::size_t size = 0;
        for_each_route(position, [&](std::uint8_t from, std::uint8_t to, bool is_legal) {
            batch[size] = {from, to};
            size += is_legal ? 1 : 0;
            if (size == batch.size()) list.insert(list.end(), batch.begin(), batch.begin() + std::exchange(size, 0));
        });
        list.insert(list.end(), batch.begin(), batch.begin() + size);
    }
    std::vector<Move> moves(const Position& position) const {
        std::vector<Move> list;
        moves(position, list);
        return list;
    }
    std::size_t count_moves(const Position& position) const {
        std::size_t count = 0;
        for_each_route(position, [&](std::uint8_t, std::uint8_t, bool is_legal) { count += is_legal ? 1 : 0; });
        return count;
    }
    /// Where a piece of this letter could go if it stood alone, on a player's move of this number.
    Cells lone_moves(char letter, const Cell& cell, int move_number) const {
        require_known(letter);
        detail::require_inside(shape_, cell, detail::text(cell));
        Cells targets;
        for (const auto& route : routes(letter, detail::index_of(shape_, cell), move_number))
            targets.push_back(detail::cell_at(shape_, route.to));
        return targets;
    }

    /// The move must be legal. `Game::play` checks that.
    Position after(Position position, Move move) const {
        const char mover = position.letters_[move.from];
        if (const char captured = position.letters_[move.to]; captured != 0) {
            position.lost_ = kind(captured).is_unit;
            position.toggle(move.to, captured);
        }
        position.toggle(move.from, mover);
        position.toggle(move.to, mover);
        ++position.plies_;
        return position;
    }

    /// Equal for positions that count as a repetition: the same pieces and side to move, in the same phase of the
    /// opening rule or the time rule. It is a 64-bit hash.
    std::uint64_t key(const Position& position) const {
        const bool is_opening = has_opening_rule_ && position.plies_ < 2;
        const int phase = variant_.time_rule ? position.plies_ % 4 : position.plies_ % 2 + (is_opening ? 2 : 0);
        return position.key_ ^ detail::scrambled(static_cast<std::uint64_t>(phase) + 1);
    }

    /// A rough worth of a piece on a square, from its moves on the empty board. 0 for no piece.
    int worth(char letter, std::size_t square) const { return letter == 0 ? 0 : kind(letter).worths.at(square); }

    /// The worth of the pieces of the side to move, less that of the others.
    int balance(const Position& position) const {
        int balance = 0;
        for (const int side : {0, 1})
            for_each_square(position.occupied_[side], [&](std::uint8_t square) {
                balance += (side == position.plies_ % 2 ? 1 : -1) * kind(position.letters_[square]).worths[square];
            });
        return balance;
    }

    Position parse_position(std::string_view words) const {
        const detail::engel::Setup setup = detail::engel::parse_setup(words);
        if (setup.shape != shape_) detail::fail("the position is on ", setup.shape, ", and the game on ", shape_);
        Position position;
        position.plies_ = setup.plies;
        std::array<int, 2> units{};
        for (std::size_t square = 0; square < setup.squares.size(); ++square)
            if (const char letter = setup.squares[square]; letter != 0) {
                require_known(letter);
                position.toggle(square, letter);
                units[detail::is_lower(letter) ? 1 : 0] += kind(letter).is_unit ? 1 : 0;
            }
        if (units[setup.plies % 2] > 1 || units[1 - setup.plies % 2] != 1)
            detail::fail("White has ", units[0], " units and Black ", units[1],
                         ": each side has one, unless the side to move has just lost its own");
        position.lost_ = units[setup.plies % 2] == 0;
        return position;
    }
    std::string text(const Position& position) const { return detail::engel::setup_text(shape_, position); }

    /// `b2c3`, `b2-c3` or `b2xc3`, if that move is legal.
    Move parse_move(const Position& position, std::string_view word) const {
        std::string wanted = detail::lower_case(word);
        std::erase_if(wanted, [](char letter) { return letter == '-' || letter == ' '; });
        for (const Move move : moves(position))
            if (wanted == text(move) || wanted == name_of(move.from) + 'x' + name_of(move.to)) return move;
        detail::fail(detail::in_quotes(word), " is not a legal move in ", text(position));
    }
    std::string text(Move move) const { return name_of(move.from) + name_of(move.to); }

private:
    struct Kind {
        bool is_unit = false;
        bool opens_sideways = false;
        std::array<std::vector<std::vector<detail::engel::Route>>, 3> routes{};  ///< By bearing, then by square.
        std::vector<int> worths{};
    };

    /// A letter's last five bits are its place in the alphabet, in either case.
    const Kind& kind(char letter) const { return kinds_[letter & 31]; }
    std::string name_of(std::size_t square) const { return cell_name(shape_, detail::cell_at(shape_, square)); }
    void require_known(char letter) const {
        if (!detail::is_lower(detail::lower_case(letter)) || kind(letter).worths.empty())
            detail::fail("the game has no piece ", detail::in_quotes(std::string(1, letter)));
    }

    void add(const PieceKind& piece) {
        if (!detail::is_upper(piece.letter)) detail::fail("a piece is named by a letter from A to Z");
        Kind& added = kinds_[piece.letter & 31];
        if (!added.worths.empty()) detail::fail("two pieces have the letter ", piece.letter);
        added = {piece.is_unit, piece.opens_sideways};
        has_opening_rule_ = has_opening_rule_ || piece.opens_sideways;
        const detail::engel::RouteMaker maker(shape_, piece);
        std::size_t all_routes = 0;
        detail::for_each_cell(shape_, [&](const Cell& cell) {
            for (unsigned bearing = 1; bearing <= 3; ++bearing)
                added.routes[bearing - 1].push_back(maker.from(cell, bearing));
            all_routes += added.routes[2].back().size();
        });
        // Mostly what the piece can do anywhere, and a little what it can do here.
        for (const auto& here : added.routes[2])
            added.worths.push_back(
                piece.is_unit ? 10'000 : static_cast<int>(40 * all_routes / detail::volume(shape_) + 2 * here.size()));
    }

    const std::vector<detail::engel::Route>& routes(char letter, std::size_t square, int move_number) const {
        using enum detail::engel::Bearing;
        const Kind& piece = kind(letter);
        const unsigned bearing = variant_.time_rule ? (move_number % 2 == 1 ? sideways : up_and_down)
                                 : piece.opens_sideways && move_number == 1 ? sideways
                                                                            : either_way;
        return piece.routes[bearing - 1][square];
    }

    template <class Visit>
    void for_each_route(const Position& position, Visit visit) const {
        if (position.lost_) return;
        const Squares own = position.occupied_[position.plies_ % 2];
        const Squares all = position.occupied_[0] | position.occupied_[1];
        for_each_square(own, [&](std::uint8_t from) {
            for (const auto& [target, paths, to] : routes(position.letters_[from], from, position.move_number())) {
                // Summed, not joined by && and ||, whose branches could not be predicted.
                const int free_paths = int{(paths[0] & all) == 0} + int{(paths[1] & all) == 0};
                visit(from, to, free_paths * int{(target & own) == 0} > 0);
            }
        });
    }

    template <class Visit>
    static void for_each_square(Squares squares, Visit visit) {
        for (const int base : {0, 64})
            for (auto left = static_cast<std::uint64_t>(squares >> base); left != 0; left &= left - 1)
                visit(static_cast<std::uint8_t>(base + std::countr_zero(left)));
    }

    Variant variant_;
    Shape shape_;
    std::array<Kind, 32> kinds_{};
    bool has_opening_rule_ = false;
    Position start_;
};

}  // namespace tabia::quantum
