// A user's rule inside a question.
#pragma once

#include <array>
#include <bit>
#include <memory>
#include <tabia/rule/bound_rule.hpp>
#include <tabia/rule/rule.hpp>
#include <utility>

namespace tabia::detail {

/// A model's variables as the cells that a user's rule sees.
struct CellView {
    CellView(const MoveGraph& graph, Numbering numbering) : numbers(numbering), shape(graph.shape()) {
        const auto spare_bit = static_cast<std::uint32_t>((graph.size() + 63) / 64 * 64);
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) cells.push_back(graph.cell(vertex));
        for_each_cell(shape, [&](const Cell& cell) { bit_at.push_back(graph.vertex(cell).value_or(spare_bit)); });
        bit_at.push_back(spare_bit);
    }

    Cells cells_of(std::span<const Variable> chosen, const Kinds& kinds) const {
        Cells pieces;
        for (const Variable piece : chosen)
            if (has_kind(kinds, numbers.kind_of(piece))) pieces.push_back(cells[numbers.vertex_of(piece)]);
        return pieces;
    }

    /// `ruled_out` has a bit for each vertex, and a spare word.
    PartialSolution partial(const Cells& pieces, std::uint64_t* ruled_out) const {
        return PartialSolution({shape, bit_at.data(), bit_at.size() - 1, &pieces, ruled_out});
    }

    Numbering numbers;
    Shape shape;
    Cells cells;
    std::vector<std::uint32_t> bit_at;
};

class UsersRule final : public BoundRule {
public:
    explicit UsersRule(CustomRule rule) : rule_(std::move(rule)) {}

    Verdict check(const Position& position) const override {
        Cells subjects = position.pieces;
        Cells others = position.pieces;
        std::erase_if(subjects, [&](const Cell& piece) { return !position.has_subject(piece); });
        std::erase_if(others, [&](const Cell& piece) { return !position.has_other(piece); });
        if (rule_.holds_between ? rule_.holds_between(subjects, others) : holds(*position.arena, position.pieces))
            return {};
        return rule_.name.empty() ? faulty("the pieces break a rule that was given as code")
                                  : faulty("the pieces break the rule ", in_quotes(rule_.name));
    }

    /// The model refers to this rule and to the graph.
    void lower(Lowering& lowering) const override {
        const auto view = std::make_shared<const CellView>(lowering.graph(), lowering.numbers);
        const Scope scope = lowering.scope;
        const Kinds both = scope.both();
        const bool is_read = rule_.read && both.size() == 1 && (lowering.trusts_users || !rule_.holds);
        Opaque opaque;
        opaque.holds = [=, this, arena = lowering.kinds[0]](const Variables& solution) {
            if (rule_.holds_between)
                return rule_.holds_between(view->cells_of(solution, scope.subjects),
                                           view->cells_of(solution, scope.others));
            return (is_read && !rule_.holds) || holds(arena, view->cells_of(solution, both));
        };
        opaque.is_kept_by = [this, view, graph = &lowering.graph(),
                             trusts = lowering.trusts_users](const std::vector<std::uint32_t>& image) {
            const auto moved = [&](Vertex vertex) {
                return view->numbers.vertex_of(image[view->numbers.variable(vertex, 0)]);
            };
            return std::ranges::is_sorted(image) ||
                   (trusts && rule_.is_kept_by && rule_.is_kept_by([&](const Cell& cell) {
                       const auto vertex = graph->vertex(cell);
                       if (!vertex) fail("a motion acts on free cells, and ", cell, " is not one");
                       return view->cells[moved(*vertex)];
                   }));
        };
        if ((rule_.prune || rule_.prune_between) && lowering.trusts_users)
            opaque.make_pruner = [=, this] {
                return rule_.prune && view->numbers.kinds == 1 ? pruner(view) : pruner(view, scope);
            };
        if (is_read)
            opaque.reader = Reader{lowering.pieces_of(both), rule_.state_words, rule_.start,
                                   [this, view](Reader::State& state, Variable variable, bool value) {
                                       return rule_.read(state, view->cells[view->numbers.vertex_of(variable)], value);
                                   },
                                   rule_.accepts};
        lowering.model.opaques.push_back(std::move(opaque));
    }

    void identify(Fingerprint& hash, const Budget& /*budget*/) const override {
        if (rule_.name.empty())
            fail<Unsupported>(
                "a count is split into tasks only if each rule of your own has a name(), which tells its "
                "checkpoints and shards from those of another rule");
        hash.add("custom", std::vector<unsigned char>(rule_.name.begin(), rule_.name.end()));
    }

private:
    bool holds(const Arena& arena, const Cells& pieces) const {
        if (rule_.holds) return rule_.holds(pieces);
        CustomRule::State state = rule_.start;
        for (std::uint64_t index = 0; index < volume(arena.shape()); ++index)
            if (const Cell cell = cell_at(arena.shape(), index);
                arena.is_free(cell) && !rule_.read(state, cell, std::ranges::binary_search(pieces, cell)))
                return false;
        return rule_.accepts(state);
    }

    /// With one kind, a vertex is a variable, and the list of pieces changes only at its end.
    Opaque::Pruner pruner(const std::shared_ptr<const CellView>& view) const {
        return [this, view, pieces = Cells{}](std::span<const Variable> chosen,
                                              std::span<std::uint64_t> ruled_out) mutable {
            while (pieces.size() >= chosen.size()) pieces.pop_back();
            while (pieces.size() < chosen.size()) pieces.push_back(view->cells[chosen[pieces.size()]]);
            PartialSolution partial = view->partial(pieces, ruled_out.data());
            return rule_.prune(partial);
        };
    }

    Opaque::Pruner pruner(const std::shared_ptr<const CellView>& view, const Scope& scope) const {
        const std::array sides{rule_.prune ? scope.both() : scope.subjects, rule_.prune ? Kinds{} : scope.others};
        return [this, view, sides](std::span<const Variable> chosen, std::span<std::uint64_t> ruled_out) {
            const std::uint32_t newest = view->numbers.kind_of(chosen.back());
            if (!has_kind(sides[0], newest) && !has_kind(sides[1], newest)) return true;
            const std::size_t words = (view->cells.size() + 63) / 64;
            const std::array pieces{view->cells_of(chosen, sides[0]), view->cells_of(chosen, sides[1])};
            std::vector<std::uint64_t> barred(2 * (words + 1));
            PartialSolution first = view->partial(pieces[0], barred.data());
            PartialSolution second = view->partial(pieces[1], &barred[words + 1]);
            if (!(rule_.prune ? rule_.prune(first) : rule_.prune_between(first, second))) return false;
            for (const std::size_t side : {0, 1})
                for (Vertex word = 0; word < words; ++word)
                    for (std::uint64_t left = barred[side * (words + 1) + word]; left != 0; left &= left - 1)
                        for (const std::uint32_t kind : sides[side]) {
                            const Variable piece = view->numbers.variable(64 * word + std::countr_zero(left), kind);
                            ruled_out[piece / 64] |= std::uint64_t{1} << piece % 64;
                        }
            return true;
        };
    }

    CustomRule rule_;
};

}  // namespace tabia::detail
