#include <stdexcept>
#include <type_traits>
#include <vector>

#include "mtgp_shared.hpp"
#include "steps/traps.hpp"
#include "testing/callers.hpp"

using namespace course;
using namespace mtgp_shared;

TYPE_TO_STRING_AS("stock", StockGenerator);
TYPE_TO_STRING_AS("shared", SharedGenerator);
TYPE_TO_STRING_AS("tuned", TunedGenerator);
#define GENERATORS StockGenerator, SharedGenerator, TunedGenerator

namespace {

constexpr std::uint64_t seed = 0x0123456789abcdef;
constexpr std::size_t grid_threads = max_blocks * max_threads;

// Found by search: block 0 of this seed gives a uniform of exactly 1 at this index.
constexpr std::uint64_t seed_with_one = 37334;
constexpr std::size_t index_of_one = 412;

std::vector<float> on_cpu(Reference& reference, std::size_t n) {
  return next_values(Memory::cpu, reference, n);
}

template <class Generator>
std::vector<float> on_gpu(States& states, std::size_t n, unsigned threads = max_threads) {
  return gpu_output<float>(
      n, [&](float* out, std::size_t) { fill<Generator>(states, out, n, nullptr, threads); });
}

template <class Generator>
std::vector<std::uint32_t> folded_on_gpu(States& states, std::uint64_t draws) {
  return gpu_output<std::uint32_t>(
      states.blocks() * max_threads,
      [&](std::uint32_t* out, std::size_t) { fold_draws<Generator>(states, draws, out); });
}

std::vector<std::uint32_t> words_of(SerialMtgp32 generator, std::size_t n) {
  std::vector<std::uint32_t> words(n);
  for (std::uint32_t& word : words) word = generator.next();
  return words;
}

}  // namespace

TEST_CASE("the serial recurrence gives the words of its authors' code") {
  const auto words = words_of({123, 0}, 10'000);
  CHECK(words[0] == 203678779);
  CHECK(words[1] == 838130422);
  CHECK(words[2] == 959886227);
  CHECK(words[9999] == 686981088);
}

TEST_CASE("the reference equals cuRAND's host generator over its 192 parameter sets") {
  constexpr unsigned blocks = 192;
  std::vector<float> expected(blocks * max_threads * 5);
  curandGenerator_t generator = nullptr;
  CUDA_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_MTGP32));
  CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, 123));
  CUDA_CHECK(curandGenerateUniform(generator, expected.data(), expected.size()));
  CUDA_CHECK(curandDestroyGenerator(generator));
  Reference reference(123, blocks);
  CHECK_PASSES(equal_values(on_cpu(reference, expected.size()), expected));
}

TEST_CASE("a seed counts only through the exclusive or of its halves") {
  CHECK_PASSES(equal_values(words_of({0x500000003, 7}, 100), words_of({6, 7}, 100)));
  CHECK_REJECTS(equal_values(words_of({0x500000003, 7}, 100), words_of({3, 7}, 100)));
}

TEST_CASE("blocks are unrelated, also where neighbouring seeds give them one seed word") {
  CHECK_PASSES(no_overlap(words_of({10, 1}, 10'000), words_of({11, 0}, 10'000)));
  std::vector<Sample> blocks;
  blocks.reserve(max_blocks);
  for (unsigned block = 0; block < max_blocks; ++block) {
    blocks.emplace_back(words_of({seed, block}, 1000));
  }
  CHECK_PASSES(threads_uncorrelated(blocks));
}

