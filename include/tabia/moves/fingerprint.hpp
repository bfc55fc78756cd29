// All that defines a question about moves, and nothing of how it is solved. Checkpoints store it, so it may never
// change.
#pragma once

#include <set>
#include <string>
#include <tabia/engine/job.hpp>
#include <tabia/moves/frame.hpp>
#include <vector>

namespace tabia::detail {

/// `fixing` are further symmetries that solutions keep.
inline Fingerprint fingerprint_of(const MoveFrame& frame, const std::vector<Permutation>& fixing,
                                  const Budget& budget) {
    const MoveQuestion& asked = frame.question;
    const MoveGraph& graph = frame.graph;
    Fingerprint hash;
    hash.add("moves", asked.form, asked.is_tour, frame.is_oriented, asked.induced, asked.uncrossed, asked.connected,
             asked.acyclic, asked.minimal, asked.maximal, frame.is_impossible, frame.may_start, frame.may_end);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) hash.add(frame.cell(vertex), graph.targets(vertex));
    for (const std::vector<Arc>* list : {&frame.forced, &frame.avoided}) {
        hash.add(list->size());
        for (const auto [from, to] : *list) hash.add(from, to);
    }
    std::set<std::vector<unsigned char>> words;
    const auto add_word = [&](const std::string& word) { words.emplace(word.begin(), word.end()); };
    for (const CountRange& range : asked.degrees) add_word(text("degree ", range));
    for (const CustomMoveRule& rule : asked.rules) {
        if (rule.name.empty())
            fail<Unsupported>(
                "a count is split into tasks only if each rule of your own has a name(), which tells its "
                "checkpoints and shards from those of another rule");
        add_word("rule " + rule.name);
    }
    hash.add(words, fixing, asked.symmetries, asked.wishes.has_score);
    for (const Arc& arc : frame.arcs(budget)) hash.add(asked.weights ? frame.gain_of(arc) : 0);
    return hash;
}

}  // namespace tabia::detail
