// Figures as text. The plain form of a placement reads back as a grid.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>
#include <tabia/board/names.hpp>
#include <tabia/io/figure.hpp>

namespace tabia {

enum class TextStyle {
    plain,    ///< ASCII: `.` free, `#` wall, `_` hole, `+` marked.
    terminal  ///< Unicode chessmen on coloured squares.
};

inline constexpr std::uint64_t most_drawn_cells = 1 << 22;

namespace detail {

/// A board of any dimension is drawn as layers: planes of its last two axes.
struct Layers {
    explicit Layers(const Shape& board_shape)
        : shape(board_shape),
          columns(shape[shape.dimensions() - 1]),
          rows(shape.dimensions() > 1 ? shape[shape.dimensions() - 2] : 1) {
        if (volume(shape) > most_drawn_cells)
            fail<TooLarge>("a ", shape, " board is too large to draw: the most is ", most_drawn_cells, " cells");
        count = volume(shape) == 0 ? 0 : static_cast<int>(volume(shape)) / rows / columns;
    }

    Cell cell(int layer, int row, int column) const { return cell_at(shape, (layer * rows + row) * columns + column); }
    /// The leading coordinates of a layer's cells.
    std::string name(int layer) const {
        Cell leading;
        for (int axis = 0; axis + 2 < shape.dimensions(); ++axis) leading.push_back(cell(layer, 0, 0)[axis]);
        return text("layer ", leading);
    }
    std::string row_name(int row) const { return std::to_string(shape.dimensions() == 2 ? rows - row : row); }
    std::string column_name(int column) const {
        return shape.dimensions() == 2 ? file_name(column) : std::to_string(column);
    }

