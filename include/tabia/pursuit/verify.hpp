// Playing a policy against every reply. The attackers' policy is sound if the positions that it allows
// form an acyclic graph whose sinks are captures; the defender's, if those that it allows, his safe set,
// are closed under the attackers' moves and hold no capture. Nothing here knows of the solver.
#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <tabia/core/result.hpp>
#include <tabia/pursuit/rules.hpp>
#include <unordered_map>
#include <unordered_set>

namespace tabia {

/// What `verify` finds of a policy. It is false if the policy is refuted.
struct PursuitVerdict : Verdict {
    /// For sound attackers: their moves, the capture included, against the best defence.
    int moves = 0;
    /// How many positions the policy had to answer.
    std::size_t positions = 0;
    /// The refuting game; for sound attackers, the longest. The attackers move first.
    PursuitPosition start{};
    std::vector<PieceMove> line{};
};

namespace detail::chase {

/// A position and what the policy remembers there, as one key.
inline Men key_of(const State& state, PolicyMemory memory) {
    Men key = state.men;
    key.push_back(static_cast<char16_t>(state.defender));
    key.push_back(static_cast<char16_t>(memory));
    return key;
}
inline State state_in(const Men& key) { return {key.substr(0, key.size() - 2), key[key.size() - 2]}; }

class AttackReplay {
public:
    AttackReplay(const Field& field, const AttackPolicy& policy, Budget& budget)
        : field_(field), policy_(policy), known_(&budget), pulse_(budget, 256) {}

    PursuitVerdict run(const Men& setup) {
        PursuitVerdict verdict;
        State worst;
        for (Vertex cell = 0; cell < field_.size() && verdict; ++cell) {
            if (holds(setup, cell)) continue;
            const int moves = explore({setup, cell}, verdict);
            if (!verdict || moves > verdict.moves) worst = {setup, cell};
            verdict.moves = verdict ? std::max(verdict.moves, moves) : 0;
        }
        verdict.start = position_of(field_, worst);
        verdict.positions = known_.size();
        if (verdict) verdict.line = longest_line(worst);
        return verdict;
    }

    template <class Visit>
    void for_each_choice(Visit visit) const {
        for (const auto& [key, node] : known_)
            if (node.move.second != state_in(key).defender)
                visit(position_of(field_, state_in(key)), move_of(field_, node.move));
    }

private:
    struct Node {
        VertexMove move{};
        PolicyMemory memory = 0;  // After the move.
        int moves = 0;            // 0 while the node is on the path.
        std::optional<Vertex> longest_reply{};
    };
    struct Frame {
        Node* node;
        State state;  // After the move.
        std::vector<Vertex> replies;
        int longest = 0;
    };

    /// Depth first, on a stack of its own, since a policy may wander for a very long time.
    int explore(const State& start, PursuitVerdict& verdict) {
        int moves = enter(start, 0, verdict);
        while (verdict && !path_.empty()) {
            Frame& frame = path_.back();
            if (moves > 0) {
                if (moves > frame.longest) frame.node->longest_reply = frame.replies.back();
                frame.longest = std::max(frame.longest, moves);
                frame.replies.pop_back();
            }
            if (frame.replies.empty()) {
                moves = frame.node->moves = std::max(frame.longest, 1) + 1;
                path_.pop_back();
            } else {
                moves = enter(after_defence(frame.state, frame.replies.back()), frame.node->memory, verdict);
            }
        }
        for (const Frame& frame : path_) {
            verdict.line.push_back(move_of(field_, frame.node->move));
            verdict.line.push_back(move_of(field_, {frame.state.defender, frame.replies.back()}));
        }
        return moves;
    }

