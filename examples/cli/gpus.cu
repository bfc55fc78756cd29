#include <tabia/backend/cuda.cuh>

#include "gpus.hpp"

tabia::Device tabia::cli::gpus(Shard share) { return cuda(share); }
