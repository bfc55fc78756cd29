// Positions and moves of Quantum Chess. Squares are numbered in reading order, from 0 at the top left.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <tabia/core/count.hpp>
#include <tabia/core/random.hpp>

namespace tabia::quantum {

inline constexpr int most_squares = 128;

/// Engel's player and antiplayer. White moves first, and has the upper-case letters.
enum class Side { white, black };

/// Two routes to one square are one move.
struct Move {
    std::uint8_t from = 0;
    std::uint8_t to = 0;

    friend constexpr auto operator<=>(const Move&, const Move&) = default;
};

/// Made by `Rules`, and meaningful only with the rules that made it.
class Position {
public:
    Side to_move() const { return static_cast<Side>(plies_ % 2); }
    /// Each side's first move is number 1.
    int move_number() const { return plies_ / 2 + 1; }
    /// The letter of the piece on a square, in lower case for Black, or 0.
    char operator[](std::size_t square) const { return letters_.at(square); }
    /// Whether the unit of the side to move has been captured.
    bool is_lost() const { return lost_; }

    friend bool operator==(const Position&, const Position&) = default;

private:
    friend class Rules;
    Position() = default;

    /// Puts a piece on an empty square, or takes that piece off again.
    void toggle(std::size_t square, char letter) {
        letters_[square] = static_cast<char>(letters_[square] ^ letter);
        occupied_[letter >= 'a' ? 1 : 0] ^= detail::Uint128{1} << square;
        key_ ^= detail::scrambled(square << 8 | static_cast<std::uint8_t>(letter));
    }

    std::array<detail::Uint128, 2> occupied_{};
    std::array<char, most_squares> letters_{};
    std::uint64_t key_ = 0;
    int plies_ = 0;
    bool lost_ = false;
};

}  // namespace tabia::quantum
