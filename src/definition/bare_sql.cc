#include "definition/bare_sql.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "definition/dialects.h"
#include "definition/faults.h"
#include "definition/found_tables.h"
#include "definition/source_files.h"

namespace lakemark {
namespace {

std::vector<fs::path> QueryFiles(const fs::path& root, SourceFiles& sources) {
  if (!fs::is_directory(root)) {
    if (!fs::exists(root)) throw BadInput("{}", NoSuchPath(root));
    if (ExtensionOf(root) == ".sql") return {root};
    throw BadInput("{}: this is not a .sql file or a folder of them", root.string());
  }
  auto files = FilesBelow(root);
  std::erase_if(files, [](const fs::path& file) { return ExtensionOf(file) != ".sql"; });
  if (files.empty()) {
    throw BadInput("{}: the folder has no benchmark.yaml and no .sql file", root.string());
  }
  // Shortest first, since an override has no overrides of its own.
  auto by_length = files;
  std::ranges::stable_sort(by_length, {},
                           [](const fs::path& file) { return file.native().size(); });
  std::set<fs::path> overrides;
  for (const auto& file : by_length) {
    if (overrides.contains(file)) continue;
    for (const auto& [word, other] : sources.OverridesOf(file, {})) overrides.insert(other);
  }
  std::erase_if(files, [&](const fs::path& file) { return overrides.contains(file); });
  return files;
}

std::vector<Query> FindQueries(const fs::path& root, Diagnostics& faults) {
  SourceFiles sources(faults);
  const auto files = QueryFiles(root, sources);
  std::map<std::string, int> uses;
  for (const auto& file : files) ++uses[Lower(file.stem().string())];

  UniqueNames names("query", Lower, faults);
  std::vector<Query> queries;
  for (const auto& file : files) {
    const bool clashes = uses[Lower(file.stem().string())] > 1;
    const fs::path name = clashes ? file.lexically_relative(root).replace_extension() : file.stem();
    const Location where{file.string()};
    names.Add(name, where);
    queries.push_back({.where = where,
                       .name = name,
                       .steps = {{.where = where, .sql = sources.ReadSql(file, {})}}});
  }
  return queries;
}

}  // namespace

BenchmarkDefinition DefineBareSql(const BenchmarkSource& source) {
  const fs::path root = source.benchmark;
  Diagnostics faults;
  BenchmarkDefinition definition{.where = {root.string()}, .is_bare_sql = true};
  QueryGroup group{.where = definition.where, .name = "queries"};
  Attempt(faults, {}, [&] {
    group.queries = FindQueries(root, faults);
    definition.name = fs::is_directory(root) ? LastName(root) : root.stem();
  });
  definition.query_groups.push_back(std::move(group));
  definition.created_resources = FindTables(source.data, faults);
  if (source.dialect) {
    Attempt(faults, {}, [&] { definition.dialect = KnownDialect(*source.dialect); });
  }
  if (source.scale) faults.Add({}, "SQL files on your own data have no scale; leave out --scale");
  faults.ThrowIfAny();
  return definition;
}

}  // namespace lakemark