    /// The length from here if it is known; otherwise 0, with a new frame on the path or a fault.
    int enter(const State& state, PolicyMemory memory, PursuitVerdict& verdict) {
        pulse_();
        const auto refute = [&](std::string fault) {
            verdict.fault = std::move(fault);
            return 0;
        };
        const auto legal = attackers_moves(field_, state);
        if (capture_among(legal, state)) return 1;
        const auto [entry, is_new] = known_.try_emplace(key_of(state, memory));
        Node& node = entry->second;
        if (!is_new) return node.moves > 0 ? node.moves : refute("the position repeats, so the defender escapes");
        if (legal.empty()) return refute("the attackers have no move left");
        const auto move = policy_.move(position_of(field_, state), memory);
        if (!move) return refute("the policy gives no move");
        const auto found = std::ranges::find(legal, *move, [&](const auto& each) { return move_of(field_, each); });
        if (found == legal.end()) return refute("the move " + move_name(field_.shape(), *move) + " is illegal");
        node = {.move = *found, .memory = memory};
        const State next = after_attack(state, *found);
        path_.push_back({&node, next, defenders_moves(field_, next)});
        return 0;
    }

    std::vector<PieceMove> longest_line(State state) const {
        std::vector<PieceMove> line;
        for (PolicyMemory memory = 0;;) {
            if (const auto capture = capture_among(attackers_moves(field_, state), state)) {
                line.push_back(move_of(field_, *capture));
                return line;
            }
            const Node& node = known_.at(key_of(state, memory));
            line.push_back(move_of(field_, node.move));
            if (!node.longest_reply) return line;
            line.push_back(move_of(field_, {state.defender, *node.longest_reply}));
            state = after_defence(after_attack(state, node.move), *node.longest_reply);
            memory = node.memory;
        }
    }

    const Field& field_;
    const AttackPolicy& policy_;
    std::pmr::unordered_map<Men, Node> known_;
    std::vector<Frame> path_;
    Pulse pulse_;
};

class DefenceReplay {
public:
    DefenceReplay(const Field& field, const DefencePolicy& policy, Budget& budget)
        : field_(field), policy_(policy), nodes_(&budget), safe_(&budget), answered_(&budget), pulse_(budget, 256) {}

    /// Breadth first, so that a refuting line is short.
    PursuitVerdict run(const Pursuit& game) {
        if (game.setup().empty()) {
            std::vector<int> kinds = game.team();
            std::ranges::sort(kinds);
            place_against_all({}, kinds);
        } else {
            place_against(men_of(field_, game.setup(), game.team()));
        }
        for (std::size_t node = 0; node < nodes_.size() && verdict_; ++node) expand(node);
        verdict_.positions = safe_.size();
        return verdict_;
    }

private:
    /// A position with the attackers to move, and how it first arose. A start is its own parent.
    struct Node {
        const Men* key;
        std::size_t parent;
        VertexMove attack;
    };

    void place_against_all(const Men& men, const std::vector<int>& kinds) {
        if (men.size() == kinds.size()) return place_against(men);
        for (Vertex cell = 0; cell < field_.size() && verdict_; ++cell)
            if (const char16_t next = man(kinds[men.size()], cell);
                (men.empty() || next > men.back()) && !holds(men, cell))
                place_against_all(men + next, kinds);
    }

    void place_against(const Men& men) {
        pulse_();
        const auto cell = policy_.place(position_of(field_, men));
        if (cell && field_.has(*cell) && !holds(men, field_.vertex(*cell)))
            return add({men, field_.vertex(*cell)}, 0, nodes_.size(), {});
        verdict_.fault = "the policy gives no empty cell to start on";
        verdict_.start = position_of(field_, men);
    }

    void add(const State& state, PolicyMemory memory, std::size_t parent, const VertexMove& attack) {
        if (const auto [key, is_new] = safe_.insert(key_of(state, memory)); is_new)
            nodes_.push_back({&*key, parent, attack});
    }

    void expand(std::size_t node) {
        const State state = state_in(*nodes_[node].key);
        const auto attacks = attackers_moves(field_, state);
        if (const auto capture = capture_among(attacks, state))
            return refute(node, *capture, "the defender is captured");
        for (const VertexMove& attack : attacks) {
            pulse_();
            const State next = after_attack(state, attack);
            PolicyMemory memory = nodes_[node].key->back();
            if (!answered_.insert(key_of(next, memory)).second) continue;
            const auto to = policy_.move(position_of(field_, next), memory);
            if (!to) return refute(node, attack, "the policy gives no move");
            if (!field_.has(*to) || std::ranges::count(defenders_moves(field_, next), field_.vertex(*to)) == 0)
                return refute(node, attack, "the move to " + cell_name(field_.shape(), *to) + " is illegal");
            add(after_defence(next, field_.vertex(*to)), memory, node, attack);
        }
    }

