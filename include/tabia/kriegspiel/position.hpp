// A position of Kriegspiel as White knows it: his own men, and his belief, which is the set of squares
// where the black king may be. White is to move. Each answer of the referee gives the next position.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <tabia/board/grid.hpp>
#include <tabia/kriegspiel/referee.hpp>
#include <tabia/pursuit/field.hpp>
#include <vector>

namespace tabia {

struct WhiteMan {
    char letter = 'K';  ///< K, Q, R, B or N.
    Cell cell{};
};

namespace detail::krieg {

inline constexpr std::string_view letter_order = "KQRBN";

/// Checks the board and the material. The men get their order, and not yet their squares.
inline Scene empty_scene(const Grid& board, std::string letters, Announce rule) {
    const Shape shape = board.shape();
    if (shape.dimensions() != 2 || board.edges() != Edges::flat)
        fail("Kriegspiel is played on a flat rectangle, not ", board);
    for (const char letter : letters)
        if (letter_order.find(letter) == std::string_view::npos)
            fail("White's men are K, Q, R, B and N, not ", in_quotes(std::string(1, letter)));
    if (std::ranges::count(letters, 'K') != 1 || letters.size() < 2 || letters.size() > 3)
        fail("White has one king and one or two pieces, not ", in_quotes(letters));
    std::ranges::sort(letters, {}, [](char letter) { return letter_order.find(letter); });
    Scene scene{.rows = shape[0], .columns = shape[1], .rule = rule, .men = letters.size()};
    std::ranges::copy(letters, scene.letters.begin());
    return scene;
}

inline Shape shape_of(const Scene& scene) { return {scene.rows, scene.columns}; }
inline std::string square_name(const Scene& scene, Point square) { return cell_name(shape_of(scene), cell_of(square)); }
inline PieceMove move_of(const Scene& scene, const Try& move) {
    return {cell_of(scene.squares[move.man]), cell_of(move.to)};
}

/// Nothing unless White's own men allow the move.
inline std::optional<Try> try_of(const Scene& scene, const PieceMove& move) {
    for (std::size_t man = 0; man < scene.men && contains(shape_of(scene), move.to); ++man)
        if (const Try candidate{man, point_of(move.to)};
            cell_of(scene.squares[man]) == move.from && scene.allows(candidate))
            return candidate;
    return std::nullopt;
}

inline Try checked_try(const Scene& scene, const PieceMove& move) {
    const auto found = try_of(scene, move);
    if (!found) fail(move_name(shape_of(scene), move), " is no move of White's");
    return *found;
}

/// Throws unless the black king can stand there with White to move.
inline Point black_square(const Scene& scene, const Cell& cell) {
    require_inside(shape_of(scene), cell, text(cell));
    const Point square = point_of(cell);
    if (scene.holds(square))
        fail("the black king cannot be on ", square_name(scene, square), ", where a white man stands");
    if (scene.attacks(square))
        fail("the black king cannot be on ", square_name(scene, square), ", which White attacks");
    return square;
}

}  // namespace detail::krieg

class Kriegspiel {
public:
    /// A larger board needs its belief to be listed.
    static constexpr std::uint64_t most_believed = 1 << 20;

    /// Without `black`, the king may be on any empty square that White does not attack.
    Kriegspiel(const Grid& board, std::vector<WhiteMan> white, const std::optional<CellList>& black = {}) {
        namespace krieg = detail::krieg;
        std::ranges::sort(
            white, {}, [](const WhiteMan& man) { return std::pair(krieg::letter_order.find(man.letter), man.cell); });
        std::string letters;
        for (const WhiteMan& man : white) letters += man.letter;
        scene_ = krieg::empty_scene(board, letters, Announce::check);
        for (std::size_t man = 0; man < white.size(); ++man) {
            const Cell& cell = white[man].cell;
            detail::require_inside(shape(), cell, detail::text(cell));
            if (std::ranges::count(white, cell, &WhiteMan::cell) > 1)
                detail::fail("two white men stand on ", cell_name(shape(), cell));
            scene_.squares[man] = krieg::point_of(cell);
        }
        if (black) {
            for (const Cell& cell : black->on(shape())) belief_.push_back(krieg::black_square(scene_, cell));
        } else {
            if (detail::volume(shape()) > most_believed)
                detail::fail<TooLarge>("on a board of more than ", most_believed,
                                       " squares, say where the black king may be");
            detail::for_each_cell(shape(), [&](const Cell& cell) {
                if (const krieg::Point square = krieg::point_of(cell); !scene_.holds(square) && !scene_.attacks(square))
                    belief_.push_back(square);
            });
        }
        if (belief_.empty()) detail::fail("the belief is empty: the black king has no square to be on");
    }

    /// For the solvers, which vouch that the belief is sorted and possible.
    Kriegspiel(const detail::krieg::Scene& scene, detail::krieg::Points belief)
        : scene_(scene), belief_(std::move(belief)) {}

    [[nodiscard]] Kriegspiel announcing(Announce rule) const {
        Kriegspiel position = *this;
        position.scene_.rule = rule;
        return position;
    }

    Shape shape() const { return detail::krieg::shape_of(scene_); }
    Announce rule() const { return scene_.rule; }
    /// The king first.
    std::vector<WhiteMan> white() const {
        std::vector<WhiteMan> men;
        for (std::size_t man = 0; man < scene_.men; ++man)
            men.push_back({scene_.letters[man], cell_of(scene_.squares[man])});
        return men;
    }
    Cells belief() const {
        Cells cells;
        for (const detail::krieg::Point square : belief_) cells.push_back(cell_of(square));
        return cells;
    }

