// The functions of curand.h, which gives each a symbol of our own. They hand the work to a
// generator of either family, and turn every exception into one of cuRAND's statuses.
#include <variant>

#include "curand/pseudo_random.hpp"
#include "curand/quasi_random.hpp"

using namespace gpurand;
using namespace gpurand::detail::stand_in;

namespace {

// curandGenerator_st stays undefined, since the real cuRAND has a class of that name.
using any_generator =
    std::variant<pseudo_random, quasi_random<unsigned>, quasi_random<unsigned long long>>;

any_generator* behind(curandGenerator_t handle) {
  require(handle != nullptr, CURAND_STATUS_NOT_INITIALIZED);
  return reinterpret_cast<any_generator*>(handle);
}

curandStatus_t status_for(errc code) {
  switch (code) {
    case errc::no_gpu:
      return CURAND_STATUS_INITIALIZATION_FAILED;
    case errc::out_of_memory:
      return CURAND_STATUS_ALLOCATION_FAILED;
    case errc::cuda_failure:
    case errc::host_memory:
    case errc::other_gpu:
      return CURAND_STATUS_LAUNCH_FAILURE;
    default:  // the others name a bad argument
      return CURAND_STATUS_OUT_OF_RANGE;
  }
}

// Called while an exception is being handled.
curandStatus_t status_of_exception() noexcept {
  try {
    throw;
  } catch (const refusal& refused) {
    return refused.status;
  } catch (const error& failure) {
    return status_for(failure.code());
  } catch (const std::bad_alloc&) {
    return CURAND_STATUS_ALLOCATION_FAILED;
  } catch (...) {
    return CURAND_STATUS_INTERNAL_ERROR;
  }
}

template <class Call>
curandStatus_t status_of(Call call) noexcept {
  try {
    call();
    return CURAND_STATUS_SUCCESS;
  } catch (...) {
    return status_of_exception();
  }
}

template <class Call>
curandStatus_t with(curandGenerator_t handle, Call call) noexcept {
  return status_of([&] { std::visit(call, *behind(handle)); });
}

// For a call that gives its result through a pointer.
template <class T, class Make>
curandStatus_t give(T* result, Make make) noexcept {
  return status_of([&] {
    require(result != nullptr, CURAND_STATUS_OUT_OF_RANGE);
    *result = make();
  });
}

any_generator generator_of(curandRngType_t type, target on) {
  switch (type) {
    case CURAND_RNG_PSEUDO_DEFAULT:
      return pseudo_random(CURAND_RNG_PSEUDO_XORWOW, on);
    case CURAND_RNG_PSEUDO_XORWOW:
    case CURAND_RNG_PSEUDO_MRG32K3A:
    case CURAND_RNG_PSEUDO_MTGP32:
    case CURAND_RNG_PSEUDO_MT19937:
    case CURAND_RNG_PSEUDO_PHILOX4_32_10:
      return pseudo_random(type, on);
    case CURAND_RNG_QUASI_DEFAULT:
    case CURAND_RNG_QUASI_SOBOL32:
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL32:
      return quasi_random<unsigned>(type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, on);
    case CURAND_RNG_QUASI_SOBOL64:
    case CURAND_RNG_QUASI_SCRAMBLED_SOBOL64:
      return quasi_random<unsigned long long>(type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64, on);
    default:
      throw refusal{CURAND_STATUS_TYPE_ERROR};
  }
}

curandGenerator_t create(curandRngType_t type, target on) {
  any_generator made = generator_of(type, on);
  if (on.where == target::kind::gpu) {
    int card = 0;
    detail::require_success(cudaGetDevice(&card));  // fails where there is none
  }
  return reinterpret_cast<curandGenerator_t>(new any_generator(std::move(made)));
}

void require_poisson_mean(double mean) {
  require(poisson_table_size(mean) != 0, CURAND_STATUS_OUT_OF_RANGE);
}

// cuRAND's arrays for the Sobol states of a kernel.
template <class Word>
struct state_tables {
  static constexpr unsigned digits = digits_in<Word>;

