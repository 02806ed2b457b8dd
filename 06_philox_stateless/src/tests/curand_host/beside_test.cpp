// The stand-in beside the real cuRAND, in one process. Both get the same calls on host generators.
// Their pseudo-random values differ, so these tests compare where in its sequence each one stands.
#include <algorithm>
#include <functional>

#include "generator.hpp"

// clang-format off
#define FOR_EACH_CALL(DO)                                                                     \
  DO(CreateGeneratorHost) DO(DestroyGenerator) DO(SetPseudoRandomGeneratorSeed)               \
  DO(SetGeneratorOffset) DO(SetGeneratorOrdering) DO(SetQuasiRandomGeneratorDimensions)       \
  DO(GenerateSeeds) DO(Generate) DO(GenerateLongLong) DO(GenerateUniform)                     \
  DO(GenerateUniformDouble) DO(GenerateNormal) DO(GenerateNormalDouble) DO(GenerateLogNormal) \
  DO(GetDirectionVectors32) DO(GetDirectionVectors64)
// clang-format on

#define DECLARE_REAL(name) extern "C" decltype(curand##name) real##name __asm__("curand" #name);
FOR_EACH_CALL(DECLARE_REAL)

namespace {

struct Library {
#define MEMBER(name) decltype(curand##name)* name;  // NOLINT(bugprone-macro-parentheses)
  FOR_EACH_CALL(MEMBER)

  std::shared_ptr<curandGenerator_st> make(curandRngType_t type) const {
    curandGenerator_t made = nullptr;
    CUDA_CHECK(CreateGeneratorHost(&made, type));
    return {made, DestroyGenerator};
  }
};

#define OURS(name) curand##name,
#define REAL(name) real##name,
const Library ours{FOR_EACH_CALL(OURS)}, real{FOR_EACH_CALL(REAL)};

using Log = std::vector<long>;

// Where the generator's next four values lie among the first ones of a fresh generator.
template <class T, class... Parameters>
class Locator {
 public:
  using Call = curandStatus_t (*)(curandGenerator_t, T*, std::size_t, Parameters...);

  Locator(const Library& library, curandRngType_t type, Call call, Parameters... parameters)
      : draw_([=](curandGenerator_t generator, std::size_t n) {
          std::vector<T> values(n);
          CUDA_CHECK(call(generator, values.data(), n, parameters...));
          return values;
        }),
        first_(draw_(library.make(type).get(), 4096)) {}

  long operator()(curandGenerator_t generator) const {
    const std::vector<T> next = draw_(generator, 4);
    return std::search(first_.begin(), first_.end(), next.begin(), next.end()) - first_.begin();
  }

 private:
  std::function<std::vector<T>(curandGenerator_t, std::size_t)> draw_;
  std::vector<T> first_;
};

template <class Script>
void check_same(std::initializer_list<curandRngType_t> types, Script script) {
  for (const curandRngType_t type : types) {
    CAPTURE(type);
    CHECK_PASSES(course::equal_values(script(ours, type), script(real, type)));
  }
}

}  // namespace

TEST_CASE("an offset skips as many values of each kind as cuRAND's does") {
  check_same({xorwow, mrg32k3a, philox, sobol}, [](const Library& library, curandRngType_t type) {
    Log log;
    const auto generator = library.make(type);
    const auto locate = [&](auto call, auto... parameters) {
      const Locator place(library, type, call, parameters...);
      CUDA_CHECK(library.SetGeneratorOffset(generator.get(), 1001));
      log.insert(log.end(), {place(generator.get()), place(generator.get())});
    };
    locate(library.GenerateNormal, 0.f, 1.f);
    if (type == mrg32k3a) return log;  // cuRAND takes over a second to start each of these
    locate(library.Generate);
    locate(library.GenerateUniform);
    locate(library.GenerateUniformDouble);
    locate(library.GenerateNormalDouble, 0., 1.);
    locate(library.GenerateLogNormal, 0.f, 1.f);
    return log;
  });
}

TEST_CASE("the settings give cuRAND's statuses, and move a generator as they move cuRAND's") {
  check_same({xorwow, mtgp32, sobol}, [](const Library& library, curandRngType_t type) {
    const auto generator = library.make(type);
    curandGenerator_t g = generator.get();
    const Locator place(library, type, library.Generate);
    return Log{place(g),
               library.SetPseudoRandomGeneratorSeed(g, 0),  // the default
               place(g),
               library.SetPseudoRandomGeneratorSeed(g, 5),
               place(g),
               library.SetPseudoRandomGeneratorSeed(g, 0),
               place(g),
               library.SetGeneratorOffset(g, 100),
               place(g),
               library.SetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_DEFAULT),
               library.SetGeneratorOrdering(g, CURAND_ORDERING_QUASI_DEFAULT),
               library.SetQuasiRandomGeneratorDimensions(g, 0),
               library.SetQuasiRandomGeneratorDimensions(g, 1),
               place(g),
               library.GenerateSeeds(g),
               place(g),
               library.GenerateSeeds(nullptr),
               library.DestroyGenerator(nullptr)};
  });
}

TEST_CASE("Sobol words are cuRAND's, from call to call and past the last point") {
  check_same({CURAND_RNG_QUASI_DEFAULT, sobol64}, [](const Library& library, curandRngType_t type) {
    const auto generator = library.make(type);
    curandGenerator_t g = generator.get();
    LongWords log;
    const auto generate = [&](std::size_t n) {  // the words of the other width are refused
      Words words(n);
      LongWords wide(n);
      log.push_back(library.Generate(g, words.data(), n) == CURAND_STATUS_SUCCESS);
      log.push_back(library.GenerateLongLong(g, wide.data(), n) == CURAND_STATUS_SUCCESS);
      log.insert(log.end(), words.begin(), words.end());
      log.insert(log.end(), wide.begin(), wide.end());
    };
    generate(5);
    for (const unsigned dimensions : {3, 20'000, 2}) {
      CUDA_CHECK(library.SetQuasiRandomGeneratorDimensions(g, dimensions));
      for (const std::size_t n : {60'000, 7, 60'000}) generate(n);
    }
    for (const std::uint64_t offset : {0xfffffff0ULL, 0x100000005ULL, ~0xfULL}) {
      CUDA_CHECK(library.SetGeneratorOffset(g, offset));
      generate(100);
    }
    float x[3];
    log.push_back(library.GenerateUniform(g, x, 3));
    return log;
  });
}

TEST_CASE("the plain direction vectors are cuRAND's") {
  const auto all = [](const Library& library) {
    curandDirectionVectors32_t* narrow = nullptr;
    curandDirectionVectors64_t* wide = nullptr;
    CHECK(library.GetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_64_JOEKUO6) ==
          CURAND_STATUS_OUT_OF_RANGE);
    CUDA_CHECK(library.GetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6));
    CUDA_CHECK(library.GetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
    LongWords words;
    for (int d = 0; d < 20'000; ++d) {
      words.insert(words.end(), narrow[d], narrow[d] + 32);
      words.insert(words.end(), wide[d], wide[d] + 64);
    }
    return words;
  };
  CHECK_PASSES(course::equal_values(all(ours), all(real)));
}
