// A tour: the cells in the order of their visits. It is kept as its first cell and one byte a move,
// so that a tour of a hundred million cells takes a hundred megabytes.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <tabia/board/names.hpp>
#include <utility>
#include <vector>

namespace tabia {
namespace detail {

/// A walk over the numbers of the cells. Each code names a stride, or is `rare`: then the stride is the
/// next of `rare_strides`.
struct CodedWalk {
    static constexpr std::uint8_t rare = 255;

    std::int64_t first = 0;
    std::vector<std::int64_t> strides{};
    std::vector<std::uint8_t> codes{};
    std::vector<std::int64_t> rare_strides{};

    void append(std::int64_t stride) {
        const auto code = std::ranges::find(strides, stride) - strides.begin();
        if (code == std::ssize(strides)) (code == rare ? rare_strides : strides).push_back(stride);
        codes.push_back(static_cast<std::uint8_t>(code));
    }
};

}  // namespace detail

/// A forward range of cells. A closed tour does not repeat its start.
class Tour {
public:
    class Iterator {
    public:
        using value_type = Cell;
        using difference_type = std::ptrdiff_t;
        using iterator_concept = std::forward_iterator_tag;

        Iterator() = default;
        Cell operator*() const { return detail::cell_at(tour_->shape_, static_cast<std::uint64_t>(place_)); }
        Iterator& operator++() {
            const detail::CodedWalk& walk = tour_->walk_;
            if (moves_++ == walk.codes.size()) return *this;
            const std::uint8_t code = walk.codes[moves_ - 1];
            place_ += code == detail::CodedWalk::rare ? walk.rare_strides[rare_moves_++] : walk.strides[code];
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const { return moves_ == other.moves_; }

    private:
        friend Tour;
        Iterator(const Tour& tour, std::size_t moves) : tour_(&tour), place_(tour.walk_.first), moves_(moves) {}

        const Tour* tour_ = nullptr;
        std::int64_t place_ = 0;
        std::size_t moves_ = 0;
        std::size_t rare_moves_ = 0;
    };

    /// The cells must lie in the box. Whether they make a tour is for `verify` to say.
    Tour(const Shape& shape, const Cells& cells) : shape_(shape) {
        if (cells.empty()) detail::fail("a tour has at least one cell");
        std::int64_t last = 0;
        for (const Cell& cell : cells) {
            if (!detail::contains(shape, cell)) detail::require_inside(shape, cell, detail::text(cell));
            const auto place = static_cast<std::int64_t>(detail::index_of(shape, cell));
            if (&cell == cells.data())
                walk_.first = place;
            else
                walk_.append(place - last);
            last = place;
        }
    }
    Tour(const Shape& shape, detail::CodedWalk walk) : shape_(shape), walk_(std::move(walk)) {}

    const Shape& shape() const { return shape_; }
    std::size_t size() const { return walk_.codes.size() + 1; }
    Iterator begin() const { return {*this, 0}; }
    Iterator end() const { return {*this, size()}; }

    friend std::strong_ordering operator<=>(const Tour& left, const Tour& right) {
        auto [mine, theirs] = std::ranges::mismatch(left, right);
        return mine == left.end() || theirs == right.end() ? left.size() <=> right.size() : *mine <=> *theirs;
    }
    friend bool operator==(const Tour& left, const Tour& right) { return std::ranges::equal(left, right); }

private:
    Shape shape_;
    detail::CodedWalk walk_;
};

inline Cells cells_of(const Tour& tour) {
    Cells cells;
    cells.reserve(tour.size());
    for (const Cell& cell : tour) cells.push_back(cell);
    return cells;
}

}  // namespace tabia
