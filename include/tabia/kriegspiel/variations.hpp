// A strategy as a tree of variations. A run of tries with one answer each is one line. Where the answers
// part, each gets a line further in. A node that is reached twice is written once, under a label.
#pragma once

#include <ostream>
#include <string>
#include <tabia/kriegspiel/strategy.hpp>
#include <vector>

namespace tabia {

/// Throws if the strategy has a try that White's men do not allow, or a node that is missing.
inline void write_variations(std::ostream& out, const Kriegspiel& start, const KriegspielStrategy& strategy) {
    const auto& nodes = strategy.nodes;
    if (nodes.empty()) detail::fail("the strategy has no nodes");
    std::vector<int> arrivals(nodes.size());
    arrivals[0] = 1;
    for (const auto& node : nodes)
        for (const auto& [said, next] : node.next) {
            if (next >= nodes.size()) detail::fail("the strategy has no node ", next);
            ++arrivals[next];
        }

    struct Branch {
        std::size_t node;
        detail::krieg::Scene scene;
        std::size_t depth;
        std::string answer;
    };
    std::vector<bool> written(nodes.size());
    for (std::vector<Branch> open{{0, scene_of(start), 0, ""}}; !open.empty();) {
        Branch branch = std::move(open.back());
        open.pop_back();
        out << std::string(2 * branch.depth, ' ') << branch.answer;
        for (const char* gap = "";; gap = " ") {
            const auto& [move, next] = nodes[branch.node];
            const bool is_short = next.empty();  // A lone mate is quicker to write again than to look up.
            if (written[branch.node] && !is_short) {
                out << gap << "see [" << branch.node << ']';
                break;
            }
            written[branch.node] = true;
            out << gap << (arrivals[branch.node] > 1 && !is_short ? detail::text('[', branch.node, "] ") : "")
                << try_name({branch.scene, {}}, move) << (next.empty() ? " mate" : "");
            const auto moved = branch.scene.after(checked_try(branch.scene, move));
            if (next.size() == 1 && next.begin()->first != Announcement::no) {
                if (next.begin()->first != Announcement::quiet) out << '+';
                branch.node = next.begin()->second;
                branch.scene = moved;
                continue;
            }
            // The quiet answer, which is the main line, is taken from the stack last.
            for (const auto& [said, node] : next)
                open.push_back(
                    {node, said == Announcement::no ? branch.scene : moved, branch.depth + 1, name(said) + ": "});
            break;
        }
        out << '\n';
    }
}

}  // namespace tabia
