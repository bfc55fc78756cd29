// Placements with walls that the search adds. With few walls, each way to place them is an ordinary
// placement problem, often one for the row kernel; with many, the sweep places walls and pieces together.
#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <tabia/method/list.hpp>
#include <tabia/placement/wall_sets.hpp>
#include <tabia/placement/wall_sweep.hpp>
#include <tabia/placement/walled_placements.hpp>
#include <tabia/queens/extra.hpp>

namespace tabia::detail {

class WallSolver {
public:
    using Visitor = std::function<void(const WalledPlacement&)>;

    WallSolver(const WallQuestion& question, Budget& budget, std::string& method)
        : question_(&question), pieces_(&question.pieces), budget_(&budget), method_(&method) {
        const SetMethod forced = pieces_->wishes.method;
        if (pieces_->wishes.sat ||
            (forced != SetMethod::automatic && forced != SetMethod::sweep && forced != SetMethod::search))
            fail<Unsupported>("walls are added by the methods 'search' and 'sweep' only");
    }

    /// The most pieces for the question's walls. Each wall gives a family of lines at most one more.
    std::optional<WalledPlacement> most_pieces() {
        const auto walls = question_->walls;
        if (!walls) return with_any_walls(std::nullopt);
        if (!have_room(0, *walls)) return std::nullopt;
        if (const auto n = plain_square_for(*pieces_, queen)) {
            bounds.upper = *n + *walls;
            if (auto placement = constructed(*n + *walls, *walls)) return placement;
        }
        std::string unreported;
        const auto plain =
            PlacementSolver(with_walls_on(*pieces_, {}), *budget_, unreported).optimum(Measure::most).solution;
        const auto roomiest = with_any_walls(std::nullopt);
        if (!roomiest) return std::nullopt;
        const auto cap = static_cast<int>(
            std::min(std::ssize(roomiest->pieces), static_cast<std::ptrdiff_t>(graph().size()) - *walls));
        bounds.upper = std::min<std::int64_t>(bounds.upper.value_or(cap), cap);
        // Symmetry can rule out a size and allow a greater one, so then every size is tried, from the top.
        for (int pieces = cap; pieces >= 0 && !pieces_->symmetries.empty(); --pieces)
            if (auto placement = find(pieces, walls)) return placement;
        for (int pieces = plain ? std::min(cap, static_cast<int>(plain->size()))
                                : static_cast<int>(pieces_->given.size());
             pieces <= bounds.upper && pieces >= 0 && pieces_->symmetries.empty(); ++pieces) {
            auto placement = find(pieces, walls);
            if (!placement) break;
            bounds.lower = pieces;
            bounds.best = std::move(placement);
        }
        return bounds.best;
    }

    std::optional<WalledPlacement> fewest_walls() {
        const int pieces = pieces_->wishes.size.value();
        int walls = 0;
        if (const auto n = plain_square_for(*pieces_, queen)) {
            walls = std::max(0, pieces - *n);
            if (auto placement = constructed(pieces, walls)) return placement;
        }
        bounds.best = with_any_walls(pieces);
        if (!bounds.best) return std::nullopt;
        bounds.upper = std::ssize(bounds.best->walls);
        // The sweep gives the fewest below any cap, so the cap may rise by ever longer strides.
        for (int swept = 0; walls < bounds.upper; ++walls) {
            bounds.lower = walls;
            const bool sweeps = prefers_sweep(walls, 1e3);
            if (sweeps) walls += walls * swept++ / 8;
            if (auto placement = sweeps ? by_sweep(pieces, walls) : find(pieces, walls)) return placement;
        }
        return bounds.best;
    }

    std::optional<WalledPlacement> find(std::optional<int> pieces, std::optional<int> walls) {
        if (!walls) return with_any_walls(pieces);
        if (!have_room(pieces, *walls)) return std::nullopt;
        if (auto placement = pieces ? constructed(*pieces, *walls) : std::nullopt) return placement;
        if (pieces && prefers_sweep(walls, 1e3)) return padded(by_sweep(*pieces, *walls), *walls);
        *method_ = "search";
        const WallSets sets = wall_sets(walls, rules(), group());
        const Job order(0, sets.size(), {});  // Scattered, since the first sets huddle in a corner.
        std::optional<WalledPlacement> found;
        for (std::uint64_t turn = 0; turn < sets.size() && !found; ++turn) {
            budget_->check();
            const auto [vertices, weight] = sets[order.task_at(turn)];
            if (weight == 0) continue;
            const Cells cells = cells_of(graph(), vertices);
            std::string unreported;
            if (auto placed =
                    PlacementSolver(with_walls_on(*pieces_, cells), *budget_, unreported).find(goal_of(pieces)))
                found = {*std::move(placed), cells};
        }
        return found;
    }

    /// Settles what the question leaves to an optimum. False if there is no solution.
    bool settle() {
        size_ = pieces_->wishes.size;
        walls_ = question_->walls;
        if (!question_->fewest && !pieces_->wishes.extreme) return true;
        const auto best = question_->fewest ? fewest_walls() : most_pieces();
        if (best && question_->fewest) walls_ = best->walls.size();
        if (best) size_ = best->pieces.size();
        return best.has_value();
    }

