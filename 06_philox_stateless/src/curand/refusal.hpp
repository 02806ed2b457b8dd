// How the stand-in for cuRAND refuses a call. calls.cpp turns the exception into a status.
#pragma once

#include "gpurand/curand/curand.h"

namespace gpurand::detail::stand_in {

struct refusal {
  curandStatus_t status;
};

inline void require(bool condition, curandStatus_t otherwise) {
  if (!condition) throw refusal{otherwise};
}

}  // namespace gpurand::detail::stand_in
