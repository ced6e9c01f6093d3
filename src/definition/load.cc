#include "definition/load.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/folders.h"
#include "base/paths.h"
#include "definition/bare_sql.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

fs::path BuiltInFolder() { return SharedFolder() / "benchmarks"; }

std::optional<fs::path> DefinitionIn(const fs::path& folder) {
  for (const char* name : {"benchmark.yaml", "benchmark.yml"}) {
    if (fs::exists(folder / name)) return folder / name;
  }
  return std::nullopt;
}

bool IsWrittenAsPath(const std::string& benchmark) {
  return benchmark.find_first_of("/.") != std::string::npos;
}

bool HoldsSql(const fs::path& folder) {
  return fs::is_directory(folder) &&
         std::ranges::count(FilesBelow(folder), ".sql", ExtensionOf) > 0;
}

// One that is given as the data too is a built-in's copy, and not a folder of queries.
bool IsFolderOfOwnSql(const BenchmarkSource& source) {
  const fs::path folder = source.benchmark;
  return !source.data.empty() &&
         AbsolutePath(source.data.front() / "") != AbsolutePath(folder / "") && HoldsSql(folder);
}

// Empty for bare SQL.
std::optional<fs::path> FindDefinition(const BenchmarkSource& source) {
  fs::path path = source.benchmark;
  if (!IsWrittenAsPath(path) && !IsFolderOfOwnSql(source)) {
    if (auto built_in = DefinitionIn(BuiltInFolder() / path)) return built_in;
    if (!fs::exists(path)) {
      throw BadInput("{} (no file or folder has that name either)",
                     UnknownName("benchmark", source.benchmark, BuiltInBenchmarks()));
    }
  }
  if (!fs::exists(path)) throw BadInput("{}", NoSuchPath(path));
  if (fs::is_directory(path)) return DefinitionIn(path);
  const std::string extension = ExtensionOf(path);
  if (extension == ".yaml" || extension == ".yml") return path;
  if (extension == ".sql") return std::nullopt;
  throw BadInput(
      "{}: a benchmark is a .yaml file, a .sql file or a folder; give data files with --data",
      path.string());
}

// False if it has no generated files for the user's own to stand in for.
bool TakeOwnFiles(const BenchmarkSource& source, BenchmarkDefinition& definition) {
  bool taken = false;
  for (auto& resource : definition.created_resources) {
    auto* files = std::get_if<FilesResource>(&resource);
    if (files == nullptr || files->generator.empty()) continue;
    if (source.data.size() > 1 || !fs::is_directory(source.data.front()))
      throw BadInput("--data: give the one folder that holds the files of {}", files->generator);
    files->generator.clear();
    files->folder = source.data.front();
    taken = true;
  }
  // Nothing says how large they are.
  if (taken && !source.scale && definition.resources<DatasetResource>().empty())
    definition.scale.reset();
  return taken;
}

void ApplyOptions(const BenchmarkSource& source, BenchmarkDefinition& definition) {
  Diagnostics faults;
  const Location where{source.benchmark};
  if (!source.data.empty() && !definition.has_copy && !TakeOwnFiles(source, definition)) {
    faults.Add(where,
               "this benchmark names its own data, under 'created_resources'; --data is only for "
               ".sql files that have no definition, or in place of generated source files");
  }
  if (source.dialect) {
    faults.Add(where,
               "this benchmark states its own 'dialect'; --dialect is only for .sql files that "
               "have no definition");
  }
  faults.ThrowIfAny();
}

}  // namespace

BenchmarkDefinition LoadDefinition(const BenchmarkSource& source) {
  if (source.scale && (!std::isfinite(*source.scale) || *source.scale <= 0)) {
    throw BadInput("--scale must be a number above 0, such as 0.01 or 10, not {}", *source.scale);
  }
  Diagnostics faults;
  std::optional<fs::path> file;
  Attempt(faults, {}, [&] { file = FindDefinition(source); });
  faults.ThrowIfAny();
  if (!file) return DefineBareSql(source);
  BenchmarkDefinition definition = ReadDefinition(*file, source);
  ApplyOptions(source, definition);
  return definition;
}

std::vector<std::string> BuiltInBenchmarks() {
  std::vector<std::string> names;
  if (!fs::is_directory(BuiltInFolder())) return names;
  for (const auto& folder : ListFolder(BuiltInFolder())) {
    if (DefinitionIn(folder)) names.push_back(folder.filename());
  }
  return names;
}

}  // namespace lakemark
