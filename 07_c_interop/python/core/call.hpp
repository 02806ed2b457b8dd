// How one call from Python reaches the library. The Python side has checked the arrays, so they
// arrive here as addresses.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/tuple.h>

#include <cstdint>
#include <optional>
#include <stdexcept>

#include "device.hpp"
#include "gpurand/rows.hpp"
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

// The elements that a call makes: one run from the source's index, or rows of a larger array.
class chosen_elements {
 public:
  // The items of a RowList, which gpurand/_arrays.py describes. It is empty for a plain fill.
  explicit chosen_elements(const nb::tuple& given) {
    if (given.empty()) return;
    const auto item = [&](int place) { return nb::cast<uint64_t>(given[place]); };
    const uint64_t starts = item(1), length = item(2), count = item(3), stride = item(4);
    first_ = item(0);
    if (starts != 0) {
      rows_.emplace(pointer<const uint64_t>(starts), count, length, stride);
    } else if (count > 1) {
      rows_ = row_list::evenly(count, length, stride);
    }
    if (const uint64_t slabs = item(5); rows_ && slabs > 1) rows_ = rows_->in_slabs(slabs, item(6));
  }

  template <class Law, class T>
  void fill(position at, const Law& law, T* out, std::size_t n, target on) const {
    at.index += first_;
    rows_&& n > 0 ? fill_rows(at, law, out, *rows_, on) : gpurand::fill(at, law, out, n, on);
  }

 private:
  uint64_t first_ = 0;
  std::optional<row_list> rows_;
};

// Whether one of PyTorch's transforms may be at work.
bool is_transformed();

void add_sources(nb::module_& module);
void add_transforms(nb::module_& module);
void add_fills(nb::module_& module);
void add_numbers(nb::module_& module);
void add_tables(nb::module_& module);
void add_dlpack(nb::module_& module);

}  // namespace gpurand::python
