#include <algorithm>
#include <cstdio>
#include <set>

#include "capstone.hpp"
#include "checker.hpp"
#include "gpu/device.hpp"
#include "gpu/timing.hpp"
#include "score.hpp"
#include "theory.hpp"

// The file starts empty. A weak function links even so, and its address is then null.
[[gnu::weak]] decltype(simulate) simulate;  // NOLINT(readability-redundant-declaration)

namespace course {
namespace {

using Queues = std::vector<std::uint32_t>;
constexpr std::uint32_t day = 480;  // in minutes

Town busy_town(Seed seed, std::uint32_t shops) { return {seed, shops, 0.45F, 0.5F}; }
LaunchShape a_thread_each(Town town) { return {(town.shops + 255) / 256, 256}; }

// One call of the learner's function.
struct Call {
  Town town;
  Queues start;
  std::uint32_t from, to;
  LaunchShape shape = a_thread_each(town);

  std::string text() const {
    return format("%s shops, arrive = %g, serve = %g, minutes %u to %u and <<<%u, %u>>>",
                  format_count(town.shops).c_str(), town.arrive, town.serve, from, to, shape.blocks,
                  shape.threads);
  }
};

Call from_empty(Town town, std::uint32_t minutes) { return {town, Queues(town.shops), 0, minutes}; }

struct Result {
  Map map{"queues"};
  Queues queues;
  Estimate estimate{};
};

// With `expected`, a failure shows the map.
Result run(const Call& call, const Queues& expected = {}) {
  if (&simulate == nullptr) {
    throw CheckFailure(
        "saw no function simulate, or one with other parameters, "
        "expected the function that capstone.hpp declares");
  }
  Result result;
  const GuardedArray<std::uint32_t> queues(call.start);
  const auto play = [&] {
    result.estimate = simulate(call.town, queues.data(), call.from, call.to, call.shape);
  };
  for (const std::uint32_t length : expected.empty() ? call.start : expected) {
    result.map.expect(length);
  }
  const Verdict ran = verdict_of([&] { return result.map.record(queues, play).stays_inside(); });
  if (expected.empty()) kept_map().reset();
  if (!ran.passed()) throw CheckFailure(with(call.text(), ran).text());
  result.queues = queues.values();
  return result;
}

Verdict gives(const Call& call, const Queues& expected) {
  return with(call.text(), run(call, expected).map.right_values());
}

Estimate estimate_of(const Queues& queues) {
  const auto shops = static_cast<double>(queues.size());
  double sum = 0, squares = 0;
  for (const std::uint32_t queue : queues) sum += queue;
  for (const std::uint32_t queue : queues) squares += std::pow(queue - sum / shops, 2);
  return {sum / shops, std::sqrt(squares) / shops};
}

Verdict close_to(const char* what, double seen, double expected, double tolerance) {
  return verdict(std::abs(seen - expected) <= tolerance * expected,
                 format("%s of %.15g", what, seen),
                 format("%.15g, from your own queues", expected));
}

// Stage 1: the right answer.

Verdict nobody_is_served(Seed seed) {
  return gives(from_empty({seed, 512, 1, 0}, 7), Queues(512, 7));
}

Verdict follows_the_rules(Seed seed) {
  const auto ends_at = [&](std::uint32_t end, float arrive, std::uint32_t start) {
    return with(format("queues that start at %u", start),
                gives({{seed, 256, arrive, 1}, Queues(256, start), 0, 5}, Queues(256, end)));
  };
  Verdict result = ends_at(4, 0, 9);
  if (result.passed()) result = ends_at(0, 0, 3);
  return result.passed() ? ends_at(0, 1, 0) : result;
}

Verdict follows_the_law(const Call& call) {
  const Queues queues = run(call).queues;
  const Law law(call.town, call.to);
  const double mean = estimate_of(queues).mean;
  Verdict result = within_error_bar(mean, law.mean, law.deviation / std::sqrt(call.town.shops));
  result.seen = format("a mean queue of %.3f", mean);
  for (std::uint32_t length = 0; length < 3 && result.passed(); ++length) {
    result = share_matches(std::count(queues.begin(), queues.end(), length), queues.size(),
                           law.chances[length]);
    result.seen += format(" for queues of length %u", length);
  }
  return with(call.text(), result);
}

Verdict agrees_with_theory(Seed seed) {
  return all_of({follows_the_law(from_empty(busy_town(seed, 2048), 40)),
                 follows_the_law(from_empty({seed, 2048, 0.7F, 0.2F}, 10)),
                 follows_the_law(from_empty({seed, 2048, 0.002F, 0}, 50))},
                "");
}

// These queues are too long to run out, so their changes follow the bell curve closely.
Sample long_queues(Seed seed, std::uint32_t from = 0) {
  return run({busy_town(seed, 2048), Queues(2048, 100), from, from + 16}).queues;
}

Verdict shops_are_independent(Seed seed) {
  const std::vector<double> ours = long_queues(seed), next = long_queues(seed + 1);
  const auto shifted = [](const std::vector<double>& a, const std::vector<double>& b,
                          std::size_t lag) {
    return independent(slice(a, lag, a.size() - lag), slice(b, 0, b.size() - lag));
  };
  return all_of({with("each shop against the next", shifted(ours, ours, 1)),
                 with("each block against the next", shifted(ours, ours, 256)),
                 follows_whole_seed(seed, [](Seed s) { return long_queues(s); }),
                 with("the next seed", independent(ours, next)),
                 with("the next seed, moved by one shop", shifted(ours, next, 1))},
                "");
}

// Within `tolerance`, as a share. The error bar may divide by n or by n - 1.
Verdict estimates(const Call& call, double tolerance, bool with_error_bar = true) {
  const Result result = run(call);
  const Estimate seen = result.estimate, exact = estimate_of(result.queues);
  const Verdict mean = close_to("a mean", seen.mean, exact.mean, tolerance);
  if (!mean.passed() || !with_error_bar) return with(call.text(), mean);
  return with(call.text(), close_to("an error bar", seen.error, exact.error, 0.01));
}

Verdict right_mean(Seed seed) {
  return estimates(from_empty(busy_town(seed, 1024), 20), 1e-4, false);
}

Verdict right_error_bar(Seed seed) {
  return estimates(from_empty(busy_town(seed, 1024), 20), 1e-4);
}

// Stage 2: no findings.

Verdict awkward_sizes(Seed seed) {
  return for_each("shops", {1024, 1000, 77, 1}, [&](std::size_t count) {
    const auto shops = static_cast<std::uint32_t>(count);
    return estimates({busy_town(seed, shops), Queues(shops, 20), 0, 70}, 1e-4, shops >= 1000);
  });
}

// Stage 3: any launch shape.

constexpr LaunchShape shapes[] = {{2, 64}, {1, 32}, {3, 96}, {1, 1024}, {9, 160}};

Verdict for_each_shape(Call call, const std::function<Verdict(const Call&, const Result&)>& judge) {
  const Result usual = run(call);
  for (const LaunchShape shape : shapes) {
    call.shape = shape;
    if (Verdict result = judge(call, usual); !result.passed()) return result;
  }
  return verdict(true, "", "");
}

Verdict same_queues(Seed seed) {
  return for_each_shape(from_empty(busy_town(seed, 1000), 20),
                        [](const Call& call, const Result& usual) {
                          Verdict result = gives(call, usual.queues);
                          result.expected += ", as with a thread for each shop";
                          return result;
                        });
}

Verdict uses_the_shape(Seed seed) {
  const Call call{{seed, 1000, 1, 0}, Queues(1000), 0, 2, {3, 64}};
  const Map map = run(call).map;
  std::set<std::uint64_t> threads;
  for (std::size_t shop = 0; shop < map.size(); ++shop) {
    if (map.is_written(shop)) threads.insert(map.yours(shop).writer.thread);
  }
  return with(call.text(), verdict(threads.size() > 96 && threads.size() <= 192,
                                   format("%zu threads that wrote to queues", threads.size()),
                                   "the 192 threads of that shape to share the shops"));
}

Verdict exact_sums(Seed seed) {
  Call call = from_empty(busy_town(seed, 1000), 3);
  for (std::uint32_t shop = 0; shop < 1000; ++shop) call.start[shop] = 59990 - 29 * shop;
  const auto same_estimate = [](const Call& other, const Result& usual) {
    const Estimate seen = run(other).estimate, expected = usual.estimate;
    return with(other.text(), verdict(seen.mean == expected.mean && seen.error == expected.error,
                                      format("%.17g +- %.17g", seen.mean, seen.error),
                                      format("%.17g +- %.17g, as with a thread for each shop",
                                             expected.mean, expected.error)));
  };
  return with("queues of up to 60,000",
              all_of({estimates(call, 1e-12), for_each_shape(call, same_estimate)}, ""));
}

// Stage 4: a restart.

Verdict resumes(Seed seed) {
  const Town town = busy_town(seed, 128);
  const Queues in_one_go = run(from_empty(town, 131)).queues;
  return for_each(
      "these queues saved at minute", {1, 2, 60, 77, 130, 0, 131}, [&](std::size_t minute) {
        const auto stop = static_cast<std::uint32_t>(minute);
        const Queues saved = run(from_empty(town, stop)).queues;
        run(from_empty(busy_town(other_seed(seed), 128), 2));  // spoils whatever a global has kept
        Verdict result = gives({town, saved, stop, 131, {1, 64}}, in_one_go);
        result.expected += ", as from one call for all 131 minutes";
        return result;
      });
}

Verdict minutes_are_independent(Seed seed) {
  const Sample first = long_queues(seed);
  return all_of(
      {with("minutes 0 to 16 against minutes 64 to 80", independent(first, long_queues(seed, 64))),
       with("minutes 1 to 17 against the next seed's minutes 0 to 16",
            independent(long_queues(seed, 1), long_queues(seed + 1))),
       with("minutes 60 to 76 against the next seed's minutes 0 to 16",
            independent(long_queues(seed, 60), long_queues(seed + 1)))},
      "");
}

// The practice GPU sees it if one day's numbers come round again on another.
Verdict never_repeats(Seed seed) {
  run({busy_town(seed, 1), Queues(1), 0, 20000, {1, 32}});
  return verdict(true, "", "");
}

Verdict resumes_quickly(Seed seed) {
  const practice::Counts counts = run({busy_town(seed, 1), Queues(1), 99999, 100000}).map.counts();
  return within_budget(static_cast<double>(counts.words), 2500,
                       "words drawn to play minute 99,999 of one shop");
}

// Stage 5: speed. Both here and on a card, each thread has eight shops for a whole day.

Call working_day(std::uint32_t blocks) {
  Call call = from_empty(busy_town(1, 8 * 256 * blocks), day);
  call.shape = {blocks, 256};
  return call;
}

// The score has a seed of its own, and is worked out once.
Verdict earns_bronze(Seed /*seed*/) {
  static const practice::Counts counts = run(working_day(1)).map.counts();
  const double shop_minutes = 1.0 * day * working_day(1).town.shops;
  if (static_cast<double>(counts.words + 4 * counts.philox_blocks) < shop_minutes / 2) {
    return verdict(false, "too few draws that the practice GPU can count",
                   "a generator of the library's, or of cuRAND's device API");
  }
  const Score score(counts, shop_minutes);
  remark(score.text());
  return verdict(score.points <= bronze, format("%.2f points", score.points),
                 format("at most %g", bronze));
}

void time_on_card() {
  const Call call = working_day(4096);
  const GuardedArray<std::uint32_t> queues(call.start);
  const double seconds =
      median_cpu_seconds([&] { simulate(call.town, queues.data(), 0, day, call.shape); });
  std::printf("Time: %s for a day of %s shops, on %s.\n\n", format_seconds(seconds).c_str(),
              format_count(call.town.shops).c_str(), gpu().name().c_str());
}

}  // namespace

std::vector<Check> checks() {
  return in_stages(
      {{"the right answer",
        {{"if nobody is served, a queue grows by one each minute", 1,
          values_only(nobody_is_served)},
         {"a customer comes first, and then one is served", 2, values_only(follows_the_rules)},
         {"the queues agree with theory", 3, values_only(agrees_with_theory)},
         {"each shop and each seed has numbers of its own", 3, values_only(shops_are_independent)},
         {"the mean is that of the queues", 4, values_only(right_mean)},
         {"the error bar is the standard error of that mean", 5, values_only(right_error_bar)}}},
       {"no findings", {{"any number of shops runs without a mistake", 6, awkward_sizes}}},
       {"the same bits for any launch shape",
        {{"every launch shape gives the same queues", 7, same_queues},
         {"the kernel has the shape that it is given", 7, on_practice_gpu(uses_the_shape)},
         {"the estimate is exact, and the same for every shape", 8, exact_sums}}},
       {"the same bits after a restart",
        {{"a run that stops and resumes gives the same queues", 9, resumes},
         {"each minute has numbers of its own", 9, minutes_are_independent},
         {"a long run never comes back to its earlier numbers", 9, on_practice_gpu(never_repeats)},
         {"a restart does not draw the whole past again", 10, on_practice_gpu(resumes_quickly)}}},
       {"speed", {{"the score earns a medal", 11, on_practice_gpu(earns_bronze)}}}});
}

PictureData finale() {
  if (!practice::active) time_on_card();
  PictureData data;
  std::puts("The mean queue through a day of 400 shops that serve with a chance of 0.5:");
  std::puts("  arrive   after 8 hours    theory");
  Seed seed = 1234;  // each town is a study of its own
  for (const float arrive : {0.40F, 0.45F, 0.49F, 0.52F}) {
    Call call = from_empty({++seed, 400, arrive, 0.5F}, 0);
    Result result;
    data["arrive"].push_back(arrive);
    for (call.to = 40; call.to <= day; call.from = call.to, call.to += 40) {
      result = run(call);
      call.start = result.queues;
      data["minutes"].push_back(call.to);
      data["means"].push_back(result.estimate.mean);
      data["errors"].push_back(result.estimate.error);
      data["theory"].push_back(Law(call.town, call.to).mean);
    }
    std::printf("  %6.2f   %5.2f +- %4.2f   %7.2f\n", arrive, result.estimate.mean,
                result.estimate.error, data["theory"].back());
  }
  return data;
}

}  // namespace course
