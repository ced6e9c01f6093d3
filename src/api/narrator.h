#pragma once

#include <optional>
#include <vector>

#include "api/named_runs.h"
#include "report/dashboard.h"

namespace lakemark {

/// Sets the runs of one experiment against the store's history.
class Narrator {
 public:
  Narrator(RunFinder& finder, const NamedRuns& named, const HistoryOptions& options);

  /// The whole experiment, with its details.
  const std::vector<RunRecord>& runs() const { return runs_; }
  RunStory Tell(const RunRecord& run) const;

 private:
  bool MayMeasure(const RunRecord& other, const RunRecord& run) const;
  std::optional<RunRecord> Whole(const RunRecord& listed) const;
  std::optional<Yardstick> FromHistory(const Track& track, const RunRecord& run) const;
  std::optional<Yardstick> FromElsewhere(const RunRecord& run) const;

  const Store& store_;
  std::vector<RunRecord> runs_;
  std::vector<Track> own_tracks_;    // With their levels.
  std::vector<Track> other_tracks_;  // Of the same benchmark.
  std::vector<Acknowledgement> acknowledgements_;
  RunOptions options_;  // Those that started it, where they are known.
};

}  // namespace lakemark
