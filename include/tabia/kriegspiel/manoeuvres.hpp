// Close play round a pen. Ferguson gives it by diagrams: the triangulation for the opposition, the push
// along the edge, and the mates in the corner. Here it is found by search, in a window round the bishops,
// for the quickest sure way to a mate or to a pen of lower potential. Far from the edges all windows are
// alike, and so are those along an edge, so each manoeuvre is worked out once.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <tabia/core/random.hpp>
#include <tabia/kriegspiel/pen.hpp>
#include <tabia/kriegspiel/squares.hpp>
#include <unordered_map>

namespace tabia::detail::krieg {

class Window {
    using Set = Bits<4>;

public:
    /// How far the window reaches from the apex: up, down, left and right.
    using Margins = std::array<int, 4>;
    static constexpr Margins widest{3, 8, 7, 8};
    static constexpr int most_believed = 8;

    explicit Window(const Margins& margins)
        : squares_(Scene{.rows = margins[0] + margins[1] + 1,
                         .columns = margins[2] + margins[3] + 1,
                         .men = 3,
                         .letters = {'K', 'B', 'B'}}),
          margins_(margins),
          pen_{{margins[0], margins[2]}},
          deepest_(margins[1] <= 4 ? 12 : 7) {
        const Scene& scene = squares_.scene();
        for (unsigned square = 0; square < squares_.size(); ++square) {
            const Point at = squares_.point(square);
            // Where the board goes on, the window's rim would be a false wall.
            const bool on_rim = (at.row == scene.rows - 1 && margins[1] == widest[1]) ||
                                (at.column == 0 && margins[2] == widest[2]) ||
                                (at.column == scene.columns - 1 && margins[3] == widest[3]);
            if (!on_rim && at.row > pen_.apex.row && Pen{pen_.apex - Point{2, 0}}.contains(at)) range_.insert(square);
            Set& inside = pens_.emplace_back();
            for (unsigned other = 0; other < squares_.size(); ++other)
                if (Pen{at}.contains(squares_.point(other))) inside.insert(other);
        }
    }

    /// `origin` is the window's top left square on the board.
    std::optional<Try> first_try(const Scene& scene, const Points& belief, Point origin) {
        State state{};
        for (std::size_t man = 0; man < 3; ++man) {
            if (!squares_.scene().has(scene.squares[man] - origin)) return std::nullopt;
            state.white[man] = squares_.square(scene.squares[man] - origin);
        }
        for (const Point black : belief) {
            if (!squares_.scene().has(black - origin)) return std::nullopt;
            state.belief.insert(squares_.square(black - origin));
        }
        for (int moves = 1; moves <= deepest_; ++moves)
            if (succeeds(state, moves)) {
                const Known& known = known_.at(sorted(state));
                const auto man = std::ranges::find(state.white, known.from) - state.white.begin();
                return Try{static_cast<std::size_t>(man), squares_.point(known.to) + origin};
            }
        return std::nullopt;
    }

    /// Whether a manoeuvre may end here.
    static bool is_progress(const Scene& scene, const Pen& old) {
        const auto pen = Pen::of(scene);
        return pen && pen->potential() < old.potential() && pen->is_kept_by(scene);
    }

private:
    static constexpr int longest_slide = 3;

    struct State {
        Placement white;
        Set belief;

        friend bool operator==(const State&, const State&) = default;
    };
    struct Hash {
        std::size_t operator()(const State& state) const {
            std::uint64_t hash = state.white[0] << 16 | state.white[1] << 8 | state.white[2];
            for (const std::uint64_t word : state.belief.words) hash = scrambled(hash) ^ word;
            return scrambled(hash);
        }
    };
    struct Known {
        int too_few = 0;
        int enough = 1000;
        Square from = 0;
        Square to = 0;
    };

    static State sorted(State state) {
        if (state.white[1] > state.white[2]) std::swap(state.white[1], state.white[2]);
        return state;
    }

    bool is_goal(const State& state) const {
        const auto [left, right] = std::minmax(state.white[1], state.white[2]);
        if (right != left + 1 || !(state.belief - pens_[left]).empty()) return false;
        // The white king's shadow may fall beyond the window, so it is judged on a wider board.
        Scene wider = squares_.scene_with(state.white);
        const auto beyond = [&](std::size_t side) { return margins_[side] == widest[side] ? 2 : 0; };
        const Point shift{0, beyond(2)};
        wider.rows += beyond(1);
        wider.columns += beyond(2) + beyond(3);
        for (Point& square : wider.squares) square = square + shift;
        return is_progress(wider, {pen_.apex + shift});
    }

    bool succeeds(const State& state, int moves) {
        if (moves == 0 || !(state.belief - range_).empty() || state.belief.size() > most_believed) return false;
        Known& known = known_[sorted(state)];
        if (moves <= known.too_few || moves >= known.enough) return moves >= known.enough;
        bool found = false;
        squares_.for_each_try(state.white, [&](std::size_t man, Square to) {
            if (found || !is_worth_trying(state, man, to) || !succeeds_by(state, man, to, moves)) return;
            found = true;
            if (moves < known.enough) known = {known.too_few, moves, state.white[man], to};
        });
        if (!found) known.too_few = moves;
        return found;
    }

    bool is_worth_trying(const State& state, std::size_t man, Square to) const {
        return distance(squares_.point(to), pen_.apex) <= (man == 0 ? 7 : longest_slide) &&
               (man > 0 || !(state.belief - squares_.near(to)).empty());
    }

    bool succeeds_by(const State& state, std::size_t man, Square to, int moves) {
        State next = state;
        next.white[man] = to;
        squares_.look(next.white, view_);
        if (!(state.belief & view_.stalemates).empty()) return false;
        const std::array<Set, 2> replies{squares_.neighbours(state.belief & view_.groups[0]) & view_.exits,
                                         squares_.neighbours(state.belief & view_.groups[1]) & view_.exits};
        if (!((replies[0] | replies[1]) - (view_.safe & range_)).empty()) return false;
        for (const Set& belief : replies) {
            next.belief = belief;
            if (!belief.empty() && !is_goal(next) && !succeeds(next, moves - 1)) return false;
        }
        const Set refusing = man == 0 ? state.belief & squares_.near(to) : Set{};
        return refusing.empty() || succeeds({state.white, refusing}, moves);
    }

    Squares<4> squares_;
    Margins margins_;
    Pen pen_;
    int deepest_;
    Set range_;              // Where the black king may be let go.
    std::vector<Set> pens_;  // By apex.
    Squares<4>::View view_;
    std::unordered_map<State, Known, Hash> known_;
};

class Manoeuvres {
public:
    /// The first try of a sure way from `pen` to a better one or to a mate, if the search finds one.
    std::optional<Try> first_try(const Scene& scene, const Points& belief, const Pen& pen) {
        Window::Margins margins{pen.apex.row, scene.rows - 1 - pen.apex.row, pen.apex.column,
                                scene.columns - 1 - pen.apex.column};
        for (std::size_t side = 0; side < 4; ++side) margins[side] = std::min(margins[side], Window::widest[side]);
        if (std::ssize(belief) > Window::most_believed || distance(belief[0], pen.apex) > Window::widest[1])
            return std::nullopt;
        return windows_.try_emplace(margins, margins)
            .first->second.first_try(scene, belief, pen.apex - Point{margins[0], margins[2]});
    }

private:
    std::map<Window::Margins, Window> windows_;
};

}  // namespace tabia::detail::krieg
