#pragma once

#include <string>
#include <vector>

#include "telemetry/records.h"

namespace lakemark {

/// All runs, without their queries: the newest experiment first, and in each the baseline.
std::vector<RunRecord> ListRuns(const Store& store);

/// The runs that `name` means, all of one experiment. It is an id of a run or experiment, or the
/// start of one; `latest`; or a label KEY=VALUE or an engine's label, which mean the newest that
/// has it. Throws bad input if there is none. `runs` are all of the store's.
std::vector<RunRecord> FindRuns(const Store& store, const std::vector<RunRecord>& runs,
                                const std::string& name);

/// The first of those.
RunRecord FindRun(const Store& store, const std::string& name);

}  // namespace lakemark
