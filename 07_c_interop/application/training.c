/* Trains network.c's network on a small, noisy data set. The network has more weights than there
 * are examples, so it can learn their noise by heart: it overfits. Dropout makes that hard, because
 * no unit can count on another. One generator gives the data, the first weights and every mask. */
#include <math.h>

#include "network.h"

static const float first_weight_size = 0.2f; /* small, so that tanh starts on its steep part */
static const float learning_rate = 0.15f;    /* how far one step moves the weights */

static gpurand_status fill_normal(gpurand_generator* generator, float stddev, float* out,
                                  size_t n) {
  gpurand_position at;
  const gpurand_status status = gpurand_next(generator, &at);
  return status != GPURAND_OK ? status : gpurand_normal_f32(at, 0, stddev, out, n, gpurand_cpu());
}

/* The answer is the sine of the first input, plus noise. The other inputs mean nothing. */
static gpurand_status make_data(gpurand_generator* generator, data_set* data) {
  gpurand_status status = fill_normal(generator, 1, (float*)data->input, EXAMPLES * INPUTS);
  if (status == GPURAND_OK) status = fill_normal(generator, ANSWER_NOISE, data->answer, EXAMPLES);
  if (status != GPURAND_OK) return status;
  for (int e = 0; e < EXAMPLES; ++e) data->answer[e] += sinf(data->input[e][0]);
  return GPURAND_OK;
}

static gpurand_status make_weights(gpurand_generator* generator, network_weights* weights) {
  const gpurand_status status =
      fill_normal(generator, first_weight_size, (float*)weights->in, UNITS * INPUTS);
  return status != GPURAND_OK ? status
                              : fill_normal(generator, first_weight_size, weights->out, UNITS);
}

gpurand_status network_start(uint64_t seed, network_experiment* experiment) {
  gpurand_generator* generator = &experiment->generator;
  *generator = (gpurand_generator){seed, 0};
  gpurand_status status = make_data(generator, &experiment->training);
  if (status == GPURAND_OK) status = make_data(generator, &experiment->held_out);
  if (status == GPURAND_OK) status = make_weights(generator, &experiment->weights);
  return status;
}

static void move_downhill(network_weights* weights, const network_weights* gradient) {
  for (int u = 0; u < UNITS; ++u) {
    weights->out[u] -= learning_rate * gradient->out[u];
    for (int i = 0; i < INPUTS; ++i) weights->in[u][i] -= learning_rate * gradient->in[u][i];
  }
}

/* [train] */
gpurand_status network_train(network_experiment* experiment, float rate, int steps,
                             float* gpu_buffer) {
  network_weights* weights = &experiment->weights;
  const data_set* data = &experiment->training;
  network_pass pass = {.rate = rate, .gpu_buffer = gpu_buffer};
  network_weights gradient;
  for (int step = 0; step < steps; ++step) {
    /* One fresh position for each step, and so one fresh mask, which both passes use. */
    gpurand_status status = gpurand_next(&experiment->generator, &pass.saved);
    if (status == GPURAND_OK) status = network_forward(weights, data, &pass);
    if (status == GPURAND_OK) status = network_backward(weights, data, &pass, &gradient);
    if (status != GPURAND_OK) return status;
    move_downhill(weights, &gradient);
  }
  return GPURAND_OK;
}
/* [/train] */

/* Dropout is for training alone. A network that is put to use keeps all of its units. */
gpurand_status network_loss(const network_weights* weights, const data_set* data, double* loss) {
  network_pass pass = {.rate = 0};
  const gpurand_status status = network_forward(weights, data, &pass);
  *loss = pass.loss;
  return status;
}
