#include "definition/found_tables.h"

#include <set>

#include "base/folders.h"
#include "base/storage.h"
#include "definition/data_files.h"
#include "definition/existing_places.h"
#include "definition/faults.h"
#include "definition/table_files.h"

namespace lakemark {
namespace {

// Each is one table. A folder that is named like a file, as Spark writes them, is one too.
std::vector<fs::path> TablePaths(const fs::path& given) {
  if (IsUrl(given.native())) {
    const auto urls = TablesInBucket(ExistingPlace({}, given));
    return {urls.begin(), urls.end()};
  }
  if (!fs::is_directory(given) || KindOfDataFile(LastName(given)) || HasTableMetadata(given))
    return MatchPaths({}, given);
  RefuseTableFormats(given);
  return ListFolder(given, Skip::kUnderscored);
}

}  // namespace

fs::path LastName(const fs::path& path) {
  const fs::path name = (path.has_filename() ? path : path.parent_path()).filename();
  return name.empty() || name == "." || name == ".." ? AbsolutePath(path).filename() : name;
}

std::vector<CreatedResource> FindTables(const std::vector<fs::path>& data, Diagnostics& faults) {
  UniqueNames names("table", PhysicalTableName, faults);
  std::set<fs::path> seen;
  std::vector<CreatedResource> tables;
  const auto add_table = [&](const fs::path& path) {
    const bool exists = IsUrl(path.native()) || HasTableMetadata(path);
    auto files = exists ? std::vector{path} : TableFiles({path});
    if (files.empty() || !seen.insert(AbsolutePath(path.parent_path()) / path.filename()).second)
      return;
    const auto kind = KindOfDataFile(LastName(path));
    const std::string name = kind ? kind->stem : LastName(path).string();
    const Location where{path.string()};
    names.Add(name, where);
    if (exists) {
      tables.emplace_back(ExistingResource{where, name, ExistingPlace({}, path)});
    } else {
      tables.emplace_back(TableResource{where, name, std::move(files)});
    }
  };
  const std::size_t earlier_faults = faults.faults().size();
  for (const auto& given : data) {
    Attempt(faults, {}, [&] {
      for (const auto& path : TablePaths(given)) Attempt(faults, {}, [&] { add_table(path); });
    });
  }
  // Not for each of `data`, since the shell turns data/* into README.md and the like too.
  if (!data.empty() && tables.empty() && faults.faults().size() == earlier_faults) {
    faults.Add({}, NoDataFiles(data.front()));
  }
  return tables;
}

}  // namespace lakemark
