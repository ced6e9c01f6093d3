#pragma once

#include <string>
#include <vector>

#include "telemetry/query.h"

namespace lakemark {

/// SQL for the rows of a table or view; with `run_ids`, only those that belong to these runs.
std::string RowsOfRunsSql(StoreQuery& query, const std::string& table,
                          const std::vector<std::string>& run_ids);

/// Both return the count of rows. In CSV, lists and maps are JSON, and text that a spreadsheet
/// would take for a formula has an apostrophe before it.
std::int64_t ExportCsv(StoreQuery& query, const std::string& sql, const fs::path& file);
std::int64_t ExportParquet(StoreQuery& query, const std::string& sql, const fs::path& file);

}  // namespace lakemark
