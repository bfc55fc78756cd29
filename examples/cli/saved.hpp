// Saved answers: what `--json` prints, read back.
#pragma once

#include "command.hpp"

namespace tabia::cli {

inline constexpr int saved_answer_version = 1;

/// Calls `visit(object, place)` for the one object in a file, or for each of its lines, until it returns false.
/// `place` names the file, and the line if there are several. Errors in an object's form are given that place.
void for_each_saved(const Request& request, const std::string& path,
                    const std::function<bool(const Json&, const std::string&)>& visit);

/// The question that a saved answer restates, to be asked within the limits of this request.
Request question_in(const Json& answer, const Request& request);

/// A count as it is saved: decimal digits in quotes.
Count saved_count(const Json& digits);

/// The answer to `--solution FILE`: the request's command checks the cells in that file.
Answer check_solution(const Request& request);

}  // namespace tabia::cli
