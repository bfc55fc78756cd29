// The rules of Kriegspiel on sets of squares, for boards of up to 256. Squares are numbered in reading order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tabia/core/bits.hpp>
#include <tabia/kriegspiel/referee.hpp>
#include <vector>

namespace tabia::detail::krieg {

using Square = std::uint8_t;
/// The squares of White's men.
using Placement = std::array<Square, 3>;

/// Quiet, and each check or double check that two pieces can give.
inline constexpr std::size_t most_groups = 12;

template <std::size_t Words>
class Squares {
public:
    using Set = Bits<Words>;

    /// The board as one placement leaves it.
    struct View {
        Set safe;        ///< Where the black king can be with White to move.
        Set exits;       ///< Where he can go: those, and the squares of loose pieces.
        Set stalemates;  ///< Where he is stalemated, if he is to move.
        /// Where else he can be with Black to move, split by what the referee says. Quiet comes first.
        std::array<Set, most_groups> groups;
        std::size_t group_count = 1;
    };

    /// The men's squares in `scene` are ignored.
    explicit Squares(const Scene& scene) : scene_(scene), all_(Set::first(size())) {
        for (unsigned square = 0; square < size(); ++square) {
            const Point from = point(square);
            if (from.column > 0) not_first_.insert(square);
            if (from.column + 1 < scene.columns) not_last_.insert(square);
            for (std::size_t man = 0; man < scene.men; ++man) rays_[man].push_back(rays_from(scene.letters[man], from));
        }
        for (unsigned square = 0; square < size(); ++square) {
            near_.push_back(neighbours(Set::of(std::array{square})));
            for (std::size_t man = 0; man < scene.men; ++man) {
                Set& reach = reach_[man].emplace_back();
                for (const auto& ray : rays_[man][square]) reach |= Set::of(ray);
            }
        }
    }

    const Scene& scene() const { return scene_; }
    unsigned size() const { return scene_.rows * scene_.columns; }
    Point point(unsigned square) const {
        return {static_cast<int>(square) / scene_.columns, static_cast<int>(square) % scene_.columns};
    }
    Square square(Point point) const { return static_cast<Square>(point.row * scene_.columns + point.column); }
    const Set& near(unsigned square) const { return near_[square]; }

    Placement placement_of(const Scene& scene) const {
        Placement white{};
        for (std::size_t man = 0; man < scene.men; ++man) white[man] = square(scene.squares[man]);
        return white;
    }
    Scene scene_with(const Placement& white) const {
        Scene scene = scene_;
        for (std::size_t man = 0; man < scene.men; ++man) scene.squares[man] = point(white[man]);
        return scene;
    }
    Set set_of(const Points& points) const {
        Set set;
        for (const Point each : points) set.insert(square(each));
        return set;
    }

    /// The squares a king's move from some member.
    Set neighbours(const Set& set) const {
        const Set beside = up(set & not_last_, 1) | down(set & not_first_, 1);
        const Set rows = beside | set;
        return (beside | up(rows, scene_.columns) | down(rows, scene_.columns)) & all_;
    }

    /// Calls `visit(man, square)` for each move that White's own men allow.
    template <class Visit>
    void for_each_try(const Placement& white, Visit visit) const {
        const Set occupied = occupied_by(white);
        for (std::size_t man = 0; man < scene_.men; ++man)
            (attacked_by(man, white, occupied) - occupied).for_each([&](unsigned to) {
                visit(man, static_cast<Square>(to));
            });
    }

    void look(const Placement& white, View& view) const {
        const Set occupied = occupied_by(white);
        std::array<Set, 3> attacked{near_[white[0]]};
        for (std::size_t man = 1; man < scene_.men; ++man) attacked[man] = attacked_by(man, white, occupied);
        const Set checks = (attacked[1] | attacked[2]) - attacked[0] - occupied;
        view.exits = all_ - attacked[0] - attacked[1] - attacked[2];
        view.exits.erase(white[0]);
        view.safe = view.exits - occupied;
        view.stalemates = view.safe - neighbours(view.exits);
        view.groups[0] = view.safe - view.stalemates;
        view.groups[1] = checks;
        view.group_count = 2;
        if (scene_.rule == Announce::direction) split_checks(white, attacked, checks, view);
    }

private:
    static Set up(const Set& set, int by) {
        Set result;
#pragma GCC unroll 4
        for (std::size_t word = 0; word < Words; ++word)
            result.words[word] = set.words[word] << by | (word > 0 ? set.words[word - 1] >> (64 - by) : 0);
        return result;
    }
    static Set down(const Set& set, int by) {
        Set result;
#pragma GCC unroll 4
        for (std::size_t word = 0; word < Words; ++word)
            result.words[word] = set.words[word] >> by | (word + 1 < Words ? set.words[word + 1] << (64 - by) : 0);
        return result;
    }

    std::vector<std::vector<Square>> rays_from(char letter, Point from) const {
        std::vector<std::vector<Square>> rays;
        for (int row = -2; row <= 2; ++row)
            for (int column = -2; column <= 2; ++column) {
                const int norm = row * row + column * column;
                const bool is_step =
                    letter == 'N' ? norm == 5 : (norm == 1 && letter != 'B') || (norm == 2 && letter != 'R');
                if (!is_step) continue;
                auto& ray = rays.emplace_back();
                for (Point to = from + Point{row, column}; scene_.has(to); to = to + Point{row, column}) {
                    ray.push_back(square(to));
                    if (letter == 'K' || letter == 'N') break;
                }
            }
        return rays;
    }

    Set occupied_by(const Placement& white) const {
        Set occupied;
        for (std::size_t man = 0; man < scene_.men; ++man) occupied.insert(white[man]);
        return occupied;
    }

    Set attacked_by(std::size_t man, const Placement& white, const Set& occupied) const {
        const Set& reach = reach_[man][white[man]];
        if (man == 0 || (reach & occupied).empty()) return reach;
        Set attacked;
        for (const auto& ray : rays_[man][white[man]])
            for (const Square to : ray) {
                attacked.insert(to);
                if (occupied.contains(to)) break;
            }
        return attacked;
    }

    void split_checks(const Placement& white, const std::array<Set, 3>& attacked, const Set& checks, View& view) const {
        const Scene scene = scene_with(white);
        std::array<Announcement, most_groups> said{};
        view.group_count = 1;
        checks.for_each([&](unsigned black) {
            Announcement here = Announcement::quiet;
            for (std::size_t man = 1; man < scene.men; ++man)
                if (attacked[man].contains(black)) here = here | scene.direction_of(man, point(black));
            std::size_t group = 1;
            while (group < view.group_count && said[group] != here) ++group;
            if (group == view.group_count) view.groups[view.group_count++] = {};
            said[group] = here;
            view.groups[group].insert(black);
        });
    }

    Scene scene_;
    Set all_;
    Set not_first_;
    Set not_last_;
    std::vector<Set> near_;
    std::array<std::vector<std::vector<std::vector<Square>>>, 3> rays_;  // By man and square.
    std::array<std::vector<Set>, 3> reach_;                              // The same on an empty board.
};

}  // namespace tabia::detail::krieg
