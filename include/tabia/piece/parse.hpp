// Pieces as text: `queen`, `leaper:1,2,3`, `rider:1,2`, `step:-1,0`, `betza:WF`, or several joined by `+`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <tabia/core/words.hpp>
#include <tabia/piece/betza.hpp>
#include <tabia/piece/chess_piece.hpp>
#include <tabia/piece/equation.hpp>
#include <utility>

namespace tabia {
namespace detail {

inline constexpr std::array<std::pair<std::string_view, const ChessPiece*>, 15> named_pieces{{
    {"king", &king},
    {"queen", &queen},
    {"rook", &rook},
    {"bishop", &bishop},
    {"knight", &knight},
    {"wazir", &wazir},
    {"ferz", &ferz},
    {"camel", &camel},
    {"zebra", &zebra},
    {"giraffe", &giraffe},
    {"nightrider", &nightrider},
    {"amazon", &amazon},
    {"princess", &princess},
    {"empress", &empress},
    {"semiqueen", &semiqueen},
}};

inline ChessPiece parse_simple_piece(std::string_view word) {
    const std::size_t colon = std::min(word.find(':'), word.size());
    const std::string kind = lower_case(trimmed(word.substr(0, colon)));
    const std::string_view rest = trimmed(word.substr(std::min(colon + 1, word.size())));
    if (kind == "betza") return betza(rest);
    if (kind == "leaper" || kind == "rider") {
        Step lengths;
        for (const std::string_view length : split(rest, ','))
            lengths.push_back(whole_number(length, "each length in " + in_quotes(word), 0, longest_step));
        return kind == "leaper" ? leaper(lengths) : rider(lengths);
    }
    if (kind == "step" || kind == "ride") {
        Step step;
        for (const std::string_view length : split(rest, ','))
            step.push_back(whole_number(length, "each length in " + in_quotes(word), -longest_step, longest_step));
        if (step == Step::zero(step.dimensions())) fail("a step needs a length that is not 0");
        return one_way(step, kind == "step" ? 1 : unlimited);
    }
    std::string known;
    for (const auto& [piece_name, piece] : named_pieces) {
        if (kind == piece_name && colon == word.size()) return *piece;
        known += text(piece_name, ", ");
    }
    fail("there is no piece ", in_quotes(word), ": the pieces are ", known,
         "leaper:1,2, rider:1,2, step:-1,0, ride:-1,0, betza:WF and equation:y=x^2+1, and any of these joined by +");
}

}  // namespace detail

/// Letter case matters in Betza text only. An equation comes last, and takes the rest of the word.
inline AnyPiece parse_piece(std::string_view word) {
    ChessPiece piece;
    for (const std::string_view part : detail::split(word, '+')) {
        const std::size_t colon = part.find(':');
        if (colon < part.size() && detail::lower_case(detail::trimmed(part.substr(0, colon))) == "equation")
            return AnyPiece(piece) | equation(word.substr(part.data() - word.data() + colon + 1));
        piece = piece | detail::parse_simple_piece(part);
    }
    return piece;
}

}  // namespace tabia
