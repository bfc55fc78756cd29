// The part of Ralph Betza's notation that describes where a lone piece can go:
//
//     piece     = term, {term}
//     term      = [direction], atom, [the same atom again | a range]
//     atom      = W F D N A H C Z G (L for C, J for Z), or K Q R B
//
// A doubled leaper rides; a range limits the ride, and 0 leaves it unlimited. Forward is towards row 0.
// Directions of W, D, H and R are any of f b l r v s; of F, A, G and B, one of f b l r fl fr bl br;
// of N, C and Z, one of f b l r v s, alone or doubled, or a pair that `oblique_directions` lists.
// These are Fairy-Stockfish's meanings. Anything else, such as hoppers or moves that only capture, is
// refused with its position.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <tabia/core/words.hpp>
#include <tabia/piece/chess_piece.hpp>

namespace tabia {
namespace detail {

inline std::optional<ChessPiece> betza_atom(char letter) {
    switch (letter) {
        case 'W': return wazir;
        case 'F': return ferz;
        case 'D': return leaper(2);
        case 'N': return knight;
        case 'A': return leaper(2, 2);
        case 'H': return leaper(3);
        case 'C':
        case 'L': return camel;
        case 'Z':
        case 'J': return zebra;
        case 'G': return leaper(3, 3);
        case 'K': return king;
        case 'Q': return queen;
        case 'R': return rook;
        case 'B': return bishop;
        default: return std::nullopt;
    }
}

/// One letter names the two leaps that go furthest that way. In a pair of different letters the second says along which
/// axis the leap is longer, unless it is h, for the whole half: flN is two left and one forward, and lfN the reverse.
inline constexpr std::string_view oblique_directions =
    "f b l r v s ff bb ll rr vv ss fs bs lv rv fh bh lh rh fl fr bl br lf rf lb rb";

/// Whether the direction letters allow a step; nothing if they do not suit that kind of step.
inline std::optional<bool> betza_allows(std::string_view direction, const Step& step) {
    const int rows = std::abs(step[0]);
    const int columns = std::abs(step[1]);
    const auto allows = [&](char letter) {
        return letter == 'f'   ? step[0] < 0
               : letter == 'b' ? step[0] > 0
               : letter == 'l' ? step[1] < 0
               : letter == 'r' ? step[1] > 0
               : letter == 'v' ? rows > columns
               : letter == 's' ? rows < columns
                               : true;
    };
    const auto one_of = [&](std::string_view known) { return std::ranges::count(tokens(known), direction) != 0; };
    if (rows == 0 || columns == 0)
        return direction.find('h') == std::string_view::npos ? std::optional(std::ranges::any_of(direction, allows))
                                                             : std::nullopt;
    if (!one_of(rows == columns ? "f b l r fl fr bl br" : oblique_directions)) return std::nullopt;
    const char last = direction.back();
    const char longer_axis = rows == columns              ? 'h'
                             : last == 'f' || last == 'b' ? 'v'
                             : last == 'l' || last == 'r' ? 's'
                                                          : last;
    return std::ranges::all_of(direction, allows) && allows(longer_axis);
}

}  // namespace detail

inline ChessPiece betza(std::string_view notation) {
    const auto refuse = [&](std::size_t at, const auto&... rule) {
        detail::fail("Betza text ", detail::in_quotes(notation), ", position ", at + 1, ": ", rule...);
    };
    const auto skip = [&](std::size_t from, std::string_view letters) {
        return std::min(notation.find_first_not_of(letters, from), notation.size());
    };
    ChessPiece piece;
    std::size_t at = 0;
    do {
        const std::size_t start = at;
        at = skip(at, "fblrvsh");
        const std::string_view direction = notation.substr(start, at - start);
        auto term = at < notation.size() ? detail::betza_atom(notation[at]) : std::nullopt;
        if (!term)
            refuse(at,
                   "expected an atom (one of W F D N A H C L Z J G K Q R B) or a direction (f b l r v s h); nothing "
                   "else is supported");
        const char atom = notation[at++];

        if (const std::size_t end = skip(at, "0123456789"); end > at) {
            const auto range = detail::to_number<int>(notation.substr(at, end - at));
            if (!range) refuse(at, "the range is too large");
            term = term->up_to(range == 0 ? unlimited : *range);
            at = end;
        } else if (at < notation.size() && notation[at] == atom) {
            term = term->up_to(unlimited);
            ++at;
        }

        if (direction.empty()) {
            piece = piece | *term;
            continue;
        }
        if (atom == 'K' || atom == 'Q') refuse(start, "give directions to W and F, or R and B, separately");
        for (const Move& move : term->moves({1, 1})) {
            const auto allowed = detail::betza_allows(direction, move.step);
            if (!allowed)
                refuse(start, "the direction ", detail::in_quotes(direction), " is not supported for ", atom,
                       "; a straight move takes any of f b l r v s, a diagonal one f b l r fl fr bl br, and an oblique "
                       "one ",
                       detail::oblique_directions);
            if (*allowed) piece = piece | ChessPiece({move, detail::Spread::by_betza});
        }
    } while (at < notation.size());
    return piece;
}

}  // namespace tabia
