// White's strategy, as a graph of tries, and its verifier. The verifier follows the true king through
// every start and every reply. It knows nothing of beliefs, nor of the solver.
#pragma once

#include <algorithm>
#include <map>
#include <memory_resource>
#include <tabia/core/budget.hpp>
#include <tabia/core/result.hpp>
#include <tabia/kriegspiel/position.hpp>
#include <tuple>
#include <vector>

namespace tabia {

struct KriegspielStrategy {
    struct Node {
        PieceMove move{};
        /// The node for each answer but mate.
        std::map<Announcement, std::size_t> next{};
    };

    std::vector<Node> nodes{};  ///< The first is the start.
    /// The worst case that its maker found: White's legal moves, the mate included.
    int moves = 0;
};

/// A try, the referee's answer, and where the black king was at the time.
struct KriegspielTurn {
    PieceMove move{};
    Announcement said = Announcement::quiet;
    Cell black{};
};

/// It is false if some defence stalemates, takes a piece, or goes on for ever.
struct KriegspielVerdict : Verdict {
    int moves = 0;  ///< The worst case of a sound strategy.
    /// The losing game; for a sound strategy, the longest.
    std::vector<KriegspielTurn> line{};
};

namespace detail::krieg {

class Replay {
public:
    Replay(const KriegspielStrategy& strategy, Budget& budget) : strategy_(strategy), known_(&budget), pulse_(budget) {}

    KriegspielVerdict run(const Kriegspiel& position) {
        if (strategy_.nodes.empty()) return {{"the strategy has no nodes"}};
        const Known* longest = nullptr;
        for (const Point black : believed_in(position)) {
            const Known* const start = explore(scene_of(position), black);
            if (!verdict_) return verdict_;
            if (longest == nullptr || start->moves > longest->moves) longest = start;
        }
        verdict_.moves = longest->moves;
        for (; longest != nullptr; longest = longest->longest) verdict_.line.push_back(turn_of(*longest));
        return verdict_;
    }

private:
    struct Known {
        std::size_t node = 0;
        Point black{};
        Announcement said = Announcement::quiet;
        int moves = 0;  // 0 while it is on the path.
        const Known* longest = nullptr;
    };
    struct Frame {
        Known* known;
        std::size_t next_node;
        Scene next;
        Points replies;
    };

    KriegspielTurn turn_of(const Known& known) const {
        return {strategy_.nodes[known.node].move, known.said, cell_of(known.black)};
    }

    /// Depth first, on a stack of its own, since a user's strategy may be very deep.
    const Known* explore(const Scene& scene, Point black) {
        const Known* done = enter(0, scene, black);
        while (verdict_ && !path_.empty()) {
            Frame& frame = path_.back();
            Known& known = *frame.known;
            if (done != nullptr && (known.longest == nullptr || done->moves > known.longest->moves))
                known.longest = done;
            if (frame.replies.empty()) {
                known.moves =
                    (known.said == Announcement::no ? 0 : 1) + (known.longest == nullptr ? 0 : known.longest->moves);
                done = &known;
                path_.pop_back();
            } else {
                const Point reply = frame.replies.back();
                frame.replies.pop_back();
                done = enter(frame.next_node, frame.next, reply);
            }
        }
        for (const Frame& frame : path_) verdict_.line.push_back(turn_of(*frame.known));
        return done;
    }

    /// The state if it is finished; otherwise null, with a new frame on the path or a fault.
    const Known* enter(std::size_t node, const Scene scene, Point black) {
        pulse_();
        const auto refute = [&](const auto&... fault) {
            verdict_.fault =
                text("at node ", node, ", with the black king on ", square_name(scene, black), ", ", fault...);
            return nullptr;
        };
        const auto [entry, is_new] = known_.try_emplace({node, black, scene.squares}, Known{node, black});
        Known& known = entry->second;
        if (!is_new) return known.moves > 0 ? &known : refute("the play repeats, and can go on for ever");
        const auto& [move, next] = strategy_.nodes[node];
        const auto made = try_of(scene, move);
        if (!made) return refute(move_name(shape_of(scene), move), " is no move of White's");
        Frame& frame = path_.emplace_back(Frame{&known, 0, scene.after(*made), {}});
        known.said = frame.next.judge(black, frame.replies);
        if (known.said == Announcement::mate) return nullptr;
        if (known.said == Announcement::stalemate) return refute(move_name(shape_of(scene), move), " stalemates");
        if (std::ranges::any_of(frame.replies, [&](Point reply) { return frame.next.holds(reply); }))
            return refute(move_name(shape_of(scene), move), " loses a piece");
        const auto found = next.find(known.said);
        if (found == next.end() || found->second >= strategy_.nodes.size())
            return refute("no node follows the answer '", name(known.said), "'");
        frame.next_node = found->second;
        if (known.said == Announcement::no) {
            frame.next = scene;
            frame.replies = {black};
        }
        return nullptr;
    }

    const KriegspielStrategy& strategy_;
    std::pmr::map<std::tuple<std::size_t, Point, std::array<Point, 3>>, Known> known_;
    std::vector<Frame> path_;
    KriegspielVerdict verdict_;
    Pulse pulse_;
};

}  // namespace detail::krieg

/// Plays the strategy against every square of the belief and every defence. It ignores `strategy.moves`.
inline Result<KriegspielVerdict> verify(const Kriegspiel& position, const KriegspielStrategy& strategy,
                                        const Control& control = {}) {
    detail::Budget budget(control);
    return detail::guarded("replay", [&] {
        return Result<KriegspielVerdict>::solved(detail::krieg::Replay(strategy, budget).run(position), "replay");
    });
}

}  // namespace tabia
