// `verify` and `merge`, which work on saved answers.
#include "../saved.hpp"

#include <iostream>
#include <set>
#include <tabia/backend/parse_json.hpp>
#include <tabia/io/read_cells.hpp>

namespace tabia::cli {
namespace for_saved {

/// A file holds one answer, or with `--n` one to a line.
std::vector<Json> answers_in(const Request& request, const std::string& path) {
    const std::string& contents = request.file(path);
    std::vector<Json> answers;
    const auto add = [&](std::string_view words, const std::string& place) {
        try {
            answers.push_back(parse_json(words));
        } catch (const InvalidInput& error) {
            detail::fail(place, ": ", error.what());
        }
    };
    std::vector<detail::TextLine> lines;
    detail::for_each_line(contents, [&](const detail::TextLine& line) {
        // If the first line is not a whole object, one answer is spread over all of them.
        if (!detail::trimmed(line.text).empty() && (lines.empty() || detail::trimmed(lines[0].text).ends_with('}')))
            lines.push_back(line);
    });
    if (lines.size() == 1)
        add(contents, path);
    else
        for (const auto& [number, words] : lines) add(words, detail::text(path, ", line ", number));
    if (answers.empty()) detail::fail(path, " is empty");
    for (const Json& answer : answers) {
        if (!answer.contains("question") || !answer.contains("status"))
            detail::fail(path,
                         " is not an answer saved by tabia --json: it lacks the question or the status, as the lines "
                         "of --list do");
        if (answer.value("format", Json()) != saved_answer_version)
            detail::fail(path, " is a saved answer of format ", answer.value("format", Json()).dump(),
                         ", and this tabia reads format ", saved_answer_version);
    }
    request.files.erase(path);
    return answers;
}

Request question_in(const Json& answer, const Control& control) {
    const Json& question = answer.at("question");
    Request request;
    request.command = question.at("command");
    if (!commands().contains(request.command))
        detail::fail("the saved question has the unknown command ", detail::in_quotes(request.command));
    request.words = question.at("words").get<std::map<std::string, std::string>>();
    request.files = question.value("files", request.files);
    request.may_read_files = false;
    request.control = control;
    if (question.contains("n")) request.n = question["n"].get<int>();
    return request;
}

/// What a saved answer claims that no witness shows, or a fault in how its claims fit together.
Check check_numbers(const Json& answer) {
    const auto number = [&](const Json& digits) {
        const std::string word = digits;
        if (word.empty() || !std::ranges::all_of(word, detail::is_digit) || (word[0] == '0' && word.size() > 1))
            detail::fail("a saved count is a decimal number, not ", detail::in_quotes(word));
        return Count(word);
    };
    const std::string status = answer["status"];
    if (status != "solved" && status != "none" && status != "stopped")
        return {detail::faulty("there is no status ", detail::in_quotes(status)), "", ""};
    if (status != "solved" && (answer.contains("count") || answer.contains("value")))
        return {detail::faulty("an answer that is ", status, " has no exact count or value"), "", ""};
    if (status == "none" && (answer.contains("cells") || answer.contains("tours") || answer.contains("strategy") ||
                             answer.contains("line")))
        return {detail::faulty("the answer is none, yet it shows a solution"), "", ""};
    if (answer.contains("lower") && answer.contains("upper") && answer["lower"] > answer["upper"])
        return {detail::faulty("the lower bound is above the upper"), "", ""};
    if (answer.contains("orbits") && number(answer["orbits"]) > number(answer.at("count")))
        return {detail::faulty("there are more orbits than solutions"), "", ""};
    if (answer.contains("by_size") && answer.contains("count")) {
        Count sum = 0;
        for (const Json& term : answer["by_size"]) sum += number(term);
        if (sum != number(answer["count"]))
            return {detail::faulty("the counts by size add up to ", sum, ", not to the count"), "", ""};
    }
    if (answer.contains("count") && number(answer["count"]) >= 0) return {{}, "", "the count"};
    return {{},
            "",
            status == "none"      ? "that there is no solution"
            : status == "stopped" ? "the bounds that no solution shows"
                                  : "its numbers"};
}

Check check_saved(const Json& answer, const Control& control) {
    const Request request = question_in(answer, control);
    Check numbers = check_numbers(answer);
    const Command& command = commands().at(request.command);
    if (!numbers.verdict || command.check == nullptr) return numbers;
    Check check = command.check(request, answer);
    if (!check.verdict && request.n) check.verdict = detail::faulty("at n = ", *request.n, ", ", check.verdict.fault);
    if (check.unchecked.empty() && (check.checked.empty() || answer["status"] == "stopped"))
        check.unchecked = numbers.unchecked;
    return check;
}

void report(Answer& answer, const Check& check) {
    const auto say = [&](const char* key, const char* heading, const std::string& finding) {
        if (finding.empty()) return;
        answer.json[key] = answer.json.contains(key) && answer.json[key] != finding
                               ? detail::text(answer.json[key].get<std::string>(), "; ", finding)
                               : finding;
        answer.summary += detail::text(answer.summary.empty() ? "" : "\n", heading, finding);
    };
    answer.found_fault |= !check.verdict;
    answer.json["valid"] = !answer.found_fault;
    say("fault", "fault: ", check.verdict.fault);
    if (!check.verdict) return;
    say("checked", "checked: ", check.checked.empty() ? "the question and the form of the answer" : check.checked);
    say("unchecked", "not checked, as that takes solving it again: ", check.unchecked);
}

/// Runs `body`, naming the file if its JSON has the wrong form.
template <class Body>
void reading(const std::string& path, Body body) {
    try {
        body();
    } catch (const Json::exception& error) {
        detail::fail(path, " is not a whole saved answer: ", error.what());
    }
}

Answer verify(const Request& request) {
    const std::string path = request.text("FILE");
    Answer answer;
    reading(path, [&] {
        for (const Json& saved : answers_in(request, path)) report(answer, check_saved(saved, request.control));
    });
    return answer;
}

class Merger {
public:
    void add(const std::string& path, Json answer) {
        Json& words = answer.at("question").at("words");
        if (!words.contains("--shard")) detail::fail(path, " is not the answer of a shard");
        if (answer["status"] != "solved" || !answer.contains("count"))
            detail::fail(path, " holds no count: that shard did not finish");
        (void)check_numbers(answer);
        const Shard shard = parse_shard(words["--shard"].get<std::string>());
        sum_ += Count(answer["count"].get<std::string>());
        // What is left must be the same in every shard.
        words.erase("--shard");
        words["--count"] = "";
        answer.erase("count");
        if (paths_.empty()) {
            rest_ = answer;
            of_ = shard.of;
        }
        if (nlohmann::json(answer) != nlohmann::json(rest_) || shard.of != of_)
            detail::fail(path, " and ", paths_.begin()->second,
                         " are shards of different counts: their words, methods or numbers of shards differ");
        if (!paths_.emplace(shard.index, path).second)
            detail::fail("shard ", shard.index, " comes twice, in ", paths_[shard.index], " and ", path);
    }

