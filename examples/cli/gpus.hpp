#pragma once

#include <tabia/core/control.hpp>

namespace tabia::cli {

/// This process's share of the machine's GPUs. Throws if there are none, or the command was built without CUDA.
Device gpus(Shard share = {});

}  // namespace tabia::cli
