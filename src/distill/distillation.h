#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json.h"
#include "distill/request.h"
#include "distill/screening.h"
#include "distill/sources.h"

namespace lakemark {

struct Distillation {
  TelemetryTotals telemetry;
  std::vector<ScreenedPattern> patterns;  ///< The first are those of `request`, in its order.
  double seconds = 0;
  BenchmarkRequest request;
  std::string request_text;  ///< Empty if no pattern was accepted.

  /// Of the workload's time.
  double ShareOf(const WorkDone& usage) const { return seconds > 0 ? usage.seconds / seconds : 0; }
  double accepted_share() const;
  /// That of the rejected patterns that built-in benchmarks have.
  double covered_share() const;
};

/// What the user wants of the full run.
struct RunWishes {
  std::vector<std::string> engines;  ///< If empty: DuckDB, and those most like the telemetry's.
  std::optional<double> scale;       ///< If not given, the largest table is kept to a million rows.
  std::optional<int> repeat;
  std::optional<std::string> budget;
};

/// Throws if the request's text fails the privacy gate.
Distillation DistillFrom(TelemetryTotals telemetry, const RuleSet& rules, RunWishes wishes);

std::string TerminalReport(const Distillation& made);
Json JsonReport(const Distillation& made);

}  // namespace lakemark
