#include "definition/supply.h"

#include <nlohmann/json.hpp>

#include "base/environments.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"

namespace lakemark {
namespace {

constexpr const char* kSuppliedName = "supplied.yaml";
constexpr const char* kSupplyManifest = "manifest.json";

// A stamp for each file of the user's copy.
Json StampsOfCopy(const Supply& supply) {
  Json stamps = Json::object();
  std::string missing;
  for (const auto& [pattern, origin] : supply.copy) {
    try {
      for (const auto& file : MatchPaths(supply.copy_folder, pattern))
        stamps[file.filename()] = FileStamp(file);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kBadInput) throw;
      missing += fmt::format("\n  {}: {}", pattern, origin);
    }
  }
  if (missing.empty()) return stamps;
  throw BadInput(
      "this benchmark runs from your own copy of files that lakemark may not ship. Put these in "
      "{}/, or name their folder with --data:{}",
      supply.copy_folder.string(), missing);
}

void RunScript(const Supply& supply, const fs::path& folder, const Notify& notify) {
  const Packages packages{Packages::Source::kPython, supply.packages};
  Command command{.arguments = {packages.Install(notify) / "bin/python", "-I", "-X", "utf8",
                                fs::absolute(supply.script), PlainNumber(supply.scale)},
                  .folder = folder};
  if (!supply.copy.empty()) command.arguments.push_back(supply.copy_folder);
  notify(fmt::format("running {} at scale {}", supply.script.string(), PlainNumber(supply.scale)));
  const Output output = RunCommand(command);
  if (output.exit.status == static_cast<int>(ErrorKind::kBadInput))
    throw BadInput("{}", Trim(output.err));
  if (!output.exit.ok())
    throw Failure("{} {}:\n{}", supply.script.string(), output.exit.ToString(), Trim(output.err));
  if (!fs::exists(folder / kSuppliedName))
    throw BadInput("{}: it must write {} in its working folder", supply.script.string(),
                   kSuppliedName);
}

}  // namespace

fs::path SuppliedFile(const Supply& supply, const Notify& notify) {
  const std::string manifest = DumpJson({{"version", 1},
                                         {"script", HashFile(supply.script)},
                                         {"packages", supply.packages},
                                         {"scale", supply.scale},
                                         {"copy", StampsOfCopy(supply)}},
                                        2);
  // One folder for each use, so that what a change has outdated does not pile up.
  Hasher key;
  key.Field(AbsolutePath(supply.script).string()).Field(supply.copy_folder.string());
  key.Field(PlainNumber(supply.scale));
  const fs::path folder = fs::absolute(CacheFolder() / "supplies" / key.Hex().substr(0, 16));
  const auto lock = FileLock::Acquire(folder.string() + ".lock");
  if (!fs::exists(folder / kSupplyManifest) || ReadBytes(folder / kSupplyManifest) != manifest) {
    const fs::path aside = folder.string() + ".partial";
    ReplaceFolder(folder, aside, [&] {
      RunScript(supply, aside, notify ? notify : [](const std::string&) {});
      WriteAtomically(aside / kSupplyManifest, manifest);
    });
  }
  return folder / kSuppliedName;
}

}  // namespace lakemark
