#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "telemetry/records.h"

namespace lakemark {

/// Where a query's time went in one run. All figures are medians over its timed repeats.
struct Profile {
  std::vector<StepRecord> parts;  ///< In order. Spans lie within the phases of their steps.
  /// The engine's own figure, or else all that it wrote to files but the answer.
  std::optional<double> spill_bytes;
  std::optional<double> cpu_seconds;
  std::optional<double> peak_memory_bytes;
  /// The share of the engine's CPUs that other programs took. This one is over all the repeats.
  std::optional<double> share_of_others;
};

std::map<std::string, Profile> ProfilesOf(const RunRecord& run);

/// One execution that took far longer than its query's others.
struct Outlier {
  std::string query;
  int iteration = 0;
  double seconds = 0;
  double median_seconds = 0;
};

/// The largest excess first.
std::vector<Outlier> OutliersOf(const RunRecord& run);

}  // namespace lakemark
