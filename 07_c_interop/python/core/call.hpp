// How one call from Python reaches the library. The Python side has checked the arrays, so they
// arrive here as addresses.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "device.hpp"
#include "source.hpp"

namespace gpurand::python {

namespace nb = nanobind;

using address = std::uintptr_t;
using memory = std::tuple<address, std::size_t, int, address>;  // with n, device and CUDA stream

template <class T>
T* pointer(address at) {
  return reinterpret_cast<T*>(at);  // NOLINT(performance-no-int-to-ptr): Python has no pointers
}

// Calls fill(at, out, n, on) without the GIL. A call that is refused uses up no stream.
template <class T, class Fill>
void call(source& from, const memory& to, Fill fill) {
  const auto [out, n, device, cuda_stream] = to;
  if (device == meta_device)
    return fill(from.at, static_cast<T*>(nullptr), 0, cpu());  // only checks
  const target on = device == cpu_device ? cpu() : gpu(pointer<CUstream_st>(cuda_stream));
  std::optional<current_device> chosen;
  if (device != cpu_device) chosen.emplace(device);
  const position at = from.at;
  if (from.moves_on) {
    if (is_capturing(on.cuda_stream)) {
      throw std::runtime_error(
          "a CUDA graph would repeat this Generator's numbers at every replay; "
          "if that is meant, draw from generator.next()");
    }
    from.take(1);
  }
  try {
    const nb::gil_scoped_release released;
    fill(at, pointer<T>(out), n, on);
  } catch (const error&) {
    if (from.moves_on) from.give_back(at.stream);
    throw;
  }
}

void add_sources(nb::module_& module);
void add_transforms(nb::module_& module);
void add_fills(nb::module_& module);
void add_tables(nb::module_& module);
void add_dlpack(nb::module_& module);

}  // namespace gpurand::python