    Shape shape;
    int columns;
    int rows;
    int count = 1;
};

/// False for the corners of the box that a board of hexagons leaves out.
inline bool is_in_outline(const AnyBoard& board, const Cell& cell) {
    return !board.is_hexagonal() || board.step(cell, Step::zero(2)).has_value();
}

/// The Unicode chessman of a letter, or nothing.
inline std::string_view chessman(Figure::Letter letter, bool solid) {
    constexpr std::array<std::string_view, 12> glyphs{"♔", "♕", "♖", "♗", "♘", "♙", "♚", "♛", "♜", "♝", "♞", "♟"};
    const std::size_t kind = std::string_view("kqrbnp").find(lower_case(letter));
    return kind == std::string_view::npos ? "" : glyphs[kind + (solid ? 6 : 0)];
}

inline std::map<Cell, std::string> texts_in_cells(const Figure& figure) {
    std::map<Cell, std::string> texts;
    for (const Cell& cell : figure.marks) texts[cell] = "+";
    for (const auto& [cell, value] : figure.heat) texts[cell] = text(value);
    for (const Figure::Path& path : figure.paths)
        for (std::size_t move = 0; move < path.cells.size(); ++move) texts[path.cells[move]] = std::to_string(move + 1);
    for (const auto& [cell, label] : figure.labels) texts[cell] = label;
    for (const Cell& cell : figure.added_walls) texts[cell] = "#";
    for (const auto& [cell, letter] : figure.pieces) texts[cell] = std::string(1, letter);
    return texts;
}

inline std::string padded(const std::string& word, std::size_t width) {
    return std::string(width - std::min(width, word.size()), ' ') + word;
}

/// Light enough for black pieces and words, as 0xRRGGBB. The first are from Okabe and Ito's palette and Tol's, which
/// colour-blind readers can tell apart. The rest go round the hues by the golden angle.
inline std::uint32_t paint_of(unsigned number) {
    constexpr std::array<std::uint32_t, 10> first{0x56B4E9, 0xE69F00, 0x44BB99, 0xCC79A7, 0xF0E442,
                                                  0xEE8866, 0xBBCCEE, 0xAAAA00, 0xFFCCDD, 0xDDDDDD};
    if (number < first.size()) return first[number];
    std::uint32_t paint = 0;
    for (const int channel : {0, 1, 2})
        paint = paint << 8 | static_cast<std::uint32_t>(190 + 65 * std::cos(2.4 * number + 2.1 * channel));
    return paint;
}

inline void write_square(std::ostream& out, const Figure& figure, const Cell& cell, const std::string& content,
                         std::size_t width) {
    const auto piece = figure.pieces.find(cell);
    const bool is_piece = piece != figure.pieces.end();
    const std::string_view glyph = is_piece ? chessman(piece->second, is_lower(piece->second)) : "";
    if (content == "_") {
        out << std::string(width + 2, ' ');
        return;
    }
    const int background = content == "#" ? 238 : colour_of(cell) == Colour::corner ? 223 : 173;
    const int ink = content == "#"                                                             ? 250
                    : content == "+" || (is_piece && glyph.empty() && is_lower(piece->second)) ? 124
                                                                                               : 16;
    if (const auto paint = figure.paints.find(cell); paint != figure.paints.end()) {
        const std::uint32_t rgb = paint_of(paint->second);
        out << "\x1b[48;2;" << (rgb >> 16) << ';' << (rgb >> 8 & 255) << ';' << (rgb & 255) << ";38;5;16m ";
    } else {
        out << "\x1b[48;5;" << background << ";38;5;" << ink << "m ";
    }
    if (glyph.empty())
        out << padded(content == "." ? "" : content, width);
    else
        out << padded("", width - 1) << glyph;
    out << " \x1b[0m";
}

}  // namespace detail

inline void write_text(std::ostream& out, const Figure& figure, TextStyle style = TextStyle::plain) {
    const detail::Layers layers(figure.board.shape());
    const auto texts = detail::texts_in_cells(figure);
    std::size_t width = layers.column_name(std::max(layers.columns - 1, 0)).size();
    for (const auto& [cell, content] : texts) width = std::max(width, content.size());
    const std::size_t margin = std::to_string(layers.rows).size();
    const bool plain = style == TextStyle::plain;
    // Each row of hexagons lies half a cell to the left of the one above, so a cell has an even width.
    const bool is_hexagonal = figure.board.is_hexagonal();
    if (is_hexagonal) width += (width + (plain ? 1 : 0)) % 2;
    const std::size_t pitch = width + (plain ? 1 : 2);

    if (!figure.title.empty()) out << figure.title << '\n';
    for (int layer = 0; layer < layers.count; ++layer) {
        if (layers.shape.dimensions() > 2) out << (layer > 0 ? "\n" : "") << layers.name(layer) << '\n';
        for (int row = 0; row < layers.rows; ++row) {
            out << detail::padded(layers.row_name(row), margin) << ' ';
            if (is_hexagonal) out << std::string((layers.rows - 1 - row) * pitch / 2, ' ');
            for (int column = 0; column < layers.columns; ++column) {
                const Cell cell = layers.cell(layer, row, column);
                if (!detail::is_in_outline(figure.board, cell)) {
                    if (column < row) out << std::string(pitch, ' ');
                    continue;
                }
                const auto found = texts.find(cell);
                const std::string content = found != texts.end()
                                                ? found->second
                                                : std::string(1, ".#_"[static_cast<int>(figure.board.terrain(cell))]);
                if (plain)
                    out << detail::padded(content, width + 1);
                else
                    detail::write_square(out, figure, cell, content, width);
            }
            out << '\n';
        }
        out << detail::padded("", plain ? margin + 1 : margin);
        for (int column = 0; column < layers.columns; ++column)
            out << detail::padded(layers.column_name(column), pitch);
        out << '\n';
    }
}

/// The plain text of a figure.
inline std::string draw(const Figure& figure) {
    std::ostringstream out;
    write_text(out, figure);
    return std::move(out).str();
}

}  // namespace tabia
