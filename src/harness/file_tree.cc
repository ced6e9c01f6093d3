#include "harness/file_tree.h"

#include <algorithm>

#include "base/error.h"
#include "base/folders.h"
#include "base/units.h"

namespace lakemark {

FileTree ReadFileTree(const fs::path& folder) {
  constexpr std::int64_t kMostBytes = 64 * kMebibyte;
  FileTree files;
  if (!fs::is_directory(folder)) return files;
  std::uintmax_t bytes = 0;
  for (const auto& path : FilesBelow(folder)) {
    const fs::path name = path.lexically_relative(folder);
    if (std::ranges::count(name, "__pycache__") > 0 || !fs::is_regular_file(path)) continue;
    bytes += fs::file_size(path);
    if (bytes > kMostBytes) {
      throw BadInput("{}: its files have more than {}; keep data out of this folder",
                     folder.string(), FormatBytes(kMostBytes));
    }
    files[name] = ReadBytes(path);
  }
  return files;
}

void WriteFileTree(const FileTree& files, const fs::path& folder) {
  for (const auto& [name, content] : files) WriteAtomically(folder / name, content);
}

bool IsSourceFile(const fs::path& file) {
  const std::string extension = ExtensionOf(file);
  return extension == ".yaml" || extension == ".sql" || extension == ".py";
}

std::vector<std::string> ChangedFiles(const FileTree& before, const FileTree& after) {
  std::vector<std::string> names;
  for (const auto& [name, content] : before) {
    if (!after.contains(name) || after.at(name) != content) names.push_back(name);
  }
  for (const auto& [name, content] : after) {
    if (!before.contains(name)) names.push_back(name);
  }
  return names;
}

void ApplyFiles(const FileTree& files, const std::vector<std::string>& names,
                const fs::path& folder) {
  for (const auto& name : names) {
    if (files.contains(name)) {
      WriteAtomically(folder / name, files.at(name));
    } else {
      fs::remove(folder / name);
    }
  }
}

}  // namespace lakemark
