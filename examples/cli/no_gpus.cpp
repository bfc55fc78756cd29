#include "gpus.hpp"

tabia::Device tabia::cli::gpus(Shard /*share*/) {
    detail::fail<Unsupported>(
        "this tabia was built without CUDA: put nvcc on the PATH and use examples/run, or configure with "
        "-DTABIA_CUDA=ON");
}
