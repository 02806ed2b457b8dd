// The fill of rows, for every listed distribution and with arrays of parameters too. Each claim is
// tested on the CPU and on the GPU.
#include "gpurand/rows.hpp"

#include <cfenv>
#include <cstring>
#include <functional>

#include "gpurand/detail/float_mode.hpp"
#include "tables/shared.hpp"
#include "values_at.hpp"
#include "varied.hpp"

using namespace course;
using namespace gpurand;

namespace {

using Bytes = std::vector<unsigned char>;
using Indices = std::vector<std::uint64_t>;

constexpr std::uint64_t carry = std::uint64_t{1} << 32;
constexpr position at{5, carry + 6, 3};

// Once at.index is added, they begin in every slot, and some repeat, overlap or go backwards.
Indices awkward_starts() {
  Indices starts{7, 1, 1, 2, 0, carry << 31};
  for (const unsigned per_block : {1, 2, 4}) {  // across a carry in the block's number
    starts.push_back(per_block * carry - at.index - 1);
  }
  starts.push_back(UINT64_MAX - at.index - 1);  // across 2^64
  starts.push_back(UINT64_MAX - 1);             // and beyond it
  return starts;
}

// A distribution with its type hidden, so that each check is compiled once.
struct Case {
  using Fill = std::function<void(position, void* out, row_list, target)>;

  std::string name;
  std::size_t value_size;
  std::function<Bytes(const Indices&)> values_at;      // the reference, one value at a time
  std::function<Fill(Memory, std::size_t n)> prepare;  // puts tables or parameters there
};

template <class Each>
Bytes bytes_at(const Indices& indices, const Each& distribution_of) {
  constexpr std::size_t size = sizeof(value_at(at, distribution_of(0)));
  Bytes bytes(indices.size() * size);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto value = value_or_nan({at.seed, at.stream, indices[i]}, distribution_of(i));
    std::memcpy(&bytes[i * size], &value, size);
  }
  return bytes;
}

template <class Distribution, class T = typename Distribution::value_type>
Case single(const std::string& name, const Distribution& distribution) {
  const auto reference = [=](const Indices& indices) {
    return bytes_at(indices, [&](std::size_t) { return distribution; });
  };
  const auto prepare = [=](Memory memory, std::size_t) {
    Distribution moved = distribution;
    const auto tables = move_tables(moved, memory);
    return [moved, tables](position from, void* out, row_list chosen, target on) {
      fill_rows(from, moved, static_cast<T*>(out), chosen, on);
    };
  };
  return {name, sizeof(T), reference, prepare};
}

template <class Distribution, class Usual, class T = typename Distribution::value_type>
void add_arrays(std::vector<Case>& all, const std::string& name, const Usual& usual) {
  if constexpr (Distribution::parameters::count > 0) {
    for (const unsigned arrays : {0, 1, 15}) {  // none, the first, and all
      const auto reference = [=](const Indices& indices) {
        const Varied<Distribution> varied(usual, arrays, Memory::cpu, indices.size());
        return bytes_at(indices, [each = varied.from(0)](std::size_t i) { return each[i]; });
      };
      const auto prepare = [=](Memory memory, std::size_t n) {
        const Varied<Distribution> varied(usual, arrays, memory, n);
        return [varied](position from, void* out, row_list chosen, target on) {
          fill_rows(from, varied.from(0), static_cast<T*>(out), chosen, on);
        };
      };
      all.push_back(
          {format("%s with arrays %u", name.c_str(), arrays), sizeof(T), reference, prepare});
    }
  }
}

template <class Distribution, class T = typename Distribution::value_type>
Case from_table(const std::string& name) {
  static const std::vector<T> table = poisson_table<T>(20);
  return single(name, Distribution(table.data(), table.size()));
}

