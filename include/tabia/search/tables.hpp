// A model laid out for the search. A partial solution is one run of words, copied at each level. Its words come in
// pairs: which of 64 variables are true, and which are false. So a literal is one bit, and a set of literals is a few
// masks, however large the board.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <span>
#include <tabia/core/bits.hpp>
#include <tabia/model/demands.hpp>
#include <tabia/model/packings.hpp>
#include <utility>
#include <vector>

namespace tabia::detail {

using Word = std::uint64_t;
using Bit = std::uint32_t;

/// The members of a set that lie in one word.
struct Patch {
    Word mask = 0;
    std::uint32_t word = 0;
};
using Patches = std::span<const Patch>;

class PatchLists {
public:
    PatchLists() = default;
    explicit PatchLists(std::vector<std::vector<Bit>> sets) {
        for (std::vector<Bit>& set : sets) push_back(std::move(set));
    }

    std::size_t size() const { return starts_.size() - 1; }
    Patches operator[](std::size_t set) const {
        return {patches_.data() + starts_[set], patches_.data() + starts_[set + 1]};
    }

    void push_back(std::vector<Bit> set) {
        std::ranges::sort(set);
        for (const Bit bit : set) {
            if (patches_.size() == starts_.back() || patches_.back().word != bit / 64)
                patches_.push_back({0, bit / 64});
            patches_.back().mask |= Word{1} << bit % 64;
        }
        starts_.push_back(static_cast<std::uint32_t>(patches_.size()));
    }

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<Patch> patches_;
};

constexpr Bit true_bit(Variable variable) { return variable / 64 * 128 + variable % 64; }
constexpr Bit opposite(Bit bit) { return bit ^ 64; }
constexpr Bit false_bit(Variable variable) { return opposite(true_bit(variable)); }
constexpr Variable variable_at(Bit bit) { return bit / 128 * 64 + bit % 64; }

inline bool has_bit(const Word* words, Bit bit) { return (words[bit / 64] >> bit % 64 & 1) != 0; }
inline void set_bit(Word* words, Bit bit) { words[bit / 64] |= Word{1} << bit % 64; }
inline void clear_bit(Word* words, Bit bit) { words[bit / 64] &= ~(Word{1} << bit % 64); }
inline Word undecided(const Word* state, std::uint32_t word) { return ~(state[word] | state[word ^ 1]); }
inline bool is_open(const Word* state, Variable variable) {
    return (undecided(state, variable / 64 * 2) >> variable % 64 & 1) != 0;
}

/// Calls `visit` with each set bit of a word, counting from `first`.
template <class Visit>
void for_each_bit(Word word, std::uint32_t first, Visit visit) {
    for (; word != 0; word &= word - 1) visit(first + static_cast<std::uint32_t>(std::countr_zero(word)));
}

inline int count_in(Patches set, const Word* words) {
    int count = 0;
    for (const auto [mask, word] : set) count += bit_count(mask & words[word]);
    return count;
}
inline int count_undecided(Patches literals, const Word* state) {
    int count = 0;
    for (const auto [mask, word] : literals) count += bit_count(mask & undecided(state, word));
    return count;
}
/// The literals must be variables of the model, not negated.
template <class Visit>
void for_each_open(Patches literals, const Word* state, Visit visit) {
    for (const auto [mask, word] : literals) for_each_bit(mask & undecided(state, word), 32 * word, visit);
}

inline std::vector<Bit> true_bits(const Variables& variables) {
    std::vector<Bit> bits;
    for (const Variable variable : variables) bits.push_back(true_bit(variable));
    return bits;
}

/// What all threads share.
struct SearchTables {
    static constexpr std::size_t most_variables = 1 << 16;

    struct DemandRow {
        Bit guard = 0;
        int least = 0;
        int spare = 0;          ///< How many of its literals may be false.
        bool is_limit = false;  ///< They are all negated variables.
    };
    struct PackingRows {
        PatchLists groups;  ///< The last is the loose variables.
        std::vector<int> most;
    };

    struct QuotaRows {
        PatchLists members;
        int least = 0;
        std::vector<PackingRows> packings;
    };
    struct PrivacyRows {
        std::size_t offset = 0;  ///< In the state: the lists that have a true member, and then those that have two.
        std::size_t words = 0;
        std::vector<Word> owners;   ///< By block.
        std::vector<Word> members;  ///< Of each list, by block.
        PatchLists lists_of;        ///< For each variable.
    };
    struct LinkageRows {
        const Linkage* linkage;
        std::vector<Word> vertices;                                  ///< By block.
        PatchLists beside;                                           ///< By blocks, for links that are always there.
        std::vector<std::vector<std::pair<Variable, Bit>>> perhaps;  ///< The other links, with their conditions.
    };

