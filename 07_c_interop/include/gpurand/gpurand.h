/* gpurand: random numbers that depend only on (seed, stream, index), with the same bits on the CPU
 * and on a GPU. C99, and C++. Not for cryptography.
 *
 * There is no global state, so any function may be called from any thread. A call that returns an
 * error has written nothing. n = 0 succeeds with any pointer. */
#ifndef GPURAND_GPURAND_H
#define GPURAND_GPURAND_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  GPURAND_OK = 0,
  GPURAND_NULL_POINTER = 1,
  GPURAND_MISALIGNED_POINTER = 2,
  GPURAND_OVERLAPPING_ARRAYS = 3,
  GPURAND_BAD_INTERVAL = 4,
  GPURAND_BAD_NORMAL = 5,
  GPURAND_BAD_PROBABILITY = 6,
  GPURAND_BAD_BOUND = 7,
  GPURAND_INDEX_OVERFLOW = 8,
  GPURAND_BAD_OWNER = 9,
  GPURAND_OUT_OF_STREAMS = 10,
  GPURAND_BAD_TARGET = 11,
  GPURAND_NO_GPU = 12,
  GPURAND_HOST_MEMORY = 13,
  GPURAND_CUDA_FAILURE = 14,
  GPURAND_OTHER_GPU = 15,
  GPURAND_OUT_OF_MEMORY = 16,
  GPURAND_BAD_SCALE = 17,
  GPURAND_BAD_POISSON = 18,
  GPURAND_BAD_WEIGHTS = 19,
  GPURAND_BAD_TABLE = 20,
  GPURAND_BAD_PERMUTATION = 21,
  GPURAND_BAD_SOBOL = 22,
  GPURAND_BAD_TRUNCATED_NORMAL = 23,
  GPURAND_BAD_GAMMA = 24,
  GPURAND_BAD_BETA = 25,
  GPURAND_BAD_BINOMIAL = 26,
  GPURAND_BAD_PARAMETER = 27,     /* of a distribution that has no status above */
  GPURAND_STATUS_MAX = 0x7fffffff /* never returned; it fixes the type's range */
} gpurand_status;

/* Never null, and never to be freed. */
const char* gpurand_status_text(gpurand_status status);

/* Positions and generators */

/* The first value of a call. `index` counts elements, so a shard is a slice of the whole. */
typedef struct {
  uint64_t seed, stream, index;
} gpurand_position;

/* Start one as {seed, 0}. It is its own checkpoint, and serves one thread at a time. */
typedef struct {
  uint64_t seed, next_stream;
} gpurand_generator;

/* For threads or replicas that share a seed. Each takes its own owner, below 2^20. */
gpurand_status gpurand_generator_for_owner(uint64_t seed, uint64_t owner,
                                           gpurand_generator* generator);

/* A fresh position, for one call. */
gpurand_status gpurand_next(gpurand_generator* generator, gpurand_position* at);

/* Sets aside one or more streams in a row. `first` gets the position of the first. */
gpurand_status gpurand_take(gpurand_generator* generator, uint64_t streams,
                            gpurand_position* first);

/* Targets */

/* Where a call runs. Make one with the three functions below. */
typedef struct {
  int kind;
  void* cuda_stream;
  const gpurand_generator* device_copy;
} gpurand_target;

/* Host memory. The call returns when it is done. Needs no NVIDIA driver. */
gpurand_target gpurand_cpu(void);

/* Memory of the current device. The call is queued in this cudaStream_t, which may be NULL. */
gpurand_target gpurand_gpu(void* cuda_stream);

/* For CUDA graphs, which freeze a kernel's arguments. The kernel takes its seed from a generator in
 * device memory, and adds that generator's next stream to at.stream. Capture with streams 0 to
 * k - 1, and capture gpurand_advance with k last. */
gpurand_target gpurand_gpu_replayable(void* cuda_stream, const gpurand_generator* device_copy);

/* The same two, where NULL means the calling thread's default CUDA stream. A file that is built
 * with nvcc's --default-stream per-thread, or defines this macro of CUDA's, gets them unasked. */
gpurand_target gpurand_gpu_per_thread(void* cuda_stream);
gpurand_target gpurand_gpu_replayable_per_thread(void* cuda_stream,
                                                 const gpurand_generator* device_copy);
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define gpurand_gpu gpurand_gpu_per_thread
#define gpurand_gpu_replayable gpurand_gpu_replayable_per_thread
#endif

/* Moves a generator on by `streams`, in the target's memory and in its turn. On a GPU, a
 * generator that has run out stops the kernel, and the next wait for the GPU fails. */
