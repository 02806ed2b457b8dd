#include "checker.hpp"
#include "word_source.hpp"

float log_of_gamma(course::WordSource& source, double shape);
float beta(course::WordSource& source, double shape_x, double shape_y);

namespace course {
namespace {

constexpr std::size_t size = 20000;

std::vector<float> logarithms(Seed seed, double shape) {
  WordSource source(seed);
  std::vector<float> values(size);
  for (float& value : values) value = log_of_gamma(source, shape);
  return values;
}

std::vector<float> betas(Seed seed, double shape_x, double shape_y) {
  WordSource source(seed);
  std::vector<float> values(size);
  for (float& value : values) value = beta(source, shape_x, shape_y);
  return values;
}

// The chance that a gamma value lies below exp(log_x), by the power series of its integral.
double gamma_below(double log_x, double shape) {
  const double x = std::exp(log_x);
  double sum = 0, term = std::exp(shape * log_x - x - std::lgamma(shape + 1));
  for (int k = 1; k < 500; ++k) {
    sum += term;
    term *= x / (shape + k);
  }
  return sum;
}

Verdict gamma_is_right(Seed seed, double shape, const std::vector<double>& limits) {
  const Sample values = logarithms(seed, shape);
  Verdict right = in_range(values, {-HUGE_VAL, HUGE_VAL, false, false});
  for (const double limit : limits) {
    right = all_of({right, share_below(values, limit, gamma_below(limit, shape))}, "right");
  }
  return with(format("the logarithms at shape %g", shape), right);
}

// If shape_y is 1, the chance of a beta value below t is t^shape_x.
Verdict ordinary_shapes(Seed seed) {
  return all_of(
      {gamma_is_right(seed, 0.5, {-4, -1, 1}), gamma_is_right(seed, 3, {0, 1, 2}),
       gamma_is_right(seed, 100, {4.5, 4.7}), with("beta(1, 1)", looks_uniform(betas(seed, 1, 1))),
       with("beta(3, 1)", share_below(betas(seed, 3, 1), 0.5, 0.125)),
       follows_seed(seed, [](Seed s) { return betas(s, 2, 2); })},
      "right");
}

// Near a half, the density of beta(s, s) is 4^(1 - s) / B(s, s), and nearly flat.
Verdict even_splits_are_rare(Seed seed, double shape) {
  const auto values = betas(seed, shape, shape);
  const double density =
      std::pow(4, 1 - shape) * std::exp(std::lgamma(2 * shape) - 2 * std::lgamma(shape));
  const auto near_half = [](float value) { return value > 0.45f && value < 0.55f; };
  Verdict rare =
      share_matches(std::count_if(values.begin(), values.end(), near_half), size, 0.1 * density);
  rare.seen += " between 0.45 and 0.55";
  return with(format("both shapes %g", shape),
              all_of({in_range(values, {0, 1, true, true}), rare}, "rare"));
}

Verdict small_gamma(Seed seed) {
  return all_of({gamma_is_right(seed, 0.01, {std::log(1e-30), -200, -1}),
                 gamma_is_right(seed, 0.0001, {-20000, -5000, -500})},
                "right");
}

Verdict tiniest_beta(Seed seed) {
  // One part takes nearly all, and x does so with probability shape_x / (shape_x + shape_y).
  return all_of(
      {even_splits_are_rare(seed, 0.0001),
       with("the shapes 0.0001 and 0.0003", share_below(betas(seed, 0.0001, 0.0003), 0.5, 0.75)),
       with("the shapes 0.01 and 1",
            share_below(betas(seed, 0.01, 1), 1e-20, std::pow(1e-20, 0.01)))},
      "right");
}

}  // namespace

std::vector<Check> checks() {
  return {{"ordinary shapes are right, and follow the seed", 3, ordinary_shapes},
          {"small shapes rarely split the whole in half", 1,
           [](Seed seed) { return even_splits_are_rare(seed, 0.01); }},
          {"the logarithm of a gamma value is right, however small the value", 2, small_gamma},
          {"beta is right at the tiniest shapes", 3, tiniest_beta}};
}

}  // namespace course
