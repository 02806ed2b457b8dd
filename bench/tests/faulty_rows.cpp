// Rows with one fault each, and a sound one, for bench_test.py. Each is linked with the real
// harness, once on the CPU and once with its output copied to the GPU.
#include <algorithm>

#include "cuda_check.hpp"
#include "fill.hpp"
#include "gpurand/fill.hpp"

namespace bench {
namespace {

constexpr std::size_t size = 4 * sample_size;  // so that its middle is in neither sample

std::vector<float> uniforms(std::uint64_t stream, std::size_t n) {
  std::vector<float> values(n);
  gpurand::fill({seed, stream}, gpurand::uniform<float>(), values.data(), n, gpurand::cpu());
  return values;
}

using Spoil = void (*)(std::vector<float>& values);

void add(const std::string& fault, Spoil spoil) {
  for (const Clock clock : {Clock::cpu, Clock::gpu}) {
    const auto make = [=](std::size_t) {
      return Filler<float>{[=, stream = std::uint64_t{0}](float* out, std::size_t n) mutable {
        std::vector<float> values = uniforms(stream++, n);
        spoil(values);
        if (clock == Clock::cpu) {
          std::copy(values.begin(), values.end(), out);
        } else {
          CUDA_CHECK(cudaMemcpy(out, values.data(), values.size() * sizeof(float),
                                cudaMemcpyHostToDevice));
        }
      }};
    };
    add_uniform<float>({(clock == Clock::cpu ? "cpu_" : "gpu_") + fault,
                        make,
                        [](std::size_t count) { return uniforms(0, count); },
                        course::zero_to_below_one,
                        clock,
                        {size}});
  }
}

void add_rows() {
  add("sound", [](std::vector<float>&) {});
  add("short", [](std::vector<float>& values) { values.pop_back(); });
  add("long", [](std::vector<float>& values) { values.push_back(0.5F); });
  add("reaches_one", [](std::vector<float>& values) { values[size / 2] = 1; });
  add("swapped", [](std::vector<float>& values) { std::swap(values[7], values[8]); });
  add("sorted_tail",
      [](std::vector<float>& values) { std::sort(&values[size / 2], &values.back()); });
  add("stale", [](std::vector<float>& values) { values = uniforms(0, size); });

  constexpr std::size_t petabyte = std::size_t{1} << 50;
  for (const auto& [method, memory, clock] :
       {std::tuple{"cpu_too_large", Memory::cpu, Clock::cpu},
        std::tuple{"gpu_too_large", Memory::gpu, Clock::gpu}}) {
    add_row({"uniform_f32", method, size, clock, [where = memory](std::size_t) {
               const Array<char> too_large(where, petabyte);
               return Trial();
             }});
  }
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
