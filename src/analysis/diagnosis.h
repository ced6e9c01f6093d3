#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/advice.h"
#include "analysis/changes.h"
#include "analysis/comparison.h"
#include "analysis/events.h"
#include "analysis/profile.h"

namespace lakemark {

/// What a run is held against.
struct Yardstick {
  RunRecord run;  ///< Whole, and with its details.
  /// Earlier runs, `run` among them, whose median times stand for its own. May be empty.
  std::vector<RunLevels> usual;
  Standard standard;
  bool anchored = false;  ///< An anchor has taken the hardware out of the usual times.
};

struct PassRate {
  std::size_t queries = 0;
  std::size_t ok = 0;
  std::size_t verified = 0;
};

struct QueryFailure {
  std::string query;
  std::string status;
  std::string code;
  std::string message;
  std::optional<int> step;  ///< From 1, where it is known.
  bool is_new = false;      ///< It was ok in the yardstick.
};

/// A query that took longer than usual, whether or not that is beyond doubt.
struct Slowdown {
  std::string query;
  double usual_seconds = 0;
  double seconds = 0;
  Contrast contrast;
  std::optional<StepRecord> part;  ///< That which grew the most, with the seconds that it gained.
  Profile before, after;
  std::vector<std::string> codes;  ///< The likely causes, the most telling first.

  bool lasting = false;  ///< Later runs show that a shift began here.

  bool clear() const { return lasting || contrast.verdict == "slower"; }
  double seconds_lost() const { return seconds - usual_seconds; }
};

struct Recommendation {
  std::string code;
  std::vector<std::string> queries;
  std::string action;
};

struct Diagnosis {
  RunRecord run;
  std::optional<Yardstick> yardstick;
  PassRate passes, passes_before;
  Comparison comparison;
  std::vector<Change> changes;
  std::vector<QueryFailure> failures;
  std::vector<Slowdown> slowdowns;  ///< By the seconds lost.
  std::vector<Outlier> outliers;
  std::vector<Event> events;                    ///< Those up to this run that still alert.
  std::vector<Recommendation> recommendations;  ///< The most pressing first.

  /// The yardstick was measured under other conditions, so the times are only a hint.
  bool unequal() const;
};

/// `run` is whole, and has its details.
Diagnosis Diagnose(RunRecord run, std::optional<Yardstick> yardstick, std::vector<Event> events,
                   const Advice& advice);

/// The index of the run whose times are the most typical. Of equally typical ones, the newest.
std::size_t MostTypical(const std::vector<RunLevels>& runs);

}  // namespace lakemark
