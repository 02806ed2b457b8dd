// The bulk fills, of every listed distribution and with arrays of parameters too. Each claim is
// tested on the CPU and on the GPU.
#include "gpurand/fill.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "subjects.hpp"
#include "testing/testing.hpp"

using namespace course;
using gpurand::errc;
using gpurand::position;

namespace {

constexpr std::uint64_t carry = std::uint64_t{1} << 32;

bool is_practice_gpu(Memory memory) { return practice::active && memory == Memory::gpu; }

// A launch needs 64 tiles to use any, and the largest tile has 4,096 Philox blocks.
constexpr std::size_t fewest_blocks_for_tiles = 64 * 4096 + 1031;

// Enough for the GPU's tiles or the CPU's threads, and no multiple of either. The practice GPU is
// slow, so there only one example of each distribution is large enough for tiles.
std::size_t large(const Subject& subject, Memory memory) {
  if (is_practice_gpu(memory)) {
    const bool tiled = subject.has_tiles && subject.is_first_example;
    return (tiled ? fewest_blocks_for_tiles : 1031) * subject.per_block;
  }
  return memory == Memory::gpu && subject.has_tiles ? 2'200'018 : 16'411 * subject.per_block;
}

// Such a fill crosses a carry in the block's number, with a cut block at the start. The carry ends
// a launch. It lies half way, or near the end where only one launch can have tiles.
position across_a_carry(std::size_t n, unsigned per_block, Memory memory) {
  const std::size_t before = is_practice_gpu(memory) ? n - 1000 : n / 2;
  return {~carry, carry + 1, per_block * carry - (before | 1)};
}

gpurand::target target_of(Memory memory) {
  return memory == Memory::gpu ? gpurand::gpu() : gpurand::cpu();
}

void for_each_subject(Memory memory, const std::function<void(const Subject&)>& check) {
  for (const Subject& subject : subjects().valid()) {
    CAPTURE(subject.name);
    if (memory == Memory::cpu || subject.same_bits_on_gpu) check(subject);
  }
}

Bits filled(const Subject& subject, Memory memory, position at, std::size_t n, std::size_t offset) {
  const Subject::Fill fill = subject.prepare(memory, n);
  return subject.output(memory, n, offset,
                        [&](void* out) { fill(at, out, 0, n, target_of(memory)); });
}

void check_small_fills(Memory memory) {
  for_each_subject(memory, [&](const Subject& subject) {
    for (const std::uint64_t index : {std::uint64_t{0}, std::uint64_t{3}, carry - 8, 2 * carry - 7,
                                      4 * carry - 6, -std::uint64_t{55}}) {
      for (const std::size_t n : {1, 3, 16, 55}) {
        INFO("index ", index, ", n = ", n);
        const position at{5, 6, index};
        CHECK_PASSES(equal_values(filled(subject, memory, at, n, 1), subject.values_at(at, n)));
      }
    }
  });
}

void check_large_fills(Memory memory) {
  for_each_subject(memory, [&](const Subject& subject) {
    const std::size_t n = large(subject, memory);
    const position at = across_a_carry(n, subject.per_block, memory);
    const Bits expected = subject.values_at(at, n);
    for (std::size_t offset = 0; offset < subject.per_block; ++offset) {
      CAPTURE(offset);
      CHECK_PASSES(equal_values(filled(subject, memory, at, n, offset), expected));
    }
  });
}

// Without tiles, there is a thread for each Philox block. Normal floats have the largest tiles.
void check_that_tiles_are_reached() {
  constexpr unsigned per_block = gpurand::normal<float>::per_block;
  constexpr std::size_t n = fewest_blocks_for_tiles * per_block;
  const DeviceArray<float> out(n + per_block);
  for (const std::size_t offset : {0, 3}) {  // for shifted tiles, and for aligned ones
    const practice::Counts counts = practice::count([&] {
      gpurand::fill(across_a_carry(n, per_block, Memory::gpu), gpurand::normal<float>(),
                    out.data() + offset, n, gpurand::gpu());
    });
    CHECK(counts.threads < fewest_blocks_for_tiles / 2);
  }
}

void check_splits(Memory memory) {
  std::mt19937_64 random(1);
  for_each_subject(memory, [&](const Subject& subject) {
    const std::size_t n = large(subject, memory);
    const Subject::Fill fill = subject.prepare(memory, n);
    const auto in_pieces = [&](void* out) {
      for (std::size_t done = 0, piece = 0; done < n; done += piece) {
        const std::size_t longest = std::max<std::size_t>(n >> random() % 14, 2);
        piece = std::min(n - done, random() % longest);
        fill({5, 6, 0}, out, done, piece, target_of(memory));
      }
    };
    CHECK_PASSES(equal_values(subject.output(memory, n, 0, in_pieces),
                              filled(subject, memory, {5, 6, 0}, n, 0)));
  });
}

void check_refused(const Subject& subject, Memory memory, std::uint64_t index, errc expected) {
  CAPTURE(subject.name);
  errc code = errc::ok;
  const Subject::Fill fill = subject.prepare(memory, 8);
  const Bits left = subject.output(memory, 8, 0, [&](void* out) {
    try {
      fill({1, 2, index}, out, 0, 8, target_of(memory));
    } catch (const gpurand::error& error) {
      code = error.code();
    }
  });
  CHECK(code == expected);
  CHECK_PASSES(equal_values(left, subject.output(memory, 8, 0, [](void*) {})));
}

void check_refusals(Memory memory) {
  for (const Subject& subject : subjects().refused)
    check_refused(subject, memory, 0, subject.refusal);
  for (const Subject& subject : subjects().valid()) {
    check_refused(subject, memory, -std::uint64_t{7}, errc::index_overflow);
  }
}

}  // namespace