    /// The model must outlive the tables.
    SearchTables(const Model& searched, const Budget& budget)
        : model(&searched), blocks((searched.variables() + 63) / 64) {
        if (searched.variables() > most_variables)
            throw Stopped{text("the search takes at most ", most_variables, " cells, not ", searched.variables())};
        charge = Charge(budget, 8 * searched.bytes());
        const Demands flat(searched, budget);
        literal_words = 2 * (blocks + (flat.variables - searched.variables() + 64) / 64);
        demand_words = (flat.list.size() + 63) / 64;
        state_words = literal_words + demand_words + 1;
        add_demands(flat, budget);
        add_score(flat);
        Variables all(searched.variables());
        std::iota(all.begin(), all.end(), 0U);
        variables.push_back(true_bits(all));
        packings = rows_of(packings_of(searched, budget));
        for (const Quota& quota : searched.quotas)
            quotas.push_back(
                {PatchLists({true_bits(quota.members)}), quota.least, rows_of(packings_of(searched, budget, &quota))});
        for (const Privacy& privacy : searched.privacies) add_privacy(privacy, budget);
        for (const Linkage& linkage : searched.linkages) add_linkage(linkage, flat);
        if (searched.family) family = std::make_unique<const SearchTables>(*searched.family, budget);
    }

    /// The first bit past the variables is always true, and the gates follow it.
    Bit bit_of(Literal literal) const {
        const std::size_t first = 64 * blocks;
        const std::size_t node = literal.node();
        const std::size_t index = is_constant(literal)        ? first
                                  : node < model->variables() ? node
                                                              : node - model->variables() + first + 1;
        return true_bit(static_cast<Variable>(index)) + (literal.is_negated() ? 64 : 0);
    }
    bool is_variable(Bit bit) const { return bit < 128 * blocks; }
    Patches all_variables() const { return variables[0]; }

    Word* unsettled(Word* state) const { return state + literal_words; }
    Word& size(Word* state) const { return state[literal_words + demand_words]; }

    const Model* model;
    std::size_t blocks;
    std::size_t literal_words = 0;
    std::size_t demand_words = 0;
    std::size_t state_words = 0;
    PatchLists variables;

    std::vector<DemandRow> demands;
    PatchLists scopes;
    /// A need is a demand that true variables help to meet. Its scope is cut into those and the other literals.
    std::vector<Word> needs;
    PatchLists helpers;
    PatchLists others;
    PatchLists helped_by;     ///< For each variable, its needs.
    bool only_limits = true;  ///< Every demand is an upper limit on true variables, if a variable is true or always.

    // For each literal, what follows when it comes true.
    PatchLists implied;
    PatchLists woken;
    PatchLists settled;
    PatchLists woken_by_word;
    std::vector<Word> implies;  ///< The literals that imply some.
    std::vector<Word> matters;  ///< Those that wake or settle a demand.

    PatchLists counted;  ///< The literals of the score, and then those of them that no one variable makes true.
    PatchLists gains;    ///< For each variable, the counted literals that it makes true.
    PatchLists losses;   ///< Those that it makes false.

    std::vector<PackingRows> packings;
    std::vector<QuotaRows> quotas;
    std::vector<PrivacyRows> privacies;
    std::vector<LinkageRows> linkages;
    std::unique_ptr<const SearchTables> family;
    Charge charge;

private:
    bool is_piece(Literal literal) const { return model->circuit.is_variable(literal) && !literal.is_negated(); }

