// Each distribution is one cuRAND call. Two cases need more: normals come in pairs, so cuRAND may
// refuse an odd count, and its vector stores at an unaligned pointer end the CUDA context after the
// call has reported success. Both go through a scratch buffer and a copy.
// Run it alone: ./course run 03 --step 4
#include <algorithm>
#include <cmath>
#include <cstring>
#include <sstream>
#include <stdexcept>

#include "curand_host.hpp"

namespace curand_host {
namespace {

constexpr std::size_t vector_bytes = 16;  // a float4 or a double2
// MT19937 makes an illegal memory access in a single call for over 2^32 values (CUDA 13.0). A piece
// of this size is far from that, and long enough that a further launch costs nothing.
constexpr std::size_t max_piece = std::size_t{1} << 28;

// cuRAND says unsigned long long, which is another type than std::uint64_t on Linux.
curandStatus_t generate_64_bit_words(curandGenerator_t handle, std::uint64_t* out, std::size_t n) {
  return curandGenerateLongLong(handle, reinterpret_cast<unsigned long long*>(out), n);
}

template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  std::ostringstream message;
  message.precision(9);
  (message << ... << parts);
  throw std::invalid_argument(message.str());
}

}  // namespace

std::uint64_t Generator::left_after(std::size_t n, std::size_t value_bytes) const {
  const bool sobol = kind_.is_sobol();
  const std::uint64_t needed = sobol ? n / dimensions_ : n * (value_bytes / sizeof(std::uint32_t));
  if (needed > left_) {
    refuse(kind_.name, " has ", left_, sobol ? " points" : " words",
           " left before it repeats, and this call takes ", needed, ": lower the offset",
           sobol && !kind_.has_64_bit_words() ? ", or choose a 64-bit Sobol generator" : "");
  }
  return left_ - needed;
}

void* Generator::scratch(std::size_t bytes) {
  if (place_ == Place::cpu) {
    if (cpu_scratch_.size() < bytes) cpu_scratch_.resize(bytes);
    return cpu_scratch_.data();
  }
  // Freeing the old buffer waits for any copy that still reads it.
  if (gpu_scratch_.size() < bytes) gpu_scratch_ = DeviceArray<std::byte>(bytes);
  return gpu_scratch_.data();
}

void Generator::copy(void* out, const void* in, std::size_t bytes, cudaStream_t cuda_stream) const {
  if (place_ == Place::cpu) {
    std::memcpy(out, in, bytes);
  } else {
    CUDA_CHECK(cudaMemcpyAsync(out, in, bytes, cudaMemcpyDeviceToDevice, cuda_stream));
  }
}

template <class Call, class T, class... Parameters>
void Generator::generate(Call call, T* out, std::size_t n, cudaStream_t cuda_stream,
                         Parameters... parameters) {
  if (n == 0) return;
  if (out == nullptr) refuse("the output is a null pointer");
  if (n > SIZE_MAX / sizeof(T)) refuse(n, " values do not fit any memory");
  if (n % dimensions_ != 0) refuse(n, " is not a multiple of the ", dimensions_, " dimensions");
  left_ = left_after(n, sizeof(T));

  // Splitting a Sobol call would rearrange its coordinates.
  const std::size_t piece = kind_.is_sobol() ? n : std::min(n, max_piece);

  if (place_ == Place::gpu) {
    order_.wait(cuda_stream);  // for the last call, which uses the same states and scratch buffer
    CUDA_CHECK(curandSetStream(handle_.get(), cuda_stream));
  }
  const bool aligned = reinterpret_cast<std::uintptr_t>(out) % vector_bytes == 0;
  for (std::size_t done = 0; done < n; done += piece) {
    const std::size_t count = std::min(piece, n - done);
    T* target = aligned ? out + done : static_cast<T*>(scratch(count * sizeof(T)));
    CUDA_CHECK(call(handle_.get(), target, count, parameters...));
    if (!aligned) copy(out + done, target, count * sizeof(T), cuda_stream);
  }
  if (place_ == Place::gpu) order_.record(cuda_stream);
}