TEST_CASE("a small fill writes exactly its n values at any index") {
  check_small_fills(Memory::cpu);
}
TEST_CASE("GPU: a small fill writes exactly its n values at any index") {
  check_small_fills(Memory::gpu);
}

TEST_CASE("a large fill is the same at any alignment") { check_large_fills(Memory::cpu); }
TEST_CASE("GPU: a large fill is the same at any alignment") {
  check_large_fills(Memory::gpu);
  if (practice::active) check_that_tiles_are_reached();
}

TEST_CASE("any split of a fill gives the same array") { check_splits(Memory::cpu); }
TEST_CASE("GPU: any split of a fill gives the same array") { check_splits(Memory::gpu); }

TEST_CASE("bad parameters are refused before anything is written") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: bad parameters are refused before anything is written") {
  check_refusals(Memory::gpu);
}

// A capture fails on an allocation or a wait, and leaves out a launch in another CUDA stream.
TEST_CASE("GPU: any fill can be captured, and is replayed from the generator on the card") {
  const CudaStream cuda_stream;
  const DeviceArray<gpurand::generator> on_card(std::vector<gpurand::generator>{{5, 4}});
  bool is_first = true;
  for_each_subject(Memory::gpu, [&](const Subject& subject) {
    // Threads that have no tiles get a second round: on the practice GPU, in one subject only.
    const bool second_round =
        !subject.has_tiles && (!practice::active || std::exchange(is_first, false));
    const std::size_t n = second_round ? 1'100'009 : large(subject, Memory::gpu);
    const Subject::Fill fill = subject.prepare(Memory::gpu, n);
    const Bits replayed = subject.output(Memory::gpu, n, 0, [&](void* out) {
      const CudaGraph graph(cuda_stream, [&] {
        fill({0, 2, 3}, out, 0, n, gpurand::gpu_replayable(cuda_stream, on_card.data()));
      });
      CUDA_CHECK(cudaDeviceSynchronize());  // the poison is in place
      graph.launch(cuda_stream);
      CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
    });
    CHECK_PASSES(equal_values(replayed, filled(subject, Memory::cpu, {5, 6, 3}, n, 0)));
  });
}

TEST_CASE("n = 0 succeeds with any pointer, even without a GPU") {
  for (const gpurand::target on : {gpurand::cpu(), gpurand::gpu()}) {
    CHECK_NOTHROW(gpurand::fill({1, 2, UINT64_MAX}, gpurand::bits32(), nullptr, 0, on));
    CHECK_THROWS_WITH(gpurand::fill({}, gpurand::bits32(), nullptr, 1, on), "a pointer is null");
  }
}
