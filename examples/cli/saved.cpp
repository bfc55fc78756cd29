#include "saved.hpp"

#include <tabia/backend/parse_json.hpp>
#include <tabia/io/lines.hpp>

namespace tabia::cli {

void for_each_saved(const Request& request, const std::string& path,
                    const std::function<bool(const Json&, const std::string&)>& visit) {
    const std::string& contents = request.file(path);
    std::vector<detail::TextLine> lines;
    detail::for_each_line(contents, [&](const detail::TextLine& line) {
        // If the first line is not a whole object, one answer is spread over all of them.
        if (!detail::trimmed(line.text).empty() && (lines.empty() || detail::trimmed(lines[0].text).ends_with('}')))
            lines.push_back(line);
    });
    if (lines.empty()) detail::fail(path, " is empty");
    const detail::Budget budget = request.budget();
    for (const auto& [number, words] : lines) {
        const std::string place = lines.size() == 1 ? path : detail::text(path, ", line ", number);
        budget.check();
        try {
            if (!visit(detail::parse_json(lines.size() == 1 ? std::string_view(contents) : words, budget), place))
                break;
        } catch (const Json::exception& error) {
            detail::fail(place, " is not a whole saved answer: ", error.what());
        } catch (const InvalidInput& error) {
            detail::fail(place, ": ", error.what());
        }
    }
    request.files.erase(path);
}

Request question_in(const Json& answer, const Request& request) {
    if (!answer.contains("question"))
        detail::fail(
            "this is not an answer saved by tabia --json, since it lacks the question. In a listing the first line has "
            "it");
    if (answer.value("format", Json()) != saved_answer_version)
        detail::fail("the saved answer is of format ", answer.value("format", Json()).dump(),
                     ", and this tabia reads format ", saved_answer_version);
    const Json& question = answer["question"];
    Request asked;
    asked.command = question.at("command");
    if (!commands().contains(asked.command))
        detail::fail("the saved question has the unknown command ", detail::in_quotes(asked.command));
    asked.words = question.at("words").get<std::map<std::string, std::string>>();
    asked.files = question.value("files", asked.files);
    asked.may_read_files = false;
    asked.limits = request.limits;
    asked.started = request.started;
    if (question.contains("n")) asked.n = question["n"].get<int>();
    return asked;
}

Count saved_count(const Json& digits) {
    const std::string word = digits;
    if (word.empty() || !std::ranges::all_of(word, detail::is_digit) || (word[0] == '0' && word.size() > 1))
        detail::fail("a saved count is a decimal number, not ", detail::in_quotes(word));
    return Count(word);
}

}  // namespace tabia::cli
