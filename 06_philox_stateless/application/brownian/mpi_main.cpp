// The Brownian simulation over MPI. All ranks use the same seed and the same streams; a rank's
// place shows only in the ids of its particles. So any number of ranks ends on the same bits.
#include <mpi.h>

#include <cinttypes>
#include <climits>

#include "program.hpp"
#include "progress.hpp"

using namespace philox_stateless::brownian;

namespace {

// Each rank reads a command line of its own, so nothing but this check makes them agree.
void require_same(const char* option, std::uint64_t value) {
  std::uint64_t lowest = 0, highest = 0;
  MPI_Allreduce(&value, &lowest, 1, MPI_UINT64_T, MPI_MIN, MPI_COMM_WORLD);
  MPI_Allreduce(&value, &highest, 1, MPI_UINT64_T, MPI_MAX, MPI_COMM_WORLD);
  if (lowest == highest) return;
  throw std::invalid_argument(course::format("the ranks disagree on %s: one has %" PRIu64
                                             ", and another has %" PRIu64,
                                             option, lowest, highest));
}

// Every rank answers once, so that one which only printed its help leaves no other waiting.
bool all_ranks_run(bool this_one_runs) {
  int all = this_one_runs;
  MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_INT, MPI_LAND, MPI_COMM_WORLD);
  return all != 0;
}

void require_agreement(const Settings& settings) {
  if (!all_ranks_run(true)) throw std::invalid_argument("the ranks disagree on --help");
  require_same("--seed", settings.seed);
  require_same("--n", settings.n);
  require_same("--steps", settings.steps);
  require_same("--cpu", settings.cpu_only);
}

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

  const bool on_gpu = settings.on_gpu();
  Progress progress(0, settings.steps);
  const auto show_progress = [&](std::uint64_t step) {
    if (rank == ranks - 1) progress.reached(step);  // no rank has more particles than the last
  };

  const auto first_id = [&](int r) { return settings.n * r / ranks; };
  Simulation shard = start_at_origin(settings.seed, first_id(rank + 1) - first_id(rank));
  advance(shard, settings.steps, on_gpu, first_id(rank), show_progress);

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
  return rank == 0 ? report(whole, on_gpu) : course::success;
}

// The other ranks may be waiting for this one, so its error must end them too.
int end_rank(int status) {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (status == course::bad_input && ranks > 1) MPI_Abort(MPI_COMM_WORLD, status);
  MPI_Barrier(MPI_COMM_WORLD);  // no rank leaves while another can still fail
  MPI_Finalize();
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);  // first, or a rank with a bad option could not end the others
  course::Options options("gpurand_brownian_mpi", "Brownian dynamics, shared among MPI ranks");
  Settings settings;
  settings.add_to(options);
  bool started = false;
  const int status = options.run(argc, argv, [&] {
    started = true;
    if (settings.n > INT_MAX / 4)
      throw std::invalid_argument("--n must be below 2^29, for MPI's counts");
    settings.require_possible();
    require_agreement(settings);
    return run_rank(settings);
  });
  if (!started && status == course::success) all_ranks_run(false);
  return end_rank(status);
}
