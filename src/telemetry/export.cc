#include "telemetry/export.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"

namespace lakemark {
namespace {

std::int64_t CopyRows(StoreQuery& query, const std::string& sql, const fs::path& file,
                      std::string_view options) {
  RowReader count =
      query.Rows(fmt::format("COPY ({}) TO {} ({})", sql, QuoteText(file.string()), options));
  return count.Next() ? std::get<std::int64_t>(count.row().front()) : 0;
}

std::string SpreadsheetCell(const StoreColumn& column) {
  std::string name = QuoteName(column.name);
  if (column.type == StoreType::kTextList || column.type == StoreType::kTextMap)
    return fmt::format("to_json({})", name);
  if (column.type != StoreType::kText) return name;
  return fmt::format(R"(regexp_replace({}::VARCHAR, '^(\s*[=+@-]|[\t\r])', chr(39) || '\1'))",
                     name);
}

}  // namespace

std::string RowsOfRunsSql(StoreQuery& query, const std::string& table,
                          const std::vector<std::string>& run_ids) {
  const auto has = [&](const std::string& of, const std::string& column) {
    return std::ranges::count(query.Describe(of).columns, column, &StoreColumn::name) > 0;
  };
  std::string all = "FROM " + QuoteName(table);
  // A table keeps its order, but the view is a join.
  const char* order =
      table == "timings" ? " ORDER BY started_at, run_id, length(execution_id), execution_id" : "";
  if (run_ids.empty()) return all + order;
  std::vector<std::string> quoted;
  std::ranges::transform(run_ids, std::back_inserter(quoted), QuoteText);
  const std::string chosen = fmt::format("run_id IN ({})", Join(quoted, ", "));
  if (has(table, "run_id")) return all + " WHERE " + chosen + order;
  const std::string key = StoreTableNamed(table).key;
  for (const char* facts : {"fact_runs", "fact_queries"}) {
    if (has(facts, key))
      return fmt::format("{0} WHERE {1} IN (SELECT {1} FROM {2} WHERE {3})", all, key, facts,
                         chosen);
  }
  return all + " WHERE false";
}

std::int64_t ExportCsv(StoreQuery& query, const std::string& sql, const fs::path& file) {
  std::vector<std::string> cells;
  for (const auto& column : query.DescribeRows(sql)) {
    const bool like_formula = column.name.find_first_of("=+-@\t\r ") == 0;
    cells.push_back(fmt::format("{} AS {}", SpreadsheetCell(column),
                                QuoteName((like_formula ? "'" : "") + column.name)));
  }
  return CopyRows(query, fmt::format("SELECT {} FROM ({})", Join(cells, ", "), sql), file,
                  "FORMAT csv, HEADER, COMPRESSION none");
}

std::int64_t ExportParquet(StoreQuery& query, const std::string& sql, const fs::path& file) {
  return CopyRows(query, sql, file, "FORMAT parquet");
}

}  // namespace lakemark
