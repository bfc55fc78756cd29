// The words that state rules for a set of pieces.
#pragma once

#include <tabia/sets.hpp>

#include "command.hpp"

namespace tabia::cli {

std::vector<Word> rule_words();

/// The problem narrowed by those words.
CellSets with_rules_as_asked(CellSets problem, const Request& request);

}  // namespace tabia::cli
