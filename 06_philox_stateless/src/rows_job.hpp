// What the back ends are asked to do for a fill of rows.
#pragma once

#include "gpurand/rows.hpp"
#include "job.hpp"

namespace gpurand::detail {

template <class Map>
struct rows_job {
  job<Map> whole;  // its n counts the elements of all the rows
  row_list chosen;
};

// In gpu/. The arguments have passed the checks of rows.cpp.
template <class Map>
void run_on_gpu(const rows_job<Map>& work, target on);

}  // namespace gpurand::detail
