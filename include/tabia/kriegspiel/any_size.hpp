// Ferguson's method for two bishops on a board of any size, and on the quadrant. It mates with
// probability one, though in no bounded number of moves.
//
// 1. March along the edge until the belief fits in a pen that two moves of the bishops can build. On the
//    quadrant the king is known to be near the corner, and the bishops go round him at once.
// 2. Walk the white king at random until he meets the black one.
// 3. Make a line of progress: slide the bishops if the black king is far from a wall, and otherwise
//    play the close manoeuvres, which also push him along the edge and mate him.
#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <tabia/kriegspiel/games.hpp>
#include <tabia/kriegspiel/manoeuvres.hpp>

namespace tabia {

namespace detail::krieg {

using Plan = std::deque<Try>;

/// The two moves of the bishops, or fewer, that build the best pen round the belief, if any betters `old`.
class PenBuilder {
public:
    PenBuilder(const Scene& scene, const Points& belief, std::optional<Pen> old)
        : scene_(scene), belief_(belief), old_(old) {
        // Only the squares that are nearest to each wall need be tested.
        extremes_ = {std::ranges::min(belief, {}, [](Point at) { return at.row + at.column; }),
                     std::ranges::min(belief, {}, [](Point at) { return at.row - at.column; })};
    }

    std::optional<std::pair<Pen, Plan>> best() {
        consider(scene_, {});
        for (std::size_t first = 1; first < 3; ++first)
            for (const Point step : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}})
                for (Try move{first, scene_.squares[first] + step}; scene_.allows(move) && is_near(move.to);
                     move.to = move.to + step) {
                    const Scene next = scene_.after(move);
                    consider(next, {move});
                    for (std::size_t second = 1; second < 3; ++second)
                        for (const int side : {-1, 1})
                            if (const Try then{second, next.squares[3 - second] + Point{0, side}}; next.allows(then))
                                consider(next.after(then), {move, then});
                }
        for (const auto& [merit, candidate] : candidates_)
            if (is_sure(candidate.first, candidate.second)) return candidate;
        return std::nullopt;
    }

private:
    /// A better pen is never much higher than the old one, which bounds the slides on the quadrant.
    bool is_near(Point square) const { return !old_ || square.row >= old_->apex.row - 2; }

    void consider(const Scene& end, std::initializer_list<Try> plan) {
        const auto pen = Pen::of(end);
        if (pen && pen->contains(extremes_) && (old_ ? Window::is_progress(end, *old_) : pen->is_kept_by(end)))
            candidates_.emplace(std::pair(pen->potential(), plan.size()), std::pair(*pen, Plan(plan)));
    }

    bool is_sure(const Pen& pen, const Plan& plan) const {
        Scene scene = scene_;
        std::optional<Points> belief = belief_;
        for (const Try& move : plan) {
            scene = scene.after(move);
            belief = belief_after(scene, *belief);
            if (!belief) return false;
        }
        return pen.contains(*belief);
    }

    const Scene& scene_;
    const Points& belief_;
    std::optional<Pen> old_;
    Points extremes_;
    std::multimap<std::pair<int, std::size_t>, std::pair<Pen, Plan>> candidates_;  // The best first.
};

/// The white king's random walk. He heads for one square after another, drawn from round the belief,
/// by a way that keeps the walls: so he enters the pen at the edge of the board.
class Walk {
public:
    explicit Walk(std::uint64_t seed) : random_(seed) {}

    void forget() { route_.clear(); }

    Try next(const Scene& scene, const Points& belief, const Pen& pen) {
        constexpr int patience = 1000;
        for (int attempt = 0; attempt < patience; ++attempt) {
            if (route_.empty()) plan_route(scene, belief, pen);
            if (route_.empty()) continue;
            const Try move{0, route_.back()};
            route_.pop_back();
            if (scene.allows(move) && is_safe(scene.after(move), belief, pen)) return move;
            forget();
        }
        fail<Error>("Ferguson's method has no safe move for the king on ", square_name(scene, scene.squares[0]));
    }

private:
    /// A try that is sure to be refused is no move at all.
    static bool is_safe(const Scene& next, const Points& belief, const Pen& pen) {
        if (!pen.is_kept_by(next)) return false;
        Points near;
        std::ranges::copy_if(belief, std::back_inserter(near),
                             [&](Point black) { return distance(black, next.squares[0]) <= 3; });
        const auto later = belief_after(next, near);
        return later && (!later->empty() || near.size() < belief.size());
    }

    void plan_route(const Scene& scene, const Points& belief, const Pen& pen) {
        const Point king = scene.squares[0];
        if (random_.below(4) == 0) return route_.push_back(king + king_steps[random_.below(king_steps.size())]);
        const Point goal = belief[random_.below(belief.size())] + Point{random_.below(5) - 2, random_.below(5) - 2};
        const int depth = scene.rows - pen.apex.row;
        const Point least{std::max(0, std::min(king.row, pen.apex.row) - 2),
                          std::max(0, std::min(king.column, pen.apex.column - depth) - 2)};
        const int rows = scene.rows - least.row;
        const int columns = std::min(scene.columns, std::max(king.column, pen.apex.column + depth) + 3) - least.column;
        std::vector<std::optional<Point>> came_from(static_cast<std::size_t>(rows) * columns);
        const auto entry = [&](Point square) -> auto& {
            return came_from[static_cast<std::size_t>(square.row - least.row) * columns + square.column - least.column];
        };
        entry(king) = king;
        auto steps = king_steps;
        random_.shuffle(steps);
        for (std::deque<Point> open{king}; !open.empty(); open.pop_front()) {
            if (open.front() == goal) {
                for (Point at = goal; at != king; at = *entry(at)) route_.push_back(at);
                return;
            }
            for (const Point step : steps) {
                const Point to = open.front() + step;
                if (!Scene{rows, columns}.has(to - least) || entry(to) || scene.holds(to) ||
                    !pen.is_kept_by(scene.after({0, to})))
                    continue;
                entry(to) = open.front();
                open.push_back(to);
            }
        }
    }