    void add_demands(const Demands& flat, const Budget& budget) {
        std::vector<std::vector<Bit>> implications(64 * literal_words);
        std::vector<std::vector<Bit>> wakes(64 * literal_words);
        std::vector<std::vector<Bit>> settles(64 * literal_words);
        std::vector<std::vector<Bit>> helps(model->variables());
        Pulse pulse(budget, 1 << 16);
        for (Variable variable = 0; variable < model->variables(); ++variable) {
            pulse(std::ssize(model->conflicts[variable]) + 1);
            for (const Variable other : model->conflicts[variable])
                implications[true_bit(variable)].push_back(false_bit(other));
        }
        needs.assign(demand_words, 0);
        for (const auto& [guard, least, scope] : flat.list) {
            pulse(std::ssize(scope) + 1);
            const auto number = static_cast<Bit>(demands.size());
            demands.push_back({bit_of(guard), least, static_cast<int>(scope.size()) - least,
                               std::ranges::all_of(scope, [&](Literal one) { return is_piece(!one); })});
            wakes[bit_of(guard)].push_back(number);
            settles[bit_of(!guard)].push_back(number);
            only_limits &= guard == always || is_piece(guard);
            std::vector<Bit> all;
            std::vector<Bit> pieces;
            std::vector<Bit> rest;
            for (const Literal literal : scope) {
                (is_piece(literal) ? pieces : rest).push_back(all.emplace_back(bit_of(literal)));
                wakes[bit_of(!literal)].push_back(number);
                if (least == 1) settles[bit_of(literal)].push_back(number);
                if (is_piece(literal)) helps[literal.node()].push_back(number);
                only_limits &= is_piece(!literal) && literal != !guard;
            }
            if (!pieces.empty()) set_bit(needs.data(), number);
            scopes.push_back(std::move(all));
            helpers.push_back(std::move(pieces));
            others.push_back(std::move(rest));
        }
        implies.assign(literal_words, 0);
        matters.assign(literal_words, 0);
        std::vector<std::vector<Bit>> wakes_by_word(literal_words);
        for (Bit bit = 0; bit < 64 * literal_words; ++bit) {
            if (!implications[bit].empty()) set_bit(implies.data(), bit);
            if (!wakes[bit].empty() || !settles[bit].empty()) set_bit(matters.data(), bit);
            std::ranges::copy(wakes[bit], std::back_inserter(wakes_by_word[bit / 64]));
        }
        implied = PatchLists(std::move(implications));
        woken = PatchLists(std::move(wakes));
        settled = PatchLists(std::move(settles));
        woken_by_word = PatchLists(std::move(wakes_by_word));
        helped_by = PatchLists(std::move(helps));
    }

    void add_score(const Demands& flat) {
        std::vector<std::vector<Bit>> sets(2);
        std::vector<std::vector<Bit>> gained(model->variables());
        std::vector<std::vector<Bit>> lost(model->variables());
        const auto is_cover = [&](const Gate& gate) {
            return gate.is_or() && std::ranges::all_of(gate.inputs, [&](Literal input) { return is_piece(input); });
        };
        for (std::size_t term = 0; term < flat.counted.size(); ++term) {
            const Gate gate = model->circuit.gate(model->score.counted[term]);
            const Bit bit = sets[0].emplace_back(bit_of(flat.counted[term]));
            if (!is_cover(gate)) sets[1].push_back(bit);
            if (is_cover(gate) || is_cover(!gate))
                for (const Literal input : gate.inputs)
                    (input.is_negated() ? lost : gained)[input.node()].push_back(bit);
        }
        counted = PatchLists(std::move(sets));
        gains = PatchLists(std::move(gained));
        losses = PatchLists(std::move(lost));
    }

    static std::vector<PackingRows> rows_of(const std::vector<Packing>& listed) {
        std::vector<PackingRows> all;
        for (const Packing& packing : listed) {
            PackingRows& rows = all.emplace_back();
            for (const auto& [members, most] : packing.groups) {
                rows.groups.push_back(true_bits(members));
                rows.most.push_back(most);
            }
            rows.groups.push_back(true_bits(packing.loose));
            rows.most.push_back(static_cast<int>(packing.loose.size()));
        }
        return all;
    }

    std::vector<Word> by_block(const Variables& set) const {
        std::vector<Word> words(blocks);
        for (const Variable variable : set) set_bit(words.data(), variable);
        return words;
    }

    void add_privacy(const Privacy& privacy, const Budget& budget) {
        budget.require_memory(16.0 * static_cast<double>(blocks * privacy.lists.size()));
        PrivacyRows& rows =
            privacies.emplace_back(state_words, (privacy.lists.size() + 63) / 64, by_block(privacy.owners));
        state_words += 2 * rows.words;
        std::vector<std::vector<Bit>> lists_of(model->variables());
        for (Bit list = 0; list < privacy.lists.size(); ++list) {
            std::ranges::copy(by_block(privacy.lists[list]), std::back_inserter(rows.members));
            for (const Variable member : privacy.lists[list]) lists_of[member].push_back(list);
        }
        rows.lists_of = PatchLists(std::move(lists_of));
    }

    void add_linkage(const Linkage& linkage, const Demands& flat) {
        LinkageRows& rows = linkages.emplace_back(LinkageRows{&linkage, by_block(linkage.vertices), {}, {}});
        std::vector<std::vector<Bit>> beside(model->variables());
        rows.perhaps.resize(model->variables());
        for (const auto& [one, other, when] : linkage.links)
            for (const auto& [from, to] : {std::pair(one, other), std::pair(other, one)}) {
                if (when == always)
                    beside[from].push_back(to);
                else
                    rows.perhaps[from].emplace_back(to, bit_of(flat.name_of(when)));
            }
        rows.beside = PatchLists(std::move(beside));
    }
};

}  // namespace tabia::detail
