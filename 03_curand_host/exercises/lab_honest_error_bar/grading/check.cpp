#include <curand.h>

#include <cstdio>
#include <memory>

#include "checker.hpp"
#include "cuda_check.hpp"
#include "lab.hpp"

Estimate summarise(const std::vector<double>& samples);
Estimate plain(const Function& f, double a, double b, const Uniforms& uniforms);
double coverage(const std::vector<Estimate>& estimates, double truth, double bars);
Estimate importance(const Function& f, double scale, const Uniforms& uniforms);
double planck_scale();
Estimate stratified(const Function& f, const Uniforms& uniforms);
Estimate best(const Function& f, const Uniforms& uniforms);

namespace course {
namespace {

constexpr std::size_t runs = 1000, points = 400;
constexpr double pi = 3.141592653589793, pi_to_the_fourth = pi * pi * pi * pi;
constexpr double planck_end = 30;  // the area beyond is 3e-9

struct Integral {
  const char* name;
  double (*f)(double);
  double truth;
};

constexpr Integral planck{"Planck's curve",
                          [](double x) { return x > 0 ? x * x * x / std::expm1(x) : 0; },
                          pi_to_the_fourth / 15};
constexpr Integral fermi{"x^3 / (e^x + 1)", [](double x) { return x * x * x / (std::exp(x) + 1); },
                         7 * pi_to_the_fourth / 120};
constexpr Integral square{"x^2 from 2 to 5", [](double x) { return x * x; }, 39};
constexpr Integral arch{"sin(pi x)", [](double x) { return std::sin(pi * x); }, 2 / pi};
constexpr Integral cube{"x^3", [](double x) { return x * x * x; }, 0.25};

// Enough for every run. They are made once for each seed.
const Uniforms& uniforms_of(Seed seed) {
  static std::map<Seed, Uniforms> made;
  Uniforms& uniforms = made[seed];
  if (uniforms.empty()) {
    curandGenerator_t generator = nullptr;
    CUDA_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_XORWOW));
    const std::unique_ptr<curandGenerator_st, decltype(&curandDestroyGenerator)> owner(
        generator, curandDestroyGenerator);
    CUDA_CHECK(curandSetPseudoRandomGeneratorSeed(generator, seed));
    uniforms.resize(runs * points);
    CUDA_CHECK(curandGenerateUniformDouble(generator, uniforms.data(), uniforms.size()));
  }
  return uniforms;
}

using Method = std::function<Estimate(const Function&, const Uniforms&)>;

Method plain_between(double a, double b) {
  return [=](const Function& f, const Uniforms& uniforms) { return plain(f, a, b, uniforms); };
}

Method importance_with(double scale) {
  return [=](const Function& f, const Uniforms& u) { return importance(f, scale, u); };
}

Method method_of(Estimate (*function)(const Function&, const Uniforms&)) {
  return [=](const Function& f, const Uniforms& uniforms) { return function(f, uniforms); };
}

// Independent runs of n points each, as many as the uniforms last for.
std::vector<Estimate> repeat(const Method& method, const Integral& integral, Seed seed,
                             std::size_t n = points) {
  const Uniforms& uniforms = uniforms_of(seed);
  std::vector<Estimate> estimates;
  for (std::size_t first = 0; first + n <= uniforms.size() && estimates.size() < runs; first += n) {
    std::size_t calls = 0;
    const auto counted = [&](double x) {
      ++calls;
      return integral.f(x);
    };
    estimates.push_back(method(counted, slice(uniforms, first, n)));
    if (calls > n) {
      throw CheckFailure(format("saw %zu calls of f, expected at most %zu", calls, n));
    }
  }
  return estimates;
}

// The root of the mean square of the true errors, whatever the bars claim.
double typical_miss(const std::vector<Estimate>& estimates, double truth) {
  double squares = 0;
  for (const Estimate& estimate : estimates) squares += std::pow(estimate.value - truth, 2);
  return std::sqrt(squares / static_cast<double>(estimates.size()));
}

