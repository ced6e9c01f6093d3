#include "sql/python.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/hash.h"
#include "base/machine.h"
#include "base/parallel.h"
#include "base/paths.h"
#include "base/process.h"
#include "base/strings.h"

namespace lakemark {
namespace {

constexpr std::string_view kCacheFormat = "lakemark-translation-1";

// The standard library has bytecode of its own, so its larger modules load before the cache is set.
// So does SQLGlot, where pip has compiled it.
constexpr std::string_view kStart = R"(
import sys, dataclasses, datetime, decimal, difflib, json, logging, pathlib, threading, typing
sys.path.insert(0, sys.argv[1])
if pathlib.Path(sys.argv[1], "sqlglot/__pycache__").exists(): import sqlglot.dialects.postgres, sqlglot.dialects.duckdb
sys.pycache_prefix = sys.argv[2]
from lakemark_sql.serve import main
main()
)";

fs::path PythonFolder() { return SharedFolder() / "python"; }

// Changes with the translator's source and with SQLGlot's version.
std::string TranslatorId() {
  std::vector<fs::path> files = {PythonFolder() / "sqlglot/_version.py"};
  for (const auto& entry : fs::recursive_directory_iterator(PythonFolder() / "lakemark_sql")) {
    const fs::path extension = entry.path().extension();
    if (extension == ".py" || extension == ".txt") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  Hasher hasher;
  for (const auto& file : files) hasher.Field(ReadBytes(file));
  return hasher.Hex();
}

fs::path CacheFile(std::string_view request) {
  static const std::string translator = TranslatorId();
  return CacheFolder() / "translations" / Hasher().Field(translator).Field(request).Hex();
}

// The first line of a cache file, by which damage shows.
std::string Seal(std::string_view answer) {
  return fmt::format("{} {}\n", kCacheFormat, HashBytes(answer));
}

std::optional<std::string> ReadCached(std::string_view request) {
  const fs::path file = CacheFile(request);
  if (!fs::is_regular_file(file)) return std::nullopt;
  const std::string content = ReadBytes(file);
  std::string answer = content.substr(content.find('\n') + 1);
  if (!content.starts_with(Seal(answer))) return std::nullopt;
  return answer;
}

// One line in for each request, and one line out.
std::vector<std::string> StartPython(const std::vector<std::string>& requests) {
  const Command command{.arguments = {PythonCommand(), "-I", "-S", "-c", std::string(kStart),
                                      PythonFolder(), CacheFolder() / "bytecode"}};
  const Output output = RunCommand(command, Join(requests, "\n"));
  auto answers = Split(Trim(output.out), '\n');
  if (!output.exit.ok() || answers.size() != requests.size()) {
    throw Failure("the SQL translator, which needs Python 3.9 or later, {}:\n{}",
                  output.exit.ToString(), Trim(output.err));
  }
  return answers;
}

// Starting Python takes as long as some 10 kB of SQL do, so small requests share one.
std::vector<std::vector<std::string>> Shares(std::vector<std::string> requests) {
  constexpr std::size_t kBytesWorthAStart = 50'000;
  std::size_t bytes = 0;
  for (const auto& request : requests) bytes += request.size();
  std::vector<std::vector<std::string>> shares(
      std::min({requests.size(), AllowedCpus().size(), bytes / kBytesWorthAStart + 1}));
  std::ranges::sort(requests, std::greater(), &std::string::size);
  for (std::size_t at = 0; at < requests.size(); ++at)
    shares[at % shares.size()].push_back(std::move(requests[at]));
  return shares;
}

std::map<std::string, std::string> Answers(const std::vector<std::string>& requests) {
  std::map<std::string, std::string> answers;
  std::vector<std::string> missing;
  for (const auto& request : requests) {
    if (answers.contains(request)) continue;
    auto cached = ReadCached(request);
    if (!cached) missing.push_back(request);
    answers[request] = std::move(cached).value_or("");
  }
  if (missing.empty()) return answers;

  const auto shares = Shares(std::move(missing));
  ForEachAtOnce(shares.size(), [&](std::size_t share) {
    auto fresh = StartPython(shares[share]);
    for (std::size_t i = 0; i < fresh.size(); ++i) {
      WriteAtomically(CacheFile(shares[share][i]), Seal(fresh[i]) + fresh[i]);
      answers.at(shares[share][i]) = std::move(fresh[i]);
    }
  });
  return answers;
}

}  // namespace

std::vector<std::string> AskPython(const std::vector<std::string>& requests) {
  const auto by_request = Answers(requests);
  std::vector<std::string> answers;
  for (const auto& request : requests) answers.push_back(by_request.at(request));
  return answers;
}

}  // namespace lakemark
