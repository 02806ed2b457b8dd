// Lesson 03: cuRAND's host API, in which the host asks for an array and the library's own kernels
// fill it. Uniform values lie in (0, 1].
#pragma once

#include <cuda_runtime.h>
#include <curand.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cuda_check.hpp"
#include "cuda_stream_order.hpp"

namespace curand_host {

// Where a generator runs, and so which memory its `out` pointers refer to.
enum class Place { gpu, cpu };

// A generator with an ordering. Step 3 compares them, but every step needs one.
struct Kind {
  const char* name;  // "xorwow" in the default ordering, "xorwow_dynamic" and so on in the others
  curandRngType_t type;
  curandOrdering_t ordering;

  bool is_sobol() const;
  bool has_64_bit_words() const;
  // MTGP32 and MT19937 can't skip ahead, and philox_dynamic skips to the wrong place.
  bool has_offset() const;
  // With xorwow_dynamic, about half of a large call's normals are copies of the others.
  bool repeats_normals() const;
  // Such an ordering is tuned to the card: its numbers differ between cards, and no CPU has it.
  bool gpu_only() const;
};

const std::vector<Kind>& pseudorandom_kinds();  // every pair that cuRAND accepts
const std::vector<Kind>& sobol_kinds();
Kind kind_named(const std::string& name);  // or throws std::invalid_argument

// Throws std::invalid_argument for the seven seeds that break MRG32k3a.
void require_sound_seed(const Kind& kind, std::uint64_t seed);

// steps/large_poisson.cu: turns raw words into Poisson counts, for means that cuRAND gets wrong.
class PoissonTable {
 public:
  static constexpr double min_mean = 2000;
  double mean() const { return mean_; }

 private:
  friend class Generator;
  PoissonTable(double mean, Place place);
  void words_to_counts(std::uint32_t* values, std::size_t n, cudaStream_t cuda_stream) const;

  double mean_;
  Place place_;
  std::uint32_t least_;          // the least count in the table
  std::vector<double> at_most_;  // entry i is the chance of a count of at most least_ + i
  DeviceArray<double> at_most_on_gpu_;
};

// steps/large_poisson.cu too: replaces each count that is far from the mean by the likeliest one.
void tame_wild_counts(double mean, Place place, std::uint32_t* counts, std::size_t n,
                      cudaStream_t cuda_stream);

// Step 1: a kept generator. The constructor pays for set-up, and each call goes on where the last
// ended. On the GPU a call queues work in cuda_stream and does not wait for it. That work runs
// after the last call's, in whichever CUDA stream that was. Any n and any element's address will
// do. Move-only.
class Generator {
 public:
  static constexpr double max_poisson_mean = 400'000;
  static constexpr unsigned max_dimensions = 20'000;

  // A pseudorandom generator that starts `offset` 32-bit words into its output. That resumes a run
  // which has drawn only words and uniform floats: give their number. No offset is sure to resume a
  // run that has drawn normals or doubles, and a wrong one repeats values. Go on as a new run
  // there: see "Many runs" in docs/curand-host-api.md.
  Generator(const Kind& kind, std::uint64_t seed, Place place = Place::gpu,
            std::uint64_t offset = 0);
  // Sobol points have no seed, and `offset` counts points. Each n must be a multiple of
  // `dimensions`: a call gives the first coordinate of all its points, then the second, and so on.
  // There are 2^32 points, or 2^64 with 64-bit words. A call that would pass the last is refused.
  static Generator sobol(const Kind& kind, unsigned dimensions, Place place = Place::gpu,
                         std::uint64_t offset = 0);

