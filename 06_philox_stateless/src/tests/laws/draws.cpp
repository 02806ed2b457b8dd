// Lets test_laws.py run any fill by its number in the list below, and read the values as doubles.
#include <algorithm>
#include <cstdio>
#include <optional>
#include <utility>
#include <vector>

#include "cuda_check.hpp"
#include "gpurand/tables.hpp"

namespace {

using namespace gpurand;

struct Request {
  std::vector<double> parameters;
  position at;
  bool on_gpu;
  double* out;
  std::size_t n;
};

template <class T>
double to_double(T value) {
  if constexpr (detail::is_16_bit_float<T>) {
    return detail::widen(value);
  } else {
    return static_cast<double>(value);
  }
}

// Calls write(out, on) with memory of the request's target.
template <class T, class Write>
void answer(const Request& request, Write write) {
  std::vector<T> values;
  if (request.on_gpu) {
    const DeviceArray<T> on_gpu(request.n);
    write(on_gpu.data(), gpu());
    values = on_gpu.to_host();
  } else {
    values.resize(request.n);
    write(values.data(), cpu());
  }
  std::transform(values.begin(), values.end(), request.out, to_double<T>);
}

// Becomes whichever type of number a constructor asks for.
struct Number {
  double value;
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  operator T() const {
    return static_cast<T>(value);
  }
};

// Moves the parameters into `given` one at a time, and then makes the distribution from them.
template <class Distribution, class... Numbers>
void answer_listed(const Request& request, Numbers... given) {
  constexpr std::size_t count = sizeof...(given), most_parameters = 4;
  if constexpr (std::is_constructible_v<Distribution, Numbers...>) {
    if (count == request.parameters.size()) {
      return answer<typename Distribution::value_type>(request, [&](auto* out, target on) {
        fill(request.at, Distribution(given...), out, request.n, on);
      });
    }
  }
  if constexpr (count < most_parameters) {
    answer_listed<Distribution>(request, given..., Number{request.parameters.at(count)});
  }
}

// A copy in the memory of the request's target.
template <class T>
struct Table {
  Table(const Request& request, std::vector<T> entries)
      : on_host(std::move(entries)),
        on_gpu(request.on_gpu ? std::optional<DeviceArray<T>>(on_host) : std::nullopt) {}
  const T* data() const { return on_gpu ? on_gpu->data() : on_host.data(); }

  std::vector<T> on_host;
  std::optional<DeviceArray<T>> on_gpu;
};

template <class T>
void answer_from_table(const Request& request, std::vector<T> entries) {
  const Table<T> table(request, std::move(entries));
  answer<T>(request, [&](T* out, target on) {
    fill(request.at, discrete<T>(table.data(), table.on_host.size()), out, request.n, on);
  });
}

template <class T>
void answer_weights(const Request& request) {
  answer_from_table(request, alias_table<T>(request.parameters.data(), request.parameters.size()));
}

template <class T>
void answer_poisson_table(const Request& request) {
  answer_from_table(request, poisson_table<T>(request.parameters.at(0)));
}

void answer_permutation(const Request& request) {
  answer<std::int64_t>(request, [&](std::int64_t* out, target on) {
    fill_permutation(request.at, Number{request.parameters.at(0)}, out, request.n, on);
  });
}

// All the coordinates of scrambled points. The parameter asks for normals.
template <class T>
void answer_sobol(const Request& request) {
  constexpr unsigned dimensions = 1024;  // it divides n, so that every value is written
  const Table<std::uint32_t> table(request, sobol_table(dimensions));
  const unsigned options =
      sobol_scrambled | (request.parameters.at(0) != 0 ? sobol_normal : sobol_plain);
  answer<T>(request, [&](T* out, target on) {
    fill_sobol(request.at, table.data(), dimensions, options, out, request.n / dimensions, on);
  });
}

constexpr std::pair<const char*, void (*)(const Request&)> fills[]{
    {"alias_table<uint32_t>", answer_weights<std::uint32_t>},
    {"alias_table<int64_t>", answer_weights<std::int64_t>},
    {"poisson_table<uint32_t>", answer_poisson_table<std::uint32_t>},
    {"poisson_table<int64_t>", answer_poisson_table<std::int64_t>},
    {"permutation", answer_permutation},
    {"sobol<float>", answer_sobol<float>},
    {"sobol<double>", answer_sobol<double>},
#define LISTED(D, ...) {#D, answer_listed<D>},
    GPURAND_FOR_EACH_DISTRIBUTION(LISTED)
#undef LISTED
};

}  // namespace

extern "C" {

bool has_gpu() {
  int count = 0;
  return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
}

// Null after the last.
const char* name_of_fill(int number) {
  return number < static_cast<int>(std::size(fills)) ? fills[number].first : nullptr;
}

bool draw(int number, const double* parameters, std::size_t count, std::uint64_t stream,
          bool on_gpu, double* out, std::size_t n) {
  try {
    fills[number].second({{parameters, parameters + count}, {1, stream, 0}, on_gpu, out, n});
    return true;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", fills[number].first, error.what());
    return false;
  }
}
}
