#include "base/folders.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/diagnostics.h"
#include "base/error.h"
#include "base/paths.h"
#include "base/reach.h"
#include "base/strings.h"

namespace lakemark {
namespace {

// The folder of "top.sql" is the empty path, which the system does not take.
fs::path OrCurrent(const fs::path& folder) { return folder.empty() ? "." : folder; }

bool HasWildcard(const std::string& text) { return text.find_first_of("*?[") != std::string::npos; }

struct Tree {
  std::vector<fs::path> folders;
  std::vector<fs::path> files;
};

Tree WalkTree(const fs::path& root, Skip skip) {
  Tree tree{.folders = {root}};
  std::set<fs::path> entered = {fs::canonical(OrCurrent(root))};
  for (std::size_t next = 0; next < tree.folders.size(); ++next) {
    for (auto& path : ListFolder(tree.folders[next], skip)) {
      RequireWithinReach(path);
      if (!fs::is_directory(path)) {
        tree.files.push_back(std::move(path));
      } else if (entered.insert(fs::canonical(path)).second) {
        tree.folders.push_back(std::move(path));
      }
    }
  }
  return tree;
}

// What one part of a pattern matches in `folder`.
std::vector<fs::path> MatchPart(const fs::path& folder, const std::string& part) {
  if (!fs::is_directory(OrCurrent(folder))) return {};
  if (fs::exists(folder / part)) return {folder / part};
  if (part == "**") return WalkTree(folder, Skip::kUnderscored).folders;
  auto paths = ListFolder(folder, part.starts_with('_') ? Skip::kNothing : Skip::kUnderscored);
  std::erase_if(paths, [&](const fs::path& path) {
    return fnmatch(part.c_str(), path.filename().c_str(), 0) != 0;
  });
  return paths;
}

}  // namespace

fs::path ResolvePath(const fs::path& folder, const std::string& written) {
  if (written.empty()) throw BadInput("the path is empty");
  const auto home = EnvironmentVariable("HOME");
  fs::path path =
      home && written.starts_with("~/") ? fs::path(*home) / written.substr(2) : folder / written;
  RequireWithinReach(path);
  return path;
}

fs::path AbsolutePath(const fs::path& path) {
  const fs::path absolute = fs::absolute(OrCurrent(path));
  if (fs::is_directory(absolute)) return fs::canonical(absolute);
  return fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
}

std::string ExtensionOf(const fs::path& path) { return Lower(path.extension().string()); }

void SortNaturally(std::vector<fs::path>& paths) {
  std::ranges::sort(paths, NaturalLess, &fs::path::native);
}

std::vector<fs::path> ListFolder(const fs::path& folder, Skip skip) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(OrCurrent(folder))) {
    const std::string name = entry.path().filename();
    if (name.starts_with('.') || (skip == Skip::kUnderscored && name.starts_with('_'))) continue;
    paths.push_back(folder / name);
  }
  SortNaturally(paths);
  return paths;
}

std::vector<fs::path> FilesBelow(const fs::path& folder, Skip skip) {
  auto files = WalkTree(folder, skip).files;
  SortNaturally(files);
  return files;
}

std::vector<fs::path> MatchPaths(const fs::path& folder, const std::string& pattern) {
  const fs::path whole = ResolvePath(folder, pattern);
  if (fs::exists(whole)) return {whole};
  if (!HasWildcard(pattern)) throw BadInput("{}", NoSuchPath(whole));
  std::vector<fs::path> matches = {whole.root_path()};
  for (const auto& part : whole.relative_path()) {
    std::vector<fs::path> deeper;
    for (const auto& match : matches) {
      std::ranges::move(MatchPart(match, part), std::back_inserter(deeper));
    }
    SortNaturally(deeper);
    deeper.erase(std::unique(deeper.begin(), deeper.end()), deeper.end());
    matches = std::move(deeper);
  }
  if (matches.empty()) throw BadInput("{}: no file matches this pattern", whole.string());
  std::ranges::for_each(matches, RequireWithinReach);
  return matches;
}

std::string SqlListOf(const std::vector<fs::path>& files) {
  std::vector<std::string> globs;
  globs.reserve(files.size());
  for (const auto& file : files)
    globs.push_back(QuoteText(EscapeGlob(fs::absolute(file).string())));
  return "[" + Join(globs, ", ") + "]";
}

std::string NoSuchPath(const fs::path& path) {
  std::string message = fmt::format("{}: no such file or folder", path.string());
  if (fs::is_symlink(path)) return message + "; it is a link to nothing";
  if (path.native().find('\\') != std::string::npos) return message + "; write paths with /";
  fs::path missing = path;
  while (!fs::exists(OrCurrent(missing.parent_path()))) missing = missing.parent_path();
  if (!fs::is_directory(OrCurrent(missing.parent_path()))) return message;
  std::vector<std::string> names;
  for (const auto& other : ListFolder(missing.parent_path())) names.push_back(other.filename());
  const auto nearest = NearestName(missing.filename().string(), names);
  if (!nearest) return message;
  return fmt::format("{}; did you mean '{}'?", message,
                     (missing.parent_path() / *nearest).string());
}

}  // namespace lakemark
