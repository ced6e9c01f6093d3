#include "experiment/inspector.h"

#include "base/batches.h"
#include "base/error.h"
#include "base/folders.h"
#include "base/strings.h"

namespace lakemark {

std::optional<std::string> Inspector::CheckSort(const SortRule& rule, Answer& answer) {
  const std::string place = rule.where.ToString();
  if (!inputs_.contains(place)) inputs_[place] = ReadSortInput(experiment_.definition, rule, {});
  if (answer.files.size() != 1) throw Failure("{}: the query has no one output to check", place);
  const fs::path output = std::exchange(answer.files, {}).front();
  std::vector<fs::path> files = fs::is_directory(output) ? ListFolder(output) : std::vector{output};
  if (!IsParquet(output)) WriteBatches(OpenBatches(output), files.front().concat(".parquet"));
  const SortSummary summary = SummarizeSort(files, inputs_.at(place).layout);
  for (const auto& path : {output, files.front()}) fs::remove_all(path);
  answer.checked = true;
  answer.sort_fault = SortFault(inputs_.at(place).summary, summary);
  if (answer.sort_fault) return std::nullopt;
  return fmt::format("has {} in order, with {}", Count(summary.rows, "row"), DescribeSort(summary));
}

std::optional<std::string> Inspector::Inspect(std::size_t group, std::size_t query,
                                              Answer& answer) {
  const Query& source = *experiment_.workloads.front().groups[group].queries[query].source;
  if (source.sorted) return CheckSort(*source.sorted, answer);
  JoinFolders(answer);
  if (source.answer_check) {
    if (answer.files.empty()) throw Failure("there are no rows for its answer_check");
    answer.violations.push_back(witness_.Check(group, query, answer.files.front()));
  }
  return std::nullopt;
}

}  // namespace lakemark
