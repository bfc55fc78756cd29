// Variants and games as text. One format serves both, since a variant is a game with no moves yet.
//
//     quantum-chess 2                     the format's version
//     piece U unit leaps: x<=1 and y<=1   a letter, any of unit, leaps, to-border and opens-sideways, an equation
//     setup 1u1/3/1U1 w 1
//     time-rule
//     move-limit 100
//     moves b1a2 b3a2
//
// Without `piece` lines the pieces are Engel's, and without `setup` the set-up is the standard one.
// Version 1 differs in one thing: without `piece` lines its unit does not leap.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <tabia/quantum/game.hpp>
#include <utility>
#include <vector>

namespace tabia::detail::engel {

inline constexpr std::array<std::pair<std::string_view, bool quantum::PieceKind::*>, 4> piece_traits{
    {{"unit", &quantum::PieceKind::is_unit},
     {"leaps", &quantum::PieceKind::leaps},
     {"to-border", &quantum::PieceKind::to_border},
     {"opens-sideways", &quantum::PieceKind::opens_sideways}}};

inline quantum::PieceKind parse_piece_kind(std::string_view line) {
    const std::size_t colon = line.find(':');
    const std::string head = lower_case(line.substr(0, colon));
    const auto words = tokens(head, " \t,");
    if (colon == std::string_view::npos || words.empty() || words[0].size() != 1 || !is_lower(words[0][0]))
        fail("a piece is a letter, a colon and an equation, as in 'piece P: y=x^2+1'");
    quantum::PieceKind piece{static_cast<char>(words[0][0] - 'a' + 'A'), equation(trimmed(line.substr(colon + 1)))};
    for (std::size_t at = 1; at < words.size(); ++at) {
        const auto trait = std::ranges::find(piece_traits, words[at], [](const auto& entry) { return entry.first; });
        if (trait == piece_traits.end())
            fail("a piece may be marked unit, leaps, to-border and opens-sideways, but not ", in_quotes(words[at]));
        piece.*trait->second = true;
    }
    return piece;
}

class RecordReader {
public:
    quantum::Game read(std::string_view typed) {
        // Word processors put in no-break spaces, which look like any other.
        std::string plain(typed);
        for (std::size_t at = 0; (at = plain.find("\xC2\xA0", at)) != std::string::npos;) plain.replace(at, 2, "  ");
        std::string_view contents = plain;
        if (contents.find('\0') != std::string_view::npos) fail("a game is text in UTF-8, and this may be UTF-16");
        if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
        for (const std::string_view line : split(contents, contents.find('\n') < contents.size() ? '\n' : '\r'))
            at_line(++line_number_, [&] { read_line(trimmed(line.substr(0, line.find('#')))); });
        if (seen_.empty()) fail("the file is empty: a game starts with the line 'quantum-chess 2'");
        quantum::Game game{quantum::Rules(std::move(variant_))};
        for (const auto& moves : move_lines_)
            at_line(moves.first, [&] {
                for (const std::string_view move : tokens(moves.second, " \t,")) game.play(move);
            });
        return game;
    }

private:
    template <class Action>
    static void at_line(std::size_t number, Action action) {
        try {
            action();
        } catch (const InvalidInput& error) {
            fail("line ", number, ": ", error.what());
        }
    }

    void read_line(std::string_view line) {
        if (line.empty()) return;
        const std::string keyword = lower_case(line.substr(0, line.find_first_of(blanks)));
        const std::string_view rest = trimmed(line.substr(keyword.size()));
        if (seen_.empty() && keyword != "quantum-chess")
            fail("a game starts with 'quantum-chess 2', not with ", in_quotes(line));
        const bool is_first = seen_.insert(keyword).second;
        if (keyword == "moves") {
            move_lines_.emplace_back(line_number_, rest);
        } else if (keyword == "piece") {
            if (is_first) variant_.pieces.clear();
            if (variant_.pieces.size() == 26) fail("there are more pieces than letters");
            variant_.pieces.push_back(parse_piece_kind(rest));
        } else if (!is_first) {
            fail(in_quotes(keyword), " is given twice");
        } else if (keyword == "quantum-chess") {
            if (rest != "1" && rest != "2")
                fail("version ", in_quotes(rest), " of the format is unknown: this tabia reads 1 and 2");
            for (quantum::PieceKind& piece : variant_.pieces) piece.leaps &= rest != "1";
        } else if (keyword == "setup") {
            parse_setup(rest);
            variant_.setup = rest;
        } else if (keyword == "move-limit") {
            variant_.move_limit = whole_number(rest, "the move limit", 0, most_game_moves);
        } else if (keyword == "time-rule" && rest.empty()) {
            variant_.time_rule = true;
        } else {
            fail("expected piece, setup, move-limit, moves, or time-rule alone, not ", in_quotes(line));
        }
    }

    quantum::Variant variant_ = quantum::standard_variant();
    std::set<std::string> seen_;
    std::vector<std::pair<std::size_t, std::string_view>> move_lines_;
    std::size_t line_number_ = 0;
};

}  // namespace tabia::detail::engel

namespace tabia::quantum {

/// Every move is checked. `#` starts a comment.
inline Game read_game(std::string_view contents) { return detail::engel::RecordReader().read(contents); }

/// The whole variant and the moves. Every equation must have come from text.
inline std::string game_text(const Game& game) {
    const Rules& rules = game.rules();
    std::string record = "quantum-chess 2\n";
    for (const PieceKind& piece : rules.variant().pieces) {
        if (piece.equation.text().empty())
            detail::fail<Unsupported>("the piece ", piece.letter,
                                      " is a C++ function, which cannot be written as text");
        record += detail::text("piece ", piece.letter);
        for (const auto& [word, trait] : detail::engel::piece_traits)
            record += piece.*trait ? detail::text(' ', word) : "";
        record += ':';
        for (const std::string_view part : detail::tokens(piece.equation.text())) record += detail::text(' ', part);
        record += '\n';
    }
    record += "setup " + rules.text(rules.start());
    if (rules.variant().time_rule) record += "\ntime-rule";
    if (rules.variant().move_limit > 0) record += detail::text("\nmove-limit ", rules.variant().move_limit);
    for (std::size_t ply = 0; ply < game.played().size(); ++ply)
        record += (ply % 12 == 0 ? "\nmoves " : " ") + rules.text(game.played()[ply]);
    return record + '\n';
}

}  // namespace tabia::quantum
