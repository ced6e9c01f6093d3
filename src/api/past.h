#pragma once

#include <string>
#include <vector>

#include "analysis/drift.h"
#include "analysis/tracks.h"
#include "api/context.h"

/// What the store knows of the runs before a run.
namespace lakemark {

/// The tracks of the runs that `options` choose, without levels. `listed` are all of a store's.
std::vector<Track> ChooseTracks(std::vector<RunRecord> listed, const HistoryOptions& options);

/// Reads the levels of their runs. `listed` has their anchors.
void AddLevels(const Store& store, const std::vector<RunRecord>& listed,
               const HistoryOptions& options, std::vector<Track>& tracks);

/// From the runs like `baseline` that were made before `candidate`.
Drift DriftBefore(const Store& store, const std::vector<RunRecord>& listed,
                  const RunRecord& baseline, const RunRecord& candidate);

}  // namespace lakemark
