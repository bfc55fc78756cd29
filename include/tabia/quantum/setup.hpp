// The text of a position: the ranks from the top, joined by slashes, with a number for each run of empty
// squares; then w or b for the side to move, and the number of its move. The last two may be left out.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tabia/core/cell.hpp>
#include <tabia/core/words.hpp>
#include <tabia/quantum/position.hpp>

namespace tabia::detail::engel {

inline constexpr int most_game_moves = 1'000'000;

struct Setup {
    Shape shape{};
    std::string squares{};  ///< A letter or 0 for each.
    int plies = 0;
};

inline Setup parse_setup(std::string_view words) {
    const auto fields = tokens(words);
    const std::string subject = "the position " + in_quotes(trimmed(words));
    const std::string side = fields.size() > 1 ? lower_case(fields[1]) : "w";
    if (fields.empty() || fields.size() > 3 || (side != "w" && side != "b"))
        fail(subject, " should be the ranks joined by /, then w or b, then the number of the move");
    Setup setup{.shape = {0, 0}, .plies = side == "w" ? 0 : 1};
    if (fields.size() > 2)
        setup.plies += 2 * (whole_number(fields[2], "the number of the move", 1, most_game_moves) - 1);

    for (std::string_view rank : split(fields[0], '/')) {
        const std::size_t before = setup.squares.size();
        while (!rank.empty()) {
            const std::size_t digits = std::min(rank.find_first_not_of("0123456789"), rank.size());
            if (digits > 0)
                setup.squares.append(
                    whole_number(rank.substr(0, digits), "a run of empty squares", 1, quantum::most_squares), 0);
            else if (is_lower(lower_case(rank[0])))
                setup.squares += rank[0];
            else
                fail(subject, " has ", in_quotes(rank), " where a letter or a number should be");
            if (setup.squares.size() > quantum::most_squares)
                fail<TooLarge>(subject, " has more than ", quantum::most_squares, " squares");
            rank.remove_prefix(std::max<std::size_t>(digits, 1));
        }
        const auto length = static_cast<int>(setup.squares.size() - before);
        if (setup.shape[0]++ == 0) setup.shape[1] = length;
        if (length != setup.shape[1] || length == 0)
            fail(subject, ": rank ", setup.shape[0], " from the top has ", length, " squares",
                 length == 0 ? "" : text(", and the first has ", setup.shape[1]));
    }
    return setup;
}

inline std::string setup_text(const Shape& shape, const quantum::Position& position) {
    std::string words;
    for (int row = 0; row < shape[0]; ++row) {
        for (int column = 0, run = 0; column <= shape[1]; ++column) {
            const char letter = column < shape[1] ? position[row * shape[1] + column] : row + 1 < shape[0] ? '/' : ' ';
            if (letter != 0) words += (run > 0 ? std::to_string(run) : "") + letter;
            run = letter == 0 ? run + 1 : 0;
        }
    }
    return text(words, position.to_move() == quantum::Side::white ? "w " : "b ", position.move_number());
}

}  // namespace tabia::detail::engel