    Answer total() const {
        for (std::uint64_t index = 1; index <= of_; ++index)
            if (!paths_.contains(index))
                detail::fail("shard ", index, " of ", of_, " is missing",
                             of_ - paths_.size() > 1 ? detail::text(", and ", of_ - paths_.size() - 1, " more") : "");
        Answer answer;
        answer.json = rest_;
        answer.json["count"] = answer.summary = sum_.str();
        return answer;
    }

private:
    Json rest_;
    std::uint64_t of_ = 0;
    std::map<std::uint64_t, std::string> paths_;
    Count sum_ = 0;
};

Answer merge(const Request& request) {
    Merger merger;
    const std::string paths = request.text("FILES");
    for (const std::string_view word : detail::split(paths, '\n'))
        reading(std::string(word), [&, path = std::string(word)] {
            for (Json& answer : answers_in(request, path)) merger.add(path, std::move(answer));
        });
    return merger.total();
}

const Registered verify_command{{.name = "verify",
                                 .summary = "Checks a saved --json answer, without the solvers",
                                 .words = {{"FILE", "", "The saved answer, or - for standard input"}},
                                 .examples = {"answer.json"},
                                 .run = verify}};

const Registered merge_command{{.name = "merge",
                                .summary = "Adds the saved --json answers of all the shards of a count",
                                .words = {{"FILES", "...", "One answer for each shard"}},
                                .examples = {"q22-*.json"},
                                .run = merge}};

}  // namespace for_saved

Answer check_solution(const Request& request) {
    const Command& command = commands().at(request.command);
    const std::set<std::string> takes_cells{"queens", "place", "dominate", "unattacked", "tour"};
    if (!takes_cells.contains(request.command) || request.has("--add-walls"))
        detail::fail<Unsupported>(
            "--solution goes with queens, place, dominate, unattacked and tour, and not with --add-walls");
    request.refuse({"--count", "--orbits", "--by-size", "--by-length", "--list", "--estimate"}, "--solution");
    if (std::ranges::count(command.formats, request.format) > 0)
        detail::fail("--format ", request.format, " does not go with --solution");
    const PartialBoard<Grid> board = request.has("--graph") ? Grid(request.graph().shape()) : request.setup().board;
    const Cells read = read_cells(board, request.file(request.text("--solution")));
    const Json cells = to_json(read);
    const Json shown = request.command == "tour" ? Json{{"status", "solved"}, {"tours", Json::array({cells})}}
                                                 : Json{{"status", "solved"}, {"cells", cells}};
    Answer answer;
    for_saved::report(answer, command.check(request, shown));
    answer.json.update(shown);
    if (request.command != "tour" && !answer.found_fault)
        answer.summary += " (" + counted(std::ssize(read), "piece") + ")";
    if (request.format == "text" || request.has("--graph")) return answer;
    if (answer.found_fault && request.format != "json") std::cerr << "tabia: " << answer.summary << '\n';
    answer.figure = [&request, board, read] {
        Figure figure(board);
        return request.command == "tour" ? figure.trace(read, !request.has("--open"))
                                         : figure.place(read, request.command == "queens" ? 'Q' : request.letter());
    };
    return answer;
}

}  // namespace tabia::cli
