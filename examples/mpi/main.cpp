// tabia-mpi: the tabia command with its counts shared between MPI ranks.
//
//     mpirun -n 3 tabia-mpi queens 19 --checkpoint q19.ckpt
#include <tabia/backend/mpi.hpp>

#include "../cli/execution.hpp"

namespace {

/// Ranks on one machine divide its GPUs.
tabia::Shard place_on_this_machine() {
    MPI_Comm machine{};
    int rank = 0;
    int ranks = 1;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return {static_cast<std::uint64_t>(rank) + 1, static_cast<std::uint64_t>(ranks)};
}

}  // namespace

// MPI's default handler ends the program on any error of its own.
int main(int argc, char** argv) {
    int threading = 0;
    int rank = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const auto device = [share = place_on_this_machine()](bool wants_cuda) {
        return tabia::mpi(MPI_COMM_WORLD, wants_cuda ? tabia::cli::gpus(share) : nullptr);
    };
    const int status = tabia::cli::run_command_line(argc, argv, {.device = device, .is_silent = rank != 0});
    if (status == 2) MPI_Abort(MPI_COMM_WORLD, status);
    MPI_Finalize();
    return status;
}
