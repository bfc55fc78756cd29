#include "execution.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <tabia/engine/splits.hpp>

#include "destination.hpp"
#include "heap.hpp"
#include "output.hpp"
#include "saved.hpp"
#include "watchdog.hpp"

namespace tabia::cli {
namespace {

std::uint64_t bytes_of(const std::string& word) {
    const std::size_t end = std::min(word.find_first_not_of("0123456789."), word.size());
    const auto number = detail::to_real(std::string_view(word).substr(0, end));
    const std::string_view unit = detail::trimmed(std::string_view(word).substr(end));
    const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
    const bool known_unit =
        power != std::string_view::npos && (unit.size() <= 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
    if (!number || !known_unit)
        detail::fail("--memory-limit is a size such as 512M or 2G, not ", detail::in_quotes(word));
    return static_cast<std::uint64_t>(std::min(0x1p62, std::ldexp(*number, 10 * static_cast<int>(power))));
}

Control limits_of(const Request& request) {
    Control control;
    if (request.has("--threads")) control.threads = request.number("--threads", 1, most_threads);
    if (request.has("--seed"))
        control.seed = detail::whole_number<std::uint64_t>(request.text("--seed"), "--seed", 0, UINT64_MAX);
    if (request.has("--memory-limit")) control.memory_limit = bytes_of(request.keyword("--memory-limit"));
    if (request.has("--time-limit") && request.keyword("--time-limit") != "inf" &&
        request.keyword("--time-limit") != "infinity") {
        const auto seconds = detail::to_real(request.text("--time-limit"));
        if (!seconds || !(*seconds >= 0))
            detail::fail("--time-limit is a number of seconds, not ", detail::in_quotes(request.text("--time-limit")));
        control.time_limit = Seconds(*seconds);
    }
    control.simd = request.choice("--simd", {Simd::automatic, Simd::avx512, Simd::avx2, Simd::neon, Simd::scalar});
    if (request.has("--checkpoint")) control.checkpoint = request.words.at("--checkpoint");
    if (request.has("--checkpoint") && control.checkpoint.empty())
        detail::fail("--checkpoint needs the name of a file");
    if (request.has("--shard")) control.shard = parse_shard(request.text("--shard"));
    if (request.has("--split")) control.split = split_name(detail::split_named(request.keyword("--split")));
    if (detail::system::is_terminal(stderr)) control.progress = show_progress;
    return control;
}

std::string format_of(const Request& request, const Command& command) {
    const std::string file = request.keyword("--output");
    const std::string format = request.keyword("--format", request.has("--json")    ? "json"
                                                           : file.ends_with(".svg") ? "svg"
                                                           : file.ends_with(".tex") ? "tikz"
                                                                                    : "text");
    if (format != "svg" && format != "tikz") request.refuse({"--title"}, "--format " + format);
    if (request.has("--json") && format != "json")
        detail::fail("--json and --format ", format, " ask for different output: give one");
    std::vector<std::string> known{"text", "json"};
    if (request.has("--n")) known.insert(known.end(), {"csv", "bfile"});
    if (request.has("--n") && request.has("--by-size")) known.emplace_back("triangle");
    if (request.has("--formula")) {
        request.refuse({"--n", "--solution"}, "--formula, which takes every n");
        known.insert(known.end(), {"latex", "sage", "pari"});
    } else {
        if (command.draws && !request.has("--n") && !request.is_listing()) known.insert(known.end(), {"svg", "tikz"});
        known.insert(known.end(), command.formats.begin(), command.formats.end());
    }
    if (std::ranges::count(known, format) > 0) return format;
    std::string list;
    for (const std::string& name : known) list += (list.empty() ? "" : ", ") + name;
    detail::fail("--format is here one of ", list, ", not ", detail::in_quotes(format),
                 "; csv and bfile go with --n, and triangle with --n and --by-size");
}

std::pair<int, int> range_of(const std::string& word) {
    const std::size_t dots = word.find("..");
    const int first = detail::whole_number(word.substr(0, dots), "the start of --n", 0, longest_side);
    return {first, dots == std::string::npos
                       ? first
                       : detail::whole_number(word.substr(dots + 2), "the end of --n", first, longest_side)};
}

void refuse_shared_files(const Request& request) {
    const auto written = request.written_files();
    for (auto one = written.begin(); one != written.end(); ++one)
        for (auto other = written.begin(); other != one; ++other)
            if (are_one_file(one->path, other->path))
                detail::fail(other->option, " and ", one->option, " would both write ", one->path);
}

/// The destructor of a JSON tree allocates, so the memory limit may be met where no exception can pass.
[[noreturn]] void terminate_as_stopped() {
    detail::unless_stopped(
        [] {
            if (std::current_exception()) throw;
        },
        exit_stopped);
    std::abort();
}

Answer stopped_answer(const std::string& reason) {
    Answer answer;
    answer.status = Status::stopped;
    answer.json["reason"] = reason;
    return answer;
}

/// What the watchdog prints, if it must end the run before any answer. A series has said which terms it finished.
std::string stopped_text(Request request, const std::string& reason) {
    std::ostringstream text;
    request.out = &text;
    if (request.format == "json" && !request.has("--n")) print(request, stopped_answer(reason));
    return text.str();
}

/// Answers one question, or one term of a series, and returns the exit status.
int answer_one(const Request& request, Destination& destination, const std::function<void(const Answer&)>& print_it) {
    const auto solve = [&] {
        return request.has("--solution") ? check_solution(request) : commands().at(request.command).run(request);
    };
    const Answer answer = detail::unless_stopped(solve, stopped_answer);
    if (answer.status == Status::stopped) destination.spare_older_file();
    // An export is made as it is printed, so a limit may be met here too.
    detail::unless_stopped([&] { print_it(answer); },
                           [&](const std::string& reason) {
                               destination.spare_older_file();
                               throw detail::Stopped{reason};
                           });
    request.is_listing() ? destination.keep_even_if_empty() : destination.keep();
    return answer.found_fault ? 1 : answer.status == Status::stopped ? 3 : 0;
}

int answer_series(Request& request, Destination& destination) {
    request.refuse({"--checkpoint", "--solution"}, "--n, as it is for one question");
    if (request.format != "json")
        request.refuse({"--list", "--sample", "--frequencies", "--estimate", "--by-length", "--wall-map", "--table"},
                       "a table of --n; it goes with --n and --json");
    const auto [first, last] = range_of(request.text("--n"));
    SeriesPrinter printer(first);
    int status = 0;
    for (int n = first; n <= last && status == 0; ++n) {
        request.n = n;
        status = answer_one(request, destination, [&](const Answer& answer) {
            if (!*request.has_used_n && answer.status != Status::stopped)
                detail::fail("--n needs the letter n in the board or in a number, as in: queens n --n 4..12");
            printer.print(request, answer);
        });
    }
    printer.finish(request);
    return status;
}

}  // namespace

std::vector<Word> common_words() {
    return {{"--json", "", "Print one JSON object"},
            {"--format", "NAME", "text, json, and others that suit the command"},
            {"--title", "TEXT", "A heading for an svg or tikz picture"},
            {"--solution", "FILE",
             "Check this solution instead: cells, a permutation, a grid, or a SAT or LP solver's output"},
            {"--output", "FILE", "Write the answer here"},
            {"--n", "A..B", "Answer for each n in turn; n, 2n-1 or (n+1)/2 may stand for any number"},
            {"--threads", "N", "Default: all"},
            {"--time-limit", "SECONDS", "Stop after this long"},
            {"--memory-limit", "SIZE", "Such as 512M or 2G. Default: most of the machine's"},
            {"--seed", "N", "For methods that draw random numbers"},
            {"--simd", "NAME", "auto, avx512, avx2, neon or scalar"}};
}

int carry_out(Request request, const Launch& launch) {
    const Command& command = commands().at(request.command);
    request.limits = limits_of(request);
    request.format = format_of(request, command);
    const std::string device = request.keyword("--device", "cpu");
    if (device != "cpu" && device != "cuda") detail::fail("--device is cpu or cuda, not ", detail::in_quotes(device));
    request.limits.device = launch.device ? launch.device(device == "cuda") : device == "cuda" ? gpus() : nullptr;
    request.is_silent = launch.is_silent;
    if (request.is_silent) request.limits.progress = nullptr;

    refuse_shared_files(request);
    // A reader of standard output that leaves early, as `head` does, still ends the program quietly.
    detail::system::survive_failed_writes(request.has("--output") || request.has("--proof"));
    const bool has_file = request.has("--output");
    Destination destination(has_file ? std::optional(request.words.at("--output")) : std::nullopt, request.is_silent);
    request.out = &destination.stream();
    const char* const no_colour = std::getenv("NO_COLOR");
    request.in_colour =
        !has_file && detail::system::is_terminal(stdout) && (no_colour == nullptr || *no_colour == '\0');

    limit_heap(request.limits.memory_limit.value_or(detail::default_memory_limit()));
    std::set_terminate(terminate_as_stopped);
    std::optional<Watchdog> watchdog;
    // In a game the time limit is for each move, and Ctrl-C ends the program.
    if (!command.is_interactive && !request.has("--play")) {
        watchdog.emplace(request.limits, [&destination, asked = request](const std::string& reason) {
            destination.break_off(stopped_text(asked, reason));
        });
        request.limits.stop = watchdog->stop_token();
        request.started = std::chrono::steady_clock::now();
    }
    if (request.has("--n")) return answer_series(request, destination);
    return answer_one(request, destination, [&](const Answer& answer) { print(request, answer); });
}

}  // namespace tabia::cli
