// cuRAND's pseudo-random generators, served by the library's fills.
//
// A generator has one position, which an offset sets and every call moves on. Values that take
// different numbers of words lie in different streams. So the position can count values of any
// kind, and still no two calls share a word.
#pragma once

#include "curand/place.hpp"
#include "curand/refusal.hpp"
#include "gpu/runtime.hpp"
#include "gpurand/tables.hpp"

namespace gpurand::detail::stand_in {

class pseudo_random {
 public:
  pseudo_random(curandRngType_t type, target on) : type_(type), place_(on) {}

  void set_cuda_stream(cudaStream_t cuda_stream) { place_.set_cuda_stream(cuda_stream); }

  // As in cuRAND, only a generator that has no offsets starts again at a new seed.
  void set_seed(uint64_t seed) {
    if (seed != seed_ && !has_offsets()) position_ = 0;
    seed_ = seed;
  }

  void set_offset(uint64_t offset) {
    require(has_offsets(), CURAND_STATUS_TYPE_ERROR);
    position_ = offset;
  }

  static void set_ordering(curandOrdering_t ordering) {
    require(ordering >= CURAND_ORDERING_PSEUDO_BEST && ordering <= CURAND_ORDERING_PSEUDO_DYNAMIC,
            CURAND_STATUS_OUT_OF_RANGE);
  }

  static void set_dimensions(unsigned) { throw refusal{CURAND_STATUS_TYPE_ERROR}; }

  // There are no states to seed. But as in cuRAND, a generator that has no offsets starts again.
  // And captured calls must learn of a new seed.
  void set_up() {
    if (!has_offsets()) position_ = 0;
    if (replays_.empty() || place_.is_capturing()) return;
    const uint64_t key = seed_ ^ tweak;
    for (const gpu_memory& replay : replays_) {
      require_success(cudaMemcpyAsync(&static_cast<generator*>(replay.get())->seed, &key,
                                      sizeof key, cudaMemcpyHostToDevice, place_.on().cuda_stream));
    }
  }

  void words(uint32_t* out, std::size_t n) { draw(bits32(), out, n); }
  void long_words(unsigned long long* out, std::size_t n) { draw(bits64(), out, n); }

  template <class T>
  void uniforms(T* out, std::size_t n) {
    draw(open_uniform<T>(), out, n);
  }
  template <class T>
  void normals(T* out, std::size_t n, T mean, T stddev) {
    draw(normal<T>(mean, stddev), out, n, of_normals);
  }
  template <class T>
  void log_normals(T* out, std::size_t n, T mean, T stddev) {
    draw(log_normal<T>(mean, stddev), out, n, of_normals);
  }

  void counts(uint32_t* out, std::size_t n, double mean) {
    const table<uint32_t>& shares = place_.table_for(mean, poisson_table<uint32_t>);
    draw(discrete<uint32_t>(shares.words.get(), shares.size), out, n);
  }

 private:
  // "hostcall" in ASCII. It keeps a generator apart from every state and fill of the same seed.
  static constexpr uint64_t tweak = 0x686f737463616c6c;
  // A stream's number has three low bits, which say what kind of value it holds.
  static constexpr uint64_t of_64_bits = 1, of_normals = 2, upper_half = 4, kinds = 8;

  bool has_offsets() const {
    return type_ != CURAND_RNG_PSEUDO_MTGP32 && type_ != CURAND_RNG_PSEUDO_MT19937;
  }

  // An offset of 1 skips two normals with these types, and programs share out work by that rule.
  bool counts_normals_in_pairs() const {
    return type_ == CURAND_RNG_PSEUDO_XORWOW || type_ == CURAND_RNG_PSEUDO_MRG32K3A;
  }

  template <class Distribution, class T>
  void draw(const Distribution& distribution, T* out, std::size_t n, uint64_t kind = 0) {
    position at{0, (sizeof(T) == 8 ? of_64_bits : 0) | kind, position_};
    uint64_t steps = n;
    if (kind == of_normals && counts_normals_in_pairs()) {
      if (position_ > UINT64_MAX / 2) at.stream |= upper_half;
      at.index *= 2;
      steps -= n / 2;
    }
    require(steps <= UINT64_MAX - position_, CURAND_STATUS_OUT_OF_RANGE);

    const generator first = generator::for_owner(seed_ ^ tweak, type_);
    if (n > 0 && place_.is_capturing()) {
      // A replay of cuRAND's call gives fresh numbers, so this call gets a count of its replays.
      replays_.push_back(copy_to_gpu(&first, sizeof first));
      auto* on_card = static_cast<generator*>(replays_.back().get());
      fill(at, distribution, out, n, gpu_replayable(place_.on().cuda_stream, on_card));
      advance(on_card, kinds, place_.on());
    } else {
      fill({first.seed, first.next_stream + at.stream, at.index}, distribution, out, n,
           place_.on());
    }
    position_ += steps;
  }

  curandRngType_t type_;
  place place_;
  uint64_t seed_ = 0, position_ = 0;
  std::vector<gpu_memory> replays_;  // a gpurand::generator for each captured call
};

}  // namespace gpurand::detail::stand_in
