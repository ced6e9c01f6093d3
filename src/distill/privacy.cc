#include "distill/privacy.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/pattern.h"
#include "base/strings.h"

namespace lakemark {
namespace {

// Written out here, and not taken from the writer, so that a new word there has to be allowed.
constexpr const char* kVocabulary =
    "version name distilled covers engines scale repeat budget tables facts rows patterns table "
    "weight operators "
    "scans joins aggregates windows sorts unions writes scalar vectorized grouped udfs success "
    "verified every engine fidelity points timeout 10m true false duckdb spark postgres sqlite";

constexpr std::size_t kMostDigits = 3;

std::vector<std::string> WordsIn(const std::string& text) {
  std::vector<std::string> words;
  for (const auto& match : FindAll(R"([^][{},:" _-]+)", text)) words.push_back(match.groups[0]);
  return words;
}

bool IsCoarseNumber(std::string word) {
  if (word.find_first_not_of("0123456789.") != std::string::npos || !ParseNumber(word))
    return false;
  std::erase(word, '.');
  const std::size_t first = word.find_first_not_of('0');
  return first == std::string::npos || word.find_last_not_of('0') - first < kMostDigits;
}

}  // namespace

std::vector<int> LinesThatMayLeak(const std::string& request,
                                  const std::vector<std::string>& users_own) {
  const auto listed = WordsIn(fmt::format("{} {}", kVocabulary, Join(users_own, " ")));
  const std::set<std::string> allowed(listed.begin(), listed.end());
  const auto is_safe = [&](const std::string& word) {
    return allowed.contains(word) || IsCoarseNumber(word);
  };
  std::vector<int> lines;
  int number = 0;
  for (const auto& line : Split(request, '\n')) {
    ++number;
    if (!std::ranges::all_of(WordsIn(line), is_safe) || line.find('\0') != std::string::npos)
      lines.push_back(number);
  }
  return lines;
}

}  // namespace lakemark
