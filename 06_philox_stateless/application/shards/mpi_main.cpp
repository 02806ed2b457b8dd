// One 3-D array of noise, of which each MPI rank makes one shard. All ranks use the same seed and
// the same stream, and none sends another a number. So every split writes the same file:
//
//   ./course build
//   mpirun -n 1 build/bin/gpurand_shards_mpi whole.f32
//   mpirun -n 6 build/bin/gpurand_shards_mpi split.f32 -x 3 -z 2
//   cmp whole.f32 split.f32
#include <mpi.h>

#include <array>
#include <stdexcept>

#include "gpurand/rows.hpp"
#include "program/options.hpp"

namespace {

using Axes = std::vector<std::uint64_t>;

constexpr gpurand::position at{1234, 0, 0};
constexpr std::array<int, 3> shape{37, 41, 43};  // primes, so that every split is uneven

struct Shard {
  Axes start, part;
};

// The array is cut into split[0] x split[1] x split[2] shards, and each rank has one.
Shard shard_of(std::uint64_t rank, const Axes& split) {
  Shard shard;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto edge = [&](std::uint64_t k) { return shape[axis] * k / split[axis]; };
    const std::uint64_t place = rank % split[axis];
    rank /= split[axis];
    shard.start.push_back(edge(place));
    shard.part.push_back(edge(place + 1) - edge(place));
  }
  return shard;
}

// For a GPU, copy the starts to the card, and pass gpurand::gpu().
std::vector<float> noise_of(const Shard& shard) {
  const auto [starts, length] =
      gpurand::rows_of_shard({shape[0], shape[1], shape[2]}, shard.start, shard.part);
  std::vector<float> noise(starts.size() * length);
  gpurand::fill_rows(at, gpurand::normal<float>(), noise.data(),
                     {starts.data(), starts.size(), length}, gpurand::cpu());
  return noise;
}

std::array<int, 3> ints(const Axes& axes) {
  return {static_cast<int>(axes[0]), static_cast<int>(axes[1]), static_cast<int>(axes[2])};
}

// MPI puts each rank's shard in its place in the file.
void save(const std::string& path, const Shard& shard, const std::vector<float>& noise) {
  const auto require_success = [&](int status) {
    if (status != MPI_SUCCESS) throw std::runtime_error("cannot write a new file named " + path);
  };
  MPI_Datatype place = MPI_DATATYPE_NULL;
  MPI_Type_create_subarray(3, shape.data(), ints(shard.part).data(), ints(shard.start).data(),
                           MPI_ORDER_C, MPI_FLOAT, &place);
  MPI_Type_commit(&place);
  MPI_File file = MPI_FILE_NULL;
  const int mode = MPI_MODE_WRONLY | MPI_MODE_CREATE | MPI_MODE_EXCL;
  require_success(MPI_File_open(MPI_COMM_WORLD, path.c_str(), mode, MPI_INFO_NULL, &file));
  require_success(MPI_File_set_view(file, 0, MPI_FLOAT, place, "native", MPI_INFO_NULL));
  require_success(MPI_File_write_all(file, noise.data(), static_cast<int>(noise.size()), MPI_FLOAT,
                                     MPI_STATUS_IGNORE));
  require_success(MPI_File_close(&file));
  MPI_Type_free(&place);
}

void require_possible(const Axes& split, std::uint64_t ranks) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::uint64_t size = shape[axis];
    if (split[axis] > size) throw std::invalid_argument("the array is only 37 x 41 x 43");
  }
  if (split[0] * split[1] * split[2] != ranks) {
    throw std::invalid_argument("-x times -y times -z must be the number of ranks");
  }
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank = 0, ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  std::string path = "noise.f32";
  Axes split{1, 1, 1};
  course::Options options("gpurand_shards_mpi", "One array of noise, shared among MPI ranks");
  options.add_text("file", path, "A new file, for 37 x 41 x 43 floats");
  options.add_number("-x", split[0], "How many shards along the first axis");
  options.add_number("-y", split[1], "How many along the second");
  options.add_number("-z", split[2], "How many along the third");
  const int status = options.run(argc, argv, [&] {
    require_possible(split, ranks);
    const Shard shard = shard_of(rank, split);
    save(path, shard, noise_of(shard));
    return course::success;
  });
  if (status != course::success) MPI_Abort(MPI_COMM_WORLD, status);  // others may be waiting
  MPI_Finalize();
}
