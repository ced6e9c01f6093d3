#pragma once

#include <string>
#include <vector>

#include "analysis/events.h"
#include "base/json.h"

namespace lakemark {

/// What a search of the history found.
struct HistoryFindings {
  std::vector<Event> events;  ///< In the order of time, or of their file.
  std::size_t series = 0;
  std::size_t longest_series = 0;
  std::size_t hidden = 0;  ///< Acknowledged events that are left out.
  double threshold = 0;
};

std::string TerminalReport(const HistoryFindings& findings);
/// An object for each shift.
Json JsonReport(const HistoryFindings& findings);

/// "tpch at scale 1 on duckdb: 3 of 22 queries slower since ...".
std::string Headline(const Event& event);

}  // namespace lakemark
