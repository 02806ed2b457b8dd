/* A stand-in for the host calls of cuRAND, for C and C++. The names and the constants are cuRAND's,
   so a program needs no change. The numbers are gpurand's. docs/curand-stand-in.md has the rest. */
#ifndef GPURAND_CURAND
#ifdef CURAND_H_
#error "gpurand's curand.h came after NVIDIA's. Put include/gpurand/curand first, with -I."
#else

/* A program can test this macro to prove that it got the stand-in. */
#define GPURAND_CURAND 1

/* This is the guard of NVIDIA's curand.h, which is thus empty if it comes after this file. Some
   programs also test it to learn that cuRAND's types are there. */
#define CURAND_H_

#include <cuda_runtime.h>

/* The release of cuRAND whose interface this is. */
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VER_BUILD 0
#define CURAND_VERSION (1000 * CURAND_VER_MAJOR + 100 * CURAND_VER_MINOR + CURAND_VER_PATCH)

#ifndef CURANDAPI
#define CURANDAPI
#endif

/* C89 and C++98 have long long only as an extension. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wlong-long"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED = 101,
  CURAND_STATUS_ALLOCATION_FAILED = 102,
  CURAND_STATUS_TYPE_ERROR = 103,
  CURAND_STATUS_OUT_OF_RANGE = 104,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE = 202,
  CURAND_STATUS_INITIALIZATION_FAILED = 203,
  CURAND_STATUS_ARCH_MISMATCH = 204,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

/* Every pseudo-random type is Philox here, with a sequence of its own. */
typedef enum curandRngType {
  CURAND_RNG_TEST = 0,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW = 101,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937 = 142,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32 = 201,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 202,
  CURAND_RNG_QUASI_SOBOL64 = 203,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 204
} curandRngType_t;

/* No ordering changes a value or the speed. */
typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT = 101,
  CURAND_ORDERING_PSEUDO_SEEDED = 102,
  CURAND_ORDERING_PSEUDO_LEGACY = 103,
  CURAND_ORDERING_PSEUDO_DYNAMIC = 104,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef enum curandDirectionVectorSet {
  CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
  CURAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
  CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104
} curandDirectionVectorSet_t;

/* cuRAND's ways to draw a count. Every one of them gives the same exact counts here. */
typedef enum curandMethod {
  CURAND_CHOOSE_BEST = 0,
  CURAND_ITR = 1,
  CURAND_KNUTH = 2,
  CURAND_HITR = 3,
  CURAND_M1 = 4,
  CURAND_M2 = 5,
  CURAND_BINARY_SEARCH = 6,
  CURAND_DISCRETE_GAUSS = 7,
  CURAND_REJECTION = 8,
  CURAND_DEVICE_API = 9,
  CURAND_FAST_REJECTION = 10,
  CURAND_3RD = 11,
  CURAND_DEFINITION = 12,
  CURAND_POISSON = 13
} curandMethod_t;

typedef struct curandGenerator_st* curandGenerator_t;

/* The direction numbers of one dimension of the Sobol sequence. */
typedef unsigned int curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];

/* A distribution lies in device memory. The table_size words of a table for gpurand::discrete
   follow this struct at once. */
struct curandDiscreteDistribution_st {
  unsigned int table_size;
};
typedef struct curandDiscreteDistribution_st* curandDiscreteDistribution_t;

/* No call takes these types. They are here for the programs that name them. */
typedef double curandDistribution_st, curandHistogramM2V_st;
typedef double *curandDistribution_t, *curandHistogramM2V_t;
typedef unsigned int curandHistogramM2K_st, *curandHistogramM2K_t;
typedef struct curandDistributionShift_st* curandDistributionShift_t;
typedef struct curandDistributionM2Shift_st* curandDistributionM2Shift_t;
typedef struct curandHistogramM2_st* curandHistogramM2_t;

/* Each function has cuRAND's name in the source, and ours in the object file. So the real cuRAND
   can live in the same process. A macro for each name would do that too, but would change what a
   program gets when it turns a name into a string. */
#define GPURAND_SYMBOL(name) __asm__("gpurand_curand_" #name) __attribute__((visibility("default")))

/* A generator writes to device memory, and a host generator to host memory. */
curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type)
    GPURAND_SYMBOL(create_generator);
curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type)
    GPURAND_SYMBOL(create_generator_host);
curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
    GPURAND_SYMBOL(destroy_generator);

/* The settings. */
curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t cuda_stream)
    GPURAND_SYMBOL(set_stream);
curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) GPURAND_SYMBOL(set_seed);
curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset)
    GPURAND_SYMBOL(set_offset);
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering)
    GPURAND_SYMBOL(set_ordering);
curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned int dimensions)
    GPURAND_SYMBOL(set_dimensions);
curandStatus_t curandGenerateSeeds(curandGenerator_t generator) GPURAND_SYMBOL(generate_seeds);

/* Each of these writes the generator's next n values. */
curandStatus_t curandGenerate(curandGenerator_t generator, unsigned int* out, size_t n)
    GPURAND_SYMBOL(generate);
curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long* out,
                                      size_t n) GPURAND_SYMBOL(generate_long_long);
curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* out, size_t n)
    GPURAND_SYMBOL(generate_uniform);
curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* out, size_t n)
    GPURAND_SYMBOL(generate_uniform_double);
curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* out, size_t n, float mean,
                                    float stddev) GPURAND_SYMBOL(generate_normal);
curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* out, size_t n,
                                          double mean, double stddev)
    GPURAND_SYMBOL(generate_normal_double);
curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* out, size_t n,
                                       float mean, float stddev)
    GPURAND_SYMBOL(generate_log_normal);
curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* out, size_t n,
                                             double mean, double stddev)
    GPURAND_SYMBOL(generate_log_normal_double);
curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned int* out, size_t n,
                                     double mean) GPURAND_SYMBOL(generate_poisson);
curandStatus_t curandGeneratePoissonMethod(curandGenerator_t generator, unsigned int* out, size_t n,
                                           double mean, curandMethod_t method)
    GPURAND_SYMBOL(generate_poisson_method);

/* A table on the current device, for curand_discrete in a kernel. */
curandStatus_t curandCreatePoissonDistribution(double mean,
                                               curandDiscreteDistribution_t* distribution)
    GPURAND_SYMBOL(create_poisson_distribution);
curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution)
    GPURAND_SYMBOL(destroy_distribution);

/* Arrays in host memory with an entry for each dimension, for the Sobol states of a kernel. The
   library owns them. */
curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t** vectors,
                                           curandDirectionVectorSet_t set)
    GPURAND_SYMBOL(get_direction_vectors32);
curandStatus_t curandGetScrambleConstants32(unsigned int** constants)
    GPURAND_SYMBOL(get_scramble_constants32);
curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t** vectors,
                                           curandDirectionVectorSet_t set)
    GPURAND_SYMBOL(get_direction_vectors64);
curandStatus_t curandGetScrambleConstants64(unsigned long long** constants)
    GPURAND_SYMBOL(get_scramble_constants64);

curandStatus_t curandGetVersion(int* version) GPURAND_SYMBOL(get_version);
curandStatus_t curandGetProperty(libraryPropertyType property, int* value)
    GPURAND_SYMBOL(get_property);

#undef GPURAND_SYMBOL

#ifdef __cplusplus
}
#endif

#pragma GCC diagnostic pop

#endif /* CURAND_H_ */
#endif /* GPURAND_CURAND */