    Count total() { return settle() ? count_fixed({}) : total_of(Job(0, 0, {}), *budget_); }

    OrbitCount count_orbits() {
        if (!settle()) return {};
        return burnside(
            group(),
            [&](const Permutation& motion) {
                return std::ranges::is_sorted(motion) ? count_fixed({}) : count_fixed(motion);
            },
            *budget_);
    }

    void for_each(const Visitor& visit) {
        if (!settle()) return;
        *method_ = "search";
        const WallSets sets = wall_sets(walls_, rules(), {identity_permutation(graph().size())});
        for (std::uint64_t number = 0; number < sets.size(); ++number) {
            budget_->check();
            const auto [vertices, weight] = sets[number];
            const Cells walls = cells_of(graph(), vertices);
            std::string unreported;
            if (weight != 0)
                PlacementSolver(with_walls_on(*pieces_, walls), *budget_, unreported)
                    .for_each(goal_of(size_), [&](const Cells& pieces) { visit({pieces, walls}); });
        }
    }

    std::map<Cells, Count> count_by_walls() {
        std::map<Cells, Count> counts;
        if (!settle()) return counts;
        *method_ = "search";
        const PermutationGroup motions = group();
        const WallSets sets = wall_sets(walls_, rules(), motions);
        budget_->require_memory(400.0 * static_cast<double>(sets.size()));
        std::mutex recording;
        for_each_task(*budget_, sets.size(), [&](std::uint64_t number, unsigned /*thread*/) {
            const auto [walls, weight] = sets[number];
            if (weight == 0) return;
            const Count total = count_with(walls, {});
            const std::scoped_lock lock(recording);
            for (const Permutation& motion : motions)
                counts[cells_of(graph(), WallSets::image_of(walls, motion))] = total;
        });
        return counts;
    }

    PermutationGroup group() const { return symmetries(graph(), rules(), *budget_); }

    Bounds<WalledPlacement> bounds;

private:
    static Goal goal_of(std::optional<int> size) { return size ? Goal::of_size(*size) : Goal{}; }
    bool have_room(std::optional<int> pieces, int walls) const {
        return std::uint64_t{0} + pieces.value_or(0) + walls <= volume(pieces_->arena.shape());
    }
    const MoveGraph& graph() const { return pieces_->arena.graph(*budget_); }
    SetRules rules() const { return plain_rules(*pieces_, {.independent = true}, *budget_); }

    WallSets wall_sets(std::optional<int> walls, const SetRules& rules, PermutationGroup group) const {
        return {graph().size(), rules, walls, std::move(group), *budget_};
    }

    /// The attacks that no wall can stop: each move as far as its first free cell.
    MoveGraph unblockable() const {
        std::vector<std::pair<Vertex, Vertex>> arcs;
        const MoveGraph& moves = graph();
        Pulse pulse(*budget_, 1 << 16);
        budget_->require_memory(32.0 * static_cast<double>(std::min(
                                           moves.arc_count(), moves.size() * pieces_->arena.origin()->moves.size())));
        for (Vertex vertex = 0; vertex < moves.size(); ++vertex)
            pieces_->arena.for_each_attacked(moves.cell(vertex), [&](const Cell& target) {
                pulse();
                arcs.emplace_back(vertex, *moves.vertex(target));
                return false;
            });
        return {moves.size(), std::move(arcs)};
    }

    /// With walls for free, only the unblockable attacks matter. The walls shown stop each ride that would reach a
    /// piece.
    std::optional<WalledPlacement> with_any_walls(std::optional<int> size) {
        const MoveGraph& moves = graph();
        const SetRules kept = rules();
        SetQuestion question{.arena = Arena(unblockable()), .rules = pieces_->rules};
        for (const Vertex vertex : kept.given) question.given.push_back({static_cast<int>(vertex)});
        PlacementSolver solver(question, *budget_, *method_, kept.fixing);
        auto chosen =
            size && !kept.fixing.empty() ? solver.find(Goal::of_size(*size)) : solver.optimum(Measure::most).solution;
        if (!chosen || (size && (std::ssize(*chosen) < size || std::ssize(kept.given) > size))) return std::nullopt;
        std::ranges::stable_partition(*chosen,
                                      [&](const Cell& cell) { return std::ranges::count(question.given, cell) > 0; });
        chosen->resize(size.value_or(static_cast<int>(chosen->size())));

        std::set<Cell> pieces;
        std::set<Cell> walls;
        for (const Cell& cell : *chosen) pieces.insert(moves.cell(cell[0]));
        Pulse pulse(*budget_);
        for (const Cell& piece : pieces)
            for (const Move& move : pieces_->arena.origin()->moves) {
                pulse();
                std::optional<Cell> first;
                follow(pieces_->arena.origin()->board, piece, move, [&](const Cell& cell) {
                    if (!first) first = cell;
                    if (pieces.contains(cell)) walls.insert(*first);
                    return !pieces.contains(cell);
                });
            }
        return WalledPlacement{{pieces.begin(), pieces.end()}, {walls.begin(), walls.end()}};
    }

