/* The forward and the backward pass of a network with one hidden layer. Both make the same dropout
 * call, with the same saved position. With any other position, the backward pass would blame units
 * that took no part in the guess, and nothing would crash to say so. */
#include "network.h"

#include <cuda_runtime_api.h>
#include <math.h>

/* A real network keeps its values on the GPU. This one visits it, to show that the mask is the
 * same. */
static gpurand_status dropout_on_gpu(const network_pass* pass, const float* in, float* out,
                                     size_t n) {
  float* buffer = pass->gpu_buffer;
  const size_t bytes = n * sizeof(float);
  if (cudaMemcpy(buffer, in, bytes, cudaMemcpyHostToDevice) != cudaSuccess)
    return GPURAND_CUDA_FAILURE;
  const gpurand_status status =
      gpurand_dropout_f32(pass->saved, pass->rate, buffer, buffer, n, gpurand_gpu(NULL));
  if (cudaMemcpy(out, buffer, bytes, cudaMemcpyDeviceToHost) != cudaSuccess)
    return GPURAND_CUDA_FAILURE;
  return status;
}

/* Zeroes a random share of a table with a value for each example and unit, and scales up the rest.
 * The same pass always zeroes the same places, because it has the same saved position. */
static gpurand_status dropout(const network_pass* pass, const float* in, float* out) {
  const size_t n = EXAMPLES * UNITS;
  if (pass->gpu_buffer != NULL) return dropout_on_gpu(pass, in, out, n);
  return gpurand_dropout_f32(pass->saved, pass->rate, in, out, n, gpurand_cpu());
}

static float weighted_sum(const float* weights, const float* values, int n) {
  float sum = 0;
  for (int i = 0; i < n; ++i) sum += weights[i] * values[i];
  return sum;
}

/* [forward] */
gpurand_status network_forward(const network_weights* weights, const data_set* data,
                               network_pass* pass) {
  /* A hidden unit is a weighted sum of the inputs, which tanh squeezes to between -1 and 1. */
  for (int e = 0; e < EXAMPLES; ++e) {
    for (int u = 0; u < UNITS; ++u) {
      pass->hidden[e][u] = tanhf(weighted_sum(weights->in[u], data->input[e], INPUTS));
    }
  }
  const gpurand_status status = dropout(pass, (float*)pass->hidden, (float*)pass->kept);
  if (status != GPURAND_OK) return status;

  /* The guess is a weighted sum of the units that were kept. */
  pass->loss = 0;
  for (int e = 0; e < EXAMPLES; ++e) {
    pass->error[e] = weighted_sum(weights->out, pass->kept[e], UNITS) - data->answer[e];
    pass->loss += pass->error[e] * pass->error[e] / (float)EXAMPLES;
  }
  return GPURAND_OK;
}
/* [/forward] */

/* Each slope follows from the slopes of the values that were computed from it, so the work runs
 * from the guess back to the inputs. */
/* [backward] */
gpurand_status network_backward(const network_weights* weights, const data_set* data,
                                const network_pass* pass, network_weights* gradient) {
  *gradient = (network_weights){0};
  float unit_slope[EXAMPLES][UNITS]; /* how fast the loss grows with each hidden value */
  for (int e = 0; e < EXAMPLES; ++e) {
    const float guess_slope = 2 * pass->error[e] / (float)EXAMPLES;
    for (int u = 0; u < UNITS; ++u) {
      gradient->out[u] += guess_slope * pass->kept[e][u];
      unit_slope[e][u] = guess_slope * weights->out[u];
    }
  }
  /* A dropped unit had no effect, so its slope is 0. This is the forward pass's mask again. */
  const gpurand_status status = dropout(pass, (float*)unit_slope, (float*)unit_slope);
  if (status != GPURAND_OK) return status;

  for (int e = 0; e < EXAMPLES; ++e) {
    for (int u = 0; u < UNITS; ++u) {
      const float tanh_slope = 1 - pass->hidden[e][u] * pass->hidden[e][u];
      const float sum_slope = unit_slope[e][u] * tanh_slope;
      for (int i = 0; i < INPUTS; ++i) gradient->in[u][i] += sum_slope * data->input[e][i];
    }
  }
  return GPURAND_OK;
}
/* [/backward] */
