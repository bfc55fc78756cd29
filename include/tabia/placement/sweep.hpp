// A selection on the frontier sweep. Items are decided in order. The state has a bit for each later item
// that a chosen one rules out, and a bit for each covered element that a later item could also cover.
// Looking forward like this merges more states than remembering where the pieces stand.
#pragma once

#include <cstdint>
#include <optional>
#include <tabia/engine/sweep.hpp>
#include <tabia/placement/selection.hpp>
#include <vector>

namespace tabia::detail {

class SelectionSweep {
public:
    static constexpr std::size_t widest = 255;

    SelectionSweep(const Selection& selection, const Budget& budget) {
        Pulse pulse(budget);
        SlotPool slots;
        slots.take();  // Bit 0 stays clear, as a key's first word may not be all ones.
        std::vector<unsigned> item_slot(selection.items());
        std::vector<unsigned> element_slot(selection.elements());
        for (Item item = 0; item < selection.items() && slots.width() <= widest && !selection.connected; ++item) {
            pulse();
            budget.require_memory(2.0 * sizeof(Decision) * item);
            Decision& decision =
                decisions_.emplace_back(Decision{.size = static_cast<std::uint32_t>(selection.size_of(item))});
            const auto mark = [&](unsigned& slot) {
                if (slot == 0) slot = slots.take();
                if (slot <= widest) decision.marks.insert(slot);
            };
            const auto release = [&](unsigned slot) {
                decision.ended.insert(slot);
                slots.give_back(slot);
            };
            if (item_slot[item] != 0) {
                decision.blocker = item_slot[item];
                release(item_slot[item]);
            }
            for (const std::uint32_t element : selection.covers[item]) {
                if (selection.coverers[element].back() != item) continue;
                decision.needed.insert(element_slot[element]);  // If only this item covers it, that is bit 0.
                if (element_slot[element] != 0) release(element_slot[element]);
            }
            for (const std::uint32_t element : selection.covers[item])
                if (selection.coverers[element].back() != item) mark(element_slot[element]);
            for (const Item other : selection.conflicts[item])
                if (other > item) mark(item_slot[other]);
        }
        width_ = selection.connected ? widest + 1 : slots.width();
    }

    bool is_narrow_enough() const { return width_ <= widest; }

    /// The value of the last state, which is empty if there is no solution; or nothing if the layers
    /// together would have more than `most_states`.
    template <class Semiring>
    auto run(Semiring semiring, bool by_size, double most_states, Budget& budget) const {
        return with_words<1, 4>(
            width_, [&]<std::size_t Words>(Bits<Words>) { return run<Words>(semiring, by_size, most_states, budget); });
    }

private:
    struct Decision {
        std::uint32_t size = 1;
        unsigned blocker = 0;  ///< The bit that rules this item out.
        Bits<4> needed{};      ///< Elements for which this is the last chance.
        Bits<4> ended{};
        Bits<4> marks{};
    };

    template <std::size_t Words, class Semiring>
    auto run(Semiring semiring, bool by_size, double most_states, Budget& budget) const
        -> std::optional<std::optional<decltype(semiring.read(nullptr))>> {
        Sweep<Words, Semiring> sweep(semiring, budget);
        for (Item item = 0; item < decisions_.size(); ++item) {
            const Decision& decision = decisions_[item];
            const SweepLabel label{by_size ? decision.size : 0, item};
            sweep.advance(
                2, label.size,
                [&, needed = decision.needed.template narrowed<Words>(),
                 ended = decision.ended.template narrowed<Words>(), marks = decision.marks.template narrowed<Words>()](
                    const Bits<Words>& key, const std::uint64_t*, auto emit) {
                    if ((needed - key).empty()) emit(key - ended);
                    if (!key.contains(decision.blocker)) emit((key - ended) | marks, label);
                });
            // The layers to come are seldom much smaller than this one.
            if (static_cast<double>(sweep.states()) * static_cast<double>(decisions_.size()) / 2 > most_states)
                return std::nullopt;
            budget.report((item + 1.0) / static_cast<double>(decisions_.size()));
        }
        std::optional<decltype(semiring.read(nullptr))> last;
        sweep.for_each([&](const Bits<Words>&, const std::uint64_t* value) { last = sweep.semiring().read(value); });
        return std::optional<decltype(last)>(std::in_place, last);
    }

    std::vector<Decision> decisions_;
    std::size_t width_ = 0;
};

}  // namespace tabia::detail
