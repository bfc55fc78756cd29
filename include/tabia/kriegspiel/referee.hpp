// The referee of Kriegspiel, in which White cannot see the black king. White tries a move. If it is
// illegal the referee says no, which costs nothing; otherwise he announces any check, and Black moves.
// These rules work from coordinates alone, so they suit a board of any size. The solver has its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>
#include <tabia/core/cell.hpp>
#include <tabia/core/words.hpp>
#include <vector>

namespace tabia {

/// What the referee says of a check: only that there is one, as in Ferguson's paper, or its direction too.
enum class Announce { check, direction };

constexpr std::string_view name(Announce rule) { return rule == Announce::check ? "check" : "direction"; }

/// The directions are seen from the black king, and a double check joins two with `|`.
enum class Announcement : std::uint16_t {
    quiet = 0,
    rank = 1,
    file = 2,
    long_diagonal = 4,  ///< Also either of two equal diagonals.
    short_diagonal = 8,
    by_knight = 16,
    check = 32,
    no = 64,
    mate = 128,
    stalemate = 256
};

constexpr Announcement operator|(Announcement left, Announcement right) {
    return static_cast<Announcement>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

namespace detail::krieg {

inline constexpr std::array<std::string_view, 9> announcement_words{"rank",  "file", "long", "short",    "knight",
                                                                    "check", "no",   "mate", "stalemate"};

}

/// `quiet`, `no`, `rank+knight`, ...
inline std::string name(Announcement said) {
    std::string words;
    for (std::size_t bit = 0; bit < detail::krieg::announcement_words.size(); ++bit)
        if ((static_cast<unsigned>(said) >> bit & 1) != 0)
            words.append(words.empty() ? "" : "+").append(detail::krieg::announcement_words[bit]);
    return words.empty() ? "quiet" : words;
}

inline Announcement parse_announcement(std::string_view words) {
    const std::string lowered = detail::lower_case(detail::trimmed(words));
    const auto& known = detail::krieg::announcement_words;
    Announcement said = Announcement::quiet;
    if (lowered == "quiet") return said;
    for (const std::string_view word : detail::split(lowered, '+')) {
        const auto bit = std::ranges::find(known, word) - known.begin();
        if (bit == std::ssize(known))
            detail::fail(detail::in_quotes(words),
                         " is not an announcement: they are no, quiet, check, rank, file, long, short and knight");
        said = said | static_cast<Announcement>(1U << bit);
    }
    return said;
}

namespace detail::krieg {

/// A square, lighter than a `Cell`.
struct Point {
    int row = 0;
    int column = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.row + b.row, a.column + b.column}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.row - b.row, a.column - b.column}; }
    friend constexpr Point operator*(int times, Point a) { return {times * a.row, times * a.column}; }
    friend constexpr auto operator<=>(const Point&, const Point&) = default;
};

using Points = std::vector<Point>;

constexpr Point point_of(const Cell& cell) { return {cell[0], cell[1]}; }
constexpr Cell cell_of(Point point) { return {point.row, point.column}; }
inline int distance(Point a, Point b) { return std::max(std::abs(a.row - b.row), std::abs(a.column - b.column)); }

inline constexpr std::array<Point, 8> king_steps{
    {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1}, {0, 1}, {1, -1}, {1, 0}, {1, 1}}};

/// One of White's men goes to a square.
struct Try {
    std::size_t man = 0;
    Point to{};
};

/// All that White sees: the board and his men. The king is man 0, and the pieces follow in the order QRBN.
struct Scene {
    int rows = 0;
    int columns = 0;
    Announce rule = Announce::check;
    std::size_t men = 0;
    std::array<char, 3> letters{};
    std::array<Point, 3> squares{};

    std::span<const Point> occupied() const { return std::span(squares).first(men); }
    bool has(Point square) const {
        return square.row >= 0 && square.row < rows && square.column >= 0 && square.column < columns;
    }
    bool holds(Point square) const { return std::ranges::find(occupied(), square) != occupied().end(); }

    /// Rays pass through the black king, who cannot shelter behind himself.
    bool attacks(std::size_t man, Point square) const {
        const Point from = squares[man];
        const int up = std::abs(square.row - from.row);
        const int across = std::abs(square.column - from.column);
        const int length = std::max(up, across);
        if (letters[man] == 'K' || length == 0) return length == 1;
        if (letters[man] == 'N') return length == 2 && up + across == 3;
        if (!(letters[man] != 'B' && up + across == length) && !(letters[man] != 'R' && up == across)) return false;
        const Point step{(square.row - from.row) / length, (square.column - from.column) / length};
        return std::ranges::none_of(occupied(), [&](Point other) {
            const int steps = distance(from, other);
            return steps > 0 && steps < length && other == from + steps * step;
        });
    }

    bool attacks(Point square) const {
        for (std::size_t man = 0; man < men; ++man)
            if (attacks(man, square)) return true;
        return false;
    }

    /// Whether the move is possible for all that White knows.
    bool allows(const Try& move) const { return has(move.to) && !holds(move.to) && attacks(move.man, move.to); }

    Scene after(const Try& move) const {
        Scene next = *this;
        next.squares[move.man] = move.to;
        return next;
    }

    Announcement direction_of(std::size_t checker, Point black) const {
        const Point ray = squares[checker] - black;
        if (letters[checker] == 'N') return Announcement::by_knight;
        if (ray.row == 0 || ray.column == 0) return ray.row == 0 ? Announcement::rank : Announcement::file;
        const int below = rows - 1 - black.row;
        const int right = columns - 1 - black.column;
        const int falling = std::min(black.row, black.column) + std::min(below, right);
        const int rising = std::min(black.row, right) + std::min(below, black.column);
        return (ray.row == ray.column ? falling >= rising : rising >= falling) ? Announcement::long_diagonal
                                                                               : Announcement::short_diagonal;
    }

    /// The answer to the try that led to this scene. Black's legal replies, captures too, are added to `replies`.
    Announcement judge(Point black, Points& replies) const {
        if (distance(squares[0], black) <= 1) return Announcement::no;
        Announcement said = Announcement::quiet;
        for (std::size_t man = 1; man < men; ++man)
            if (attacks(man, black))
                said = said | (rule == Announce::check ? Announcement::check : direction_of(man, black));
        const std::size_t before = replies.size();
        for (const Point step : king_steps)
            if (has(black + step) && !attacks(black + step)) replies.push_back(black + step);
        if (replies.size() > before) return said;
        return said == Announcement::quiet ? Announcement::stalemate : Announcement::mate;
    }
};

inline void sort_uniquely(Points& points) {
    std::ranges::sort(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
}

}  // namespace detail::krieg
}  // namespace tabia
