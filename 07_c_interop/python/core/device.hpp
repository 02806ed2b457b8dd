// What the module itself asks of CUDA. Without CUDA these do nothing, and the library refuses
// the fill. They throw gpurand::error.
#pragma once

#include "card_choice.hpp"
#include "gpurand/target.hpp"

namespace gpurand::python {

inline constexpr int cpu_device = -1, meta_device = -2;  // the second holds no values

struct cuda {
  static void* current_context();
  static void choose_context(void* context);
  static int current_card();
  static void choose_card(int card);
};
using current_device = card_choice<cuda>;

bool is_capturing(CUstream_st* cuda_stream);
void wait_for_default_stream(int device);

}  // namespace gpurand::python
