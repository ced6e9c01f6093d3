#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "analysis/statistics.h"
#include "telemetry/levels.h"

namespace lakemark {

/// How much times differ between two runs when nothing has changed. With no history it is assumed.
class Drift {
 public:
  Drift() = default;
  /// `history` is of one engine under equal conditions, in the order of time.
  explicit Drift(std::span<const RunLevels> history);

  /// Both are of the logarithm of a ratio.
  Uncertainty OfQuery(const std::string& query) const;
  Uncertainty OfSuite() const;

  /// The count of steps from one run to the next that it is learnt from.
  std::size_t steps() const { return suite_.size(); }

 private:
  std::map<std::string, std::vector<double>> queries_;
  std::vector<double> suite_;
};

}  // namespace lakemark
