// A linkage in the search. What cannot be reached from the true variables is ruled out of a connected set, and what is
// beside two members of one component is ruled out of an acyclic one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <tabia/search/propagator.hpp>
#include <vector>

namespace tabia::detail {

class LinkChecker {
public:
    explicit LinkChecker(std::size_t blocks) : left_(blocks), beside_(blocks), beside_two_(blocks) {}

    /// False if the linkage cannot be kept. If the true variables are in several parts that must be joined, `bridges`
    /// gets the open ones beside the first part, of which one must be true.
    bool check(const SearchTables::LinkageRows& rows, Word* state, Propagator& propagator, Variables& bridges) {
        if (rows.linkage->acyclic && !keep_acyclic(rows, state, propagator)) return false;
        return !rows.linkage->connected || keep_connected(rows, state, propagator, bridges);
    }

private:
    enum class Links { sure, possible };

    static bool is_empty(const std::vector<Word>& set) {
        return std::ranges::all_of(set, [](Word word) { return word == 0; });
    }

    void take_true_vertices(const SearchTables::LinkageRows& rows, const Word* state) {
        for (std::size_t block = 0; block < left_.size(); ++block)
            left_[block] = rows.vertices[block] & state[2 * block];
    }

    Variable first_left() const {
        const auto found = std::ranges::find_if(left_, [](Word word) { return word != 0; });
        return static_cast<Variable>(64 * (found - left_.begin()) + std::countr_zero(*found));
    }

    /// Takes the component of `first` out of `left_`, and notes what is beside one member of it or two. Returns whether
    /// it is a tree.
    bool take_component(Variable first, const SearchTables::LinkageRows& rows, const Word* state, Links links,
                        Propagator& propagator) {
        for (std::vector<Word>* set : {&beside_, &beside_two_}) std::ranges::fill(*set, 0);
        bool is_tree = true;
        clear_bit(left_.data(), first);
        for (waiting_.assign(1, first); !waiting_.empty();) {
            const Variable vertex = waiting_.back();
            waiting_.pop_back();
            propagator.work += 8;
            is_tree &= !has_bit(beside_two_.data(), vertex);
            const auto meet = [&](Word others, std::uint32_t block) {
                beside_two_[block] |= beside_[block] & others;
                beside_[block] |= others;
                for_each_bit(others & left_[block], 64 * block, [&](Variable next) { waiting_.push_back(next); });
                left_[block] &= ~others;
            };
            for (const auto [mask, block] : rows.beside[vertex]) meet(mask, block);
            for (const auto& [other, when] : rows.perhaps[vertex])
                if (links == Links::sure ? has_bit(state, when) : !has_bit(state, opposite(when)))
                    meet(Word{1} << other % 64, other / 64);
        }
        return is_tree;
    }

    bool keep_acyclic(const SearchTables::LinkageRows& rows, Word* state, Propagator& propagator) {
        for (take_true_vertices(rows, state); !is_empty(left_);) {
            if (!take_component(first_left(), rows, state, Links::sure, propagator)) return false;
            for (std::uint32_t block = 0; block < left_.size(); ++block)
                propagator.rule_out(state, block, beside_two_[block]);
        }
        return true;
    }

    bool keep_connected(const SearchTables::LinkageRows& rows, Word* state, Propagator& propagator,
                        Variables& bridges) {
        take_true_vertices(rows, state);
        const bool has_none = is_empty(left_);
        const Variable first = has_none ? 0 : first_left();
        if (!has_none) take_component(first, rows, state, Links::possible, propagator);
        if (!is_empty(left_))
            for (std::uint32_t block = 0; block < left_.size(); ++block)
                for_each_bit(beside_[block] & undecided(state, 2 * block), 64 * block,
                             [&](Variable bridge) { bridges.push_back(bridge); });

        for (std::size_t block = 0; block < left_.size(); ++block)
            left_[block] = rows.vertices[block] & ~state[2 * block + 1];
        if (has_none) return !is_empty(left_);
        take_component(first, rows, state, Links::possible, propagator);
        for (std::uint32_t block = 0; block < left_.size(); ++block)
            if (!propagator.assign(state, 2 * block + 1, left_[block])) return false;
        return true;
    }

    std::vector<Word> left_;
    std::vector<Word> beside_;
    std::vector<Word> beside_two_;
    Variables waiting_;
};

}  // namespace tabia::detail
