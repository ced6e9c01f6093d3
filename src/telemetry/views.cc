#include "telemetry/views.h"

#include <fmt/format.h>

#include <map>

#include "base/folders.h"
#include "base/strings.h"

namespace lakemark {

std::string NewestRowsSql(const StoreTable& table, const std::string& source,
                          const std::string& columns) {
  return fmt::format(
      "SELECT {2} FROM {0} t LEFT JOIN (\n"
      "  SELECT {1}, max(attempt) AS attempt FROM {0} f WHERE attempt > 1 GROUP BY {1}\n"
      ") n ON t.{1} = n.{1}\n"
      "WHERE n.attempt IS NULL OR n.attempt = t.attempt",
      source, table.replaced_by(), columns);
}

std::string ParquetRowsSql(const StoreTable& table, const std::vector<fs::path>& files) {
  std::vector<std::string> columns;
  columns.reserve(table.columns.size());
  for (const auto& [name, type] : table.columns)
    columns.push_back(fmt::format("NULL::{} AS {}", DuckDbType(type), QuoteName(name)));
  std::string no_rows = fmt::format("SELECT {} WHERE false", Join(columns, ", "));
  if (files.empty()) return no_rows;
  return fmt::format(
      "{} UNION ALL BY NAME FROM read_parquet({}, union_by_name = true, hive_partitioning = "
      "false)",
      no_rows, SqlListOf(files));
}

std::string TimingsSql(const std::function<std::string(std::string_view)>& quote) {
  const std::map<std::string, std::string> renamed = {{"q.started_at", "execution_started_at"},
                                                      {"r.status", "run_status"},
                                                      {"r.attempt", "run_attempt"}};
  std::vector<std::string> items;
  for (const auto& [alias, table] : {std::pair{"q.", "fact_queries"}, {"r.", "fact_runs"}}) {
    const StoreTable schema = StoreTableNamed(table);
    for (const auto& column : schema.columns) {
      const std::string source = alias + column.name;
      if (source == "r.run_id") continue;
      items.push_back(alias + quote(column.name));
      if (renamed.contains(source)) items.back() += " AS " + quote(renamed.at(source));
    }
  }
  return fmt::format(
      "SELECT {}\nFROM fact_queries q JOIN fact_runs r ON q.run_id = r.run_id\nWHERE NOT q.warmup",
      Join(items, ", "));
}

}  // namespace lakemark
