// JSON text from a user, checked for depth and size before nlohmann-json builds its tree.
#pragma once

#include <tabia/core/prologue.hpp>

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string_view>
#include <tabia/core/budget.hpp>

namespace tabia {
namespace detail {

inline nlohmann::ordered_json parse_json(std::string_view contents, const Budget& budget) {
    using Json = nlohmann::ordered_json;
    if (contents.find('\0') != std::string_view::npos)
        fail("the file is not text in UTF-8 or ASCII; if it is UTF-16, save it again as UTF-8");
    constexpr int deepest = 64;
    // The tree's destructor allocates, so running out of memory while it is built would end the program.
    constexpr double bytes_per_mark = 56;
    auto bytes = 3 * static_cast<double>(contents.size());
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < contents.size(); ++at) {
        const char letter = contents[at];
        if (letter == '\\') ++at;
        if (letter == '"') quoted = !quoted;
        if (quoted || std::string_view("[]{},:\"").find(letter) == std::string_view::npos) continue;
        bytes += bytes_per_mark;
        depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
        if (depth > deepest) fail<TooLarge>("the JSON is nested more than ", deepest, " deep");
    }
    budget.require_memory(bytes);
    try {
        return Json::parse(contents);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        fail("the file is not JSON:", message.substr(message.find(']') + 1, 200));
    }
}

}  // namespace detail

/// Throws `InvalidInput` with the place of the fault, or `TooLarge`.
inline nlohmann::ordered_json parse_json(std::string_view contents) {
    return detail::within_memory("the JSON",
                                 [&](const detail::Budget& budget) { return parse_json(contents, budget); });
}

}  // namespace tabia

#include <tabia/core/epilogue.hpp>
