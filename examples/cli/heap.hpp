// The last defence of --memory-limit. The solvers charge their tables to the limit themselves, and stop in good time.
// This counts every allocation of the program besides: its files, its JSON, and what CaDiCaL takes.
#pragma once

#include <cstdint>

namespace tabia::cli {

/// From now on, an allocation that would take the heap well past this stops the run.
void limit_heap(std::uint64_t bytes);

std::uint64_t heap_in_use();

}  // namespace tabia::cli
