// Counting colourings by the frontier sweep, without their names. For each colour in use, a state has the vertices
// still to come that it is barred from. The state is these sets in sorted order, and a colour that bars nothing is as
// good as new. So the number of colours shows only in the weights, and may be left as a variable.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <tabia/algebra/polynomial.hpp>
#include <tabia/colouring/graph.hpp>
#include <tabia/engine/sweep.hpp>

namespace tabia::detail {

/// A polynomial in the number of colours, or its value. Coefficients are in two's complement, and may wrap on the way:
/// only the last must fit. A label's size is a factor; with an item c, the factor is the number of colours less c.
struct ColourWeights {
    std::optional<int> colours{};
    std::size_t limbs = 1;
    std::size_t terms = 1;

    std::size_t words() const { return terms * limbs; }
    static void set_unit(std::uint64_t* value) { *value = 1; }
    static std::uint64_t mass(const std::uint64_t* /*value*/) { return 0; }
    ColourWeights widened(Uint128 /*mass*/, std::uint32_t /*branching*/, std::uint32_t /*most_size*/) const {
        return {colours, limbs, colours ? 1 : terms + 1};
    }

    void add(std::uint64_t* sum, const std::uint64_t* value, const ColourWeights& before, SweepLabel label) const {
        const bool is_new = label.item != SweepLabel::no_item;
        const std::int64_t factor = is_new ? std::int64_t{colours.value_or(0)} - label.item : label.size;
        for (std::size_t term = 0; term < before.terms; ++term) {
            add_multiple(sum + term * limbs, value + term * limbs, factor);
            if (is_new && !colours) add_multiple(sum + (term + 1) * limbs, value + term * limbs, 1);
        }
    }

    Polynomial read(const std::uint64_t* value) const {
        Polynomial polynomial;
        for (std::size_t term = 0; term < terms; ++term) {
            polynomial.push_back(Limbs::read(value + term * limbs, limbs));
            if (value[(term + 1) * limbs - 1] >> 63 != 0) polynomial.back() -= Count(1) << 64 * limbs;
        }
        return without_top_zeros(std::move(polynomial));
    }

private:
    void add_multiple(std::uint64_t* sum, const std::uint64_t* number, std::int64_t factor) const {
        // To subtract is to add to the complement.
        const std::uint64_t flip = factor < 0 ? ~std::uint64_t{0} : 0;
        const auto magnitude = static_cast<std::uint64_t>(factor < 0 ? -factor : factor);
        Uint128 carry = 0;
        for (std::size_t limb = 0; limb < limbs; ++limb, carry >>= 64) {
            carry += Uint128{number[limb]} * magnitude + (sum[limb] ^ flip);
            sum[limb] = static_cast<std::uint64_t>(carry) ^ flip;
        }
    }
};

class ColourSweep {
public:
    /// Without a number of colours it gives the chromatic polynomial, and with one a constant.
    ColourSweep(const ColourGraph& graph, std::optional<int> colours, Budget& budget)
        : weights_{colours}, budget_(&budget) {
        constexpr unsigned no_slot = ~0U;
        std::vector<unsigned> slot(graph.size(), no_slot);
        std::vector<std::size_t> leaving(graph.size());
        SlotPool slots;
        std::size_t frontier = 0, arcs = 0, bits_of_degrees = 0;
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            const Vertices& others = graph.neighbours[vertex];
            Step& step = steps_.emplace_back();
            if (slot[vertex] != no_slot) {
                step.own = std::uint64_t{1} << slot[vertex];
                slots.give_back(slot[vertex]);
            }
            for (const Vertex other : others) {
                if (other < vertex) continue;
                if (slot[other] == no_slot) slot[other] = slots.take();
                if (slots.width() > word_bits) return;
                step.later |= std::uint64_t{1} << slot[other];
            }
            if (step.later != 0) ++leaving[others.back()];
            frontier += (step.later != 0 ? 1 : 0) - leaving[vertex];
            most_classes_ = std::max(most_classes_, frontier);
            arcs += others.size();
            bits_of_degrees += std::bit_width(others.size());
        }
        width_ = std::max<std::size_t>(slots.width(), 1);
        if (colours) most_classes_ = std::min<std::size_t>(most_classes_, *colours);
        words_ = most_classes_ > most_sets ? endless : (most_classes_ + word_bits / width_ - 1) / (word_bits / width_);
        // The magnitudes of the coefficients add up to the number of acyclic orientations (Stanley).
        const std::size_t bits = colours ? graph.size() * std::bit_width(static_cast<unsigned>(*colours))
                                         : std::min(arcs / 2, bits_of_degrees);
        weights_.limbs = (bits + 1) / 64 + 1;
    }

