// Small readers of what people type.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <tabia/core/error.hpp>
#include <vector>

namespace tabia::detail {

inline constexpr std::string_view blanks = " \t\r\n\f\v";

constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
constexpr char lower_case(char letter) { return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter; }

inline std::string lower_case(std::string_view word) {
    std::string lowered(word);
    for (char& letter : lowered) letter = lower_case(letter);
    return lowered;
}

constexpr std::string_view trimmed(std::string_view word) {
    word.remove_prefix(std::min(word.find_first_not_of(blanks), word.size()));
    return word.substr(0, word.find_last_not_of(blanks) + 1);
}

/// The trimmed parts between separators, empty ones too.
inline std::vector<std::string_view> split(std::string_view words, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= words.size();) {
        const std::size_t end = std::min(words.find(separator, start), words.size());
        parts.push_back(trimmed(words.substr(start, end - start)));
        start = end + 1;
    }
    return parts;
}

/// The runs of letters that are not separators.
inline std::vector<std::string_view> tokens(std::string_view words, std::string_view separators = blanks) {
    std::vector<std::string_view> parts;
    for (std::size_t start = words.find_first_not_of(separators); start < words.size();) {
        const std::size_t end = std::min(words.find_first_of(separators, start), words.size());
        parts.push_back(words.substr(start, end - start));
        start = words.find_first_not_of(separators, end);
    }
    return parts;
}

/// A user's word as a message shows it: in quotes, and cut if long.
inline std::string in_quotes(std::string_view word) {
    constexpr std::size_t longest = 60;
    return text("'", word.substr(0, longest), word.size() > longest ? "...'" : "'");
}

/// The number that the whole word spells, if it fits.
template <class Number = std::int64_t>
std::optional<Number> to_number(std::string_view word) {
    Number number{};
    const char* const end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(std::to_address(word.begin()), end, number);
    return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

/// The same for a decimal fraction, for which libc++ has no `from_chars`.
inline std::optional<double> to_real(std::string_view word) {
    std::istringstream in{std::string(word)};
    in.imbue(std::locale::classic());
    double number = 0;
    return in >> std::noskipws >> number && in.eof() ? std::optional(number) : std::nullopt;
}

/// The same within bounds, or an error that names `what` it was meant to be.
template <class Number>
Number whole_number(std::string_view word, std::string_view what, Number least, Number most) {
    const auto number = to_number<Number>(trimmed(word));
    if (!number || *number < least || *number > most)
        fail(what, " must be a whole number from ", least, " to ", most, ", not ", in_quotes(word));
    return *number;
}

}  // namespace tabia::detail
