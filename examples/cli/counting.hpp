// The answer to `--count` for a problem that splits into tasks: whole, one shard, or an estimate.
#pragma once

#include <tabia/engine/estimate.hpp>

#include "command.hpp"

namespace tabia::cli {

Answer estimate_answer(const Result<Estimate>& result);

template <class Problem>
Answer count_answer(const Request& request, const Problem& problem) {
    if (request.has("--estimate")) return estimate_answer(estimate(problem, request.control()));
    return Answer(count(problem, request.control()));
}

}  // namespace tabia::cli
