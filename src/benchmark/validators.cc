#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "api/context.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/interrupt.h"
#include "base/storage.h"
#include "base/strings.h"
#include "benchmark/datagen_manifest.h"
#include "benchmark/loading.h"
#include "benchmark/rows.h"
#include "benchmark/written_definition.h"
#include "lakemark/suites.h"

namespace lakemark {
namespace {

// Drivers give one number as an integer, a float or a decimal's text.
bool IsSameChecksum(const Datum& given, const Datum& wanted) {
  constexpr double kTolerance = 1e-9;
  const std::string one = InText(given), other = InText(wanted);
  const auto number = ParseNumber(one), right = ParseNumber(other);
  if (number && right) return std::abs(*number - *right) <= kTolerance * std::abs(*right);
  return Trim(one) == Trim(other);
}

std::vector<Checksums> ChecksumsIn(const std::vector<DatasetTable>& tables,
                                   const std::string& dialect) {
  return ChecksumsFrom(tables, std::move(Translate({ChecksumRequest(tables, dialect, "UTC")})[0]));
}

void CompareChecksums(const std::vector<DatasetTable>& tables, DatabaseConnection& connection,
                      ValidationResult& result) {
  if (tables.empty()) return;
  const auto files = Connect("duckdb");
  for (const auto& table : tables) {
    files->Execute(fmt::format("CREATE VIEW {} AS FROM read_parquet({}, hive_partitioning = false)",
                               QuoteName(PhysicalTableName(table.name)), SqlListOf(table.files)));
  }
  const auto ours = ChecksumsIn(tables, "duckdb"),
             theirs = ChecksumsIn(tables, DialectOrPostgres(connection.dialect()));
  for (std::size_t at = 0; at < ours.size(); ++at) {
    ThrowIfInterrupted();
    if (const auto& problem = theirs[at].select.problem) {
      result.warnings.push_back(fmt::format("the checksums of {} were not checked: {}",
                                            ours[at].table, problem->message));
      continue;
    }
    const auto wanted = (*Select(*files, ours[at].select.sql))[0],
               given = (*Select(connection, theirs[at].select.sql))[0];
    const auto [first, right] = std::ranges::mismatch(given, wanted, IsSameChecksum);
    if (first != given.end())
      result.errors.push_back(fmt::format("{} is {}, and should be {}",
                                          ours[at].meanings.at(first - given.begin()),
                                          InText(*first), InText(*right)));
  }
}

// The suite that a benchmark is held to. Empty if it has data of its own.
std::string SuiteNameFor(BaseBenchmark& benchmark, const std::string& name) {
  if (!name.empty() && name != benchmark.class_name() && name != benchmark.benchmark_name()) {
    std::string id = Lower(name);
    std::erase(id, '-');
    return id;
  }
  return benchmark.suite() != nullptr ? benchmark.suite()->name()
                                      : benchmark.data_source_benchmark().value_or("");
}

// What goes wrong on the way is the validator's result.
ValidationResult Validated(
    BaseBenchmark& benchmark, const std::string& name,
    const std::function<void(const std::string& suite, ValidationResult& result)>& check) {
  BeginOperation(benchmark.context);
  const std::string suite = SuiteNameFor(benchmark, name);
  ValidationResult result{
      .details = {{"benchmark_type", suite.empty() ? Lower(benchmark.class_name()) : suite}}};
  try {
    check(suite, result);
  } catch (const Error& error) {
    ThrowIfInterrupted();
    result.errors.emplace_back(error.what());
  }
  return result;
}

}  // namespace

void CheckLoadedTables(const std::vector<DatasetTable>& tables, DatabaseConnection& connection,
                       ValidationResult& result) {
  std::vector<DatasetTable> whole;
  for (const auto& table : tables) {
    if (!HasTable(connection, table.name)) {
      result.errors.push_back(fmt::format("the table {} is missing", table.name));
      continue;
    }
    const std::string rows = InText(
        (*Select(connection, "SELECT count(*) FROM " + NameIn(connection, table.name)))[0][0]);
    if (rows == std::to_string(table.rows)) {
      whole.push_back(table);
    } else {
      result.errors.push_back(fmt::format("the table {} has {} rows, and should have {}",
                                          table.name, rows, table.rows));
    }
  }
  CompareChecksums(whole, connection, result);
}

ValidationResult BaseBenchmark::ValidatePreflight(const std::optional<fs::path>& folder,
                                                  const std::string& name) {
  if (folder) set_output_dir(folder);
  const fs::path place = RequireOutputDir(*this);
  return Validated(*this, name, [&](const std::string& suite, ValidationResult& result) {
    result.details.insert({{"scale_factor", scale_factor}, {"output_dir", place.string()}});
    if (!std::isfinite(scale_factor) || scale_factor <= 0)
      throw BadInput("Scale factor must be positive");
    if (!suite.empty()) FilesOfSuite(suite, scale_factor);
    if (IsUrl(place.native())) return;
    std::error_code problem;
    fs::create_directories(place, problem);
    if (problem || access(place.c_str(), W_OK) != 0)
      throw BadInput("{}: cannot write into this folder: {}", place.string(),
                     problem ? problem.message() : LastSystemError());
  });
}

ValidationResult BaseBenchmark::ValidateManifest(const std::optional<fs::path>& manifest,
                                                 const std::string& name) {
  const fs::path file = manifest ? *manifest : RequireOutputDir(*this) / kDatagenManifest;
  return Validated(*this, name, [&](const std::string& suite, ValidationResult& result) {
    result.details["manifest_path"] = file.string();
    CheckDatagenManifest(
        file, suite.empty() ? std::nullopt : std::optional(FilesOfSuite(suite, scale_factor)),
        result);
  });
}

ValidationResult BaseBenchmark::ValidateLoadedData(DatabaseConnection& connection,
                                                   const std::string& name) {
  return Validated(*this, name, [&](const std::string& suite, ValidationResult& result) {
    result.details.insert(
        {{"scale_factor", scale_factor}, {"connection_type", connection.dialect()}});
    std::optional<WrittenDefinition> own;
    if (suite.empty()) {
      own.emplace(*this, QueryTexts{{"none", "SELECT 1"}});
    } else {
      FilesOfSuite(suite, scale_factor);
    }
    const BenchmarkDefinition definition =
        LoadDefinition({.benchmark = own ? own->file().string() : suite, .scale = scale_factor});
    const auto wanted = PrepareDataset(definition, FileFormat::kParquet, Messenger(context)).tables;
    if (wanted.empty()) result.warnings.emplace_back("the benchmark has no tables to check");
    if (std::ranges::any_of(wanted,
                            [](const DatasetTable& table) { return table.layout.has_value(); }))
      throw BadInput("{} has source files and no tables to load; its own audit checks each run",
                     suite);
    try {
      CheckLoadedTables(wanted, connection, result);
    } catch (const std::exception&) {
      result.errors.push_back("the connection failed: " +
                              DescribeFailure(std::current_exception()));
    }
  });
}

}  // namespace lakemark
