// `merge` adds shards, after making sure that they are the parts of one count.
#include <tabia/engine/job.hpp>

#include "../output.hpp"
#include "../saved.hpp"

namespace tabia::cli {
namespace for_merge {

/// A hash of what a question means, however it is spelt: `10` and `10x10` are one board.
std::uint64_t meaning_of(const Request& asked) {
    detail::Fingerprint hash;
    hash.add(asked.command);
    Shape shape;
    if (asked.has("--graph")) {
        const MoveGraph& graph = asked.graph();
        shape = graph.shape();
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) hash.add(graph.targets(vertex));
        hash.add(CellList(asked.cells("--given", shape)).on(shape));
    } else {
        const auto [board, given] = asked.setup();
        shape = board.shape();
        hash.add(shape, CellList(given).on(shape));
        if (board.grid() != nullptr) {
            hash.add(board.grid()->base().edges(), board.grid()->walls(), board.grid()->holes());
        } else {
            hash.add(asked.keyword("BOARD"));
            detail::for_each_cell(shape, [&](const Cell& cell) { hash.add(board.terrain(cell)); });
        }
        for (const Move& move :
             asked.has("PIECE") ? detail::moves_of(asked.piece(), shape, board.is_hexagonal()) : std::vector<Move>())
            hash.add(move.step, move.range);
    }
    const std::set<std::string> settled{"PIECE",   "BOARD",   "--graph", "--walls", "--holes",
                                        "--given", "--shard", "--split", "--count"};
    const std::set<std::string> defaults{"auto", "min", "max"};
    for (const auto& [name, word] : asked.words)
        if (!settled.contains(name) && !defaults.contains(asked.keyword(name))) hash.add(name, asked.keyword(name));
    return hash.value();
}

/// The shards of one count.
class Merger {
public:
    void add(const Request& asked, Json answer, const std::string& place) {
        if (!asked.has("--shard")) detail::fail("this is not the answer of a shard");
        if (answer.at("status") != "solved" || !answer.contains("count"))
            detail::fail("there is no count here: the shard did not finish");
        const Shard shard = parse_shard(asked.text("--shard"));
        const Json kind{meaning_of(asked), shard.of, answer.value("method", Json()), answer.value("value", Json())};
        if (places_.empty()) {
            first_ = answer;
            kind_ = kind;
            of_ = shard.of;
        }
        if (kind != kind_)
            detail::fail("this and ", places_.begin()->second,
                         " are shards of different counts: their questions, methods or numbers of shards differ");
        if (!places_.emplace(shard.index, place).second)
            detail::fail("shard ", shard.index, " comes twice: it is also in ", places_[shard.index]);
        compare_split(answer, place);
        sum_ += saved_count(answer["count"]);
    }

    bool is_proved_whole() const { return of_ == 1 || without_split_ == 0; }

    Answer total(const std::optional<int>& n) const {
        for (std::uint64_t index = 1; index <= of_; ++index)
            if (!places_.contains(index))
                detail::fail(n ? detail::text("at n = ", *n, ", ") : "", "shard ", index, " of ", of_, " is missing",
                             of_ - places_.size() > 1 ? detail::text(", and ", of_ - places_.size() - 1, " more") : "");
        Answer answer;
        answer.json = first_;
        answer.json.erase("split");
        Json& words = answer.json["question"]["words"];
        words.erase("--shard");
        words["--count"] = "";
        const Count modulus = split_.contains("modulus") ? saved_count(split_["modulus"]) : Count(0);
        answer.json["count"] = answer.summary = (modulus > 0 ? Count(sum_ % modulus) : sum_).str();
        return answer;
    }

private:
    void compare_split(const Json& answer, const std::string& place) {
        if (!answer.contains("split")) {
            ++without_split_;
            return;
        }
        const Json& split = answer["split"];
        if (split_.is_null()) std::tie(split_, place_of_split_) = std::pair(split, place);
        if (split.at("fingerprint") != split_.at("fingerprint"))
            detail::fail("this and ", place_of_split_,
                         " were cut into different tasks, so they do not add up. Their splits are ", split.dump(),
                         " and ", split_.dump(), "; give every shard the same --split");
    }

    Json first_;
    Json kind_;  ///< What must be the same in every shard.
    Json split_;
    std::string place_of_split_;
    std::uint64_t without_split_ = 0;
    std::uint64_t of_ = 0;
    std::map<std::uint64_t, std::string> places_;
    Count sum_ = 0;
};

Answer merge(const Request& request) {
    std::map<std::optional<int>, Merger> terms;
    const std::string paths = request.text("FILES");
    for (const std::string_view path : detail::split(paths, '\n'))
        for_each_saved(request, std::string(path), [&](const Json& saved, const std::string& place) {
            const Request asked = question_in(saved, request);
            terms[asked.n].add(asked, saved, place);
            return true;
        });
    std::vector<std::pair<std::optional<int>, Answer>> totals;
    for (const auto& [n, merger] : terms) totals.emplace_back(n, merger.total(n));
    if (!std::ranges::all_of(terms, [](const auto& term) { return term.second.is_proved_whole(); }))
        request.remark(
            "tabia: warning: shards saved by tabia 0.1.0 have no fingerprint. The sum is right if all were cut alike; "
            "for dominate, a build for ARM or with -march=native cut otherwise, as --split classic-fma does");
    if (totals.size() == 1) return totals[0].second;
    Answer series;
    series.formatted = [&request, totals](std::ostream& out) {
        for (const auto& [n, total] : totals) {
            if (request.format == "json")
                print(request, total);
            else
                out << (n ? std::to_string(*n) : "-") << ' ' << total.summary << '\n';
        }
    };
    return series;
}

const Registered command{{.name = "merge",
                          .summary = "Adds the saved --json answers of all the shards of a count, or of a series",
                          .words = {{"FILES", "...", "One answer for each shard"}},
                          .examples = {"q22-*.json"},
                          .run = merge}};

}  // namespace for_merge
}  // namespace tabia::cli
