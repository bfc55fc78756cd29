// Strategies to and from JSON, with nlohmann-json. Cells are written by name, as the command reads them.
// Unknown keys are ignored, so a saved answer of the command reads as its strategy.
#pragma once

#include <tabia/core/prologue.hpp>

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <tabia/backend/parse_json.hpp>
#include <tabia/kriegspiel/strategy.hpp>
#include <tabia/pursuit/cops_game.hpp>
#include <tabia/pursuit/rules.hpp>

namespace tabia {

/// The version in the key `format`. A document without that key is taken to be of version 1.
inline constexpr int strategy_format = 1;

namespace detail::saved {

using Json = nlohmann::ordered_json;

inline const Json& member(const Json& object, const char* key) {
    if (!object.is_object() || !object.contains(key)) fail("the strategy lacks the key '", key, "'");
    return object[key];
}

inline const Json& list(const Json& object, const char* key) {
    if (!member(object, key).is_array()) fail("in a strategy, '", key, "' is a list");
    return object[key];
}

inline int number(const Json& value, const char* what) {
    if (!value.is_number() || !(value >= 0 && value <= 2'000'000'000) || value != value.get<int>())
        fail("in a strategy, '", what, "' takes whole numbers from 0");
    return value.get<int>();
}

inline Cell cell(const Shape& shape, const Json& name) {
    if (!name.is_string()) fail("in a strategy, a cell is a name in quotes, such as \"d4\"");
    return parse_cell(shape, name.get_ref<const std::string&>());
}

inline Cells cells(const Shape& shape, const Json& object, const char* key) {
    Cells all;
    for (const Json& name : list(object, key)) all.push_back(cell(shape, name));
    return all;
}

inline PieceMove move(const Shape& shape, const Json& object, const char* key) {
    const Cells ends = cells(shape, object, key);
    if (ends.size() != 2) fail("in a strategy, '", key, "' is two cells, such as [\"b4\", \"c4\"]");
    return {ends[0], ends[1]};
}

inline Json names(const Shape& shape, const Cells& cells) {
    Json all = Json::array();
    for (const Cell& cell : cells) all.push_back(cell_name(shape, cell));
    return all;
}

/// The strategy itself, whether it stands alone or in a saved answer.
inline const Json& strategy_in(const Json& document) {
    if (document.is_object() && document.contains("format") && document["format"] != strategy_format)
        fail("the strategy is of another format than ", strategy_format, ", the one that this version reads");
    return document.is_object() && document.contains("strategy") ? strategy_in(document["strategy"]) : document;
}

}  // namespace detail::saved

/// `{"format": 1, "setup": [...], "moves": [{"attackers": [...], "defender": "h8", "move": ["d4", "e5"]}, ...]}`.
/// The moves of a mixed team have `kinds` too.
inline nlohmann::ordered_json to_json(const Pursuit& game, const PursuitStrategy& strategy) {
    using namespace detail::saved;
    const Shape& shape = game.shape();
    const bool is_mixed = std::ranges::any_of(game.team(), [](int kind) { return kind > 0; });
    Json moves = Json::array();
    for (const auto& [position, choice] : strategy.moves) {
        Json& entry = moves.emplace_back();
        entry["attackers"] = names(shape, position.attackers);
        if (is_mixed) entry["kinds"] = position.kinds;
        entry["defender"] = cell_name(shape, position.defender);
        entry["move"] = names(shape, {choice.from, choice.to});
    }
    return {{"format", strategy_format}, {"setup", names(shape, strategy.setup)}, {"moves", std::move(moves)}};
}

inline PursuitStrategy strategy_from_json(const Pursuit& game, const nlohmann::ordered_json& document) {
    namespace saved = detail::saved;
    const saved::Json& json = saved::strategy_in(document);
    const Shape& shape = game.shape();
    PursuitStrategy strategy{.setup = saved::cells(shape, json, "setup")};
    for (const saved::Json& entry : saved::list(json, "moves")) {
        PursuitPosition position{saved::cells(shape, entry, "attackers"),
                                 saved::cell(shape, saved::member(entry, "defender"))};
        if (entry.contains("kinds"))
            for (const saved::Json& kind : saved::list(entry, "kinds"))
                position.kinds.push_back(saved::number(kind, "kinds"));
        const auto& field = field_of(game);
        strategy.moves[position_of(field, detail::chase::state_of(field, position))] =
            saved::move(shape, entry, "move");
    }
    return strategy;
}

/// `{"format": 1, "start": [...], "rounds": 3, "moves": [{"cops": [...], "robber": "h8", "to": [...]}, ...]}`.
inline nlohmann::ordered_json to_json(const CopsAndRobbers& game, const CopStrategy& strategy) {
    using namespace detail::saved;
    const Shape& shape = arena_of(game).shape();
    Json moves = Json::array();
    for (const auto& [position, to] : strategy.moves)
        moves.push_back({{"cops", names(shape, position.first)},
                         {"robber", cell_name(shape, position.second)},
                         {"to", names(shape, to)}});
    return {{"format", strategy_format},
            {"start", names(shape, strategy.start)},
            {"rounds", strategy.rounds},
            {"moves", std::move(moves)}};
}

inline CopStrategy strategy_from_json(const CopsAndRobbers& game, const nlohmann::ordered_json& document) {
    namespace saved = detail::saved;
    const saved::Json& json = saved::strategy_in(document);
    const Shape& shape = arena_of(game).shape();
    CopStrategy strategy{saved::cells(shape, json, "start"), saved::number(saved::member(json, "rounds"), "rounds")};
    for (const saved::Json& entry : saved::list(json, "moves"))
        strategy.moves[{saved::cells(shape, entry, "cops"), saved::cell(shape, saved::member(entry, "robber"))}] =
            saved::cells(shape, entry, "to");
    return strategy;
}

/// `{"format": 1, "strategy": [{"try": ["b4", "c4"], "next": {"no": 1, "quiet": 2}}, ...]}`.
inline nlohmann::ordered_json to_json(const Kriegspiel& position, const KriegspielStrategy& strategy) {
    using namespace detail::saved;
    Json nodes = Json::array();
    for (const auto& [choice, next] : strategy.nodes) {
        Json& node = nodes.emplace_back();
        node["try"] = names(position.shape(), {choice.from, choice.to});
        node["next"] = Json::object();
        for (const auto& [said, number] : next) node["next"][name(said)] = number;
    }
    return {{"format", strategy_format}, {"strategy", std::move(nodes)}};
}

/// The bare list of nodes will do as well. The length is not read: `verify` finds it.
inline KriegspielStrategy strategy_from_json(const Kriegspiel& position, const nlohmann::ordered_json& document) {
    namespace saved = detail::saved;
    const saved::Json& nodes = saved::strategy_in(document);
    if (!nodes.is_array()) detail::fail("a Kriegspiel strategy is a list of nodes, alone or under the key 'strategy'");
    KriegspielStrategy strategy;
    for (const saved::Json& entry : nodes) {
        auto& node = strategy.nodes.emplace_back();
        node.move = saved::move(position.shape(), entry, "try");
        if (!entry.contains("next")) continue;
        if (!entry["next"].is_object())
            detail::fail("in a strategy, 'next' maps answers to nodes, as in {\"quiet\": 1}");
        for (const auto& item : entry["next"].items())
            node.next[parse_announcement(item.key())] = saved::number(item.value(), "next");
    }
    return strategy;
}

}  // namespace tabia

#include <tabia/core/epilogue.hpp>
