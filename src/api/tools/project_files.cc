#include "api/tools/project_files.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/folders.h"
#include "base/reach.h"
#include "codegen/project.h"
#include "harness/gate_record.h"

namespace lakemark {
namespace {

constexpr std::size_t kPageBytes = 10'000;
constexpr std::size_t kMostFilesListed = 300;

fs::path InProject(const fs::path& path, const fs::path& project) {
  return fs::weakly_canonical(fs::absolute(path)).lexically_relative(project);
}

// They hold credentials, and the agent's own settings.
bool IsHidden(const fs::path& relative) {
  return std::ranges::any_of(
      relative, [](const fs::path& part) { return part != "." && part.native().starts_with('.'); });
}

// Level by level, so that a large project still shows its top.
Json ListFiles(const fs::path& folder) {
  std::vector<std::string> names;
  std::vector<fs::path> folders = {folder};
  for (std::size_t next = 0; next < folders.size() && names.size() < kMostFilesListed; ++next) {
    for (const auto& path : ListFolder(folders[next])) {
      const bool is_folder = fs::is_directory(fs::symlink_status(path));
      names.push_back(path.lexically_normal().string() + (is_folder ? "/" : ""));
      if (is_folder) folders.push_back(path);
    }
  }
  return {{"files", names}, {"more_files", names.size() >= kMostFilesListed}};
}

}  // namespace

void ProjectFiles::RequireReadable(const fs::path& path) const {
  if (IsWithin(path, store)) return;
  if (!IsWithin(path, project) || path.native().find("://") != std::string::npos)
    throw OutOfReach(path);
  if (IsHidden(InProject(path, project)))
    throw BadInput("{}: hidden files are out of reach", path.string());
}

void ProjectFiles::RequireWritable(const fs::path& path) const {
  RequireReadable(path);
  const std::string name = InProject(path, project).filename();
  if (IsWithin(path, store) || name == kRecordFile)
    throw BadInput("{}: only lakemark writes this", path.string());
  if (name == kProfilesFile)
    throw BadInput("{}: it holds profiles and prices, which only the user changes", path.string());
}

Json ProjectFiles::Read(const fs::path& path, std::int64_t offset) const {
  RequireReadable(path);
  if (!fs::exists(path)) throw BadInput("{}", NoSuchPath(path));
  if (fs::is_directory(path)) return ListFiles(path);
  if (InProject(path, project).filename() == kProfilesFile)
    throw BadInput("{}: its profiles may hold secrets; ask the user for their names",
                   path.string());
  const std::string text = ReadText(path);
  if (offset < 0 || offset > std::ssize(text))
    throw BadInput("'offset' is from 0 to {}", text.size());
  std::size_t end = std::min(offset + kPageBytes, text.size());
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;  // Within a letter.
  return {{"text", text.substr(offset, end - offset)},
          {"next_offset", end < text.size() ? Json(end) : Json()}};
}

Json ProjectFiles::Write(const fs::path& path, const std::string& text) const {
  static const std::set<std::string> kinds = {".yaml", ".yml", ".sql", ".py",
                                              ".json", ".csv", ".md"};
  RequireWritable(path);
  if (!kinds.contains(ExtensionOf(path)) || fs::is_directory(path))
    throw BadInput("{}: only .yaml, .sql, .py, .json, .csv and .md files can be written",
                   path.string());
  if (text.empty()) return {{"removed", fs::remove(path)}};
  WriteAtomically(path, text);
  return {{"written", path}};
}

}  // namespace lakemark
