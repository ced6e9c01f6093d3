#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/drift.h"
#include "analysis/statistics.h"
#include "analysis/summary.h"

namespace lakemark {

constexpr double kUsualThreshold = 0.05;
/// With fewer, there is no interval and no verdict.
constexpr int kLeastSamples = 3;

/// Adaptive sampling looks at a query's times after these counts of rounds, and at no other.
constexpr std::array kLooks = {5, 10, 16, 24, 36, 54, 80, 120, 180, 270, 400};

/// What it takes to reach a verdict.
struct Standard {
  double threshold = kUsualThreshold;  ///< A smaller difference is "same".
  bool in_turns = true;                ///< The two sides' rounds can be paired.
  Drift drift;                         ///< For times that are not paired.
  // These share the chance of a false verdict.
  bool adaptive = false;
  std::size_t comparisons = 1;
};

/// A ratio is the candidate's time over the baseline's.
struct Contrast {
  /// faster, slower, same or undecided.
  std::string verdict = "undecided";
  std::optional<double> ratio;  ///< Empty when there is no time on one side.
  std::optional<double> low;    ///< Both are empty with too few samples.
  std::optional<double> high;
  Uncertainty uncertainty;  ///< Of the ratio's logarithm.
  int samples = 0;          ///< Pairs, or else the times of the side that has fewer.
  /// About how many would decide it. Empty if it is decided, or if drift is too large for any.
  std::optional<int> repeats_needed;
};

struct QueryContrast {
  std::string query;
  Contrast contrast;
};

struct Comparison {
  Contrast overall;  ///< The geometric mean over `queries`.
  std::vector<QueryContrast> queries;
  std::vector<std::string> left_out;  ///< Those without a time that counts on both sides.
  bool paired = true;                 ///< No query needed an allowance for drift.

  std::map<std::string, std::size_t> places;  ///< In `queries`.

  const Contrast* Find(const std::string& query) const;
};

/// docs/method.md gives the method.
Comparison Compare(const RunSummary& baseline, const RunSummary& candidate,
                   const std::vector<std::string>& queries, const Standard& standard);

/// The centre of the logarithms of a query's times. It must have some.
Centre LogTime(const QuerySummary& summary);

}  // namespace lakemark
