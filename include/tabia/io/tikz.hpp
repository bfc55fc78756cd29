// Figures as TikZ, to be `\input` in a LaTeX document that loads the `tikz` package and nothing else.
// Pieces are letters in discs. To use a chess font, define `\tabiapiece{LETTER}` before the picture.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iomanip>
#include <ostream>
#include <string>
#include <string_view>
#include <tabia/io/picture.hpp>
#include <vector>

namespace tabia {
namespace detail {

/// XeTeX and LuaTeX take any character. pdfTeX stops at most of those outside ASCII, so it gets their numbers.
inline std::string unicode_for_tex(std::string_view character) {
    std::uint32_t code = static_cast<unsigned char>(character[0]) & (0x7FU >> character.size());
    for (const char byte : character.substr(1)) code = code << 6 | (byte & 0x3F);
    constexpr std::string_view unknown_latin = "«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ";
    constexpr std::string_view known_marks = "–—‘’“”…";
    if (code >= 0xA0 && code < 0x180 ? unknown_latin.find(character) == std::string_view::npos
                                     : known_marks.find(character) != std::string_view::npos)
        return std::string(character);
    return text("\\ifdefined\\Umathchar ", character, "\\else[U+", std::hex, std::uppercase, std::setfill('0'),
                std::setw(4), code, "]\\fi{}");
}

inline std::string escaped_for_tex(std::string_view words) {
    std::string escaped;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const char letter = words[at];
        if (const auto bytes = static_cast<std::size_t>(std::countl_one(static_cast<unsigned char>(letter)));
            bytes > 0) {
            escaped += unicode_for_tex(words.substr(at, bytes));
            at += bytes - 1;
            continue;
        }
        switch (letter) {
            case '\\': escaped += "\\textbackslash{}"; break;
            case '^': escaped += "\\textasciicircum{}"; break;
            case '~': escaped += "\\textasciitilde{}"; break;
            case '<': escaped += "\\textless{}"; break;
            case '>': escaped += "\\textgreater{}"; break;
            case '|': escaped += "\\textbar{}"; break;
            case '#':
            case '$':
            case '%':
            case '&':
            case '_':
            case '{':
            case '}': escaped += {'\\', letter}; break;
            default: escaped += static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? ' ' : letter;
        }
    }
    return escaped;
}

struct TikzPen {
    std::ostream& out;
    double centimetres;  ///< The width of a cell.

    static std::string at(PagePoint point) { return text('(', point.x, ',', point.y, ')'); }
    static std::string colour(Ink ink) {
        return text("{rgb,255:red,", ink >> 16, ";green,", ink >> 8 & 255, ";blue,", ink & 255, '}');
    }
    /// The base font is 10 points high.
    double scale_for(double height) const { return height * centimetres * 2.845; }

    void square(PagePoint centre, Ink ink) const {
        out << "\\fill[fill=" << colour(ink) << "] " << at({centre.x - 0.5, centre.y - 0.5}) << " rectangle +(1,1);\n";
    }
    void polygon(const std::vector<PagePoint>& points, Ink ink) const {
        out << "\\fill[fill=" << colour(ink) << "] ";
        for (const PagePoint& point : points) out << at(point) << " -- ";
        out << "cycle;\n";
    }
    void frame(PagePoint from, PagePoint to) const { out << "\\draw " << at(from) << " rectangle " << at(to) << ";\n"; }
    void disc(PagePoint centre, double radius, Ink ink) const {
        out << "\\fill[fill=" << colour(ink) << "] " << at(centre) << " circle (" << radius << ");\n";
    }
    void line(const std::vector<PagePoint>& points, Ink ink) const {
        out << "\\draw[line join=round,line width=" << 0.055 * centimetres << "cm,draw=" << colour(ink) << "]";
        for (const PagePoint& point : points) out << (&point == points.data() ? " " : "\n  -- ") << at(point);
        out << ";\n";
    }
    void word(PagePoint centre, double height, std::string_view words, Ink ink) const {
        out << "\\node[anchor=mid,scale=" << scale_for(height) << ",text=" << colour(ink) << "] at " << at(centre)
            << " {" << escaped_for_tex(words) << "};\n";
    }
    void piece(PagePoint centre, Figure::Letter letter) const {
        const std::string name = escaped_for_tex(std::string(1, letter));
        out << "\\ifdefined\\tabiapiece\\node[scale=" << scale_for(0.9) << "] at " << at(centre) << " {\\tabiapiece{"
            << name << "}};\\else\\draw[fill=" << (is_lower(letter) ? "black" : "white") << "] " << at(centre)
            << " circle (0.36) node[scale=" << scale_for(0.5) << ",text=" << (is_lower(letter) ? "white" : "black")
            << "] {\\MakeUppercase{" << name << "}};\\fi\n";
    }
};

}  // namespace detail

/// Cells are 7 mm wide, or less if the picture would pass 15 cm, but at least 1 mm. What pdflatex could not hold is
/// refused.
inline void write_tikz(std::ostream& out, const Figure& figure) {
    constexpr std::uint64_t most_cells = 4096;
    constexpr std::size_t longest_title = 1000;
    if (detail::volume(figure.board.shape()) > most_cells || figure.title.size() > longest_title)
        detail::fail<TooLarge>("TeX's memory and lengths allow at most ", most_cells, " cells, and a title of ",
                               longest_title, " bytes; SVG takes more");
    const detail::PictureLayout layout(figure);
    const detail::TikzPen pen{out, std::clamp(15 / std::max(layout.size().x, layout.size().y), 0.1, 0.7)};
    const auto before = out.setf(std::ios::fixed, std::ios::floatfield);  // TeX reads no exponents.
    out << "\\begin{tikzpicture}[x=" << pen.centimetres << "cm,y=-" << pen.centimetres
        << "cm,inner sep=0,font=\\sffamily\\fontsize{10}{12}\\selectfont]\n";
    layout.draw(pen);
    out << "\\end{tikzpicture}\n";
    out.flags(before);
}

}  // namespace tabia