    void refute(std::size_t node, const VertexMove& last, std::string fault) {
        verdict_.fault = std::move(fault);
        verdict_.line = {move_of(field_, last)};
        const auto defender_in = [&](std::size_t at) { return state_in(*nodes_[at].key).defender; };
        for (; nodes_[node].parent != node; node = nodes_[node].parent) {
            verdict_.line.push_back(move_of(field_, {defender_in(nodes_[node].parent), defender_in(node)}));
            verdict_.line.push_back(move_of(field_, nodes_[node].attack));
        }
        std::ranges::reverse(verdict_.line);
        verdict_.start = position_of(field_, state_in(*nodes_[node].key));
    }

    const Field& field_;
    const DefencePolicy& policy_;
    std::pmr::deque<Node> nodes_;
    std::pmr::unordered_set<Men> safe_;
    std::pmr::unordered_set<Men> answered_;
    PursuitVerdict verdict_;
    Pulse pulse_;
};

inline Men setup_of(const Pursuit& game, const Cells& cells) {
    const Pursuit placed = game.from(cells);
    require_team(placed);
    Men men = men_of(field_of(game), cells, placed.team());
    if (!game.setup().empty() && men != men_of(field_of(game), game.setup(), game.team()))
        fail("the attackers do not start from the set-up of the game");
    return men;
}

}  // namespace detail::chase

/// Plays the policy against every placement of the defender and every defence.
inline Result<PursuitVerdict> verify(const Pursuit& game, const AttackPolicy& policy, const Control& control = {}) {
    const detail::chase::Men setup = detail::chase::setup_of(game, policy.setup);
    detail::Budget budget(control);
    return detail::guarded("replay", [&] {
        return Result<PursuitVerdict>::solved(detail::chase::AttackReplay(field_of(game), policy, budget).run(setup),
                                              "replay");
    });
}

inline Result<PursuitVerdict> verify(const Pursuit& game, const PursuitStrategy& strategy,
                                     const Control& control = {}) {
    const auto look_up = [&](const PursuitPosition& position, PolicyMemory&) {
        const auto found = strategy.moves.find(position);
        return found == strategy.moves.end() ? std::nullopt : std::optional(found->second);
    };
    return verify(game, AttackPolicy{strategy.setup, look_up}, control);
}

/// Plays the policy against every attack, from the game's set-up or, if it has none, from all.
inline Result<PursuitVerdict> verify(const Pursuit& game, const DefencePolicy& policy, const Control& control = {}) {
    detail::chase::require_team(game);
    detail::Budget budget(control);
    return detail::guarded("replay", [&] {
        return Result<PursuitVerdict>::solved(detail::chase::DefenceReplay(field_of(game), policy, budget).run(game),
                                              "replay");
    });
}

/// Writes out a policy that needs no memory. The result is `none` if the policy does not win.
inline Result<PursuitStrategy> strategy_of(const Pursuit& game, const AttackPolicy& policy,
                                           const Control& control = {}) {
    const detail::chase::Men setup = detail::chase::setup_of(game, policy.setup);
    detail::Budget budget(control);
    return detail::guarded("replay", [&] {
        detail::chase::AttackReplay replay(field_of(game), policy, budget);
        const PursuitVerdict verdict = replay.run(setup);
        if (!verdict) return Result<PursuitStrategy>::none(verdict.fault, "replay");
        budget.require_memory(static_cast<double>(verdict.positions * (setup.size() + 7) * sizeof(Cell)));
        PursuitStrategy strategy{.setup = policy.setup};
        detail::Pulse pulse(budget);
        replay.for_each_choice([&](PursuitPosition position, const PieceMove& move) {
            pulse();
            if (strategy.moves.emplace(std::move(position), move).first->second != move)
                detail::fail<Unsupported>("the policy's moves depend on its memory, which a strategy cannot hold");
        });
        return Result<PursuitStrategy>::solved(std::move(strategy), "replay");
    });
}

}  // namespace tabia
