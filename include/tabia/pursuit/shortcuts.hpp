// Two arguments about attackers of one kind that spare the largest tables.
//
// A set-up that attacks every empty cell wins in one move, which nothing betters: Moser's "Attack
// Everything in Sight". And if the attackers' moves cut the board into parts, as a bishop's do, the
// defender may keep to the part that has too few of them, so the parts' needs add up to a lower bound.
#pragma once

#include <algorithm>
#include <optional>
#include <tabia/pursuit/retrograde.hpp>
#include <tabia/search/walker.hpp>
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
public:
    CoverSearch(const Field& field, const Budget& budget)
        : field_(field), model_(covers_of(field, budget)), tables_(model_, budget), walker_(tables_, budget) {}

    std::optional<Men> find(std::size_t size) {
        constexpr std::int64_t effort = 30'000'000;
        const std::int64_t limit = walker_.work() + effort;
        if (!walker_.go_to(Goal::of_size(static_cast<int>(size)), {})) return std::nullopt;
        const auto cells = walker_.first([&] { return walker_.work() < limit; });
        return cells ? std::optional(men_on(*cells)) : std::nullopt;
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
    static Men men_on(const Variables& cells) {
        Men men;
        for (const Vertex cell : cells) men.push_back(man(0, cell));
        return men;
    }

    /// The covers ignore blocking, so each set-up is also tried by the rules of the game.
    static Model covers_of(const Field& field, const Budget& budget) {
        std::vector<Literals> coverers(field.size());
        for (Vertex from = 0; from < field.size(); ++from) {
            coverers[from].push_back(Literal::of(from));
            for (const Ray& ray : field.rays[0][from])
                for (const Vertex to : ray) coverers[to].push_back(Literal::of(from));
        }
        Model model(field.size());
        for (const Literals& ways : coverers) model.require(model.circuit.any_of(ways));
        model.opaques.push_back(
            {.holds = [&field](const Variables& cells) { return attacks_everything(field, men_on(cells)); }});
        model.tidy(budget);
        return model;
    }

    const Field& field_;
    Model model_;
    SearchTables tables_;
    Walker walker_;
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
