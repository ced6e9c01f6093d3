#include "definition/table_files.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "definition/data_files.h"
#include "definition/existing_places.h"

namespace lakemark {
namespace {

constexpr std::string_view kDataExtensions = ".parquet, .csv, .tsv, .psv, .txt, .jsonl or .json";

bool IsPlainlyNotData(const fs::path& file) {
  static const std::set<std::string> extensions = {
      ".md",  ".rst", ".pdf",  ".html",  ".png", ".jpg",    ".jpeg", ".svg", ".sql",
      ".ddl", ".py",  ".pyc",  ".ipynb", ".r",   ".sh",     ".yaml", ".yml", ".toml",
      ".ini", ".cfg", ".lock", ".crc",   ".md5", ".sha256", ".bak"};
  static const std::set<std::string> documents = {"readme",       "license",  "licence",
                                                  "notice",       "copying",  "changelog",
                                                  "requirements", "makefile", "dockerfile"};
  const std::string name = Lower(file.filename().string());
  const std::string extension = ExtensionOf(file);
  if (extension.empty() || extension == ".txt")
    return documents.contains(Lower(file.stem().string()));
  const bool left_by_a_program = name.starts_with("~$") || name.ends_with('~') ||
                                 name == "thumbs.db" || name.ends_with(":zone.identifier");
  return left_by_a_program || extensions.contains(extension);
}

std::string AdviceFor(const fs::path& file) {
  static const std::set<std::string> spreadsheets = {".xlsx", ".xlsm", ".xlsb",
                                                     ".xls",  ".ods",  ".numbers"};
  static const std::set<std::string> archives = {".zip", ".tar", ".tgz", ".gz", ".zst",
                                                 ".bz2", ".xz",  ".7z",  ".rar"};
  const std::string extension = ExtensionOf(file);
  if (spreadsheets.contains(extension)) return "save each sheet as CSV";
  if (archives.contains(extension)) return "unpack it";
  return fmt::format("convert or rename it to {}", kDataExtensions);
}

void CheckDataFile(const fs::path& file) {
  if (!KindOfDataFile(file)) {
    throw BadInput(
        "{}: lakemark cannot read this kind of file; {}, or start its name with _ to leave it out "
        "of a folder",
        file.string(), AdviceFor(file));
  }
  if (!fs::exists(file)) throw BadInput("{}", NoSuchPath(file));
  if (!fs::is_regular_file(file)) throw BadInput("{}: this is not a regular file", file.string());
}

}  // namespace

void RefuseTableFormats(const fs::path& folder) {
  const char* why = "whose files also hold rows that were changed or deleted";
  if (fs::exists(folder / ".hoodie"))
    throw BadInput("{}: this is a Hudi table, {}; export it to Parquet", folder.string(), why);
  if (HasTableMetadata(folder)) {
    throw BadInput("{}: this is a Delta or Iceberg table, {}; give it 'kind: existing'",
                   folder.string(), why);
  }
}

std::vector<fs::path> TableFiles(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const auto& path : paths) {
    if (fs::is_directory(path)) {
      RefuseTableFormats(path);
      std::ranges::move(FilesBelow(path, Skip::kUnderscored), std::back_inserter(files));
    } else {
      files.push_back(path);
    }
  }
  std::erase_if(files, IsPlainlyNotData);
  for (const auto& file : files) {
    CheckDataFile(file);
    if (KindOfDataFile(file)->format != KindOfDataFile(files.front())->format) {
      throw BadInput(
          "{} and {} would be one table, but differ in format; move one away, or choose the files "
          "with a pattern such as *{}",
          files.front().string(), file.string(), files.front().extension().string());
    }
  }
  std::ranges::transform(files, files.begin(), AbsolutePath);
  SortNaturally(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

std::string NoDataFiles(const fs::path& place) {
  return fmt::format("{}: found no data; a data file's name ends in {}", place.string(),
                     kDataExtensions);
}

}  // namespace lakemark