    bool fits() const { return words_ <= most_words; }

    /// Nothing if it runs out of work.
    std::optional<Polynomial> run(double work) const { return words_ <= 2 ? run<2>(work) : run<most_words>(work); }

private:
    static constexpr std::size_t word_bits = 63;
    static constexpr std::size_t most_words = 8;
    static constexpr std::size_t most_sets = 64;
    static constexpr std::size_t endless = ~std::size_t{0};

    struct Step {
        std::uint64_t own = 0;    ///< The vertex's slot, if an earlier one is its neighbour.
        std::uint64_t later = 0;  ///< Those of its later neighbours.
    };
    using Sets = std::array<std::uint64_t, most_sets + 1>;

    template <std::size_t Words>
    std::optional<Polynomial> run(double work) const {
        Sweep<Words, ColourWeights> sweep(weights_, *budget_);
        for (const Step& step : steps_) {
            work -=
                static_cast<double>((sweep.states() + 4) * (most_classes_ + 1) * (40 + 2 * sweep.semiring().words()));
            if (work < 0) return std::nullopt;
            sweep.advance(1, 0, [&](const Bits<Words>& key, const std::uint64_t* /*value*/, auto emit) {
                Sets sets;
                const std::uint32_t classes = unpack(key.words, sets);
                const auto painted = [&](std::uint32_t colour) {
                    Bits<Words> next;
                    pack(sets, classes, colour, step, next.words);
                    return next;
                };
                for (std::uint32_t first = 0, end = 0; first < classes; first = end) {
                    while (end < classes && sets[end] == sets[first]) ++end;
                    if ((sets[first] & step.own) == 0) emit(painted(first), SweepLabel{.size = end - first});
                }
                if (weights_.colours != static_cast<int>(classes)) emit(painted(classes), SweepLabel{.item = classes});
            });
            if (sweep.states() == 0) break;
        }
        Polynomial total;
        sweep.for_each([&](const auto& /*key*/, const std::uint64_t* value) { total = sweep.semiring().read(value); });
        return total;
    }

    /// Returns how many sets there are. An empty one follows them.
    std::uint32_t unpack(std::span<const std::uint64_t> words, Sets& sets) const {
        std::uint32_t classes = 0;
        for (std::uint64_t word : words)
            for (; word != 0; word >>= width_) sets[classes++] = word & ((std::uint64_t{1} << width_) - 1);
        sets[classes] = 0;
        return classes;
    }

    /// The state after the step's vertex has taken this colour.
    void pack(const Sets& sets, std::uint32_t classes, std::uint32_t colour, const Step& step,
              std::span<std::uint64_t> words) const {
        Sets next;
        std::size_t count = 0;
        for (std::uint32_t one = 0; one <= classes; ++one) {
            const std::uint64_t set = (sets[one] & ~step.own) | (one == colour ? step.later : 0);
            if (set == 0) continue;
            std::size_t place = count++;
            for (; place > 0 && next[place - 1] > set; --place) next[place] = next[place - 1];
            next[place] = set;
        }
        for (std::size_t one = 0, word = 0, shift = 0; one < count; ++one, shift += width_) {
            if (shift + width_ > word_bits) {
                ++word;
                shift = 0;
            }
            words[word] |= next[one] << shift;
        }
    }

    std::vector<Step> steps_;
    std::size_t width_ = 0;
    std::size_t most_classes_ = 0;
    std::size_t words_ = endless;
    ColourWeights weights_;
    Budget* budget_;
};

}  // namespace tabia::detail
