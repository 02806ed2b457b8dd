#include "subjects.hpp"

#include "cases.hpp"
#include "job.hpp"
#include "varied.hpp"

namespace {

using course::Memory;
using gpurand::position;
using gpurand::detail::vector_unit;

template <class Distribution>
Subject blank(const std::string& name, bool same_bits_on_gpu) {
  Subject subject;
  subject.name = name;
  subject.value_size = sizeof(typename Distribution::value_type);
  subject.per_block = Distribution::per_block;
  subject.same_bits_on_gpu = same_bits_on_gpu;
  return subject;
}

// Element i has the distribution each(i).
template <class Distribution>
Bits bits_at(position at, std::size_t n, const std::function<Distribution(std::size_t)>& each) {
  Bits bits(n);
  for (std::size_t i = 0; i < n; ++i) {
    const auto value = value_or_nan({at.seed, at.stream, at.index + i}, each(i));
    std::memcpy(&bits[i], &value, sizeof value);
  }
  return bits;
}

template <class Distribution, class T = typename Distribution::value_type>
Subject single(const std::string& name, const Distribution& distribution, bool same_bits_on_gpu) {
  Subject subject = blank<Distribution>(name, same_bits_on_gpu);
  subject.has_tiles = !gpurand::detail::is_sampler<Distribution>;
  subject.values_at = [=](position at, std::size_t n) {
    return bits_at<Distribution>(at, n, [&](std::size_t) { return distribution; });
  };
  subject.prepare = [=](Memory memory, std::size_t) {
    Distribution moved = distribution;
    const auto tables = distribution.check() == gpurand::errc::ok
                            ? move_tables(moved, memory)
                            : std::vector<course::GuardedBytes>();
    return [moved, tables](position at, void* out, std::size_t first, std::size_t n,
                           gpurand::target on) {
      at.index += first;
      gpurand::fill(at, moved, static_cast<T*>(out) + first, n, on);
    };
  };
  subject.fill_with = [=](vector_unit unit, position at, void* out, std::size_t n) {
    gpurand::detail::run_on_cpu<Distribution>({at, distribution, nullptr, static_cast<T*>(out), n},
                                              unit);
  };
  return subject;
}

template <class Distribution, class T = typename Distribution::value_type>
Subject with_arrays(const std::string& name, typename Varied<Distribution>::Usual usual,
                    unsigned arrays) {
  Subject subject = blank<Distribution>(name_with_arrays(name, arrays), true);
  subject.values_at = [=](position at, std::size_t n) {
    const Varied<Distribution> varied(usual, arrays, Memory::cpu, n);
    return bits_at<Distribution>(at, n, [each = varied.from(0)](std::size_t i) { return each[i]; });
  };
  subject.prepare = [=](Memory memory, std::size_t size) {
    return [varied = Varied<Distribution>(usual, arrays, memory, size)](
               position at, void* out, std::size_t first, std::size_t n, gpurand::target on) {
      at.index += first;
      gpurand::fill(at, varied.from(first), static_cast<T*>(out) + first, n, on);
    };
  };
  subject.fill_with = [=](vector_unit unit, position at, void* out, std::size_t n) {
    const Varied<Distribution> varied(usual, arrays, Memory::cpu, n);
    gpurand::detail::run_on_cpu<gpurand::per_element<Distribution>>(
        {at, varied.from(0), nullptr, static_cast<T*>(out), n}, unit);
  };
  return subject;
}

template <class Distribution>
void add_facts(Subjects& all, const std::string& type) {
  const Facts<Distribution> known = facts<Distribution>();
  if (known.examples.empty()) throw std::logic_error(type + " has no example");
  for (const auto& example : known.examples) {
    all.examples.push_back(single(example.name, example.distribution, known.same_bits_on_gpu));
    all.examples.back().digest = example.digest;
    all.examples.back().is_first_example = &example == &known.examples.front();
  }
  for (std::size_t i = 0; i < known.refused.size(); ++i) {
    all.refused.push_back(single(type + " refused " + std::to_string(i), known.refused[i], true));
    all.refused.back().refusal = known.refusal;
  }
}

template <class Distribution, class Usual>
void add_arrays(Subjects& all, const std::string& type, const Usual& usual) {
  if constexpr (constexpr unsigned count = Distribution::parameters::count; count > 0) {
    constexpr unsigned every = (1u << count) - 1;
    for (unsigned arrays = 0; arrays <= every; ++arrays) {
      const bool at_most_one = (arrays & (arrays - 1)) == 0;
      if (at_most_one || arrays == every) {
        all.per_element.push_back(with_arrays<Distribution>(type, usual, arrays));
      }
    }
  }
}

Subjects gather() {
  Subjects all;
#define ADD_FACTS(D, ...) add_facts<D>(all, #D);
  GPURAND_FOR_EACH_FILL(ADD_FACTS)
#define ADD_ARRAYS(D, name, parameters) add_arrays<D>(all, #D, std::make_tuple parameters);
  GPURAND_FOR_EACH_DISTRIBUTION(ADD_ARRAYS)
  return all;
}

}  // namespace

Bits Subject::output(Memory memory, std::size_t n, std::size_t offset,
                     const std::function<void(void* out)>& write) const {
  const auto bytes = course::output<unsigned char>(
      memory, n * value_size, [&](void* out, std::size_t) { write(out); }, offset * value_size);
  Bits bits(n);
  for (std::size_t i = 0; i < n; ++i) std::memcpy(&bits[i], &bytes[i * value_size], value_size);
  return bits;
}

std::vector<Subject> Subjects::valid() const {
  std::vector<Subject> both = examples;
  both.insert(both.end(), per_element.begin(), per_element.end());
  return both;
}

const Subject& Subjects::named(const std::string& name) const {
  for (const auto* list : {&examples, &per_element}) {
    for (const Subject& subject : *list) {
      if (subject.name == name) return subject;
    }
  }
  throw std::logic_error("no subject is named " + name);
}

std::string name_with_arrays(const std::string& type, unsigned arrays) {
  return type + " with arrays " + std::to_string(arrays);
}

const Subjects& subjects() {
  static const Subjects all = gather();
  return all;
}
