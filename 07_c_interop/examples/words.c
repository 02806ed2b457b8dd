#include <gpurand/gpurand.h>
#include <inttypes.h>
#include <stdio.h>

int main(void) {
  gpurand_generator generator = {0, 0}; /* seed 0 */
  gpurand_position at;
  uint32_t words[4];
  gpurand_status status = gpurand_next(&generator, &at);
  if (status == GPURAND_OK) status = gpurand_bits_u32(at, words, 4, gpurand_cpu());
  if (status != GPURAND_OK) {
    fprintf(stderr, "%s\n", gpurand_status_text(status));
    return 1;
  }
  for (int i = 0; i < 4; ++i) printf("%08" PRIx32 "%c", words[i], i < 3 ? ' ' : '\n');
  return 0;
}
