// Finds the board field of a FEN in a file, and tells it from a date.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <tabia/io/diagram.hpp>
#include <vector>

namespace tabia::detail {

struct FenField {
    const AsciiLine* source = nullptr;
    std::string_view ranks{};
    std::string_view rest{};  ///< Of its line.

    bool could_be_date() const { return ranks.find_first_not_of("0123456789/") == std::string_view::npos; }
};

/// One wrong letter is let through, so that it can be named.
inline bool looks_like_fen(std::string_view word) {
    return is_among('/', word) && std::ranges::count_if(word, [](char letter) {
                                      return letter != '/' && !is_digit(letter) && !is_among(letter, board_marks);
                                  }) <= 1;
}

/// The fields that start a line, or follow a heading such as `FEN:`, and any others of their kind on that line.
inline std::vector<FenField> fen_fields(std::span<const AsciiLine> lines) {
    std::vector<FenField> fields;
    for (const AsciiLine& line : lines) {
        if (!is_among('/', line.text)) continue;
        const auto words = tokens(line.text, " \t\"'[],;");
        const std::size_t first =
            words.size() > 1 && (lower_case(words[0]) == "fen" || words[0].ends_with(':')) ? 1 : 0;
        const std::string_view lead = words[first].substr(words[first].find(':') + 1);
        if (!looks_like_fen(lead)) continue;
        fields.push_back(
            {&line, lead, std::string_view(line.text).substr(lead.data() + lead.size() - line.text.data())});
        for (const std::string_view word : std::span(words).subspan(first + 1))
            if (looks_like_fen(word) && std::ranges::count(word, '/') == std::ranges::count(lead, '/'))
                fields.push_back({&line, word});
    }
    return fields;
}

inline std::vector<DiagramRow> rows_of_fen(const FenField& field) {
    std::vector<DiagramRow> rows;
    std::size_t cells = 0;
    for (const std::string_view rank : split(field.ranks, '/')) {
        DiagramRow& row = rows.emplace_back(DiagramRow{.source = field.source});
        for (DiagramWord& word : words_of_row(rank)) {
            word.column += static_cast<std::size_t>(rank.data() - field.source->text.data());
            const std::size_t run = word.is_number() ? to_number<std::uint32_t>(word.text).value_or(UINT32_MAX) : 1;
            if ((cells += run) > most_read_cells)
                fail<TooLarge>("line ", row.line(), ": the FEN has more than ", most_read_cells, " cells");
            row.words.insert(row.words.end(), run, word.is_number() ? DiagramWord{".", word.column} : word);
        }
    }
    return rows;
}

inline bool show_the_same(const std::vector<DiagramRow>& some, const std::vector<DiagramRow>& others) {
    return std::ranges::equal(some, others, [](const DiagramRow& one, const DiagramRow& other) {
        return std::ranges::equal(one.words, other.words, {}, &DiagramWord::text, &DiagramWord::text);
    });
}

}  // namespace tabia::detail
