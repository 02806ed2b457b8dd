/* A dropout layer in C alone, on the stateless library. It keeps no mask: the backward pass gives
 * the library the forward pass's position again, and 24 bytes stand in for n flags.
 * Run it alone: ./course run 07 --step 2 */
#include <gpurand/gpurand.h>
#include <stdlib.h>

#include "c_callers.h"

/* [layer] */
typedef struct {
  float p;
  gpurand_position saved;
} dropout_layer;

static gpurand_status forward(dropout_layer* layer, gpurand_generator* generator, const float* x,
                              float* y, size_t n, gpurand_target on) {
  const gpurand_status status = gpurand_next(generator, &layer->saved);
  return status != GPURAND_OK ? status : gpurand_dropout_f32(layer->saved, layer->p, x, y, n, on);
}

static gpurand_status backward(const dropout_layer* layer, const float* dy, float* dx, size_t n,
                               gpurand_target on) {
  return gpurand_dropout_f32(layer->saved, layer->p, dy, dx, n, on);
}
/* [/layer] */

/* Both buffers hold three arrays: ones, which serve as x and as dy, then y, then dx. `device` is
 * NULL on the CPU. */
static const char* train(uint64_t seed, float p, size_t n, uint64_t steps, float* host,
                         float* device, layer_counts* counts) {
  const gpurand_target on = device ? gpurand_gpu(NULL) : gpurand_cpu();
  float* ones = device ? device : host;
  gpurand_generator generator = {seed, 0};
  dropout_layer layer = {p, {0, 0, 0}};

  for (uint64_t step = 0; step < steps; ++step) {
    gpurand_status status = forward(&layer, &generator, ones, ones + n, n, on);
    if (status == GPURAND_OK) status = backward(&layer, ones, ones + 2 * n, n, on);
    if (status != GPURAND_OK) return gpurand_status_text(status);

    if (device) { /* only to count: a network would leave its data where it is */
      const cudaError_t copied =
          cudaMemcpy(host + n, device + n, 2 * n * sizeof(float), cudaMemcpyDeviceToHost);
      if (copied != cudaSuccess) return cudaGetErrorString(copied);
    }
    for (size_t i = 0; i < n; ++i) {
      counts->dropped += host[n + i] == 0;
      counts->mismatched += host[n + i] != host[2 * n + i];
    }
  }
  return NULL;
}

const char* run_layer(uint64_t seed, float p, size_t n, uint64_t steps, bool on_gpu,
                      layer_counts* counts) {
  *counts = (layer_counts){0, 0};
  if (n == 0) return NULL;
  float* host = calloc(n, 3 * sizeof(float));
  if (!host) return "out of memory";
  for (size_t i = 0; i < n; ++i) host[i] = 1;

  void* device = NULL;
  cudaError_t status = on_gpu ? cudaMalloc(&device, 3 * n * sizeof(float)) : cudaSuccess;
  if (device) status = cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  const char* problem = status == cudaSuccess ? train(seed, p, n, steps, host, device, counts)
                                              : cudaGetErrorString(status);
  if (device) cudaFree(device);
  free(host);
  return problem;
}
