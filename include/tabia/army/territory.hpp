// The cells that each army may still use, and the bound on them.
//
// Give army i a weight w_i, let it need t_i cells, and let it have c_il of them on line l. Each line goes to one army,
// so over any family, the sum of max_i w_i c_il is at least the sum of w_i t_i. An army that has few cells to spare
// gets a large weight. What the inequality has to spare also shows which lines an army cannot have.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <tabia/army/lines.hpp>
#include <vector>

namespace tabia::detail {

class Territory {
public:
    static constexpr std::uint32_t no_line = ~std::uint32_t{0};

    /// Every army may use every cell.
    Territory(const ArmyLines& lines, const ArmySizes& sizes)
        : lines_(&lines),
          armies_(sizes.size()),
          words_((lines.cells + 63) / 64),
          stride_(lines.cells_of.size()),
          open_(armies_ * words_) {
        for (std::size_t army = 0; army < armies_; ++army) {
            needs_[army] = sizes[army].value_or(0);
            spare_[army] = static_cast<int>(lines.cells) - needs_[army];
            for (Vertex cell = 0; cell < lines.cells; ++cell) set_bit(&open_[army * words_], cell);
            for (const Variables& line : lines.cells_of) counts_.push_back(static_cast<std::int16_t>(line.size()));
        }
    }

    double bytes() const { return static_cast<double>(sizeof(Territory) + 8 * open_.size() + 2 * counts_.size()); }
    int cells_on(std::uint32_t line, std::size_t army) const { return counts_[army * stride_ + line]; }
    int weight_on(std::uint32_t line, std::size_t army) const { return weights_[army] * cells_on(line, army); }
    std::vector<Word> open_to(std::size_t army) const {
        return {open_.data() + army * words_, open_.data() + (army + 1) * words_};
    }

    /// An owner past the last army leaves the line empty.
    void give(std::uint32_t line, std::size_t owner) {
        for (std::size_t army = 0; army < armies_; ++army)
            if (army != owner) close(line, army);
    }

    /// Closes the lines that armies cannot have. False if there is no solution.
    bool tighten() { return armies_ == 2 ? tighten<2>() : tighten<0>(); }

    /// After `tighten`, the line whose losers have most to lose. If there is none, the armies are at peace.
    std::uint32_t most_contested() const { return contested_; }

private:
    using Lanes = std::int16_t __attribute__((vector_size(2 * ArmyLines::lanes)));
    using ForEachArmy = std::array<int, ArmyLines::most_armies>;

    static Lanes all(int value) { return Lanes{} + static_cast<std::int16_t>(value); }
    static Lanes greater(Lanes one, Lanes other) { return one > other ? one : other; }

    static bool is_zero(Lanes lanes) {
        const auto halves = std::bit_cast<std::array<Word, 2>>(lanes);
        return (halves[0] | halves[1]) == 0;
    }

    /// No entry may be negative, and the sum must fit in a lane.
    static int sum_of(Lanes lanes) {
        const auto halves = std::bit_cast<std::array<Word, 2>>(lanes);
        return static_cast<int>((halves[0] + halves[1]) * 0x0001'0001'0001'0001 >> 48);
    }

    Lanes counts_at(std::size_t line, std::size_t army) const {
        Lanes lanes;
        std::memcpy(&lanes, &counts_[army * stride_ + line], sizeof lanes);
        return lanes;
    }

    void close(std::uint32_t line, std::size_t army) {
        std::int16_t* const counts = &counts_[army * stride_];
        spare_[army] -= counts[line];
        for (const auto [mask, word] : lines_->masks[line]) {
            Word& open = open_[army * words_ + word];
            for_each_bit(open & mask, 64 * word, [&](Vertex cell) {
                for (const std::uint32_t other : lines_->through(cell)) --counts[other];
            });
            open &= ~mask;
        }
    }

    /// Returns the sum of w_i t_i.
    int choose_weights(std::size_t armies) {
        const int least = *std::min_element(spare_.begin(), spare_.begin() + static_cast<std::ptrdiff_t>(armies));
        const int heaviest = std::min(32, 32767 / static_cast<int>(lines_->cells + 1));
        int wanted = 0;
        for (std::size_t army = 0; army < armies; ++army) {
            weights_[army] = std::max(1, heaviest * (least + 1) / (spare_[army] + 1));
            wanted += weights_[army] * needs_[army];
        }
        return wanted;
    }

    /// `Known` is the number of armies, or 0 if the compiler is not told it.
    template <std::size_t Known>
    bool tighten() {
        const std::size_t armies = Known != 0 ? Known : armies_;
        for (bool has_changed = true; std::exchange(has_changed, false);) {
            for (std::size_t army = 0; army < armies; ++army)
                if (spare_[army] < 0) return false;
            const int wanted = choose_weights(armies);
            std::array<Lanes, ArmyLines::most_armies> weights{};
            for (std::size_t army = 0; army < armies; ++army) weights[army] = all(weights_[army]);
            const auto best_at = [&](std::size_t line) {
                Lanes best{};
                for (std::size_t army = 0; army < armies; ++army)
                    best = greater(best, weights[army] * counts_at(line, army));
                return best;
            };
            std::array<int, ArmyLines::most_families + 1>
                slacks;  // NOLINT(*-member-init): each is set before it is read.
            for (std::size_t family = 0, line = 0; family < lines_->families(); ++family) {
                Lanes sums{};
                for (; line < lines_->family_ends[family]; line += ArmyLines::lanes) sums += best_at(line);
                if ((slacks[family] = sum_of(sums) - wanted) < 0) return false;
            }
            Lanes stakes{};
            Lanes places{};
            for (std::size_t family = 0, line = 0; family < lines_->families(); ++family)
                for (; line < lines_->family_ends[family]; line += ArmyLines::lanes) {
                    const Lanes best = best_at(line);
                    Lanes stake = -best;
                    Lanes claims{};  // Minus the number of armies that cannot spare the line.
                    for (std::size_t army = 0; army < armies; ++army)
                        claims += counts_at(line, army) > all(spare_[army]);
                    for (std::size_t army = 0; army < armies; ++army) {
                        const Lanes counts = counts_at(line, army);
                        stake += weights[army] * counts;
                        const Lanes lost = (counts > 0) & ((best - weights[army] * counts > all(slacks[family])) |
                                                           (claims < (counts > all(spare_[army]))));
                        if (is_zero(lost)) continue;
                        for (std::uint32_t lane = 0; lane < ArmyLines::lanes; ++lane)
                            if (lost[lane] != 0) close(static_cast<std::uint32_t>(line) + lane, army);
                        if (spare_[army] < 0) return false;
                        has_changed = true;
                    }
                    places = stake > stakes ? all(static_cast<int>(line / ArmyLines::lanes)) : places;
                    stakes = greater(stakes, stake);
                }
            std::uint32_t highest = 0;
            for (std::uint32_t lane = 1; lane < ArmyLines::lanes; ++lane)
                highest = stakes[lane] > stakes[highest] ? lane : highest;
            contested_ = stakes[highest] == 0
                             ? no_line
                             : static_cast<std::uint32_t>(places[highest] * ArmyLines::lanes) + highest;
        }
        return true;
    }

    const ArmyLines* lines_;
    std::size_t armies_;
    std::size_t words_;
    std::size_t stride_;
    ForEachArmy needs_{};
    ForEachArmy spare_{};
    ForEachArmy weights_{};
    std::uint32_t contested_ = no_line;
    std::vector<Word> open_;
    std::vector<std::int16_t> counts_;
};

}  // namespace tabia::detail