  explicit state_tables(bool scrambled) {
    const std::vector<Word> columns = sobol_columns<Word>(sobol_max_dimensions, scrambled);
    for (auto column = columns.begin(); column != columns.end(); column += words_per_column<Word>) {
      directions.insert(directions.end(), column, column + digits);
      constants.push_back(column[digits]);
    }
  }
  std::vector<Word> directions, constants;
};

template <class Word, bool Scrambled>
state_tables<Word>& tables_for_states() {
  static state_tables<Word> made(Scrambled);
  return made;
}

template <class Word, std::size_t Digits>
curandStatus_t give_directions(Word (**vectors)[Digits], bool plain, bool scrambled) {
  return give(vectors, [&] {
    require(plain || scrambled, CURAND_STATUS_OUT_OF_RANGE);
    auto& tables = scrambled ? tables_for_states<Word, true>() : tables_for_states<Word, false>();
    return reinterpret_cast<Word(*)[Digits]>(tables.directions.data());
  });
}

}  // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return give(generator, [&] { return create(type, gpu()); });
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return give(generator, [&] { return create(type, cpu()); });
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return status_of([&] { delete behind(generator); });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t cuda_stream) {
  return with(generator, [&](auto& g) { g.set_cuda_stream(cuda_stream); });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  return with(generator, [&](auto& g) { g.set_seed(seed); });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return with(generator, [&](auto& g) { g.set_offset(offset); });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return with(generator, [&](auto& g) { g.set_ordering(ordering); });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned int dimensions) {
  return with(generator, [&](auto& g) { g.set_dimensions(dimensions); });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return with(generator, [&](auto& g) { g.set_up(); });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned int* out, size_t n) {
  return with(generator, [&](auto& g) { g.words(out, n); });
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* out,
                                      size_t n) {
  return with(generator, [&](auto& g) { g.long_words(out, n); });
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t n) {
  return with(generator, [&](auto& g) { g.uniforms(out, n); });
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t n) {
  return with(generator, [&](auto& g) { g.uniforms(out, n); });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t n, float mean,
                                    float stddev) {
  return with(generator, [&](auto& g) { g.normals(out, n, mean, stddev); });
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t n,
                                          double mean, double stddev) {
  return with(generator, [&](auto& g) { g.normals(out, n, mean, stddev); });
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t n,
                                       float mean, float stddev) {
  return with(generator, [&](auto& g) { g.log_normals(out, n, mean, stddev); });
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t n,
                                             double mean, double stddev) {
  return with(generator, [&](auto& g) { g.log_normals(out, n, mean, stddev); });
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned int* out, size_t n,
                                     double mean) {
  return with(generator, [&](auto& g) {
    require_poisson_mean(mean);  // a NaN would be taken for any mean that has a table
    g.counts(out, n, mean);
  });
}

curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator, unsigned int* out, size_t n,
                                           double mean, curandMethod_t /*method*/) {
  return curandGeneratePoisson(generator, out, n, mean);
}

curandStatus_t curandCreatePoissonDistribution(double mean,
                                               curandDiscreteDistribution_t* distribution) {
  return give(distribution, [&] {
    std::vector<uint32_t> words = poisson_table<uint32_t>(mean);
    words.insert(words.begin(), detail::low(words.size()));
    gpu_memory copy = copy_to_gpu(words.data(), words.size() * sizeof(uint32_t));
    return static_cast<curandDiscreteDistribution_t>(copy.release());
  });
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  if (distribution == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  free_on_gpu()(distribution);
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors,
                                           curandDirectionVectorSet_t set) {
  return give_directions(vectors, set == CURAND_DIRECTION_VECTORS_32_JOEKUO6,
                         set == CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants32(unsigned** constants) {
  return give(constants, [] { return tables_for_states<unsigned, true>().constants.data(); });
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors,
                                           curandDirectionVectorSet_t set) {
  return give_directions(vectors, set == CURAND_DIRECTION_VECTORS_64_JOEKUO6,
                         set == CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants64(unsigned long long** constants) {
  return give(constants,
              [] { return tables_for_states<unsigned long long, true>().constants.data(); });
}

curandStatus_t curandGetVersion(int* version) {
  return give(version, [] { return CURAND_VERSION; });
}

curandStatus_t curandGetProperty(libraryPropertyType property, int* value) {
  return give(value, [&] {
    if (property == MAJOR_VERSION) return CURAND_VER_MAJOR;
    if (property == MINOR_VERSION) return CURAND_VER_MINOR;
    require(property == PATCH_LEVEL, CURAND_STATUS_OUT_OF_RANGE);
    return CURAND_VER_PATCH;
  });
}
