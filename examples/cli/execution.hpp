// Carrying out a parsed request: its limits, its interrupts, its output and its exit status.
#pragma once

#include "command.hpp"

namespace tabia::cli {

/// The options that go with every command.
std::vector<Word> common_words();

/// Returns the exit status.
int carry_out(Request request);

}  // namespace tabia::cli