TEST_CASE("uniforms lie above 0 and reach 1") {
  CHECK(to_uniform(0) == 0x1p-33F);
  CHECK(to_uniform(UINT32_MAX) == 1);
  Reference reference(seed_with_one, 1);
  const auto values = on_cpu(reference, 100'000);
  CHECK(values[index_of_one] == 1);
  CHECK_PASSES(in_range(values, above_zero_to_one));
  CHECK_REJECTS(in_range(values, zero_to_below_one));
  CHECK_PASSES(looks_uniform(values));
}

TEST_CASE("raw words taken in pieces are those of one fill") {
  Reference whole(seed, 3), pieces(seed, 3);
  std::vector<float> values;
  for (const std::size_t n : {1, 0, 255, 1000, 3}) {
    std::vector<std::uint32_t> words(n);
    pieces.next_words(words.data(), n);
    for (const std::uint32_t word : words) values.push_back(to_uniform(word));
  }
  CHECK_PASSES(equal_values(values, on_cpu(whole, values.size())));
}

TEST_CASE("a fill of one value uses up a whole draw") {
  Reference reference(seed, 1);
  on_cpu(reference, 1);
  CHECK(on_cpu(reference, 1)[0] == to_uniform(words_of({seed, 0}, 257).back()));
}

TEST_CASE("folding notices two words that change places, which a sum does not") {
  CHECK(fold(fold(0, 5), 9) != fold(fold(0, 9), 5));
}

TEST_CASE("no blocks and over 200 blocks are refused") {
  CHECK_THROWS_WITH_AS(States(seed, 201), doctest::Contains("1 to 200"), std::invalid_argument);
  CHECK_THROWS_AS(States(seed, 0), std::invalid_argument);
  CHECK_THROWS_AS(Reference(seed, 201), std::invalid_argument);
  CHECK_THROWS_AS(SerialMtgp32(seed, 200), std::out_of_range);
}

TEST_CASE("a launch shape that a generator cannot serve is refused") {
  CHECK_NOTHROW(States::require_shape(200, {16, 16}, 200, 256));
  CHECK_NOTHROW(States::require_shape(1, 1, 200, 1));
  for (const dim3 block : {dim3(0), dim3(257), dim3(32, 9), dim3(8, 8, 4), dim3(0x80000001, 2)}) {
    CHECK_THROWS_AS(States::require_shape(1, block, 200, 1), std::invalid_argument);
  }
  for (const dim3 grid : {dim3(0), dim3(11), dim3(2, 2), dim3(2, 1, 2)}) {
    CHECK_THROWS_AS(States::require_shape(grid, 256, 10, 1), std::invalid_argument);
  }
  CHECK_THROWS_WITH(States::require_shape(1, 128, 200, 256), doctest::Contains("exactly 256"));
}

TEST_CASE("GPU: a refused launch writes nothing and leaves the states as they were") {
  States states(seed, 2);
  const auto values = gpu_output<float>(1, [&](float* out, std::size_t n) {
    CHECK_THROWS_AS(fill<TunedGenerator>(states, out, n, nullptr, 128), std::invalid_argument);
    CHECK_THROWS_AS(fill<SharedGenerator>(states, out, n, nullptr, 512), std::invalid_argument);
    CHECK_THROWS_AS(fill<StockGenerator>(states, out, n, nullptr, 0), std::invalid_argument);
  });
  CHECK_REJECTS(all_written(values));
  CHECK_THROWS_AS(random_walks(states, 256, 2, 1, nullptr), std::invalid_argument);  // swapped
  Reference reference(seed, 2);
  CHECK_PASSES(equal_values(on_gpu<StockGenerator>(states, 512), on_cpu(reference, 512)));
}

TEST_CASE("GPU: shared and tuned equal stock over 100 launches of blocks of 256 threads") {
  constexpr unsigned blocks = practice::active ? 8 : max_blocks;
  constexpr std::size_t n = std::size_t{blocks} * max_threads;
  States stock(seed, blocks), shared(seed, blocks), tuned(seed, blocks);
  Reference reference(seed, blocks);
  for (int launch = 0; launch < 100; ++launch) {
    CAPTURE(launch);
    const auto expected = on_gpu<StockGenerator>(stock, n);
    CHECK_PASSES(equal_values(expected, on_cpu(reference, n)));
    CHECK_PASSES(equal_values(on_gpu<SharedGenerator>(shared, n), expected));
    CHECK_PASSES(equal_values(on_gpu<TunedGenerator>(tuned, n), expected));
  }
}

TEST_CASE("GPU: launches of the three alternate on one state, for any number of draws") {
  States states(seed, 3);
  Reference reference(seed, 3);
  for (const unsigned draws : {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 13, 50}) {
    CAPTURE(draws);
    const std::size_t n = draws * 3 * max_threads + 1;
    CHECK_PASSES(equal_values(on_gpu<TunedGenerator>(states, n), on_cpu(reference, n)));
    CHECK_PASSES(equal_values(on_gpu<StockGenerator>(states, n), on_cpu(reference, n)));
    CHECK_PASSES(equal_values(on_gpu<SharedGenerator>(states, n), on_cpu(reference, n)));
    CHECK_PASSES(
        equal_values(folded_on_gpu<TunedGenerator>(states, draws), reference.fold_draws(draws)));
    CHECK_PASSES(
        equal_values(folded_on_gpu<SharedGenerator>(states, draws), reference.fold_draws(draws)));
    CHECK_PASSES(
        equal_values(folded_on_gpu<StockGenerator>(states, draws), reference.fold_draws(draws)));
  }
}

TEST_CASE("GPU: a block's sequence is the same whatever its number of threads") {
  States states(seed, 1);
  Reference serial(seed, 1, 1);
  for (const unsigned threads : {1, 7, 32, 100, 255}) {
    CAPTURE(threads);
    const std::size_t n = 13 * threads;
    CHECK_PASSES(equal_values(on_gpu<SharedGenerator>(states, n, threads), on_cpu(serial, n)));
    CHECK_PASSES(equal_values(on_gpu<StockGenerator>(states, n, threads), on_cpu(serial, n)));
    // The tuned generator takes over at an offset that is no multiple of 256.
    CHECK_PASSES(equal_values(on_gpu<TunedGenerator>(states, 1280), on_cpu(serial, 1280)));
  }
}

TEST_CASE_TEMPLATE("GPU: every thread draws and exactly n values are stored, at any pointer: ",
                   Generator, GENERATORS) {
  Filler<Generator> step(seed, 2);
  Reference reference(seed, 2);
  step.fill(nullptr, 0);
  for (const std::size_t n : {1, 256, 3, 55, 513, 262'145}) {
    CAPTURE(n);
    CHECK_PASSES(equal_values(next_values(Memory::gpu, step, n, 1), on_cpu(reference, n)));
  }
}

TEST_CASE_TEMPLATE("GPU: the state is written back, so a second fill is new: ", Generator,
                   GENERATORS) {
  States states(seed, 2);
  const OneHistory both_fills;
  const auto first = on_gpu<Generator>(states, 4096);
  CHECK_PASSES(no_overlap(first, on_gpu<Generator>(states, 4096)));
}

TEST_CASE("GPU: a staged state that is never stored gives the same numbers again") {
  States states(seed, 1);
  Reference reference(seed, 1);
  const auto expected = on_cpu(reference, max_threads);
  const OneHistory both_launches;
  CHECK_PASSES(equal_values(draw_without_store(states), expected));
  CHECK_PASSES(no_findings());
  CHECK_PASSES(equal_values(draw_without_store(states), expected));
  CHECK_FINDS("repeat");
}

TEST_CASE("GPU: a draw under an if is sound only if every thread makes it") {
  States states(seed, 1);
  Reference reference(seed, 1);
  const auto draw_is_right = [&](unsigned n) {
    return equal_values(draw_in_some_threads(states, n), on_cpu(reference, n));
  };
  CHECK_PASSES(draw_is_right(max_threads));
  CHECK_PASSES(draw_is_right(max_threads));
  if (!practice::active) return;  // a card may hang at a barrier that some threads miss
  CHECK_PASSES(draw_is_right(200));
  CHECK_FINDS("barrier");
  CHECK_REJECTS(draw_is_right(max_threads));
}

// On the practice GPU, or under compute-sanitizer's racecheck, this also shows that the barriers
// suffice.
TEST_CASE_TEMPLATE("GPU: every warp draws with its own block's parameters, in all 200: ", Generator,
                   GENERATORS) {
  States states(seed);
  CHECK_PASSES(equal_values(folded_on_gpu<Generator>(states, 9), Reference(seed).fold_draws(9)));
}

TEST_CASE_TEMPLATE("GPU: a fill goes into the caller's CUDA stream: ", Generator, GENERATORS) {
  const CudaStream cuda_stream;
  Filler<Generator> step(seed, 2);
  Reference reference(seed, 2);
  std::vector<float> values(100'000);
  const DeviceArray<float> out(values);
  step.fill(out.data(), out.size(), cuda_stream);
  CUDA_CHECK(
      cudaMemcpyAsync(values.data(), out.data(), out.bytes(), cudaMemcpyDeviceToHost, cuda_stream));
  CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
  CHECK_PASSES(equal_values(values, on_cpu(reference, values.size())));
}

TEST_CASE_TEMPLATE("GPU: calls in several CUDA streams give what they give in one: ", Generator,
                   GENERATORS) {
  CHECK_PASSES(keeps_order_of_fills(1000, [] { return Filler<Generator>(seed, 2); }));
  CHECK_PASSES(keeps_order_of_calls<std::uint32_t>(
      max_threads, [] { return States(seed, 1); },
      [](States& states, std::uint32_t* out, cudaStream_t cuda_stream) {
        fold_draws<Generator>(states, 5, out, cuda_stream);
      }));
}

TEST_CASE("GPU: random walks in several CUDA streams give what they give in one") {
  CHECK_PASSES(keeps_order_of_calls<std::int64_t>(
      max_threads, [] { return States(seed, 1); },
      [](States& states, std::int64_t* ends, cudaStream_t cuda_stream) {
        random_walks(states, 1, max_threads, 11, ends, cuda_stream);
      }));
}

TEST_CASE("GPU: a caller's failed allocation fails none of the steps") {
  const DeviceArray<std::uint32_t> folded(max_threads);
  const DeviceArray<std::int64_t> ends(max_threads);
  fail_an_allocation();
  States states(seed, 1);
  Reference reference(seed, 1);
  CHECK_PASSES(equal_values(on_gpu<TunedGenerator>(states, 55), on_cpu(reference, 55)));
  fail_an_allocation();
  CHECK_NOTHROW(fold_draws<SharedGenerator>(states, 1, folded.data()));
  fail_an_allocation();
  CHECK_NOTHROW(random_walks(states, 1, max_threads, 1, ends.data()));
}

namespace {

// for_launch needs only this of a generator.
struct AnyShape {
  static constexpr unsigned min_threads = 1;
};

}  // namespace

TEST_CASE_TEMPLATE("GPU: uniforms reach both ends of their interval: ", Generator, GENERATORS) {
  States states(seed_with_one, 1);
  CHECK(on_gpu<Generator>(states, index_of_one + 1).back() == 1);
  // A ring of zeros gives the word 0.
  CUDA_CHECK(cudaMemset(states.for_launch<AnyShape>(1, 1), 0, sizeof(curandStateMtgp32::s)));
  CHECK(on_gpu<Generator>(states, 1)[0] == 0x1p-33F);
  // It gives that word to every thread. Only draws that go through cuRAND are watched for repeats.
  if (std::is_same_v<Generator, StockGenerator>) CHECK_FINDS("repeat");
}

TEST_CASE("GPU: a kernel of one's own draws in blocks of one and two dimensions") {
  for (const dim3 block : {dim3(256), dim3(16, 16), dim3(5, 3)}) {
    const unsigned threads = block.x * block.y;
    States states(seed, 4);
    Reference reference(seed, 3, threads);
    for (const unsigned steps : {11, 6}) {
      const auto ends = gpu_output<std::int64_t>(3 * threads, [&](std::int64_t* out, std::size_t) {
        random_walks(states, 3, block, steps, out);
      });
      CHECK_PASSES(equal_values(ends, reference.random_walks(steps)));
    }
  }
}

TEST_CASE("GPU: the generators take the shared memory that the lesson states") {
  if (needs_card("knows a kernel's attributes")) return;
  CHECK(shared_bytes<StockGenerator>() == 0);
  CHECK(shared_bytes<SharedGenerator>() == 4244);
  CHECK(shared_bytes<TunedGenerator>() == 4096);
}

TEST_CASE("GPU: a huge fill goes on past element 2^32") {
  if (needs_card("has room for 2^32 floats")) return;
  constexpr std::size_t draws = (std::size_t{1} << 32) / grid_threads + 2;
  constexpr std::size_t n = draws * grid_threads;
  if (skips_for_gpu_memory(n * sizeof(float))) return;
  const DeviceArray<float> out(n);
  float* last_draw = out.data() + n - grid_threads;
  std::vector<float> seen(max_threads), expected(max_threads);
  CUDA_CHECK(cudaMemset(last_draw, poison_byte, max_threads * sizeof(float)));
  Filler<TunedGenerator>(seed).fill(out.data(), n);
  CUDA_CHECK(
      cudaMemcpy(seen.data(), last_draw, max_threads * sizeof(float), cudaMemcpyDeviceToHost));
  Reference first_block(seed, 1);
  for (std::size_t draw = 0; draw < draws; ++draw) first_block.fill(expected.data(), max_threads);
  CHECK_PASSES(equal_values(seen, expected));
}