double typical_bar(const std::vector<Estimate>& estimates) {
  double squares = 0;
  for (const Estimate& estimate : estimates) squares += std::pow(estimate.error, 2);
  return std::sqrt(squares / static_cast<double>(estimates.size()));
}

Verdict is_centred(const Method& method, const Integral& integral, Seed seed) {
  std::vector<double> values;
  for (const Estimate& estimate : repeat(method, integral, seed)) values.push_back(estimate.value);
  const Estimate all = summarise(values);
  return verdict(within_error_bar(all.value, integral.truth, all.error).passed(),
                 format("an average of %.7g over 1,000 runs, for %s", all.value, integral.name),
                 format("%.7g", integral.truth));
}

Verdict is_honest(const Method& method, const Integral& integral, Seed seed) {
  const std::vector<Estimate> estimates = repeat(method, integral, seed);
  for (const double bars : {1, 2}) {
    const auto hits = std::count_if(estimates.begin(), estimates.end(), [&](Estimate estimate) {
      return std::abs(estimate.value - integral.truth) < bars * estimate.error;
    });
    const double fair = std::erf(bars / std::sqrt(2.0));
    if (share_matches(hits, runs, fair).passed()) continue;
    return verdict(
        false,
        format("the truth within %s in %.1f%% of 1,000 runs, for %s; a typical bar is "
               "%.2g, and a typical miss is %.2g",
               bars == 1 ? "one bar" : "two bars", 100.0 * static_cast<double>(hits) / runs,
               integral.name, typical_bar(estimates), typical_miss(estimates, integral.truth)),
        format("about %.0f%%", 100 * fair));
  }
  return verdict(true, "", "");
}

Verdict misses_by_at_most(double limit, const Method& method, Seed seed) {
  const double miss = typical_miss(repeat(method, planck, seed), planck.truth);
  return verdict(miss <= limit, format("a typical miss of %.3g, from %zu points", miss, points),
                 format("at most %g", limit));
}

Verdict summarises(const char* name, const std::vector<double>& samples, Estimate expected) {
  const Estimate seen = summarise(samples);
  return all_of({returns(format("summarise(%s).value", name), seen.value, expected.value, 1e-9),
                 returns(format("summarise(%s).error", name), seen.error, expected.error, 1e-5)},
                "");
}

Verdict small_samples(Seed /*seed*/) {
  return all_of({summarises("{2, 4, 4, 6}", {2, 4, 4, 6}, {4, std::sqrt(2.0 / 3)}),
                 summarises("{-1.5, 0.5}", {-1.5, 0.5}, {-0.5, 1}),
                 summarises("{7, 7, 7}", {7, 7, 7}, {7, 0})},
                "");
}

Verdict large_samples(Seed /*seed*/) {
  return summarises("{1e9 + 2, 1e9 + 4, 1e9 + 4, 1e9 + 6}", {1e9 + 2, 1e9 + 4, 1e9 + 4, 1e9 + 6},
                    {1e9 + 4, std::sqrt(2.0 / 3)});
}

Verdict counts_coverage(Seed /*seed*/) {
  const std::vector<Estimate> four = {{10.5, 1}, {8.5, 1}, {13, 2}, {9, 0.25}};
  const auto covers = [&](double truth, double bars, double expected) {
    return returns(
        format("coverage of the page's four estimates, with truth %g and bars %g", truth, bars),
        coverage(four, truth, bars), expected, 1e-6);
  };
  return all_of({covers(10, 1, 0.25), covers(10, 2, 0.75), covers(10, 5, 1), covers(12, 2, 0.5),
                 returns("coverage({{1, 1}}, 0, 2)", coverage({{1, 1}}, 0, 2), 1, 1e-6)},
                "");
}

// Each method is tried on two integrals, so that no remembered answer passes.
using Quality = Verdict (*)(const Method&, const Integral&, Seed);

template <Quality has>
Verdict of_plain(Seed seed) {
  return all_of(
      {has(plain_between(0, planck_end), planck, seed), has(plain_between(2, 5), square, seed)},
      "");
}

