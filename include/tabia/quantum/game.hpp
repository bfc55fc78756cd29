// A game of Quantum Chess: the rules, and the moves so far. Capturing the unit wins. It is a draw when the side
// to move has no move, when a position occurs for the third time, and at the variant's move limit.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <tabia/quantum/alpha_beta.hpp>
#include <tabia/quantum/rules.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tabia::quantum {

enum class Standing { in_play, white_won, black_won, no_move, repetition, move_limit };

constexpr std::string_view name(Standing standing) {
    constexpr std::array names{"in play",        "White won",         "Black won",
                               "drawn: no move", "drawn: repetition", "drawn: move limit"};
    return names[static_cast<std::size_t>(standing)];
}

class Game {
public:
    explicit Game(Rules rules = Rules()) : rules_(std::move(rules)) { arrive_at(rules_.start()); }

    const Rules& rules() const { return rules_; }
    const Position& position() const { return positions_.back(); }
    const std::vector<Move>& played() const { return played_; }
    /// How often this position has occurred so far.
    int occurrences(const Position& position) const {
        const auto found = occurrences_.find(rules_.key(position));
        return found == occurrences_.end() ? 0 : found->second;
    }

    Standing standing() const {
        if (position().is_lost())
            return position().to_move() == Side::white ? Standing::black_won : Standing::white_won;
        if (occurrences(position()) >= 3) return Standing::repetition;
        const int limit = rules_.variant().move_limit;
        if (limit > 0 && position().move_number() > limit) return Standing::move_limit;
        return rules_.count_moves(position()) == 0 ? Standing::no_move : Standing::in_play;
    }
    /// None once the game is over.
    std::vector<Move> moves() const {
        return standing() == Standing::in_play ? rules_.moves(position()) : std::vector<Move>();
    }

    void play(Move move) {
        require_in_play();
        if (!std::ranges::binary_search(moves(), move)) detail::fail(rules_.text(move), " is not a legal move");
        arrive_at(rules_.after(position(), move));
        played_.push_back(move);
    }
    void play(std::string_view move) {
        require_in_play();
        play(rules_.parse_move(position(), move));
    }
    void undo() {
        if (played_.empty()) detail::fail("there is no move to take back");
        --occurrences_[rules_.key(position())];
        positions_.pop_back();
        played_.pop_back();
    }

private:
    void require_in_play() const {
        if (standing() != Standing::in_play) detail::fail("the game is over (", name(standing()), ")");
    }
    void arrive_at(const Position& position) {
        positions_.push_back(position);
        ++occurrences_[rules_.key(position)];
    }

    Rules rules_;
    std::vector<Position> positions_;
    std::vector<Move> played_;
    std::unordered_map<std::uint64_t, int> occurrences_;
};

/// See `tabia::best_move`.
TABIA_ENTRY Result<MoveChoice<Move>> best_move(const Game& game, int depth, const Control& control = {});

/// The sequences of so many moves. A captured unit ends one, and repetition and the move limit are ignored.
TABIA_ENTRY Result<Count> perft(const Rules& rules, const Position& position, int plies, const Control& control = {});

}  // namespace tabia::quantum