template <class Call, class T>
void Generator::generate_pairs(Call call, T* out, std::size_t n, cudaStream_t cuda_stream, T mean,
                               T stddev) {
  if (!std::isfinite(mean) || !std::isfinite(stddev) || stddev <= 0) {
    refuse("the mean must be finite and the standard deviation finite and above 0, not ", mean,
           " and ", stddev);
  }
  if (n != 0 && out == nullptr) refuse("the output is a null pointer");
  if (kind_.repeats_normals() && !accepts_repeats_) {
    refuse(kind_.name,
           " gives many of its normals twice: choose xorwow or philox_dynamic, or call ",
           "accept_repeated_normals()");
  }
  if (!kind_.is_sobol()) left_after(n + n % 2, sizeof(T));  // refuses before either call writes

  // Sobol normals are made one at a time, by inverting the distribution function.
  const std::size_t whole = kind_.is_sobol() ? n : n - n % 2;
  generate(call, out, whole, cuda_stream, mean, stddev);
  if (whole < n) {
    T* pair = static_cast<T*>(scratch(2 * sizeof(T)));
    generate(call, pair, 2, cuda_stream, mean, stddev);
    copy(out + whole, pair, sizeof(T), cuda_stream);
    if (place_ == Place::gpu) order_.record(cuda_stream);  // the next call may reuse the scratch
  }
}

void Generator::fill(float* out, std::size_t n, cudaStream_t cuda_stream) {
  generate(curandGenerateUniform, out, n, cuda_stream);
}

void Generator::fill(double* out, std::size_t n, cudaStream_t cuda_stream) {
  generate(curandGenerateUniformDouble, out, n, cuda_stream);
}

void Generator::bits(std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream) {
  if (kind_.has_64_bit_words()) refuse(kind_.name, " has only 64-bit words");
  generate(curandGenerate, out, n, cuda_stream);
}

void Generator::bits(std::uint64_t* out, std::size_t n, cudaStream_t cuda_stream) {
  if (!kind_.has_64_bit_words()) refuse(kind_.name, " has only 32-bit words");
  generate(generate_64_bit_words, out, n, cuda_stream);
}

void Generator::normal(float mean, float stddev, float* out, std::size_t n,
                       cudaStream_t cuda_stream) {
  generate_pairs(curandGenerateNormal, out, n, cuda_stream, mean, stddev);
}

void Generator::normal(double mean, double stddev, double* out, std::size_t n,
                       cudaStream_t cuda_stream) {
  generate_pairs(curandGenerateNormalDouble, out, n, cuda_stream, mean, stddev);
}

void Generator::log_normal(float mean, float stddev, float* out, std::size_t n,
                           cudaStream_t cuda_stream) {
  generate_pairs(curandGenerateLogNormal, out, n, cuda_stream, mean, stddev);
}

void Generator::log_normal(double mean, double stddev, double* out, std::size_t n,
                           cudaStream_t cuda_stream) {
  generate_pairs(curandGenerateLogNormalDouble, out, n, cuda_stream, mean, stddev);
}

void Generator::poisson(double mean, std::uint32_t* out, std::size_t n, cudaStream_t cuda_stream) {
  if (!(mean > 0 && mean <= max_poisson_mean)) {
    refuse("a Poisson mean must be above 0 and at most ", max_poisson_mean, ", not ", mean);
  }
  if (mean < PoissonTable::min_mean) {
    generate(curandGeneratePoisson, out, n, cuda_stream, mean);
    if (n == 0 || accepts_wild_counts_) return;
    tame_wild_counts(mean, place_, out, n, cuda_stream);
    if (place_ == Place::gpu) order_.record(cuda_stream);
    return;
  }

  if (kind_.has_64_bit_words()) {
    refuse(kind_.name, " has exact Poisson counts only for means below ", PoissonTable::min_mean);
  }
  if (n == 0) return;
  // Freeing the old table waits for any kernel that still reads it.
  const PoissonTable& table = poisson_table_ && poisson_table_->mean() == mean
                                  ? *poisson_table_
                                  : poisson_table_.emplace(PoissonTable(mean, place_));
  bits(out, n, cuda_stream);
  table.words_to_counts(out, n, cuda_stream);
  if (place_ == Place::gpu) order_.record(cuda_stream);
}

}  // namespace curand_host