template <Quality has>
Verdict of_importance(Seed seed) {
  return all_of({with("scale 3", has(importance_with(3), planck, seed)),
                 with("scale 6", has(importance_with(6), fermi, seed))},
                "");
}

template <Quality has>
Verdict of_stratified(Seed seed) {
  return all_of({has(method_of(stratified), arch, seed), has(method_of(stratified), cube, seed)},
                "");
}

template <Quality has>
Verdict of_best(Seed seed) {
  return all_of({has(method_of(best), planck, seed), has(method_of(best), fermi, seed)}, "");
}

Verdict scale_suits(Seed seed) {
  const Method method = importance_with(planck_scale());
  const Verdict small = misses_by_at_most(0.27, method, seed);
  const std::vector<Estimate> estimates = repeat(method, planck, seed);
  return with(format("scale %g, where two bars cover the truth in %.0f%% of the runs",
                     planck_scale(), 100 * coverage(estimates, planck.truth, 2)),
              small);
}

Verdict strata_pay(Seed seed) {
  const double miss = typical_miss(repeat(method_of(stratified), arch, seed), arch.truth);
  return verdict(miss < 2e-4, format("a typical miss of %.2g, for %s", miss, arch.name),
                 "about 0.00016, from 200 strata of two points");
}

}  // namespace

std::vector<Check> checks() {
  return in_stages(
      {{"a mean and its error bar",
        {{"summarise gives the mean and its standard error", 1, small_samples},
         {"a small spread survives beside a large mean", 2, large_samples}}},
       {"the plain estimate",
        {{"plain is right on average", 3, of_plain<is_centred>},
         {"the bar of plain is honest", 4, of_plain<is_honest>}}},
       {"coverage",
        {{"coverage is the share of the bars that reach the truth", 5, counts_coverage}}},
       {"importance sampling",
        {{"importance is right on average", 7, of_importance<is_centred>},
         {"the bar of importance is honest", 8, of_importance<is_honest>},
         {"planck_scale suits the curve", 9, scale_suits}}},
       {"strata",
        {{"stratified is right on average", 10, of_stratified<is_centred>},
         {"the strata shrink the error", 10, strata_pay},
         {"the bar of stratified is honest", 11, of_stratified<is_honest>}}},
       {"both at once",
        {{"best is right on average", 12, of_best<is_centred>},
         {"best is a hundred times as precise as plain", 12,
          [](Seed seed) { return misses_by_at_most(0.006, method_of(best), seed); }},
         {"the bar of best is honest", 13, of_best<is_honest>}}}});
}

PictureData finale() {
  constexpr Seed seed = 20111115;
  const std::pair<std::string, Method> methods[] = {{"plain", plain_between(0, planck_end)},
                                                    {"importance", importance_with(planck_scale())},
                                                    {"best", method_of(best)}};
  PictureData data{{"truth", {planck.truth}}, {"n", {40, 100, 400, 1000, 4000}}};
  std::printf("Planck's integral is %.5f. Your estimates, from %zu points:\n", planck.truth,
              points);
  for (const auto& [name, method] : methods) {
    const std::vector<Estimate> estimates = repeat(method, planck, seed);
    std::printf("  %-12s%.5f +- %.5f   two bars cover the truth in %.1f%% of 1,000 runs\n",
                name.c_str(), estimates[0].value, estimates[0].error,
                100 * coverage(estimates, planck.truth, 2));
    for (const Estimate& estimate : slice(estimates, 0, 60)) {
      data[name + "_values"].push_back(estimate.value);
      data[name + "_errors"].push_back(estimate.error);
    }
    for (const double n : data["n"]) {
      const auto of_n = repeat(method, planck, seed, static_cast<std::size_t>(n));
      data[name + "_bar"].push_back(typical_bar(of_n));
      data[name + "_miss"].push_back(typical_miss(of_n, planck.truth));
    }
  }
  return data;
}

}  // namespace course
