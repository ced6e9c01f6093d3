#include "data/tables/expected_csv.h"

#include <set>

#include "base/batches.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/pattern.h"
#include "data/cache.h"
#include "data/tables/csv_file.h"
#include "data/tables/file_content.h"
#include "data/tables/text_parquet.h"

namespace lakemark {
namespace {

// Changes whenever the same CSV would give other cells.
constexpr std::string_view kReaderVersion = "3";
constexpr std::string_view kFileName = "answer.parquet";

// An answer may repeat a name, but a Parquet file should not.
std::vector<std::string> MadeUnique(std::vector<std::string> names) {
  std::set<std::string> taken;
  for (std::size_t index = 0; index < names.size(); ++index) {
    while (!taken.insert(names[index]).second) names[index] += fmt::format("_{}", index + 1);
  }
  return names;
}

// Spreadsheets turn to semicolons where the comma is the decimal mark.
std::string WithDecimalPoint(const CsvField& field, char separator) {
  std::string text(field.text);
  const auto comma = separator == ';' && !field.quoted ? text.find(',') : std::string::npos;
  if (comma != std::string::npos && Matches("^-?[0-9]+,[0-9]+(e[-+]?[0-9]+)?$", text))
    text[comma] = '.';
  return text;
}

std::int64_t Convert(const fs::path& csv, const fs::path& parquet) {
  Notes unheard;  // A misreading shows at once, as an answer that differs.
  CsvFile file(csv, Titles::kNever, unheard);
  const std::size_t width = file.names().size();
  if (width == 0) {
    throw BadInput("{}: the file is empty; even an answer without rows needs its header",
                   csv.string());
  }
  TextParquetWriter writer(parquet, MadeUnique(file.names()));
  std::int64_t blank_lines = 0;
  bool has_rows = false;
  for (CsvRow row; file.Next(row);) {
    if (row.extent() == 0 && (width == 1 || row.fields.size() < width)) {
      if (width == 1) ++blank_lines;
      continue;
    }
    for (; blank_lines > 0; --blank_lines) writer.EndRow();
    for (std::size_t index = 0; index < width; ++index) {
      const CsvField& field = row.fields[index];
      if (field.quoted || !field.text.empty())
        writer.Set(index, WithDecimalPoint(field, file.layout().separator));
    }
    writer.EndRow();
    has_rows = true;
  }
  // That is how engines export a lone NULL, such as the sum of no rows.
  if (!has_rows && blank_lines == 1) writer.EndRow();
  return writer.Close();
}

}  // namespace

fs::path ReadExpectedCsv(const fs::path& csv) {
  ReadHead(csv);  // For its message about a file that cannot be read.
  const Recipe recipe = {{"content", HashFile(csv)},
                         {"reader_version", std::string(kReaderVersion)}};
  const auto convert = [&](const fs::path& folder) {
    return Manifest{.files = {ListFile(folder, kFileName, Convert(csv, folder / kFileName))}};
  };
  return FindOrBuild("answer", recipe, convert, [](const std::string&) {}).folder / kFileName;
}

fs::path ReadExpectedAnswer(const fs::path& file) {
  if (!IsParquet(file)) return ReadExpectedCsv(file);
  try {
    OpenBatches(file);
  } catch (const Error& error) {
    throw BadInput("{}", error.what());
  }
  return file;
}

}  // namespace lakemark
