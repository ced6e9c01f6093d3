#include "analysis/sampling.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace lakemark {
namespace {

// A verdict is not left to stand while its estimate is nearer to the threshold than this many
// standard errors. Otherwise a difference below it would have eleven chances to seem above.
constexpr double kErrorsClearOfThreshold = 2.5;

constexpr double kMissRateOfPrecision = 0.05;

// By query: how much another round is wanted. Those that are settled are absent.
using Urgencies = std::map<std::string, double>;

void Urge(Urgencies& urgencies, const std::string& query, double urgency) {
  double& most = urgencies.emplace(query, urgency).first->second;
  most = std::max(most, urgency);
}

Urgencies OpenQuestions(std::span<const RunSummary> sides, const std::vector<std::string>& queries,
                        Goal goal, const Standard& standard) {
  const double limit = std::log1p(standard.threshold);
  Urgencies urgencies;
  const auto want_precision = [&](const std::string& query, const Uncertainty& uncertainty) {
    if (const double margin = uncertainty.Margin(kMissRateOfPrecision); margin > limit)
      Urge(urgencies, query, margin);
  };
  if (goal == Goal::kTimes) {
    for (const auto& side : sides) {
      for (const auto& [query, summary] : side) {
        if (summary.comparable()) want_precision(query, LogTime(summary).uncertainty);
      }
    }
    return urgencies;
  }
  for (const auto& side : sides.subspan(1)) {
    for (const auto& [query, contrast] : Compare(sides.front(), side, queries, standard).queries) {
      if (goal == Goal::kRatios) {
        want_precision(query, contrast.uncertainty);
        continue;
      }
      const double past_threshold = std::abs(std::log(contrast.ratio.value())) - limit;
      const double clearance = kErrorsClearOfThreshold * std::sqrt(contrast.uncertainty.variance);
      if (contrast.verdict == "same" ||
          (contrast.verdict != "undecided" && past_threshold > clearance))
        continue;
      // It ranks as the odds that the difference is twice the threshold, and not none. Favouring
      // slowdowns would catch them sooner, but leave the other queries' ratios too low.
      const double margin = std::max(contrast.uncertainty.Margin(kMissRateOfPrecision), 1e-9);
      Urge(urgencies, query, past_threshold / (margin * margin));
    }
  }
  return urgencies;
}

}  // namespace

std::vector<int> NextRounds(std::span<const RunSummary> sides, std::span<const Lot> lots, Goal goal,
                            const Standard& standard, double seconds_left) {
  std::vector<std::string> queries;
  std::vector<int> rounds;
  for (const auto& lot : lots) {
    queries.insert(queries.end(), lot.queries.begin(), lot.queries.end());
    rounds.push_back(lot.rounds);
  }
  const Urgencies urgencies = OpenQuestions(sides, queries, goal, standard);
  std::multimap<double, std::size_t, std::greater<>> open;
  for (std::size_t at = 0; at < lots.size(); ++at) {
    for (const auto& query : lots[at].queries) {
      if (urgencies.contains(query)) open.emplace(urgencies.at(query), at);
    }
  }
  // Only a part of what is left, so that what these rounds show can steer the rest.
  const double enough = seconds_left / 6;
  double planned = 0;
  for (const auto& [urgency, at] : open) {
    const auto* look = std::ranges::upper_bound(kLooks, lots[at].rounds);
    if (look == kLooks.end() || rounds[at] == *look) continue;
    const double seconds = (*look - lots[at].rounds) * lots[at].seconds_per_round;
    if (planned + seconds > seconds_left) continue;
    rounds[at] = *look;
    planned += seconds;
    if (planned > enough) break;
  }
  return rounds;
}

}  // namespace lakemark