    Random random_;
    Points route_;  // The next step is the last.
};

class AnySizeMethod {
public:
    explicit AnySizeMethod(std::uint64_t seed) : walk_(seed) {}

    PieceMove operator()(const Kriegspiel& position) {
        const Scene& actual = scene_of(position);
        if (!started_) start(position);
        if (!pen_ && !confine(position)) return move_of(actual, march(actual, believed_in(position)));
        const Scene scene = turning_.turned(actual);
        const Try move = close_in(scene, turning_.turned(believed_in(position), scene));
        return move_of(actual, {move.man, turning_.turned_back(move.to, scene)});
    }

private:
    void start(const Kriegspiel& position) {
        const Scene& scene = scene_of(position);
        const int bottom = scene.rows - 1;
        const std::size_t lower = scene.squares[1].row == bottom ? 1 : 2;
        if (std::min(scene.rows, scene.columns) < 8)
            fail("Ferguson's method needs a board of at least 8x8, not ", position.shape());
        if (scene.letters != std::array{'K', 'B', 'B'} || scene.squares[0] != Point{bottom, 2} ||
            scene.squares[lower] != Point{bottom, 1} || scene.squares[3 - lower] != Point{bottom - 1, 1})
            fail("Ferguson's method starts from Kc1, Bb1 and Bb2");
        started_ = true;
        int furthest = 0;
        for (const Point black : believed_in(position))
            furthest = std::max(furthest, bottom - black.row + black.column);
        // In four moves the black king gains at most eight diagonals.
        const int out = furthest / 2 + 6;
        if (2 * out + 1 > bottom || out + 1 >= scene.columns) return;
        pen_ = Pen{{bottom - 2 * out - 1, 0}};
        plan_ = {{lower, {bottom - out, out + 1}},
                 {3 - lower, {bottom - out - 1, out + 1}},
                 {lower, pen_->apex},
                 {3 - lower, pen_->apex + Point{0, 1}}};
    }

    bool confine(const Kriegspiel& position) {
        for (const Turning turning :
             {Turning{false, false}, Turning{true, false}, Turning{true, true}, Turning{false, true}}) {
            const Scene scene = turning.turned(scene_of(position));
            const Points belief = turning.turned(believed_in(position), scene);
            if (auto built = PenBuilder(scene, belief, std::nullopt).best()) {
                turning_ = turning;
                std::tie(pen_, plan_) = *std::move(built);
                return true;
            }
        }
        return false;
    }

    /// Bc2, Kd1, Bc1, Bd2, and so on. In the far corner the king steps up, since Ky1 may stalemate.
    static Try march(const Scene& scene, const Points& belief) {
        const Point king = scene.squares[0];
        const std::size_t left = std::pair(scene.squares[1].column, -scene.squares[1].row) <
                                         std::pair(scene.squares[2].column, -scene.squares[2].row)
                                     ? 1
                                     : 2;
        const Point bishop = scene.squares[left];
        const Try move = bishop.row == king.row ? Try{left, bishop + Point{-1, 1}}
                         : king.column > bishop.column + 1
                             ? Try{left, bishop + Point{1, 1}}
                             : Try{0, king + Point{king.column + 3 == scene.columns ? -1 : 0, 1}};
        if (!scene.allows(move) || !belief_after(scene.after(move), belief))
            fail<Error>("Ferguson's march has no safe move with the king on ", square_name(scene, king));
        return move;
    }

    Try close_in(const Scene& scene, const Points& belief) {
        if (plan_.empty()) {
            if (Window::is_progress(scene, *pen_) && Pen::of(scene)->contains(belief)) {
                pen_ = Pen::of(scene);
                is_manoeuvring_ = false;
            }
            if (auto built = is_manoeuvring_ ? std::nullopt : PenBuilder(scene, belief, pen_).best())
                std::tie(pen_, plan_) = *std::move(built);
        }
        if (!plan_.empty()) {
            const Try move = plan_.front();
            plan_.pop_front();
            walk_.forget();
            return move;
        }
        const auto close = manoeuvres_.first_try(scene, belief, *pen_);
        is_manoeuvring_ = close.has_value();
        if (close) walk_.forget();
        return close ? *close : walk_.next(scene, belief, *pen_);
    }

    bool started_ = false;
    bool is_manoeuvring_ = false;
    Turning turning_;
    std::optional<Pen> pen_;
    Plan plan_;
    Walk walk_;
    Manoeuvres manoeuvres_;
};

}  // namespace detail::krieg

TABIA_ENTRY WhitePolicy ferguson_method(std::uint64_t seed) { return detail::krieg::AnySizeMethod(seed); }

}  // namespace tabia
