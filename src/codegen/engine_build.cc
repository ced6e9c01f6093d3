#include "codegen/engine_build.h"

#include <algorithm>

#include "base/error.h"
#include "base/folders.h"
#include "base/hash.h"
#include "base/paths.h"
#include "base/pattern.h"
#include "base/strings.h"

namespace lakemark {
namespace {

using BuildKind = EngineBuild::Kind;

constexpr std::size_t kBuildIdDigits = 12;

fs::path KeptBuild(const std::string& id) { return CacheFolder() / "builds" / id; }

std::string WhatItTakes(const Engine& engine) {
  std::vector<std::string> kinds;
  if (engine.builds.library) kinds.emplace_back("a shared library");
  if (!OwnPackage(engine).empty()) kinds.insert(kinds.end(), {"a wheel", "a venv"});
  if (!engine.builds.home.empty()) kinds.push_back("a folder with " + engine.builds.home.front());
  return kinds.empty() ? "no build of your own" : Join(kinds, ", or ");
}

// As a wheel's file name spells it.
std::string WheelName(const std::string& package) {
  return ReplaceAll(Lower(package.substr(0, package.find('['))), "-", "_");
}

BuildKind KindOfBuild(const Engine& engine, const fs::path& path) {
  const std::string name = Lower(path.filename().string()), package = OwnPackage(engine);
  const auto& home = engine.builds.home;
  if (!package.empty() && name.ends_with(".whl")) {
    if (name.starts_with(WheelName(package) + "-")) return BuildKind::kWheel;
    throw BadInput("{} is no wheel of {}", path.string(), WheelName(package));
  }
  if (!package.empty() && fs::exists(path / "pyvenv.cfg")) return BuildKind::kVenv;
  if (!home.empty() && fs::exists(path / home.front())) return BuildKind::kHome;
  if (engine.builds.library && fs::is_regular_file(path) && Matches(R"(\.so(\.[0-9.]+)?$)", name))
    return BuildKind::kLibrary;
  throw BadInput("{} is not a build; {} takes {}", path.string(), engine.name, WhatItTakes(engine));
}

// Without what Python and installers write, which differs from place to place.
void HashTree(const fs::path& root, const char* only, Hasher& hasher) {
  if (fs::is_regular_file(root)) hasher.Field(HashFile(root));
  if (!fs::is_directory(root)) return;
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    const std::string name = entry.path().lexically_relative(root);
    if (entry.is_regular_file() && !Matches(R"(\.pyc$|\.dist-info/|(^|/)\.)", name) &&
        (only == nullptr || Matches(only, name)))
      names.push_back(name);
  }
  std::ranges::sort(names);
  for (const auto& name : names) hasher.Field(name).Field(HashFile(root / name));
}

std::string HashOfBuild(const Engine& engine, const EngineBuild& build) {
  Hasher hasher;
  if (build.kind == BuildKind::kHome) {
    for (const auto& part : engine.builds.home) HashTree(build.path / part, nullptr, hasher);
  } else if (build.kind == BuildKind::kVenv) {
    const fs::path packages = SitePackages(build.path);
    HashTree(packages, nullptr, hasher);
    // An editable install leaves its code where it was written.
    for (const auto& file : ListFolder(packages)) {
      for (const auto& line : Split(ExtensionOf(file) == ".pth" ? ReadBytes(file) : "", '\n')) {
        if (line.starts_with('/')) HashTree(line, R"(\.(py|so)$)", hasher);
      }
    }
  } else {
    HashTree(build.path, nullptr, hasher);
  }
  return hasher.Hex().substr(0, kBuildIdDigits);
}

// A folder is too large to copy, so only its place is kept.
fs::path Keep(const EngineBuild& build) {
  const fs::path folder = KeptBuild(build.id);
  const auto lock = FileLock::Acquire(folder.parent_path() / "lock");
  if (fs::is_directory(build.path)) {
    if (fs::exists(folder / "place") && fs::equivalent(folder / "place", build.path))
      return build.path;
    fs::remove_all(folder);
    fs::create_directories(folder);
    fs::create_directory_symlink(build.path, folder / "place");
    return build.path;
  }
  if (!fs::exists(folder) || ListFolder(folder).empty())
    WriteAtomically(folder / build.path.filename(), ReadBytes(build.path));
  // A library may find others by its own place.
  return build.kind == BuildKind::kLibrary ? build.path : ListFolder(folder).front();
}

}  // namespace

std::string OwnPackage(const Engine& engine) {
  if (!engine.python || engine.hosted) return "";
  for (const auto& [where, text] : engine.python->packages) {
    if (text.ends_with("=={{ version }}")) return text.substr(0, text.find("=="));
  }
  return "";
}

fs::path SitePackages(const fs::path& venv) {
  for (const auto& folder :
       fs::is_directory(venv / "lib") ? ListFolder(venv / "lib") : std::vector<fs::path>{}) {
    if (fs::is_directory(folder / "site-packages")) return folder / "site-packages";
  }
  throw BadInput("{}: the venv has no site-packages", venv.string());
}

EngineBuild IdentifyBuild(const Engine& engine, const std::string& given) try {
  const bool is_id = !fs::exists(given) && Matches("^[0-9a-f]{12}$", given);
  const auto kept = is_id && fs::exists(KeptBuild(given)) ? ListFolder(KeptBuild(given))
                                                          : std::vector<fs::path>{};
  if (is_id && (kept.empty() || !fs::exists(kept.front())))
    throw BadInput("the build {} is no longer here; give its path", given);
  const auto matches = is_id ? kept : MatchPaths({}, ResolvePath({}, given));
  if (matches.size() > 1) throw BadInput("{} matches {} files; name one", given, matches.size());
  EngineBuild build{.path = AbsolutePath(matches.front())};
  build.kind = KindOfBuild(engine, build.path);
  build.id = HashOfBuild(engine, build);
  if (is_id && build.id != given)
    throw BadInput("{} has changed since it was the build {}", build.path.string(), given);
  build.path = Keep(build);
  return build;
} catch (const Error& error) {
  if (error.kind() != ErrorKind::kBadInput) throw;
  throw BadInput("{},build: {}", engine.name, error.what());
}

}  // namespace lakemark
