#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "base/rows.h"
#include "telemetry/records.h"

namespace lakemark {

std::string TerminalRunList(const std::vector<RunRecord>& runs);
std::string JsonRunList(const std::vector<RunRecord>& runs);

/// Both write as they read, so that a result of any size fits in memory.
void WriteTerminalRows(RowReader& rows, std::ostream& out);
/// An array of objects. A name that the result repeats gets a suffix: a, a_2. Returns their count.
std::int64_t WriteJsonRows(RowReader& rows, std::ostream& out);

}  // namespace lakemark