  // Step 4 has the calls for each distribution. These two are uniform in (0, 1].
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  void fill(double* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

  // The 64-bit Sobol generators have only 64-bit words, and all others only 32-bit words.
  void bits(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  void bits(std::uint64_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

  void normal(float mean, float stddev, float* out, std::size_t n,
              cudaStream_t cuda_stream = nullptr);
  void normal(double mean, double stddev, double* out, std::size_t n,
              cudaStream_t cuda_stream = nullptr);
  // `mean` and `stddev` are those of the values' logarithm.
  void log_normal(float mean, float stddev, float* out, std::size_t n,
                  cudaStream_t cuda_stream = nullptr);
  void log_normal(double mean, double stddev, double* out, std::size_t n,
                  cudaStream_t cuda_stream = nullptr);
  // A kind that repeats normals is refused by those four, until you call this: to time it, say.
  void accept_repeated_normals() { accepts_repeats_ = true; }

  // The mean lies in (0, 400000]. A call with a new mean builds a table, and may wait for the GPU.
  void poisson(double mean, std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream = nullptr);
  // Leaves out the pass that mends cuRAND's rare wild counts: to time cuRAND alone, say.
  void accept_wild_counts() { accepts_wild_counts_ = true; }

  const Kind& kind() const { return kind_; }
  Place place() const { return place_; }
  unsigned dimensions() const { return dimensions_; }
  // Sobol points, or words, until cuRAND would start again. More than 2^64 - 1 counts as that many.
  std::uint64_t left() const { return left_; }

 private:
  Generator(const Kind& kind, Place place, std::uint64_t offset);
  void set_up();
  std::uint64_t left_after(std::size_t n, std::size_t value_bytes) const;
  void* scratch(std::size_t bytes);
  void copy(void* out, const void* in, std::size_t bytes, cudaStream_t cuda_stream) const;

  template <class Call, class T, class... Parameters>
  void generate(Call call, T* out, std::size_t n, cudaStream_t cuda_stream,
                Parameters... parameters);
  template <class Call, class T>
  void generate_pairs(Call call, T* out, std::size_t n, cudaStream_t cuda_stream, T mean, T stddev);

  struct Destroy {
    void operator()(curandGenerator_t handle) const { curandDestroyGenerator(handle); }
  };
  std::unique_ptr<curandGenerator_st, Destroy> handle_;
  Kind kind_;
  Place place_;
  unsigned dimensions_ = 1;
  std::uint64_t left_;
  DeviceArray<std::byte> gpu_scratch_;
  std::vector<std::byte> cpu_scratch_;
  std::optional<PoissonTable> poisson_table_;
  bool accepts_repeats_ = false, accepts_wild_counts_ = false;
  CudaStreamOrder order_;
};

// Step 2: which device-API generator makes a word of the output, and which of its draws that is.
struct Origin {
  std::uint64_t subsequence;  // for MTGP32, the parameter set
  std::uint64_t offset;
};
// For "xorwow", "mrg32k3a", "mtgp32" and "philox". Others throw std::invalid_argument.
Origin origin_of(const Kind& kind, std::uint64_t index);

// Step 5: the integral of the product of (pi / 2) sin(pi x) over four coordinates from 0 to 1.
constexpr unsigned integral_dimensions = 4;
constexpr double exact_integral = 1;
// One estimate from the generator's next points. A Sobol generator needs integral_dimensions.
double estimate_integral(Generator& generator, std::size_t points);
// The root-mean-square error of `repeats` such estimates.
double integral_error(Generator& generator, std::size_t points, unsigned repeats);

// steps/generator_per_call.cpp, the trap: a Generator's uniforms, from a new one at every call.
class GeneratorPerCall {
 public:
  GeneratorPerCall(const Kind& kind, std::uint64_t seed, Place place = Place::gpu);
  void fill(float* out, std::size_t n, cudaStream_t cuda_stream = nullptr);

 private:
  Kind kind_;
  std::uint64_t seed_;
  Place place_;
  std::uint64_t drawn_ = 0;
};

// steps/state_bytes.cpp: the device memory that one pseudorandom generator holds. cuRAND does not
// tell, so this watches the card's free memory while it makes up to 64 of them. The figure is good
// to about 32 kB or 6%, whichever is more, if no other program allocates on the card meanwhile.
std::size_t measure_state_bytes(const Kind& kind);

// steps/reference.cpp: word `index`, worked out on the CPU from origin_of, without the host API.
std::uint32_t reference_word(const Kind& kind, std::uint64_t seed, std::uint64_t index);

}  // namespace curand_host
