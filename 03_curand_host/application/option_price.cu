// Prices an option by Monte Carlo: cuRAND fills an array with normal values, and each value becomes
// one possible future of the share. The error shrinks only with the square root of the work, so it
// pays to make each sample vary less. The risk is an error bar from batches that share numbers.
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "option_price.hpp"

namespace curand_host {
namespace {

constexpr unsigned threads_per_batch = 256;

// [payoff]
// The share's price on the last day, in the future that the normal value z stands for.
__host__ __device__ double final_price(Option option, double z) {
  const double spread = option.volatility * sqrt(option.years);
  const double growth = option.interest * option.years - spread * spread / 2;
  return option.share_price * exp(growth + spread * z);
}

// Money on the last day is worth less than money now, which could earn interest until then.
__host__ __device__ double value_today(Option option, double amount) {
  return amount * exp(-option.interest * option.years);
}

// You use the option only if the share then costs more than the strike.
__host__ __device__ double payoff(Option option, double z) {
  return value_today(option, fmax(final_price(option, z) - option.strike, 0.0));
}
// [/payoff]

// -z is as likely as z. When one of the two futures is good the other is bad, so their average
// varies less than either.
__host__ __device__ double antithetic_payoff(Option option, double z) {
  const double one_future = payoff(option, z);
  const double its_mirror_image = payoff(option, -z);
  return (one_future + its_mirror_image) / 2;
}

// The share's mean value is known: it is today's price. So we can see how lucky a future was, and
// take that luck out of the payoff. Luck averages to 0, so any weight leaves the mean as it is.
__host__ __device__ double controlled_payoff(Option option, double z) {
  constexpr double weight = 2.0 / 3;  // about the best for a strike near today's price
  const double luck = value_today(option, final_price(option, z)) - option.share_price;
  return payoff(option, z) - weight * luck;
}

__host__ __device__ double sample(Option option, Method method, double z) {
  if (method == Method::antithetic) return antithetic_payoff(option, z);
  if (method == Method::control_variate) return controlled_payoff(option, z);
  return payoff(option, z);
}

// A block works on one batch. Each of its threads sums a part of that batch.
__global__ void sum_samples(Option option, Method method, const float* normals,
                            std::size_t batch_size, double* sums) {
  const float* batch = normals + blockIdx.x * batch_size;
  double sum = 0;
  for (std::size_t i = threadIdx.x; i < batch_size; i += blockDim.x) {
    sum += sample(option, method, batch[i]);
  }
  sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

std::vector<double> prices_on_gpu(Generator& generator, Option option, Method method,
                                  unsigned batches, std::size_t batch_size) {
  const DeviceArray<float> normals(batches * batch_size);
  generator.normal(/*mean=*/0.0F, /*stddev=*/1.0F, normals.data(), normals.size());

  const DeviceArray<double> sums(batches * std::size_t{threads_per_batch});
  CUDA_LAUNCH(sum_samples<<<batches, threads_per_batch>>>(option, method, normals.data(),
                                                          batch_size, sums.data()));

  const std::vector<double> thread_sums = sums.to_host();
  std::vector<double> prices(batches, 0.0);
  for (std::size_t thread = 0; thread < thread_sums.size(); ++thread) {
    prices[thread / threads_per_batch] += thread_sums[thread] / static_cast<double>(batch_size);
  }
  return prices;
}

std::vector<double> prices_on_cpu(Generator& generator, Option option, Method method,
                                  unsigned batches, std::size_t batch_size) {
  std::vector<float> normals(batches * batch_size);
  generator.normal(/*mean=*/0.0F, /*stddev=*/1.0F, normals.data(), normals.size());

  std::vector<double> prices(batches, 0.0);
  for (std::size_t i = 0; i < normals.size(); ++i) {
    prices[i / batch_size] += sample(option, method, normals[i]) / static_cast<double>(batch_size);
  }
  return prices;
}

void require_sound(const Option& option) {
  for (const double x : {option.share_price, option.strike, option.years, option.volatility}) {
    if (!(x > 0 && std::isfinite(x) && std::isfinite(option.interest))) {
      throw std::invalid_argument(
          "an option's figures must be finite, and above 0 but for interest");
    }
  }
}

// The chance that a normal value lies below z.
double normal_below(double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; }

}  // namespace

double black_scholes_price(const Option& option) {
  require_sound(option);
  const double spread = option.volatility * std::sqrt(option.years);
  const double strike_today = value_today(option, option.strike);
  const double lead = std::log(option.share_price / strike_today) / spread;
  return option.share_price * normal_below(lead + spread / 2) -
         strike_today * normal_below(lead - spread / 2);
}

std::vector<double> batch_prices(Generator& generator, const Option& option, Method method,
                                 unsigned batches, std::size_t batch_size) {
  require_sound(option);
  if (batches == 0 || batch_size == 0 || batch_size > UINT32_MAX) {
    throw std::invalid_argument("a price takes 1 or more batches of 1 to 2^32 - 1 samples");
  }
  // cuRAND writes one dimension after another, and scrambles each in its own way. So every batch
  // is spread evenly by itself, and the batches' errors are unrelated.
  if (generator.kind().is_sobol() && generator.dimensions() != batches) {
    throw std::invalid_argument("a Sobol generator needs one dimension for each batch");
  }
  const auto prices = generator.place() == Place::gpu ? prices_on_gpu : prices_on_cpu;
  return prices(generator, option, method, batches, batch_size);
}

// The batches are independent, so the scatter of their prices shows how far off their mean may be.
Estimate estimate_from_batches(const std::vector<double>& prices) {
  if (prices.size() < 2) throw std::invalid_argument("an error bar needs 2 batches or more");
  const auto batches = static_cast<double>(prices.size());
  const double mean = std::accumulate(prices.begin(), prices.end(), 0.0) / batches;
  double squares = 0;
  for (const double price : prices) squares += (price - mean) * (price - mean);
  const double variance_of_a_batch = squares / (batches - 1);
  return {mean, std::sqrt(variance_of_a_batch / batches)};
}

}  // namespace curand_host