gpurand_status gpurand_advance(gpurand_generator* generator, uint64_t streams, gpurand_target on);

/* Fills */

gpurand_status gpurand_bits_u32(gpurand_position at, uint32_t* out, size_t n, gpurand_target on);
gpurand_status gpurand_bits_u64(gpurand_position at, uint64_t* out, size_t n, gpurand_target on);

/* In [low, high). */
gpurand_status gpurand_uniform_f32(gpurand_position at, float low, float high, float* out, size_t n,
                                   gpurand_target on);
gpurand_status gpurand_uniform_f64(gpurand_position at, double low, double high, double* out,
                                   size_t n, gpurand_target on);

/* In (0, 1): never 0 and never 1. */
gpurand_status gpurand_open_uniform_f32(gpurand_position at, float* out, size_t n,
                                        gpurand_target on);
gpurand_status gpurand_open_uniform_f64(gpurand_position at, double* out, size_t n,
                                        gpurand_target on);

gpurand_status gpurand_normal_f32(gpurand_position at, float mean, float stddev, float* out,
                                  size_t n, gpurand_target on);
gpurand_status gpurand_normal_f64(gpurand_position at, double mean, double stddev, double* out,
                                  size_t n, gpurand_target on);

/* The one fill whose last digits depend on the processor. */
gpurand_status gpurand_fast_normal_f32(gpurand_position at, float mean, float stddev, float* out,
                                       size_t n, gpurand_target on);

/* 1 with probability p, and otherwise 0. Given a float p, it is 1 where dropout with that p
 * and position drops. */
gpurand_status gpurand_bernoulli_u8(gpurand_position at, double p, uint8_t* out, size_t n,
                                    gpurand_target on);

/* From 0 to bound - 1. */
gpurand_status gpurand_below_u32(gpurand_position at, uint32_t bound, uint32_t* out, size_t n,
                                 gpurand_target on);

/* Fills whose parameters may differ from element to element
 *
 * Each parameter is {value, NULL}, one number for all elements, or {0, array}, where array[i] is
 * that of out[i]. An array lies in the target's memory, and may be `out` itself. A bad number is
 * refused. A bad element of an array gives NaN, or the integer that is named below. */

/* clang-format off */
typedef struct { float value; const float* array; } gpurand_param_f32;
typedef struct { double value; const double* array; } gpurand_param_f64;
typedef struct { int32_t value; const int32_t* array; } gpurand_param_i32;
typedef struct { uint32_t value; const uint32_t* array; } gpurand_param_u32;
typedef struct { int64_t value; const int64_t* array; } gpurand_param_i64;
typedef struct { uint64_t value; const uint64_t* array; } gpurand_param_u64;
/* clang-format on */

/* The uniforms, normals and Bernoulli values above. A Bernoulli element with p above 1 is 1, and
 * one with p below 0 or NaN is 0. */
gpurand_status gpurand_uniform_each_f32(gpurand_position at, gpurand_param_f32 low,
                                        gpurand_param_f32 high, float* out, size_t n,
                                        gpurand_target on);
gpurand_status gpurand_uniform_each_f64(gpurand_position at, gpurand_param_f64 low,
                                        gpurand_param_f64 high, double* out, size_t n,
                                        gpurand_target on);
gpurand_status gpurand_normal_each_f32(gpurand_position at, gpurand_param_f32 mean,
                                       gpurand_param_f32 stddev, float* out, size_t n,
                                       gpurand_target on);
gpurand_status gpurand_normal_each_f64(gpurand_position at, gpurand_param_f64 mean,
                                       gpurand_param_f64 stddev, double* out, size_t n,
                                       gpurand_target on);
gpurand_status gpurand_bernoulli_each_u8(gpurand_position at, gpurand_param_f64 p, uint8_t* out,
                                         size_t n, gpurand_target on);

/* The same Bernoulli values as floats. */
gpurand_status gpurand_bernoulli_f32(gpurand_position at, gpurand_param_f64 p, float* out, size_t n,
                                     gpurand_target on);

/* Half and bfloat16 values, as their bits. A uniform's bounds are first rounded to that type. */
gpurand_status gpurand_uniform_f16(gpurand_position at, gpurand_param_f32 low,
                                   gpurand_param_f32 high, uint16_t* out, size_t n,
                                   gpurand_target on);
gpurand_status gpurand_uniform_bf16(gpurand_position at, gpurand_param_f32 low,
                                    gpurand_param_f32 high, uint16_t* out, size_t n,
                                    gpurand_target on);
gpurand_status gpurand_normal_f16(gpurand_position at, gpurand_param_f32 mean,
                                  gpurand_param_f32 stddev, uint16_t* out, size_t n,
                                  gpurand_target on);
