// Distance to mate, by retrograde analysis of the positions with White to move.
//
// There is a row for each placing of White's men, with the king on one cell of each orbit, and in it an
// entry for each cell of the black king. An attacked cell holds 0, and the cell of a loose piece holds
// the value after its capture. So Black, to move, is lost when all his neighbours in the row are known.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <optional>
#include <tabia/pursuit/mate_table.hpp>
#include <vector>

namespace tabia {
namespace detail::chase {

class MateAnalysis {
public:
    static constexpr std::uint16_t never = 0xffff;

    MateAnalysis(Ending ending, const Control& control)
        : budget_(control),
          ending_(std::move(ending)),
          field_(field_of(ending_)),
          size_(static_cast<Vertex>(field_.size())),
          men_(ending_.men()),
          group_(ray_symmetries(field_, budget_)),
          values_(&budget_),
          lost_(&budget_),
          newly_lost_(&budget_),
          newly_won_(&budget_) {
        for (Vertex cell = 0; cell < size_; ++cell) {
            Vertex least = cell;
            for (const Permutation& image : group_) least = std::min(least, image[cell]);
            if (least == cell) kings_.push_back(cell);
            orbit_.push_back(static_cast<Vertex>(std::ranges::find(kings_, least) - kings_.begin()));
            auto& homeward = homeward_.emplace_back();
            for (const Permutation& image : group_)
                if (image[cell] == least) homeward.push_back(&image);
            Ray& near = near_.emplace_back();
            for (const Ray& ray : field_.rays[0][cell]) near.insert(near.end(), ray.begin(), ray.end());
        }
        find_origins();
        const std::uint64_t rows = kings_.size() * (size_ + 1) * (men_ == 3 ? size_ + 1 : 1);
        budget_.require_memory(2.125 * static_cast<double>(rows * size_));
        values_.reserve(rows * size_);
        resize_polled(lost_, rows * size_, {}, budget_);
        Pulse pulse(budget_, 256);
        for (std::uint64_t row = 0; row < rows; ++row, pulse()) start_row(row);
        for (std::uint16_t moves = 1; !newly_lost_.empty(); ++moves) {
            if (moves == never) throw Stopped{text("the mate takes more than ", moves, " moves")};
            newly_won_.clear();
            for (const std::uint64_t position : newly_lost_) {
                pulse();
                take_back_white(position, moves);
            }
            newly_lost_.clear();
            for (const std::uint64_t position : newly_won_) {
                pulse();
                take_back_black(position);
            }
        }
    }

    const Ending& ending() const { return ending_; }

    /// With White to move.
    int value(const EndingPosition& position) const {
        White white{size_, size_, size_};
        for (std::size_t kind = 0; kind < men_; ++kind)
            if (position.white[kind] != Cell{}) white[kind] = field_.vertex(position.white[kind]);
        return values_[index_of(white, field_.vertex(position.black), *homeward_[white[0]][0])];
    }

    /// Among the positions with all of White's men.
    std::optional<EndingPosition> longest() const {
        if (!longest_) return std::nullopt;
        EndingPosition position{.black = field_.cells[*longest_ % size_]};
        for (std::size_t kind = 0; kind < men_; ++kind)
            position.white.push_back(field_.cells[white_in(*longest_ / size_)[kind]]);
        return position;
    }

private:
    /// A piece that is off the board is on the vertex `size_`.
    using White = std::array<Vertex, 3>;

    /// A move to some cell: it passes the first `passed` cells of its ray.
    struct Origin {
        Vertex from;
        Vertex passed;
        const Vertex* ray;
    };

    void find_origins() {
        for (const Rays& rays : field_.rays) {
            auto& origins = origins_.emplace_back(size_);
            for (Vertex from = 0; from < size_; ++from)
                for (const Ray& ray : rays[from])
                    for (Vertex passed = 0; passed < ray.size(); ++passed)
                        origins[ray[passed]].push_back({from, passed, ray.data()});
        }
    }

    static bool holds(const White& white, Vertex cell) {
        return white[0] == cell || white[1] == cell || white[2] == cell;
    }

    White white_in(std::uint64_t row) const {
        White white{size_, size_, size_};
        for (std::size_t kind = men_ - 1; kind > 0; --kind, row /= size_ + 1)
            white[kind] = static_cast<Vertex>(row % (size_ + 1));
        white[0] = kings_[row];
        return white;
    }

    std::uint64_t index_of(const White& white, Vertex black, const Permutation& image) const {
        std::uint64_t row = orbit_[white[0]];
        for (std::size_t kind = 1; kind < men_; ++kind)
            row = row * (size_ + 1) + (white[kind] == size_ ? size_ : image[white[kind]]);
        return row * size_ + image[black];
    }

    void start_row(std::uint64_t row) {
        const White white = white_in(row);
        const bool overlap =
            white[0] == white[1] || white[0] == white[2] || (white[1] == white[2] && white[1] != size_);
        values_.insert(values_.end(), size_, overlap ? 0 : never);
        if (overlap) return;
        std::uint16_t* const values = &values_[row * size_];
        values[white[0]] = 0;
        for (std::size_t kind = 0; kind < men_; ++kind) {
            if (white[kind] == size_) continue;
            for (const Ray& ray : field_.rays[kind][white[kind]])
                for (const Vertex to : ray) {
                    values[to] = 0;
                    if (holds(white, to)) break;
                }
        }
        for (Vertex black = 0; black < size_; ++black)
            if (values[black] == 0) lose_if_cornered(white, row, black);
    }

