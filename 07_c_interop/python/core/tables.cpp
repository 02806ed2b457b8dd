// Weighted choices, permutations and Sobol points. `is_wide` asks for 64-bit elements.
#include "gpurand/tables.hpp"

#include <nanobind/nanobind.h>

#include <algorithm>
#include <climits>

#include "call.hpp"
#include "gpurand/weights.hpp"

namespace gpurand::python {
namespace {

template <class T>
nb::bytes as_bytes(const std::vector<T>& table) {
  return nb::bytes(table.data(), table.size() * sizeof(T));
}

template <class Narrow, class Wide, class Fill>
void call_either(source& from, const memory& to, bool is_wide, Fill fill) {
  is_wide ? call<Wide>(from, to, fill) : call<Narrow>(from, to, fill);
}

nb::bytes any_alias_table(address weights, std::size_t count, bool is_wide) {
  const auto* first = pointer<const double>(weights);
  return is_wide ? as_bytes(alias_table<int64_t>(first, count))
                 : as_bytes(alias_table<uint32_t>(first, count));
}

void any_discrete(source& from, const memory& to, const nb::tuple& rows, bool is_wide,
                  address table, uint64_t entries) {
  const chosen_elements chosen(rows);
  const auto run = [=](position at, auto* out, std::size_t n, target on) {
    using T = std::remove_pointer_t<decltype(out)>;
    chosen.fill(at, discrete<T>(pointer<const T>(table), entries), out, n, on);
  };
  call_either<uint32_t, int64_t>(from, to, is_wide, run);
}

// `to` holds doubles. This turns them into places, or for a race into keys, where they lie.
void apply_weights(const memory& to, address weights, bool is_wide, std::size_t rows,
                   std::size_t items, bool is_race) {
  source unused({}, false);
  call<int64_t>(unused, to, [=](position /*at*/, int64_t* out, std::size_t n, target on) {
    const auto* drawn = reinterpret_cast<const double*>(out);
    const auto apply = [&](const auto* first) {
      is_race ? race_by_weight(first, drawn, out, n, on)
              : pick_by_weight(first, rows, items, drawn, out, n / rows, on);
    };
    if (n > 0)
      is_wide ? apply(pointer<const double>(weights)) : apply(pointer<const float>(weights));
  });
}

void any_permutation(source& from, const memory& to, bool is_wide, uint64_t count) {
  const auto run = [=](position at, auto* out, std::size_t n, target on) {
    fill_permutation(at, count, out, n, on);
  };
  call_either<uint32_t, int64_t>(from, to, is_wide, run);
}

nb::bytes any_sobol_table(uint64_t dimensions) {
  return as_bytes(sobol_table(static_cast<unsigned>(std::min<uint64_t>(dimensions, UINT_MAX))));
}

// sobol_table has accepted `dimensions`.
void any_sobol(source& from, const memory& to, bool is_wide, address table, unsigned dimensions,
               bool scrambled, bool as_normals) {
  unsigned options = sobol_plain;
  if (scrambled) options |= sobol_scrambled;
  if (as_normals) options |= sobol_normal;
  const auto run = [=](position at, auto* out, std::size_t n, target on) {
    fill_sobol(at, pointer<const uint32_t>(table), dimensions, options, out, n / dimensions, on);
  };
  call_either<float, double>(from, to, is_wide, run);
}

}  // namespace

void add_tables(nb::module_& module) {
  module.def("alias_table", any_alias_table);
  module.def("discrete", any_discrete);
  module.def("apply_weights", apply_weights);
  module.def("permutation", any_permutation);
  module.def("sobol_table", any_sobol_table);
  module.def("sobol", any_sobol);
}

}  // namespace gpurand::python
