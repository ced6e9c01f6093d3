#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/comparison.h"

namespace lakemark {

/// What more rounds are meant to settle.
enum class Goal {
  kVerdicts,  ///< Each later side's, against the first.
  kRatios,    ///< The same ratios, each to within the threshold, whatever its verdict.
  kTimes,     ///< Each side's own times, to within the threshold.
};

/// Queries that get their rounds together.
struct Lot {
  std::vector<std::string> queries;
  int rounds = 0;  ///< So far.
  double seconds_per_round = 0;
};

/// For each lot, the count of rounds to reach next: a later one of `kLooks`, or else as many as it
/// has. What is settled gets no more, and what is most likely a real difference comes first.
std::vector<int> NextRounds(std::span<const RunSummary> sides, std::span<const Lot> lots, Goal goal,
                            const Standard& standard, double seconds_left);

}  // namespace lakemark
