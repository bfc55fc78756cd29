// Saved answers: what `--json` prints, read back.
#pragma once

#include "command.hpp"

namespace tabia::cli {

inline constexpr int saved_answer_version = 1;

/// The answer to `--solution FILE`: the request's command checks the cells in that file.
Answer check_solution(const Request& request);

}  // namespace tabia::cli
