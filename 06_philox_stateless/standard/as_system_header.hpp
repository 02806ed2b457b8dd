// The practice GPU takes every header that it finds through -I for your own code, and it can't
// translate CCCL's. The pragma has it treat them like the toolkit's. A card doesn't need this file.
#pragma once
#pragma GCC system_header

#include <cuda/std/random>
