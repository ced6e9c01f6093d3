#include <fmt/format.h>

#include "base/folders.h"
#include "base/strings.h"
#include "definition/keys.h"
#include "definition/reading.h"

namespace lakemark {
namespace {

constexpr std::int64_t kMostWrittenFiles = 100'000;

FileLayout ReadLayout(const YamlNode& node) {
  FileLayout layout{node["separator"].Text(), node["header"].Boolean(false),
                    node["terminator"].Text(), node["pattern"].Text()};
  if (node["columns"] && !node["separator"]) layout.separator = ",";
  if (node["separator"] && (layout.separator.size() != 1 ||
                            layout.separator.find_first_of("\"\r\n\\") != std::string::npos))
    node["separator"].Fault(R"('separator' is one character, such as "|" or "\t")");
  if (node["separator"] && !node["columns"])
    node["separator"].Fault("files with a 'separator' need all their 'columns', in order");
  for (const char* key : {"terminator", "pattern"}) {
    if (node[key] && node["columns"])
      node[key].Fault(fmt::format("'{}' is for files without 'columns'", key));
  }
  if (layout.header && !node["columns"]) node["header"].Fault("'header' goes with 'columns'");
  return layout;
}

FileLayout ReadWrittenLayout(const YamlNode& node) {
  const std::string format = node["format"].Choice("format", {"csv", "json", "parquet"}, "csv");
  const YamlNode codec = node["compression"];
  if (format == "parquet") {
    return {
        .encoding = format,
        .compression = codec.Choice("compression", {"none", "snappy", "gzip", "zstd"}, "snappy")};
  }
  const std::string compression = codec.Choice("compression", {"none", "gzip", "zstd"}, "none");
  if (format == "json") return {.encoding = format, .compression = compression};
  return {.separator = ",", .header = true, .compression = compression};
}

FilesResource ReadWrittenFiles(const YamlNode& node, UniqueNames& names, Reading& reading) {
  node.AllowKeys(keys::kWrittenFiles);
  const std::int64_t count = node["count"].Integer().value_or(1);
  if (count < 1 || count > kMostWrittenFiles)
    node["count"].Fault(fmt::format("'count' is from 1 to {}", kMostWrittenFiles));
  return {.where = node.where(),
          .name = ReadName(node, names),
          .layout = ReadWrittenLayout(node),
          .rows = ReadSqlWithArguments(node, reading).source,
          .count = static_cast<int>(count)};
}

}  // namespace

FilesResource ReadStagedFiles(const YamlNode& node, UniqueNames& names, Reading& reading) {
  if (node["sql"] || node["sql_file"]) return ReadWrittenFiles(node, names, reading);
  node.AllowKeys(keys::kFiles);
  FilesResource files{.where = node.where(),
                      .name = ReadName(node, names),
                      .generator = Lower(node["generator"].Text()),
                      .folder = reading.folder,
                      .columns = ReadColumns(node["columns"], reading),
                      .layout = ReadLayout(node)};
  if (files.columns.empty()) files.columns = {{"record"}};
  if (!files.generator.empty()) reading.scale.Use();
  const YamlNode paths = node.Required("path");
  for (const auto& path : paths.IsList() ? SomeItems(paths) : OneOrMore(paths)) {
    if (!IsText(path)) continue;
    files.paths.push_back(path.Text());
    if (files.generator.empty())
      Attempt(reading.faults, path.where(), [&] { MatchPaths(reading.folder, path.Text()); });
  }
  return files;
}

}  // namespace lakemark