void for_each_case(Memory memory, const std::function<void(const Case&)>& check) {
  std::vector<Case> all;
#define ADD(D, name, parameters)              \
  all.push_back(single(#name, D parameters)); \
  add_arrays<D>(all, #name, std::make_tuple parameters);
  GPURAND_FOR_EACH_DISTRIBUTION(ADD)
#define ADD_TABLE(D, ...) all.push_back(from_table<D>(#D));
  GPURAND_FOR_EACH_TABLE_DISTRIBUTION(ADD_TABLE)

  for (const Case& each : all) {
    CAPTURE(each.name);
    const bool depends_on_card = each.name.find("fast_normal") == 0;
    if (memory == Memory::cpu || !depends_on_card) check(each);
  }
}

Indices indices_of(const Indices& starts, std::size_t length) {
  Indices indices;
  for (const std::uint64_t start : starts) {
    for (std::size_t j = 0; j < length; ++j) indices.push_back(at.index + start + j);
  }
  return indices;
}

void check_rows(const Case& each, Memory memory, const Indices& starts, std::size_t length,
                std::initializer_list<std::size_t> offsets) {
  INFO(starts.size(), " rows of ", length);
  const Bytes expected = each.values_at(indices_of(starts, length));
  const GuardedBuffer in_memory(memory, starts);
  const Case::Fill fill = each.prepare(memory, starts.size() * length);
  const auto write = [&](void* out, std::size_t) {
    fill(at, out, {in_memory.data(), starts.size(), length}, target_of(memory));
  };
  for (const std::size_t offset : offsets) {
    CAPTURE(offset);
    CHECK_PASSES(equal_values(
        output<unsigned char>(memory, expected.size(), write, offset * each.value_size), expected));
  }
}

void check_short_rows(Memory memory) {
  for_each_case(memory, [&](const Case& each) {
    for (const std::size_t length : {1, 2, 3, 4, 5, 64}) {
      check_rows(each, memory, awkward_starts(), length, {0, 1});
    }
  });
}

// Enough for the CPU's threads. Their batches end inside rows.
void check_long_rows(Memory memory) {
  const std::size_t length = practice::active && memory == Memory::gpu ? 1031 : 12'007;
  for_each_case(memory,
                [&](const Case& each) { check_rows(each, memory, awkward_starts(), length, {1}); });
}

// Enough for each of the GPU's threads to go round again.
void check_large_fills(Memory memory) {
  const Case words = single("bits32", bits32());
  check_rows(words, memory, {4 * carry - 1'000'000, 1}, 2'200'001, {0});
  check_rows(words, memory, values_at({1, 2, 0}, bits64(), 600'001), 3, {0});
}

void check_refusals(Memory memory) {
  const GuardedBuffer<std::uint64_t> starts(memory, Indices(4)), out(memory, 8);
  const auto outcome = [&](const auto& distribution, std::uint64_t* to, row_list chosen) {
    return refusal([&] { fill_rows(at, distribution, to, chosen, target_of(memory)); });
  };
  const auto askew = [](std::uint64_t* pointer) {
    return reinterpret_cast<std::uint64_t*>(reinterpret_cast<char*>(pointer) + 4);
  };
  using Integers = integers<std::uint64_t>;
  const Integers dice(1, 7);
  const std::uint64_t* null = nullptr;
  const row_list good{starts.data(), 2, 2};

  CHECK(outcome(Integers(7, 1), out.data(), good) == errc::bad_interval);
  CHECK(outcome(per_element<Integers>(7, 1, false), out.data(), good) == errc::bad_interval);
  CHECK(outcome(dice, nullptr, good) == errc::null_pointer);
  CHECK(outcome(dice, out.data(), {null, 2, 2}) == errc::null_pointer);
  CHECK(outcome(per_element<Integers>(null, 7, false), out.data(), good) == errc::null_pointer);
  CHECK(outcome(dice, askew(out.data()), good) == errc::misaligned_pointer);
  CHECK(outcome(dice, out.data(), {askew(starts.data()), 2, 2}) == errc::misaligned_pointer);
  CHECK(outcome(dice, out.data(), {out.data(), 2, 1}) == errc::overlapping_arrays);
  CHECK(outcome(dice, out.data(), {out.data() + 3, 2, 2}) == errc::overlapping_arrays);
  CHECK(outcome(dice, out.data() + 1, {out.data(), 2, 2}) == errc::overlapping_arrays);
  CHECK(outcome(per_element<Integers>(out.data() + 3, 7, false), out.data(), good) ==
        errc::overlapping_arrays);
  CHECK(outcome(dice, out.data(), {starts.data(), 2, SIZE_MAX / 2 + 2}) == errc::index_overflow);
  CHECK(outcome(dice, out.data(), {starts.data(), 2, SIZE_MAX / 16}) == errc::index_overflow);
  // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): that is the mistake
  CHECK(refusal([&] { fill_rows(at, dice, out.data(), good, target{}); }) == errc::bad_target);
  CHECK(refusal([&] { fill_rows(at, dice, out.data(), good, gpu_replayable(nullptr, nullptr)); }) ==
        errc::null_pointer);

  CHECK(outcome(dice, nullptr, {null, 0, 2}) == errc::ok);
  CHECK(outcome(dice, nullptr, {null, 2, 0}) == errc::ok);
  for (const std::uint64_t value : out.values()) CHECK(course::detail::is_poison(value));
}

void check_strides(Memory memory) {
  const Case words = single("bits32", bits32());
  const GuardedBuffer<std::uint64_t> ids(memory, {7, 0, carry});
  const auto check = [&](row_list chosen, const Indices& starts) {
    const GuardedBuffer<unsigned char> out(memory, starts.size() * 5 * words.value_size);
    words.prepare(memory, 0)(at, out.data(), chosen, target_of(memory));
    CHECK_PASSES(equal_values(out.values(), words.values_at(indices_of(starts, 5))));
  };
  check({ids.data(), 3, 5, 9}, {63, 0, 9 * carry});
  check(row_list::evenly(3, 5, carry + 1), {0, carry + 1, 2 * carry + 2});
  check(row_list::evenly(2, 5, 10).in_slabs(3, 100), {0, 10, 100, 110, 200, 210});
  check(row_list(ids.data(), 2, 5).in_slabs(2, 100), {7, 0, 107, 100});
  const row_list pairs = row_list::evenly(2, 1, 1);
  CHECK(refusal([&] { (void)pairs.in_slabs(SIZE_MAX / 2 + 1, 1); }) == errc::index_overflow);
  CHECK(refusal([&] { (void)pairs.in_slabs(2, 2).in_slabs(2, 4); }) == errc::bad_parameter);
}

void check_in_place(Memory memory) {
  const GuardedBuffer<float> values(memory, std::vector<float>(6, 5));
  const GuardedBuffer<std::uint64_t> starts(memory, {0, 3});
  fill_rows(at, per_element<normal<float>>(values.data(), 2), values.data(), {starts.data(), 2, 3},
            target_of(memory));
  CHECK_PASSES(equal_values(values.values(), values_at(at, normal<float>(5, 2), 6)));
}

}  // namespace

TEST_CASE("short rows hold the values of their indices, at any start and alignment") {
  check_short_rows(Memory::cpu);
}
TEST_CASE("GPU: short rows hold the values of their indices, at any start and alignment") {
  check_short_rows(Memory::gpu);
  CHECK_FINDS("repeat");  // in rows that overlap, two threads start the same sampler
}

TEST_CASE("long rows hold the values of their indices") { check_long_rows(Memory::cpu); }
TEST_CASE("GPU: long rows hold the values of their indices") {
  check_long_rows(Memory::gpu);
  CHECK_FINDS("repeat");
}

TEST_CASE("millions of values may lie in two rows or in many") { check_large_fills(Memory::cpu); }
TEST_CASE("GPU: millions of values may lie in two rows or in many") {
  check_large_fills(Memory::gpu);
}

TEST_CASE("a stride multiplies the starts, or the rows' numbers") { check_strides(Memory::cpu); }
TEST_CASE("GPU: a stride multiplies the starts, or the rows' numbers") {
  check_strides(Memory::gpu);
}

TEST_CASE("bad rows are refused before anything is written") { check_refusals(Memory::cpu); }
TEST_CASE("GPU: bad rows are refused before anything is written") { check_refusals(Memory::gpu); }

TEST_CASE("the parameters of rows may be the output") { check_in_place(Memory::cpu); }
TEST_CASE("GPU: the parameters of rows may be the output") { check_in_place(Memory::gpu); }

TEST_CASE("rows take long long for their starts and their values") {
  const unsigned long long starts[] = {0, 2};
  std::vector<long long> out(4);
  fill_rows(at, integers<long long>(1, 1000), out.data(), {starts, 2, 2}, cpu());
  CHECK(std::vector<std::int64_t>(out.begin(), out.end()) ==
        values_at(at, integers<std::int64_t>(1, 1000), 4));
}

TEST_CASE("rows ignore the thread's rounding mode") {
  const uniform<float> usual(0.1f, 0.7f);
  const std::uint64_t start = 0;
  std::vector<float> out(1000);
  std::fesetround(FE_UPWARD);
  gpurand::detail::call_apart([&] {
    const volatile float low = 0.1f;  // so that the constructor runs in this mode
    fill_rows(at, uniform<float>(low, 0.7f), out.data(), {&start, 1, out.size()}, cpu());
  });
  std::fesetround(FE_TONEAREST);
  CHECK_PASSES(equal_values(out, values_at(at, usual, out.size())));
}

TEST_CASE("GPU: rows of fast normals equal those of a plain fill on the same card") {
  const GuardedBuffer<std::uint64_t> starts(Memory::gpu, {0, 501});
  const auto in_rows = [&](float* out, std::size_t) {
    fill_rows(at, fast_normal(), out, {starts.data(), 2, 501}, gpurand::gpu());
  };
  const auto plain = [](float* out, std::size_t n) {
    fill(at, fast_normal(), out, n, gpurand::gpu());
  };
  CHECK_PASSES(equal_values(gpu_output<float>(1002, in_rows), gpu_output<float>(1002, plain)));
}

TEST_CASE("GPU: a replay reads the generator and the starts that the card holds by then") {
  constexpr std::size_t length = 7;
  const Indices late_starts = awkward_starts();
  const std::size_t count = late_starts.size();
  const CudaStream cuda_stream;
  const DeviceArray<generator> on_card(std::vector<generator>{{at.seed, at.stream - 2}});
  for_each_case(Memory::gpu, [&](const Case& each) {
    const Bytes expected = each.values_at(indices_of(late_starts, length));
    const GuardedBuffer starts(Memory::gpu, Indices(count));
    const Case::Fill fill = each.prepare(Memory::gpu, count * length);
    const auto replay = [&](void* out, std::size_t) {
      const CudaGraph graph(cuda_stream, [&] {
        fill({0, 2, at.index}, out, {starts.data(), count, length},
             gpu_replayable(cuda_stream, on_card.data()));
      });
      CUDA_CHECK(
          cudaMemcpy(starts.data(), late_starts.data(), starts.bytes(), cudaMemcpyHostToDevice));
      CUDA_CHECK(cudaDeviceSynchronize());  // the starts and the poison are in place
      graph.launch(cuda_stream);
      CUDA_CHECK(cudaStreamSynchronize(cuda_stream));
    };
    CHECK_PASSES(equal_values(gpu_output<unsigned char>(expected.size(), replay), expected));
  });
  CHECK_FINDS("repeat");
}

TEST_CASE("GPU: starts in host memory are treated as an output there is") {
  const Indices starts(2);
  const GuardedBuffer<float> out(Memory::gpu, 8);
  const bool is_reached = course::gpu().properties.pageableMemoryAccess != 0;
  CHECK(refusal([&] {
          fill_rows(at, normal<float>(), out.data(), {starts.data(), 2, 4}, gpurand::gpu());
        }) == (is_reached ? errc::ok : errc::host_memory));
  CHECK(all_written(out.values()).passed() == is_reached);
}

TEST_CASE("GPU: rows may hold over 2^32 values") {
  constexpr std::size_t length = carry / 2 + 5, tail = 64;
  if (needs_card("fills so many in time") || skips_for_gpu_memory(3 * length)) return;
  const Indices starts{9, 2, 5};
  const GuardedBuffer on_card(Memory::gpu, starts);
  const GuardedBuffer<std::uint8_t> out(Memory::gpu, 3 * length);
  const bernoulli coin(0.5);
  fill_rows(at, coin, out.data(), {on_card.data(), 3, length}, gpurand::gpu());
  CHECK_PASSES(out.guards_intact());
  for (std::size_t row = 0; row < 3; ++row) {
    const position last{at.seed, at.stream, at.index + starts[row] + length - tail};
    CHECK_PASSES(
        equal_values(out.slice((row + 1) * length - tail, tail), values_at(last, coin, tail)));
  }
}
