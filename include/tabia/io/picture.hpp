// Lays a figure out as squares, discs, lines and words, for the SVG and TikZ writers to spell. A cell is
// one unit wide, y runs down the page, and the layers of a box stand side by side.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <tabia/io/text.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

struct PagePoint {
    double x = 0;
    double y = 0;
};

/// 0xRRGGBB.
using Ink = std::uint32_t;

inline std::string hex_of(Ink ink) {
    std::string digits;
    for (int shift = 20; shift >= 0; shift -= 4) digits += "0123456789ABCDEF"[ink >> shift & 15];
    return digits;
}

class PictureLayout {
public:
    static constexpr std::uint64_t most_cells = 250'000;

    explicit PictureLayout(const Figure& figure) : figure_(&figure), layers_(figure.board.shape()) {
        if (volume(layers_.shape) > most_cells)
            fail<TooLarge>("a ", layers_.shape, " board is too large for a picture: the most is ", most_cells,
                           " cells");
        across_ = std::min(layers_.count, std::max(4, static_cast<int>(std::ceil(std::sqrt(layers_.count)))));
        top_ = figure.title.empty() ? 0 : 0.9;
    }

    PagePoint size() const {
        const int down = (layers_.count + across_ - 1) / across_;
        return {std::max(boards_width(), 0.38 * static_cast<double>(figure_->title.size())), top_ + down * pitch().y};
    }

    /// `Pen` has square(centre, ink), frame(corner, corner), disc(centre, radius, ink), line(points, ink),
    /// word(centre, height, text, ink) and piece(centre, letter).
    template <class Pen>
    void draw(Pen& pen) const {
        if (!figure_->title.empty()) pen.word({size().x / 2, 0.45}, 0.5, figure_->title, black);
        draw_cells(pen);
        for (int layer = 0; layer < layers_.count; ++layer) draw_surround(pen, layer);
        for (std::size_t path = 0; path < figure_->paths.size(); ++path)
            draw_path(pen, figure_->paths[path], accents[path % accents.size()]);
        for (const Cell& cell : figure_->marks) pen.disc(centre(cell), 0.17, accents[1]);
        for (const auto& [cell, letter] : figure_->pieces) pen.piece(centre(cell), letter);
        for (const auto& [cell, value] : figure_->heat)
            if (!figure_->labels.contains(cell)) draw_label(pen, cell, text(value));
        for (const auto& [cell, label] : figure_->labels) draw_label(pen, cell, label);
    }

private:
    static constexpr Ink black = 0x000000;
    static constexpr Ink grey = 0x555555;
    /// From Okabe and Ito's palette, which colour-blind readers can tell apart.
    static constexpr std::array<Ink, 4> accents{0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7};

    double heading() const { return layers_.shape.dimensions() > 2 ? 0.7 : 0.2; }
    PagePoint pitch() const { return {layers_.columns + 0.8, layers_.rows + heading() + 0.7}; }
    double boards_width() const { return across_ * pitch().x + 0.2; }
    PagePoint corner(int layer) const {
        const int shelf = layer / across_;
        return {(size().x - boards_width()) / 2 + 0.8 + layer % across_ * pitch().x,
                top_ + heading() + shelf * pitch().y};
    }
    int layer_of(const Cell& cell) const {
        return static_cast<int>(index_of(layers_.shape, cell)) / (layers_.rows * layers_.columns);
    }
    PagePoint centre(const Cell& cell) const {
        const int place = static_cast<int>(index_of(layers_.shape, cell)) % (layers_.rows * layers_.columns);
        const int row = place / layers_.columns;
        return {corner(layer_of(cell)).x + place % layers_.columns + 0.5, corner(layer_of(cell)).y + row + 0.5};
    }

    template <class Pen>
    void draw_cells(Pen& pen) const {
        double least = figure_->heat.empty() ? 0 : figure_->heat.begin()->second;
        double greatest = least;
        for (const auto& [cell, value] : figure_->heat)
            std::tie(least, greatest) = std::minmax({least, greatest, value});
        const auto warmth = [&](double value) {
            const double share = greatest > least ? (value - least) / (greatest - least) : 0;
            const auto channel = [&](double cold, double hot) { return static_cast<Ink>(cold + share * (hot - cold)); };
            return channel(0xFF, 0xF0) << 16 | channel(0xF8, 0x7A) << 8 | channel(0xE8, 0x30);
        };
        for_each_cell(layers_.shape, [&](const Cell& cell) {
            const Terrain terrain = figure_->board.terrain(cell);
            if (terrain == Terrain::hole) return;
            const auto heat = figure_->heat.find(cell);
            pen.square(centre(cell), terrain == Terrain::wall            ? 0x303030
                                     : heat != figure_->heat.end()       ? warmth(heat->second)
                                     : colour_of(cell) == Colour::corner ? 0xF1E9DA
                                                                         : 0xCDBB9C);
        });
        for (const Cell& wall : figure_->added_walls) pen.square(centre(wall), 0x303030);
    }

