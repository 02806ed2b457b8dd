/* The C side of the three-file pattern. The C compiler sees ordinary functions and a handle; it is
 * this code's duty to destroy the handle on every path.
 * Run it alone: ./course run 07 --step 1 */
#include "c_callers.h"
#include "pool_dropout.h"

/* [caller] */
cudaError_t drop_twice(uint64_t seed, unsigned pool_size, float p, float* first, float* second,
                       size_t n) {
  state_pool* pool = NULL;
  cudaError_t status = state_pool_create(seed, pool_size, &pool);
  if (status == cudaSuccess) status = pool_dropout(pool, p, first, n, NULL);
  if (status == cudaSuccess) status = pool_dropout(pool, p, second, n, NULL);
  if (status == cudaSuccess) status = cudaStreamSynchronize(NULL);
  state_pool_destroy(pool);
  return status;
}
/* [/caller] */