    std::optional<WalledPlacement> constructed(int pieces, int walls) {
        const auto n = plain_square_for(*pieces_, queen);
        if (!n || pieces < n || pieces - *n > walls || !pieces_->symmetries.empty() ||
            pieces_->wishes.method != SetMethod::automatic)
            return std::nullopt;
        budget_->require_memory(4.0 * sizeof(Cell) * (1.0 * pieces + walls));
        *method_ = "construction";
        return padded(extra_queens(*n, pieces - *n, *budget_), walls);
    }

    /// Idle walls on the first empty cells, to make up the number.
    std::optional<WalledPlacement> padded(std::optional<WalledPlacement> placement, int walls) const {
        if (!placement) return std::nullopt;
        const Shape& shape = pieces_->arena.shape();
        const Cells taken = merged(placement->pieces, placement->walls);
        for (std::uint64_t index = 0; index < volume(shape) && std::ssize(placement->walls) < walls; ++index)
            if (const Cell cell = cell_at(shape, index);
                pieces_->arena.is_free(cell) && !std::ranges::binary_search(taken, cell))
                placement->walls.push_back(cell);
        std::ranges::sort(placement->walls);
        return std::ssize(placement->walls) == walls ? placement : std::nullopt;
    }

    bool prefers_sweep(std::optional<int> walls, double most_boards) {
        const bool is_forced = pieces_->wishes.method == SetMethod::sweep;
        if (pieces_->wishes.method == SetMethod::search ||
            (!is_forced && wall_sets(walls, rules(), group()).effort() <= most_boards))
            return false;
        if (!sweep_ && pieces_->symmetries.empty())
            sweep_ = WallSweep::plan(graph(), unblockable(), rules().given, *budget_);
        if (!sweep_ && is_forced)
            fail<Unsupported>(
                "the sweep adds walls only on a small flat board, for unlimited rides, with no symmetry asked for");
        if (sweep_) *method_ = "sweep";
        return sweep_.has_value();
    }

    std::optional<WalledPlacement> by_sweep(int pieces, int most_walls) const {
        const auto items = sweep_->fewest_walls(pieces, most_walls, *budget_);
        if (!items) return std::nullopt;
        WalledPlacement placement;
        for (const Item item : *items)
            (item % 2 == 0 ? placement.pieces : placement.walls).push_back(graph().cell(item / 2));
        return placement;
    }

    /// The placements on one walled board, on this thread alone.
    Count count_with(const std::vector<Vertex>& walls, const std::optional<Permutation>& motion) const {
        const SetQuestion question = with_walls_on(*pieces_, cells_of(graph(), walls));
        Budget budget(budget_->share_for_one_thread());
        std::string unreported;
        if (!motion) return PlacementSolver(question, budget, unreported).count(goal_of(size_));
        const MoveGraph& walled = question.arena.graph(budget);
        Permutation image;
        for (Vertex vertex = 0; vertex < walled.size(); ++vertex)
            image.push_back(*walled.vertex(graph().cell((*motion)[*graph().vertex(walled.cell(vertex))])));
        return PlacementSolver(question, budget, unreported, {image}).count(goal_of(size_));
    }

    Count count_fixed(const std::optional<Permutation>& motion) {
        if (pieces_->wishes.method == SetMethod::sweep) budget_->refuse_splitting("the sweep");
        if (!motion && size_ && !budget_->wants_splitting() &&
            prefers_sweep(walls_, graph().size() <= 64    ? 5e3
                                  : graph().size() <= 121 ? 1.5e4
                                                          : 1e6))
            return sweep_->count(*size_, walls_, *budget_);
        if (!motion) *method_ = "search";
        SetRules kept = rules();
        if (motion) kept.fixing.push_back(*motion);
        const WallSets sets =
            wall_sets(walls_, kept, motion ? PermutationGroup{identity_permutation(graph().size())} : group());
        Fingerprint hash;
        hash.add("walls", size_.value_or(-1), walls_.value_or(-1), kept.given, kept.fixing, graph().shape());
        for (Vertex vertex = 0; vertex < graph().size(); ++vertex)
            hash.add(graph().cell(vertex), graph().targets(vertex));
        for (const Move& move : pieces_->arena.origin()->moves) hash.add(move.step, move.range);
        const auto hire = [&]() -> Worker {
            return [&](std::uint64_t task, Count& sum) {
                if (const auto [walls, weight] = sets[task]; weight != 0) sum += count_with(walls, motion) * weight;
            };
        };
        return total_of(Job(hash.value(), sets.size(), hire), *budget_);
    }

    const WallQuestion* question_;
    const SetQuestion* pieces_;
    Budget* budget_;
    std::string* method_;
    std::optional<WallSweep> sweep_;
    std::optional<int> size_;
    std::optional<int> walls_;
};

}  // namespace tabia::detail
