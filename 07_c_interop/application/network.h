/* A tiny neural network in C99, which guesses one number from twelve. */
#ifndef NETWORK_H
#define NETWORK_H

#include <gpurand/gpurand.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { EXAMPLES = 192, INPUTS = 12, UNITS = 16 };

typedef struct {
  float input[EXAMPLES][INPUTS];
  float answer[EXAMPLES];
} data_set;

/* All that the network learns. A gradient has the same form: one slope for each weight. */
typedef struct {
  float in[UNITS][INPUTS]; /* from the inputs to the hidden units */
  float out[UNITS];        /* from the hidden units to the guess */
} network_weights;

/* One trip through the network. The caller sets the first three fields, and the forward pass
 * leaves the others for the backward pass. There is no mask here: `saved` stands for it. */
typedef struct {
  float rate;             /* the share of hidden values to drop */
  gpurand_position saved; /* decides which ones */
  float* gpu_buffer;      /* EXAMPLES * UNITS floats on the GPU, or NULL to drop on the CPU */
  float hidden[EXAMPLES][UNITS], kept[EXAMPLES][UNITS]; /* before and after dropout */
  float error[EXAMPLES];                                /* the guess minus the answer */
  double loss;                                          /* the mean squared error */
} network_pass;

/* network.c */
gpurand_status network_forward(const network_weights* weights, const data_set* data,
                               network_pass* pass);
gpurand_status network_backward(const network_weights* weights, const data_set* data,
                                const network_pass* pass, network_weights* gradient);

typedef struct {
  gpurand_generator generator;
  data_set training, held_out; /* the network never learns from the held-out examples */
  network_weights weights;
} network_experiment;

/* The standard deviation of the noise in each answer. Its square is the loss of a perfect network.
 */
#define ANSWER_NOISE 0.5f

/* training.c: makes the data and the first weights; trains; and finds a loss without dropout. */
gpurand_status network_start(uint64_t seed, network_experiment* experiment);
gpurand_status network_train(network_experiment* experiment, float rate, int steps,
                             float* gpu_buffer);
gpurand_status network_loss(const network_weights* weights, const data_set* data, double* loss);

#ifdef __cplusplus
}
#endif

#endif
