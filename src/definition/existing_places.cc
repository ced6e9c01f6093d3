#include "definition/existing_places.h"

#include <algorithm>

#include "base/batches.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/storage.h"

namespace lakemark {

std::string ExistingPlace(const fs::path& folder, const std::string& written) {
  if (IsUrl(written)) {
    std::string url = written.starts_with("s3a://") ? "s3" + written.substr(3) : written;
    return url.erase(url.find_last_not_of('/') + 1);
  }
  const fs::path path = ResolvePath(folder, written);
  if (!fs::exists(path)) throw BadInput("{}", NoSuchPath(path));
  return AbsolutePath(path);
}

bool HasTableMetadata(const fs::path& folder) {
  const auto is_icebergs = [](const fs::path& file) {
    return file.native().ends_with(".metadata.json");
  };
  return fs::is_directory(folder / "_delta_log") ||
         (fs::is_directory(folder / "metadata") &&
          std::ranges::any_of(ListFolder(folder / "metadata"), is_icebergs));
}

std::vector<std::string> TablesInBucket(const std::string& url) {
  if (IsParquet(url)) return {url};
  std::vector<std::string> tables;
  for (const auto& [name, entry] : Storage::At(url)->ListTop()) {
    const bool is_folder = name.ends_with('/');
    if (name == "_delta_log/" || name == "metadata/" || name.starts_with("part-") ||
        (is_folder && name.find('=') != std::string::npos))
      return {url};
    if (!name.starts_with('_') && (is_folder || IsParquet(name)))
      tables.push_back(ExistingPlace({}, fmt::format("{}/{}", url, name)));
  }
  return tables;
}

}  // namespace lakemark
