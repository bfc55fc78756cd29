// The lines of a file as people save it: with any line ends, and perhaps a byte-order mark.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <tabia/core/words.hpp>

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

}  // namespace tabia::detail