gpurand_status gpurand_normal_bf16(gpurand_position at, gpurand_param_f32 mean,
                                   gpurand_param_f32 stddev, uint16_t* out, size_t n,
                                   gpurand_target on);

/* From low to high - 1, or to high itself if with_high is not 0. An element whose range is empty is
 * its `low`. */
gpurand_status gpurand_integers_i32(gpurand_position at, gpurand_param_i32 low,
                                    gpurand_param_i32 high, int with_high, int32_t* out, size_t n,
                                    gpurand_target on);
gpurand_status gpurand_integers_u32(gpurand_position at, gpurand_param_u32 low,
                                    gpurand_param_u32 high, int with_high, uint32_t* out, size_t n,
                                    gpurand_target on);
gpurand_status gpurand_integers_i64(gpurand_position at, gpurand_param_i64 low,
                                    gpurand_param_i64 high, int with_high, int64_t* out, size_t n,
                                    gpurand_target on);
gpurand_status gpurand_integers_u64(gpurand_position at, gpurand_param_u64 low,
                                    gpurand_param_u64 high, int with_high, uint64_t* out, size_t n,
                                    gpurand_target on);

/* The mean is `scale`. */
gpurand_status gpurand_exponential_f32(gpurand_position at, gpurand_param_f32 scale, float* out,
                                       size_t n, gpurand_target on);
gpurand_status gpurand_exponential_f64(gpurand_position at, gpurand_param_f64 scale, double* out,
                                       size_t n, gpurand_target on);

/* As half or bfloat16 bits. A value is 0 or infinite only where the float is. */
gpurand_status gpurand_exponential_f16(gpurand_position at, gpurand_param_f32 scale, uint16_t* out,
                                       size_t n, gpurand_target on);
gpurand_status gpurand_exponential_bf16(gpurand_position at, gpurand_param_f32 scale, uint16_t* out,
                                        size_t n, gpurand_target on);

/* The mean and the deviation are those of the value's logarithm. */
gpurand_status gpurand_log_normal_f32(gpurand_position at, gpurand_param_f32 mean,
                                      gpurand_param_f32 stddev, float* out, size_t n,
                                      gpurand_target on);
gpurand_status gpurand_log_normal_f64(gpurand_position at, gpurand_param_f64 mean,
                                      gpurand_param_f64 stddev, double* out, size_t n,
                                      gpurand_target on);

/* In [low, high], where either bound may be infinite. The mean and the deviation are those of the
 * normal before it is cut. */
gpurand_status gpurand_truncated_normal_f32(gpurand_position at, gpurand_param_f32 mean,
                                            gpurand_param_f32 stddev, gpurand_param_f32 low,
                                            gpurand_param_f32 high, float* out, size_t n,
                                            gpurand_target on);
gpurand_status gpurand_truncated_normal_f64(gpurand_position at, gpurand_param_f64 mean,
                                            gpurand_param_f64 stddev, gpurand_param_f64 low,
                                            gpurand_param_f64 high, double* out, size_t n,
                                            gpurand_target on);

/* As half or bfloat16 bits, finite and in [low, high]. There must be such a value. */
gpurand_status gpurand_truncated_normal_f16(gpurand_position at, gpurand_param_f32 mean,
                                            gpurand_param_f32 stddev, gpurand_param_f32 low,
                                            gpurand_param_f32 high, uint16_t* out, size_t n,
                                            gpurand_target on);
gpurand_status gpurand_truncated_normal_bf16(gpurand_position at, gpurand_param_f32 mean,
                                             gpurand_param_f32 stddev, gpurand_param_f32 low,
                                             gpurand_param_f32 high, uint16_t* out, size_t n,
                                             gpurand_target on);

/* The mean is shape * scale. */
gpurand_status gpurand_gamma_f32(gpurand_position at, gpurand_param_f32 shape,
                                 gpurand_param_f32 scale, float* out, size_t n, gpurand_target on);
gpurand_status gpurand_gamma_f64(gpurand_position at, gpurand_param_f64 shape,
                                 gpurand_param_f64 scale, double* out, size_t n, gpurand_target on);

/* The mean is a / (a + b). */
gpurand_status gpurand_beta_f32(gpurand_position at, gpurand_param_f32 a, gpurand_param_f32 b,
                                float* out, size_t n, gpurand_target on);
gpurand_status gpurand_beta_f64(gpurand_position at, gpurand_param_f64 a, gpurand_param_f64 b,
                                double* out, size_t n, gpurand_target on);

