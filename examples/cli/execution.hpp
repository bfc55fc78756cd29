// Carrying out a parsed request: its limits, its interrupts, its output and its exit status.
#pragma once

#include "command.hpp"
#include "gpus.hpp"

namespace tabia::cli {

/// The options that go with every command.
std::vector<Word> common_words();

/// What a program built on the command may change.
struct Launch {
    std::function<Device(bool wants_cuda)> device{};  ///< If empty, this machine's threads or GPUs.
    bool is_silent = false;                           ///< Another process prints the answer.
};

/// Each returns the exit status.
int carry_out(Request request, const Launch& launch);
int run_command_line(int argc, char** argv, const Launch& launch = {});

}  // namespace tabia::cli
