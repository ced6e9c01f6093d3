#include <nlohmann/json.hpp>

#include "api/context.h"
#include "base/clock.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/json.h"
#include "base/strings.h"
#include "base/units.h"
#include "experiment/sort_input.h"

namespace lakemark {
namespace {

constexpr int kWrongAnswerStatus = 5;

const SortRule& FirstSortRule(const BenchmarkDefinition& definition) {
  for (const auto& group : definition.query_groups) {
    for (const auto& query : group.queries) {
      if (query.sorted) return *query.sorted;
    }
  }
  throw BadInput("{}: validate needs a query with 'verify: {{sorted: ...}}', as terasort has",
                 definition.name);
}

std::vector<fs::path> OutputFiles(const std::vector<fs::path>& paths) {
  std::vector<fs::path> files;
  for (const auto& path : paths) {
    if (!fs::exists(path)) throw BadInput("{}", NoSuchPath(path));
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    for (auto& file : FilesBelow(path, Skip::kUnderscored)) {
      if (file.extension() != ".json") files.push_back(std::move(file));  // A manifest.
    }
  }
  return files;
}

}  // namespace

Report Validate(const ValidateOptions& options, const Context& context) {
  BeginOperation(context);
  const auto definition = LoadDefinition({.benchmark = options.benchmark, .scale = options.scale});
  const SortRule& rule = FirstSortRule(definition);
  const auto files = OutputFiles(options.output);
  ShowProgress(context, {"reading the input"});
  const SortInput input = ReadSortInput(definition, rule, Messenger(context));
  ShowProgress(context, {"reading the output"});
  const Stopwatch clock;
  const SortSummary output = SummarizeSort(files, input.layout);
  const double seconds = clock.seconds();
  const auto fault = SortFault(input.summary, output);
  const std::string subject =
      definition.name + (definition.scale ? " at scale " + PlainNumber(*definition.scale) : "");
  return {
      fmt::format("{} in {}, read in {}: {}.\n{}\n", Count(output.rows, "row"),
                  Count(std::ssize(files), "file"), FormatSeconds(seconds), DescribeSort(output),
                  fault ? fmt::format("Not a sort of {}: {}.", subject, *fault)
                        : "It is in order, and has the rows of the input."),
      DumpJson({{"valid", !fault},
                {"fault", fault ? Json(*fault) : Json()},
                {"rows", output.rows},
                {"checksum", output.ChecksumText()},
                {"duplicate_keys", output.duplicate_keys},
                {"misplaced_rows", output.misplaced},
                {"seconds", seconds}},
               2),
      fault ? kWrongAnswerStatus : 0};
}

}  // namespace lakemark