    template <class Pen>
    void draw_surround(Pen& pen, int layer) const {
        const auto [left, top] = corner(layer);
        pen.frame({left, top}, {left + layers_.columns, top + layers_.rows});
        if (layers_.shape.dimensions() > 2)
            pen.word({left + layers_.columns / 2.0, top - 0.35}, 0.38, layers_.name(layer), black);
        for (int row = 0; row < layers_.rows; ++row)
            pen.word({left - 0.35, top + row + 0.5}, 0.34, layers_.row_name(row), grey);
        for (int column = 0; column < layers_.columns; ++column)
            pen.word({left + column + 0.5, top + layers_.rows + 0.35}, 0.34, layers_.column_name(column), grey);
    }

    /// Lines between layers would hide everything, so in a box a path is numbered instead.
    template <class Pen>
    void draw_path(Pen& pen, const Figure::Path& path, Ink ink) const {
        if (path.cells.empty()) return;
        if (layers_.count > 1) {
            for (std::size_t move = 0; move < path.cells.size(); ++move)
                pen.word(centre(path.cells[move]), 0.42, std::to_string(move + 1), ink);
            return;
        }
        std::vector<PagePoint> points{centre(path.cells[0])};
        for (std::size_t move = 1; move < path.cells.size() + (path.closed ? 1 : 0); ++move) {
            const Cell& from = path.cells[move - 1];
            const Cell& to = path.cells[move % path.cells.size()];
            if (const auto step = step_round_the_back(from, to)) {
                points.push_back(past_the_edge(from, *step, 1));
                pen.line(std::exchange(points, {past_the_edge(to, *step, -1)}), ink);
            }
            points.push_back(centre(to));
        }
        pen.line(points, ink);
        for (const Cell& cell : path.cells) pen.disc(centre(cell), 0.09, ink);
        if (!path.closed) pen.disc(centre(path.cells[0]), 0.18, ink);
    }

    /// The step across a wrapped edge, if that is the shorter way.
    std::optional<Step> step_round_the_back(const Cell& from, const Cell& to) const {
        if (from.dimensions() != 2) return std::nullopt;
        Step step{to[0] - from[0], to[1] - from[1]};
        bool wraps = false;
        for (const int axis : {0, 1}) {
            Step shorter = step;
            shorter[axis] -= step[axis] > 0 ? layers_.shape[axis] : -layers_.shape[axis];
            const auto end = figure_->board.step(from, shorter);
            if (std::abs(shorter[axis]) >= std::abs(step[axis]) || !end || end->cell != to) continue;
            step = shorter;
            wraps = true;
        }
        return wraps ? std::optional(step) : std::nullopt;
    }

    /// Where the line along the step, forwards or backwards, leaves the board.
    PagePoint past_the_edge(const Cell& cell, const Step& step, int sense) const {
        double share = 1;
        for (const int axis : {0, 1})
            if (step[axis] != 0)
                share = std::min(share,
                                 ((sense * step[axis] > 0 ? layers_.shape[axis] - 1 - cell[axis] : cell[axis]) + 0.65) /
                                     std::abs(step[axis]));
        return {centre(cell).x + sense * share * step[1], centre(cell).y + sense * share * step[0]};
    }

    template <class Pen>
    void draw_label(Pen& pen, const Cell& cell, const std::string& label) const {
        const PagePoint at = centre(cell);
        const auto is_on = [&](const Figure::Path& path) { return std::ranges::count(path.cells, cell) > 0; };
        const double fitting = 1.4 / static_cast<double>(std::max<std::size_t>(label.size(), 1));
        if (figure_->pieces.contains(cell))
            pen.word({at.x + 0.33, at.y - 0.33}, 0.25, label, black);
        else if (std::ranges::any_of(figure_->paths, is_on))
            pen.word({at.x, at.y - 0.28}, std::min(0.28, fitting), label, black);
        else
            pen.word(at, std::min(0.42, fitting), label, black);
    }

    const Figure* figure_;
    Layers layers_;
    int across_ = 1;
    double top_ = 0;
};

}  // namespace tabia::detail
