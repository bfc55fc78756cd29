// Two arguments about attackers of one kind that spare the largest tables.
//
// A set-up that attacks every empty cell wins in one move, which nothing betters: Moser's "Attack
// Everything in Sight". And if the attackers' moves cut the board into parts, as a bishop's do, the
// defender may keep to the part that has too few of them, so the parts' needs add up to a lower bound.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/pursuit/retrograde.hpp>
#include <vector>

namespace tabia::detail::chase {

inline bool attacks_everything(const Field& field, const Men& men) {
    for (Vertex cell = 0; cell < field.size(); ++cell)
        if (const State state{men, cell}; !holds(men, cell) && !capture_among(attackers_moves(field, state), state))
            return false;
    return true;
}

/// A search for dominating set-ups that gives up after a fixed effort. Finding none proves nothing.
class CoverSearch {
    using Set = Bits<Pursuit::most_cells / 64>;

public:
    CoverSearch(const Field& field, const Budget& budget) : field_(field), covers_(field.size()), pulse_(budget, 256) {
        for (Vertex from = 0; from < field.size(); ++from) {
            covers_[from].insert(from);
            for (const Ray& ray : field.rays[0][from]) covers_[from] |= Set::of(ray);
        }
    }

    std::optional<Men> find(std::size_t size) {
        size_ = size;
        effort_ = 2'000'000;
        men_.clear();
        return extend(Set::first(field_.size()), {}) ? std::optional(men_) : std::nullopt;
    }

    /// The smallest that it finds.
    std::optional<Men> smallest() {
        std::optional<Men> best;
        for (std::size_t size = std::min<std::size_t>(Pursuit::most_attackers, field_.size() - 1); size > 0; --size) {
            const auto found = find(size);
            if (!found) break;
            best = found;
        }
        return best;
    }

private:
    /// Branches on the first open cell, the widest cover first.
    bool extend(const Set& open, Set tried) {
        if (open.empty()) return complete();
        pulse_();
        effort_ -= static_cast<std::int64_t>(field_.size());
        std::vector<std::pair<int, Vertex>> choices;
        int widest = 0;
        for (Vertex cell = 0; cell < field_.size(); ++cell) {
            if (tried.contains(cell)) continue;
            int gain = 0;
            for (std::size_t word = 0; 64 * word < field_.size(); ++word)
                gain += std::popcount(covers_[cell].words[word] & open.words[word]);
            widest = std::max(widest, gain);
            if (covers_[cell].contains(open.front())) choices.emplace_back(-gain, cell);
        }
        if (widest * static_cast<int>(size_ - men_.size()) < open.size()) return false;
        std::ranges::sort(choices);
        for (const auto& [loss, cell] : choices) {
            tried.insert(cell);
            men_.push_back(man(0, cell));
            if (effort_ > 0 && extend(open - covers_[cell], tried)) return true;
            men_.pop_back();
        }
        return false;
    }

    /// The covers ignore blocking, so the set-up is tried by the rules.
    bool complete() {
        Men men = men_;
        for (Vertex cell = 0; men.size() < size_; ++cell)
            if (!holds(men, cell)) men.push_back(man(0, cell));
        std::ranges::sort(men);
        effort_ -= static_cast<std::int64_t>(field_.size() * size_);
        if (!attacks_everything(field_, men)) return false;
        men_ = men;
        return true;
    }

    const Field& field_;
    std::vector<Set> covers_;
    Pulse pulse_;
    std::size_t size_ = 0;
    std::int64_t effort_ = 0;
    Men men_;
};

/// A part of the field alone. Rays end where they would leave it, so nothing outside can block them.
inline Field part_of(const Field& field, const std::vector<Vertex>& part) {
    Field smaller = field;
    smaller.cells.clear();
    for (const Vertex vertex : part) smaller.cells.push_back(field.cells[vertex]);
    for (std::size_t kind = 0; kind < field.rays.size(); ++kind) {
        smaller.rays[kind].clear();
        for (const Vertex vertex : part)
            for (Ray& ray : smaller.rays[kind].emplace_back(field.rays[kind][vertex])) {
                ray.erase(std::ranges::find_if(ray, [&](Vertex to) { return !smaller.has(field.cells[to]); }),
                          ray.end());
                for (Vertex& to : ray) to = smaller.vertex(field.cells[to]);
            }
    }
    return smaller;
}

/// Raises `needed`, from 0, to a number of attackers below which all fail; but no further than `enough`.
/// Within a part the attackers may pass, which stands for a move made elsewhere.
inline void add_needs_of_parts(const Field& field, std::size_t& needed, std::size_t enough,
                               const std::shared_ptr<Budget>& budget) {
    const auto parts = components(field.size(), [&](const auto& join) {
        for (Vertex from = 0; from < field.size(); ++from)
            for (const Ray& ray : field.rays[0][from])
                for (const Vertex to : ray) join(from, to);
    });
    for (std::size_t index = 0; parts.size() > 1 && index < parts.size() && needed < enough; ++index) {
        const Field part = part_of(field, parts[index]);
        for (std::size_t attackers = 0; attackers < part.size() && needed < enough; ++attackers, ++needed) {
            const auto analysis = analysis_of(part, {attackers}, true, budget);
            while (!analysis->winner() && analysis->deepen()) {
            }
            if (analysis->winner()) break;
        }
    }
}

}  // namespace tabia::detail::chase
