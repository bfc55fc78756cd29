// Parsing the command line into a request, and turning errors into messages.
#include <CLI/CLI.hpp>
#include <iostream>
#include <tabia/core/version.hpp>

#include "command.hpp"
#include "execution.hpp"
#include "output.hpp"

namespace tabia::cli {
namespace {

void add_words(CLI::App& parser, const std::vector<Word>& words, const std::string& group, Request& request) {
    for (const Word& word : words) {
        const auto keep = [&request, name = word.name](const std::string& value) { request.words[name] = value; };
        if (word.value_name == "...") {  // A list of files, kept one to a line.
            parser
                .add_option_function<std::vector<std::string>>(
                    word.name, [keep](const auto& values) { keep(CLI::detail::join(values, "\n")); }, word.help)
                ->type_name("");
        } else if (word.joiner != 0) {
            parser
                .add_option_function<std::vector<std::string>>(
                    word.name,
                    [keep, word](const auto& values) { keep(CLI::detail::join(values, std::string(1, word.joiner))); },
                    word.help)
                ->allow_extra_args(false)
                ->type_name(word.value_name)
                ->group(group);
        } else if (!word.name.starts_with("--")) {
            parser.add_option_function<std::string>(word.name, keep, word.help)->type_name("");
        } else if (word.value_name.empty()) {
            parser.add_flag_callback(word.name, [keep] { keep(""); }, word.help)->group(group);
        } else {
            parser.add_option_function<std::string>(word.name, keep, word.help)
                ->type_name(word.value_name)
                ->group(group);
        }
    }
}

void add_command(CLI::App& program, const Command& command, Request& request) {
    CLI::App* parser = &program;
    for (const std::string_view part : detail::tokens(command.name)) {
        const auto known = parser->get_subcommands([&](const CLI::App* other) { return other->get_name() == part; });
        parser->require_subcommand(0, 1);
        parser = known.empty() ? parser->add_subcommand(std::string(part),
                                                        command.name.ends_with(part)
                                                            ? command.summary
                                                            : command.summary.substr(0, command.summary.find(':')))
                               : known[0];
    }
    add_words(*parser, command.words, "Options", request);
    add_words(*parser, common_words(), "Options of every command", request);
    std::string examples = "Examples:";
    for (const std::string& example : command.examples) examples += "\n  tabia " + command.name + " " + example;
    parser->footer(examples);
    parser->callback([&request, &command] { request.command = command.name; });
}

int run(int argc, char** argv, const Launch& launch) {
    CLI::App program("tabia: chessboard combinatorics, for any piece on any board.", "tabia");
    program.set_version_flag("--version", std::string(version));
    program.footer(
        "Examples:\n  tabia queens 16\n  tabia place amazon 10 --orbits\n  tabia dominate knight 8\n  tabia tour "
        "knight 6 --count\n\n"
        "tabia COMMAND --help says more.\nExit status: 0 solved or proved impossible, 1 a fault found, 2 bad input, 3 "
        "stopped.");
    Request request;
    for (const auto& [name, command] : commands()) add_command(program, command, request);
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    if (!request.command.empty()) return carry_out(request, launch);
    std::cerr << program.help();
    return 2;
}

}  // namespace

int run_command_line(int argc, char** argv, const Launch& launch) {
    detail::system::use_binary_streams();
    try {
        return detail::unless_stopped([&] { return run(argc, argv, launch); },
                                      [](const std::string& reason) {
                                          clear_progress();
                                          std::cerr << "tabia: stopped: " << reason << "; the answer is not whole\n";
                                          return 3;
                                      });
    } catch (const std::exception& error) {
        clear_progress();
        std::cerr << "tabia: " << error.what() << '\n';
        return 2;
    }
}

}  // namespace tabia::cli