    void lose_if_cornered(const White& white, std::uint64_t row, Vertex black) {
        const std::uint16_t* const values = &values_[row * size_];
        for (const Vertex to : near_[black])
            if (values[to] == never) return;
        if (lost_[row * size_ + black] || holds(white, black) || std::ranges::count(near_[black], white[0]) > 0) return;
        lost_[row * size_ + black] = true;
        newly_lost_.push_back(row * size_ + black);
    }

    /// A stalemate is never found, since only a change in a legal move leads here.
    void take_back_black(std::uint64_t position) {
        const White white = white_in(position / size_);
        for (const Origin& origin : origins_[0][position % size_])
            lose_if_cornered(white, position / size_, origin.from);
    }

    /// A move across the black king needs no special case, since he was then in check with White to move.
    void take_back_white(std::uint64_t position, std::uint16_t moves) {
        const White white = white_in(position / size_);
        const auto black = static_cast<Vertex>(position % size_);
        for (std::size_t kind = 0; kind < men_; ++kind) {
            if (white[kind] == size_) continue;
            White before = white;
            for (const auto& [from, passed, ray] : origins_[kind][white[kind]]) {
                if (from == black || holds(white, from)) continue;
                before[kind] = from;
                for (const Permutation* image : homeward_[before[0]]) {
                    const std::uint64_t index = index_of(before, black, *image);
                    if (values_[index] == never &&
                        std::none_of(ray, ray + passed, [&](Vertex cell) { return holds(white, cell); }))
                        win(index, moves);
                }
            }
        }
    }

    void win(std::uint64_t index, std::uint16_t moves) {
        values_[index] = moves;
        newly_won_.push_back(index);
        const White white = white_in(index / size_);
        const auto black = static_cast<Vertex>(index % size_);
        if (white[1] != size_ && white[men_ - 1] != size_) {
            if (!longest_ || moves > values_[*longest_]) longest_ = index;
            return;
        }
        // Black may have come here by taking the missing piece.
        White before = white;
        before[white[1] == size_ ? 1 : 2] = black;
        const std::uint64_t capture = index_of(before, black, group_[0]);
        if (values_[capture] != never) return;
        values_[capture] = moves;
        newly_won_.push_back(capture);
    }

    Budget budget_;
    Ending ending_;
    const Field& field_;
    Vertex size_;
    std::size_t men_;
    PermutationGroup group_;
    std::vector<Vertex> kings_;                              // The least cell of each orbit.
    std::vector<Vertex> orbit_;                              // By cell.
    std::vector<std::vector<const Permutation*>> homeward_;  // The symmetries that take a cell to the least.
    std::vector<Ray> near_;                                  // A king's moves.
    std::vector<std::vector<std::vector<Origin>>> origins_;  // By kind and cell.
    std::pmr::vector<std::uint16_t> values_;
    std::pmr::vector<bool> lost_;
    std::pmr::vector<std::uint64_t> newly_lost_;
    std::pmr::vector<std::uint64_t> newly_won_;
    std::optional<std::uint64_t> longest_;
};

}  // namespace detail::chase

TABIA_ENTRY std::optional<int> MateTable::moves_to_mate(const EndingPosition& position, ChessSide side) const {
    detail::chase::require_legal(analysis_->ending(), position, side);
    const int moves = value(position, side);
    return moves == detail::chase::MateAnalysis::never ? std::nullopt : std::optional(moves);
}

TABIA_ENTRY std::optional<PieceMove> MateTable::best_move(const EndingPosition& position, ChessSide side) const {
    const auto moves = legal_moves(analysis_->ending(), position, side);
    const auto best = std::ranges::min_element(moves, {}, [&](const PieceMove& move) {
        return side == ChessSide::white ? value(after(position, move), ChessSide::black)
                                        : -value(after(position, move), ChessSide::white);
    });
    return best == moves.end() ? std::nullopt : std::optional(*best);
}

TABIA_ENTRY std::optional<MatingLine> MateTable::line_from(EndingPosition position) const {
    const auto moves = moves_to_mate(position);
    if (!moves) return std::nullopt;
    MatingLine line{position};
    for (int ply = 0; ply < 2 * *moves - 1; ++ply) {
        line.moves.push_back(*best_move(position, ply % 2 == 0 ? ChessSide::white : ChessSide::black));
        position = after(position, line.moves.back());
    }
    return line;
}

TABIA_ENTRY std::optional<MatingLine> MateTable::longest() const {
    const auto position = analysis_->longest();
    return position ? line_from(*position) : std::nullopt;
}

TABIA_ENTRY int MateTable::value(const EndingPosition& position, ChessSide side) const {
    if (side == ChessSide::white) return analysis_->value(position);
    const auto moves = legal_moves(analysis_->ending(), position, side);
    int longest =
        moves.empty() && !is_in_check(field_of(analysis_->ending()), position) ? detail::chase::MateAnalysis::never : 0;
    for (const PieceMove& move : moves) longest = std::max(longest, analysis_->value(after(position, move)));
    return longest;
}

TABIA_ENTRY Result<MateTable> solve(const Ending& ending, const Control& control) {
    return detail::guarded("retrograde", [&] {
        return Result<MateTable>::solved(MateTable(std::make_shared<detail::chase::MateAnalysis>(ending, control)),
                                         "retrograde");
    });
}

TABIA_ENTRY Optimum<MatingLine> maximize(const Ending& ending, const Control& control) {
    const auto table = solve(ending, control);
    if (!table.is_solved()) return Optimum<MatingLine>::stopped(table.reason(), table.method());
    const auto line = table.value().longest();
    if (!line) return Optimum<MatingLine>::none("these pieces cannot force a mate from any position", table.method());
    return Optimum<MatingLine>::solved((std::ssize(line->moves) + 1) / 2, *line, table.method());
}

}  // namespace tabia
