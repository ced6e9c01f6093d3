#pragma once

#include <string>
#include <vector>

#include "analysis/drift.h"
#include "analysis/tracks.h"
#include "api/context.h"

/// What the store knows of the runs before a run.
namespace lakemark {

constexpr std::size_t kMostRunsForDrift = 60;

/// Throws bad input if none has the labels.
void KeepLabelled(const HistoryOptions& options, std::vector<RunRecord>& listed);

/// With the anchors that `options` choose, and without levels.
std::vector<Track> AnchoredTracks(std::vector<RunRecord> listed, const HistoryOptions& options);

/// Reads the levels of their runs. `listed` has their anchors.
void AddLevels(const Store& store, const std::vector<RunRecord>& listed,
               const HistoryOptions& options, std::vector<Track>& tracks);

/// From the runs like `baseline` that were made before `candidate`.
Drift DriftBefore(const Store& store, const std::vector<RunRecord>& listed,
                  const RunRecord& baseline, const RunRecord& candidate);

}  // namespace lakemark
