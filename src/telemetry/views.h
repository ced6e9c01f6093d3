#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/files.h"
#include "telemetry/schema.h"

// The queries behind the store's views, in SQL that every engine takes.
namespace lakemark {

/// The rows of `source`, which has all of `table`'s files, that no later attempt has replaced.
/// In `columns`, it is called t.
std::string NewestRowsSql(const StoreTable& table, const std::string& source,
                          const std::string& columns = "t.*");

/// The view `timings`. `quote` spells a column's name.
std::string TimingsSql(const std::function<std::string(std::string_view)>& quote);

/// In DuckDB's SQL: the rows of `files`, with all the table's columns even where they lack some.
std::string ParquetRowsSql(const StoreTable& table, const std::vector<fs::path>& files);

}  // namespace lakemark
