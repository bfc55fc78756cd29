// Running the tabia command as a user does.
#pragma once

#include <doctest/doctest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <string>

#include "laws.hpp"
#include "scratch.hpp"

namespace tabia::testing {

struct Ran {
    int status = 0;
    std::string out;
    std::string error;
};

/// A shell command, in which `tabia` is the program under test.
inline Ran shell(const std::string& command, const std::string& input = "") {
    const Scratch folder;
    const std::string path = std::filesystem::path(TABIA_COMMAND).parent_path();
    const std::string line = "PATH='" + path + "':$PATH; (" + command + ") <" + folder.write("in", input) + " >" +
                             folder / "out" + " 2>" + folder / "error";
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), contents_of(folder / "out"), contents_of(folder / "error")};
}

inline Ran run(const std::string& words, const std::string& input = "") { return shell("tabia " + words, input); }

inline nlohmann::json answer(const std::string& words) { return nlohmann::json::parse(run(words + " --json").out); }

/// The message, if the command exits with status 2 and prints no answer.
inline std::string complaint(const std::string& words) {
    const Ran ran = run(words);
    return ran.status == 2 && ran.out.empty() ? ran.error : "";
}

}  // namespace tabia::testing
