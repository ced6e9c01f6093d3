#pragma once

#include <optional>
#include <string>
#include <vector>

#include "telemetry/records.h"

namespace lakemark {

/// One query in one run, as the history sees it.
struct Level {
  std::string query;
  bool ok = false;  ///< Every execution was.
  /// The median of the repeats. Empty unless it is ok, and its time may be set against another's.
  std::optional<double> seconds;
  std::optional<double> cold_seconds;
  /// The median of its time over the anchor's, round by round.
  std::optional<double> over_anchor;
  std::string source_id;
  std::string plan_fingerprint;
};

struct RunLevels {
  RunRecord run;
  std::vector<Level> levels;
};

struct LevelsWanted {
  RunLevels* of = nullptr;
  std::string anchor_id;  ///< That of a run of the same experiment, or empty.
};

/// Fills in the levels of all these runs at once.
void ReadLevels(const Store& store, const std::vector<LevelsWanted>& wanted);

}  // namespace lakemark
