// White's placements, numbered up to symmetry. A symmetry moves the sets of squares too, a byte at a time.
#pragma once

#include <algorithm>
#include <memory_resource>
#include <optional>
#include <tabia/board/motion.hpp>
#include <tabia/core/budget.hpp>
#include <tabia/kriegspiel/squares.hpp>
#include <vector>

namespace tabia::detail::krieg {

/// Bishops of one colour never mate. The squares beside the checked king on his rank and file are of
/// the other colour, and the white king cannot guard one of each.
inline bool has_like_bishops(const Scene& scene) {
    const Point gap = scene.squares[1] - scene.squares[2];
    return scene.letters[1] == 'B' && scene.letters[2] == 'B' && (gap.row + gap.column) % 2 == 0;
}

template <std::size_t Words>
class Placements {
public:
    using Set = Bits<Words>;

    /// A placement is the image of the stored one of this number.
    struct Image {
        std::uint32_t number;
        std::uint32_t symmetry;  ///< It takes the placement to the stored one.
    };

    /// It leaves out placements whose two pieces are further apart than `widest`.
    Placements(const Squares<Words>& squares, int widest, Budget& budget)
        : men_(squares.scene().men),
          size_(squares.size()),
          are_twins_(squares.scene().letters[1] == squares.scene().letters[2]),
          stored_(&budget),
          codes_(&budget) {
        find_symmetries(squares);
        const std::size_t last_squares = men_ == 3 ? size_ : 1;
        codes_.assign(size_ * size_ * last_squares, absent);
        for (std::size_t index = 0; index < codes_.size(); ++index) {
            if (index % 4096 == 0) budget.check();
            const Placement white{static_cast<Square>(index / last_squares / size_),
                                  static_cast<Square>(index / last_squares % size_),
                                  static_cast<Square>(index % last_squares)};
            if (codes_[index] != absent || white[0] == white[1]) continue;
            if (men_ == 3) {
                const Scene scene = squares.scene_with(white);
                if (white[2] == white[0] || white[2] == white[1] || has_like_bishops(scene) ||
                    distance(scene.squares[1], scene.squares[2]) > widest)
                    continue;
            }
            store(white);
        }
    }

    std::size_t size() const { return stored_.size(); }
    const Placement& operator[](std::size_t number) const { return stored_[number]; }

    std::optional<Image> find(const Placement& white) const {
        const std::uint32_t code = codes_[index_of(white)];
        return code == absent ? std::nullopt : std::optional(Image{code / 8, code % 8});
    }

    Set to_stored(const Set& set, std::uint32_t symmetry) const {
        if (symmetry == 0) return set;
        Set image;
        const Set* table = &bytes_[symmetry * 8 * Words * 256];
        for (const std::uint64_t word : set.words)
#pragma GCC unroll 8
            for (unsigned shift = 0; shift < 64; shift += 8, table += 256) image |= table[word >> shift & 255];
        return image;
    }
    Set from_stored(const Set& set, std::uint32_t symmetry) const { return to_stored(set, inverse_[symmetry]); }

private:
    static constexpr std::uint32_t absent = ~std::uint32_t{0};

    std::size_t index_of(const Placement& white) const {
        const std::size_t two = white[0] * size_ + white[1];
        return men_ == 3 ? two * size_ + white[2] : two;
    }

    void find_symmetries(const Squares<Words>& squares) {
        for (const Motion& motion : all_motions({squares.scene().rows, squares.scene().columns})) {
            std::vector<Square>& image = images_.emplace_back();
            for (unsigned square = 0; square < size_; ++square) {
                const Cell moved = motion(cell_of(squares.point(square)));
                image.push_back(squares.square(point_of(moved)));
            }
            for (unsigned entry = 0; entry < 8 * Words * 256; ++entry) {
                Set& set = bytes_.emplace_back();
                for (unsigned bit = 0, first = entry / 256 * 8; bit < 8 && first + bit < size_; ++bit)
                    if ((entry >> bit & 1) != 0) set.insert(image[first + bit]);
            }
        }
        for (const auto& image : images_) {
            std::vector<Square> inverse(size_);
            for (unsigned square = 0; square < size_; ++square) inverse[image[square]] = static_cast<Square>(square);
            inverse_.push_back(static_cast<std::uint32_t>(std::ranges::find(images_, inverse) - images_.begin()));
        }
    }

    void store(const Placement& white) {
        for (std::size_t symmetry = images_.size(); symmetry-- > 0;) {  // The identity last, so that it prevails.
            const std::vector<Square>& image = images_[symmetry];
            const auto code = static_cast<std::uint32_t>(8 * stored_.size() + inverse_[symmetry]);
            codes_[index_of({image[white[0]], image[white[1]], image[white[2]]})] = code;
            if (are_twins_) codes_[index_of({image[white[0]], image[white[2]], image[white[1]]})] = code;
        }
        stored_.push_back(white);
    }

    std::size_t men_;
    std::size_t size_;
    bool are_twins_;
    std::vector<std::vector<Square>> images_;
    std::vector<std::uint32_t> inverse_;
    std::vector<Set> bytes_;  // By symmetry, byte of the set, and its value.
    std::pmr::vector<Placement> stored_;
    std::pmr::vector<std::uint32_t> codes_;
};

}  // namespace tabia::detail::krieg
