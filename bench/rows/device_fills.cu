// The fastest fills that we can write with cuRAND's device API. Every thread draws 16 bytes by the
// widest call that its generator has, and stores them at once. No launch shape is the fastest on
// every card, so each row tries several and keeps the best.
#include <map>

#include "curand_device.hpp"
#include "fill.hpp"
#include "parameters.hpp"

namespace bench {
namespace {

using namespace curand_device;

__device__ float4 joined(float2 first, float2 second) {
  return {first.x, first.y, second.x, second.y};
}

struct UniformFloats {
  using Vector = float4;
  __device__ Vector operator()(Philox& state) const { return curand_uniform4(&state); }
  __device__ Vector operator()(Xorwow& state) const {
    return {curand_uniform(&state), curand_uniform(&state), curand_uniform(&state),
            curand_uniform(&state)};
  }
};

struct UniformDoubles {
  using Vector = double2;
  __device__ Vector operator()(Philox& state) const { return curand_uniform2_double(&state); }
  __device__ Vector operator()(Xorwow& state) const {
    return {curand_uniform_double(&state), curand_uniform_double(&state)};
  }
};

struct NormalFloats {
  using Vector = float4;
  __device__ Vector operator()(Philox& state) const { return curand_normal4(&state); }
  __device__ Vector operator()(Xorwow& state) const {
    const float2 first = curand_normal2(&state);
    return joined(first, curand_normal2(&state));
  }
};

struct NormalDoubles {
  using Vector = double2;
  template <class State>
  __device__ Vector operator()(State& state) const {
    return curand_normal2_double(&state);
  }
};

struct LogNormals {
  using Vector = float4;
  __device__ Vector operator()(Philox& state) const { return curand_log_normal4(&state, 0, 1); }
  __device__ Vector operator()(Xorwow& state) const {
    const float2 first = curand_log_normal2(&state, 0, 1);
    return joined(first, curand_log_normal2(&state, 0, 1));
  }
};

// From a table for the one mean, which is far quicker than curand_poisson.
struct PoissonCounts {
  using Vector = uint4;
  curandDiscreteDistribution_t table = shared_table();

  __device__ Vector operator()(Philox& state) const { return curand_discrete4(&state, table); }
  __device__ Vector operator()(Xorwow& state) const {
    return {curand_discrete(&state, table), curand_discrete(&state, table),
            curand_discrete(&state, table), curand_discrete(&state, table)};
  }

  // It lasts until the program ends.
  static curandDiscreteDistribution_t shared_table() {
    static curandDiscreteDistribution_t made = nullptr;
    if (made == nullptr) CUDA_CHECK(curandCreatePoissonDistribution(poisson_mean, &made));
    return made;
  }
};

template <class Draw>
using ValueOf = decltype(Draw::Vector::x);

template <class Draw>
unsigned vectors_in(std::size_t n) {
  return static_cast<unsigned>(n * sizeof(ValueOf<Draw>) / sizeof(typename Draw::Vector));
}

template <class Draw>
__global__ void from_pool(Xorwow* states, Draw draw, typename Draw::Vector* out, unsigned vectors) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  Xorwow state = states[thread];
  const unsigned turns = (vectors + (threads - 1 - thread)) / threads;
#pragma unroll 5  // XORWOW's five words are then back in the registers where they began
  for (unsigned turn = 0; turn < turns; ++turn) out[thread + turn * threads] = draw(state);
  states[thread] = state;
}

// Setting up a Philox state costs nothing once the compiler has removed the unused blocks.
template <unsigned PerThread, class Draw>
__global__ void without_states(std::uint64_t key, Draw draw, typename Draw::Vector* out,
                               unsigned vectors) {
  Philox state;
  curand_init(key, blockIdx.x * threads_per_block + threadIdx.x, 0, &state);
  const unsigned first = blockIdx.x * (threads_per_block * PerThread) + threadIdx.x;
#pragma unroll
  for (unsigned k = 0; k < PerThread; ++k) {
    const auto values = draw(state);
    if (first + k * threads_per_block < vectors) out[first + k * threads_per_block] = values;
  }
}

template <class Draw, std::size_t StatesPerMultiprocessor>
struct FromPool {
  StatePool<Xorwow> pool{seed, pool_size_for_card(StatesPerMultiprocessor)};

  void fill(ValueOf<Draw>* out, std::size_t n) {
    CUDA_LAUNCH(from_pool<<<blocks_for(pool.size()), threads_per_block>>>(
        pool.states(), Draw(), reinterpret_cast<typename Draw::Vector*>(out), vectors_in<Draw>(n)));
  }
  std::size_t state_bytes() const { return pool.state_bytes(); }
};

template <class Draw, unsigned PerThread>
struct WithoutStates {
  std::uint64_t key = seed;  // a fresh one for each call

  void fill(ValueOf<Draw>* out, std::size_t n) {
    const unsigned vectors = vectors_in<Draw>(n);
    CUDA_LAUNCH(without_states<PerThread>
                <<<blocks_for((vectors - 1) / PerThread + 1), threads_per_block>>>(
                    key++, Draw(), reinterpret_cast<typename Draw::Vector*>(out), vectors));
  }
};

// The first set-up of a row is untimed, and holds the race between its forms.
template <class T, class... Forms>
Fill<T> best_form(const char* method) {
  const std::vector<Filler<T> (*)()> forms{[] { return filler<T>(Forms()); }...};
  const auto make = [forms,
                     best = std::make_shared<std::map<std::size_t, std::size_t>>()](std::size_t n) {
    if (best->count(n) == 0) {
      const Array<T> out(Memory::gpu, n);
      std::vector<course::Work> candidates;
      candidates.reserve(forms.size());
      for (const auto form : forms) {
        candidates.emplace_back([&, made = form()] { made.fill(out.data(), n); });
      }
      const std::size_t winner = fastest(candidates, n);
      best->emplace(n, winner);
    }
    return forms[best->at(n)]();
  };
  Fill<T> fill{method, make, nullptr, course::above_zero_to_one};
  fill.sizes = {medium, large};  // both fill whole vectors
  return fill;
}

template <class Draw, class T>
void add_both(void (*add)(Fill<T>), bool also_sustained = false) {
  for (Fill<T> fill :
       {best_form<T, FromPool<Draw, 256>, FromPool<Draw, 512>, FromPool<Draw, 1024>,
                  FromPool<Draw, 2048>>("device_xorwow"),
        best_form<T, WithoutStates<Draw, 2>, WithoutStates<Draw, 4>, WithoutStates<Draw, 8>,
                  WithoutStates<Draw, 16>>("device_philox")}) {
    fill.also_sustained = also_sustained;
    add(fill);
  }
}

void add_rows() {
  add_both<UniformFloats>(add_uniform<float>, true);
  add_both<UniformDoubles>(add_uniform<double>);
  add_both<NormalFloats>(add_normal<float>, true);
  add_both<NormalDoubles>(add_normal<double>);
  add_both<LogNormals>(add_log_normal);
  add_both<PoissonCounts>(add_curand_poisson);
}

const Registration registration(add_rows);

}  // namespace
}  // namespace bench
