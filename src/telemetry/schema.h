#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace lakemark {

enum class StoreType { kText, kInteger, kDouble, kBoolean, kTimestamp, kTextList, kTextMap };

std::string_view DuckDbType(StoreType type);

struct StoreColumn {
  std::string name;
  StoreType type = StoreType::kText;
};

/// A table of the star schema. Columns are only ever added.
struct StoreTable {
  std::string name;
  /// The column by which a later journal record amends an earlier one. Empty where none may.
  std::string key;
  std::vector<StoreColumn> columns;

  /// Its rows are keyed by the hash of their content, and each is a file of its own.
  bool is_dimension() const { return name.starts_with("dim_"); }
  /// Of the rows that share a value in this column, only those of the newest attempt count.
  std::string replaced_by() const { return key.empty() ? "execution_id" : key; }
};

/// In the order of publishing: a row is in place before any row of `fact_runs` leads to it.
const std::vector<StoreTable>& StoreTables();
/// Of an extension's table, only the columns that all have.
StoreTable StoreTableNamed(std::string_view name);

/// ext_ and then [a-z][a-z0-9_]*.
bool IsExtensionTable(std::string_view name);

/// The table that holds `rows`, typed from their values. The rows are changed to fit it: names go
/// to lower case, and values in a column of mixed kinds become text.
StoreTable FitExtensionTable(const std::string& name, std::span<Json> rows);

}  // namespace lakemark
