// Where a piece of Quantum Chess can go on the empty board, and over which squares.
//
// A move needs a free path: x and then y, or y and then x. So it comes with two sets of squares, the corner
// among them, and is legal when either set is empty.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <tabia/board/board.hpp>
#include <tabia/core/count.hpp>
#include <tabia/quantum/variant.hpp>
#include <vector>

namespace tabia::detail::engel {

/// Along which axes x may lie, as a bit for each.
enum Bearing : unsigned { up_and_down = 1, sideways = 2, either_way = 3 };

struct Route {
    Uint128 target;
    std::array<Uint128, 2> paths;
    std::uint8_t to;
};

class RouteMaker {
public:
    RouteMaker(const Shape& shape, const quantum::PieceKind& kind) : shape_(shape), leaps_(kind.leaps) {
        const int longest = std::max(shape[0], shape[1]) - 1;
        solutions_ = kind.equation.solutions(longest, longest);
        if (!kind.to_border) return;
        border_x_ = 1;
        for (const Step& solution : solutions_) border_x_ += solution[0] == border_x_ ? 1 : 0;
    }

    /// In order of their targets.
    std::vector<Route> from(const Cell& start, unsigned bearing) const {
        std::map<Cell, Route> routes;
        for (const int x_axis : {0, 1}) {
            if ((bearing >> x_axis & 1) == 0) continue;
            const int y_axis = 1 - x_axis;
            const auto add = [&](int x, int y) {
                Cell end = start;
                end[x_axis] += x;
                end[y_axis] += y;
                if (contains(shape_, end)) routes.emplace(end, route(start, end));
            };
            for (const int sense : {-1, 1}) {
                for (const Step& solution : solutions_) {
                    add(sense * solution[0], solution[1]);
                    add(sense * solution[0], -solution[1]);
                }
                for (const int border : {0, shape_[y_axis] - 1})
                    if (border_x_ != 0 && border != start[y_axis]) add(sense * border_x_, border - start[y_axis]);
            }
        }
        std::vector<Route> list;
        for (const auto& [end, found] : routes) list.push_back(found);
        return list;
    }

private:
    Route route(const Cell& start, const Cell& end) const {
        const auto to = static_cast<std::uint8_t>(index_of(shape_, end));
        Route found{Uint128{1} << to, {}, to};
        for (int first_axis = 0; first_axis < 2 && !leaps_; ++first_axis)
            for (Cell at = start; at != end;) {
                if (at != start) found.paths[first_axis] |= Uint128{1} << index_of(shape_, at);
                const int axis = at[first_axis] != end[first_axis] ? first_axis : 1 - first_axis;
                at[axis] += at[axis] < end[axis] ? 1 : -1;
            }
        return found;
    }

    Shape shape_;
    bool leaps_;
    std::vector<Step> solutions_;
    int border_x_ = 0;
};

}  // namespace tabia::detail::engel
