// Counting Hamiltonian cycles by the frontier sweep. Once a vertex is done it has both its edges, so the edges
// chosen so far make paths whose ends are on the frontier. A state says of each vertex there whether it is bare,
// inside a path, or an end, and then where the other end is. This is the mate table of Knuth's SIMPATH.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <tabia/tour/schedule.hpp>
#include <vector>

namespace tabia::detail::touring {

/// A state in a key. Each field is its slot's mate, exclusive-or the slot, so that zero means bare.
template <unsigned FieldBits, std::size_t Words>
struct Mates {
    using Key = Bits<Words>;

    static constexpr unsigned inner = (1U << FieldBits) - 1;  ///< In place of a mate.
    static constexpr unsigned per_word = 64 / FieldBits;
    static constexpr unsigned slots = std::min<unsigned>({inner, per_word* Words, widest_frontier});

    static constexpr std::size_t word_of(unsigned slot) { return Words == 1 ? 0 : slot / per_word; }
    static constexpr unsigned shift_of(unsigned slot) { return (Words == 1 ? slot : slot % per_word) * FieldBits; }

    unsigned field(unsigned slot) const { return key.words[word_of(slot)] >> shift_of(slot) & inner; }
    unsigned operator[](unsigned slot) const { return field(slot) ^ slot; }
    void set(unsigned slot, unsigned mate) {
        std::uint64_t& word = key.words[word_of(slot)];
        word = (word & ~(std::uint64_t{inner} << shift_of(slot))) | std::uint64_t{mate ^ slot} << shift_of(slot);
    }

    Key key{};
};

/// The transitions of one stage.
template <class State>
class Junction {
    using Key = typename State::Key;

public:
    explicit Junction(const Stage& stage) : stage_(stage) {
        const auto& image = stage.mirrored;
        images_.resize(image.size());
        for (unsigned slot = 0; slot < image.size(); ++slot)
            for (unsigned mate = 0; mate <= image.size(); ++mate) {
                State state;
                state.set(image[slot], mate < image.size() ? image[mate] : State::inner);
                images_[slot][slot ^ (mate < image.size() ? mate : State::inner)] = state.key;
            }
    }

    /// Gives the vertex its missing edges in every way. Calls `emit(key)`, or `finish(prefix)` for a whole tour.
    template <class Emit, class Finish>
    void operator()(State state, Emit emit, Finish finish) const {
        const bool is_bare = !stage_.slot || state.field(*stage_.slot) == 0;
        const unsigned mate = is_bare ? 0 : state[*stage_.slot];
        if (!is_bare) state.set(*stage_.slot, *stage_.slot);
        std::uint64_t full = 0;
        for (std::uint64_t left = stage_.risks.empty() ? stage_.ahead : stage_.waiting; left != 0; left &= left - 1)
            full |= state[lowest(left)] == State::inner ? left & -left : 0;

        const auto offer = [&](const State& next, std::uint64_t used, std::uint64_t next_full) {
            if ((stage_.required & ~used) == 0 && is_viable(next, next_full)) emit(representative(next));
        };
        // Joins the path that ends far away at `end` to each of the choices.
        const auto extend = [&](State from, unsigned end, std::uint64_t choices, std::uint64_t used,
                                std::uint64_t now_full) {
            for (; choices != 0; choices &= choices - 1) {
                const unsigned slot = lowest(choices);
                const std::uint64_t chosen = choices & -choices;
                const unsigned far_end = state[slot];
                State next = from;
                next.set(slot, State::inner);
                if (slot == end) {
                    if ((stage_.required & ~(used | chosen)) == 0) close(next, finish);
                    continue;
                }
                next.set(end, far_end);
                next.set(far_end, end);
                offer(next, used | chosen, now_full | (far_end != slot ? chosen : 0));
            }
        };
        std::uint64_t choices = stage_.ahead & ~full;
        if (mate == State::inner) return offer(state, 0, full);
        if (!is_bare) return extend(state, mate, choices, 0, full);
        while (choices != 0) {
            const unsigned slot = lowest(choices);
            const std::uint64_t chosen = choices & -choices;
            State next = state;
            next.set(slot, State::inner);
            extend(next, state[slot], choices ^= chosen, chosen, full | (state[slot] != slot ? chosen : 0));
        }
    }

private:
    static unsigned lowest(std::uint64_t slots) { return static_cast<unsigned>(std::countr_zero(slots)); }

    /// Whether every waiting vertex can still get its two edges.
    bool is_viable(const State& state, std::uint64_t full) const {
        bool viable = true;
        for (const auto& [slot, has_one_beyond, neighbours] : stage_.risks) {
            const std::uint64_t open = neighbours & ~full;
            const int edges = int{has_one_beyond} + int{open != 0} + int{(open & (open - 1)) != 0};
            viable &= edges + int{state.field(slot) != 0} + static_cast<int>(full >> slot & 1) >= 2;
        }
        return viable;
    }

    Key representative(const State& state) const {
        if (images_.empty()) return state.key;
        Key image;
        for (unsigned slot = 0; slot < images_.size(); ++slot) image |= images_[slot][state.field(slot)];
        return image.words < state.key.words ? image : state.key;
    }

    template <class Finish>
    void close(const State& state, Finish finish) const {
        for (const auto& [prefix, slots] : stage_.finishes) {
            State whole;
            for (std::uint64_t left = slots; left != 0; left &= left - 1) whole.set(lowest(left), State::inner);
            if (whole.key == state.key) finish(prefix);
        }
    }

    const Stage& stage_;
    std::vector<std::array<Key, State::inner + 1>> images_;  ///< What each field adds to the mirror image.
};

template <unsigned FieldBits, std::size_t Words>
std::vector<Count> swept_with(const Circuit& circuit, const Schedule& schedule, const std::vector<Vertex>& prefixes,
                              Budget& budget) {
    using State = Mates<FieldBits, Words>;
    std::vector<Count> counts(prefixes.size());
    std::mutex counting;
    Stager stager(circuit, schedule, prefixes);
    Sweep<Words, CountsBySize> sweep({}, budget);
    for (Vertex done = 0; done < circuit.size() && sweep.states() > 0; ++done) {
        budget.report(static_cast<double>(done) / circuit.size());
        const Stage stage = stager.next();
        const Junction<State> junction(stage);
        const auto ahead = static_cast<std::uint32_t>(std::popcount(stage.ahead));
        sweep.advance(std::max(1U, ahead * (ahead + 1) / 2), 0,
                      [&](const Bits<Words>& key, const std::uint64_t* value, auto emit) {
                          junction(State{key}, emit, [&](std::size_t prefix) {
                              const std::scoped_lock lock(counting);
                              counts[prefix] += sweep.semiring().read(value)[0];
                          });
                      });
    }
    return counts;
}

/// How many Hamiltonian cycles each prefix of the order has. See `Stager`.
inline std::vector<Count> swept(const Circuit& circuit, const Schedule& schedule, const std::vector<Vertex>& prefixes,
                                Budget& budget) {
    if (schedule.width <= Mates<4, 1>::slots) return swept_with<4, 1>(circuit, schedule, prefixes, budget);
    if (schedule.width <= Mates<5, 2>::slots) return swept_with<5, 2>(circuit, schedule, prefixes, budget);
    if (schedule.width <= widest_frontier) return swept_with<6, 7>(circuit, schedule, prefixes, budget);
    fail<TooLarge>("the sweep takes a frontier of at most ", widest_frontier, " cells, and this one has ",
                   schedule.width);
}

}  // namespace tabia::detail::touring
