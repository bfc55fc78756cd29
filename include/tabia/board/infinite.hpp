// The infinite boards of Eggleton and Eid (1984). They have no `Shape`, so they are not `Board`s. Tours,
// paths, walks and distances take them. Where a coordinate is bounded it starts at 0; elsewhere it takes negative
// values too.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tabia/core/cell.hpp>
#include <tabia/core/words.hpp>

namespace tabia {

class InfiniteBoard {
public:
    enum class Kind {
        plane,
        half_plane,     ///< Rows from 0.
        quarter_plane,  ///< Rows and columns from 0.
        strip,          ///< So many rows.
        half_strip      ///< So many rows, and columns from 0.
    };

    static constexpr int most_rows = 1000;

    /// `rows` is for the strips.
    constexpr explicit InfiniteBoard(Kind kind, int rows = 0) : kind_(kind), rows_(is_strip() ? rows : 0) {
        if (is_strip() && (rows < 1 || rows > most_rows))
            detail::fail("a strip has from 1 to ", most_rows, " rows, not ", rows);
    }

    constexpr Kind kind() const { return kind_; }
    constexpr bool is_strip() const { return kind_ == Kind::strip || kind_ == Kind::half_strip; }
    /// 0 unless it is a strip.
    constexpr int rows() const { return rows_; }

    constexpr bool contains(const Cell& cell) const {
        return cell.dimensions() == 2 && (cell[0] >= 0 || kind_ == Kind::plane) && (!is_strip() || cell[0] < rows_) &&
               (cell[1] >= 0 || (kind_ != Kind::quarter_plane && kind_ != Kind::half_strip));
    }

    friend constexpr bool operator==(const InfiniteBoard&, const InfiniteBoard&) = default;

private:
    Kind kind_;
    int rows_;
};

inline constexpr InfiniteBoard plane{InfiniteBoard::Kind::plane};
inline constexpr InfiniteBoard half_plane{InfiniteBoard::Kind::half_plane};
inline constexpr InfiniteBoard quarter_plane{InfiniteBoard::Kind::quarter_plane};
constexpr InfiniteBoard strip(int rows) { return InfiniteBoard(InfiniteBoard::Kind::strip, rows); }
constexpr InfiniteBoard half_strip(int rows) { return InfiniteBoard(InfiniteBoard::Kind::half_strip, rows); }

/// `plane`, `half-plane`, `quarter-plane`, `strip:5` or `half-strip:5`. Nothing if the word is none of these kinds.
inline std::optional<InfiniteBoard> parse_infinite_board(std::string_view word) {
    const std::string name = detail::lower_case(detail::trimmed(word));
    if (name == "plane") return plane;
    if (name == "half-plane") return half_plane;
    if (name == "quarter-plane") return quarter_plane;
    const auto parts = detail::split(name, ':');
    if (parts[0] != "strip" && parts[0] != "half-strip") return std::nullopt;
    if (parts.size() != 2) detail::fail(detail::in_quotes(word), ": a strip is written with its rows, as strip:5");
    const int rows = detail::whole_number(parts[1], "the rows of a strip", 1, InfiniteBoard::most_rows);
    return parts[0] == "strip" ? strip(rows) : half_strip(rows);
}

}  // namespace tabia
