#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "analysis/scores.h"

namespace lakemark {

/// A reason for which a candidate does not pass.
struct Breach {
  std::string query;  ///< Empty where it is of the whole suite.
  /// wrong_answer, failed, missing or slower.
  std::string reason;
  std::string detail;
};

/// Each summary holds only the queries that its run has. A query that failed on both sides is no
/// breach, but a wrong answer always is.
std::vector<Breach> Breaches(const RunSummary& baseline, const RunSummary& candidate,
                             const std::vector<std::string>& queries, const Comparison& comparison);

/// Adds one if the throughput test of runs in streams has become slower.
void AddThroughputBreach(const Scores& baseline, const Scores& candidate, const Standard& standard,
                         std::vector<Breach>& breaches);

/// The exit status: 5, 1 or 3, in that order, and 0 if there are none.
int GateStatus(std::span<const Breach> breaches);

}  // namespace lakemark
