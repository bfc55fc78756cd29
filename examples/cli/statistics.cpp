#include "statistics.hpp"

namespace tabia::cli {

void add_heat(Figure& figure, const std::map<Cell, Count>& numbers) {
    Count least = numbers.empty() ? 0 : numbers.begin()->second;
    Count greatest = least;
    for (const auto& [cell, number] : numbers) {
        least = std::min(least, number);
        greatest = std::max(greatest, number);
    }
    for (const auto& [cell, number] : numbers) {
        const std::string digits = number.str();
        figure.heat[cell] = greatest == least ? 0 : static_cast<int>((number - least) * 1000 / (greatest - least));
        figure.labels[cell] =
            digits.size() <= 6 ? digits : detail::text(digits[0], '.', digits[1], 'e', digits.size() - 1);
    }
}

Answer frequencies_answer(const Request& request, const Result<Frequencies>& result) {
    Answer answer(static_cast<const Outcome&>(result));
    if (!result.is_solved()) return answer;
    const auto& [solutions, by_cell] = result.value();
    answer.json["count"] = answer.summary = solutions.str();
    Json& list = answer.json["frequencies"] = Json::array();
    for (const auto& [cell, number] : by_cell) list.push_back(number.str());
    if (!request.has("--graph"))
        answer.figure = [&request, numbers = by_cell] {
            Figure figure(request.setup().board);
            add_heat(figure, numbers);
            return figure;
        };
    // The labels of the figure are rounded from seven digits on.
    if (answer.figure && solutions < 1'000'000 && by_cell.size() <= most_printed_cells) return answer;
    const Shape shape = request.has("--graph") ? request.graph().shape() : request.setup().board.shape();
    answer.details = [&request, shape, numbers = by_cell](std::ostream& out) {
        for (const auto& [cell, number] : numbers) out << request.names_of(shape, {cell}) << ' ' << number << '\n';
    };
    return answer;
}

bool may_prove_formula(const Request& request) {
    request.refuse({"--find", "--orbits", "--by-size", "--list", "--sample", "--frequencies", "--estimate", "--proof"},
                   "--formula");
    return std::ranges::none_of(commands().at(request.command).words, [&](const Word& word) {
        return request.has(word.name) && word.value_name != "FILE" &&
               request.text(word.name).find('/') != std::string::npos;
    });
}

Answer formula_answer(const Request& request, const Result<Formula>& result) {
    Answer answer(static_cast<const Outcome&>(result));
    if (!result.is_solved()) return answer;
    const Formula& found = result.value();
    for (const auto& [key, numbers] :
         {std::pair("recurrence", &found.recurrence), {"first_terms", &found.first_terms}}) {
        answer.json[key] = Json::array();
        for (const Count& number : *numbers) answer.json[key].push_back(number.str());
    }
    answer.json["holds_from"] = found.holds_from();
    answer.json["proved"] = found.is_proved;
    if (!found.is_proved) answer.json["spare_terms"] = found.spare_terms;
    const std::map<std::string, Notation> notations{
        {"latex", Notation::latex}, {"sage", Notation::sage}, {"pari", Notation::pari}};
    if (const auto notation = notations.find(request.format); notation != notations.end())
        answer.formatted = [found, own = notation->second](std::ostream& out) { write_formula(out, found, own); };
    answer.details = [found](std::ostream& out) { write_formula(out, found); };
    return answer;
}

}  // namespace tabia::cli
