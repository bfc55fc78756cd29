// The lines of a file as people save it: with any line ends, and perhaps a byte-order mark.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <tabia/core/words.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct TextLine {
    std::size_t number = 0;  ///< From 1.
    std::string_view text{};
};

template <class Visit>
void for_each_line(std::string_view contents, Visit visit) {
    if (contents.find('\0') != std::string_view::npos)
        fail("the file is not text in UTF-8 or ASCII; if it is UTF-16, save it again as UTF-8");
    if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
    for (std::size_t number = 1; !contents.empty(); ++number) {
        const std::size_t end = std::min(contents.find_first_of("\r\n"), contents.size());
        visit(TextLine{number, contents.substr(0, end)});
        contents.remove_prefix(std::min(end + (contents.substr(end).starts_with("\r\n") ? 2 : 1), contents.size()));
    }
}

/// The line in ASCII, one letter for each character: chessmen become letters, and box drawing a frame.
inline std::string in_ascii(std::string_view line) {
    constexpr std::array<std::pair<std::string_view, char>, 25> known{
        {{"♔", 'K'}, {"♕", 'Q'}, {"♖", 'R'},        {"♗", 'B'},       {"♘", 'N'}, {"♙", 'P'},        {"♚", 'k'},
         {"♛", 'q'}, {"♜", 'r'}, {"♝", 'b'},        {"♞", 'n'},       {"♟", 'p'}, {"·", '.'},        {"⭘", '.'},
         {"□", '.'}, {"→", '>'}, {"–", '-'},        {"—", '-'},       {"−", '-'}, {"\xC2\xA0", ' '}, {"│", '|'},
         {"║", '|'}, {"┃", '|'}, {"\xE2\x94", '+'}, {"\xE2\x95", '+'}}};
    constexpr std::string_view variation_selector = "\xEF\xB8";
    std::string ascii;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const auto byte = static_cast<unsigned char>(line[at]);
        if (byte < 0x80) ascii += line[at];
        if (byte < 0xC0 || line.substr(at).starts_with(variation_selector)) continue;
        const auto found =
            std::ranges::find_if(known, [&](const auto& entry) { return line.substr(at).starts_with(entry.first); });
        ascii += found != known.end() ? found->second : '?';
    }
    return ascii;
}

struct AsciiLine {
    std::size_t number = 0;
    std::string text{};
    char bracket = 0;  ///< If it is the inside of a pair of brackets, the opening one; a colon for an entry of a dict.
};

/// Blank lines that follow one another are kept once.
inline std::vector<AsciiLine> ascii_lines(std::string_view contents) {
    constexpr std::size_t most_lines = 1 << 23;
    std::vector<AsciiLine> lines;
    for_each_line(contents, [&](const TextLine& line) {
        if (lines.size() == most_lines) fail<TooLarge>("the file has more than ", most_lines, " lines");
        if (!trimmed(line.text).empty())
            lines.push_back({line.number, in_ascii(line.text)});
        else if (!lines.empty() && !lines.back().text.empty())
            lines.push_back({line.number});
    });
    return lines;
}

}  // namespace tabia::detail
