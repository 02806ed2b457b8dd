// cuRAND's host API. Each generator is one of cuRAND's own host generators, which give a card's
// words. Around it, each call takes its turn in a CUDA stream and is watched as a whole.
#include <curand.h>
#include <dlfcn.h>

#include <map>
#include <memory>
#include <set>

#include "draws.hpp"
#include "ending.hpp"
#include "order.hpp"
#include "watch.hpp"

using namespace practice;

namespace {

void* find_in_curand(const char* name) {
  static void* const library = dlopen(PRACTICE_CURAND, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) stop("it could not load " PRACTICE_CURAND);
  return dlsym(library, name);
}
#define REAL(function) reinterpret_cast<decltype(&(function))>(find_in_curand(#function))

struct DeviceGenerator {
  Stretch next;  // with a count of 0
  void* states;  // one word stands for them, so that two calls with no order between them race
  cudaStream_t cuda_stream = nullptr;

  bool is_quasi() const { return next.type >= CURAND_RNG_QUASI_DEFAULT; }
};
std::map<curandGenerator_t, DeviceGenerator> device_generators;

DeviceGenerator* on_device(curandGenerator_t handle) {
  const auto found = device_generators.find(handle);
  return found != device_generators.end() ? &found->second : nullptr;
}

std::set<curandGenerator_t> host_generators;

// cuRAND would follow a stray handle, and perhaps crash.
bool is_stray(const char* call, curandGenerator_t handle) {
  if (handle == nullptr || on_device(handle) != nullptr || host_generators.count(handle) > 0)
    return false;
  report_call(call, Mistake::no_generator,
              "Its generator was never created, or has been destroyed.");
  return true;
}

template <class T, class Function, class... Parameters>
curandStatus_t generate(const char* name, Function real, curandGenerator_t handle, T* out,
                        std::size_t n, Parameters... parameters) {
  const Lock lock;
  if (is_stray(name, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  DeviceGenerator* generator = on_device(handle);
  if (generator == nullptr || n == 0) return real(handle, out, n, parameters...);
  if (!is_valid_range(name, out, n * sizeof(T), Use::write, true)) {
    fault = cudaErrorIllegalAddress;
    return CURAND_STATUS_SUCCESS;  // a card finds out later
  }
  constexpr bool makes_pairs = sizeof...(Parameters) == 2;
  if (makes_pairs && generator->next.type == CURAND_RNG_PSEUDO_XORWOW && n % 2 == 0 &&
      reinterpret_cast<std::uintptr_t>(out) % (2 * sizeof(T)) != 0) {
    report_call(name, Mistake::misaligned,
                "XORWOW stores normals in pairs, and this pointer lies halfway through a pair.");
    fault = cudaErrorMisalignedAddress;
    return CURAND_STATUS_SUCCESS;
  }
  const auto status = std::make_shared<curandStatus_t>(CURAND_STATUS_SUCCESS);
  enqueue(generator->cuda_stream, name, [=] {
    *status = real(handle, out, n, parameters...);
    if (*status != CURAND_STATUS_SUCCESS) return;
    watch_range(out, n * sizeof(T), Use::write);
    if (generator->is_quasi()) return;
    watch_range(generator->states, sizeof(unsigned), Use::write);
    // A value takes a word or more, so at least this stretch of the sequence is used up.
    Stretch used = generator->next;
    used.count = n;
    watch_stretch(used);
    generator->next.first += n;
  });
  return fault != cudaSuccess ? CURAND_STATUS_PREEXISTING_FAILURE : *status;
}

}  // namespace

#define GENERATE(function, ...) generate(#function, REAL(function), __VA_ARGS__)

curandStatus_t curandGenerate(curandGenerator_t g, unsigned* out, std::size_t n) {
  return GENERATE(curandGenerate, g, out, n);
}
curandStatus_t curandGenerateLongLong(curandGenerator_t g, unsigned long long* out, std::size_t n) {
  return GENERATE(curandGenerateLongLong, g, out, n);
}
curandStatus_t curandGenerateUniform(curandGenerator_t g, float* out, std::size_t n) {
  return GENERATE(curandGenerateUniform, g, out, n);
}
curandStatus_t curandGenerateUniformDouble(curandGenerator_t g, double* out, std::size_t n) {
  return GENERATE(curandGenerateUniformDouble, g, out, n);
}
curandStatus_t curandGenerateNormal(curandGenerator_t g, float* out, std::size_t n, float mean,
                                    float stddev) {
  return GENERATE(curandGenerateNormal, g, out, n, mean, stddev);
}
curandStatus_t curandGenerateNormalDouble(curandGenerator_t g, double* out, std::size_t n,
                                          double mean, double stddev) {
  return GENERATE(curandGenerateNormalDouble, g, out, n, mean, stddev);
}
curandStatus_t curandGenerateLogNormal(curandGenerator_t g, float* out, std::size_t n, float mean,
                                       float stddev) {
  return GENERATE(curandGenerateLogNormal, g, out, n, mean, stddev);
}
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t g, double* out, std::size_t n,
                                             double mean, double stddev) {
  return GENERATE(curandGenerateLogNormalDouble, g, out, n, mean, stddev);
}
curandStatus_t curandGeneratePoisson(curandGenerator_t g, unsigned* out, std::size_t n,
                                     double mean) {
  return GENERATE(curandGeneratePoisson, g, out, n, mean);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* handle, curandRngType_t type) {
  const Lock lock;
  const curandStatus_t status = REAL(curandCreateGeneratorHost)(handle, type);
  if (status == CURAND_STATUS_SUCCESS) host_generators.insert(*handle);
  return status;
}

curandStatus_t curandCreateGenerator(curandGenerator_t* handle, curandRngType_t type) {
  const Lock lock;
  const curandStatus_t status = REAL(curandCreateGeneratorHost)(handle, type);
  if (status != CURAND_STATUS_SUCCESS) return status;
  void* states = allocate(sizeof(unsigned), Space::device);
  if (states == nullptr) return CURAND_STATUS_ALLOCATION_FAILED;
  region_at(states)->name = "the generator's states";
  if (type == CURAND_RNG_PSEUDO_DEFAULT) type = CURAND_RNG_PSEUDO_XORWOW;
  device_generators[*handle] = {{type, CURAND_ORDERING_PSEUDO_DEFAULT, 0, 0, 0}, states};
  return status;
}

curandStatus_t curandDestroyGenerator(curandGenerator_t handle) {
  const Lock lock;
  if (is_stray(__func__, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  if (const DeviceGenerator* generator = on_device(handle)) {
    release(*region_at(generator->states));
    host_waits_for_device();  // as cudaFree does
    device_generators.erase(handle);
  }
  host_generators.erase(handle);
  return REAL(curandDestroyGenerator)(handle);
}

curandStatus_t curandSetStream(curandGenerator_t handle, cudaStream_t cuda_stream) {
  const Lock lock;
  if (is_stray(__func__, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  if (DeviceGenerator* generator = on_device(handle)) generator->cuda_stream = cuda_stream;
  return handle != nullptr ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t handle,
                                                  unsigned long long seed) {
  const Lock lock;
  if (is_stray(__func__, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  if (DeviceGenerator* generator = on_device(handle)) generator->next.seed = seed;
  return REAL(curandSetPseudoRandomGeneratorSeed)(handle, seed);
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t handle, unsigned long long offset) {
  const Lock lock;
  if (is_stray(__func__, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  const curandStatus_t status = REAL(curandSetGeneratorOffset)(handle, offset);
  DeviceGenerator* generator = on_device(handle);
  if (generator != nullptr && status == CURAND_STATUS_SUCCESS) generator->next.first = offset;
  return status;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t handle, curandOrdering_t ordering) {
  const Lock lock;
  if (is_stray(__func__, handle)) return CURAND_STATUS_NOT_INITIALIZED;
  if (DeviceGenerator* generator = on_device(handle)) {
    if (ordering == CURAND_ORDERING_PSEUDO_DYNAMIC) lacks("CURAND_ORDERING_PSEUDO_DYNAMIC");
    if (ordering == CURAND_ORDERING_PSEUDO_BEST &&
        generator->next.type == CURAND_RNG_PSEUDO_MT19937) {
      lacks("CURAND_ORDERING_PSEUDO_BEST for MT19937");
    }
    generator->next.ordering = ordering;
  }
  return REAL(curandSetGeneratorOrdering)(handle, ordering);
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t handle,
                                                       unsigned dimensions) {
  return REAL(curandSetQuasiRandomGeneratorDimensions)(handle, dimensions);
}
curandStatus_t curandGenerateSeeds(curandGenerator_t handle) {
  return REAL(curandGenerateSeeds)(handle);
}
curandStatus_t curandGetVersion(int* version) { return REAL(curandGetVersion)(version); }
curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t* vectors[],
                                           curandDirectionVectorSet_t set) {
  return REAL(curandGetDirectionVectors32)(vectors, set);
}
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t* vectors[],
                                           curandDirectionVectorSet_t set) {
  return REAL(curandGetDirectionVectors64)(vectors, set);
}
curandStatus_t curandGetScrambleConstants32(unsigned** constants) {
  return REAL(curandGetScrambleConstants32)(constants);
}
curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) {
  return REAL(curandGetScrambleConstants64)(constants);
}
