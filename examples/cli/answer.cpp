// Results of the library as answers, and cells to and from JSON.
#include "command.hpp"

namespace tabia::cli {

Answer::Answer(const Outcome& outcome) : status(outcome.status()) {
    json["method"] = outcome.method();
    if (!outcome.is_solved()) json["reason"] = outcome.reason();
    if (const auto& split = outcome.split()) {
        json["split"] = {{"name", split->name}, {"fingerprint", std::to_string(split->fingerprint)}};
        if (!split->modulus.empty()) json["split"]["modulus"] = split->modulus;
    }
}

Answer::Answer(const Result<Count>& count) : Answer(static_cast<const Outcome&>(count)) {
    if (count.is_solved()) json["count"] = summary = count.value().str();
}

Answer::Answer(const Result<OrbitCount>& counts) : Answer(static_cast<const Outcome&>(counts)) {
    if (!counts.is_solved()) return;
    json["count"] = counts.value().solutions.str();
    json["orbits"] = counts.value().orbits.str();
    json["group"] = counts.group_order();
    summary = detail::text(counts.value().solutions, ", or ", counts.value().orbits,
                           " up to symmetry, in a group of order ", counts.group_order());
}

void Answer::set_value(std::int64_t value) { json["value"] = value; }

void Answer::set_bounds(std::optional<std::int64_t> lower, std::optional<std::int64_t> upper) {
    if (lower) json["lower"] = *lower;
    if (upper) json["upper"] = *upper;
}

Json to_json(const Cell& cell) { return std::vector(cell.begin(), cell.end()); }

Json to_json(const Cells& cells) {
    Json list = Json::array();
    for (const Cell& cell : cells) list.push_back(to_json(cell));
    return list;
}

void write_json(std::ostream& out, const Cells& cells) {
    out << '[';
    for (const Cell& cell : cells) {
        out << (&cell == cells.data() ? "[" : ",[");
        for (int axis = 0; axis < cell.dimensions(); ++axis) out << (axis > 0 ? "," : "") << cell[axis];
        out << ']';
    }
    out << ']';
}

Cells cells_from(const Json& list) {
    const auto require = [](bool sound) {
        if (!sound) detail::fail("cells are saved as a list of lists of whole numbers, such as [[0,1],[2,3]]");
    };
    require(list.is_array());
    Cells cells;
    for (const Json& coordinates : list) {
        require(coordinates.is_array());
        Cell& cell = cells.emplace_back();
        for (const Json& coordinate : coordinates) {
            require(coordinate.is_number_integer() && std::abs(coordinate.get<double>()) <= longest_side);
            cell.push_back(coordinate.get<int>());
        }
    }
    return cells;
}

std::string names_of(const Shape& shape, const Cells& cells) {
    std::string names;
    for (const Cell& cell : cells) names += (names.empty() ? "" : ",") + cell_name(shape, cell);
    return names;
}

std::string Request::names_of(const Shape& shape, const Cells& cells) const {
    if (!has_vertex_names()) return cli::names_of(shape, cells);
    std::string names;
    for (const Cell& cell : cells) names += (names.empty() ? "" : ",") + graph_->name(cell[0]);
    return names;
}

Json Request::json_of(const Cells& cells) const {
    if (!has_vertex_names()) return to_json(cells);
    Json list = Json::array();
    for (const Cell& cell : cells) {
        const std::string name = graph_->name(cell[0]);
        const auto number = detail::to_number<int>(name);
        list.push_back(Json::array({number && std::to_string(*number) == name ? Json(*number) : Json(name)}));
    }
    return list;
}

Cells Request::cells_in(const Json& list) const {
    if (!has_vertex_names() || !list.is_array()) return cells_from(list);
    Cells cells;
    for (const Json& vertex : list) {
        if (!vertex.is_array() || vertex.size() != 1) detail::fail("a vertex is saved as a list that holds its name");
        cells.push_back(graph_->cell(
            graph_->vertex_named(vertex[0].is_string() ? vertex[0].get<std::string>() : vertex[0].dump())));
    }
    return cells;
}

std::string counted(std::int64_t count, const std::string& noun) {
    return detail::text(count, ' ', noun, count == 1 ? "" : "s");
}

Check without_witness(const Json& answer) {
    const bool is_count = answer.contains("count") || answer.contains("estimate") || answer.contains("wall_map") ||
                          answer.contains("coefficients");
    if (answer["status"] == "solved" && !is_count) return {{"the answer is solved, yet it shows no solution"}};
    return {};
}

}  // namespace tabia::cli
