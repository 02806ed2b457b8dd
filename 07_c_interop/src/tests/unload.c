/* Loads the shared library named by its argument, fills, and unloads it, several times. Its
 * threads must not be left running in code that is gone. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): asks for nanosleep */
#include <dlfcn.h>
#include <gpurand/gpurand.h>
#include <stdio.h>
#include <time.h>

enum { count = 1000000 };
static uint32_t words[count];

int main(int argc, char** argv) {
  for (int round = 0; round < 3; ++round) {
    void* library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
    if (library == NULL) {
      fputs("give the path of libgpurand.so\n", stderr);
      return 2;
    }
    gpurand_target (*cpu)(void);
    gpurand_status (*bits)(gpurand_position, uint32_t*, size_t, gpurand_target);
    *(void**)&cpu = dlsym(library, "gpurand_cpu");
    *(void**)&bits = dlsym(library, "gpurand_bits_u32");

    const gpurand_position at = {20111115, 0, 0};
    words[9999] = 0;
    if (bits(at, words, count, cpu()) != GPURAND_OK || words[9999] != 1955073260) return 1;
    if (dlclose(library) != 0) return 1;
    const struct timespec time_to_crash = {0, 50000000};
    nanosleep(&time_to_crash, NULL);
  }
  return 0;
}
