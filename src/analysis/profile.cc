#include "analysis/profile.h"

#include <algorithm>
#include <ranges>

#include "analysis/statistics.h"
#include "analysis/summary.h"

namespace lakemark {
namespace {

using Repeats = std::vector<const ExecutionRecord*>;

std::optional<double> MedianAmong(const Repeats& repeats, const auto& figure) {
  std::vector<double> values;
  for (const auto* repeat : repeats) {
    if (const auto& value = repeat->*figure) values.push_back(static_cast<double>(*value));
  }
  return values.empty() ? std::nullopt : std::optional(Median(values));
}

std::vector<StepRecord> PartsOf(const Repeats& repeats) {
  std::vector<StepRecord> parts;
  std::map<std::tuple<std::string, std::string, std::string>, std::vector<double>> times;
  for (const auto* repeat : repeats) {
    for (const auto& step : repeat->steps) {
      auto& own = times[{step.step, step.phase, step.span}];
      if (own.empty()) parts.push_back(step);
      own.push_back(step.seconds);
    }
  }
  for (auto& part : parts) part.seconds = Median(times.at({part.step, part.phase, part.span}));
  return parts;
}

// The kernel counts in ticks, which a single short query may miss altogether.
std::optional<double> ShareOfOthers(const Repeats& repeats, int cpus) {
  double taken = 0, offered = 0;
  for (const auto* repeat : repeats) {
    if (!repeat->other_cpu_seconds) continue;
    taken += *repeat->other_cpu_seconds;
    offered += repeat->spent_seconds * cpus;
  }
  return offered > 0 ? std::optional(std::min(1.0, taken / offered)) : std::nullopt;
}

}  // namespace

std::map<std::string, Profile> ProfilesOf(const RunRecord& run) {
  std::map<std::string, Repeats> by_query;
  for (const auto& execution : run.executions) {
    if (execution.seconds && !execution.warmup) by_query[execution.query].push_back(&execution);
  }
  std::map<std::string, Profile> profiles;
  for (auto& [query, repeats] : by_query) {
    if (repeats.size() > 1)
      std::erase_if(repeats, [&](auto* one) { return one->cold && one->iteration == 1; });
    const auto spilled = MedianAmong(repeats, &ExecutionRecord::spill_bytes);
    profiles[query] = {PartsOf(repeats),
                       spilled ? spilled : MedianAmong(repeats, &ExecutionRecord::written_bytes),
                       MedianAmong(repeats, &ExecutionRecord::cpu_seconds),
                       MedianAmong(repeats, &ExecutionRecord::peak_memory_bytes),
                       ShareOfOthers(repeats, run.cpus)};
  }
  return profiles;
}

std::vector<Outlier> OutliersOf(const RunRecord& run) {
  constexpr double kLeastFactor = 1.5, kLeastDeviations = 5, kLeastExcessSeconds = 0.001;
  std::vector<Outlier> outliers;
  for (const auto& [query, summary] : Summarize(run)) {
    if (summary.seconds.size() < 3) continue;
    const auto times = std::views::values(summary.seconds);
    const double median = summary.median();
    const double most =
        std::max({median * kLeastFactor, median + kLeastExcessSeconds,
                  median + kLeastDeviations * RobustDeviation({times.begin(), times.end()})});
    for (const auto& [iteration, seconds] : summary.seconds) {
      if (seconds > most) outliers.push_back({query, iteration, seconds, median});
    }
  }
  std::ranges::sort(outliers, std::greater{},
                    [](const Outlier& one) { return one.seconds - one.median_seconds; });
  return outliers;
}

}  // namespace lakemark
