// cuRAND's Sobol generators, of either width. A call for n values gives the next n / dimensions
// points: the first coordinate of them all, then the second, and so on.
#pragma once

#include "checks.hpp"
#include "curand/place.hpp"
#include "curand/refusal.hpp"
#include "curand/sobol_job.hpp"
#include "curand/sobol_tables.hpp"

namespace gpurand::detail::stand_in {

template <class Word>
class quasi_random {
 public:
  quasi_random(bool scrambled, target on) : scrambled_(scrambled), place_(on) {}

  void set_cuda_stream(cudaStream_t cuda_stream) { place_.set_cuda_stream(cuda_stream); }
  static void set_seed(uint64_t) { throw refusal{CURAND_STATUS_TYPE_ERROR}; }
  void set_offset(uint64_t offset) { point_ = static_cast<Word>(offset); }

  static void set_ordering(curandOrdering_t ordering) {
    require(ordering == CURAND_ORDERING_QUASI_DEFAULT, CURAND_STATUS_OUT_OF_RANGE);
  }

  void set_dimensions(unsigned dimensions) {
    require(dimensions > 0 && dimensions <= sobol_max_dimensions, CURAND_STATUS_OUT_OF_RANGE);
    dimensions_ = dimensions;
  }

  // A table also serves fewer dimensions, so only more of them need a new one.
  void set_up() {
    if (table_.size >= words_per_column<Word> * dimensions_) return;
    place_.keep_if_capturing(table_.words);  // for freeing it would spoil the capture
    table_ = place_.copy_of(sobol_columns<Word>(dimensions_, scrambled_));
  }

  void words(uint32_t* out, std::size_t n) { own_words(out, n); }
  void long_words(unsigned long long* out, std::size_t n) { own_words(out, n); }

  template <class T>
  void uniforms(T* out, std::size_t n) {
    draw(sobol_uniform<T>(), out, n);
  }
  template <class T>
  void normals(T* out, std::size_t n, T mean, T stddev) {
    require_valid(normal<T>(mean, stddev));
    draw(sobol_quantile<T>{mean, stddev}, out, n);
  }
  template <class T>
  void log_normals(T* out, std::size_t n, T mean, T stddev) {
    require_valid(normal<T>(mean, stddev));
    draw(sobol_exp_quantile<T>{mean, stddev}, out, n);
  }

  void counts(uint32_t* out, std::size_t n, double mean) {
    const table<uint32_t>& steps = place_.table_for(mean, poisson_steps);
    draw(sobol_count{steps.words.get(), low(steps.size - 1)}, out, n);
  }

 private:
  template <class T>
  void own_words([[maybe_unused]] T* out, [[maybe_unused]] std::size_t n) {
    require(is_same<T, Word>, CURAND_STATUS_TYPE_ERROR);
    if constexpr (is_same<T, Word>) draw(sobol_word<Word>(), out, n);
  }

  template <class Map>
  void draw(const Map& map, typename Map::value_type* out, std::size_t n) {
    require(n % dimensions_ == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
    if (n == 0) return;
    require_output({}, out, n, place_.on());
    set_up();
    place_.keep_if_capturing(table_.words);
    const sobol_job<Map, Word> work{map, table_.words.get(), dimensions_, point_,
                                    out, n / dimensions_};
    if (place_.is_gpu()) {
      run_on_gpu(work, place_.on());
    } else {
      run_on_cpu(work);
    }
    point_ += static_cast<Word>(work.points);
  }

  bool scrambled_;
  place place_;
  unsigned dimensions_ = 1;
  Word point_ = 0;  // as in cuRAND, point 0 comes again after the last
  table<Word> table_;
};

}  // namespace gpurand::detail::stand_in
