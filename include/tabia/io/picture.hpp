// Lays a figure out as polygons, discs, lines and words, for the SVG and TikZ writers to spell. A cell is
// one unit wide, y runs down the page, and the layers of a box stand side by side.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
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
        if (layers_.count == 0) fail("a board without cells has no picture");
        across_ = std::min(layers_.count, std::max(4, static_cast<int>(std::ceil(std::sqrt(layers_.count)))));
        // A triangle is widest at the bottom, and a hexagon in the middle.
        if (is_hexagonal() && !is_in_outline(figure.board, {layers_.rows - 1, 0})) widest_row_ = layers_.rows / 2;
        top_ = figure.title.empty() ? 0 : 0.9;
    }

    PagePoint size() const {
        const int down = (layers_.count + across_ - 1) / across_;
        return {std::max(boards_width(), 0.38 * static_cast<double>(figure_->title.size())), top_ + down * pitch().y};
    }

    /// `Pen` has square(centre, ink), polygon(points, ink), frame(corner, corner), disc(centre, radius, ink),
    /// line(points, ink), word(centre, height, text, ink) and piece(centre, letter).
    template <class Pen>
    void draw(Pen& pen) const {
        if (!figure_->title.empty()) pen.word({size().x / 2, 0.45}, 0.5, figure_->title, black);
        draw_cells(pen);
        for (int layer = 0; layer < layers_.count; ++layer) draw_surround(pen, layer);
        for (std::size_t path = 0; path < figure_->paths.size(); ++path)
            draw_path(pen, figure_->paths[path], accents[path % accents.size()]);
        for (const auto& [from, to] : figure_->edges) draw_edge(pen, from, to);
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
    bool is_hexagonal() const { return figure_->board.is_hexagonal(); }
    double row_height() const { return is_hexagonal() ? std::numbers::sqrt3 / 2 : 1; }
    PagePoint pitch() const {
        return {layers_.columns + 0.8, (layers_.rows - 1) * row_height() + heading() + (is_hexagonal() ? 1.9 : 1.7)};
    }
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
        const double shear = is_hexagonal() ? (widest_row_ - row) / 2.0 - 0.4 : 0;
        return {corner(layer_of(cell)).x + place % layers_.columns + shear + 0.5,
                corner(layer_of(cell)).y + row * row_height() + 0.5};
    }

    template <class Pen>
    void fill(Pen& pen, const Cell& cell, Ink ink) const {
        const auto [x, y] = centre(cell);
        if (!is_hexagonal()) return pen.square({x, y}, ink);
        const double rise = 0.5 / std::numbers::sqrt3;
        pen.polygon({{x, y - 2 * rise},
                     {x + 0.5, y - rise},
                     {x + 0.5, y + rise},
                     {x, y + 2 * rise},
                     {x - 0.5, y + rise},
                     {x - 0.5, y - rise}},
                    ink);
    }

    /// Hexagons take three colours, to one of which a bishop keeps.
    Ink ground(const Cell& cell) const {
        if (const auto paint = figure_->paints.find(cell); paint != figure_->paints.end())
            return paint_of(paint->second);
        constexpr std::array<Ink, 3> grounds{0xF1E9DA, 0xCDBB9C, 0xE0D3BB};
        return grounds[is_hexagonal() ? (cell[0] + cell[1]) % 3 : static_cast<int>(colour_of(cell))];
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
            fill(pen, cell,
                 terrain == Terrain::wall      ? 0x303030
                 : heat != figure_->heat.end() ? warmth(heat->second)
                                               : ground(cell));
        });
        for (const Cell& wall : figure_->added_walls) fill(pen, wall, 0x303030);
    }

    template <class Pen>
    void draw_surround(Pen& pen, int layer) const {
        const auto [left, top] = corner(layer);
        if (is_hexagonal()) return draw_hexagonal_labels(pen);
        pen.frame({left, top}, {left + layers_.columns, top + layers_.rows});
        draw_seams(pen, layer);
        if (layers_.shape.dimensions() > 2)
            pen.word({left + layers_.columns / 2.0, top - 0.35}, 0.38, layers_.name(layer), black);
        for (int row = 0; row < layers_.rows; ++row)
            pen.word({left - 0.35, top + row + 0.5}, 0.34, layers_.row_name(row), grey);
        for (int column = 0; column < layers_.columns; ++column)
            pen.word({left + column + 0.5, top + layers_.rows + 0.35}, 0.34, layers_.column_name(column), grey);
    }

    /// A rank's label lies to its right, and a file's beyond its lower end.
    template <class Pen>
    void draw_hexagonal_labels(Pen& pen) const {
        const auto is_inside = [&](const Cell& cell) {
            return contains(layers_.shape, cell) && is_in_outline(figure_->board, cell);
        };
        for_each_cell(layers_.shape, [&](const Cell& cell) {
            if (!is_inside(cell)) return;
            const auto [x, y] = centre(cell);
            if (!is_inside({cell[0], cell[1] + 1})) pen.word({x + 0.75, y}, 0.3, layers_.row_name(cell[0]), grey);
            if (!is_inside({cell[0] + 1, cell[1]}))
                pen.word({x - 0.36, y + 0.6}, 0.3, layers_.column_name(cell[1]), grey);
        });
    }

    /// Edges that are glued together bear like arrows, as topologists draw them. A twist turns one of them round.
    template <class Pen>
    void draw_seams(Pen& pen, int layer) const {
        const auto [left, top] = corner(layer);
        const int dimensions = layers_.shape.dimensions();
        for (int axis = std::max(dimensions - 2, 0); axis < dimensions; ++axis) {
            const bool is_upright = axis == dimensions - 1;
            Step across = Step::zero(dimensions);
            across[axis] = -1;
            const auto beyond = figure_->board.step(layers_.cell(layer, 0, 0), across);
            if (!beyond || beyond->cell[axis] != layers_.shape[axis] - 1) continue;
            const bool twists = is_upright && dimensions == 2 && beyond->cell[0] != 0;
            const double length = is_upright ? layers_.rows : layers_.columns;
            const Ink ink = accents[is_upright ? 2 : 3];
            for (const int side : {0, 1}) {
                const auto at = [&](double along, double aside) {
                    return is_upright ? PagePoint{left + side * layers_.columns + aside, top + along}
                                      : PagePoint{left + along, top + side * layers_.rows + aside};
                };
                // At a border between two cells, clear of their labels.
                const double middle = length > 1 ? std::floor(length / 2) : 0.5;
                const double tip = twists && side == 1 ? 0.22 : -0.22;
                pen.line({at(0, 0), at(length, 0)}, ink);
                pen.polygon({at(middle + tip, 0), at(middle - tip, 0.17), at(middle - tip, -0.17)}, ink);
            }
        }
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
        bool is_tangled = false;
        for (std::size_t move = 1; move < path.cells.size() + (path.closed ? 1 : 0); ++move)
            is_tangled |= add_move(pen, points, path.cells[move - 1], path.cells[move % path.cells.size()], ink);
        pen.line(points, ink);
        const bool is_numbered = is_tangled && figure_->labels.empty();
        for (std::size_t move = 0; move < path.cells.size(); ++move) {
            const PagePoint at = centre(path.cells[move]);
            const std::string number = std::to_string(move + 1);
            pen.disc(at, is_numbered ? 0.22 : move == 0 && !path.closed ? 0.18 : 0.09, ink);
            if (is_numbered) pen.word(at, std::min(0.26, 0.55 / static_cast<double>(number.size())), number, 0xFFFFFF);
        }
    }

    template <class Pen>
    void draw_edge(Pen& pen, const Cell& from, const Cell& to) const {
        std::vector<PagePoint> points{centre(from)};
        add_move(pen, points, from, to, accents[0]);
        pen.line(points, accents[0]);
        for (const Cell& end : {from, to}) pen.disc(centre(end), 0.09, accents[0]);
    }

    /// Extends a line, or at a seam draws it and begins another. Returns whether the move is other than straight.
    template <class Pen>
    bool add_move(Pen& pen, std::vector<PagePoint>& points, const Cell& from, const Cell& to, Ink ink) const {
        const auto step = step_round_the_back(from, to);
        const bool is_ride = from.dimensions() == 2 && std::gcd(to[0] - from[0], to[1] - from[1]) > 1;
        if (step) {
            points.push_back(past_the_edge(from, *step, 1));
            pen.line(std::exchange(points, {past_the_edge(to, figure_->board.step(from, *step)->step, -1)}), ink);
        } else if (is_ride || layer_of(from) != layer_of(to)) {
            add_bow(points, centre(from), centre(to));
        }
        points.push_back(centre(to));
        return step || is_ride;
    }

    /// A ride curves past the cells that it crosses, and the longer the further, so that rides on one line stay apart.
    static void add_bow(std::vector<PagePoint>& points, PagePoint from, PagePoint to) {
        constexpr int parts = 10;
        const PagePoint way{to.x - from.x, to.y - from.y};
        const double length = std::hypot(way.x, way.y);
        const double depth = (0.55 - 0.5 / length) / length;
        for (int part = 1; part < parts; ++part) {
            const double along = static_cast<double>(part) / parts;
            const double aside = 4 * depth * along * (1 - along);
            points.push_back({from.x + along * way.x + aside * way.y, from.y + along * way.y - aside * way.x});
        }
    }

    /// The shortest step across a seam, if that is the shorter way.
    std::optional<Step> step_round_the_back(const Cell& from, const Cell& to) const {
        if (from.dimensions() != 2) return std::nullopt;
        const auto length = [](const Step& step) { return std::abs(step[0]) + std::abs(step[1]); };
        const Step straight{to[0] - from[0], to[1] - from[1]};
        Step best = straight;
        for (const int row : {to[0], layers_.rows - 1 - to[0]})
            for (const int down : {0, layers_.rows, -layers_.rows})
                for (const int along : {0, layers_.columns, -layers_.columns}) {
                    const Step step{row + down - from[0], straight[1] + along};
                    const auto end = length(step) < length(best) ? figure_->board.step(from, step) : std::nullopt;
                    if (end && end->cell == to) best = step;
                }
        return best != straight ? std::optional(best) : std::nullopt;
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
    int widest_row_ = layers_.rows - 1;
    double top_ = 0;
};

}  // namespace tabia::detail
