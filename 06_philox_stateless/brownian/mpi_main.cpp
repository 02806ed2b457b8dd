// The Brownian simulation over MPI. All ranks use the same seed and the same streams; a rank's
// place shows only in the ids of its particles. So any number of ranks ends on the same bits.
#include <mpi.h>

#include <climits>

#include "program.hpp"

using namespace philox_stateless::brownian;

namespace {

// Deals a machine's GPUs out among the ranks that run on it.
void choose_gpu() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int local_rank = 0, gpus = 0;
  MPI_Comm_rank(machine, &local_rank);
  MPI_Comm_free(&machine);
  if (cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0)
    CUDA_CHECK(cudaSetDevice(local_rank % gpus));
}

course::ExitStatus run_rank(const Settings& settings) {
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (!settings.cpu_only) choose_gpu();

  // [shard]
  const auto first_id = [&](int r) { return settings.n * r / ranks; };
  Simulation shard = start_at_origin(settings.seed, first_id(rank + 1) - first_id(rank));
  advance(shard, settings.steps, settings.on_gpu(), first_id(rank));
  // [/shard]

  constexpr int floats = sizeof(Particle) / sizeof(float);
  std::vector<int> starts(ranks), counts(ranks);
  for (int r = 0; r < ranks; ++r) {
    starts[r] = floats * static_cast<int>(first_id(r));
    counts[r] = floats * static_cast<int>(first_id(r + 1)) - starts[r];
  }
  Simulation whole{shard.generator, std::vector<Particle>(rank == 0 ? settings.n : 0)};
  MPI_Gatherv(static_cast<void*>(shard.particles.data()), counts[rank], MPI_FLOAT,
              static_cast<void*>(whole.particles.data()), counts.data(), starts.data(), MPI_FLOAT,
              0, MPI_COMM_WORLD);
  return rank == 0 ? report(whole, settings.on_gpu()) : course::success;
}

}  // namespace

int main(int argc, char** argv) {
  course::Options options("gpurand_brownian_mpi", "Brownian dynamics, shared among MPI ranks");
  Settings settings;
  settings.add_to(options);
  return options.run(argc, argv, [&] {
    if (settings.n > INT_MAX / 4)
      throw std::invalid_argument("--n must be below 2^29, for MPI's counts");
    settings.require_possible();
    MPI_Init(&argc, &argv);
    const course::ExitStatus status = run_rank(settings);  // if it throws, mpirun ends the others
    MPI_Finalize();
    return status;
  });
}