    friend const detail::krieg::Scene& scene_of(const Kriegspiel& position) { return position.scene_; }
    friend const detail::krieg::Points& believed_in(const Kriegspiel& position) { return position.belief_; }

private:
    detail::krieg::Scene scene_;
    detail::krieg::Points belief_;
};

/// `kriegspiel(square(8), "Kb4,Bb3,Bc3")`, and perhaps the squares where the black king may be.
inline Kriegspiel kriegspiel(const Grid& board, std::string_view white, const std::optional<CellList>& black = {}) {
    std::vector<WhiteMan> men;
    for (const std::string_view word : detail::tokens(white, ", \t\r\n")) {
        const std::size_t kind = std::string_view("kqrbn").find(detail::lower_case(word[0]));
        if (kind == std::string_view::npos || word.size() < 3 || !detail::is_digit(word.back()))
            detail::fail(detail::in_quotes(word),
                         " is not a white man: write K, Q, R, B or N and then a square, as in Kb4");
        men.push_back({detail::krieg::letter_order[kind], parse_cell(board.shape(), word.substr(1))});
    }
    return {board, std::move(men), black};
}

/// What the referee finds of a try.
struct Ruling {
    Announcement said = Announcement::quiet;
    Cells replies{};           ///< Black's legal moves.
    bool loses_piece = false;  ///< One of them is a capture.
};

/// Throws if White's own men do not allow the try, or the black king cannot be on `black`.
inline Ruling referee(const Kriegspiel& position, const Cell& black, const PieceMove& move) {
    namespace krieg = detail::krieg;
    const krieg::Scene next = scene_of(position).after(checked_try(scene_of(position), move));
    krieg::Points replies;
    Ruling ruling{next.judge(black_square(scene_of(position), black), replies)};
    for (const krieg::Point reply : replies) {
        ruling.replies.push_back(cell_of(reply));
        ruling.loses_piece |= next.holds(reply);
    }
    return ruling;
}

/// White's next position, after this answer and any reply of Black's but a capture. Nothing if there is
/// none: the game is over, or no square of the belief gives that answer.
inline std::optional<Kriegspiel> after(const Kriegspiel& position, const PieceMove& move, Announcement said) {
    namespace krieg = detail::krieg;
    const krieg::Scene next = scene_of(position).after(checked_try(scene_of(position), move));
    krieg::Points belief;
    for (const krieg::Point black : believed_in(position)) {
        const std::size_t before = belief.size();
        if (next.judge(black, belief) != said)
            belief.resize(before);
        else if (said == Announcement::no)
            belief.push_back(black);
    }
    std::erase_if(belief, [&](krieg::Point square) { return said != Announcement::no && next.holds(square); });
    krieg::sort_uniquely(belief);
    if (belief.empty()) return std::nullopt;
    return Kriegspiel(said == Announcement::no ? scene_of(position) : next, std::move(belief));
}

/// The answers that a try may get.
inline std::vector<Announcement> answers_to(const Kriegspiel& position, const PieceMove& move) {
    const detail::krieg::Scene next = scene_of(position).after(checked_try(scene_of(position), move));
    std::vector<Announcement> answers;
    detail::krieg::Points replies;
    for (const detail::krieg::Point black : believed_in(position))
        if (const Announcement said = next.judge(black, replies); std::ranges::count(answers, said) == 0)
            answers.push_back(said);
    std::ranges::sort(answers);
    return answers;
}

/// A try as a player writes it: `Kc4`. If two men of that letter could go there, `Ra1-a4`.
inline std::string try_name(const Kriegspiel& position, const PieceMove& move) {
    const detail::krieg::Scene& scene = scene_of(position);
    const detail::krieg::Try made = checked_try(scene, move);
    const std::size_t other = 3 - made.man;
    const bool is_ambiguous = made.man > 0 && scene.letters[1] == scene.letters[2] && scene.allows({other, made.to});
    return scene.letters[made.man] +
           (is_ambiguous ? move_name(position.shape(), move) : cell_name(position.shape(), move.to));
}

/// Reads `Kc4`, `Kb4-c4` or `b4-c4`, in either case.
inline PieceMove parse_try(const Kriegspiel& position, std::string_view words) {
    const detail::krieg::Scene& scene = scene_of(position);
    const std::string lowered = detail::lower_case(detail::trimmed(words));
    std::vector<PieceMove> meant;
    const auto parts = detail::tokens(lowered, "- ");
    for (std::size_t man = 0; man < scene.men && !parts.empty() && parts.size() <= 2; ++man) {
        const std::string letter(1, detail::lower_case(scene.letters[man]));
        const std::string from = square_name(scene, scene.squares[man]);
        if (parts.size() == 1 ? !parts[0].starts_with(letter) || parts[0].size() < 3
                              : parts[0] != from && parts[0] != letter + from)
            continue;
        const Cell to = parse_cell(position.shape(), parts.size() == 1 ? parts[0].substr(1) : parts[1]);
        if (scene.allows({man, detail::krieg::point_of(to)})) meant.push_back({cell_of(scene.squares[man]), to});
    }
    if (meant.size() != 1)
        detail::fail(detail::in_quotes(words), meant.empty() ? " is no move of White's" : " could be either piece",
                     ": write one like Kc4 or b4-c4");
    return meant[0];
}

}  // namespace tabia
