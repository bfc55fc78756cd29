// A user's rule inside a question.
#pragma once

#include <memory>
#include <tabia/rule/bound_rule.hpp>
#include <tabia/rule/graphs.hpp>
#include <tabia/rule/rule.hpp>
#include <utility>

namespace tabia::detail {

class UsersRule final : public BoundRule {
public:
    explicit UsersRule(CustomRule rule) : rule_(std::move(rule)) {}

    Verdict check(const Position& position) const override {
        if (holds(*position.arena, position.pieces)) return {};
        return rule_.name.empty() ? faulty("the pieces break a rule that was given as code")
                                  : faulty("the pieces break the rule ", in_quotes(rule_.name));
    }

    /// The model refers to this rule and to the graph.
    void lower(Lowering& lowering) const override {
        const MoveGraph* const graph = &lowering.graph();
        Opaque opaque;
        opaque.holds = [this, graph](const Variables& solution) {
            return !rule_.holds || rule_.holds(cells_of(*graph, solution));
        };
        opaque.is_kept_by = [this, graph, trusts = lowering.trusts_users](const std::vector<std::uint32_t>& image) {
            return std::ranges::is_sorted(image) ||
                   (trusts && rule_.is_kept_by && rule_.is_kept_by([&](const Cell& cell) {
                       const auto vertex = graph->vertex(cell);
                       if (!vertex) fail("a motion acts on free cells, and ", cell, " is not one");
                       return graph->cell(image[*vertex]);
                   }));
        };
        const auto cells = std::make_shared<const Cells>(cells_of(*graph, all_variables(lowering.model)));
        if (rule_.prune && lowering.trusts_users)
            opaque.make_pruner = [this, graph, cells] { return pruner(graph, cells); };
        if (rule_.read && (lowering.trusts_users || !rule_.holds))
            opaque.reader = Reader{all_variables(lowering.model), rule_.state_words, rule_.start,
                                   [this, cells](Reader::State& state, Variable variable, bool value) {
                                       return rule_.read(state, (*cells)[variable], value);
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

    Opaque::Pruner pruner(const MoveGraph* graph, const std::shared_ptr<const Cells>& cells) const {
        const auto spare_bit = static_cast<std::uint32_t>((graph->size() + 63) / 64 * 64);
        std::vector<std::uint32_t> bit_at;
        for_each_cell(graph->shape(),
                      [&](const Cell& cell) { bit_at.push_back(graph->vertex(cell).value_or(spare_bit)); });
        bit_at.push_back(spare_bit);
        return [this, graph, cells, bit_at, pieces = Cells{}](std::span<const Variable> chosen,
                                                              std::span<std::uint64_t> ruled_out) mutable {
            while (pieces.size() >= chosen.size()) pieces.pop_back();
            while (pieces.size() < chosen.size()) pieces.push_back((*cells)[chosen[pieces.size()]]);
            PartialSolution partial({graph->shape(), bit_at.data(), bit_at.size() - 1, &pieces, ruled_out.data()});
            return rule_.prune(partial);
        };
    }

    CustomRule rule_;
};

}  // namespace tabia::detail
