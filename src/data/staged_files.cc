#include "data/staged_files.h"

#include <algorithm>

#include "base/error.h"
#include "base/folders.h"
#include "base/hash.h"
#include "data/text_records.h"

namespace lakemark {
namespace {

// Changes whenever the same files could pass or fail otherwise.
constexpr std::string_view kStagingVersion = "2";

std::vector<fs::path> FilesOf(const FilesResource& resource) try {
  std::vector<fs::path> files;
  for (const auto& pattern : resource.paths) {
    for (const auto& path : MatchPaths(resource.folder, pattern)) {
      for (const auto& file : fs::is_directory(path) ? FilesBelow(path) : std::vector{path})
        files.push_back(AbsolutePath(file));
    }
  }
  if (files.empty()) throw BadInput("there is no file in {}", resource.paths.front());
  SortNaturally(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
} catch (const Error& error) {
  throw BadInput("{}: {}", resource.where.ToString(), error.what());
}

std::string DeclarationsOf(const FilesResource& resource) {
  const FileLayout& layout = resource.layout;
  Hasher hasher;
  hasher.Field(layout.separator).Field(layout.header ? "header" : "").Field(layout.terminator);
  for (const auto& [name, type] : resource.columns) hasher.Field(name).Field(type.ToString());
  return hasher.Hex();
}

Recipe StagingRecipe(const FilesResource& resource, const std::vector<fs::path>& files) {
  Hasher stamps;
  for (const auto& file : files) stamps.Field(file.string()).Field(FileStamp(file));
  return {{"version", std::string(kStagingVersion)},
          {"declarations", DeclarationsOf(resource)},
          {"pattern", resource.layout.pattern},
          {"stamps", stamps.Hex()}};
}

}  // namespace

DatasetTable DescribeFiles(const FilesResource& resource) {
  [[maybe_unused]] const RecordChecker throws_if_unfit(resource);
  return {.name = resource.name, .columns = resource.columns, .layout = resource.layout};
}

DatasetTable StageFiles(const FilesResource& resource, const Notify& notify) {
  const auto files = FilesOf(resource);
  // Engines take a folder, and read some names and endings in ways of their own. So they get links.
  const auto link = [&](const fs::path& folder) {
    RemoveIdleEntries("files");
    fs::create_directory(folder / kStagedFolder);
    const RecordChecker checker(resource);
    Manifest manifest{.columns = resource.columns};
    Hasher content;
    content.Field(DeclarationsOf(resource));
    for (const auto& file : files) {
      const std::int64_t rows = checker.Count(file, content);
      const fs::path name =
          fs::path(kStagedFolder) / StagedFileName(resource.layout, manifest.files.size());
      fs::create_symlink(file, folder / name);
      manifest.files.push_back(
          {{kStagedFolder, name, rows, static_cast<std::int64_t>(fs::file_size(file))}});
      manifest.rows += rows;
    }
    manifest.data_id = content.Hex();
    return manifest;
  };
  return StagedTable(resource, FindOrBuild("files", StagingRecipe(resource, files), link, notify));
}

std::string StagedFileName(const FileLayout& layout, std::size_t index) {
  return fmt::format("part-{:05}{}", index, layout.ending());
}

DatasetTable StagedTable(const FilesResource& resource, const CacheEntry& entry) {
  const auto& [folder, manifest] = entry;
  DatasetTable table{.name = resource.name,
                     .columns = manifest.columns,
                     .rows = manifest.rows,
                     .data_id = manifest.data_id,
                     .location = folder / kStagedFolder,
                     .layout = resource.layout};
  Hasher layout;
  for (const auto& file : manifest.files) {
    table.files.push_back(folder / file.name);
    table.bytes += file.bytes;
    layout.Field(std::to_string(file.bytes));
  }
  table.layout_id = layout.Hex();
  return table;
}

}  // namespace lakemark
