// What the readers of files share. A line that could be data is read as data, or refused with its number. Whatever is
// skipped or assumed goes into a note.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <tabia/core/words.hpp>
#include <vector>

namespace tabia {

struct ReadOptions {
    /// Hears what was skipped or assumed, in one line, if anything was.
    std::function<void(const std::string&)> note{};
    /// The letter of the piece in question, if there is one. `O` is a piece that has no letter of its own.
    char piece = 0;
    /// The question is one of tours, so a solution is a tour and not a set of pieces.
    bool tour = false;
    /// A graph's vertices are just those that its file names, and they keep their names.
    bool vertex_names = false;
};

namespace detail {

inline constexpr std::size_t most_read_cells = 1 << 22;

class Notes {
public:
    template <class... Parts>
    void add(const Parts&... parts) {
        std::string note = text(parts...);
        if (std::ranges::count(notes_, note) == 0) notes_.push_back(std::move(note));
    }

    void skip(std::size_t line, std::string_view words) {
        if (++skipped_ <= most_quoted)
            quoted_ += text(skipped_ > 1 ? ", " : "", in_quotes(trimmed(words)), " on line ", line);
    }

    void tell(const ReadOptions& options) const {
        std::string all = skipped_ == 0 ? "" : "skipped " + quoted_;
        if (skipped_ > most_quoted) all += text(", and ", skipped_ - most_quoted, " more");
        for (const std::string& note : notes_) all += (all.empty() ? "" : "; ") + note;
        if (options.note && !all.empty()) options.note(all);
    }

private:
    static constexpr std::size_t most_quoted = 3;

    std::vector<std::string> notes_;
    std::string quoted_;
    std::size_t skipped_ = 0;
};

/// Holds the letters that a file shows against the piece in question.
class PieceLetters {
public:
    PieceLetters(char wanted, Notes& notes) : wanted_(lower_case(wanted)), notes_(&notes) {}

    void check(char letter, std::size_t line, std::string_view cell) {
        if (wanted_ == 0 || letter == last_) return;
        const char kind = lower_case(letter);
        if (last_ != 0 && kind != lower_case(last_))
            fail("line ", line, " has the piece ", letter, ", after ", last_, ": the question has one kind of piece");
        const bool may_stand_for_it = wanted_ == 'o' || kind == 'o' || (wanted_ == 'n' && kind == 'k');
        if (kind != wanted_ && !may_stand_for_it)
            fail("line ", line, " shows the piece ", letter, " on ", cell, ", and the question's is ",
                 char(wanted_ - 'a' + 'A'), "; a wall is # or X");
        if (kind != wanted_) notes_->add(letter, " is read as the piece in question");
        if (last_ != 0) notes_->add("white and black pieces are read as one kind");
        last_ = letter;
    }

private:
    char wanted_;
    char last_ = 0;
    Notes* notes_;
};

}  // namespace detail
}  // namespace tabia
