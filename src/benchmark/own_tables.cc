#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/context.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "benchmark/loading.h"
#include "benchmark/rows.h"
#include "benchmark/written_definition.h"
#include "definition/data_files.h"

namespace lakemark {
namespace {

using TableFileLists = std::map<std::string, std::vector<fs::path>>;

TableFileLists FilesByTable(BaseBenchmark& benchmark) {
  if (benchmark.skips_data_loading()) return {};
  const auto& generated = benchmark.EnsureData();
  if (!benchmark.tables.empty()) return benchmark.tables;
  TableFileLists tables;
  for (const auto& file : generated) {
    const auto kind = KindOfDataFile(file);
    tables[kind ? kind->stem : file.stem().string()].push_back(file);
  }
  return tables;
}

// Empty if the benchmark says nothing of how these files are read.
std::vector<std::string> CsvOptions(BaseBenchmark& benchmark, const std::string& table,
                                    const fs::path& file) {
  const auto kind = KindOfDataFile(file);
  if (fs::is_directory(file) || (kind && kind->format != DataFileKind::Format::kCsv)) return {};
  auto options = benchmark.GetCsvLoadingConfig(table).value_or(std::vector<std::string>{});
  const auto add = [&](const char* key, const std::optional<std::string>& value) {
    const auto sets_it = [&](const std::string& option) {
      return Lower(Trim(option)).starts_with(key);
    };
    if (value && std::ranges::none_of(options, sets_it))
      options.push_back(fmt::format("{}={}", key, *value));
  };
  const auto quoted = [](const std::optional<std::string>& text) {
    return text ? std::optional(QuoteText(*text)) : std::nullopt;
  };
  add("delim", quoted(benchmark.csv_delimiter()));
  add("nullstr", quoted(benchmark.csv_null_marker));
  if (ExtensionOf(file) == ".tbl") {
    add("delim", "'|'");
    add("header", "false");
  }
  return options;
}

// The embedded DuckDB, as a place to put tables together in.
class StagingDatabase {
 public:
  StagingDatabase(BaseBenchmark& benchmark, const fs::path& folder)
      : benchmark_(benchmark), folder_(folder) {
    duckdb_->Execute("SET temp_directory = " + QuoteText((folder / "spill").native()));
  }

  void CreateTables() {
    const std::string sql = benchmark_.GetCreateTablesSql();
    if (Trim(sql).empty()) return;
    const auto translation =
        Translate({{.target_dialect = "duckdb", .scripts = {{{{{}, sql}, "postgres"}}}}});
    for (const auto& statement : translation[0].scripts[0][0]) {
      if (statement.problem)
        throw BadInput("the tables of {}, line {}: {}", benchmark_.class_name(),
                       statement.where.line, statement.problem->message);
      duckdb_->Execute(statement.sql);
    }
  }

  // False if its files can be read as they are.
  bool TakeIn(const std::string& table, const std::vector<fs::path>& files) {
    auto options = CsvOptions(benchmark_, table, files.front());
    const bool declared = HasTable(*duckdb_, table);
    if (!declared && options.empty()) return false;
    const auto kind = KindOfDataFile(files.front());
    const std::string name = NameIn(*duckdb_, table), list = SqlListOf(files);
    if (kind && kind->format != DataFileKind::Format::kCsv) {
      duckdb_->Execute(fmt::format("INSERT INTO {} BY NAME FROM read_{}({})", name,
                                   IsParquetFile(*kind) ? "parquet" : "json", list));
      return true;
    }
    const bool lenient = std::ranges::any_of(options, [](const std::string& one) {
      return ReplaceAll(Lower(one), " ", "") == "ignore_errors=true";
    });
    if (lenient) options.emplace_back("store_rejects=true");
    if (declared) options.push_back("columns=" + ColumnsOf(name));
    duckdb_->Execute(fmt::format("{} FROM read_csv({}, {})",
                                 declared ? "INSERT INTO " + name : "CREATE TABLE " + name + " AS",
                                 list, Join(options, ", ")));
    if (lenient) TellOfRejects(table);
    return true;
  }

  // A benchmark without files may put its rows in by itself. False if this one does not.
  bool LetItLoad() try {
    benchmark_.LoadData(*duckdb_);
    return true;
  } catch (const NotImplemented&) {
    return false;
  }

  TableFileLists Export() {
    TableFileLists tables;
    const auto listed = Select(*duckdb_,
                               "SELECT table_name FROM duckdb_tables() WHERE NOT temporary AND "
                               "schema_name = 'main' ORDER BY 1");
    for (std::size_t at = 0; at < listed->size(); ++at) {
      const std::string name = InText((*listed)[at][0]);
      const fs::path file =
          tables[name].emplace_back(folder_ / fmt::format("table_{}.parquet", at + 1));
      duckdb_->Execute(
          fmt::format("COPY {} TO {} (FORMAT parquet)", QuoteName(name), QuoteText(file.native())));
    }
    return tables;
  }

 private:
  static bool IsParquetFile(const DataFileKind& kind) {
    return kind.format == DataFileKind::Format::kParquet;
  }

  std::string ColumnsOf(const std::string& table) {
    const auto described = Select(*duckdb_, "DESCRIBE " + table);
    std::vector<std::string> columns;
    for (std::size_t at = 0; at < described->size(); ++at)
      columns.push_back(QuoteText(InText((*described)[at][0])) + ": " +
                        QuoteText(InText((*described)[at][1])));
    return "{" + Join(columns, ", ") + "}";
  }

  void TellOfRejects(const std::string& table) {
    const auto rejects = (*Select(
        *duckdb_, "SELECT count(DISTINCT (file_id, line)), min(line) FROM reject_errors"))[0];
    duckdb_->Execute("DELETE FROM reject_errors");
    if (const auto count = std::get<std::int64_t>(rejects[0]); count > 0)
      Messenger(benchmark_.context)(
          fmt::format("{}: ignore_errors left out {}, the first on line {}", table,
                      Count(count, "row"), InText(rejects[1])));
  }

  BaseBenchmark& benchmark_;
  const fs::path& folder_;
  std::unique_ptr<DatabaseConnection> duckdb_ = Connect("duckdb");
};

}  // namespace

Json OwnTables(BaseBenchmark& benchmark, const fs::path& folder) {
  TableFileLists tables = FilesByTable(benchmark);
  std::erase_if(tables, [](const auto& table) { return table.second.empty(); });
  StagingDatabase staging(benchmark, folder);
  if (!tables.empty() || benchmark.skips_data_loading() || !staging.LetItLoad())
    staging.CreateTables();
  std::erase_if(tables,
                [&](const auto& table) { return staging.TakeIn(table.first, table.second); });
  tables.merge(staging.Export());
  Json resources = Json::array();
  for (const auto& [name, files] : tables) {
    Json paths = Json::array();
    for (const auto& file : files) paths.push_back(fs::absolute(file));
    resources.push_back({{"kind", "table"}, {"name", name}, {"path", paths}});
  }
  return resources;
}

}  // namespace lakemark
