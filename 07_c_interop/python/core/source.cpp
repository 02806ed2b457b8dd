#include "source.hpp"

#include <nanobind/nanobind.h>

#include <unordered_set>

#include "call.hpp"

namespace gpurand::python {
namespace {

// Never destroyed, since Python may free a generator after this file's statics are gone.
std::unordered_set<source*>& generators() {
  static auto* const all = new std::unordered_set<source*>;
  return *all;
}

nb::list unshared_generators() {
  nb::list found;
  for (source* one : generators()) {
    if (one->shared_next == nullptr) found.append(nb::find(one));
  }
  return found;
}

}  // namespace

source::source(position start, bool is_generator) : at(start), moves_on(is_generator) {
  if (!moves_on) return;
  made_in_backward_pass = backward_pass();
  generators().insert(this);
}

source::~source() {
  if (moves_on) generators().erase(this);
}

uint64_t source::take(uint64_t streams) {
  generator moved{at.seed, at.stream};
  uint64_t first = moved.next(streams).stream;
  if (shared_next != nullptr && !shared_next->compare_exchange_strong(first, moved.next_stream)) {
    throw std::runtime_error(
        "another process has drawn from its copy of this Generator, so this one would repeat those "
        "numbers; give each process a Generator of its own, as with Generator.for_owner, or in a "
        "loader's worker with Generator(torch.utils.data.get_worker_info().seed)");
  }
  at.stream = moved.next_stream;
  return first;
}

void source::give_back(uint64_t stream) {
  uint64_t next = stream + 1;
  if (at.stream != next) return;
  if (shared_next == nullptr || shared_next->compare_exchange_strong(next, stream)) {
    at.stream = stream;
  }
}

void add_sources(nb::module_& module) {
  nb::class_<source>(module, "Source")
      .def("__init__", [](source* made, uint64_t seed, uint64_t stream, uint64_t index,
                          bool moves_on) { new (made) source({seed, stream, index}, moves_on); })
      .def_prop_ro("seed", [](const source& from) { return from.at.seed; })
      .def_prop_ro("stream", [](const source& from) { return from.at.stream; })
      .def_prop_ro("index", [](const source& from) { return from.at.index; })
      .def_ro("moves_on", &source::moves_on)
      .def_rw("part", &source::part)
      .def_rw("made_in_backward_pass", &source::made_in_backward_pass)
      .def_prop_rw(
          "shared_next",
          [](const source& from) { return reinterpret_cast<address>(from.shared_next); },
          [](source& from, address at) { from.shared_next = pointer<std::atomic<uint64_t>>(at); })
      .def("take", &source::take);
  module.def("unshared_generators", unshared_generators);
  module.def("first_stream_of",
             [](uint64_t owner) { return generator::for_owner(0, owner).next_stream; });
}

}  // namespace gpurand::python
