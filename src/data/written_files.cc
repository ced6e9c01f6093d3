#include "data/written_files.h"

#include <algorithm>
#include <ranges>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "data/cache.h"
#include "data/staged_files.h"
#include "data/tables/content_id.h"
#include "data/tables/conversion.h"

namespace lakemark {
namespace {

// Changes whenever the same rows would give other files.
constexpr const char* kWrittenFilesVersion = "1";
constexpr const char* kRowsFile = "rows.parquet";
// Engines agree on how these are spelt in CSV and JSON.
constexpr std::array kKindsInText = {TypeKind::kBoolean, TypeKind::kSmallint, TypeKind::kInteger,
                                     TypeKind::kBigint,  TypeKind::kDouble,   TypeKind::kDecimal,
                                     TypeKind::kText,    TypeKind::kDate,     TypeKind::kTimestamp};

bool CanBeSource(const DatasetTable& table) { return !table.layout && !table.pin; }

// The resource's query, with each table as `rows_of` gives it.
std::string QueryOver(const FilesResource& resource, std::span<const DatasetTable> earlier,
                      const std::function<std::string(const DatasetTable&)>& rows_of) {
  std::vector<std::string> tables;
  for (const auto& table : earlier | std::views::filter(CanBeSource)) {
    tables.push_back(fmt::format("{} AS NOT MATERIALIZED ({})",
                                 QuoteName(PhysicalTableName(table.name)), rows_of(table)));
  }
  std::string_view sql = Trim(resource.rows.value().text);
  if (sql.ends_with(';')) sql.remove_suffix(1);
  return fmt::format("({}{} SELECT * FROM ({}\n))", tables.empty() ? "" : "WITH ",
                     Join(tables, ", "), sql);
}

std::string TypedNulls(const DatasetTable& table) {
  std::vector<std::string> items;
  items.reserve(table.columns.size());
  for (const auto& [name, type] : table.columns)
    items.push_back(CastTo("NULL", type) + " AS " + QuoteName(name));
  return "SELECT " + Join(items, ", ");
}

Error QueryFault(const FilesResource& resource, const Workbench& workbench,
                 const DriverError& error) {
  const std::string message = workbench.WithRealNames(error.what());
  if (IsLackOfRoom(message)) return Failure("the files {}: {}", resource.name, message);
  return BadInput("{}: {}; this is one SELECT in DuckDB's SQL, on the tables listed before it",
                  resource.rows.value().where.ToString(), message);
}

// One copy serves all the files that have the same query.
CacheEntry FindOrSelectRows(const FilesResource& resource, std::span<const DatasetTable> earlier,
                            const std::vector<Column>& columns, const std::string& time_zone,
                            const Notify& notify) {
  const auto select = [&](const fs::path& folder) {
    RemoveIdleEntries("rows");
    Workbench workbench(time_zone);
    const auto read = [&](const DatasetTable& table) {
      std::vector<fs::path> aliases;
      aliases.reserve(table.files.size());
      for (const auto& file : table.files) aliases.push_back(workbench.Alias(file));
      return "FROM " + Workbench::ReadParquet(aliases);
    };
    std::vector<std::string> values;
    values.reserve(columns.size());
    for (const auto& [name, type] : columns) values.push_back(CastTo(QuoteName(name), type));
    try {
      workbench.WriteParquet(values, columns, QueryOver(resource, earlier, read),
                             folder / kRowsFile);
    } catch (const DriverError& error) {
      throw QueryFault(resource, workbench, error);
    }
    ContentId id;
    id.AddRows(RowReader(OpenBatches(folder / kRowsFile)));
    return Manifest{.files = {ListFile(folder, kRowsFile, id.rows())},
                    .columns = columns,
                    .rows = id.rows(),
                    .data_id = id.Hex(columns)};
  };
  const std::string query = QueryOver(resource, earlier, &DatasetTable::data_id);
  return FindOrBuild(
      "rows",
      {{"version", kWrittenFilesVersion}, {"query", HashBytes(query)}, {"time_zone", time_zone}},
      select, notify);
}

std::string CopyOptions(const FileLayout& layout) {
  const bool parquet = layout.encoding == "parquet";
  return fmt::format("FORMAT {}, COMPRESSION {}", layout.encoding.empty() ? "csv" : layout.encoding,
                     parquet && layout.compression == "none" ? "uncompressed" : layout.compression);
}

// None is empty, unless there are no rows at all.
Manifest DealOut(const FilesResource& resource, const CacheEntry& source, const fs::path& folder,
                 const std::string& time_zone) {
  Workbench workbench(time_zone);
  const std::string from = Workbench::ReadParquet({workbench.Alias(source.folder / kRowsFile)},
                                                  ", file_row_number = true");
  Manifest manifest{.columns = source.manifest.columns,
                    .rows = source.manifest.rows,
                    .data_id = source.manifest.data_id};
  const auto count = std::clamp<std::int64_t>(manifest.rows, 1, resource.count);
  fs::create_directory(folder / kStagedFolder);
  for (std::int64_t index = 0; index < count; ++index) {
    const std::int64_t first = manifest.rows * index / count,
                       end = manifest.rows * (index + 1) / count;
    const fs::path name = fs::path(kStagedFolder) / StagedFileName(resource.layout, index);
    workbench.Copy(
        fmt::format("SELECT * EXCLUDE (file_row_number) FROM {} WHERE file_row_number >= {} "
                    "AND file_row_number < {}",
                    from, first, end),
        folder / name, CopyOptions(resource.layout));
    manifest.files.push_back(ListFile(folder, name, end - first));
  }
  return manifest;
}

}  // namespace

DatasetTable DescribeWrittenFiles(const FilesResource& resource,
                                  std::span<const DatasetTable> earlier, Workbench& workbench) {
  DatasetTable table{.name = resource.name, .layout = resource.layout};
  try {
    table.columns = workbench.Describe("FROM " + QueryOver(resource, earlier, TypedNulls));
  } catch (const DriverError& error) {
    throw QueryFault(resource, workbench, error);
  }
  for (const auto& [name, type] : table.columns) {
    if (resource.layout.encoding == "parquet" || std::ranges::count(kKindsInText, type.kind) > 0)
      continue;
    throw BadInput(
        "{}: column '{}': engines do not read {} alike in text files; cast it, or use 'format: "
        "parquet'",
        resource.where.ToString(), name, type.ToString());
  }
  return table;
}

DatasetTable StageWrittenFiles(const FilesResource& resource, const std::vector<Column>& columns,
                               std::span<const DatasetTable> earlier, const std::string& time_zone,
                               const Notify& notify) {
  const CacheEntry rows = FindOrSelectRows(resource, earlier, columns, time_zone, notify);
  const auto write = [&](const fs::path& folder) {
    notify(fmt::format("writing the files {}", resource.name));
    RemoveIdleEntries("written");
    return DealOut(resource, rows, folder, time_zone);
  };
  const Recipe recipe = {{"version", kWrittenFilesVersion},
                         {"rows", rows.folder.filename()},
                         {"data_id", rows.manifest.data_id},
                         {"options", CopyOptions(resource.layout)},
                         {"count", std::to_string(resource.count)}};
  return StagedTable(resource, FindOrBuild("written", recipe, write, notify));
}

}  // namespace lakemark
