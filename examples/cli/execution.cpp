#include "execution.hpp"

#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <thread>

#include "output.hpp"
#include "saved.hpp"

namespace tabia::cli {
namespace {

/// Turns SIGINT or SIGTERM into a stop request. A thread waits for them, since a signal handler may not touch a stop
/// source. Reading and writing take no such request, so the program is ended soon after; but if it has a
/// checkpoint to save, only by a second signal.
std::stop_token stop_on_signals(bool has_checkpoint) {
    const sigset_t signals = block_stop_signals();
    std::stop_source source;
    std::thread([signals, source, has_checkpoint]() mutable {
        int received = 0;
        sigwait(&signals, &received);
        source.request_stop();
        std::this_thread::sleep_for(Seconds(2));  // Supervisors often send two at once.
        if (has_checkpoint) sigwait(&signals, &received);
        std::fputs("tabia: stopped: interrupted\n", stderr);
        std::_Exit(3);
    }).detach();
    return source.get_token();
}

std::uint64_t bytes_of(const std::string& word) {
    const std::size_t end = std::min(word.find_first_not_of("0123456789."), word.size());
    const auto number = detail::to_number<double>(std::string_view(word).substr(0, end));
    const std::string_view unit = detail::trimmed(std::string_view(word).substr(end));
    const std::size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
    const bool known_unit =
        power != std::string_view::npos && (unit.size() <= 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
    if (!number || !known_unit)
        detail::fail("--memory-limit is a size such as 512M or 2G, not ", detail::in_quotes(word));
    return static_cast<std::uint64_t>(std::min(0x1p62, std::ldexp(*number, 10 * static_cast<int>(power))));
}

Control control_of(const Request& request) {
    Control control = request.control;
    if (request.has("--threads")) control.threads = request.number("--threads", 1, most_threads);
    if (request.has("--seed"))
        control.seed = detail::whole_number<std::uint64_t>(request.text("--seed"), "--seed", 0, UINT64_MAX);
    if (request.has("--memory-limit")) control.memory_limit = bytes_of(request.keyword("--memory-limit"));
    if (request.has("--time-limit")) {
        const auto seconds = detail::to_number<double>(request.text("--time-limit"));
        if (!seconds || !(*seconds >= 0))
            detail::fail("--time-limit is a number of seconds, not ", detail::in_quotes(request.text("--time-limit")));
        control.time_limit = Seconds(*seconds);
    }
    control.simd = request.choice("--simd", {Simd::automatic, Simd::avx512, Simd::avx2, Simd::neon, Simd::scalar});
    if (request.has("--checkpoint")) control.checkpoint = request.words.at("--checkpoint");
    if (request.has("--checkpoint") && control.checkpoint.empty())
        detail::fail("--checkpoint needs the name of a file");
    if (request.has("--shard")) control.shard = parse_shard(request.text("--shard"));
    if (isatty(STDERR_FILENO) != 0) control.progress = show_progress;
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
    if (command.draws && !request.has("--n") && !request.has("--list")) known.insert(known.end(), {"svg", "tikz"});
    known.insert(known.end(), command.formats.begin(), command.formats.end());
    if (std::ranges::count(known, format) > 0) return format;
    std::string list;
    for (const std::string& name : known) list += (list.empty() ? "" : ", ") + name;
    detail::fail("--format is here one of ", list, ", not ", detail::in_quotes(format),
                 request.has("--n") ? "" : "; csv and bfile go with --n");
}

std::pair<int, int> range_of(const std::string& word) {
    const std::size_t dots = word.find("..");
    const int first = detail::whole_number(word.substr(0, dots), "the start of --n", 0, longest_side);
    return {first, dots == std::string::npos
                       ? first
                       : detail::whole_number(word.substr(dots + 2), "the end of --n", first, longest_side)};
}

/// Opens the file at the first write, so that a refused question leaves it as it was.
class LazyFile : public std::streambuf {
public:
    explicit LazyFile(std::string path) : path_(std::move(path)) {
        const std::string folder = path_.substr(0, path_.rfind('/') + 1) + ".";
        if (access(path_.c_str(), W_OK) != 0 && (errno != ENOENT || access(folder.c_str(), W_OK) != 0))
            detail::fail<SystemFailure>("cannot write ", path_, ": ", std::generic_category().message(errno));
    }
    std::filebuf& file() {
        if (!file_.is_open()) file_.open(path_, std::ios::out);
        return file_;
    }

protected:
    int_type overflow(int_type letter) override { return file().sputc(traits_type::to_char_type(letter)); }
    std::streamsize xsputn(const char* letters, std::streamsize size) override { return file().sputn(letters, size); }
    int sync() override { return file().is_open() ? file_.pubsync() : -1; }

private:
    std::string path_;
    std::filebuf file_;
};

int exit_status(const Answer& answer) { return answer.found_fault ? 1 : answer.status == Status::stopped ? 3 : 0; }

}  // namespace

sigset_t block_stop_signals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    return signals;
}

std::vector<Word> common_words() {
    return {{"--json", "", "Print one JSON object"},
            {"--format", "NAME", "text, json, and others that suit the command"},
            {"--title", "TEXT", "A heading for an svg or tikz picture"},
            {"--solution", "FILE",
             "Check this solution instead: cells, a permutation, a grid, or a SAT or LP solver's output"},
            {"--output", "FILE", "Write the answer here"},
            {"--n", "A..B", "Answer for each n in turn; n, 2n or n+1 may stand in BOARD and in numbers"},
            {"--threads", "N", "Default: all"},
            {"--time-limit", "SECONDS", "Stop after this long"},
            {"--memory-limit", "SIZE", "Such as 512M or 2G. Default: most of the machine's"},
            {"--seed", "N", "For methods that draw random numbers"},
            {"--simd", "NAME", "auto, avx512, avx2, neon or scalar"}};
}

int carry_out(Request request, const Launch& launch) {
    const Command& command = commands().at(request.command);
    request.control = control_of(request);
    request.format = format_of(request, command);
    const std::string device = request.keyword("--device", "cpu");
    if (device != "cpu" && device != "cuda") detail::fail("--device is cpu or cuda, not ", detail::in_quotes(device));
    request.control.device = launch.device ? launch.device(device == "cuda") : device == "cuda" ? gpus() : nullptr;
    if (launch.is_silent) {
        request.words["--output"] = "/dev/null";
        request.control.progress = nullptr;
    }
    if (!command.is_interactive) request.control.stop = stop_on_signals(request.has("--checkpoint"));

    std::optional<LazyFile> file;
    if (request.has("--output")) file.emplace(request.words.at("--output"));
    std::ostream out(file ? &*file : std::cout.rdbuf());
    request.out = &out;
    const char* const no_colour = std::getenv("NO_COLOR");
    request.in_colour = !file && isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');

    if (!request.has("--n")) {
        const Answer answer = request.has("--solution") ? check_solution(request) : command.run(request);
        print(request, answer);
        if (request.has("--list")) out.flush();  // An empty listing makes an empty file.
        return exit_status(answer);
    }
    request.refuse({"--checkpoint", "--solution"}, "--n, as it is for one question");
    if (request.format != "json")
        request.refuse({"--list", "--estimate", "--by-length", "--wall-map", "--table"},
                       "a table of --n; it goes with --n and --json");
    const auto [first, last] = range_of(request.text("--n"));
    const auto time_limit = request.control.time_limit;
    const auto start = std::chrono::steady_clock::now();
    SeriesPrinter printer;
    for (int n = first; n <= last; ++n) {
        request.n = n;
        if (time_limit)
            request.control.time_limit =
                std::max<Seconds>(Seconds(0), *time_limit - (std::chrono::steady_clock::now() - start));
        const Answer answer = command.run(request);
        if (!request.has_used_n)
            detail::fail("--n needs the letter n in the board or in a number, as in: queens n --n 4..12");
        printer.print(request, answer);
        if (exit_status(answer) != 0) return exit_status(answer);
    }
    return 0;
}

}  // namespace tabia::cli