/* Counts, for a mean or a number of trials of up to 4 * 10^9. An element with a bad parameter has
 * all its bits set. */
gpurand_status gpurand_poisson_u32(gpurand_position at, gpurand_param_f64 mean, uint32_t* out,
                                   size_t n, gpurand_target on);
gpurand_status gpurand_poisson_i64(gpurand_position at, gpurand_param_f64 mean, int64_t* out,
                                   size_t n, gpurand_target on);
gpurand_status gpurand_binomial_u32(gpurand_position at, gpurand_param_u32 trials,
                                    gpurand_param_f64 p, uint32_t* out, size_t n,
                                    gpurand_target on);
gpurand_status gpurand_binomial_i64(gpurand_position at, gpurand_param_i64 trials,
                                    gpurand_param_f64 p, int64_t* out, size_t n, gpurand_target on);

/* Choice from a table. Build the table once, in host memory with room for table_size elements, and
 * copy it to the memory of the target. A probability is rounded to a multiple of 2^-32 for _u32, or
 * of 2^-53 for _i64, and a weight of 0 stays 0. A size is 0 where its argument would be refused. */

/* Item i, counted from 0, in proportion to weights[i]. */
size_t gpurand_alias_table_size(size_t count);
gpurand_status gpurand_alias_table_u32(const double* weights, size_t count, uint32_t* table,
                                       size_t table_size);
gpurand_status gpurand_alias_table_i64(const double* weights, size_t count, int64_t* table,
                                       size_t table_size);

/* Poisson counts of one mean. */
size_t gpurand_poisson_table_size(double mean);
gpurand_status gpurand_poisson_table_u32(double mean, uint32_t* table, size_t table_size);
gpurand_status gpurand_poisson_table_i64(double mean, int64_t* table, size_t table_size);

/* Draws from either kind of table. */
gpurand_status gpurand_discrete_u32(gpurand_position at, const uint32_t* table, size_t table_size,
                                    uint32_t* out, size_t n, gpurand_target on);
gpurand_status gpurand_discrete_i64(gpurand_position at, const int64_t* table, size_t table_size,
                                    int64_t* out, size_t n, gpurand_target on);

/* Permutations: n elements, from number at.index, of an order of the numbers 0 to size - 1. With n
 * below size, they are a sample without replacement. */

gpurand_status gpurand_permutation_u32(gpurand_position at, uint64_t size, uint32_t* out, size_t n,
                                       gpurand_target on);
gpurand_status gpurand_permutation_i64(gpurand_position at, uint64_t size, int64_t* out, size_t n,
                                       gpurand_target on);

/* Sobol points */

enum { GPURAND_SOBOL_MAX_DIMENSIONS = 21201, GPURAND_SOBOL_WORDS_PER_DIMENSION = 32 };

/* Options. Combine them with |. */
enum {
  GPURAND_SOBOL_PLAIN = 0,
  GPURAND_SOBOL_SCRAMBLED = 1,   /* by at.seed and at.stream */
  GPURAND_SOBOL_NORMAL = 2,      /* standard normals in place of uniforms */
  GPURAND_SOBOL_BY_DIMENSION = 4 /* one dimension after another, and not one point after another */
};

/* Writes 32 words for each dimension into host memory. Copy them to the memory of the target. The
 * table also serves any smaller number of dimensions. */
gpurand_status gpurand_sobol_table(unsigned dimensions, uint32_t* table);

/* Writes n points, and so n * dimensions values. The first is point number at.index. */
gpurand_status gpurand_sobol_f32(gpurand_position at, const uint32_t* table, unsigned dimensions,
                                 unsigned options, float* out, size_t n, gpurand_target on);
gpurand_status gpurand_sobol_f64(gpurand_position at, const uint32_t* table, unsigned dimensions,
                                 unsigned options, double* out, size_t n, gpurand_target on);

/* Dropout: out[i] is 0 with probability p, and otherwise in[i] times 1 / (1 - p). `out` may be
 * `in`. The backward pass is the same call on the gradient, with the forward pass's position. Half
 * and bfloat16 values are passed as their bits, and get the same mask as floats. */

gpurand_status gpurand_dropout_f32(gpurand_position at, float p, const float* in, float* out,
                                   size_t n, gpurand_target on);
gpurand_status gpurand_dropout_f16(gpurand_position at, float p, const uint16_t* in, uint16_t* out,
                                   size_t n, gpurand_target on);
gpurand_status gpurand_dropout_bf16(gpurand_position at, float p, const uint16_t* in, uint16_t* out,
                                    size_t n, gpurand_target on);

#ifdef __cplusplus
}
#endif

#endif
