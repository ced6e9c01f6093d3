#include "definition/source_files.h"

#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"
#include "definition/dialects.h"
#include "definition/faults.h"

namespace lakemark {
namespace {

// The name may also be imported or assigned, so any mention of it will do.
void CheckHasFunction(const fs::path& file, const std::string& name) {
  std::string code = ReadText(file);
  std::ranges::replace_if(code, std::not_fn(IsWordLetter), ' ');
  auto words = Split(code, ' ');
  std::erase(words, "");
  if (std::ranges::count(words, name) > 0) return;
  std::vector<std::string> defined;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "def") defined.push_back(words[i]);
  }
  throw BadInput("{}: {}", file.string(), UnknownName("function", name, defined));
}

}  // namespace

bool IsIdentifier(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, IsWordLetter) &&
         std::isdigit(static_cast<unsigned char>(text.front())) == 0;
}

std::string OverrideWord(const fs::path& file) {
  const std::string suffix = file.stem().extension();
  if (suffix.empty() || !IsIdentifier(ReplaceAll(suffix.substr(1), "-", "_"))) return "";
  return CanonicalDialect(suffix.substr(1));
}

bool SourceFiles::Require(const fs::path& file, const Location& where) {
  bool found = false;
  Attempt(faults_, where, [&] {
    found = fs::is_regular_file(file);
    if (found) return;
    if (fs::exists(file)) throw BadInput("{}: this is not a file", file.string());
    throw BadInput("{}", NoSuchPath(file));
  });
  return found;
}

const SourceFiles::OverrideIndex& SourceFiles::IndexOf(const fs::path& folder) {
  const auto [index, is_new] = indexes_.try_emplace(folder);
  if (!is_new) return index->second;
  for (const auto& file : ListFolder(folder)) {
    if (OverrideWord(file).empty()) continue;
    index->second.emplace(Lower(file.stem().stem().string()) + ExtensionOf(file), file);
  }
  return index->second;
}

std::map<std::string, fs::path> SourceFiles::OverridesOf(const fs::path& file,
                                                         const Location& where) {
  std::map<std::string, fs::path> overrides;
  Attempt(faults_, where, [&] {
    auto [next, end] = IndexOf(file.parent_path()).equal_range(Lower(file.filename().string()));
    for (; next != end; ++next) {
      const auto [first, added] = overrides.emplace(OverrideWord(next->second), next->second);
      if (added) continue;
      throw BadInput("{} and {} both replace {} for {}; remove one", first->second.string(),
                     next->second.string(), file.filename().string(), first->first);
    }
  });
  return overrides;
}

SqlText SourceFiles::ReadSqlText(const fs::path& file, const Location& where) {
  SqlText sql{.where = {file.string(), 1}};
  Attempt(faults_, where, [&] {
    std::string text = ReadText(file);
    if (Trim(text).empty())
      throw BadInput("{}: the file is empty; write its SQL, or remove it", file.string());
    sql.text = std::move(text);
  });
  return sql;
}

Sql SourceFiles::ReadSql(const fs::path& file, const Location& where) {
  if (!Require(file, where)) return {};
  Sql sql{.source = ReadSqlText(file, where)};
  for (const auto& [word, other] : OverridesOf(file, where)) {
    sql.overrides[word] = ReadSqlText(other, where);
  }
  return sql;
}

Function SourceFiles::ReadFunction(const fs::path& file, const std::string& name,
                                   const Location& where) {
  if (!Require(file, where)) return {};
  Function function{.file = AbsolutePath(file), .name = name};
  Attempt(faults_, where, [&] { CheckHasFunction(file, name); });
  for (const auto& [word, other] : OverridesOf(file, where)) {
    Attempt(faults_, where, [&] { CheckHasFunction(other, name); });
    function.overrides[word] = AbsolutePath(other);
  }
  return function;
}

}  // namespace lakemark
