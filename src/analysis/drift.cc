#include "analysis/drift.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lakemark {
namespace {

// That of a shared machine. It weighs as much as a few steps of history.
constexpr double kAssumedDrift = 0.10;
constexpr double kWeightOfAssumption = 3;
constexpr double kLeastFreedom = 10;

Uncertainty Learn(const std::vector<double>& steps) {
  // A step far beyond the others is a real change, and says little about drift.
  const double typical = steps.size() < 3 ? 0 : RobustDeviation(steps);
  const double most = 3 * std::max(typical, steps.size() < 10 ? kAssumedDrift : typical);
  double squares = 0;
  for (const double step : steps) squares += std::min(step * step, most * most);
  const auto count = static_cast<double>(steps.size());
  const double blended = (squares + kWeightOfAssumption * kAssumedDrift * kAssumedDrift) /
                         (count + kWeightOfAssumption);
  return {count < 3 ? blended : std::max(blended, squares / count), std::max(count, kLeastFreedom)};
}

}  // namespace

Drift::Drift(std::span<const RunLevels> history) {
  for (std::size_t at = 1; at < history.size(); ++at) {
    const RunLevels &before = history[at - 1], &after = history[at];
    if (before.run.engine_version != after.run.engine_version ||
        before.run.settings != after.run.settings) {
      continue;
    }
    std::map<std::string, const Level*> earlier;
    for (const auto& level : before.levels) earlier[level.query] = &level;
    std::vector<double> steps;
    for (const auto& level : after.levels) {
      const Level* old = earlier[level.query];
      if (old == nullptr || !old->seconds || !level.seconds || old->source_id != level.source_id)
        continue;
      queries_[level.query].push_back(steps.emplace_back(std::log(*level.seconds / *old->seconds)));
    }
    if (!steps.empty())
      suite_.push_back(std::reduce(steps.begin(), steps.end()) / static_cast<double>(steps.size()));
  }
}

Uncertainty Drift::OfQuery(const std::string& query) const {
  const auto steps = queries_.find(query);
  return Learn(steps == queries_.end() ? std::vector<double>{} : steps->second);
}

Uncertainty Drift::OfSuite() const { return Learn(suite_); }

}  // namespace lakemark
