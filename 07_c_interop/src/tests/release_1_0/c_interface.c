/* Every function, type and status of release 1.0's C interface. */
#include <gpurand/gpurand.h>
#include <string.h>

#include "expect.h"

#define OK(call) EXPECT((call) == GPURAND_OK)

static const gpurand_position at = {1, 2, 0};

static void statuses(void) {
  const gpurand_status in_order[] = {GPURAND_OK,
                                     GPURAND_NULL_POINTER,
                                     GPURAND_MISALIGNED_POINTER,
                                     GPURAND_OVERLAPPING_ARRAYS,
                                     GPURAND_BAD_INTERVAL,
                                     GPURAND_BAD_NORMAL,
                                     GPURAND_BAD_PROBABILITY,
                                     GPURAND_BAD_BOUND,
                                     GPURAND_INDEX_OVERFLOW,
                                     GPURAND_BAD_OWNER,
                                     GPURAND_OUT_OF_STREAMS,
                                     GPURAND_BAD_TARGET,
                                     GPURAND_NO_GPU,
                                     GPURAND_HOST_MEMORY,
                                     GPURAND_CUDA_FAILURE,
                                     GPURAND_OTHER_GPU,
                                     GPURAND_OUT_OF_MEMORY};
  for (int i = 0; i <= 16; ++i) {
    EXPECT((int)in_order[i] == i);
    EXPECT(strcmp(gpurand_status_text(in_order[i]), gpurand_status_text(GPURAND_STATUS_MAX)) != 0);
  }
}

static void generators(void) {
  gpurand_generator generator = {7, 0};
  gpurand_position first;
  OK(gpurand_take(&generator, 5, &first));
  OK(gpurand_next(&generator, &first));
  EXPECT(first.seed == 7 && first.stream == 5 && first.index == 0 && generator.next_stream == 6);
  OK(gpurand_generator_for_owner(8, 3, &generator));
  EXPECT(generator.seed == 8 && generator.next_stream == (uint64_t)3 << 44);
  EXPECT(gpurand_generator_for_owner(8, 1 << 20, &generator) == GPURAND_BAD_OWNER);
  EXPECT(sizeof generator == 16 && sizeof first == 24);
}

/* A program that is already linked passes these by value, so their layout is fixed too. */
static void targets(void) {
  gpurand_generator generator = {0, 0};
  uint32_t word;
  const gpurand_target replayable = gpurand_gpu_replayable(&word, &generator);
  EXPECT(replayable.cuda_stream == &word && replayable.device_copy == &generator);
  EXPECT(gpurand_cpu().kind == 1 && gpurand_gpu(NULL).kind == 2 && replayable.kind == 3);
  EXPECT(sizeof replayable == 3 * sizeof(void*));
}

static void fills(void) {
  const gpurand_target cpu = gpurand_cpu();
  uint32_t u32[4];
  uint64_t u64[2];
  uint8_t u8[4];
  float f32[4];
  double f64[2];
  OK(gpurand_bits_u32(at, u32, 4, cpu));
  EXPECT(u32[0] == 0xe73404cf && u32[3] == 0x0a0afddd);
  OK(gpurand_bits_u64(at, u64, 2, cpu));
  EXPECT(u64[0] == 0x8cedc5d3e73404cf && u64[1] == 0x0a0afddd3f071736);
  OK(gpurand_uniform_f32(at, 0, 1, f32, 4, cpu));
  EXPECT(f32[0] == 0.903137445f && f32[3] == 0.0392301679f);
  OK(gpurand_uniform_f64(at, 0, 1, f64, 2, cpu));
  EXPECT(f64[0] == 0.55050312446037708 && f64[1] == 0.039230219378648679);
  OK(gpurand_normal_f32(at, 0, 1, f32, 4, cpu));
  EXPECT(f32[0] == -0.195270866f && f32[3] == -1.61372042f);
  OK(gpurand_normal_f64(at, 0, 1, f64, 2, cpu));
  EXPECT(f64[0] == 0.90948370243787524 && f64[1] == 0.60554495234971695);
  OK(gpurand_fast_normal_f32(at, 0, 1, f32 + 1, 3, cpu));
  EXPECT(f32[1] == -0.195270866f && f32[3] == 0.446220756f);
  OK(gpurand_bernoulli_u8(at, 0.5, u8, 4, cpu));
  EXPECT(memcmp(u8, "\0\0\1\1", 4) == 0);
  OK(gpurand_below_u32(at, 1000, u32, 2, cpu));
  EXPECT(u32[0] == 550 && u32[1] == 39);

  OK(gpurand_bits_u32(at, NULL, 0, cpu));
  EXPECT(gpurand_bits_u32(at, NULL, 1, cpu) == GPURAND_NULL_POINTER);
  EXPECT(gpurand_uniform_f32(at, 2, 2, f32, 1, cpu) == GPURAND_BAD_INTERVAL);
  EXPECT(gpurand_normal_f32(at, 0, -1, f32, 1, cpu) == GPURAND_BAD_NORMAL);
  EXPECT(gpurand_bernoulli_u8(at, 1.5, u8, 1, cpu) == GPURAND_BAD_PROBABILITY);
  EXPECT(gpurand_below_u32(at, 0, u32, 1, cpu) == GPURAND_BAD_BOUND);
}

/* With p = 0.5, this position drops elements 2 and 3, and the others are doubled. */
static void dropout(void) {
  float f32[4] = {1, 1, 1, 1};
  uint16_t f16[4] = {0x3c00, 0x3c00, 0x3c00, 0x3c00}, bf16[4] = {0x3f80, 0x3f80, 0x3f80, 0x3f80};
  OK(gpurand_dropout_f32(at, 0.5f, f32, f32, 4, gpurand_cpu()));
  OK(gpurand_dropout_f16(at, 0.5f, f16, f16, 4, gpurand_cpu()));
  OK(gpurand_dropout_bf16(at, 0.5f, bf16, bf16, 4, gpurand_cpu()));
  for (int i = 0; i < 4; ++i) {
    EXPECT(i < 2 ? f32[i] == 2 && f16[i] == 0x4000 && bf16[i] == 0x4000
                 : f32[i] == 0 && f16[i] == 0 && bf16[i] == 0);
  }
  EXPECT(gpurand_dropout_f32(at, 0.5f, f32, f32 + 1, 3, gpurand_cpu()) ==
         GPURAND_OVERLAPPING_ARRAYS);
}

int main(void) {
  statuses();
  generators();
  targets();
  fills();
  dropout();
  puts("as in release 1.0");
  return 0;
}
