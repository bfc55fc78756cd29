// Figures as SVG. Chessmen are Unicode characters, so the viewer needs a font that has them, as most systems do.
#pragma once

#include <ostream>
#include <string>
#include <string_view>
#include <tabia/io/picture.hpp>
#include <vector>

namespace tabia {
namespace detail {

inline std::string escaped_for_xml(std::string_view words) {
    std::string escaped;
    for (const char letter : words) {
        const bool is_control = static_cast<unsigned char>(letter) < ' ';  // XML forbids these even as references.
        escaped += letter == '<'   ? "&lt;"
                   : letter == '>' ? "&gt;"
                   : letter == '&' ? "&amp;"
                                   : std::string(1, is_control ? ' ' : letter);
    }
    // Nor may it hold U+FFFE or U+FFFF, which become the replacement character.
    for (const char* noncharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = escaped.find(noncharacter, at)) != std::string::npos;)
            escaped.replace(at, 3, "\xEF\xBF\xBD");
    return escaped;
}

struct SvgPen {
    /// Some viewers round small fonts, so a cell is many units wide.
    static constexpr double unit = 40;

    std::ostream& out;

    void place(const char* x_name, const char* y_name, PagePoint point) const {
        out << ' ' << x_name << "='" << point.x * unit << "' " << y_name << "='" << point.y * unit << '\'';
    }
    void square(PagePoint centre, Ink ink) const {
        out << "<rect";
        place("x", "y", {centre.x - 0.5, centre.y - 0.5});
        place("width", "height", {1, 1});
        out << " fill='#" << hex_of(ink) << "' shape-rendering='crispEdges'/>\n";
    }
    void polygon(const std::vector<PagePoint>& points, Ink ink) const {
        out << "<polygon fill='#" << hex_of(ink) << "' points='";
        for (const PagePoint& point : points) out << point.x * unit << ',' << point.y * unit << ' ';
        out << "'/>\n";
    }
    void frame(PagePoint from, PagePoint to) const {
        out << "<rect";
        place("x", "y", from);
        place("width", "height", {to.x - from.x, to.y - from.y});
        out << " fill='none' stroke='black'/>\n";
    }
    void disc(PagePoint centre, double radius, Ink ink) const {
        out << "<circle";
        place("cx", "cy", centre);
        out << " r='" << radius * unit << "' fill='#" << hex_of(ink) << "'/>\n";
    }
    void line(const std::vector<PagePoint>& points, Ink ink) const {
        out << "<polyline fill='none' stroke-width='2.2' stroke-linejoin='round' stroke='#" << hex_of(ink)
            << "' points='";
        for (const PagePoint& point : points) out << point.x * unit << ',' << point.y * unit << ' ';
        out << "'/>\n";
    }
    void word(PagePoint centre, double height, std::string_view words, Ink ink) const {
        out << "<text";
        place("x", "y", {centre.x, centre.y + 0.36 * height});
        out << " font-size='" << height * unit << "' fill='#" << hex_of(ink) << "'>" << escaped_for_xml(words)
            << "</text>\n";
    }
    void piece(PagePoint centre, Figure::Letter letter) const {
        const bool is_white = !is_lower(letter);
        if (chessman(letter, true).empty()) {
            disc(centre, 0.36, 0x000000);
            if (is_white) disc(centre, 0.33, 0xFFFFFF);
            word(centre, 0.45, std::string(1, letter), is_white ? 0x000000 : 0xFFFFFF);
            return;
        }
        if (is_white)
            word(centre, 0.9, chessman(letter, true), 0xFFFFFF);  // The outline alone would let the square through.
        word(centre, 0.9, chessman(letter, !is_white), 0x000000);
    }
};

}  // namespace detail

/// The figure's title and labels must be UTF-8.
inline void write_svg(std::ostream& out, const Figure& figure) {
    const detail::PictureLayout layout(figure);
    const detail::SvgPen pen{out};
    const auto [width, height] = layout.size();
    out << "<svg xmlns='http://www.w3.org/2000/svg' font-family='DejaVu Sans, sans-serif' text-anchor='middle'";
    pen.place("width", "height", {width, height});
    out << " viewBox='0 0 " << width * detail::SvgPen::unit << ' ' << height * detail::SvgPen::unit
        << "'>\n<rect width='100%' height='100%' fill='white'/>\n";
    layout.draw(pen);
    out << "</svg>\n";
}

}  // namespace tabia
