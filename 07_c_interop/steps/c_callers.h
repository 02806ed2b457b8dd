/* The lesson's C code, as main.cpp and the tests call it. */
#ifndef C_CALLERS_H
#define C_CALLERS_H

#include <cuda_runtime_api.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* 1_pool_caller.c: one pool, and two calls on two device arrays. */
cudaError_t drop_twice(uint64_t seed, unsigned pool_size, float p, float* first, float* second,
                       size_t n);

typedef struct {
  uint64_t dropped;    /* in all forward passes */
  uint64_t mismatched; /* elements that a backward pass treated otherwise than its forward pass */
} layer_counts;

/* 2_layer.c: a dropout layer of n units, forward and backward. Returns NULL, or what went wrong. */
const char* run_layer(uint64_t seed, float p, size_t n, uint64_t steps, bool on_gpu,
                      layer_counts* counts);

#ifdef __cplusplus
}
#endif

#endif
